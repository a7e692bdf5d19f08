//! One list of the sessions of every host, with those that only have notes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use jiff::Timestamp;
use serde::Serialize;

use super::{file, old_format};
use crate::base::home::Home;
use crate::base::{self, Error};
use crate::notes::{self, ListedSession};
use crate::project::Workspace;
use crate::session::{self, Card, SessionId};

/// A shorter start of a host's id is more likely a word.
const MIN_START_OF_HOSTS_ID: usize = 8;

/// A session as a list shows it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Session {
    /// The host's own id, by which statistics and notes know it too.
    pub id: String,
    /// `None` for a session that is known only by its notes. It has no folder, project or title.
    pub host: Option<String>,
    pub cwd: String,
    pub workspace: Option<String>,
    /// The repository's `host/path`, else the folder.
    pub project: String,
    pub title: String,
    pub started: Timestamp,
    pub updated: Timestamp,
    /// `None` while nothing of it is saved.
    pub conversation: Option<SessionId>,
    pub turns: u64,
    pub lines: u64,
    /// The host's log or database that it was last saved from.
    pub log: Option<PathBuf>,
    /// Its name among the notes, if it has any.
    pub scope: Option<String>,
    pub namespace: Option<String>,
    pub pages: u32,
}

/// Which sessions to list. The default is all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Only those of this folder's project.
    pub project: Option<PathBuf>,
    /// Only those that were active at some time between these two.
    pub since: Option<Timestamp>,
    pub until: Option<Timestamp>,
    pub offset: usize,
    pub limit: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct Listing {
    /// How many pass the filter, before its offset and limit.
    pub total: usize,
    pub sessions: Vec<Session>,
}

/// The project of a folder, as the sessions' cards name it.
pub struct Project {
    folder: PathBuf,
    workspaces: Vec<String>,
}

impl Project {
    pub fn of(folder: &Path) -> Self {
        let workspaces = Workspace::of(folder).map(|workspace| [vec![workspace.id], workspace.former_ids].concat());
        Self { folder: std::path::absolute(folder).unwrap_or_default(), workspaces: workspaces.unwrap_or_default() }
    }

    pub fn has(&self, session: &Session) -> bool {
        let is_of_workspace = session.workspace.as_ref().is_some_and(|id| self.workspaces.contains(id));
        is_of_workspace || (!session.cwd.is_empty() && self.folder == Path::new(&session.cwd))
    }
}

/// A session before its card is read.
struct Row {
    updated: Timestamp,
    card: Option<SessionId>,
    notes: Option<ListedSession>,
}

/// The sessions that pass the filter, newest first. No more cards are read than it needs.
pub fn list(home: &Home, filter: &Filter) -> Result<Listing> {
    let mut rows = rows(home)?;
    rows.retain(|row| filter.since.is_none_or(|since| row.updated >= since));
    let limit = filter.limit.unwrap_or(usize::MAX);
    if filter.project.is_none() && filter.until.is_none() {
        let total = rows.len();
        let sessions = rows.into_iter().skip(filter.offset).take(limit).filter_map(|row| row.read(home)).collect();
        return Ok(Listing { total, sessions });
    }
    let project = filter.project.as_deref().map(Project::of);
    let mut sessions: Vec<Session> = rows.into_iter().filter_map(|row| row.read(home)).collect();
    sessions.retain(|session| filter.until.is_none_or(|until| session.started < until));
    sessions.retain(|session| project.as_ref().is_none_or(|project| project.has(session)));
    Ok(Listing { total: sessions.len(), sessions: sessions.into_iter().skip(filter.offset).take(limit).collect() })
}

/// One session, without its notes.
pub fn session(home: &Home, id: SessionId) -> Option<Session> {
    let card = Card::load(home, id)?;
    Some(Session {
        conversation: has_text(home, id, &card).then_some(id),
        id: card.session,
        host: Some(card.host),
        cwd: card.cwd,
        workspace: card.workspace,
        project: card.project,
        title: card.title,
        started: card.started,
        updated: card.updated,
        turns: card.turns,
        lines: card.lines,
        log: card.log,
        ..Session::default()
    })
}

