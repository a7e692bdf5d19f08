//! `ctxkit mcp`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::exit::{Exit, warn};
use crate::base::home::Home;
use crate::hosts::mcp::{self, Client};

/// Serve search, notes and memory to an MCP client, over stdin and stdout
#[derive(Debug, clap::Parser)]
pub struct McpArgs {
    /// Use the workspace of this folder, for a client that starts its servers elsewhere
    #[arg(short = 'C', long, value_name = "DIR")]
    directory: Option<PathBuf>,
    /// The session whose notes these are [default: "default"]
    #[arg(long, value_name = "S")]
    session: Option<String>,
    /// For a host that has ctxkit's hooks: give no memory in the instructions, and offer only the four usual tools
    #[arg(long)]
    no_inject: bool,
}

pub fn run(args: McpArgs) -> Result<Exit> {
    let folder = std::path::absolute(args.directory.unwrap_or(".".into())).context("cannot tell the working folder")?;
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    let client = Client::new(Home::locate()?, folder, args.session)?;
    if args.no_inject {
        mcp::serve_beside_hooks(client)?;
    } else {
        let memory = client.memory_to_inject();
        let memory = memory.inspect_err(|err| warn("ctxkit", format_args!("memory was not injected: {err:#}")));
        mcp::serve_alone(client, memory.unwrap_or_default())?;
    }
    Ok(Exit::Success)
}
