//! What becomes of an extraction: facts go to the inbox, guesses wait apart, and a request to forget sets a fact aside.

use jiff::Timestamp;

use crate::base::Result;
use crate::memory::add::{self, Added, Entry};
use crate::memory::browse::FactRow;
use crate::memory::claim::{Claim, ClaimIndex};
use crate::memory::extract::{self, Note};
use crate::memory::fact::{Scope, Source, Trust};
use crate::memory::observation::Observation;
use crate::memory::provenance::Provenance;
use crate::memory::review::Located;
use crate::memory::store::{Folder, Pending, Store, guesses};
use crate::memory::view::destination;

/// How many facts a note is compared with.
const REACH: usize = 300;

/// It reads the stored facts once, so it is for one batch.
pub struct Intake<'a> {
    store: &'a Store,
    workspace: Option<&'a str>,
    known: Option<Known>,
    /// Guesses that an entry of this batch makes needless.
    confirmed: Vec<(Folder, Pending)>,
}

#[derive(Default)]
struct Known {
    /// The workspace's, then the global ones.
    facts: Vec<(Scope, Claim, String, Trust)>,
    index: ClaimIndex,
    guesses: Vec<Pending>,
}

impl<'a> Intake<'a> {
    pub fn new(store: &'a Store, workspace: Option<&'a str>) -> Self {
        Self { store, workspace, known: None, confirmed: Vec::new() }
    }

    /// `None` if the note holds a secret, or is a guess that adds nothing. `scope` overrules that of a trusted note.
    pub fn entry(
        &mut self,
        note: Note,
        scope: Option<Scope>,
        created: Timestamp,
        from: &Provenance,
    ) -> Result<Option<Entry>> {
        let provenance =
            Provenance { requested: note.requested, long_prompt: from.long_prompt && note.guess, ..from.clone() };
        let Note { text, topic, kind, source, .. } = note.clone();
        let mut observation =
            Observation { kind, source, topic, created: Some(created), text, provenance, given_id: None };
        let (own, has_workspace) = (self.store.folder(self.workspace), self.workspace.is_some());
        let known = self.known()?;
        let is_same = |guess: &&Pending| guesses::say_the_same(&guess.observation.text, &note.text);
        let earlier: Vec<_> = known.guesses.iter().filter(is_same).cloned().collect();
        let mut wanted = note.scope;
        if note.guess {
            let is_fact = known
                .near(&note.text)
                .any(|(.., text, trust)| *trust == Trust::Trusted && guesses::say_the_same(text, &note.text));
            let is_repeat = earlier.iter().any(|guess| guesses::is_confirmed_by(&guess.observation, &observation));
            let is_new = earlier.iter().all(|guess| guess.observation.provenance.long_prompt && !from.long_prompt);
            if is_fact || !has_workspace || !(is_repeat || is_new) {
                return Ok(None);
            }
            if !is_repeat {
                known.guesses.push(Pending {
                    dir: "",
                    name: String::new(),
                    file: String::new(),
                    observation: observation.clone(),
                });
                return Ok(Entry::checked(own, None, observation)?.map(Entry::into_guess));
            }
            (observation.provenance.repeats, wanted) = (1, Scope::Workspace);
        } else if source == Source::Agent {
            wanted = Scope::Workspace;
        } else if !extract::names_its_scope(&note.text) {
            // A note that corrects a fact belongs where that fact is, or the old one would stay.
            let claim = Claim::of(&note.text);
            let corrected = known.near(&note.text).find(|(_, old, text, _)| claim.corrects(old, text).is_some());
            wanted = corrected.map_or(wanted, |(scope, ..)| *scope);
        }
        let folder = destination(self.store, self.workspace, scope.filter(|_| !note.guess).or(Some(wanted)))?;
        self.confirmed
            .extend(earlier.into_iter().filter(|guess| !guess.name.is_empty()).map(|guess| (own.clone(), guess)));
        Entry::checked(folder, None, observation)
    }

    /// Saves the entries of this batch.
    pub fn save(self, entries: &[Entry]) -> Result<Vec<Added>> {
        let added = add::write(self.store, entries)?;
        self.confirmed.iter().try_for_each(|(folder, guess)| guesses::remove(folder, &guess.name))?;
        if self.known.is_some() {
            guesses::remove_expired(&self.store.folder(self.workspace))?;
        }
        Ok(added)
    }

    /// Sets aside the fact that the user's `words` name, if they name one.
    pub fn forget(&self, words: &str) -> Result<Vec<FactRow>> {
        let all = Located::all_in(&self.folders())?;
        let named = Located::named(&all, words);
        for fact in &named {
            fact.set_aside(&self.store.lock()?)?;
        }
        Ok(named.iter().map(|fact| fact.row()).collect())
    }

    fn folders(&self) -> Vec<Folder> {
        self.workspace.map(Some).into_iter().chain([None]).map(|id| self.store.folder(id)).collect()
    }

    fn known(&mut self) -> Result<&mut Known> {
        let known = self.known.take().map_or_else(|| Known::read(&self.folders()), Ok)?;
        Ok(self.known.insert(known))
    }
}

impl Known {
    fn read(folders: &[Folder]) -> Result<Self> {
        let mut known = Self::default();
        for folder in folders {
            for (_, fact) in folder.facts()?.into_iter().filter(|(_, fact)| fact.given_id.is_none()) {
                let (claim, trust) = (Claim::of(&fact.text), fact.trust());
                known.index.insert(known.facts.len(), &claim);
                known.facts.push((folder.scope(), claim, fact.text, trust));
            }
            known.guesses.extend(guesses::live(folder)?);
        }
        Ok(known)
    }

    fn near(&self, text: &str) -> impl Iterator<Item = &(Scope, Claim, String, Trust)> {
        self.index.near(&Claim::of(text), REACH).into_iter().map(|number| &self.facts[number])
    }
}
