//! Queued turns, then a dream. The caller asks the model, so no lock is held meanwhile.

use serde::{Deserialize, Serialize};

use super::capture::queue::{self, Queued};
use super::capture::{self, Read, Reading};
use super::dream::similar::SimilarFacts;
use super::dream::{Dreamt, Passes, Via};
use super::extract::{Extraction, Outcome};
use super::in_host::notice::Listener;
use super::model::{Answer, Pool, Question, command};
use super::store::activity::Activity;
use super::store::{Folder, Store};
use crate::base::home::Home;
use crate::base::{ErrorKind, Result};

/// After this many turns on which every model failed, the others are left for the next job.
const MAX_FAILED_TURNS: usize = 3;

/// Work that may need a model. It holds no text of a turn or a fact, and can be carried through a host as JSON.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Job {
    pool: Pool,
    /// The names of the queued turns still to read, in order.
    turns: Vec<String>,
    /// Those that a model is reading now.
    batch: Vec<String>,
    /// Whether the dream runs even if no turn yields a fact.
    always_dreams: bool,
    /// Whether a model's first good answer is the cue to retry older turns. A host may offer none without a session.
    awaits_a_model: bool,
    /// The session that lends its model. Its user is told what was learned, also from other sessions' turns.
    lender: Option<Listener>,
    /// The workspaces still to consolidate, the next one last. `None` until the turns are done.
    scopes: Option<Vec<Option<String>>>,
    /// Whether a host waits for it, so that it leaves its work for later rather than wait for the lock.
    is_in_host: bool,
    looks_for_similar_facts: bool,
    passes: Passes,
    dreamt: Dreamt,
}

/// How far a [`Job`] has come.
pub enum Progress {
    /// Put the question to the model, and pass its answer to [`Job::advance`].
    Ask(Question, Box<Job>),
    /// A failure is in [`Dreamt::error`].
    Done(Box<Dreamt>),
}

impl Job {
    /// Retries the queued turns, then empties the inbox of every scope.
    pub fn dream(home: &Home, pool: Pool) -> Result<Self> {
        let store = Store::of(home);
        let mut turns = queue::names(&store)?;
        // A turn that no model can answer must not keep the others waiting.
        turns.sort_by_cached_key(|name| Queued::load(&store, name).ok().flatten().map(|it| it.failures));
        Ok(Self { turns, looks_for_similar_facts: true, ..Self::consolidation(pool) })
    }

    /// Empties the inbox of every scope.
    pub fn consolidation(pool: Pool) -> Self {
        Self { is_in_host: pool.is_hosts(), pool, always_dreams: true, ..Self::default() }
    }

    /// Reads a turn that a host has just queued, and those that earlier jobs left.
    pub(super) fn capture(store: &Store, name: String, pool: Pool) -> Result<Self> {
        // Earlier turns come first. With a model, they wait until it has shown that it works.
        let mut turns = if pool.is_spent() { abandoned_turns(store, &name)? } else { Vec::new() };
        turns.push(name);
        Ok(Self { pool, turns, awaits_a_model: true, is_in_host: true, ..Self::default() })
    }

    /// Reads `turns` with the model that a session lends.
    pub(super) fn with_lent_model(turns: Vec<String>, pool: Pool, lender: Listener) -> Self {
        Self { is_in_host: pool.is_hosts(), pool, turns, lender: Some(lender), ..Self::default() }
    }

    /// Runs to the end, with a pool of commands.
    pub fn run(self, home: &Home) -> Dreamt {
        let mut progress = self.advance(home, None);
        loop {
            match progress {
                Progress::Ask(question, job) => progress = job.advance(home, Some(command::ask(&question))),
                Progress::Done(dreamt) => return *dreamt,
            }
        }
    }

    /// Works until it needs a model or is done. One turn or scope that fails does not stop the others.
    pub fn advance(mut self, home: &Home, mut answer: Option<Answer>) -> Progress {
        let store = if self.is_in_host { Store::of(home).without_waiting() } else { Store::of(home) };
        let question = self.read_turns(home, &store, &mut answer).or_else(|| self.consolidate(home, &store, answer));
        self.pool.record_calls(home, self.lender.as_ref().map(|lender| &*lender.session));
        if let Some(question) = question {
            return Progress::Ask(question, Box::new(self));
        }
        self.dreamt.warn(self.pool.rewind());
        self.dreamt.report_waiting_turns();
        if self.dreamt.via != Via::Noop {
            let mut record = serde_json::json!(self.dreamt);
            record["at"] = serde_json::json!(jiff::Timestamp::now());
            Activity::update(&store, |activity| activity.last_dream = Some(record));
        }
        Progress::Done(Box::new(self.dreamt))
    }

    fn read_turns(&mut self, home: &Home, store: &Store, answer: &mut Option<Answer>) -> Option<Question> {
        if !self.batch.is_empty()
            && let Some(answer) = answer.take()
        {
            let names = std::mem::take(&mut self.batch);
            let batch = self.load(store, &names);
            if batch.len() < names.len() {
                // Another process has read one of them, or the user has erased it. The reply may speak of that one.
                self.pool.text_of(answer);
                self.dreamt.warn(self.pool.rewind());
                self.turns.splice(..0, batch.into_iter().map(|turn| turn.name));
            } else if let Some(question) = self.read_batch(home, store, batch, Some(answer)) {
                return Some(question);
            }
        }
        let names = std::mem::take(&mut self.turns);
        let mut waiting = self.load(store, &names);
        while !waiting.is_empty() {
            if self.dreamt.requeued >= MAX_FAILED_TURNS {
                for turn in waiting {
                    self.leave_waiting(store, turn, true);
                }
                break;
            }
            let batch = next_batch(&mut waiting);
            if let Some(question) = self.read_batch(home, store, batch, None) {
                self.turns = waiting.into_iter().map(|turn| turn.name).collect();
                return Some(question);
            }
        }
        None
    }

