//! Queued turns, then a dream. The caller asks the model, so no lock is held meanwhile.

use serde::{Deserialize, Serialize};

use super::capture::queue::{self, Queued};
use super::capture::{self, Reading};
use super::dream::twins::Twins;
use super::dream::{Dreamt, Passes, Via};
use super::extract::{Candidate, Outcome, Turn};
use super::model::{Answer, Pool, Question, command};
use super::store::Store;
use super::store::activity::{Activity, TurnId};
use super::view::Memory;
use crate::base::home::Home;
use crate::base::{Error, ErrorKind, Result};

/// After this many turns on which every model failed, the others are left for the next job.
const MAX_FAILED_TURNS: usize = 3;

/// It holds no text of a turn or a fact, and can be carried through a host as JSON.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Job {
    pool: Pool,
    /// The queued turns still to read, the next one last.
    turns: Vec<String>,
    /// Whether the dream runs even if no turn yields a fact.
    always_dreams: bool,
    /// Whether a model's first good answer is the cue to retry older turns. A host may offer none without a session.
    awaits_a_model: bool,
    /// The workspaces still to consolidate, the next one last. `None` until the turns are done.
    scopes: Option<Vec<Option<String>>>,
    /// Whether a host waits for it, so that it leaves its work for later rather than wait for the lock.
    is_in_host: bool,
    looks_for_twins: bool,
    passes: Passes,
    dreamt: Dreamt,
}

pub enum Progress {
    /// Put the question to the model, and pass its answer to [`Job::advance`].
    Ask(Question, Box<Job>),
    /// A failure is in [`Dreamt::error`].
    Done(Box<Dreamt>),
}

impl Memory {
    /// Queues a finished turn, and returns the job that captures it. `None` if there is nothing to look into.
    pub(super) fn capture(&self, host: &str, turn: &Turn, id: TurnId, pool: Pool) -> Result<Option<Job>> {
        let note = |status, error| capture::note(&self.store, Some(&id), self.workspace_id(), status, 0, error);
        let has_work =
            |candidate: &Candidate| !pool.is_spent() || !candidate.by_rules.is_empty() || !candidate.forget.is_empty();
        let queued = match turn.screen().and_then(|it| if has_work(&it) { Ok(it) } else { Err(Outcome::Nothing) }) {
            Ok(candidate) => Queued::new(&self.store, candidate, self.workspace_id(), host, Some(id.clone())),
            Err(outcome) => {
                note(capture::status_of(outcome), None);
                return Ok(None);
            }
        };
        queued.save(&self.store).inspect_err(|err| note("failed", Some(err.to_string())))?;
        note("running", None);
        let _ = self.settle();
        // Earlier turns come first. With a model, they wait until it has shown that it works.
        let mut turns = vec![queued.name];
        turns.extend(if pool.is_spent() { stalled_turns(&self.store, &turns[0])? } else { Vec::new() });
        Ok(Some(Job { pool, turns, awaits_a_model: true, is_in_host: true, ..Job::default() }))
    }
}

/// The queued turns that nobody is working on, the oldest last.
fn stalled_turns(store: &Store, except: &str) -> Result<Vec<String>> {
    let is_stalled =
        |name: &String| name != except && Queued::load(store, name).ok().flatten().is_some_and(|it| it.is_stalled());
    Ok(queue::names(store)?.into_iter().rev().filter(is_stalled).collect())
}

impl Job {
    /// Retries the queued turns, then empties the inbox of every scope.
    pub fn dream(home: &Home, pool: Pool) -> Result<Self> {
        let store = Store::of(home);
        let mut turns = queue::names(&store)?;
        // A turn that no model can answer must not keep the others waiting.
        turns.sort_by_cached_key(|name| Queued::load(&store, name).ok().flatten().map(|it| it.failures));
        turns.reverse();
        Ok(Self { turns, looks_for_twins: true, ..Self::consolidation(pool) })
    }

    /// Empties the inbox of every scope.
    pub fn consolidation(pool: Pool) -> Self {
        Self { is_in_host: pool.is_hosts(), pool, always_dreams: true, ..Self::default() }
    }

