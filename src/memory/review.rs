//! The user's say over what memory is not sure of, and forgetting that can be undone.

use serde::{Deserialize, Serialize};

use super::add::{self, Entry};
use super::browse::FactRow;
use super::claim::Terms;
use super::dream::filing;
use super::dream::similar::SimilarFacts;
use super::fact::{Fact, Scope, Source, Trust, topic_slug};
use super::observation::{self, Observation};
use super::provenance::{self, Provenance};
use super::repeat;
use super::store::draft::Draft;
use super::store::{self, ARCHIVE, Folder, INBOX, Pending, SET_ASIDE, guesses, index_file, set_aside};
use super::view::Memory;
use crate::base::{Error, Result};

/// Of a fact's terms, the share that "forget that …" has to name.
const MIN_NAMED_SHARE: f64 = 0.5;

/// The user's answer to a fact that waits for review.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Keep,
    Drop,
}

/// Why a fact waits for review.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Guess,
    /// `jiyi-index learn` found it in a past conversation.
    Learned,
    Agent,
    /// Keeping it moves it to global memory.
    AgentForAllProjects,
    OldRules,
    /// A newer fact seems to say the same in other words.
    #[serde(rename = "twin")]
    Similar,
}

/// A fact that waits for review.
#[derive(Debug, Serialize)]
pub struct ToReview {
    #[serde(flatten)]
    pub fact: FactRow,
    pub reason: Reason,
    /// The text of the newer fact that seems to say the same.
    #[serde(rename = "twin", skip_serializing_if = "Option::is_none")]
    pub similar: Option<String>,
    /// The user's words from which a guess was taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quote: Option<String>,
    /// The command that prints the turn in which that was said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_command: Option<String>,
    /// Whether keeping it makes it global.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub for_all_projects: bool,
}

/// A fact or a guess, and where it is.
pub(super) struct Located {
    pub folder: Folder,
    pub topic: String,
    pub fact: Fact,
    pub is_guess: bool,
    pub quote: Option<String>,
}

impl Located {
    /// The facts and guesses of `folders`, newest first.
    pub fn all_in(folders: &[Folder]) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for folder in folders {
            for (topic, fact) in folder.facts()? {
                all.push(Self { folder: folder.clone(), topic, fact, is_guess: false, quote: None });
            }
            for Pending { observation: guess, .. } in guesses::live(folder)? {
                let topic = topic_slug(&guess.topic);
                all.push(Self {
                    folder: folder.clone(),
                    topic,
                    fact: guess.fact(),
                    is_guess: true,
                    quote: guess.quote,
                });
            }
        }
        all.sort_by_cached_key(|it| std::cmp::Reverse(it.fact.recency()));
        Ok(all)
    }

    /// The one among `all` that `words` name: by its id or its text, or by most of its words if no other has them.
    pub fn named<'a>(all: &'a [Self], words: &str) -> Vec<&'a Self> {
        let key = repeat::key(words);
        let terms = Terms::of(words);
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
        let named = if facts.is_empty() { guesses } else { facts };
        if named.len() == 1 { named } else { Vec::new() }
    }

    pub fn row(&self) -> FactRow {
        let row = FactRow::new(self.folder.scope(), &self.topic, &self.fact);
        if self.is_guess { FactRow { guess: true, trust: Trust::Guess, ..row } } else { row }
    }

    pub fn set_aside(&self, lock: &store::Lock) -> Result<()> {
        set_aside::put(lock, &self.folder, &self.topic, &self.fact, self.is_guess, self.quote.as_deref())
    }

    fn to_review(&self, reason: Reason) -> ToReview {
        let Provenance { session, turn, .. } = &self.fact.provenance;
        let source_command = session
            .as_ref()
            .zip(*turn)
            .map(|(session, turn)| format!("vctx-page read {session} --turns {turn}-{turn}"));
        let for_all_projects = self.fact.provenance.wants_global;
        ToReview {
            fact: self.row(),
            reason,
            similar: None,
            quote: self.quote.clone(),
            source_command,
            for_all_projects,
        }
    }

    fn reason_for_review(&self) -> Option<Reason> {
        match self.row().trust {
            Trust::Guess if self.fact.provenance.learned => Some(Reason::Learned),
            Trust::Guess => Some(Reason::Guess),
            Trust::OldRules => Some(Reason::OldRules),
            Trust::Agent if self.fact.provenance.wants_global => Some(Reason::AgentForAllProjects),
            Trust::Agent => Some(Reason::Agent),
            Trust::Trusted => None,
        }
    }
}

