//! `ctxkit migrate`

use std::io::{self, Write};

use anyhow::Result;

use super::exit::{Exit, warn};
use super::install::carry_out;
use crate::home::Home;
use crate::host::dsh::install::DshHome;
use crate::host::dsh::migrate;
use crate::host::installation::Locations;

/// Move over from dsh-rtk-optimizer, dsh-vcontext and jiyi
///
/// Imports their pages, memory and settings, installs ctxkit in their place and switches them off.
/// Their files are only read. Quit the Harness first; running this again brings over what is new.
#[derive(Debug, clap::Parser)]
pub struct MigrateArgs {
    /// Switch the originals back on and unplug ctxkit; what was imported stays
    #[arg(long)]
    undo: bool,
    /// Show what would happen, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: MigrateArgs) -> Result<Exit> {
    let dsh = DshHome::locate()?;
    let (migration, summary, nothing) = if args.undo {
        let summary = "Moved back. Restart the Harness. ctxkit's pages, memory and settings were kept.";
        (migrate::undo(&dsh)?, summary, "`ctxkit migrate` has switched nothing off in")
    } else {
        let locations = Locations::of_this_process(&Home::locate()?)?;
        locations.ensure_commands_run()?;
        locations.sandbox_problems().iter().for_each(|problem| warn("ctxkit", format_args!("warning: {problem}")));
        let summary = "Moved over. Restart the Harness. `ctxkit migrate --undo` switches back.";
        (
            migrate::migrate(&dsh, &locations, args.dry_run)?,
            summary,
            "found none of the three plugins, nor their data, in",
        )
    };
    let Some(migration) = migration else {
        warn(
            "ctxkit",
            format_args!("{nothing} {}\nhint: if the Harness lives elsewhere, set DSH_HOME", dsh.path().display()),
        );
        return Ok(Exit::Nothing);
    };
    let report = migration.report.join("\n");
    if args.dry_run {
        writeln!(io::stdout(), "{report}")?;
        return carry_out(&migration.changes, true, "The Harness needs no change.");
    }
    carry_out(&migration.changes, false, format!("{report}\n{summary}").trim_start())
}