    /// Runs to the end, with a pool of shell commands.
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
        while let Some(name) = self.turns.last().cloned() {
            let step = self.read_turn(&store, &name, answer.take());
            match self.noting(step).flatten() {
                Some(question) => return Progress::Ask(question, Box::new(self)),
                None => self.turns.pop(),
            };
        }
        if self.scopes.is_none() && (self.always_dreams || self.dreamt.captured > 0) {
            let folders = self.noting(store.folders()).unwrap_or_default();
            self.scopes = Some(folders.iter().rev().map(|folder| folder.workspace().map(Into::into)).collect());
        }
        while let Some(workspace) = self.scopes.as_ref().and_then(|scopes| scopes.last()) {
            let folder = store.folder(workspace.as_deref());
            let step = self.passes.advance((&store, &folder), &mut self.pool, answer.take(), &mut self.dreamt);
            if let Some(question) = self.noting(step).flatten() {
                return Progress::Ask(question, Box::new(self));
            }
            self.dreamt.remaining += folder.pending().map_or(0, |pending| pending.len());
            match self.looks_for_twins.then(|| Twins::refresh(home, &folder)) {
                Some(Ok(twins)) => self.dreamt.twins += twins,
                Some(Err(err)) => self.dreamt.warn(vec![format!("cannot look for twins: {err:#}")]),
                None => {}
            }
            self.passes = Passes::default();
            self.scopes.as_mut().and_then(Vec::pop);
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

    fn read_turn(&mut self, store: &Store, name: &str, answer: Option<Answer>) -> Result<Option<Question>> {
        let Some(mut queued) = Queued::load(store, name)? else { return Ok(None) };
        if answer.is_none() && self.dreamt.requeued >= MAX_FAILED_TURNS {
            self.dreamt.requeued += usize::from(!self.drop_if_expired(store, &queued)?);
            return Ok(None);
        }
        let was_answered = matches!(answer, Some(Answer::Text(_)));
        let (extraction, failures) = match capture::read(&queued.candidate, &mut self.pool, answer) {
            Reading::Ask(question) => return Ok(Some(question)),
            Reading::Done(extraction, failures) => (extraction, failures),
        };
        // A retry with no model at hand settles nothing that the rules could not.
        let is_retry = self.always_dreams || queued.is_stalled();
        if is_retry && !was_answered && failures.is_empty() && !extraction.is_decisive() {
            return self.drop_if_expired(store, &queued).map(|_| None);
        }
        if was_answered && failures.is_empty() && std::mem::take(&mut self.awaits_a_model) {
            self.turns.splice(..0, stalled_turns(store, name)?);
        }
        let has_failed = extraction.outcome == Outcome::Failed;
        let saved = capture::save(store, &mut queued, extraction, &failures);
        self.dreamt.warn(failures);
        let note = |err: &Error| {
            capture::note(store, queued.turn.as_ref(), queued.workspace.as_deref(), "failed", 0, Some(err.to_string()))
        };
        self.dreamt.captured += saved.inspect_err(note)?;
        self.dreamt.requeued += usize::from(has_failed && !self.drop_if_expired(store, &queued)?);
        Ok(None)
    }

    /// Gives up on a turn that has waited too long. Returns whether it did.
    fn drop_if_expired(&mut self, store: &Store, queued: &Queued) -> Result<bool> {
        if queued.is_expired() {
            queued.remove(store)?;
            self.dreamt.dropped += 1;
        }
        Ok(queued.is_expired())
    }

    fn noting<T>(&mut self, result: Result<T>) -> Option<T> {
        let note = |err: Error| {
            // The facts are safe in the inbox, and the next dream files them.
            if self.is_in_host && !self.always_dreams && err.kind() == ErrorKind::Busy {
                return;
            }
            self.dreamt.via = Via::Failed;
            self.dreamt.damaged |= err.kind() == ErrorKind::Damaged;
            self.dreamt.error.get_or_insert(err.to_string());
        };
        result.map_err(note).ok()
    }
}
