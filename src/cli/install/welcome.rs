//! The end of an install: the user's earlier conversations, and what to try.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use jiff::tz::TimeZone;

use super::print_warnings;
use super::questions::{ask, has_terminal};
use crate::base::home::Home;
use crate::cli::import::conversations;
use crate::cli::terminal::{human_bytes, one_line};
use crate::history::{self, Filter, Session};
use crate::search;

/// A command to try, and what it does.
type Suggestion = (String, &'static str);

/// Offers to import the agents' logs, then ends with what is saved and two commands.
///
/// A run that `has_changed` nothing offers it only while nothing is saved.
pub fn offer_import_and_conclude(home: &Home, has_changed: bool) -> Result<()> {
    let logs = conversations::usual_logs();
    let is_due = !logs.is_empty() && (has_changed || saved(home)?.is_empty());
    if is_due && has_terminal() {
        writeln!(io::stdout(), "\n{} An import makes them searchable, and sends nothing anywhere.", describe(&logs))?;
        if ask("Import them?", true)? == Some(true) {
            // The agents are wired, whatever becomes of this.
            print_warnings(conversations::import_logs(home, &logs, false).err().map(|err| format!("{err:#}")));
            search::start_indexer(home);
        }
    }
    let sessions = saved(home)?;
    let (fact, suggestions) = match sessions.first() {
        Some(latest) => (describe_saved(&sessions, latest), with_conversations(latest)),
        None if logs.is_empty() => ("Your conversations will be saved from now on.".into(), without_logs()),
        None => (describe(&logs), with_logs()),
    };
    let mut out = io::stdout().lock();
    writeln!(out, "\n{fact}\nTry:")?;
    let width = suggestions.iter().map(|(command, _)| command.len()).max().unwrap_or_default();
    for (command, purpose) in suggestions {
        writeln!(out, "  {command:width$}  # {purpose}")?;
    }
    Ok(())
}

/// The sessions whose conversation is saved, newest first.
fn saved(home: &Home) -> Result<Vec<Session>> {
    let mut sessions = history::list(home, &Filter::default())?.sessions;
    sessions.retain(|session| session.conversation.is_some());
    Ok(sessions)
}

fn describe(logs: &[PathBuf]) -> String {
    let bytes: u64 = logs.iter().filter_map(|log| log.metadata().ok()).map(|metadata| metadata.len()).sum();
    format!("Your agents have {} of earlier conversations ({}).", counted(logs.len(), "log"), human_bytes(bytes as i64))
}

fn describe_saved(sessions: &[Session], latest: &Session) -> String {
    let projects: BTreeSet<_> = sessions.iter().map(|session| &session.project).collect();
    let first = sessions.iter().map(|session| session.started).min().unwrap_or(latest.started);
    format!(
        "ctxkit holds {} from {}, back to {}.\nThe latest is \"{}\".",
        counted(sessions.len(), "conversation"),
        counted(projects.len(), "project"),
        first.to_zoned_datetime(TimeZone::system()).date(),
        one_line(&latest.title),
    )
}

fn with_conversations(latest: &Session) -> [Suggestion; 2] {
    let id = latest.conversation.map(|id| id.to_string()).unwrap_or_default();
    [
        ("ctxkit search".into(), "find any of them as you type"),
        (format!("vctx-page read {id} --brief"), "see where the latest left off"),
    ]
}

fn with_logs() -> [Suggestion; 2] {
    [("ctxkit import conversations".into(), "make them searchable"), ("ctxkit replay".into(), "see what they cost")]
}

fn without_logs() -> [Suggestion; 2] {
    [
        ("ctxkit doctor".into(), "check that all is wired"),
        ("ctxkit stats".into(), "after a session, see what was folded"),
    ]
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
