//! The small file that describes a session. Its time is the session's last activity, so the list is sorted unread.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{ConversationId, SessionRef};
use crate::base::files;
use crate::base::home::Home;
use crate::project::Workspace;

const VERSION: u32 = 1;
const SWEEP_INTERVAL: Duration = Duration::from_secs(3600);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    version: u32,
    pub host: String,
    pub session: String,
    pub cwd: String,
    /// The id of its workspace. A scratch folder has none.
    pub workspace: Option<String>,
    /// The repository's `host/path`, else the folder.
    pub project: String,
    pub title: String,
    pub started: Timestamp,
    pub updated: Timestamp,
    /// Both count what has been saved.
    pub turns: u64,
    pub lines: u64,
}

impl Card {
    pub fn new(session: &SessionRef, time: Timestamp) -> Self {
        let time = time.min(Timestamp::now());
        let cwd = session.cwd.to_string_lossy().into_owned();
        let workspace = Workspace::of(session.cwd).filter(|_| !cwd.is_empty());
        Self {
            version: VERSION,
            host: session.host.host.into(),
            session: session.id.into(),
            project: workspace.as_ref().and_then(|workspace| workspace.origin.clone()).unwrap_or_else(|| cwd.clone()),
            workspace: workspace.map(|workspace| workspace.id),
            cwd,
            title: String::new(),
            started: time,
            updated: time,
            turns: 0,
            lines: 0,
        }
    }

    /// A time in the future counts as now, or the session would top the list and never expire.
    pub fn cover(&mut self, time: Timestamp) {
        let time = time.min(Timestamp::now());
        (self.started, self.updated) = (self.started.min(time), self.updated.max(time));
    }

    /// `None` also if it is damaged: the next save writes it anew.
    pub fn load(home: &Home, id: ConversationId) -> Option<Self> {
        serde_json::from_slice(&fs::read(path(home, id)).ok()?).ok()
    }

    /// Not synced, since a hook waits for it.
    pub fn store(&self, home: &Home, id: ConversationId) -> io::Result<()> {
        if self.version > VERSION {
            return Err(io::Error::other("a newer ctxkit keeps this session"));
        }
        let folder = folder(home);
        let mut file = files::in_private_dir(&folder, || tempfile::NamedTempFile::new_in(&folder))?;
        file.write_all(&serde_json::to_vec(self)?)?;
        file.as_file().set_modified(SystemTime::try_from(self.updated).map_err(io::Error::other)?)?;
        Ok(file.persist(path(home, id)).map(drop)?)
    }
}

/// Every card with the time of its session's last activity, newest first.
pub fn ids(home: &Home) -> Vec<(ConversationId, Timestamp)> {
    let timed = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.strip_suffix(".json")?.parse().ok()?;
        Some((id, entry.metadata().ok()?.modified().ok()?.try_into().ok()?))
    };
    let mut ids: Vec<_> = fs::read_dir(folder(home)).into_iter().flatten().flatten().filter_map(timed).collect();
    ids.sort_by_key(|&(id, time)| (std::cmp::Reverse(time), id));
    ids
}

/// Leaves an empty file in the card's place, so that no hook or import brings the session back.
pub fn delete(home: &Home, id: ConversationId) -> io::Result<()> {
    files::open_private_append(&deleted_path(home, id))?;
    fs::remove_file(path(home, id)).or_else(|err| if err.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(err) })
}

pub fn was_deleted(home: &Home, id: ConversationId) -> bool {
    deleted_path(home, id).exists()
}

/// At most once an hour, removes the cards that are older than `keep_days` and not `is_needed`.
pub fn sweep(home: &Home, keep_days: u32, is_needed: impl Fn(ConversationId) -> bool) -> io::Result<()> {
    let stamp = folder(home).join("swept");
    let last_sweep = fs::metadata(&stamp).and_then(|metadata| metadata.modified());
    if last_sweep.is_ok_and(|time| time.elapsed().is_ok_and(|age| age < SWEEP_INTERVAL)) {
        return Ok(());
    }
    files::replace_file(&stamp, b"")?;
    let is_stale = |time: &Timestamp| Timestamp::now().duration_since(*time).as_hours() >= 24 * i64::from(keep_days);
    let mut expired = ids(home).into_iter().filter(|(id, time)| is_stale(time) && !is_needed(*id));
    expired.try_for_each(|(id, _)| fs::remove_file(path(home, id)))
}

fn folder(home: &Home) -> PathBuf {
    home.join("sessions")
}

fn path(home: &Home, id: ConversationId) -> PathBuf {
    folder(home).join(format!("{id}.json"))
}

fn deleted_path(home: &Home, id: ConversationId) -> PathBuf {
    path(home, id).with_extension("deleted")
}
