//! The facts that borrowed models found last. A session that began before they were found is told at its next prompt.

use std::fs;
use std::path::PathBuf;

use crate::base::files;
use crate::memory::store::Store;

const KEPT: usize = 16;

/// Their ids, oldest first.
pub fn ids(store: &Store) -> Vec<String> {
    fs::read_to_string(path(store)).unwrap_or_default().lines().map(Into::into).collect()
}

/// Adds to the list. Where that fails, the facts are only told a session later.
pub fn announce(store: &Store, new: impl ExactSizeIterator<Item = String>) {
    if new.len() == 0 {
        return;
    }
    let mut ids = ids(store);
    ids.extend(new);
    let _ = files::replace_unsynced(&path(store), ids[ids.len().saturating_sub(KEPT)..].join("\n").as_bytes());
}

fn path(store: &Store) -> PathBuf {
    store.root().join(".news")
}
