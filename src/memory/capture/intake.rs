//! What becomes of an extraction: facts go to the inbox, guesses wait apart, and a request to forget sets a fact aside.

use jiff::Timestamp;

use crate::base::Result;
use crate::memory::add::{self, Added, Entry};
use crate::memory::browse::FactRow;
use crate::memory::claim::{Claim, ClaimIndex};
use crate::memory::extract::{self, Extracted};
use crate::memory::fact::{Fact, Scope, Source, Trust};
use crate::memory::observation::Observation;
use crate::memory::provenance::Provenance;
use crate::memory::review::Located;
use crate::memory::store::{Folder, Pending, Store, guesses};
use crate::memory::view::destination;

/// How many facts a new one is compared with.
const REACH: usize = 300;

/// Takes in one batch of extracted facts. It reads the stored facts once.
pub struct Intake<'a> {
    store: &'a Store,
    workspace: Option<&'a str>,
    known: Option<Known>,
    /// The files of the guesses that an entry of this batch makes needless.
    confirmed: Vec<String>,
}

#[derive(Default)]
struct Known {
    /// The workspace's, then the global ones.
    facts: Vec<Stored>,
    index: ClaimIndex,
    guesses: Vec<Pending>,
    /// Those of this batch, which have no file yet.
    new_guesses: Vec<Observation>,
}

struct Stored {
    scope: Scope,
    topic: String,
    fact: Fact,
    claim: Claim,
}

impl<'a> Intake<'a> {
    pub fn new(store: &'a Store, workspace: Option<&'a str>) -> Self {
        Self { store, workspace, known: None, confirmed: Vec::new() }
    }

    /// The entry for `extracted`, unless it holds a secret or is a guess that adds nothing.
    ///
    /// `scope` overrules that of a trusted one.
    pub fn entry(
        &mut self,
        extracted: Extracted,
        scope: Option<Scope>,
        created: Timestamp,
        from: &Provenance,
    ) -> Result<Option<Entry>> {
        let mut observation = extracted.observation(created, from);
        observation.provenance.long_prompt &= extracted.guess;
        if extracted.guess {
            return self.guess_entry(observation, extracted.repeats.as_deref());
        }
        observation.quote = None;
        let known = self.known()?;
        let repeated = known.with_id(extracted.repeats.as_deref());
        // What holds in one project is an exception to a global fact, and does not end it everywhere.
        let may_replace = |old: &&Stored| old.scope == Scope::Workspace || extracted.scope == Scope::Global;
        let replaced = known.with_id(extracted.replaces.as_deref()).filter(may_replace);
        observation.provenance.replaces = replaced.map(|old| old.fact.id());
        let mut wanted = extracted.scope;
        if extracted.source == Source::Agent {
            wanted = Scope::Workspace;
        } else if let Some(old) = repeated {
            // In the known fact's words it merges with that fact, which then counts as said again.
            observation.text = old.fact.text.clone();
            observation.topic = old.topic.clone();
            observation.provenance.qualified = old.fact.provenance.qualified;
            observation.provenance.repeats =
                old.fact.provenance.repeats + u32::from(old.fact.provenance.session != from.session);
            wanted = old.scope;
        } else if !extract::names_its_scope(&observation.text) {
            // A correction belongs where the old fact is, or that one would stay.
            let claim = Claim::of(&observation.text);
            let is_corrected = |old: &&Stored| claim.corrects(&old.claim, &old.fact.text).is_some();
            if let Some(old) = replaced.or_else(|| known.near(&claim).find(is_corrected)) {
                wanted = old.scope;
            }
        }
        let is_confirmed = |guess: &&Pending| {
            let id = Some(guess.observation.fact().id());
            id == extracted.repeats
                || id == extracted.replaces
                || guesses::say_the_same(&guess.observation.text, &observation.text)
        };
        let confirmed: Vec<_> = known.guesses.iter().filter(is_confirmed).map(|guess| guess.name.clone()).collect();
        self.confirmed.extend(confirmed);
        Entry::checked(destination(self.store, self.workspace, scope.or(Some(wanted)))?, None, observation)
    }

