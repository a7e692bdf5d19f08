//! `ctxkit uninstall`

use anyhow::Result;

use super::exit::Exit;
use super::install::{HostName, print_warnings, report};
use crate::base::home::Home;
use crate::hosts::installation::{Receipt, Setup};

/// Unplug ctxkit from a coding agent; conversations, notes, memory and settings stay
#[derive(Debug, clap::Parser)]
pub struct UninstallArgs {
    /// The agent to unplug from
    host: HostName,
    /// Only this profile of the Harness, not all of them
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: UninstallArgs) -> Result<Exit> {
    let profile = args.profile.as_deref();
    let adapter = args.host.with_profile(profile)?;
    let Setup { changes, warnings, .. } = adapter.uninstall(profile)?;
    print_warnings(warnings);
    let home = Home::locate()?;
    let receipt = Receipt::open(&home, adapter);
    let changes = receipt.with_originals(changes);
    if !args.dry_run {
        receipt.uninstall(&changes)?;
    }
    let summary =
        if changes.is_empty() { "Not installed." } else { "Uninstalled. All that ctxkit has stored was kept." };
    report(&changes, args.dry_run, summary)
}
