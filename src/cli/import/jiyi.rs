//! `ctxkit import jiyi`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::home::Home;
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines;
use crate::hosts::dsh::install::DshHome;
use crate::hosts::dsh::migrate;
use crate::memory::import;
use crate::project::Workspace;

/// Copy jiyi's memory and settings. Running it again adds only what is new
#[derive(Debug, clap::Parser)]
pub struct JiyiArgs {
    /// The folder that holds memory.sqlite, or global/ and workspaces/ [default: the one that jiyi uses in the Harness]
    path: Option<PathBuf>,

    /// Give the folder ID under workspaces/ to a repository, named by its URL or by a clone's path
    ///
    /// Early versions of jiyi left the git host out of a folder's id, so only you can tell whose it is.
    #[arg(long, value_name = "ID=REPOSITORY", value_parser = attachment)]
    attach: Vec<(String, Workspace)>,

    /// Count what is there, and copy nothing
    #[arg(long)]
    dry_run: bool,

    /// Print a line of JSON for each scope
    #[arg(long)]
    json: bool,
}

fn attachment(text: &str) -> Result<(String, Workspace)> {
    let (id, repository) = text.split_once('=').context("it has no =")?;
    let path = Path::new(repository);
    let workspace = if path.is_dir() { Workspace::of(path) } else { Workspace::from_url(repository) };
    Ok((id.into(), workspace.context("that is neither a git URL with a host nor a project's folder")?))
}

pub fn run(args: JiyiArgs) -> Result<Exit> {
    let source = match args.path {
        Some(path) => path,
        None => migrate::jiyi_folder(&DshHome::locate()?)?,
    };
    let import::Report { scopes: imported, settings } =
        import::import(&Home::locate()?, &source, &args.attach, args.dry_run)?;
    for setting in &settings {
        warn("ctxkit", format_args!("set {setting}"));
    }
    let mut out = io::stdout().lock();
    if !args.json && imported.iter().all(import::Imported::is_empty) {
        writeln!(out, "Nothing new.")?;
        return Ok(Exit::Success);
    }
    for scope in &imported {
        if args.json {
            json_lines::write_line(&mut out, scope)?;
        } else {
            writeln!(out, "{scope}")?;
        }
    }
    Ok(Exit::Success)
}
