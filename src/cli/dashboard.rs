//! `ctxkit dashboard`

use std::io::{self, Write};

use anyhow::Result;

use super::exit::{Exit, warn};
use crate::base::home::Home;
use crate::dashboard::Server;

/// Show context, savings and memory in a browser
///
/// Prints an address on 127.0.0.1 and serves it until stopped. The address holds a token that is new at each start.
#[derive(Debug, clap::Parser)]
pub struct DashboardArgs {
    /// The port to listen on; 0 takes a free one
    #[arg(long, default_value_t = 0)]
    port: u16,
}

pub fn run(args: DashboardArgs) -> Result<Exit> {
    let server = Server::bind(Home::locate()?, args.port)?;
    writeln!(io::stdout(), "{}", server.url())?;
    warn("ctxkit", "open this address in a browser; Ctrl-C stops the dashboard");
    server.run().map(|()| Exit::Success)
}
