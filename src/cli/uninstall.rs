//! `ctxkit uninstall`

use anyhow::Result;

use super::exit::Exit;
use super::install::{Host, carry_out};
use crate::host::agent;
use crate::host::dsh::install::DshHome;

/// Unplug ctxkit from a coding agent; pages, memory and settings stay
#[derive(Debug, clap::Parser)]
pub struct UninstallArgs {
    /// The agent to unplug from
    host: Host,
    /// Only this profile of the Harness, not all of them
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: UninstallArgs) -> Result<Exit> {
    let changes = match args.host.agent(args.profile.as_deref())? {
        Some(agent) => agent::install::uninstall(agent)?,
        None => DshHome::locate()?.uninstall(args.profile.as_deref())?,
    };
    let summary =
        if changes.is_empty() { "Not installed." } else { "Uninstalled. Pages, memory and settings were kept." };
    carry_out(&changes, args.dry_run, summary)
}
