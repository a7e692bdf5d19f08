//! The small file that describes a session. Its time is the session's last activity, so the list is sorted unread.

use std::fs;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{SessionId, SessionRef, folder, root};
use crate::base::home::Home;
use crate::base::{Lock, files};
use crate::project::Workspace;

pub(super) const FILE: &str = "card.json";
const VERSION: u32 = 1;

/// Which host ran a session, where and when, and what it is called.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    version: u32,
    pub host: String,
    /// The host's own id of the session.
    pub session: String,
    pub cwd: String,
    /// The id of its workspace, noted at once, since the folder may be removed later.
    pub workspace: Option<String>,
    /// The repository's `host/path`, else the folder.
    pub project: String,
    pub title: String,
    #[serde(default)]
    pub title_source: TitleSource,
    pub started: Timestamp,
    pub updated: Timestamp,
    /// The number of the last turn that has been saved.
    pub turns: u64,
    /// The lines that have been saved.
    pub lines: u64,
    /// The host's log or database that it was last saved from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub log: Option<PathBuf>,
}

/// Where a title came from, worst first.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TitleSource {
    /// It stands in until a prompt of the session's own is saved.
    StandIn,
    #[default]
    Prompt,
    Host,
    User,
}

impl Card {
    pub fn new(session: &SessionRef, time: Timestamp) -> Self {
        let time = time.min(Timestamp::now());
        let cwd = session.cwd.to_string_lossy().into_owned();
        let workspace = Workspace::of(session.cwd);
        Self {
            version: VERSION,
            host: session.host.name.into(),
            session: session.id.into(),
            project: workspace.as_ref().and_then(|workspace| workspace.origin.clone()).unwrap_or_else(|| cwd.clone()),
            workspace: workspace.map(|workspace| workspace.id),
            cwd,
            title_source: TitleSource::StandIn,
            started: time,
            updated: time,
            ..Self::default()
        }
    }

    /// Extends the session's span to `time`. The future counts as now, or the session would top the list for good.
    pub fn cover(&mut self, time: Timestamp) {
        let time = time.min(Timestamp::now());
        self.started = self.started.min(time);
        self.updated = self.updated.max(time);
    }

    /// The session's card. `None` also if it is damaged: the next save writes it anew.
    pub fn load(home: &Home, id: SessionId) -> Option<Self> {
        let json = fs::read(path(home, id)).or_else(|_| fs::read(old_path(home, id))).ok()?;
        serde_json::from_slice(&json).ok()
    }

    /// Writes the card. It is not synced, since a hook waits for it.
    pub fn store(&self, _: &Lock, home: &Home, id: SessionId) -> io::Result<()> {
        if self.version > VERSION {
            return Err(io::Error::other("a newer ctxkit keeps this session"));
        }
        let updated = SystemTime::try_from(self.updated).map_err(io::Error::other)?;
        id.link(home, &self.session)?;
        files::replace_with(&path(home, id), &serde_json::to_vec(self)?, |file| file.set_modified(updated))?;
        files::remove(&old_path(home, id))
    }

    pub fn remove(home: &Home, id: SessionId) -> io::Result<()> {
        files::remove(&old_path(home, id))?;
        files::remove(&path(home, id))
    }
}

/// Every session that has a card, with the time of its last activity, newest first.
pub fn cards(home: &Home) -> Vec<(SessionId, Timestamp)> {
    let timed = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let (id, metadata) = match name.strip_suffix(".json") {
            Some(id) => (id, entry.metadata()),
            None => (&*name, entry.path().join(FILE).metadata()),
        };
        Some((id.parse().ok()?, metadata.ok()?.modified().ok()?.try_into().ok()?))
    };
    let mut cards: Vec<_> = files::entries(&root(home)).into_iter().flatten().filter_map(timed).collect();
    cards.sort_by_key(|&(id, time)| (id, std::cmp::Reverse(time)));
    // A killed move can leave a card in both places.
    cards.dedup_by_key(|(id, _)| *id);
    cards.sort_by_key(|&(_, time)| std::cmp::Reverse(time));
    cards
}

/// Removes the idle cards of version 0.1 that have no conversation.
pub(super) fn remove_old_and_empty(home: &Home, lifetime: Duration) -> io::Result<()> {
    for entry in files::entries(&root(home))? {
        let Some(id) = entry.file_name().to_str().and_then(|name| name.strip_suffix(".json")?.parse().ok()) else {
            continue;
        };
        let is_idle = files::age(&entry.path()).is_some_and(|age| age > lifetime);
        if is_idle && Card::load(home, id).is_some_and(|card| card.lines == 0) {
            files::remove(&entry.path())?;
        }
    }
    Ok(())
}

fn path(home: &Home, id: SessionId) -> PathBuf {
    folder(home, id).join(FILE)
}

/// Where version 0.1 kept the card.
pub(super) fn old_path(home: &Home, id: SessionId) -> PathBuf {
    folder(home, id).with_extension("json")
}
