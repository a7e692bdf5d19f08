//! Consolidation of one scope: pass by pass with a model, or all at once by the rules.

pub mod assignment;
pub mod filing;
pub mod history;
pub mod plan;
pub mod similar;

use serde::{Deserialize, Serialize};

use self::assignment::Assignment;
use self::plan::Plan;
use super::capture::queue;
use super::fact::Fact;
use super::model::{Answer, Pool, Question};
use super::store::draft::Draft;
use super::store::{CONFLICTS, Folder, Lock, Pending, Store, guesses, journal};
use crate::base::Result;

const MAX_TOKENS: u32 = 4096;
const MAX_PASSES: u32 = 40;
/// How often a plan may come too late for files that changed meanwhile.
const MAX_STALE_PLANS: u32 = 2;

/// How a dream did its work.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    #[default]
    Noop,
    Rules,
    Llm,
    Failed,
}

/// What a dream did, over all scopes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dreamt {
    pub via: Via,
    pub processed: usize,
    pub archived: usize,
    pub remaining: usize,
    pub merged: usize,
    pub superseded: usize,
    /// Conflicts of the old plugin that were filed.
    pub conflicts: usize,
    pub topics: Vec<String>,
    pub renamed: Vec<String>,
    pub deleted: Vec<String>,
    pub restored: usize,
    pub discarded: usize,
    /// Facts saved from queued turns.
    pub captured: usize,
    /// Turns on which every model failed.
    pub requeued: usize,
    /// Turns that were given up, having waited too long.
    #[serde(default)]
    pub dropped: usize,
    /// New pairs of facts that a semantic model finds to say the same. They wait for review.
    #[serde(default, rename = "twins")]
    pub similar: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coverage: Option<String>,
    /// Models that failed, before another or the rules took over.
    pub warnings: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Whether the error is a damaged file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub damaged: bool,
}

/// How far one scope has come.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Passes {
    done: u32,
    stale: u32,
    /// That of the assignment which a model is working on.
    fingerprint: String,
}

impl Dreamt {
    pub fn is_worth_a_retry(&self) -> bool {
        self.requeued > 0 || (self.error.is_some() && !self.damaged)
    }

    pub(super) fn warn(&mut self, failures: Vec<String>) {
        for failure in failures {
            if !self.warnings.contains(&failure) {
                self.warnings.push(failure);
            }
        }
    }

    /// Turns that no model would answer make the dream a failure, whatever else it did.
    pub(super) fn report_waiting_turns(&mut self) {
        let mut parts = Vec::new();
        if self.requeued > 0 {
            parts.push(format!("{} turn(s) wait for the next dream, as no model answered", self.requeued));
        }
        if self.dropped > 0 {
            parts.push(format!("{} turn(s) were dropped after {} days without a model", self.dropped, queue::MAX_DAYS));
        }
        if !parts.is_empty() && self.error.is_none() {
            let cause = self.warnings.last().map(|cause| format!(": {cause}")).unwrap_or_default();
            self.via = Via::Failed;
            self.error = Some(parts.join("; ") + &cause);
        }
    }

    pub(super) fn file_by_rules(&mut self, lock: &Lock, folder: &Folder, pending: Vec<Pending>) -> Result<()> {
        if !pending.is_empty() {
            let mut draft = Draft::open(lock, folder)?;
            let observations: Vec<_> = pending.iter().map(|it| &it.observation).collect();
            let filed = filing::file(&mut draft, &observations, |_, _| false);
            self.commit(Via::Rules, draft, pending)?;
            self.merged += filed.merged;
            self.superseded += filed.superseded;
        }
        Ok(())
    }

    fn commit(&mut self, via: Via, draft: Draft, filed: Vec<Pending>) -> Result<()> {
        let count = filed.len();
        let conflicts = filed.iter().filter(|pending| pending.dir == CONFLICTS).count();
        self.topics.extend(draft.commit(filed)?);
        self.topics.sort();
        self.topics.dedup();
        self.processed += count;
        self.archived += count;
        self.conflicts += conflicts;
        if via > self.via {
            self.via = via;
        }
        Ok(())
    }
}

/// Whether a model has nothing to add: it may not reword the fact, or the extraction has said where the fact belongs.
fn is_for_the_rules(fact: &Fact) -> bool {
    fact.keeps_its_words() || fact.provenance.replaces.is_some() || fact.provenance.repeats > 0
}

impl Passes {
    /// Takes `answer` to the last question, if one was asked. Returns the next, or `None` once the inbox is empty.
    pub(super) fn advance(
        &mut self,
        store: &Store,
        folder: &Folder,
        pool: &mut Pool,
        answer: Option<Answer>,
        dreamt: &mut Dreamt,
    ) -> Result<Option<Question>> {
        let reply = answer.and_then(|answer| pool.text_of(answer));
        guesses::remove_expired(folder)?;
        if folder.pending()?.is_empty() && !journal::unfinished_path(folder).exists() {
            return Ok(None);
        }
        let lock = store.lock()?;
        if let Some(reply) = reply {
            self.apply(&reply, Draft::open(&lock, folder)?, folder, pool, dreamt)?;
        }
        journal::recover(&lock, folder)?;
        if !pool.is_spent() {
            let mut for_the_rules = folder.pending()?;
            for_the_rules.retain(|pending| is_for_the_rules(&pending.observation.fact()));
            dreamt.file_by_rules(&lock, folder, for_the_rules)?;
        }
        if !pool.is_spent()
            && self.done < MAX_PASSES
            && self.stale < MAX_STALE_PLANS
            && let Some(assignment) = Assignment::of(folder)?
        {
            self.fingerprint = assignment.fingerprint();
            return Ok(pool.question(assignment::INSTRUCTIONS, &assignment.prompt, MAX_TOKENS));
        }
        dreamt.file_by_rules(&lock, folder, folder.pending()?).map(|()| None)
    }

    fn apply(
        &mut self,
        reply: &str,
        mut draft: Draft,
        folder: &Folder,
        pool: &mut Pool,
        dreamt: &mut Dreamt,
    ) -> Result<()> {
        let Some(assignment) =
            Assignment::of(folder)?.filter(|assignment| assignment.fingerprint() == self.fingerprint)
        else {
            self.stale += 1;
            return Ok(());
        };
        let applied = match Plan::parse(reply, &assignment, &draft) {
            Ok(plan) => plan.apply(&assignment, &mut draft),
            Err(reason) => {
                pool.reject(&reason);
                return Ok(());
            }
        };
        dreamt.commit(Via::Llm, draft, assignment.batch)?;
        dreamt.coverage = Some("unverified".into());
        dreamt.renamed.extend(applied.renamed);
        dreamt.deleted.extend(applied.deleted);
        dreamt.superseded += applied.superseded;
        dreamt.restored += applied.restored;
        dreamt.discarded += applied.discarded;
        pool.accept();
        self.done += 1;
        Ok(())
    }
}
