//! `ctxkit uninstall`

use anyhow::Result;

use super::exit::Exit;
use super::install::{HostName, carry_out, print_warnings};
use crate::hosts::installation::Setup;

/// Unplug ctxkit from a coding agent; pages, memory and settings stay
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
    let Setup { changes, warnings, .. } = args.host.with_profile(profile)?.uninstall(profile)?;
    print_warnings(warnings);
    let summary =
        if changes.is_empty() { "Not installed." } else { "Uninstalled. Pages, memory and settings were kept." };
    carry_out(&changes, args.dry_run, summary)
}
