//! `jiyi-index workspace`

use std::io::{self, Write};

use anyhow::Result;

use crate::cli::exit::Exit;
use crate::cli::json_lines;
use crate::cli::terminal::{FAINT, HEADING, one_line, styled_stdout};
use crate::memory::{Memory, WorkspaceRow};

/// List workspaces with their origins, merge them, or switch memory off for this one
#[derive(Debug, clap::Args)]
pub struct WorkspaceArgs {
    #[command(subcommand)]
    action: Option<Action>,

    /// Print a line of JSON for each workspace
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// List every workspace, this folder's first (the default)
    List,
    /// Move another workspace's memory into this one, which both use from then on
    Merge {
        /// Its id or origin
        other: String,
    },
    /// Stop hosts from capturing, injecting and saving conversations in this project
    Off,
    /// Let them again
    On,
}

pub fn run(args: WorkspaceArgs, memory: &Memory) -> Result<Exit> {
    match &args.action {
        None | Some(Action::List) => {}
        Some(Action::Merge { other }) => drop(memory.merge_workspace(other)?),
        Some(switch) => memory.set_enabled_here(matches!(switch, Action::On))?,
    }
    let mut rows = memory.workspaces()?;
    rows.retain(|row| row.current || matches!(args.action, None | Some(Action::List)));
    for row in &rows {
        if args.json { json_lines::write_line(&mut io::stdout(), row) } else { print(row) }?;
    }
    Ok(Exit::found(!rows.is_empty()))
}

fn print(row: &WorkspaceRow) -> io::Result<()> {
    let folder = row.folders.first().map(|folder| folder.display().to_string());
    let origin = one_line(&row.origin.clone().or(folder).unwrap_or_else(|| "origin not known yet".into()));
    let mark = if row.current { '*' } else { ' ' };
    let state = if row.enabled { "" } else { ", switched off" };
    let id = one_line(&row.id);
    writeln!(styled_stdout(), "{mark} {HEADING}{id}{HEADING:#}  {origin}  {FAINT}{} fact(s){state}{FAINT:#}", row.facts)
}
