//! What past dreams did, read from their journals, and taking the last one back.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use serde::Serialize;

use crate::base::{Error, Result};
use crate::memory::browse::FactRow;
use crate::memory::fact::{Scope, topic_slug};
use crate::memory::observation::{self, Observation};
use crate::memory::store::journal::{self, Journal, Named};
use crate::memory::store::topic::Topic;
use crate::memory::store::{self, Folder, undo};
use crate::memory::view::Memory;

/// What one pass of a dream changed in one scope.
#[derive(Debug, Serialize)]
pub struct DreamPass {
    /// Names the pass, so that a caller can check which one it is about to undo.
    pub id: String,
    pub at: Option<jiff::Timestamp>,
    pub scope: Scope,
    pub added: Vec<FactRow>,
    /// Observations that repeated a fact, or that a model reworded.
    pub merged: Vec<FactRow>,
    /// Facts that left their topic.
    pub superseded: Vec<FactRow>,
}

impl Memory {
    /// The last pass that can be undone in global memory, or in this workspace's own.
    pub fn last_dream(&self, scope: Scope) -> Result<Option<DreamPass>> {
        let Some((folder, path)) = self.last_journal(scope)? else { return Ok(None) };
        Ok(Journal::load(&path)?.map(|journal| pass_of(&folder, &path, &journal)))
    }

    /// Takes back the pass with this id, if it is still the last of its scope. Returns how many observations wait again.
    pub fn undo_dream_pass(&self, id: &str) -> Result<usize> {
        let lock = self.store.lock()?;
        for scope in [Scope::Workspace, Scope::Global] {
            if let Some((folder, path)) = self.last_journal(scope)?
                && pass_id(&path) == id
            {
                return undo::undo(&lock, &folder, &path);
            }
        }
        Err(Error::invalid("nothing was undone, since that is no longer the last dream"))
    }

    /// Takes back the last pass here or in global memory. Returns how many observations wait again.
    pub fn undo_dream(&self) -> Result<Option<usize>> {
        if !self.store.root().exists() {
            return Ok(None);
        }
        let lock = self.store.lock()?;
        let last = [self.last_journal(Scope::Workspace)?, self.last_journal(Scope::Global)?];
        match last.into_iter().flatten().max_by_key(|(_, path)| pass_id(path)) {
            Some((folder, path)) => undo::undo(&lock, &folder, &path).map(Some),
            None => Ok(None),
        }
    }

    fn last_journal(&self, scope: Scope) -> Result<Option<(Folder, PathBuf)>> {
        let folders = match scope {
            Scope::Global => vec![self.store.folder(None)],
            Scope::Workspace => self.own_folders().collect(),
        };
        let mut journals = Vec::new();
        for folder in folders {
            journals.extend(journal::undoable(&folder)?.pop().map(|path| (folder, path)));
        }
        Ok(journals.into_iter().max_by_key(|(_, path)| pass_id(path)))
    }
}

fn pass_id(journal: &Path) -> String {
    journal.file_stem().unwrap_or_default().to_string_lossy().trim_start_matches("transaction-").into()
}

fn pass_of(folder: &Folder, path: &Path, journal: &Journal) -> DreamPass {
    let scope = folder.scope();
    let mut superseded = rows(scope, &journal.before);
    let mut added = rows(scope, &journal.after);
    let before = ids(&superseded);
    let after = ids(&added);
    superseded.retain(|row| !after.contains(&row.id));
    added.retain(|row| !before.contains(&row.id));

    let mut unmatched = ids(&added);
    let mut merged = Vec::new();
    for (_, file) in journal.observations() {
        let observation = Observation::parse(&file.text);
        let row = FactRow::new(scope, &topic_slug(&observation.topic), &observation.fact());
        if !unmatched.remove(&row.id) {
            merged.push(row);
        }
    }
    let id = pass_id(path);
    DreamPass { at: observation::time_in(&id), id, scope, added, merged, superseded }
}

fn rows(scope: Scope, topics: &[Named<Option<String>>]) -> Vec<FactRow> {
    let mut rows = Vec::new();
    for Named { name, text } in topics {
        let topic = Topic::parse(text.as_deref().unwrap_or_default());
        rows.extend(topic.facts().map(|(_, fact)| FactRow::new(scope, store::stem(name), fact)));
    }
    rows
}

fn ids(rows: &[FactRow]) -> HashSet<String> {
    rows.iter().map(|row| row.id.clone()).collect()
}
