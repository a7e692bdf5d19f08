//! The topics of one scope, edited in memory and then committed as one change.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::journal::{self, Journal};
use super::topic::Topic;
use super::{ARCHIVE, Folder, Lock, Pending, TOPICS};
use crate::base::{Error, Result};
use crate::memory::fact::{DEFAULT_TOPIC, Fact, MAX_SLUG_CHARS, topic_slug};
use crate::memory::observation::{Observation, unique_stem};
use crate::memory::store;
use crate::project::slug;

/// The topics of one scope while they are being changed.
pub struct Draft<'a> {
    lock: &'a Lock,
    folder: &'a Folder,
    files: Vec<TopicFile>,
    by_slug: HashMap<String, usize>,
    touched: BTreeSet<usize>,
    retired: Vec<Observation>,
}

struct TopicFile {
    stem: String,
    on_disk: Option<String>,
    topic: Topic,
}

/// Where a fact is. It stays valid for the life of the draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    file: usize,
    position: usize,
}

impl<'a> Draft<'a> {
    pub fn open(lock: &'a Lock, folder: &'a Folder) -> Result<Self> {
        journal::recover(lock, folder)?;
        let mut files = Vec::new();
        let mut by_slug = HashMap::default();
        for (name, text) in folder.texts(TOPICS)? {
            let stem = store::stem(&name);
            let slug = topic_slug(stem);
            if slug == stem || !by_slug.contains_key(&slug) {
                by_slug.insert(slug, files.len());
            }
            files.push(TopicFile { stem: stem.into(), topic: Topic::parse(&text), on_disk: Some(text) });
        }
        // Version 0.1.0 gave "C++" the file `c.md`, which goes on taking that topic's facts.
        for (number, file) in files.iter().enumerate().filter(|(_, file)| file.stem != DEFAULT_TOPIC) {
            if let Some(title) = file.topic.title().filter(|title| slug(title, MAX_SLUG_CHARS) == file.stem) {
                by_slug.entry(topic_slug(title)).or_insert(number);
            }
        }
        Ok(Self { lock, folder, files, by_slug, touched: BTreeSet::new(), retired: Vec::new() })
    }

    pub fn facts(&self) -> impl Iterator<Item = (Place, &Fact)> {
        let files = self.files.iter().enumerate();
        files.flat_map(|(file, it)| it.topic.facts().map(move |(position, fact)| (Place { file, position }, fact)))
    }

    pub fn fact(&self, place: Place) -> Option<&Fact> {
        self.files[place.file].topic.fact(place.position)
    }

    pub fn topic_at(&self, place: Place) -> &str {
        &self.files[place.file].stem
    }

    /// The topic of that name, to be changed. A new one takes the name as its title.
    pub fn topic(&mut self, name: &str) -> &mut Topic {
        let file = self.file(name);
        &mut self.files[file].topic
    }

    pub fn has_topic(&self, name: &str) -> bool {
        self.by_slug.get(&topic_slug(name)).is_some_and(|&file| !self.files[file].topic.is_empty())
    }

    pub fn push(&mut self, topic: &str, fact: Fact) -> Place {
        let file = self.file(topic);
        Place { file, position: self.files[file].topic.push(fact) }
    }

    /// Puts `fact` in the place of another, which goes to the archive.
    pub fn replace(&mut self, place: Place, fact: Fact) {
        self.retire(place);
        self.update(place, fact);
    }

    /// Changes what is noted about a fact.
    pub fn update(&mut self, place: Place, fact: Fact) {
        self.touched.insert(place.file);
        if self.fact(place) != Some(&fact) {
            self.files[place.file].topic.replace(place.position, fact);
        }
    }

    /// Moves a fact to the archive.
    pub fn retire(&mut self, place: Place) {
        if let Some(fact) = self.remove(place) {
            self.archive(Observation::of(&fact, self.topic_at(place)));
        }
    }

    /// Removes a fact and keeps no copy.
    pub fn remove(&mut self, place: Place) -> Option<Fact> {
        self.touched.insert(place.file);
        self.files[place.file].topic.remove(place.position)
    }

    pub fn archive(&mut self, observation: Observation) {
        self.retired.push(observation);
    }

    /// Writes the changes, and moves the observations in `filed` to the archive. Returns the topics that changed.
    pub fn commit(self, filed: Vec<Pending>) -> Result<Vec<String>> {
        let is_dream = !filed.is_empty();
        let mut journal = Journal::archiving(filed);
        let mut changed = Vec::new();
        for file in self.touched.iter().map(|&file| &self.files[file]) {
            let name = format!("{}.md", file.stem);
            let text = (!file.topic.is_empty()).then(|| file.topic.render());
            if text == file.on_disk {
                // A repeat may have merged into it, and an undo has to know into which fact.
                if is_dream && text.is_some() {
                    journal.change(name, text.clone(), text);
                }
                continue;
            }
            let path = self.folder.file(TOPICS, &name);
            // An editor takes no lock.
            if store::read_for_writing(&path)? != file.on_disk {
                return Err(Error::invalid(format!("{} was edited meanwhile\nhint: try again", path.display())));
            }
            journal.change(name, file.on_disk.clone(), text);
            changed.push(file.stem.clone());
        }
        for text in self.retired.iter().map(Observation::render) {
            let name = journal::archived_name(&format!("{}.md", unique_stem()), &text);
            store::write_text(self.lock, &self.folder.file(ARCHIVE, &name), &text)?;
        }
        journal.commit(self.lock, self.folder).map(|()| changed)
    }

    fn file(&mut self, name: &str) -> usize {
        let file = *self.by_slug.entry(topic_slug(name)).or_insert_with_key(|slug| {
            self.files.push(TopicFile { stem: slug.clone(), on_disk: None, topic: Topic::titled(name) });
            self.files.len() - 1
        });
        self.touched.insert(file);
        file
    }
}
