//! Queued turns, then a dream. The caller asks the model, so no lock is held meanwhile.

use serde::{Deserialize, Serialize};

use super::capture::{self, Reading};
use super::dream::{Dreamt, Passes, Via};
use super::{Answer, Memory, Pool, Question, llm_command};
use crate::home::Home;
use crate::memory::activity::{Activity, TurnId};
use crate::memory::error::{MemoryError, Result};
use crate::memory::extract::{Outcome, Turn};
use crate::memory::queue::{self, Queued};
use crate::memory::store::Store;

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
    pub fn capture(&self, turn: &Turn, id: TurnId, pool: Pool) -> Result<Option<Job>> {
        if llm_command::is_nested() {
            return Ok(None);
        }
        let note = |status, error| capture::note(&self.store, Some(&id), status, 0, error);
        let queued = match turn.screen() {
            Ok(candidate) => Queued::new(candidate, self.workspace_id().map(Into::into), Some(id.clone())),
            Err(outcome) => {
                note(capture::status_of(outcome), None);
                return Ok(None);
            }
        };
        queued.save(&self.store).inspect_err(|err| note("failed", Some(err.to_string())))?;
        note("running", None);
        Ok(Some(Job { pool, turns: vec![queued.name], awaits_a_model: true, ..Job::default() }))
    }
}

impl Job {
    /// Retries the queued turns, then empties the inbox of every scope.
    pub fn dream(home: &Home, pool: Pool) -> Result<Self> {
        let turns = queue::names(&Store::of(home))?.into_iter().rev().collect();
        Ok(Self { turns, ..Self::consolidation(pool) })
    }

    /// Empties the inbox of every scope.
    pub fn consolidation(pool: Pool) -> Self {
        Self { pool, always_dreams: true, ..Self::default() }
    }

    /// Runs to the end, with a pool of shell commands.
    pub fn run(self, home: &Home) -> Dreamt {
        let mut progress = self.advance(home, None);
        loop {
            match progress {
                Progress::Ask(question, job) => progress = job.advance(home, Some(llm_command::ask(&question))),
                Progress::Done(dreamt) => return *dreamt,
            }
        }
    }

    /// Works until it needs a model or is done. One turn or scope that fails does not stop the others.
    pub fn advance(mut self, home: &Home, mut answer: Option<Answer>) -> Progress {
        let store = Store::of(home);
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
            self.passes = Passes::default();
            self.scopes.as_mut().and_then(Vec::pop);
        }
        self.dreamt.warnings.extend(self.pool.rewind());
        if self.dreamt.via != Via::Noop {
            let mut record = serde_json::json!(self.dreamt);
            record["at"] = serde_json::json!(jiff::Timestamp::now());
            Activity::update(&store, |activity| activity.last_dream = Some(record));
        }
        Progress::Done(Box::new(self.dreamt))
    }

    fn read_turn(&mut self, store: &Store, name: &str, answer: Option<Answer>) -> Result<Option<Question>> {
        let Some(mut queued) = Queued::load(store, name)? else { return Ok(None) };
        let was_answered = matches!(answer, Some(Answer::Text(_)));
        let (extraction, failures) = match capture::read(&queued.candidate, &mut self.pool, answer) {
            Reading::Ask(question) => return Ok(Some(question)),
            Reading::Done(extraction, failures) => (extraction, failures),
        };
        // A retry with no model at hand settles nothing that the rules could not.
        let is_retry = self.always_dreams || queued.is_stalled();
        let is_untried = !was_answered && failures.is_empty() && extraction.observations.is_empty();
        if is_untried && is_retry && !queued.is_hopeless() {
            return Ok(None);
        }
        if was_answered && failures.is_empty() && std::mem::take(&mut self.awaits_a_model) {
            let is_stalled = |other: &String| {
                other != name && Queued::load(store, other).ok().flatten().is_some_and(|it| it.is_stalled())
            };
            self.turns.splice(..0, queue::names(store)?.into_iter().rev().filter(is_stalled));
        }
        self.dreamt.requeued += usize::from(extraction.outcome == Outcome::Failed);
        let saved = capture::save(store, &mut queued, extraction, &failures);
        self.dreamt.warnings.extend(failures);
        self.dreamt.captured +=
            saved.inspect_err(|err| capture::note(store, queued.turn.as_ref(), "failed", 0, Some(err.to_string())))?;
        Ok(None)
    }

    fn noting<T>(&mut self, result: Result<T>) -> Option<T> {
        let note = |err: MemoryError| {
            self.dreamt.via = Via::Failed;
            self.dreamt.damaged |= matches!(err, MemoryError::Damaged { .. });
            self.dreamt.error.get_or_insert(err.to_string());
        };
        result.map_err(note).ok()
    }
}
