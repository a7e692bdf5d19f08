//! Putting facts in the store.

use std::collections::BTreeMap;

use foldhash::HashMap;
use jiff::Timestamp;
use serde::Serialize;

use super::capture::intake::Intake;
use super::dream::{Dreamt, filing};
use super::fact::{DEFAULT_TOPIC, Fact, Scope, Source, topic_slug};
use super::observation::Observation;
use super::provenance::{self, Provenance};
use super::store::draft::Draft;
use super::store::topic::Topic;
use super::store::{Folder, INBOX, Lock, Store, guesses, index_file, journal};
use super::view::{Memory, destination};
use crate::base::{Error, ErrorKind, Result};
use crate::history::private::cut_private;
use crate::secrets;

const MAX_TEXT_KIB: usize = 256;
const MAX_NAME_BYTES: usize = 1024;
/// A larger batch is filed at once, since each search has to look at every file in the inbox.
const MAX_INBOX_BATCH: usize = 64;

/// A fact that has passed the checks, with its destination.
#[derive(Clone)]
pub struct Entry {
    folder: Folder,
    id: Option<String>,
    observation: Observation,
    is_guess: bool,
}

/// A fact that was just stored.
#[derive(Debug, Serialize)]
pub struct Added {
    pub id: String,
    pub topic: String,
    pub scope: Scope,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub guess: bool,
    #[serde(skip)]
    pub text: String,
    /// Its file in the inbox, if it waits there.
    #[serde(skip)]
    pub inbox_file: Option<String>,
}

impl Memory {
    /// A fact that someone adds on purpose, or `None` if it holds a secret.
    pub fn entry(
        &self,
        text: String,
        topic: Option<String>,
        id: Option<String>,
        scope: Option<Scope>,
    ) -> Result<Option<Entry>> {
        let observation = Observation {
            source: Source::Manual,
            topic: topic.filter(|topic| !topic.trim().is_empty()).unwrap_or_else(|| DEFAULT_TOPIC.into()),
            created: Some(Timestamp::now()),
            // A program that gives ids gets back exactly what it stored.
            text: if id.is_none() { cut_private(&text) } else { text },
            ..Observation::default()
        };
        Entry::checked(destination(&self.store, self.workspace_id(), scope)?, id, observation)
    }

    /// The same for each list item or paragraph of a document. Its heading is its topic, unless `topic` is given.
    pub fn entries_of_document(
        &self,
        markdown: &str,
        topic: Option<&str>,
        scope: Option<Scope>,
    ) -> Result<Vec<Option<Entry>>> {
        let mut entries = Vec::new();
        for (heading, fact) in Topic::facts_of_document(&cut_private(markdown)) {
            let mut entry = self.entry(fact.text, topic.map(Into::into).or(heading), None, scope)?;
            if let Some(entry) = &mut entry {
                entry.observation.provenance.qualified = fact.provenance.qualified;
            }
            entries.push(entry);
        }
        Ok(entries)
    }

    /// Starts one batch of facts that were extracted from turns.
    pub fn intake(&self) -> Intake<'_> {
        Intake::new(&self.store, self.workspace_id())
    }

    /// Saves the entries that `intake` made.
    pub fn save(&self, intake: Intake, entries: &[Entry]) -> Result<Vec<Added>> {
        self.settle_before(entries);
        intake.save(entries)
    }

    /// Once this returns the entries are on disk, and a search finds them.
    pub fn add(&self, entries: &[Entry]) -> Result<Vec<Added>> {
        self.settle_before(entries);
        write(&self.store, entries)
    }

    /// Where that fails, the former folders are still read, and the next write tries again.
    fn settle_before(&self, entries: &[Entry]) {
        if entries.iter().any(|entry| entry.folder.scope() == Scope::Workspace) {
            let _ = self.settle();
        }
    }
}

impl Entry {
    pub(super) fn checked(folder: Folder, id: Option<String>, mut observation: Observation) -> Result<Option<Self>> {
        check_size(&observation.text)?;
        let names = || id.iter().chain([&observation.topic]);
        if names().any(|name| name.is_empty() || name.len() > MAX_NAME_BYTES) {
            return Err(Error::invalid(format!("an id or a topic needs 1 to {MAX_NAME_BYTES} bytes")));
        }
        if names().chain([&observation.text]).chain(&observation.quote).any(|text| secrets::contains(text)) {
            return Ok(None);
        }
        if id.is_none() {
            observation.text = observation.text.trim().replace("\r\n", "\n");
        }
        Ok(Some(Self { folder, id, observation, is_guess: false }))
    }

