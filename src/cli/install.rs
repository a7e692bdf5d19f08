//! `ctxkit install`

use std::io::{self, Write};

use anyhow::{Result, ensure};

use super::exit::{Exit, warn};
use crate::home::Home;
use crate::host::agent::{self, Agent};
use crate::host::dsh::install::DshHome;
use crate::host::installation::{Change, Locations};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Host {
    /// DeepSeek Harness, at $DSH_HOME or ~/.dsh
    Dsh,
    /// Claude Code, at $CLAUDE_CONFIG_DIR or ~/.claude
    Claude,
    /// Codex, at $CODEX_HOME or ~/.codex
    Codex,
}

impl Host {
    /// `None` for the Harness, which alone has profiles.
    pub fn agent(self, profile: Option<&str>) -> Result<Option<Agent>> {
        let agent = match self {
            Self::Dsh => None,
            Self::Claude => Some(Agent::Claude),
            Self::Codex => Some(Agent::Codex),
        };
        ensure!(agent.is_none() || profile.is_none(), "--profile is for dsh alone");
        Ok(agent)
    }
}

/// Plug ctxkit into a coding agent; run it again after an upgrade
#[derive(Debug, clap::Parser)]
pub struct InstallArgs {
    /// The agent to plug into
    host: Host,
    /// Only this profile of the Harness; the desktop app's is `desktop`
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Also edit noisy commands before they run, in Claude Code and Codex
    ///
    /// Claude Code: adds `|| echo "[the command failed]"`, so that a failure can be compressed too. The call then
    /// counts as a success, also for your other hooks, and the number of its exit status is lost.
    ///
    /// Codex: puts `rtk-compress --` before a command that none of your rules mentions, so that models in code mode
    /// get compression too. The sandbox must let it save.
    #[arg(long)]
    rewrite: bool,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: InstallArgs) -> Result<Exit> {
    let locations = Locations::of_this_process(&Home::locate()?)?;
    locations.ensure_commands_run()?;
    let (changes, next_steps) = match args.host.agent(args.profile.as_deref())? {
        Some(agent) => (
            agent::install::install(agent, &locations, args.rewrite)?,
            agent::install::next_steps(agent, &locations, args.rewrite),
        ),
        None => {
            ensure!(!args.rewrite, "--rewrite is for claude and codex\nhint: in the Harness, /rtk set mode rewrite");
            let changes = DshHome::locate()?.install(args.profile.as_deref(), &locations)?;
            for problem in locations.sandbox_problems() {
                warn("ctxkit", format_args!("warning: {problem}"));
            }
            (changes, "Installed. Restart the Harness, and check with `ctxkit doctor`.".into())
        }
    };
    carry_out(&changes, args.dry_run, if changes.is_empty() { "Already installed." } else { &next_steps })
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