/// Whether any of the conversation's text is stored.
pub fn exists(home: &Home, id: SessionId) -> bool {
    Card::load(home, id).is_some_and(|card| has_text(home, id, &card))
}

/// Every conversation, newest first.
pub fn ids(home: &Home) -> Vec<SessionId> {
    session::cards(home).into_iter().map(|(id, _)| id).filter(|id| exists(home, *id)).collect()
}

/// The conversation with this id or start of an id, be it ours or its host's.
pub fn resolve(home: &Home, name: &str) -> base::Result<SessionId> {
    if let Ok(id) = name.parse() {
        return Ok(id);
    }
    let named = SessionId::named(home, name);
    if Card::load(home, named).is_some() || session::was_deleted(home, named) {
        return Ok(named);
    }
    let starts_hosts_id = |id: SessionId| Card::load(home, id).is_some_and(|card| card.session.starts_with(name));
    let mut ids: Vec<SessionId> = session::cards(home).into_iter().map(|(id, _)| id).collect();
    ids.retain(|id| {
        let starts_id = name.len() > 1 && id.to_string().starts_with(name);
        (starts_id || (name.len() >= MIN_START_OF_HOSTS_ID && starts_hosts_id(*id))) && exists(home, *id)
    });
    match ids[..] {
        [id] => Ok(id),
        [] => Err(Error::not_found(format!("no conversation {name:?}")).with_hint("vctx-page sessions")),
        [first, second, ..] => {
            let cause = format!("{name:?} names {} conversations, such as {first} and {second}", ids.len());
            Err(Error::invalid(cause).with_hint("give more of the id"))
        }
    }
}

/// The size of all conversations, with their cards and hashes.
pub fn disk_bytes(home: &Home) -> u64 {
    let files = walkdir::WalkDir::new(session::root(home)).into_iter().flatten();
    files.filter_map(|entry| entry.metadata().ok()).filter(|it| it.is_file()).map(|metadata| metadata.len()).sum()
}

fn has_text(home: &Home, id: SessionId, card: &Card) -> bool {
    card.lines > 0 && (file::path(home, id).exists() || old_format::has_text(home, id))
}

fn rows(home: &Home) -> Result<Vec<Row>> {
    let cards = session::cards(home);
    let places: HashMap<SessionId, usize> = cards.iter().enumerate().map(|(index, (id, _))| (*id, index)).collect();
    let mut rows: Vec<Row> = cards.iter().map(|&(id, updated)| Row { updated, card: Some(id), notes: None }).collect();
    for notes in notes::Store::new(home).sessions()? {
        match places.get(&SessionId::named(home, &notes.session)).map(|index| &mut rows[*index]) {
            Some(row) if row.notes.is_none() => row.notes = Some(notes),
            _ => rows.push(Row { updated: last_change(&notes), card: None, notes: Some(notes) }),
        }
    }
    rows.sort_by_key(|row| std::cmp::Reverse(row.updated));
    Ok(rows)
}

impl Row {
    fn read(self, home: &Home) -> Option<Session> {
        let hosted = self.card.and_then(|id| session(home, id));
        let Some(notes) = self.notes else { return hosted };
        let updated = last_change(&notes);
        let session = hosted.unwrap_or(Session { id: notes.session, started: updated, updated, ..Session::default() });
        Some(Session { scope: Some(notes.scope), namespace: Some(notes.namespace), pages: notes.pages, ..session })
    }
}

fn last_change(notes: &ListedSession) -> Timestamp {
    let since_epoch = Duration::try_from_secs_f64(notes.updated).unwrap_or_default();
    Timestamp::UNIX_EPOCH.checked_add(since_epoch).unwrap_or_default()
}
