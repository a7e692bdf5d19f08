//! `ctxkit import vcontext`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::base::home::Home;
use crate::cli::exit::Exit;
use crate::cli::json_lines::write_line;
use crate::hosts::dsh::install::DshHome;
use crate::hosts::dsh::migrate;
use crate::notes::import;

/// Import dsh-vcontext's pages, checkpoints, policies, usage and tool results; running it again adds only what is new
#[derive(Debug, clap::Parser)]
pub struct VcontextArgs {
    /// Its database, or the folder of that [default: its dbPath in the Harness, else $DSH_HOME/dsh-vcontext/context.db]
    path: Option<PathBuf>,
    /// Report what would be imported, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: VcontextArgs) -> Result<Exit> {
    let database = match args.path {
        Some(folder) if folder.is_dir() => folder.join("context.db"),
        Some(path) => path,
        None => migrate::vcontext_database(&DshHome::locate()?)?,
    };
    let report = migrate::import_vcontext(&Home::locate()?, &database, args.dry_run)?;
    if args.json {
        write_line(&mut io::stdout(), &report)?;
    } else {
        let verb = if args.dry_run { "Would import" } else { "Imported" };
        let counts = import::list_counts(report.counts());
        writeln!(io::stdout(), "{}", counts.map_or("Nothing new.".into(), |counts| format!("{verb} {counts}.")))?;
        for warning in report.warnings() {
            writeln!(io::stdout(), "warning: {warning}")?;
        }
    }
    Ok(Exit::Success)
}
