//! One list of the sessions of every host, with those that only have written pages.

pub mod card;
mod id;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use jiff::Timestamp;
use serde::Serialize;

use self::card::Card;
pub use self::id::ConversationId;
use crate::base::home::Home;
use crate::history;
pub use crate::history::note_activity as note;
use crate::notes::{self, ListedSession};
use crate::transcript::{CLAUDE, CODEX, DSH, HostTools, OPENCODE, PI};

/// A session, as a hook knows it.
#[derive(Clone, Copy, Debug)]
pub struct SessionRef<'a> {
    pub host: &'static HostTools,
    /// The host's own id.
    pub id: &'a str,
    pub cwd: &'a Path,
}

impl SessionRef<'_> {
    pub fn conversation(&self) -> ConversationId {
        ConversationId::of(self.host.host, self.id)
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Session {
    /// The host's own id, by which statistics and pages know it too.
    pub id: String,
    /// `None` for a session that is known only by its written pages. Its next three fields are empty.
    pub host: Option<String>,
    pub cwd: String,
    /// The repository's `host/path`, else the folder.
    pub project: String,
    /// The start of the first prompt, with its secrets masked.
    pub title: String,
    pub started: Timestamp,
    pub updated: Timestamp,
    /// `None` while nothing of it is saved.
    pub conversation: Option<ConversationId>,
    pub turns: u64,
    pub lines: u64,
    /// Its name among the written pages, if it has one there.
    pub scope: Option<String>,
    pub namespace: Option<String>,
    pub pages: u32,
}

#[derive(Debug, Serialize)]
pub struct Listing {
    pub total: usize,
    pub sessions: Vec<Session>,
}

/// A session before its card is read.
struct Row {
    updated: Timestamp,
    card: Option<ConversationId>,
    pages: Option<ListedSession>,
}

/// Newest first. Only the cards of the sessions asked for are read.
pub fn list(home: &Home, offset: usize, limit: usize) -> Result<Listing> {
    let cards = card::ids(home);
    let known: HashSet<_> = cards.iter().map(|(id, _)| *id).collect();
    let (mut rows, mut pages_of_cards) = (Vec::new(), HashMap::new());
    for pages in notes::Store::new(home).sessions()? {
        let ids = [&DSH, &CLAUDE, &CODEX, &OPENCODE, &PI].map(|host| ConversationId::of(host.host, &pages.session));
        match ids.into_iter().find(|id| known.contains(id) && !pages_of_cards.contains_key(id)) {
            Some(id) => drop(pages_of_cards.insert(id, pages)),
            None => rows.push(Row { updated: last_change(&pages), card: None, pages: Some(pages) }),
        }
    }
    rows.extend(cards.into_iter().map(|(id, updated)| Row {
        updated,
        card: Some(id),
        pages: pages_of_cards.remove(&id),
    }));
    rows.sort_by_key(|row| std::cmp::Reverse(row.updated));
    let total = rows.len();
    Ok(Listing {
        total,
        sessions: rows.into_iter().skip(offset).take(limit).filter_map(|row| row.read(home)).collect(),
    })
}

/// The session of a conversation, without its written pages.
pub fn get(home: &Home, id: ConversationId) -> Option<Session> {
    let Card { host, session, cwd, project, title, started, updated, turns, lines, .. } = Card::load(home, id)?;
    let conversation = (lines > 0 && history::exists(home, id)).then_some(id);
    let host = Some(host);
    Some(Session {
        id: session,
        host,
        cwd,
        project,
        title,
        started,
        updated,
        conversation,
        turns,
        lines,
        ..Session::default()
    })
}

/// For when all saved text was purged: a title is a piece of it.
pub fn forget_titles(home: &Home) -> std::io::Result<()> {
    let cards = card::ids(home).into_iter().filter_map(|(id, _)| Some((id, Card::load(home, id)?)));
    cards.filter(|(_, card)| !card.title.is_empty()).try_for_each(|(id, mut card)| {
        card.title.clear();
        card.store(home, id)
    })
}

impl Row {
    fn read(self, home: &Home) -> Option<Session> {
        let hosted = self.card.and_then(|id| get(home, id));
        let Some(pages) = self.pages else { return hosted };
        let updated = last_change(&pages);
        let session = hosted.unwrap_or(Session { id: pages.session, started: updated, updated, ..Session::default() });
        Some(Session { scope: Some(pages.scope), namespace: Some(pages.namespace), pages: pages.pages, ..session })
    }
}

fn last_change(pages: &ListedSession) -> Timestamp {
    let since_epoch = Duration::try_from_secs_f64(pages.updated).unwrap_or_default();
    Timestamp::UNIX_EPOCH.checked_add(since_epoch).unwrap_or_default()
}