impl Memory {
    /// What waits for the user to keep or drop it: first what is injected meanwhile, then the most often said.
    pub fn review_list(&self) -> Result<Vec<ToReview>> {
        let all = Located::all_in(&self.visible())?;
        let mut list: Vec<_> = all.iter().filter_map(|it| Some(it.to_review(it.reason_for_review()?))).collect();
        let by_id: foldhash::HashMap<_, _> = all.iter().map(|it| (it.fact.id(), it)).collect();
        for (newer, older) in self.visible().iter().flat_map(|folder| SimilarFacts::load(folder).pairs) {
            if let (Some(newer), Some(old)) = (by_id.get(&newer), by_id.get(&older))
                && !old.fact.provenance.reviewed
                && list.iter().all(|it| it.fact.id != older)
            {
                list.push(ToReview { similar: Some(newer.fact.text.clone()), ..old.to_review(Reason::Similar) });
            }
        }
        list.sort_by_key(|it| (it.fact.guess, std::cmp::Reverse(it.fact.repeats)));
        Ok(list)
    }

    /// Keeps or drops a fact or guess, and returns it as it is then. A dropped one can be restored.
    pub fn review(&self, id: &str, verdict: Verdict) -> Result<FactRow> {
        if verdict == Verdict::Drop {
            return self.set_aside_fact(id, None);
        }
        let (lock, found) = self.lock_and_find(id, None)?;
        self.vouch_for(&lock, &found, found.fact.clone())
    }

    /// Gives a fact or guess a new text, and so a new id. It is trusted from then on, and the old text is archived.
    pub fn correct(&self, id: &str, scope: Option<Scope>, text: &str) -> Result<FactRow> {
        let (lock, found) = self.lock_and_find(id, scope)?;
        let mut corrected = found.fact.clone();
        let text = Entry::checked_text(text)?;
        if text != corrected.text {
            corrected.text = text;
            corrected.source = Source::Manual;
            corrected.date = Some(observation::local_date(jiff::Timestamp::now()));
            corrected.provenance.order = Some(provenance::next_order(&self.store, 1));
            corrected.provenance.replaces = Some(found.fact.id());
            corrected.title = None;
        }
        self.vouch_for(&lock, &found, corrected)
    }

    /// What the fact with this id said before it was corrected, newest first.
    pub fn earlier_texts(&self, id: &str) -> Result<Vec<String>> {
        let Some(found) = Located::all_in(&self.visible())?.into_iter().find(|it| it.fact.id() == id) else {
            return Ok(Vec::new());
        };
        Ok(earlier_versions(&found.folder, &found.fact)?.into_iter().map(|fact| fact.text).collect())
    }

    /// Forgets a fact or guess in a way that [`Self::restore`] undoes.
    pub fn set_aside_fact(&self, id: &str, scope: Option<Scope>) -> Result<FactRow> {
        let (lock, found) = self.lock_and_find(id, scope)?;
        found.set_aside(&lock)?;
        Ok(found.row())
    }

