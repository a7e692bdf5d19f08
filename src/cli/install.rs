//! `ctxkit install`

use std::io::{self, Write};
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use clap::builder::PossibleValue;

use super::exit::{Exit, warn};
use crate::base::home::Home;
use crate::hosts::installation::{Change, Locations, Options, Setup};
use crate::hosts::{HOSTS, Host, doctor};

/// One of [`HOSTS`], by its index.
#[derive(Clone, Copy, Debug)]
pub struct HostName(usize);

impl clap::ValueEnum for HostName {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<HostName>> = LazyLock::new(|| (0..HOSTS.len()).map(HostName).collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let about = self.get().about();
        let help = format!("{}, found under ${} or ~/{}", about.title, about.folder_variable, about.default_folder);
        Some(PossibleValue::new(self.get().name()).help(help))
    }
}

impl HostName {
    pub fn get(self) -> &'static dyn Host {
        HOSTS[self.0]
    }

    pub fn with_profile(self, profile: Option<&str>) -> Result<&'static dyn Host> {
        ensure!(profile.is_none() || self.get().about().has_profiles, "--profile is for dsh alone");
        Ok(self.get())
    }
}

/// Plug ctxkit into a coding agent; run it again after an upgrade
#[derive(Debug, clap::Parser)]
pub struct InstallArgs {
    /// The agent to plug into
    host: HostName,
    /// Only this profile of the Harness; the desktop app's is `desktop`
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Also edit noisy commands before they run, in Claude Code and Codex
    ///
    /// Claude Code: adds `|| echo "[the command failed]"`, so that a failure longer than 10,000 characters keeps
    /// its end. Your other hooks then see a success, and the number of the exit status is lost.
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
    let (host, profile) = (args.host.with_profile(args.profile.as_deref())?, args.profile.as_deref());
    ensure!(
        !args.rewrite || host.about().edits_commands,
        "--rewrite is for claude and codex\nhint: the others fold every command without it; the Harness also has /rtk set mode rewrite"
    );
    let Setup { changes, warnings, next_steps } =
        host.install(&Options { locations: &locations, profile, rewrite: args.rewrite })?;
    print_warnings(warnings.into_iter().chain(doctor::outdated(host)));
    carry_out(&changes, args.dry_run, if changes.is_empty() { "Already installed." } else { &next_steps })
}

pub fn print_warnings(warnings: impl IntoIterator<Item = String>) {
    warnings.into_iter().for_each(|warning| warn("ctxkit", format_args!("warning: {warning}")));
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
