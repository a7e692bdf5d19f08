//! The index of saved outputs, of which conversations are made too. It holds masked terms and line numbers, no text.
//!
//! Saving never touches it. A search learns from the store what is new, and indexes what it is about to look at: this
//! project first, the newest first. The rest is noted as waiting, so no output is looked at twice.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Kind;
use super::passages;
use super::project::{Project, Projects};
use crate::base::home::Home;
use crate::index::{Batch, Index, Source};
use crate::outputs::{Origin, OutputId, Store};

/// The text that is indexed in the time that it takes to learn where an output came from.
const ORIGIN_BYTES: usize = 200;

pub fn index(home: &Home) -> Index {
    Index::new(home, "outputs").words_only()
}

/// For after outputs were removed on request: no index is left that has their words.
pub fn discard_output_indexes(home: &Home) -> Result<()> {
    index(home).discard()
}

pub fn kind_of(origin: &Origin) -> Kind {
    if origin.part_of.is_some() { Kind::Conversation } else { Kind::Output }
}

/// The scope of one kind in one project, or in all.
pub fn scope(kind: Kind, project: Option<&str>) -> String {
    format!("{kind} {}", project.unwrap_or_default())
}

pub struct SavedSource {
    pub store: Store,
    /// Where the search is made from.
    pub folder: Option<PathBuf>,
    /// Whether the search looks at other projects too.
    pub wants_all: bool,
    pub projects: Projects,
}

/// Ids, the newest last. It is one string, since every search parses it and it may hold the whole store.
#[derive(Default, Serialize, Deserialize)]
struct Stack(String);

impl Stack {
    fn push(&mut self, id: OutputId) {
        self.0 += &format!(" {id}");
    }

    fn pop(&mut self) -> Option<OutputId> {
        self.0.split_off(self.0.rfind(' ')?).trim_start().parse().ok()
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn remove(&mut self, ids: &HashSet<String>) {
        self.0 = self.0.split_whitespace().filter(|id| !ids.contains(*id)).flat_map(|id| [" ", id]).collect();
    }
}

/// How far the index has got.
#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// What the store had done when the index last asked.
    position: String,
    /// Outputs whose project is not known yet.
    unsorted: Stack,
    /// Outputs that are not indexed yet, by project.
    waiting: BTreeMap<String, Stack>,
}

impl SavedSource {
    pub fn own_project(&self) -> Option<Rc<Project>> {
        self.folder.as_ref().map(|folder| self.projects.of(folder))
    }

    pub fn is_own(&self, project: &str) -> bool {
        self.own_project().is_some_and(|own| own.has_id(project))
    }

    fn has_work(&self, progress: &Progress) -> bool {
        !progress.unsorted.is_empty() || progress.waiting.keys().any(|project| self.wants_all || self.is_own(project))
    }

    /// Takes in what the store has done after the state `since`.
    fn updated(&self, since: Option<&str>, batch: &mut Batch) -> Result<Progress> {
        let position = self.store.position();
        let known = since.and_then(|state| serde_json::from_str::<Progress>(state).ok()).and_then(|progress| {
            let is_unchanged = progress.position == position;
            let changed = if is_unchanged { Vec::new() } else { self.store.changed_since(&progress.position)? };
            Some((progress, changed))
        });
        let (mut progress, mut saved, mut removed) = (Progress::default(), Vec::new(), HashSet::new());
        if let Some((before, changed)) = known {
            progress = before;
            for id in changed {
                match self.store.listing(id) {
                    Some(listing) => saved.push(listing),
                    None => removed.extend([id.to_string()]),
                }
            }
        } else {
            batch.clear();
            saved = self.store.list().context("cannot list the saved outputs")?;
        }
        if !removed.is_empty() {
            batch.request_purge();
            removed.iter().for_each(|id| batch.put(id, []));
            progress.waiting.values_mut().for_each(|stack| stack.remove(&removed));
        }
        saved.sort_by_key(|listing| (listing.last_used, listing.id));
        saved.iter().for_each(|listing| progress.unsorted.push(listing.id));
        Ok(Progress { position, ..progress })
    }

    /// Indexes or sorts one output. `None` if there is nothing to do.
    fn step(&self, progress: &mut Progress, batch: &mut Batch) -> Option<()> {
        let pop = |waiting: &mut BTreeMap<String, Stack>, is_wanted: &dyn Fn(&str) -> bool| {
            waiting.iter_mut().filter(|(project, _)| is_wanted(project)).find_map(|(_, stack)| stack.pop())
        };
        let (id, is_sorted) = match progress.unsorted.pop() {
            Some(id) => (id, false),
            None => {
                let own = pop(&mut progress.waiting, &|project| self.is_own(project));
                (own.or_else(|| pop(&mut progress.waiting, &|_| self.wants_all))?, true)
            }
        };
        batch.charge(ORIGIN_BYTES);
        let origins = self.store.origins(id);
        let projects: BTreeSet<_> = origins.iter().map(|origin| self.projects.id_of(&origin.cwd)).collect();
        if is_sorted || projects.iter().any(|project| self.is_own(project)) {
            self.put(id, &origins, batch);
        } else {
            projects.into_iter().for_each(|project| progress.waiting.entry(project).or_default().push(id));
        }
        Some(())
    }

    fn put(&self, id: OutputId, origins: &[Origin], batch: &mut Batch) {
        let (mut scopes, mut names) = (BTreeSet::new(), BTreeSet::from([id.to_string()]));
        for origin in origins {
            let project = self.projects.id_of(&origin.cwd);
            scopes.extend([None, Some(&*project)].map(|project| scope(kind_of(origin), project)));
            match &origin.part_of {
                Some(part) => names.extend((part.first_line == 1).then(|| part.conversation.clone())),
                None => names.extend([origin.command.clone()].into_iter().chain(origin.file.clone())),
            }
        }
        // A damaged output must not stop the search of the others. Reading it tells what is wrong.
        let mut passages = passages::of(&self.store, id).unwrap_or_default();
        if let Some(first) = passages.first_mut() {
            first.text.extend(names.iter().flat_map(|name| ["\n", name]));
        }
        passages.iter_mut().for_each(|passage| passage.scopes.extend(scopes.iter().cloned()));
        let time = origins.iter().map(|origin| origin.time().as_second()).max();
        batch.put_dated(&id.to_string(), time.unwrap_or_default(), passages);
    }
}

impl Source for SavedSource {
    fn state(&self) -> Result<String> {
        Ok(self.store.position())
    }

    fn is_at(&self, state: &str) -> Result<bool> {
        let progress = serde_json::from_str::<Progress>(state);
        Ok(progress.is_ok_and(|progress| progress.position == self.store.position() && !self.has_work(&progress)))
    }

    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> Result<()> {
        let mut progress = self.updated(since, batch)?;
        while !batch.is_full() && self.step(&mut progress, batch).is_some() {}
        progress.waiting.retain(|_, stack| !stack.is_empty());
        batch.stop_at(serde_json::to_string(&progress)?, self.has_work(&progress));
        Ok(())
    }
}
