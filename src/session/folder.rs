//! A session's folder, and how long the files in it last.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Card, SessionId, card, id};
use crate::base::home::Home;
use crate::base::{Lock, Result, deadline, files, sweep};

/// The saved conversation.
pub const CONVERSATION: &str = "conversation.zst";
/// Hashes of the host's records that were saved or left out.
pub const RECORDS: &str = "records";
/// The ids of the saved outputs that the session points to.
pub const PINS: &str = "pins";
/// The brief that `ctxkit resume` last handed to an agent.
pub const BRIEF: &str = "brief.md";
const DELETED: &str = "deleted";
const LOCK: &str = "lock";

/// These outlast idleness, and even a deletion, which has emptied the conversation by then.
const LASTING: [&str; 4] = [CONVERSATION, RECORDS, DELETED, LOCK];

/// A hook must not wait long for a save that has stalled. What it leaves is saved the next time.
const MAX_WAIT_IN_HOOK: Duration = Duration::from_secs(3);
const MAX_WAIT_IN_COMMAND: Duration = Duration::from_secs(60);

/// The folder that holds the folders of all sessions.
pub fn root(home: &Home) -> PathBuf {
    home.join("sessions")
}

/// The session's folder, which need not exist yet.
pub fn folder(home: &Home, id: SessionId) -> PathBuf {
    root(home).join(id.to_string())
}

/// Every session that has a folder, in no order.
pub fn folders(home: &Home) -> io::Result<impl Iterator<Item = SessionId> + use<>> {
    Ok(files::entries(&root(home))?.filter_map(|entry| entry.file_name().to_str()?.parse().ok()))
}

/// The lock for changing a session's card or conversation. Readers need none.
pub fn lock(home: &Home, id: SessionId) -> Result<Lock> {
    let max_wait = if deadline::time_left().is_some() { MAX_WAIT_IN_HOOK } else { MAX_WAIT_IN_COMMAND };
    Lock::exclusive(&folder(home, id).join(LOCK), max_wait)
}

/// Removes the card and all else that does not last, and notes the deletion, so that nothing brings the session back.
pub fn delete(_: &Lock, home: &Home, id: SessionId) -> io::Result<()> {
    files::open_private_append(&folder(home, id).join(DELETED))?;
    Card::remove(home, id)?;
    remove_all_but(&folder(home, id), &LASTING)
}

pub fn was_deleted(home: &Home, id: SessionId) -> bool {
    // The second is where version 0.1 noted it.
    folder(home, id).join(DELETED).exists() || folder(home, id).with_extension(DELETED).exists()
}

/// Whether nothing in the session's folder has been used for `lifetime`.
pub fn is_idle(home: &Home, id: SessionId, lifetime: Duration) -> bool {
    let Ok(entries) = files::entries(&folder(home, id)) else { return false };
    entries.filter_map(|entry| files::settled_age(&entry.path())).all(|age| age > lifetime)
}

/// At most once an hour, clears out the sessions that have been idle for `lifetime`.
pub fn sweep(home: &Home, lifetime: Duration) -> io::Result<()> {
    if !root(home).exists() || !sweep::claim(&root(home))? {
        return Ok(());
    }
    for id in folders(home)? {
        let folder = folder(home, id);
        if folder.join(CONVERSATION).exists() {
            let kept = [&LASTING[..], &[card::FILE, PINS]].concat();
            if others_in(&folder, &kept)?.next().is_some() && is_idle(home, id, lifetime) {
                remove_all_but(&folder, &kept)?;
            }
        } else if is_idle(home, id, lifetime) && Card::load(home, id).is_none_or(|card| card.lines == 0) {
            remove_all_but(&folder, &[DELETED])?;
            // It stays if it is not empty.
            let _ = fs::remove_dir(&folder);
        }
    }
    card::remove_old_and_empty(home, lifetime)?;
    id::remove_dead_links(home)
}

/// Gives one session the files of another, except those that it has itself.
pub(super) fn move_files(home: &Home, from: SessionId, to: SessionId) -> io::Result<()> {
    for entry in files::entries(&folder(home, from))? {
        let target = folder(home, to).join(entry.file_name());
        if !target.exists() {
            files::in_private_dir(&folder(home, to), || fs::rename(entry.path(), &target))?;
        }
    }
    Ok(())
}

fn others_in(folder: &Path, names: &[&str]) -> io::Result<impl Iterator<Item = PathBuf>> {
    let others = files::entries(folder)?.filter(|entry| !names.iter().any(|name| entry.file_name() == *name));
    Ok(others.map(|entry| entry.path()))
}

fn remove_all_but(folder: &Path, names: &[&str]) -> io::Result<()> {
    for path in others_in(folder, names)? {
        if path.is_dir() {
            fs::remove_dir_all(&path)?;
        } else {
            files::remove(&path)?;
        }
    }
    Ok(())
}