    /// Of several with one id, the least trusted is found: that is the one which waits for review.
    fn lock_and_find(&self, id: &str, scope: Option<Scope>) -> Result<(store::Lock, Located)> {
        let absent =
            || Error::not_found(format!("there is no fact or guess {id:?}")).with_hint("jiyi-index review --json");
        if !self.store.root().exists() {
            return Err(absent());
        }
        let lock = self.store.lock()?;
        let found = Located::all_in(&self.visible_in(scope))?.into_iter().filter(|it| it.fact.id() == id);
        Ok((lock, found.min_by_key(|it| it.row().trust).ok_or_else(absent)?))
    }

    /// Puts `kept`, as a trusted fact, in the place of `found`.
    fn vouch_for(&self, lock: &store::Lock, found: &Located, mut kept: Fact) -> Result<FactRow> {
        kept.provenance.reviewed = true;
        let wants_global = std::mem::take(&mut kept.provenance.wants_global);
        let folder = if wants_global { self.store.folder(None) } else { found.folder.clone() };
        add::file_inbox(lock, &folder)?;
        let mut draft = Draft::open(lock, &folder)?;
        if kept.text != found.fact.text {
            draft.archive(Observation::of(&found.fact, &found.topic));
        }
        let place = draft.facts().find(|(_, fact)| fact.id() == found.fact.id()).map(|(place, _)| place);
        let is_stored_twice = kept.text != found.fact.text && draft.facts().any(|(_, fact)| fact.id() == kept.id());
        match place {
            Some(place) if kept.given_id.is_some() || (found.fact.trust() != Trust::Agent && !is_stored_twice) => {
                draft.update(place, kept.clone());
            }
            _ => {
                if let Some(place) = place {
                    draft.remove(place);
                }
                // Filed anew, it supersedes what it could not while nobody vouched for it.
                filing::file(&mut draft, &[&Observation::of(&kept, &found.topic)], |_, _| false);
            }
        }
        draft.commit(Vec::new())?;
        if found.is_guess || folder != found.folder {
            set_aside::remove(lock, &found.folder, &found.fact, found.is_guess)?;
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
        let lock = self.store.lock()?;
        let mut observation = file.observation.clone();
        if observation.given_id.is_some() {
            let mut draft = Draft::open(&lock, &folder)?;
            draft.push(&observation.topic, observation.fact());
            draft.commit(Vec::new())?;
        } else if std::mem::take(&mut observation.provenance.was_guess) {
            guesses::put(&folder, &observation)?;
        } else {
            folder.put(INBOX, &observation)?;
        }
        store::remove_file(&lock, &folder.file(SET_ASIDE, &file.name))?;
        index_file::write(&lock, &folder).map(|()| Some(row_of(&folder, &file)))
    }

    pub(super) fn set_aside_files(&self) -> Result<Vec<(Folder, Pending)>> {
        let mut files = Vec::new();
        for folder in self.visible() {
            files.extend(folder.observations(&[SET_ASIDE])?.into_iter().map(|file| (folder.clone(), file)));
        }
        files.sort_by(|(_, a), (_, b)| b.name.cmp(&a.name));
        Ok(files)
    }
}

/// The archived facts that `fact` replaced, one after the other, newest first.
pub(super) fn earlier_versions(folder: &Folder, fact: &Fact) -> Result<Vec<Fact>> {
    let mut wanted = fact.provenance.replaces.clone();
    if wanted.is_none() {
        return Ok(Vec::new());
    }
    let mut archived: Vec<_> = folder.observations(&[ARCHIVE])?.iter().map(|file| file.observation.fact()).collect();
    let mut versions = Vec::new();
    while let Some(id) = wanted
        && let Some(position) = archived.iter().rposition(|old| old.id() == id)
    {
        let old = archived.remove(position);
        archived.retain(|other| other.text != old.text);
        wanted = old.provenance.replaces.clone();
        versions.push(old);
    }
    Ok(versions)
}

fn row_of(folder: &Folder, file: &Pending) -> FactRow {
    FactRow::new(folder.scope(), &topic_slug(&file.observation.topic), &file.observation.fact())
}
