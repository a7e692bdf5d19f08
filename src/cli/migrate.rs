//! `ctxkit migrate`

use std::io::{self, Write};

use anyhow::{Result, ensure};

use super::exit::{Exit, warn};
use super::install::carry_out;
use crate::base::home::Home;
use crate::hosts::dsh::install::DshHome;
use crate::hosts::dsh::migrate::{self, Migration};
use crate::hosts::installation::{Change, Locations};

/// Move over from dsh-rtk-optimizer 0.1, dsh-vcontext up to 0.18.1, and jiyi up to 0.1.42
///
/// Imports their pages, memory and settings, installs ctxkit in their place and switches them off.
/// Their files are only read. Quit the Harness first; running this again brings over what is new.
#[derive(Debug, clap::Parser)]
pub struct MigrateArgs {
    /// Switch those plugins back on and unplug ctxkit; what was imported stays
    #[arg(long)]
    undo: bool,
    /// Switch the plugins off even if some of their data cannot be imported
    #[arg(long, conflicts_with = "undo")]
    force: bool,
    /// Show what would happen, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: MigrateArgs) -> Result<Exit> {
    let dsh = DshHome::locate()?;
    let migration = if args.undo {
        migrate::undo(&dsh)?
    } else {
        let locations = Locations::of_this_process(&Home::locate()?)?;
        locations.ensure_commands_run()?;
        for problem in locations.sandbox_problems() {
            warn("ctxkit", format_args!("warning: {problem}"));
        }
        migrate::migrate(&dsh, &locations, args.dry_run, args.force)?
    };
    let Some(migration) = migration else {
        let nothing = if args.undo { "nothing to undo" } else { "found none of the three plugins, nor their data," };
        let place = dsh.path().display();
        warn("ctxkit", format_args!("{nothing} in {place}\nhint: if the Harness lives elsewhere, set DSH_HOME"));
        return Ok(Exit::Nothing);
    };
    // Before any printing, so that a closed stdout cannot stop it halfway.
    if !args.dry_run {
        migration.changes.iter().try_for_each(Change::apply)?;
    }
    let mut out = io::stdout();
    writeln!(out, "{}", headline(&args, &migration))?;
    for warning in &migration.warnings {
        writeln!(out, "warning: {warning}")?;
    }
    for line in &migration.done {
        writeln!(out, "{line}")?;
    }
    ensure!(
        migration.incomplete.is_empty(),
        "the plugins stay on, since some data of {} cannot come along\n\
         hint: `ctxkit migrate --force` moves over without it, and leaves their files as they are",
        Vec::from_iter(migration.incomplete).join(" and ")
    );
    if args.dry_run { carry_out(&migration.changes, true, "The Harness needs no change.") } else { Ok(Exit::Success) }
}

fn headline(args: &MigrateArgs, Migration { incomplete, warnings, done, changes }: &Migration) -> &'static str {
    if args.dry_run {
        "A dry run: nothing is changed."
    } else if !incomplete.is_empty() {
        "Not moved over: see the warnings. What could be read was imported, and the Harness is as it was."
    } else if args.undo {
        "Moved back, and ctxkit is unplugged. Restart the Harness. ctxkit's pages, memory and settings were kept."
    } else if done.is_empty() && changes.is_empty() {
        "Moved over already, and there is nothing new."
    } else if warnings.is_empty() {
        "Moved over. Restart the Harness. `ctxkit migrate --undo` switches back."
    } else {
        "Moved over in part: see the warnings. Restart the Harness. `ctxkit migrate --undo` switches back."
    }
}
