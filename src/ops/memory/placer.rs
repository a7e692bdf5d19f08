//! The scope of an extracted note.
//!
//! A note's own scope is mostly a guess. One that corrects a fact belongs where that fact is, or the old one would stay.

use jiff::Timestamp;

use super::{Entry, destination};
use crate::memory::claim::{Claim, ClaimIndex};
use crate::memory::error::Result;
use crate::memory::extract::{self, Note};
use crate::memory::fact::Scope;
use crate::memory::observation::Observation;
use crate::memory::store::Store;

/// How many facts a note is compared with.
const REACH: usize = 300;

/// It reads the stored facts once, so it is for one batch.
pub struct Placer<'a> {
    store: &'a Store,
    workspace: Option<&'a str>,
    known: Option<Known>,
}

#[derive(Default)]
struct Known {
    /// The workspace's, then the global ones.
    facts: Vec<(Scope, Claim, String)>,
    index: ClaimIndex,
}

impl<'a> Placer<'a> {
    pub(super) fn new(store: &'a Store, workspace: Option<&'a str>) -> Self {
        Self { store, workspace, known: None }
    }

    /// `None` if the note holds a secret. `scope` overrules the note's.
    pub fn entry(&mut self, note: Note, scope: Option<Scope>, created: Timestamp) -> Result<Option<Entry>> {
        let scope = match scope {
            Some(scope) => scope,
            None if extract::names_its_scope(&note.text) => note.scope,
            None => self.known()?.scope_corrected_by(&Claim::of(&note.text)).unwrap_or(note.scope),
        };
        let Note { text, topic, kind, source, .. } = note;
        let observation = Observation { kind, source, topic, created: Some(created), text };
        Entry::checked(destination(self.store, self.workspace, Some(scope))?, None, observation)
    }

    fn known(&mut self) -> Result<&Known> {
        let known = self.known.take().map_or_else(|| Known::read(self.store, self.workspace), Ok)?;
        Ok(self.known.insert(known))
    }
}

impl Known {
    fn read(store: &Store, workspace: Option<&str>) -> Result<Self> {
        let mut known = Self::default();
        for folder in workspace.map(Some).into_iter().chain([None]).map(|id| store.folder(id)) {
            for (_, fact) in folder.facts()?.into_iter().filter(|(_, fact)| fact.given_id.is_none()) {
                let claim = Claim::of(&fact.text);
                known.index.insert(known.facts.len(), &claim);
                known.facts.push((folder.scope(), claim, fact.text));
            }
        }
        Ok(known)
    }

    fn scope_corrected_by(&self, claim: &Claim) -> Option<Scope> {
        let mut near = self.index.near(claim, REACH).into_iter().map(|number| &self.facts[number]);
        near.find(|(_, old, text)| claim.corrects(old, text).is_some()).map(|(scope, ..)| *scope)
    }
}