    /// Those of the named turns that are still queued.
    fn load(&mut self, store: &Store, names: &[String]) -> Vec<Queued> {
        names.iter().filter_map(|name| self.noting(Queued::load(store, name)).flatten()).collect()
    }

    fn read_batch(
        &mut self,
        home: &Home,
        store: &Store,
        batch: Vec<Queued>,
        answer: Option<Answer>,
    ) -> Option<Question> {
        let candidates: Vec<_> = batch.iter().map(|turn| &turn.candidate).collect();
        let workspace = batch[0].workspace.as_deref();
        let Read { extractions, is_by_model, failures } =
            match capture::read(&candidates, store, workspace, &mut self.pool, answer) {
                Reading::Done(read) => read,
                Reading::Ask(question) => {
                    self.batch = batch.into_iter().map(|turn| turn.name).collect();
                    return Some(question);
                }
            };
        if is_by_model && failures.is_empty() && std::mem::take(&mut self.awaits_a_model) {
            let older = self.noting(abandoned_turns(store, &batch[0].name));
            self.turns.extend(older.unwrap_or_default());
        }
        for (turn, extraction) in batch.into_iter().zip(extractions) {
            // A retry with no model at hand settles nothing that the rules could not.
            let is_retry = self.always_dreams || turn.is_abandoned();
            if is_retry && !is_by_model && failures.is_empty() && !extraction.is_decisive() {
                self.leave_waiting(store, turn, false);
            } else {
                self.save(home, store, turn, extraction, &failures);
            }
        }
        self.dreamt.warn(failures);
        None
    }

    fn save(&mut self, home: &Home, store: &Store, mut turn: Queued, extraction: Extraction, failures: &[String]) {
        let has_failed = extraction.outcome == Outcome::Failed;
        let saved = capture::save(home, store, &mut turn, extraction, failures, self.lender.as_ref());
        if let Err(err) = &saved {
            capture::record(store, turn.turn.as_ref(), turn.workspace.as_deref(), "failed", 0, Some(err.to_string()));
        }
        if let Some(facts) = self.noting(saved) {
            self.dreamt.captured += facts;
            if has_failed {
                self.leave_waiting(store, turn, true);
            }
        }
    }

    /// Leaves a turn for a later job, unless it has waited too long.
    fn leave_waiting(&mut self, store: &Store, turn: Queued, has_failed: bool) {
        if turn.is_expired() {
            self.noting(turn.remove(store));
            self.dreamt.dropped += 1;
        } else if has_failed {
            self.dreamt.requeued += 1;
        }
    }

    fn consolidate(&mut self, home: &Home, store: &Store, mut answer: Option<Answer>) -> Option<Question> {
        if self.scopes.is_none() && (self.always_dreams || self.dreamt.captured > 0) {
            let folders = self.noting(store.folders()).unwrap_or_default();
            self.scopes = Some(folders.iter().rev().map(|folder| folder.workspace().map(Into::into)).collect());
        }
        while let Some(workspace) = self.scopes.as_ref()?.last() {
            let folder = store.folder(workspace.as_deref());
            let step = self.passes.advance(store, &folder, &mut self.pool, answer.take(), &mut self.dreamt);
            if let Some(question) = self.noting(step).flatten() {
                return Some(question);
            }
            self.finish_scope(home, &folder);
            self.scopes.as_mut()?.pop();
        }
        None
    }

    fn finish_scope(&mut self, home: &Home, folder: &Folder) {
        self.dreamt.remaining += folder.pending().map_or(0, |pending| pending.len());
        self.passes = Passes::default();
        if self.looks_for_similar_facts {
            match SimilarFacts::refresh(home, folder) {
                Ok(pairs) => self.dreamt.similar += pairs,
                Err(err) => self.dreamt.warn(vec![format!("cannot look for similar facts: {err:#}")]),
            }
        }
    }

    /// The value of `result`, or `None` once its error is noted in the job's own result.
    fn noting<T>(&mut self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            // The facts are safe in the inbox, and the next dream files them.
            Err(err) if self.is_in_host && !self.always_dreams && err.kind() == ErrorKind::Busy => {}
            Err(err) => {
                self.dreamt.via = Via::Failed;
                self.dreamt.damaged |= err.kind() == ErrorKind::Damaged;
                self.dreamt.error.get_or_insert(err.to_string());
            }
        }
        None
    }
}

/// Takes the first of `waiting`, and as many more of its workspace as go in one call.
fn next_batch(waiting: &mut Vec<Queued>) -> Vec<Queued> {
    let workspace = waiting[0].workspace.clone();
    let len = capture::batch_len(waiting.iter().filter(|turn| turn.workspace == workspace).map(|turn| &turn.candidate));
    waiting.extract_if(.., |turn| turn.workspace == workspace).take(len).collect()
}

/// The queued turns that nobody is working on, oldest first.
fn abandoned_turns(store: &Store, except: &str) -> Result<Vec<String>> {
    let turns = queue::readable(store)?.into_iter().filter(|turn| turn.name != except && turn.is_abandoned());
    Ok(turns.map(|turn| turn.name).collect())
}
