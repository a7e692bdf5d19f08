//! The user's say over what memory is not sure of, and forgetting that can be undone.

use serde::{Deserialize, Serialize};

use super::browse::FactRow;
use super::claim::Terms;
use super::dream::twins::Twins;
use super::fact::{Fact, Trust, topic_slug};
use super::observation::Observation;
use super::store::draft::Draft;
use super::store::{self, Folder, INBOX, Pending, SET_ASIDE, guesses, index_file, set_aside};
use super::view::Memory;
use super::{add, repeat};
use crate::base::{Error, Result};

/// Of a fact's terms, the share that "forget that …" has to name.
const MIN_NAMED_SHARE: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Keep,
    Drop,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Guess,
    Agent,
    /// Keeping it moves it to global memory.
    AgentForAllProjects,
    OldRules,
    /// A newer fact seems to say the same in other words.
    Twin,
}

#[derive(Debug, Serialize)]
pub struct ToReview {
    #[serde(flatten)]
    pub fact: FactRow,
    pub reason: Reason,
    /// The text of that newer fact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twin: Option<String>,
}

/// A fact or a guess, and where it is.
pub(super) struct Located {
    pub folder: Folder,
    pub topic: String,
    pub fact: Fact,
    pub is_guess: bool,
}

impl Located {
    /// The facts and guesses of `folders`, newest first.
    pub fn all_in(folders: &[Folder]) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for folder in folders {
            let at = |is_guess, (topic, fact)| Self { folder: folder.clone(), topic, fact, is_guess };
            all.extend(folder.facts()?.into_iter().map(|it| at(false, it)));
            let guesses = guesses::live(folder)?.into_iter().map(|it| it.observation);
            all.extend(guesses.map(|it| at(true, (topic_slug(&it.topic), it.fact()))));
        }
        all.sort_by_cached_key(|it| std::cmp::Reverse(it.fact.recency()));
        Ok(all)
    }

    /// The one among `all` that `words` name: by its id or its text, or by most of its words if no other has them.
    pub fn named<'a>(all: &'a [Self], words: &str) -> Vec<&'a Self> {
        let (key, terms) = (repeat::key(words), Terms::of(words));
        let exact: Vec<_> =
            all.iter().filter(|it| it.fact.id() == words || repeat::key(&it.fact.text) == key).collect();
        if !exact.is_empty() {
            return exact;
        }
        let is_named = |it: &&Self| {
            let own = Terms::of(&it.fact.text);
            terms.share_in(&own) == 1.0 && terms.draws_on(&own) && own.share_in(&terms) >= MIN_NAMED_SHARE
        };
        let (guesses, facts): (Vec<_>, Vec<_>) = all.iter().filter(is_named).partition(|it| it.is_guess);
        [facts, guesses].into_iter().find(|it| !it.is_empty()).filter(|it| it.len() == 1).unwrap_or_default()
    }

    pub fn row(&self) -> FactRow {
        let row = FactRow::new(self.folder.scope(), &self.topic, &self.fact);
        if self.is_guess { FactRow { guess: true, trust: Trust::Guess, ..row } } else { row }
    }

    pub fn set_aside(&self, lock: &store::Lock) -> Result<()> {
        set_aside::put(lock, &self.folder, &self.topic, &self.fact, self.is_guess)
    }
}

impl Memory {
    /// What waits for the user to keep or drop it: first what is injected meanwhile, and the newest first.
    pub fn review_list(&self) -> Result<Vec<ToReview>> {
        let all = Located::all_in(&self.visible())?;
        let waiting = |it: &Located| {
            let reason = match it.row().trust {
                Trust::Guess => Reason::Guess,
                Trust::OldRules => Reason::OldRules,
                Trust::Agent if it.fact.provenance.wants_global => Reason::AgentForAllProjects,
                Trust::Agent => Reason::Agent,
                Trust::Trusted => return None,
            };
            Some(ToReview { fact: it.row(), reason, twin: None })
        };
        let mut list: Vec<_> = all.iter().filter_map(waiting).collect();
        let by_id: foldhash::HashMap<_, _> = all.iter().map(|it| (it.fact.id(), it)).collect();
        for (newer, older) in self.visible().iter().flat_map(|folder| Twins::load(folder).pairs) {
            if let (Some(newer), Some(old)) = (by_id.get(&newer), by_id.get(&older))
                && !old.fact.provenance.reviewed
                && list.iter().all(|it| it.fact.id != older)
            {
                list.push(ToReview { fact: old.row(), reason: Reason::Twin, twin: Some(newer.fact.text.clone()) });
            }
        }
        list.sort_by_key(|it| it.reason == Reason::Guess);
        Ok(list)
    }

