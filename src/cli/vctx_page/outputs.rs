//! `vctx-page outputs`: list and purge saved outputs.

use std::io::Write;

use anyhow::{Context, Result};
use clap::{ArgGroup, Args, Subcommand};
use serde_json::json;

use crate::base::Error;
use crate::base::ErrorKind;
use crate::base::config;
use crate::base::home::Home;
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines::write_line;
use crate::cli::terminal::{FAINT, HEADING, human_bytes, one_line, styled_stdout};
use crate::history;
use crate::outputs::{OutputId, Store};
use crate::search;

#[derive(Debug, Args)]
pub struct OutputsArgs {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// List saved outputs, the last used first
    List,
    /// Remove saved outputs
    #[command(group(ArgGroup::new("which").required(true)))]
    Purge {
        /// The outputs to remove
        #[arg(group = "which", value_name = "ID")]
        ids: Vec<OutputId>,
        /// Remove those past the age or size limit of the settings
        #[arg(long, group = "which")]
        expired: bool,
        /// Remove every one, even those that a session points to, and all conversations
        #[arg(long, group = "which")]
        all: bool,
    },
}

pub fn run(args: OutputsArgs, json: bool) -> Result<Exit> {
    let home = Home::locate()?;
    let store = Store::new(&home);
    match args.action {
        Action::List => list(&store, json),
        Action::Purge { expired: true, .. } => finish_purge(&home, store.sweep(&config::load(&home)?, None)?.len()),
        Action::Purge { all: true, .. } => {
            history::remove_all(&home)?;
            crate::memory::forget_deleted_conversations(&home)?;
            let removed = store.remove_all().map_err(|err| Error::io(home.path(), &err))?;
            finish_purge(&home, removed)
        }
        Action::Purge { ids, .. } => {
            if let Some(absent) =
                ids.iter().find_map(|id| store.open(*id).err().filter(|err| err.kind() == ErrorKind::NotFound))
            {
                warn("vctx-page", absent);
                return Ok(Exit::Nothing);
            }
            purge(&home, &store, ids)
        }
    }
}

fn list(store: &Store, json: bool) -> Result<Exit> {
    store.recover_killed_runs();
    let mut listings = store.list().context("cannot list the saved outputs")?;
    listings.sort_by_key(|listing| std::cmp::Reverse((listing.last_used, listing.id)));
    let mut out = styled_stdout();
    for listing in &listings {
        let output = match store.open(listing.id) {
            Ok(output) => output,
            Err(err) => {
                warn("vctx-page", err);
                continue;
            }
        };
        let origin = store.origins(listing.id).pop().unwrap_or_default();
        let id = listing.id;
        let lines = output.lines();
        let used = jiff::Timestamp::try_from(listing.last_used)?;
        if json {
            let row = json!({
                "id": id, "bytes": output.bytes(), "lines": lines, "last_used": format!("{used:.0}"),
                "tool": origin.tool, "command": origin.command, "cwd": origin.cwd,
                "title": origin.title(), "session": origin.session,
            });
            write_line(&mut std::io::stdout(), &row)?;
        } else {
            let used = used.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%F %R").to_string();
            let size = human_bytes(output.bytes() as i64);
            let title = one_line(&origin.title());
            writeln!(out, "{HEADING}{id}{HEADING:#}  {FAINT}{used}{FAINT:#}  {size:>9}  {lines:>7} lines  {title}")?;
        }
    }
    Ok(Exit::found(!listings.is_empty()))
}

fn purge(home: &Home, store: &Store, ids: Vec<OutputId>) -> Result<Exit> {
    for id in &ids {
        store.remove(*id).map_err(|err| Error::io(std::path::Path::new(&id.to_string()), &err))?;
    }
    finish_purge(home, ids.len())
}

fn finish_purge(home: &Home, count: usize) -> Result<Exit> {
    if let Some(remark) = search::purge(home)?.remark() {
        warn(super::PROGRAM, remark);
    }
    writeln!(styled_stdout(), "Removed {count} saved output{}.", if count == 1 { "" } else { "s" })?;
    Ok(Exit::Success)
}
