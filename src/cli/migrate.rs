//! `ctxkit migrate`

use std::io::{self, Write};

use anyhow::Result;

use super::exit::{Exit, warn};
use super::install::carry_out;
use crate::base::home::Home;
use crate::hosts::dsh::install::DshHome;
use crate::hosts::dsh::migrate::{self, Migration};
use crate::hosts::installation::{Change, Locations};

/// Move over from dsh-rtk-optimizer 0.1, dsh-vcontext 0.1 or 0.2, and jiyi 0.1
///
/// Imports their pages, memory and settings, installs ctxkit in their place and switches them off.
/// Their files are only read. Quit the Harness first; running this again brings over what is new.
#[derive(Debug, clap::Parser)]
pub struct MigrateArgs {
    /// Switch those plugins back on and unplug ctxkit; what was imported stays
    #[arg(long)]
    undo: bool,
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
        locations.sandbox_problems().iter().for_each(|problem| warn("ctxkit", format_args!("warning: {problem}")));
        migrate::migrate(&dsh, &locations, args.dry_run)?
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
    let warnings = migration.warnings.iter().map(|warning| format!("warning: {warning}"));
    let mut lines = [headline(&args, &migration).into()].into_iter().chain(warnings).chain(migration.done.clone());
    lines.try_for_each(|line| writeln!(io::stdout(), "{line}"))?;
    if args.dry_run { carry_out(&migration.changes, true, "The Harness needs no change.") } else { Ok(Exit::Success) }
}

fn headline(args: &MigrateArgs, Migration { warnings, done, changes }: &Migration) -> &'static str {
    if args.dry_run {
        "A dry run: nothing is changed."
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
