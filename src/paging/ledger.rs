//! A session's record of its stubs.
//!
//! A host that resends the originals gets the same stubs at each step from it, also after a restart. For any other
//! host it keeps a batch that is asked for twice from being saved and counted twice.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Replacement;
use crate::base::files;
use crate::outputs::Store;

const HASH_BYTES: usize = 8;

/// One line of the file, so that a batch is there whole or not at all.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Batch {
    /// Tells the request that the batch was made for from the next.
    pub request: String,
    pub replaces_summary: bool,
    pub drops_thinking: bool,
    /// From [`key`].
    pub dropped_thinking: Vec<String>,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    /// From [`key`].
    pub key: String,
    /// The saved outputs that the replacement names.
    pub pages: Vec<String>,
    #[serde(flatten)]
    pub replacement: Replacement,
}

pub(super) struct Ledger<'a> {
    store: &'a Store,
    path: PathBuf,
    entries: HashMap<String, Entry>,
    pub dropped_thinking: HashSet<String>,
    /// Without its entries.
    pub last_batch: Option<Batch>,
}

impl<'a> Ledger<'a> {
    pub(super) fn open(store: &'a Store, session: &str) -> io::Result<Self> {
        let path = store.session_file(session, "ledger");
        let lines = match fs::read(&path) {
            Err(err) if matches!(err.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Vec::new(),
            lines => lines?,
        };
        let mut ledger =
            Self { store, path, entries: HashMap::new(), dropped_thinking: HashSet::new(), last_batch: None };
        // A full disk can leave half a line. The host never got that batch.
        for batch in lines.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()) {
            ledger.take_in(batch);
        }
        Ok(ledger)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The model binds its thinking to the stubs, and would refuse a history in which one had changed.
    pub(super) fn is_binding(&self) -> bool {
        self.last_batch.as_ref().is_some_and(|batch| batch.drops_thinking)
    }

    /// A stub whose page has expired or was purged leads nowhere, and no longer counts unless it is binding.
    pub(super) fn get(&self, key: &str) -> Option<&Replacement> {
        let is_saved = |page: &String| page.parse().is_ok_and(|id| self.store.listing(id).is_some());
        self.entries
            .get(key)
            .filter(|entry| self.is_binding() || entry.pages.iter().all(is_saved))
            .map(|entry| &entry.replacement)
    }

    pub(super) fn append(&mut self, batch: Batch) -> io::Result<()> {
        files::append_line(&self.path, &serde_json::to_string(&batch)?)?;
        self.take_in(batch);
        Ok(())
    }

    fn take_in(&mut self, mut batch: Batch) {
        self.entries.extend(batch.entries.drain(..).map(|entry| (entry.key.clone(), entry)));
        self.dropped_thinking.extend(batch.dropped_thinking.drain(..));
        self.last_batch = Some(batch);
    }
}

/// An id alone would not do: some providers use one again, and a stub must never stand for other text.
pub(super) fn key(id: &str, original: &str) -> String {
    format!("{id} {}", hex::encode(&Sha256::digest(original)[..HASH_BYTES]))
}
