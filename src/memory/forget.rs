//! Forgetting: out of the topics, the inbox, the archive, the queue and the search index.

use anyhow::Result;
use serde::Serialize;

use super::browse::FactRow;
use super::capture::queue::{self, Queued};
use super::fact::{Fact, Scope, topic_slug};
use super::in_host::notice;
use super::observation::Observation;
use super::provenance::Provenance;
use super::review;
use super::store::erase::{self, Traces};
use super::store::{self, Folder, GUESSES, Lock, SET_ASIDE, TOPICS, guesses, index_file, journal};
use super::view::Memory;
use crate::base::Error;
use crate::base::home::Home;
use crate::session;

/// What to forget.
#[derive(Clone, Copy)]
pub enum Selection<'a> {
    /// An id, a fact's whole text, or words that only one fact has.
    Fact(&'a str),
    /// Every fact that has these words.
    Matching(&'a str),
    Topic(&'a str),
}

/// What was removed for good.
#[derive(Debug, Default, Serialize)]
pub struct Forgotten {
    pub facts: Vec<FactRow>,
    /// Archived observations, journals and queued turns that held a trace.
    pub records: usize,
}

impl Memory {
    pub fn forget(&self, selection: Selection, scope: Option<Scope>, all_workspaces: bool) -> Result<Forgotten> {
        let (Selection::Fact(words) | Selection::Matching(words) | Selection::Topic(words)) = selection;
        let words = words.trim();
        if words.is_empty() {
            return Err(Error::invalid("there is nothing to look for").into());
        }
        if let Selection::Topic(name) = selection {
            let topic = self.topic(name, scope)?;
            let facts = topic.content.facts().map(|(_, fact)| (topic.topic.clone(), fact.clone())).collect();
            return self.erase_with_file(&self.store.folder(topic.workspace.as_deref()), facts, &topic.path);
        }
        let mut folders = self.reach(all_workspaces)?;
        // A project may have nothing yet but turns that wait for a model.
        let has_queue = !queue::names(&self.store)?.is_empty();
        folders
            .retain(|folder| (has_queue || folder.path.exists()) && scope.is_none_or(|scope| folder.scope() == scope));
        if folders.is_empty() {
            return Ok(Forgotten::default());
        }
        let lock = self.store.lock()?;
        let mut picked = Vec::new();
        for folder in &folders {
            journal::recover(&lock, folder)?;
            let guesses =
                guesses::live(folder)?.into_iter().map(|it| (topic_slug(&it.observation.topic), it.observation.fact()));
            picked.push(folder.facts()?.into_iter().chain(guesses).collect::<Vec<_>>());
        }
        let lower = words.to_lowercase();
        let is_named = |fact: &Fact| fact.id() == words || fact.text.trim() == words;
        let is_exact =
            matches!(selection, Selection::Fact(_)) && picked.iter().flatten().any(|(_, fact)| is_named(fact));
        for facts in &mut picked {
            facts.retain(|(_, fact)| if is_exact { is_named(fact) } else { fact.text.to_lowercase().contains(&lower) });
        }
        let count = picked.iter().flatten().count();
        if count > 1 && !is_exact && matches!(selection, Selection::Fact(_)) {
            let hint = "name one by the id that jiyi-index search prints, or pass --matching to forget them all";
            return Err(Error::invalid(format!("{count} facts have these words\nhint: {hint}")).into());
        }
        let mut forgotten = Forgotten::default();
        // Words that pick out one fact mean that fact alone. Otherwise they also mean what is only in the archive.
        let phrase = (count == 0 || matches!(selection, Selection::Matching(_))).then_some(words);
        for (folder, facts) in folders.iter().zip(picked).filter(|(_, facts)| phrase.is_some() || !facts.is_empty()) {
            self.erase_in(&lock, folder, facts, phrase, None, &mut forgotten)?;
        }
        drop(lock);
        self.catalog().purge().map(|()| forgotten)
    }

    /// Removes for good the fact, guess or set-aside fact with exactly this id.
    pub fn erase(&self, id: &str, scope: Option<Scope>) -> Result<Forgotten> {
        let lock = self.store.lock()?;
        let mut forgotten = Forgotten::default();
        for folder in self.visible_in(scope) {
            let waiting = folder.observations(&[GUESSES, SET_ASIDE])?.into_iter().map(|file| file.observation);
            let mut facts = folder.facts()?.into_iter().chain(waiting.map(|it| (topic_slug(&it.topic), it.fact())));
            if let Some(found) = facts.find(|(_, fact)| fact.id() == id) {
                self.erase_in(&lock, &folder, vec![found], None, None, &mut forgotten)?;
            }
        }
        drop(lock);
        if forgotten.facts.is_empty() {
            return Err(Error::not_found("there is no such fact").into());
        }
        self.catalog().purge().map(|()| forgotten)
    }

    /// Forgets all that one topic or observation file holds.
    pub(super) fn forget_file(&self, folder: &Folder, dir: &str, name: &str) -> Result<Forgotten> {
        let path = folder.file(dir, name);
        let text = store::read_text(&path)?.unwrap_or_default();
        let facts = if dir == TOPICS {
            let topic = crate::memory::store::topic::Topic::parse(&text);
            topic.facts().map(|(_, fact)| (store::stem(name).into(), fact.clone())).collect()
        } else {
            let observation = Observation::parse(&text);
            vec![(topic_slug(&observation.topic), observation.fact())]
        };
        self.erase_with_file(folder, facts, &path)
    }

    fn erase_with_file(
        &self,
        folder: &Folder,
        facts: Vec<(String, Fact)>,
        path: &std::path::Path,
    ) -> Result<Forgotten> {
        let lock = self.store.lock()?;
        let mut forgotten = Forgotten::default();
        let topic = facts.first().map(|(topic, _)| topic.clone());
        self.erase_in(&lock, folder, facts, None, topic.as_deref(), &mut forgotten)?;
        store::remove_file(&lock, path)?;
        index_file::write(&lock, folder)?;
        drop(lock);
        self.catalog().purge().map(|()| forgotten)
    }

    fn erase_in(
        &self,
        lock: &Lock,
        folder: &Folder,
        facts: Vec<(String, Fact)>,
        phrase: Option<&str>,
        only_topic: Option<&str>,
        forgotten: &mut Forgotten,
    ) -> Result<()> {
        forgotten.facts.extend(facts.iter().map(|(topic, fact)| FactRow::new(folder.scope(), topic, fact)));
        let mut earlier = Vec::new();
        for (_, fact) in &facts {
            earlier.extend(review::earlier_versions(folder, fact)?);
        }
        let traces = Traces::new(facts.into_iter().map(|(_, fact)| fact).collect(), &earlier, phrase);
        for name in queue::names(&self.store)? {
            if let Ok(Some(queued)) = Queued::load(&self.store, &name)
                && folder.workspace().is_none_or(|id| queued.workspace.as_deref() == Some(id))
                && traces.are_quoted_in(&queued.candidate.digest)
            {
                queued.remove(&self.store)?;
                forgotten.records += 1;
            }
        }
        notice::remove_all(&self.home);
        forgotten.records += erase::erase(lock, folder, &traces, only_topic)?;
        Ok(())
    }
}

/// Removes what memory still holds of the words of deleted conversations: waiting turns, and guesses that quote them.
pub fn forget_deleted_conversations(home: &Home) -> Result<()> {
    let memory = Memory::open(home, None);
    for turn in queue::readable(&memory.store)? {
        if turn.listener().is_some_and(|listener| session::was_deleted(home, listener.session_id())) {
            turn.remove(&memory.store)?;
        }
    }
    let mut has_removed = false;
    for folder in memory.store.folders()? {
        for guess in guesses::live(&folder)? {
            let Provenance { learned, session, .. } = guess.observation.provenance;
            if learned && session.and_then(|id| id.parse().ok()).is_some_and(|id| session::was_deleted(home, id)) {
                guesses::remove(&folder, &guess.name)?;
                has_removed = true;
            }
        }
    }
    if has_removed { memory.catalog().purge() } else { Ok(()) }
}
