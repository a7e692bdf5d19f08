//! The outputs that a session points to, and its other small files, found by the session's name alone.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::id::read_ids;
use super::{OutputId, Store, entries, files};
use crate::session::{self, PINS, SessionId};

/// Version 0.1 saved a conversation as outputs, and listed them in a file with this extension.
const OLD_JOURNAL: &str = "parts";

impl Store {
    /// Keeps `id` from expiring while `session` stays active, and makes it the last to go at the size limit.
    pub fn pin(&self, session: &str, id: OutputId) -> io::Result<()> {
        files::append_line(&self.session_file(session, PINS), &id.to_string())
    }

    pub fn mark_session_active(&self, session: &str) {
        files::mark_used(&self.session_file(session, PINS));
    }

    /// What `session` points to, oldest first. Some may have been removed since.
    pub fn of_session(&self, session: &str) -> Vec<OutputId> {
        let mut ids = read_ids(&self.session_file(session, PINS));
        let mut seen = HashSet::new();
        ids.retain(|id| seen.insert(*id));
        ids
    }

    /// The place of a file in the session's folder, which may not exist yet. A file of version 0.1 is moved there.
    pub fn session_file(&self, session: &str, name: &str) -> PathBuf {
        let folder = session::folder(&self.home, SessionId::named(&self.home, session));
        let path = folder.join(name);
        let old = self.old_pins_path(session).with_extension(if name == PINS { "" } else { name });
        if old.exists() && !path.exists() {
            let moved = files::create_private_dir(&folder).and_then(|()| fs::rename(&old, &path));
            if moved.is_err() && old.exists() {
                return old;
            }
        }
        path
    }

    /// What [`Store::remember_run`] last stored under `key`.
    pub fn last_run(&self, session: &str, key: u64) -> Option<Vec<u8>> {
        fs::read(self.run_path(session, key)).ok()
    }

    /// Stores a record of a command's run. It is not synced: without it, the next run is only shown in full.
    pub fn remember_run(&self, session: &str, key: u64, record: &[u8]) -> io::Result<()> {
        files::replace_unsynced(&self.run_path(session, key), record)
    }

    /// Removes the outputs that only `session` has saved, and its origins from the others.
    pub fn remove_of_session(&self, session: &str) -> io::Result<()> {
        for id in self.of_session(session) {
            if self.listing(id).is_some() && !self.remove_origins_in(id, session)? {
                self.remove(id)?;
            }
        }
        Ok(())
    }

    /// The file in which version 0.1 listed the outputs that hold a conversation.
    pub fn old_journal_path(&self, conversation: SessionId) -> PathBuf {
        self.old_pins_path(&conversation.to_string()).with_extension(OLD_JOURNAL)
    }

    /// Removes what version 0.1 stored of a conversation.
    pub fn remove_old_conversation(&self, conversation: SessionId) -> io::Result<()> {
        let pins = self.old_pins_path(&conversation.to_string());
        for part in read_ids(&pins) {
            self.remove(part)?;
        }
        for extension in ["", "saving", OLD_JOURNAL] {
            files::remove(&pins.with_extension(extension))?;
        }
        Ok(())
    }

    /// The outputs that hold conversations of version 0.1. They never expire, since they wait to be moved.
    pub(super) fn old_conversation_parts(&self) -> io::Result<HashSet<OutputId>> {
        let paths = entries(&self.old_sessions_dir())?.map(|entry| entry.path());
        let journals = paths.filter(|path| path.extension().is_some_and(|extension| extension == OLD_JOURNAL));
        Ok(journals.flat_map(|journal| read_ids(&journal.with_extension(""))).collect())
    }

    /// What the sessions that were active within `lifetime` point to.
    pub(super) fn pinned(&self, lifetime: Duration) -> io::Result<HashSet<OutputId>> {
        let mut pinned = HashSet::new();
        for id in session::folders(&self.home)? {
            let pins = session::folder(&self.home, id).join(PINS);
            if pins.exists() && !session::is_idle(&self.home, id, lifetime) {
                pinned.extend(read_ids(&pins));
            }
        }
        for path in entries(&self.old_sessions_dir())?.map(|entry| entry.path()) {
            let lasts = path.extension().is_some_and(|it| it == "ledger") || path.with_extension(OLD_JOURNAL).exists();
            if !lasts && files::settled_age(&path).is_some_and(|age| age > lifetime) {
                files::remove(&path)?;
            } else if !lasts && path.extension().is_none() {
                pinned.extend(read_ids(&path));
            }
        }
        Ok(pinned)
    }

    fn run_path(&self, session: &str, key: u64) -> PathBuf {
        self.session_file(session, &format!("run-{key:016x}"))
    }

    fn old_pins_path(&self, session: &str) -> PathBuf {
        self.old_sessions_dir().join(hex::encode(&Sha256::digest(session)[..16]))
    }

    fn old_sessions_dir(&self) -> PathBuf {
        self.dir.join("sessions")
    }
}
