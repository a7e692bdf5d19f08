//! `ctxkit install`

mod every_host;
mod questions;
mod welcome;

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use clap::builder::PossibleValue;

use super::exit::{Exit, warn};
use crate::base::Error;
use crate::base::home::Home;
use crate::hosts::installation::{Change, Locations, Options, Receipt, Setup};
use crate::hosts::{ADAPTERS, Adapter, doctor};

const ALREADY_INSTALLED: &str = "Already installed.";

/// One of [`ADAPTERS`], by its index.
#[derive(Clone, Copy, Debug)]
pub struct HostName(usize);

impl clap::ValueEnum for HostName {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<HostName>> = LazyLock::new(|| (0..ADAPTERS.len()).map(HostName).collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let host = self.get().host();
        let help = format!("{}, in its usual folder or under ${}", host.title, host.folder_variable);
        Some(PossibleValue::new(host.name).help(help))
    }
}

impl HostName {
    pub fn get(self) -> &'static dyn Adapter {
        ADAPTERS[self.0]
    }

    pub fn with_profile(self, profile: Option<&str>) -> Result<&'static dyn Adapter> {
        ensure!(profile.is_none() || self.get().has_profiles(), "--profile is for dsh alone");
        Ok(self.get())
    }
}

/// Plug ctxkit into your coding agents; run it again after an upgrade
///
/// With no host, it finds the agents on this machine. At a terminal it asks before it changes them, and offers to import
/// their earlier conversations. Without a terminal it asks nothing and imports nothing.
#[derive(Debug, clap::Parser)]
pub struct InstallArgs {
    /// The agent to plug into [default: all that are found]
    host: Option<HostName>,
    /// Only this profile of the Harness; the desktop app's is `desktop`
    #[arg(long, value_name = "NAME", requires = "host")]
    profile: Option<String>,
    /// In Codex, also edit noisy commands before they run
    ///
    /// This puts `rtk-compress --` before a command that none of your rules mentions, so that models in code mode get
    /// compression too. The sandbox must let it save.
    #[arg(long, requires = "host")]
    rewrite: bool,
    /// Let your agent's small model pick facts to remember from your conversations; this spends your quota
    #[arg(long, conflicts_with = "no_learn")]
    learn: bool,
    /// Call no model, and do not ask about it
    #[arg(long)]
    no_learn: bool,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl InstallArgs {
    /// The answer that `--learn` or `--no-learn` gives.
    fn learning(&self) -> Option<bool> {
        (self.learn || self.no_learn).then_some(self.learn)
    }
}

pub fn run(args: InstallArgs) -> Result<Exit> {
    let home = Home::locate()?;
    let locations = Locations::of_this_process(&home)?;
    locations.ensure_commands_run()?;
    let Some(name) = args.host else { return every_host::install(&args, &home, &locations) };
    let profile = args.profile.as_deref();
    let adapter = name.with_profile(profile)?;
    if args.rewrite && !adapter.edits_commands() {
        let hint = "the others fold every command without it; the Harness also has /rtk set mode rewrite";
        bail!(Error::invalid("--rewrite is for codex alone").with_hint(hint));
    }
    let setup = plan(adapter, &home, &Options { locations: &locations, profile, rewrite: Some(args.rewrite) })?;
    warn_of(adapter, &setup);
    if args.dry_run {
        return report(&setup.changes, true, ALREADY_INSTALLED);
    }
    apply(adapter, &home, &setup.changes)?;
    let on_learning = questions::settle_learning(&home, &[adapter], args.learning())?;
    let mut out = io::stdout().lock();
    print_changes(&mut out, &setup.changes, false)?;
    if setup.changes.is_empty() {
        writeln!(out, "{ALREADY_INSTALLED}")?;
    } else {
        writeln!(out, "{}", setup.next_steps)?;
    }
    if !setup.changes.is_empty() || args.learning().is_some() {
        write!(out, "{on_learning}")?;
    }
    Ok(Exit::Success)
}

/// What installing in one host takes now.
fn plan(adapter: &dyn Adapter, home: &Home, options: &Options) -> Result<Setup> {
    let setup = adapter.install(options)?;
    Ok(Setup { changes: Receipt::open(home, adapter).with_originals(setup.changes), ..setup })
}

fn warn_of(adapter: &dyn Adapter, setup: &Setup) {
    print_warnings(&setup.warnings);
    print_warnings(doctor::outdated(adapter));
}

fn apply(adapter: &dyn Adapter, home: &Home, changes: &[Change]) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    let mut receipt = Receipt::open(home, adapter);
    receipt.install(changes)?;
    if let Err(err) = receipt.save() {
        print_warnings([format!("an uninstall may not keep the layout of your files: {err:#}")]);
    }
    Ok(())
}

pub fn print_warnings(warnings: impl IntoIterator<Item = impl Display>) {
    for warning in warnings {
        warn("ctxkit", format_args!("warning: {warning}"));
    }
}

/// Makes all the changes before printing any, so that a closed stdout cannot stop it halfway.
pub fn carry_out(changes: &[Change], dry_run: bool, summary: &str) -> Result<Exit> {
    if !dry_run {
        changes.iter().try_for_each(Change::apply)?;
    }
    report(changes, dry_run, summary)
}

/// Prints the changes. The summary follows if they were made, or if there are none.
pub fn report(changes: &[Change], dry_run: bool, summary: &str) -> Result<Exit> {
    let mut out = io::stdout().lock();
    print_changes(&mut out, changes, dry_run)?;
    if !dry_run || changes.is_empty() {
        writeln!(out, "{summary}")?;
    }
    Ok(Exit::Success)
}

fn print_changes(out: &mut dyn Write, changes: &[Change], dry_run: bool) -> io::Result<()> {
    for change in changes {
        let verb = match (change, dry_run) {
            (Change::Write { .. }, true) => "would write",
            (Change::Write { .. }, false) => "wrote",
            (Change::Remove(_), true) => "would remove",
            (Change::Remove(_), false) => "removed",
        };
        writeln!(out, "{verb} {}", change.path().display())?;
    }
    Ok(())
}