    /// Returns the fact as it is after the verdict. A dropped one can be restored.
    pub fn review(&self, id: &str, verdict: Verdict) -> Result<FactRow> {
        let absent = || Error::not_found(format!("there is no fact or guess {id:?}\nhint: jiyi-index review --json"));
        if !self.store.root().exists() {
            return Err(absent());
        }
        let lock = self.store.lock()?;
        let found = Located::all_in(&self.visible())?.into_iter().filter(|it| it.fact.id() == id);
        let found = found.min_by_key(|it| it.row().trust).ok_or_else(absent)?;
        if verdict == Verdict::Drop {
            return found.set_aside(&lock).map(|()| found.row());
        }
        let mut kept = found.fact.clone();
        kept.provenance.reviewed = true;
        let folder = if std::mem::take(&mut kept.provenance.wants_global) {
            self.store.folder(None)
        } else {
            found.folder.clone()
        };
        let mut draft = Draft::open(&lock, &folder)?;
        let filed = draft.facts().find(|(_, fact)| fact.id() == id).map(|(place, _)| place);
        if let Some(place) = filed.filter(|_| found.fact.trust() != Trust::Agent) {
            draft.update(place, kept.clone());
            draft.commit(Vec::new())?;
        } else {
            // Filed anew, it supersedes what it could not while nobody vouched for it.
            filed.into_iter().for_each(|place| _ = draft.remove(place));
            add::file_with_the_inbox(draft, &folder, &[&Observation::of(&kept, &found.topic)])?;
        }
        if found.is_guess || folder != found.folder {
            set_aside::remove(&lock, &found.folder, &found.fact, found.is_guess)?;
        }
        Ok(FactRow::new(folder.scope(), &found.topic, &kept))
    }

    /// What was dropped in a review, or forgotten in a conversation or by an agent. The last to go comes first.
    pub fn set_aside(&self) -> Result<Vec<FactRow>> {
        Ok(self.set_aside_files()?.iter().map(|(folder, file)| row_of(folder, file)).collect())
    }

    /// Brings back the fact with this id or these words, or else the last that was set aside.
    pub fn restore(&self, what: Option<&str>) -> Result<Option<FactRow>> {
        let is_wanted = |(_, file): &(Folder, Pending)| {
            let fact = file.observation.fact();
            what.is_none_or(|what| fact.id() == what || fact.text.to_lowercase().contains(&what.to_lowercase()))
        };
        let Some((folder, file)) = self.set_aside_files()?.into_iter().find(is_wanted) else { return Ok(None) };
        let (lock, mut observation) = (self.store.lock()?, file.observation.clone());
        if observation.given_id.is_some() {
            let mut draft = Draft::open(&lock, &folder)?;
            draft.push(&observation.topic, observation.fact());
            draft.commit(Vec::new())?;
        } else {
            let was_guess = std::mem::take(&mut observation.provenance.was_guess);
            folder.put(if was_guess { store::GUESSES } else { INBOX }, &observation)?;
        }
        store::remove_file(&lock, &folder.file(SET_ASIDE, &file.name))?;
        index_file::write(&lock, &folder).map(|()| Some(row_of(&folder, &file)))
    }

    fn set_aside_files(&self) -> Result<Vec<(Folder, Pending)>> {
        let mut files = Vec::new();
        for folder in self.visible() {
            files.extend(folder.observations(&[SET_ASIDE])?.into_iter().map(|file| (folder.clone(), file)));
        }
        files.sort_by(|(_, a), (_, b)| b.name.cmp(&a.name));
        Ok(files)
    }
}

fn row_of(folder: &Folder, file: &Pending) -> FactRow {
    FactRow::new(folder.scope(), &topic_slug(&file.observation.topic), &file.observation.fact())
}
