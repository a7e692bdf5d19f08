//! What is kept for a session while it is active: the outputs that it points to, and small files of its own.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::{OutputId, Store, entries, files};

impl Store {
    /// Keeps `id` from expiring while `session` stays active, and makes it the last to go at the size limit.
    pub fn pin(&self, session: &str, id: OutputId) -> io::Result<()> {
        files::append_line(&self.pins_path(session), &id.to_string())
    }

    pub fn mark_session_active(&self, session: &str) {
        files::mark_used(&self.pins_path(session));
    }

    /// What `session` points to, oldest first. Some may have been removed since.
    pub fn of_session(&self, session: &str) -> Vec<OutputId> {
        let (mut ids, mut seen) = (super::id::read_ids(&self.pins_path(session)), HashSet::new());
        ids.retain(|id| seen.insert(*id));
        ids
    }

    /// The place for a file that goes when `session` has been idle for `keep_days`. Its folder may not exist yet.
    pub fn session_file(&self, session: &str, extension: &str) -> PathBuf {
        self.pins_path(session).with_extension(extension)
    }

    /// What [`Store::remember_run`] last stored under `key`.
    pub fn last_run(&self, session: &str, key: u64) -> Option<Vec<u8>> {
        fs::read(self.run_path(session, key)).ok()
    }

    /// Not synced: without the record, the next run is only shown in full.
    pub fn remember_run(&self, session: &str, key: u64, record: &[u8]) -> io::Result<()> {
        files::replace_unsynced(&self.run_path(session, key), record)
    }

    /// What active sessions point to. The files of idle sessions go.
    pub(super) fn pinned(&self, lifetime: Duration) -> io::Result<HashSet<OutputId>> {
        let mut sessions = HashMap::<_, Vec<PathBuf>>::new();
        for path in entries(&self.sessions_dir())?.map(|entry| entry.path()) {
            sessions.entry(path.with_extension("")).or_default().push(path);
        }
        let mut pinned = HashSet::new();
        for (pins, paths) in sessions {
            if paths.iter().filter_map(|path| files::settled_age(path)).min().is_some_and(|age| age > lifetime) {
                paths.iter().try_for_each(|path| files::remove(path))?;
            } else {
                pinned.extend(super::id::read_ids(&pins));
            }
        }
        Ok(pinned)
    }

    fn run_path(&self, session: &str, key: u64) -> PathBuf {
        self.session_file(session, &format!("run-{key:016x}"))
    }

    fn pins_path(&self, session: &str) -> PathBuf {
        self.sessions_dir().join(hex::encode(&Sha256::digest(session)[..16]))
    }

    fn sessions_dir(&self) -> PathBuf {
        self.dir.join("sessions")
    }
}
