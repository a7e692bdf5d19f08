//! `ctxkit hook`

use std::io::{self, Read};

use anyhow::{Result, ensure};

use super::exit::{Exit, warn};
use super::install::Host;
use super::json_lines::{MAX_LINE_MIB, write_line};
use crate::home::Home;
use crate::host::{agent, dsh};

/// Answer one event of a host; `ctxkit install` makes the host call this
#[derive(Debug, clap::Parser)]
pub struct HookArgs {
    /// The host that sent the event on stdin
    host: Host,
}

pub fn run(args: HookArgs) -> Result<Exit> {
    let Some(agent) = args.host.agent(None)? else {
        let request = read_request()?;
        write_line(&mut io::stdout().lock(), &dsh::respond(Home::locate()?, &request)?)?;
        return Ok(Exit::Success);
    };
    let answer = || -> Result<()> {
        let request = read_request()?;
        if let Some(reply) = agent::respond(agent, Home::locate()?, &request)? {
            write_line(&mut io::stdout().lock(), &reply)?;
        }
        Ok(())
    };
    // To these agents, status 2 means "block the prompt" or "deny the call".
    if let Err(err) = answer() {
        warn("ctxkit", format_args!("{err:#}"));
    }
    Ok(Exit::Success)
}

fn read_request() -> Result<Vec<u8>> {
    let (mut request, limit) = (Vec::new(), MAX_LINE_MIB << 20);
    io::stdin().take(limit).read_to_end(&mut request)?;
    ensure!((request.len() as u64) < limit, "the event is longer than the limit of {MAX_LINE_MIB} MiB");
    Ok(request)
}