    /// The entry for a guess. One that the user has said in another session too is a fact.
    fn guess_entry(&mut self, mut guess: Observation, repeats: Option<&str>) -> Result<Option<Entry>> {
        if self.workspace.is_none() {
            return Ok(None);
        }
        let folder = self.store.folder(self.workspace);
        let known = self.known()?;
        let is_same = |text: &str| guesses::say_the_same(text, &guess.text);
        let is_fact = |old: &Stored| old.fact.trust() == Trust::Trusted && is_same(&old.fact.text);
        if known.with_id(repeats).is_some() || known.near(&Claim::of(&guess.text)).any(is_fact) {
            return Ok(None);
        }
        let on_disk: Vec<_> = known.guesses.iter().filter(|earlier| is_same(&earlier.observation.text)).collect();
        if on_disk.iter().any(|earlier| guesses::is_confirmed_by(&earlier.observation, &guess)) {
            let names: Vec<_> = on_disk.iter().map(|earlier| earlier.name.clone()).collect();
            self.confirmed.extend(names);
            guess.provenance.repeats = 1;
            return Entry::checked(folder, None, guess);
        }
        let in_batch = known.new_guesses.iter().filter(|earlier| is_same(&earlier.text));
        let mut earlier = on_disk.iter().map(|earlier| &earlier.observation).chain(in_batch);
        // A guess from a short prompt can be confirmed later, so it adds to those from long ones.
        if !earlier.all(|earlier| earlier.provenance.long_prompt && !guess.provenance.long_prompt) {
            return Ok(None);
        }
        known.new_guesses.push(guess.clone());
        Ok(Entry::checked(folder, None, guess)?.map(Entry::into_guess))
    }

    /// Saves the entries of this batch.
    pub fn save(self, entries: &[Entry]) -> Result<Vec<Added>> {
        let added = add::write(self.store, entries)?;
        let folder = self.store.folder(self.workspace);
        for name in &self.confirmed {
            guesses::remove(&folder, name)?;
        }
        if self.known.is_some() {
            guesses::remove_expired(&folder)?;
        }
        Ok(added)
    }

    /// Sets aside the fact that the user's `words` name, if they name one.
    pub fn forget(&self, words: &str) -> Result<Vec<FactRow>> {
        let all = Located::all_in(&self.store.own_and_global(self.workspace))?;
        let named = Located::named(&all, words);
        for fact in &named {
            fact.set_aside(&self.store.lock()?)?;
        }
        Ok(named.iter().map(|fact| fact.row()).collect())
    }

    fn known(&mut self) -> Result<&mut Known> {
        let known = match self.known.take() {
            Some(known) => known,
            None => Known::read(&self.store.own_and_global(self.workspace))?,
        };
        Ok(self.known.insert(known))
    }
}

impl Known {
    fn read(folders: &[Folder]) -> Result<Self> {
        let mut known = Self::default();
        for folder in folders {
            for (topic, fact) in folder.facts()?.into_iter().filter(|(_, fact)| fact.given_id.is_none()) {
                let claim = Claim::of_fact(&fact);
                known.index.insert(known.facts.len(), &claim);
                known.facts.push(Stored { scope: folder.scope(), topic, fact, claim });
            }
            known.guesses.extend(guesses::live(folder)?);
        }
        Ok(known)
    }

    fn near(&self, claim: &Claim) -> impl Iterator<Item = &Stored> {
        self.index.near(claim, REACH).into_iter().map(|number| &self.facts[number])
    }

    fn with_id(&self, id: Option<&str>) -> Option<&Stored> {
        let id = id?;
        self.facts.iter().find(|stored| stored.fact.id() == id)
    }
}
