//! What past dreams did, read from their journals, and taking the last one back.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use serde::Serialize;

use crate::base::Result;
use crate::memory::browse::FactRow;
use crate::memory::fact::{Scope, topic_slug};
use crate::memory::observation::{self, Observation};
use crate::memory::store::journal::{self, Journal, Named};
use crate::memory::store::topic::Topic;
use crate::memory::store::{self, Folder};
use crate::memory::view::Memory;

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
    /// The passes that can be undone, newest first.
    pub fn dream_history(&self) -> Result<Vec<DreamPass>> {
        let mut passes = Vec::new();
        for (folder, path) in self.journals()? {
            passes.extend(Journal::load(&path)?.map(|journal| pass_of(&folder, &path, &journal)));
        }
        Ok(passes)
    }

    /// Takes back the last pass of a dream here or in global memory. Returns how many observations wait again.
    pub fn undo_dream(&self) -> Result<Option<usize>> {
        if !self.store.root().exists() {
            return Ok(None);
        }
        let lock = self.store.lock()?;
        self.journals()?.first().map(|(folder, path)| journal::undo(&lock, folder, path)).transpose()
    }

    /// Newest first.
    fn journals(&self) -> Result<Vec<(Folder, PathBuf)>> {
        let mut journals = Vec::new();
        for folder in self.visible() {
            journals.extend(journal::undoable(&folder)?.into_iter().map(|path| (folder.clone(), path)));
        }
        journals.sort_by(|(_, a), (_, b)| b.file_name().cmp(&a.file_name()));
        Ok(journals)
    }
}

fn pass_of(folder: &Folder, path: &Path, journal: &Journal) -> DreamPass {
    let scope = folder.scope();
    let rows = |topics: &[Named<Option<String>>]| {
        let mut rows = Vec::new();
        for Named { name, text } in topics {
            let topic = Topic::parse(text.as_deref().unwrap_or_default());
            rows.extend(topic.facts().map(|(_, fact)| FactRow::new(scope, store::stem(name), fact)));
        }
        rows
    };
    let ids = |rows: &[FactRow]| rows.iter().map(|row| row.id.clone()).collect::<HashSet<_>>();
    let (mut superseded, mut added) = (rows(&journal.before), rows(&journal.after));
    let (before, after) = (ids(&superseded), ids(&added));
    superseded.retain(|row| !after.contains(&row.id));
    added.retain(|row| !before.contains(&row.id));
    let observed = journal.observations().map(|(_, file)| Observation::parse(&file.text));
    let (mut new, observed) = (ids(&added), observed.map(|it| FactRow::new(scope, &topic_slug(&it.topic), &it.fact())));
    let merged = observed.filter(|row| !new.remove(&row.id)).collect();
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let id = name.trim_start_matches("transaction-").to_owned();
    DreamPass { at: observation::time_in(&id), id, scope, added, merged, superseded }
}
