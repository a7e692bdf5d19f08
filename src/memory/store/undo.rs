//! Taking back a dream, and nothing that happened after it.
//!
//! What the user has since kept stays kept. What they have since set aside, corrected or deleted does not come back,
//! neither as a fact that the dream replaced nor as the observation that the dream filed.

use std::fs;
use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::journal::{self, Journal};
use super::topic::Topic;
use super::{Folder, Lock, SET_ASIDE, TOPICS};
use crate::base::{At, Result};
use crate::memory::claim::Terms;
use crate::memory::fact::{Fact, Source};
use crate::memory::observation::Observation;
use crate::memory::{repeat, store};

/// Takes back the dream whose journal is at `path`. Returns how many observations wait again.
pub fn undo(lock: &Lock, folder: &Folder, path: &Path) -> Result<usize> {
    journal::recover(lock, folder)?;
    let Some(mut journal) = Journal::load(path)? else { return Ok(0) };
    let settled = Settled::since(&journal, folder)?;
    for files in [&mut journal.inbox, &mut journal.conflicts] {
        files.retain(|file| !settled.includes(&Observation::parse(&file.text).text));
    }
    for (before, after) in journal.before.iter_mut().zip(&mut journal.after) {
        let now = store::read_for_writing(&folder.file(TOPICS, &before.name))?;
        before.text = without_the_dream(before.text.as_deref(), after.text.as_deref(), now.as_deref(), &settled);
        after.text = now;
    }
    // The journal now describes the undo alone. Rolling it back is safe against a kill, like any other.
    journal.save(path)?;
    fs::rename(path, journal::unfinished_path(folder)).at(path)?;
    journal::recover(lock, folder)?;
    Ok(journal.observations().count())
}

/// The facts on which the user has had their say since a dream.
#[derive(Default)]
pub struct Settled {
    keys: HashSet<String>,
    /// Of those that a model worded, which the dream took in other words.
    reworded: Vec<Terms>,
}

impl Settled {
    fn since(journal: &Journal, folder: &Folder) -> Result<Self> {
        let mut settled = Self::default();
        let mut now = HashMap::default();
        for (_, topic) in folder.topics()? {
            now.extend(topic.facts().map(|(_, fact)| (fact.text.clone(), fact.provenance.reviewed)));
        }
        for topic in &journal.after {
            for (_, fact) in Topic::parse(topic.text.as_deref().unwrap_or_default()).facts() {
                if now.get(&fact.text) != Some(&fact.provenance.reviewed) {
                    settled.insert(fact);
                }
            }
        }
        for file in folder.observations(&[SET_ASIDE])? {
            if file.name.as_str() > journal.id() && !now.contains_key(&file.observation.text) {
                settled.insert(&file.observation.fact());
            }
        }
        Ok(settled)
    }

    fn insert(&mut self, fact: &Fact) {
        self.keys.insert(repeat::key(&fact.text));
        if fact.source == Source::Derived {
            self.reworded.push(Terms::of(&fact.text));
        }
    }

    fn includes(&self, text: &str) -> bool {
        self.keys.contains(&repeat::key(text)) || self.reworded.iter().any(|own| Terms::of(text).is_restated_by(own))
    }
}

/// A topic as it is `now`, without the changes from `before` to `after`. `None` is a topic that does not exist.
pub fn without_the_dream(
    before: Option<&str>,
    after: Option<&str>,
    now: Option<&str>,
    settled: &Settled,
) -> Option<String> {
    let old = Topic::parse(before.unwrap_or_default());
    let in_after = by_text(&Topic::parse(after.unwrap_or_default()));
    let is_replaced = |fact: &Fact| !in_after.contains_key(&fact.text);
    if now == after && !old.facts().any(|(_, fact)| is_replaced(fact) && settled.includes(&fact.text)) {
        return before.map(Into::into);
    }
    let in_before = by_text(&old);
    let mut topic = Topic::parse(now.unwrap_or_default());
    let is_untouched = |fact: &Fact| in_after.get(&fact.text) == Some(fact);
    let untouched: Vec<_> =
        topic.facts().filter(|(_, fact)| is_untouched(fact)).map(|(at, it)| (at, it.clone())).collect();
    for (position, fact) in untouched {
        match in_before.get(&fact.text) {
            None => drop(topic.remove(position)),
            Some(earlier) if *earlier != fact => topic.replace(position, earlier.clone()),
            Some(_) => {}
        }
    }
    let present = by_text(&topic);
    if now.is_none()
        && let Some(title) = old.title()
    {
        topic = Topic::titled(title);
    }
    for (_, fact) in old.facts() {
        if is_replaced(fact) && !present.contains_key(&fact.text) && !settled.includes(&fact.text) {
            topic.push(fact.clone());
        }
    }
    (!topic.is_empty()).then(|| topic.render())
}

fn by_text(topic: &Topic) -> HashMap<String, Fact> {
    topic.facts().map(|(_, fact)| (fact.text.clone(), fact.clone())).collect()
}
