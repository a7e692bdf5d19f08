//! Telling which parts of a session a fork copied from another, so that each request is billed once.

use foldhash::HashSet;

use crate::transcript::Entry;

/// The talk of the sessions that have been billed.
#[derive(Default)]
pub(super) struct BilledTalk {
    fingerprints: HashSet<u64>,
}

impl BilledTalk {
    /// Adds a session. Returns, for each of its entries, whether an earlier session had it too.
    ///
    /// An entry that holds no talk, such as a request or a compaction, goes with the talk after it, or at the end with the last.
    pub fn add(&mut self, entries: &[Entry]) -> Vec<bool> {
        let was_billed = |entry: &Entry| Some(self.fingerprints.contains(&entry.fingerprint?));
        let mut is_copy = entries.iter().rev().find_map(was_billed).unwrap_or(false);
        let mut copies = vec![false; entries.len()];
        for (index, entry) in entries.iter().enumerate().rev() {
            is_copy = was_billed(entry).unwrap_or(is_copy);
            copies[index] = is_copy;
        }
        self.fingerprints.extend(entries.iter().filter_map(|entry| entry.fingerprint));
        copies
    }
}
