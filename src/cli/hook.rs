//! `ctxkit hook`

use std::io::{self, Read};

use anyhow::{Result, ensure};

use super::exit::{Exit, say_if_waiting, warn};
use super::install::HostName;
use super::json_lines::{MAX_LINE_MIB, write_line};
use crate::base::home::Home;
use crate::hosts::claude;

/// Answer one event of a host; `ctxkit install` makes the host call this
#[derive(Debug, clap::Parser)]
pub struct HookArgs {
    /// The host that sent the event on stdin
    host: HostName,
    /// For Claude Code's mod: until the event comes, hold open the output of this session's commands
    #[arg(long, value_name = "SESSION", hide = true)]
    hold: Vec<String>,
}

pub fn run(args: HookArgs) -> Result<Exit> {
    let host = args.host.get();
    let answer = || -> Result<()> {
        let reply = if args.hold.is_empty() {
            let request = read_request()?;
            host.respond(Home::locate()?, &request)?
        } else {
            claude::hold_and_respond(args.hold, read_request)?
        };
        if let Some(reply) = reply {
            write_line(&mut io::stdout().lock(), &reply)?;
        }
        Ok(())
    };
    match answer() {
        Err(err) if host.status_is_a_veto() => warn("ctxkit", format_args!("{err:#}")),
        result => result?,
    }
    Ok(Exit::Success)
}

fn read_request() -> Result<Vec<u8>> {
    say_if_waiting("ctxkit", "an event");
    let (mut request, limit) = (Vec::new(), MAX_LINE_MIB << 20);
    io::stdin().take(limit).read_to_end(&mut request)?;
    ensure!((request.len() as u64) < limit, "the event is longer than the limit of {MAX_LINE_MIB} MiB");
    Ok(request)
}
