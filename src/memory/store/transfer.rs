//! Copying one scope's memory into another folder. Doing it twice adds nothing, so a killed run is simply run again.

use std::collections::BTreeMap;
use std::fs;

use foldhash::HashSet;
use serde::Serialize;

use super::draft::Draft;
use super::journal::{self, Journal};
use super::topic::Topic;
use super::{ARCHIVE, CONFLICTS, Folder, GUESSES, INBOX, Lock, SET_ASIDE, TOPICS, guesses, index_file};
use crate::base::{At, Result};
use crate::memory::fact::topic_slug;
use crate::memory::observation::Observation;
use crate::memory::store;
use crate::secrets;

/// How much of each kind was copied.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Copied {
    pub topics: usize,
    pub facts: usize,
    pub inbox: usize,
    pub conflicts: usize,
    pub archived: usize,
    /// Files in which a secret was masked.
    pub masked: usize,
}

/// The files of a scope, as they would be once its unfinished dream is rolled back.
#[derive(Default)]
pub struct Contents {
    /// By folder and name.
    files: BTreeMap<(&'static str, String), String>,
}

impl Contents {
    pub fn read(folder: &Folder) -> Result<Self> {
        let mut files = BTreeMap::new();
        let markdown = [TOPICS, INBOX, CONFLICTS, GUESSES, SET_ASIDE, ARCHIVE].map(|dir| (dir, ".md"));
        for (dir, extension) in markdown.into_iter().chain([(ARCHIVE, ".json")]) {
            for (name, file) in folder.files(dir, extension)? {
                files.extend(store::read_for_writing(&file.path())?.map(|text| ((dir, name), text)));
            }
        }
        if let Some(journal) = Journal::load(&journal::unfinished_path(folder))? {
            for (dir, file) in journal.observations() {
                files.remove(&(ARCHIVE, journal::archived_name(&file.name, &file.text)));
                files.insert((dir, file.name.clone()), file.text.clone());
            }
            for topic in journal.before {
                match topic.text {
                    Some(text) => files.insert((TOPICS, topic.name), text),
                    None => files.remove(&(TOPICS, topic.name)),
                };
            }
        }
        Ok(Self { files })
    }

    /// Adds a fact to its topic if `dir` is that of the topics, and otherwise as a file in `dir`.
    pub fn insert(&mut self, dir: &'static str, observation: &Observation) {
        if dir == TOPICS {
            let file = self.files.entry((TOPICS, format!("{}.md", topic_slug(&observation.topic))));
            let mut item = Topic::default();
            item.push(observation.fact());
            *file.or_insert_with(|| Topic::titled(&observation.topic).render()) += &item.render();
        } else {
            // The name is the same in every run, so that a second adds no copy.
            let ending = if dir == GUESSES { guesses::LEARNED_ENDING } else { ".md" };
            self.files.insert((dir, observation.fact().id() + ending), observation.render());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn count(&self) -> Copied {
        let texts = |wanted| self.files.iter().filter(move |((dir, _), _)| *dir == wanted).map(|(_, text)| text);
        Copied {
            topics: texts(TOPICS).count(),
            facts: texts(TOPICS).map(|text| Topic::parse(text).facts().count()).sum(),
            inbox: texts(INBOX).count(),
            conflicts: texts(CONFLICTS).count() + texts(GUESSES).count(),
            archived: texts(ARCHIVE).count(),
            masked: self.files.values().filter(|text| secrets::contains(text)).count(),
        }
    }

    /// Keeps the facts, observations and journals whose text `is_wanted` picks.
    pub fn retain(&mut self, mut is_wanted: impl FnMut(&str) -> bool) {
        self.files.retain(|(dir, _), text| {
            if *dir != TOPICS {
                return is_wanted(&Observation::parse(text).text);
            }
            let mut topic = Topic::parse(text);
            let positions = topic.facts().map(|(position, _)| position);
            let unwanted: Vec<_> = positions.filter(|&position| !is_wanted(&topic.text_as_written(position))).collect();
            if unwanted.is_empty() {
                return true;
            }
            for position in unwanted {
                topic.remove(position);
            }
            *text = topic.render();
            topic.facts().next().is_some()
        });
    }

    /// Adds what `folder` neither holds nor once held.
    pub fn copy_to(mut self, lock: &Lock, folder: &Folder) -> Result<Copied> {
        let mut copied = Copied::default();
        let mut draft = Draft::open(lock, folder)?;
        for text in self.files.values_mut() {
            if let std::borrow::Cow::Owned(masked) = secrets::mask_prose(text) {
                *text = masked;
                copied.masked += 1;
            }
        }
        let archive = folder.texts(ARCHIVE)?;
        let mut known: HashSet<_> = draft.facts().map(|(_, fact)| (fact.given_id.clone(), fact.text.clone())).collect();
        known.extend(archive.iter().map(|(_, text)| (None, Observation::parse(text).text)));
        for ((_, name), text) in self.files.iter().filter(|((dir, _), _)| *dir == TOPICS) {
            let mut topic = Topic::parse(text);
            let repeats = topic.remove_where(|fact| known.contains(&(fact.given_id.clone(), fact.text.clone())));
            let facts = topic.facts().count();
            let path = folder.file(TOPICS, name);
            if facts == 0 && (!repeats.is_empty() || path.exists()) {
                continue;
            }
            if path.exists() {
                let existing = draft.topic(store::stem(name));
                for (_, fact) in topic.facts() {
                    existing.push(fact.clone());
                }
            } else {
                store::write_text(lock, &path, &topic.render())?;
            }
            copied.topics += 1;
            copied.facts += facts;
        }
        draft.commit(Vec::new())?;
        let filed: HashSet<_> = archive.iter().filter_map(|(name, _)| Some(name.split_once('-')?.1)).collect();
        for ((dir, name), text) in self.files.iter().filter(|((dir, _), _)| *dir != TOPICS) {
            let path = folder.file(dir, name);
            if !path.exists() && !filed.contains(&**name) {
                store::write_text(lock, &path, text)?;
                match *dir {
                    INBOX => copied.inbox += 1,
                    CONFLICTS | GUESSES => copied.conflicts += 1,
                    _ => copied.archived += 1,
                }
            }
        }
        index_file::write(lock, folder).map(|()| copied)
    }
}

/// Moves all of `from` into `to`.
pub fn merge(lock: &Lock, from: &Folder, to: &Folder) -> Result<()> {
    if !from.path.exists() {
        return Ok(());
    }
    if !to.path.exists() {
        return fs::rename(&from.path, &to.path).at(&from.path);
    }
    index_file::write(lock, from)?;
    let contents = Contents::read(from)?;
    let moved: Vec<_> = contents.files.keys().map(|(dir, name)| from.file(dir, name)).collect();
    contents.copy_to(lock, to)?;
    let generated = [
        journal::unfinished_path(from),
        from.path.join(store::INDEX_FILE),
        from.path.join(store::SIMILAR_FILE),
        from.path.join(store::LEARNED_FILE),
    ];
    for path in generated.iter().chain(&moved) {
        store::remove_file(lock, path)?;
    }
    // Only empty folders go: a file that is none of ours is not ours to delete.
    for dir in [TOPICS, INBOX, CONFLICTS, GUESSES, SET_ASIDE, "observations", ARCHIVE, ""] {
        let _ = fs::remove_dir(from.path.join(dir));
    }
    Ok(())
}