    /// `text` as it would be stored, or why it cannot be.
    pub(super) fn checked_text(text: &str) -> Result<String> {
        check_size(text)?;
        if secrets::contains(text) {
            return Err(Error::invalid("the text holds a secret, and was not saved"));
        }
        Ok(text.trim().replace("\r\n", "\n"))
    }

    pub(super) fn into_guess(self) -> Self {
        Self { is_guess: true, ..self }
    }

    /// Marks it as an agent's own save.
    pub(super) fn by_agent(mut self, provenance: Provenance) -> Self {
        self.observation.source = Source::Agent;
        self.observation.provenance = provenance;
        self
    }

    fn fact(&self) -> Fact {
        Fact { given_id: self.id.clone(), ..self.observation.fact() }
    }
}

fn check_size(text: &str) -> Result<()> {
    if text.trim().is_empty() {
        Err(Error::invalid("the text is empty"))
    } else if text.len() > MAX_TEXT_KIB << 10 {
        Err(Error::invalid(format!("the text is over the limit of {MAX_TEXT_KIB} KiB"))
            .with_hint("split it into facts"))
    } else {
        Ok(())
    }
}

pub(super) fn write(store: &Store, entries: &[Entry]) -> Result<Vec<Added>> {
    if entries.is_empty() {
        return Ok(Vec::new());
    }
    // A file in the inbox needs no lock, so a stalled holder costs no fact.
    let lock = match store.lock() {
        Err(err) if err.kind() == ErrorKind::Busy && entries.iter().all(|entry| entry.id.is_none()) => None,
        lock => Some(lock?),
    };
    let mut entries = entries.to_vec();
    let mut added = Vec::new();
    let mut by_folder = BTreeMap::<String, Vec<usize>>::new();
    let first_order = provenance::next_order(store, entries.len());
    for (number, entry) in entries.iter_mut().enumerate() {
        entry.observation.provenance.order.get_or_insert(first_order + number as u64);
        added.push(Added {
            id: entry.fact().id(),
            topic: topic_slug(&entry.observation.topic),
            scope: entry.folder.scope(),
            guess: entry.is_guess,
            text: entry.observation.text.clone(),
            inbox_file: None,
        });
        if entry.is_guess {
            guesses::put(&entry.folder, &entry.observation)?;
        } else {
            by_folder.entry(entry.folder.name.clone()).or_default().push(number);
        }
    }
    for numbers in by_folder.into_values() {
        let folder = &entries[numbers[0]].folder;
        let skips_inbox = numbers.len() > MAX_INBOX_BATCH || numbers.iter().any(|&number| entries[number].id.is_some());
        if skips_inbox && let Some(lock) = &lock {
            file_at_once(lock, folder, numbers.iter().map(|&number| &entries[number]).collect())?;
            continue;
        }
        if let Some(lock) = &lock {
            journal::recover(lock, folder)?;
        }
        for number in numbers {
            added[number].inbox_file = Some(folder.put(INBOX, &entries[number].observation)?);
        }
        if let Some(lock) = &lock {
            index_file::write(lock, folder)?;
        }
    }
    Ok(added)
}

fn file_at_once(lock: &Lock, folder: &Folder, entries: Vec<&Entry>) -> Result<()> {
    if entries.iter().any(|entry| entry.id.is_none()) {
        file_inbox(lock, folder)?;
    }
    let mut draft = Draft::open(lock, folder)?;
    let mut places: HashMap<String, _> =
        draft.facts().filter_map(|(place, fact)| Some((fact.given_id.clone()?, place))).collect();
    let mut without_id = Vec::new();
    for entry in entries {
        let topic = &entry.observation.topic;
        let Some(id) = &entry.id else {
            without_id.push(&entry.observation);
            continue;
        };
        match places.get(id).copied() {
            Some(place) if topic_slug(draft.topic_at(place)) == topic_slug(topic) => {
                if draft.fact(place).is_some_and(|fact| fact.text != entry.observation.text) {
                    draft.replace(place, entry.fact());
                }
            }
            elsewhere => {
                if let Some(place) = elsewhere {
                    draft.retire(place);
                }
                places.insert(id.clone(), draft.push(topic, entry.fact()));
            }
        }
    }
    filing::file(&mut draft, &without_id, |_, _| false);
    draft.commit(Vec::new()).map(drop)
}

/// Files the inbox by the rules, before a change that skips it: what waits is older, and that change may correct it.
///
/// It is a dream of its own, so undoing it leaves the change alone.
pub(super) fn file_inbox(lock: &Lock, folder: &Folder) -> Result<()> {
    journal::recover(lock, folder)?;
    Dreamt::default().file_by_rules(lock, folder, folder.pending()?)
}
