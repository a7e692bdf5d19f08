//! `ctxkit install`

use std::io::{self, Write};

use anyhow::Result;

use super::exit::{Exit, warn};
use crate::home::Home;
use crate::host::dsh::install::DshHome;
use crate::host::installation::{Change, Locations};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Host {
    /// DeepSeek Harness, at $DSH_HOME or ~/.dsh
    Dsh,
}

/// Plug ctxkit into a coding agent; run it again after an upgrade
#[derive(Debug, clap::Parser)]
pub struct InstallArgs {
    /// The agent to plug into
    host: Host,
    /// Only this profile of the Harness; the desktop app's is `desktop`
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: InstallArgs) -> Result<Exit> {
    let locations = Locations::of_this_process(&Home::locate()?)?;
    locations.ensure_commands_run()?;
    let changes = match args.host {
        Host::Dsh => DshHome::locate()?.install(args.profile.as_deref(), &locations)?,
    };
    locations.sandbox_problems().iter().for_each(|problem| warn("ctxkit", format_args!("warning: {problem}")));
    let summary = match changes.is_empty() {
        true => "Already installed.",
        false => "Installed. Restart the Harness, and check with `ctxkit doctor`.",
    };
    carry_out(&changes, args.dry_run, summary)
}

/// Makes all the changes before printing any, so that a closed stdout cannot stop it halfway.
pub fn carry_out(changes: &[Change], dry_run: bool, summary: &str) -> Result<Exit> {
    if !dry_run {
        changes.iter().try_for_each(Change::apply)?;
    }
    let (written, removed) = if dry_run { ("would write", "would remove") } else { ("wrote", "removed") };
    let mut out = io::stdout().lock();
    for change in changes {
        match change {
            Change::Write { path, .. } => writeln!(out, "{written} {}", path.display())?,
            Change::Remove(path) => writeln!(out, "{removed} {}", path.display())?,
        }
    }
    if !dry_run || changes.is_empty() {
        writeln!(out, "{summary}")?;
    }
    Ok(Exit::Success)
}
