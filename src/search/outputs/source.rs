//! What the index of saved outputs mirrors. It holds masked terms and line numbers, no text.
//!
//! Saving never touches it. A search learns from the store what is new, and indexes what it is about to look at: this
//! project first, the newest first. The rest is noted as waiting, so no output is looked at twice.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::passages;
use crate::base::home::Home;
use crate::index::{Batch, Source};
use crate::outputs::{Origin, OutputId, Store};
use crate::search::SearchRequest;
use crate::search::project::{Projects, project_scope};
use crate::search::waiting::Waiting;

/// The text that is indexed in the time that it takes to learn where an output came from.
const ORIGIN_BYTES: usize = 200;

pub fn session_scope(name: &str) -> String {
    format!("session {name}")
}

pub struct OutputSource {
    pub(super) store: Store,
    pub(super) projects: Projects,
    focus: RefCell<Focus>,
}

/// Whose outputs are indexed.
struct Focus {
    /// The ids of the project that comes first.
    own: Vec<String>,
    other_projects: bool,
}

impl Focus {
    /// The empty id is that of no project, which every search covers.
    fn is_own(&self, project: &str) -> bool {
        project.is_empty() || self.own.iter().any(|id| id == project)
    }
}

/// How far the index has got.
#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// What the store had done when the index last asked.
    position: String,
    /// Outputs whose project is not known yet.
    unsorted: Waiting,
    /// Outputs that are not indexed yet, by project.
    waiting: BTreeMap<String, Waiting>,
}

impl OutputSource {
    /// Of all projects.
    pub fn new(home: &Home) -> Self {
        let focus = RefCell::new(Focus { own: Vec::new(), other_projects: true });
        Self { store: Store::new(home), projects: Projects::default(), focus }
    }

    /// Spends no time on projects that `request` does not cover.
    pub fn keep_to(&self, request: &SearchRequest) {
        let own = request.project_ids().map(String::from).collect();
        self.focus.replace(Focus { own, other_projects: request.other_projects });
    }

    pub fn has_content(&self) -> bool {
        self.store.last_changed().is_some()
    }

    pub fn has_session(&self, name: &str) -> bool {
        !self.store.of_session(name).is_empty()
    }

    /// Oldest first. Version 0.1 also stored conversations as outputs, and those are left out.
    pub(super) fn origins(&self, id: OutputId) -> Vec<Origin> {
        self.store.origins(id).into_iter().filter(|origin| origin.part_of.is_none()).collect()
    }

    fn outputs_left(&self, progress: &Progress) -> usize {
        let focus = self.focus.borrow();
        let wanted = progress.waiting.iter().filter(|(project, _)| focus.other_projects || focus.is_own(project));
        progress.unsorted.len() + wanted.map(|(_, waiting)| waiting.len()).sum::<usize>()
    }

    /// Takes in what the store has done after the state `since`.
    fn updated(&self, since: Option<&str>, batch: &mut Batch) -> Result<Progress> {
        let position = self.store.position();
        let mut progress: Progress = since.and_then(|state| serde_json::from_str(state).ok()).unwrap_or_default();
        if progress.position == position {
            return Ok(progress);
        }
        let mut saved = Vec::new();
        let mut removed = HashSet::new();
        if let Some(changed) = self.store.changed_since(&progress.position) {
            for id in changed {
                match self.store.listing(id) {
                    Some(listing) => saved.push(listing),
                    None => removed.extend([id.to_string()]),
                }
            }
        } else {
            batch.clear();
            progress = Progress::default();
            saved = self.store.list().context("cannot list the saved outputs")?;
        }
        for id in &removed {
            batch.remove(id);
            batch.request_purge();
        }
        for waiting in progress.waiting.values_mut() {
            waiting.remove(&removed);
        }
        saved.sort_by_key(|listing| (listing.last_used, listing.id));
        for listing in saved {
            progress.unsorted.push(listing.id);
        }
        Ok(Progress { position, ..progress })
    }

    /// Indexes or sorts one output. Returns whether there was one.
    fn step(&self, progress: &mut Progress, batch: &mut Batch) -> bool {
        let focus = self.focus.borrow();
        if let Some(id) = progress.unsorted.pop() {
            batch.charge(ORIGIN_BYTES);
            let origins = self.origins(id);
            let projects = origins.iter().map(|origin| self.projects.id_of(&origin.cwd).unwrap_or_default());
            let projects: BTreeSet<_> = projects.collect();
            if projects.iter().any(|project| focus.is_own(project)) {
                self.put(id, &origins, batch);
            } else {
                for project in projects {
                    progress.waiting.entry(project).or_default().push(id);
                }
            }
            return true;
        }
        let mut wanted: Vec<_> = progress.waiting.iter_mut().collect();
        wanted.retain(|(project, _)| focus.other_projects || focus.is_own(project));
        wanted.sort_by_key(|(project, _)| !focus.is_own(project));
        let Some(id) = wanted.into_iter().find_map(|(_, waiting)| waiting.pop()) else { return false };
        batch.charge(ORIGIN_BYTES);
        self.put(id, &self.origins(id), batch);
        true
    }

    fn put(&self, id: OutputId, origins: &[Origin], batch: &mut Batch) {
        let mut scopes = BTreeSet::new();
        let mut names = BTreeSet::from([id.to_string()]);
        for origin in origins {
            scopes.insert(project_scope(self.projects.id_of(&origin.cwd).as_deref()));
            scopes.extend(origin.session.as_deref().map(session_scope));
            names.insert(origin.command.clone());
            names.extend(origin.file.clone());
        }
        // A damaged output must not stop the search of the others. Reading it tells what is wrong.
        let mut passages = passages::of(&self.store, id).unwrap_or_default();
        if let Some(first) = passages.first_mut() {
            first.text.extend(names.iter().flat_map(|name| ["\n", name]));
        }
        let time = origins.iter().map(|origin| origin.time().as_second()).max().unwrap_or_default();
        for passage in &mut passages {
            passage.scopes.extend(scopes.iter().cloned());
            passage.time = time;
        }
        batch.put(&id.to_string(), passages);
    }
}

impl Source for OutputSource {
    fn state(&self) -> Result<String> {
        Ok(self.store.position())
    }

    fn is_at(&self, state: &str) -> Result<bool> {
        let Ok(progress) = serde_json::from_str::<Progress>(state) else { return Ok(false) };
        Ok(progress.position == self.store.position() && self.outputs_left(&progress) == 0)
    }

    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> Result<()> {
        let mut progress = self.updated(since, batch)?;
        while !batch.is_full() && self.step(&mut progress, batch) {}
        progress.waiting.retain(|_, waiting| !waiting.is_empty());
        batch.stop_at(serde_json::to_string(&progress)?, self.outputs_left(&progress));
        Ok(())
    }
}
