//! `ctxkit hook`

use std::io::{self, Read};

use anyhow::Result;

use super::exit::Exit;
use super::install::Host;
use super::json_lines::write_line;
use crate::home::Home;
use crate::host::dsh;

/// Answer one event of a host; `ctxkit install` makes the host call this
#[derive(Debug, clap::Parser)]
pub struct HookArgs {
    /// The host that sent the event on stdin
    host: Host,
}

pub fn run(args: HookArgs) -> Result<Exit> {
    let mut request = Vec::new();
    io::stdin().read_to_end(&mut request)?;
    match args.host {
        Host::Dsh => write_line(&mut io::stdout().lock(), &dsh::respond(Home::locate()?, &request)?)?,
    }
    Ok(Exit::Success)
}
