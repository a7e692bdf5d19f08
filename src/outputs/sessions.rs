//! The outputs that a session points to, and the records of its runs, found by the session's name alone.
//!
//! They are in the session's folder. A command in a sandbox may only write below `outputs/`, so it puts them in
//! `outputs/sessions/`, where version 0.1 kept them too.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::id::read_ids;
use super::{Origin, OutputId, Store, entries, files};
use crate::session::{self, PINS, SessionId};

/// Version 0.1 saved a conversation as outputs, and listed them in a file with this extension.
const OLD_JOURNAL: &str = "parts";
/// The stubs that version 0.1 sent. The host must send them whenever the session is resumed, so they never expire.
const OLD_LEDGER: &str = "ledger";

impl Store {
    /// Keeps `id` from expiring while `session` stays active, and makes it the last to go at the size limit.
    pub fn pin(&self, session: &str, id: OutputId) -> io::Result<()> {
        let [own, spare] = self.places(session, PINS);
        files::append_line(&own, &id.to_string()).or_else(|_| files::append_line(&spare, &id.to_string()))
    }

    pub fn mark_session_active(&self, session: &str) {
        for pins in self.places(session, PINS) {
            files::mark_used(&pins);
        }
    }

    /// What `session` points to. Some may have been removed since.
    pub fn of_session(&self, session: &str) -> Vec<OutputId> {
        let mut ids: Vec<_> = self.places(session, PINS).iter().rev().flat_map(|pins| read_ids(pins)).collect();
        let mut seen = HashSet::new();
        ids.retain(|id| seen.insert(*id));
        ids
    }

    /// The place of a session's file below `outputs/`. Its folder may not exist yet.
    pub fn session_file(&self, session: &str, extension: &str) -> PathBuf {
        self.spare_dir().join(hex::encode(&Sha256::digest(session)[..16])).with_extension(extension)
    }

    /// What [`Store::remember_run`] last stored under `key`.
    pub fn last_run(&self, session: &str, key: u64) -> Option<Vec<u8>> {
        let places = self.places(session, &run_name(key));
        let newest = places.iter().max_by_key(|path| path.metadata().and_then(|it| it.modified()).ok())?;
        fs::read(newest).ok()
    }

    /// Stores a record of a command's run. It is not synced: without it, the next run is only shown in full.
    pub fn remember_run(&self, session: &str, key: u64, record: &[u8]) -> io::Result<()> {
        let [own, spare] = self.places(session, &run_name(key));
        files::replace_unsynced(&own, record).or_else(|_| files::replace_unsynced(&spare, record))
    }

    /// Removes the outputs that only `session` has saved, and its origins from the others.
    pub fn remove_of_session(&self, session: &str) -> io::Result<()> {
        let is_its_own = |origin: &Origin| origin.session.as_deref() == Some(session);
        for id in self.of_session(session) {
            if self.listing(id).is_some() && !self.remove_origins(id, is_its_own)? {
                self.remove(id)?;
            }
        }
        files::remove(&self.session_file(session, ""))
    }

    /// Does the same for what `session` saved within these Unix `seconds`, and returns whether there was any.
    pub fn remove_saved_within(&self, session: &str, seconds: &RangeInclusive<i64>) -> io::Result<bool> {
        let is_within = |origin: &Origin| {
            origin.session.as_deref() == Some(session) && origin.at.is_some_and(|at| seconds.contains(&at))
        };
        let mut ids = self.of_session(session);
        ids.retain(|id| self.origins(*id).iter().any(is_within));
        for id in &ids {
            if !self.remove_origins(*id, is_within)? {
                self.remove(*id)?;
            }
        }
        Ok(!ids.is_empty())
    }

    /// The file in which version 0.1 listed the outputs that hold a conversation.
    pub fn old_journal_path(&self, conversation: SessionId) -> PathBuf {
        self.session_file(&conversation.to_string(), OLD_JOURNAL)
    }

    /// Removes what version 0.1 stored of a conversation.
    pub fn remove_old_conversation(&self, conversation: SessionId) -> io::Result<()> {
        let pins = self.session_file(&conversation.to_string(), "");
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
        let paths = entries(&self.spare_dir())?.map(|entry| entry.path());
        let journals = paths.filter(|path| path.extension().is_some_and(|extension| extension == OLD_JOURNAL));
        Ok(journals.flat_map(|journal| read_ids(&journal.with_extension(""))).collect())
    }

    /// What the sessions that were active within `lifetime` point to. The spare files of the others go.
    pub(super) fn pinned(&self, lifetime: Duration) -> io::Result<HashSet<OutputId>> {
        let mut pinned = HashSet::new();
        for id in session::folders(&self.home)? {
            let pins = session::folder(&self.home, id).join(PINS);
            if pins.exists() && !session::is_idle(&self.home, id, lifetime) {
                pinned.extend(read_ids(&pins));
            }
        }
        for path in entries(&self.spare_dir())?.map(|entry| entry.path()) {
            if path.extension().is_some_and(|it| it == OLD_LEDGER) || path.with_extension(OLD_JOURNAL).exists() {
                continue;
            }
            if files::settled_age(&path).is_some_and(|age| age > lifetime) {
                files::remove(&path)?;
            } else if path.extension().is_none() {
                pinned.extend(read_ids(&path));
            }
        }
        Ok(pinned)
    }

    /// A file's place in the session's folder, and its spare place below `outputs/`.
    fn places(&self, session: &str, name: &str) -> [PathBuf; 2] {
        let folder = session::folder(&self.home, SessionId::named(&self.home, session));
        [folder.join(name), self.session_file(session, if name == PINS { "" } else { name })]
    }

    fn spare_dir(&self) -> PathBuf {
        self.dir.join("sessions")
    }
}

fn run_name(key: u64) -> String {
    format!("run-{key:016x}")
}
