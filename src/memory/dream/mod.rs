//! Consolidation of one scope: pass by pass with a model, or all at once by the rules.

pub mod brief;
pub mod filing;
pub mod history;
pub mod plan;
pub mod twins;

use serde::{Deserialize, Serialize};

use self::brief::Brief;
use self::plan::Plan;
use super::capture::queue;
use super::fact::Trust;
use super::model::{Answer, Pool, Question};
use super::store::draft::Draft;
use super::store::{CONFLICTS, Folder, Lock, Pending, Store, guesses, journal};
use crate::base::Result;

const MAX_TOKENS: u32 = 4096;
const MAX_PASSES: u32 = 40;
/// How often a plan may come too late for files that changed meanwhile.
const MAX_STALE_PLANS: u32 = 2;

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
    #[serde(default)]
    pub twins: usize,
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
    /// That of the brief which a model is working on.
    seal: String,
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
            (self.via, self.error) = (Via::Failed, Some(parts.join("; ") + &cause));
        }
    }

    fn file_by_rules(&mut self, lock: &Lock, folder: &Folder, pending: Vec<Pending>) -> Result<()> {
        if !pending.is_empty() {
            let mut draft = Draft::open(lock, folder)?;
            let filed = filing::file(&mut draft, pending.iter().map(|it| &it.observation), |_, _| false);
            self.commit(Via::Rules, draft, pending)?;
            self.merged += filed.merged;
            self.superseded += filed.superseded;
        }
        Ok(())
    }

    fn commit(&mut self, via: Via, draft: Draft, filed: Vec<Pending>) -> Result<()> {
        let (count, conflicts) = (filed.len(), filed.iter().filter(|pending| pending.dir == CONFLICTS).count());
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

impl Passes {
    /// Takes `answer` to the last question, if one was asked. Returns the next, or `None` once the inbox is empty.
    pub(super) fn advance(
        &mut self,
        (store, folder): (&Store, &Folder),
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
            // A model would pass an agent's save off as its own wording, or let it replace the user's word.
            let is_agents = |pending: &Pending| pending.observation.fact().trust() == Trust::Agent;
            dreamt.file_by_rules(&lock, folder, folder.pending()?.into_iter().filter(is_agents).collect())?;
        }
        if !pool.is_spent()
            && self.done < MAX_PASSES
            && self.stale < MAX_STALE_PLANS
            && let Some(brief) = Brief::of(folder)?
        {
            self.seal = brief.seal();
            return Ok(pool.question(brief::INSTRUCTIONS, &brief.prompt, MAX_TOKENS));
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
        let Some(brief) = Brief::of(folder)?.filter(|brief| brief.seal() == self.seal) else {
            self.stale += 1;
            return Ok(());
        };
        let applied = match Plan::parse(reply, &brief, &draft) {
            Ok(plan) => plan.apply(&brief, &mut draft),
            Err(reason) => {
                pool.reject(&reason);
                return Ok(());
            }
        };
        dreamt.commit(Via::Llm, draft, brief.batch)?;
        dreamt.coverage = Some("unverified".into());
        dreamt.renamed.extend(applied.renamed);
        dreamt.deleted.extend(applied.deleted);
        dreamt.superseded += applied.superseded;
        dreamt.restored += applied.restored;
        dreamt.discarded += applied.discarded;
        self.done += 1;
        Ok(())
    }
}
