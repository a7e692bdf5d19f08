//! Putting facts in the store.

use std::collections::BTreeMap;

use foldhash::HashMap;
use jiff::Timestamp;
use serde::Serialize;

use super::{Memory, Placer, destination};
use crate::memory::draft::Draft;
use crate::memory::error::{MemoryError, Result};
use crate::memory::fact::{DEFAULT_TOPIC, Fact, Scope, Source, topic_slug};
use crate::memory::observation::{Kind, Observation, unique_stem};
use crate::memory::store::{self, Folder, INBOX, Lock};
use crate::memory::{filing, index_file, journal};
use crate::secrets;

const MAX_TEXT_KIB: usize = 256;
const MAX_NAME_BYTES: usize = 1024;
/// A larger batch is filed at once, since each search has to look at every file in the inbox.
const MAX_INBOX_BATCH: usize = 64;

/// A fact that has passed the checks, with its destination.
pub struct Entry {
    folder: Folder,
    id: Option<String>,
    observation: Observation,
}

#[derive(Debug, Serialize)]
pub struct Added {
    pub id: String,
    pub topic: String,
    pub scope: Scope,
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
            kind: Kind::Project,
            source: Source::Manual,
            topic: topic.filter(|topic| !topic.trim().is_empty()).unwrap_or_else(|| DEFAULT_TOPIC.into()),
            created: Some(Timestamp::now()),
            text,
        };
        Entry::checked(destination(&self.store, self.workspace_id(), scope)?, id, observation)
    }

    /// For one batch of notes that were extracted from turns.
    pub fn placer(&self) -> Placer<'_> {
        Placer::new(&self.store, self.workspace_id())
    }

    /// Once this returns the entries are on disk, and a search finds them.
    pub fn add(&self, entries: &[Entry]) -> Result<Vec<Added>> {
        if entries.is_empty() { Ok(Vec::new()) } else { write(&self.store.lock()?, entries) }
    }
}

impl Entry {
    pub(super) fn checked(folder: Folder, id: Option<String>, mut observation: Observation) -> Result<Option<Self>> {
        let refuse = |reason: String| Err(MemoryError::Refused(reason));
        let names = || id.iter().chain([&observation.topic]);
        if observation.text.trim().is_empty() {
            return refuse("the text is empty".into());
        }
        if observation.text.len() > MAX_TEXT_KIB << 10 {
            return refuse(format!("the text is over the limit of {MAX_TEXT_KIB} KiB\nhint: split it into facts"));
        }
        if names().any(|name| name.is_empty() || name.len() > MAX_NAME_BYTES) {
            return refuse(format!("an id or a topic needs 1 to {MAX_NAME_BYTES} bytes"));
        }
        if names().chain([&observation.text]).any(|text| secrets::contains(text)) {
            return Ok(None);
        }
        if id.is_none() {
            observation.text = observation.text.trim().replace("\r\n", "\n");
        }
        Ok(Some(Self { folder, id, observation }))
    }

    fn fact(&self) -> Fact {
        Fact { given_id: self.id.clone(), ..self.observation.fact() }
    }
}

pub(super) fn write(lock: &Lock, entries: &[Entry]) -> Result<Vec<Added>> {
    let added = |entry: &Entry| Added {
        id: entry.fact().id(),
        topic: topic_slug(&entry.observation.topic),
        scope: entry.folder.scope(),
        inbox_file: None,
    };
    let mut added: Vec<_> = entries.iter().map(added).collect();
    let mut by_folder = BTreeMap::<&str, Vec<usize>>::new();
    for (number, entry) in entries.iter().enumerate() {
        by_folder.entry(&entry.folder.name).or_default().push(number);
    }
    for numbers in by_folder.into_values() {
        let folder = &entries[numbers[0]].folder;
        if numbers.len() > MAX_INBOX_BATCH || numbers.iter().any(|&number| entries[number].id.is_some()) {
            file_at_once(lock, folder, numbers.iter().map(|&number| &entries[number]).collect())?;
            continue;
        }
        journal::recover(lock, folder)?;
        for number in numbers {
            let name = format!("{}.md", unique_stem());
            store::write_text(lock, &folder.file(INBOX, &name), &entries[number].observation.render())?;
            added[number].inbox_file = Some(name);
        }
        index_file::write(lock, folder)?;
    }
    Ok(added)
}

fn file_at_once(lock: &Lock, folder: &Folder, entries: Vec<&Entry>) -> Result<()> {
    let mut draft = Draft::open(lock, folder)?;
    let mut places: HashMap<String, _> =
        draft.facts().filter_map(|(place, fact)| Some((fact.given_id.clone()?, place))).collect();
    let mut without_id = Vec::new();
    for entry in entries {
        let (Some(id), topic) = (&entry.id, &entry.observation.topic) else {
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
                elsewhere.into_iter().for_each(|place| draft.retire(place));
                places.insert(id.clone(), draft.push(topic, entry.fact()));
            }
        }
    }
    // What waits is older, and must not be filed later over these.
    let waiting = if without_id.is_empty() { Vec::new() } else { folder.pending()? };
    let observations: Vec<_> = waiting.iter().map(|pending| &pending.observation).chain(without_id).collect();
    filing::file(&mut draft, observations.into_iter(), |_, _| false);
    draft.commit(waiting).map(drop)
}
