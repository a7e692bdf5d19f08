//! One turn, from the queue through the models or the rules to the inbox.

use super::{Answer, Memory, Placer, Pool, Question, add, llm_command};
use crate::memory::activity::{Activity, TurnId};
use crate::memory::error::Result;
use crate::memory::extract::{self, Candidate, Extraction, Outcome, Turn};
use crate::memory::queue::Queued;
use crate::memory::store::Store;

const MAX_TOKENS: u32 = 1024;

pub(super) enum Reading {
    Ask(Question),
    /// With the failures of models on the way.
    Done(Extraction, Vec<String>),
}

/// Takes `answer` to the last question, if one was asked, and says what comes next.
pub(super) fn read(candidate: &Candidate, pool: &mut Pool, answer: Option<Answer>) -> Reading {
    if let Some(reply) = answer.and_then(|answer| pool.text_of(answer)) {
        match candidate.accept(&reply) {
            Ok(extraction) => return Reading::Done(extraction, pool.rewind()),
            Err(reason) => pool.reject(&reason),
        }
    }
    if let Some(question) = pool.question(extract::INSTRUCTIONS, &candidate.digest, MAX_TOKENS) {
        return Reading::Ask(question);
    }
    let failures = pool.rewind();
    // The rules finding nothing does not mean that a model would not have.
    if candidate.by_rules.is_empty() && !failures.is_empty() {
        return Reading::Done(Extraction::ending(Outcome::Failed), failures);
    }
    Reading::Done(Extraction::of(candidate.by_rules.clone()), failures)
}

/// Takes a turn off the queue, or counts one more failure against it.
fn dequeue(store: &Store, queued: &mut Queued, outcome: Outcome) -> Result<()> {
    queued.failures += u32::from(outcome == Outcome::Failed);
    if outcome == Outcome::Failed && !queued.is_hopeless() { queued.save(store) } else { queued.remove(store) }
}

/// Puts what was extracted in the inbox. Returns how many facts that was.
pub(super) fn save(store: &Store, queued: &mut Queued, extraction: Extraction, failures: &[String]) -> Result<usize> {
    let (mut entries, mut refusal) = (Vec::new(), None);
    let mut placer = Placer::new(store, queued.workspace.as_deref());
    for note in extraction.observations {
        match placer.entry(note, None, queued.created) {
            Ok(entry) => entries.extend(entry),
            Err(err) if err.is_refusal() => refusal = Some(err.to_string()),
            Err(err) => return Err(err),
        }
    }
    if !entries.is_empty() {
        add::write(&store.lock()?, &entries)?;
    }
    dequeue(store, queued, extraction.outcome)?;
    let outcome = if entries.is_empty() && refusal.is_some() { Outcome::Failed } else { extraction.outcome };
    let error = refusal.or_else(|| (!failures.is_empty()).then(|| failures.join("; ")));
    note(store, queued.turn.as_ref(), status_of(outcome), entries.len(), error);
    Ok(entries.len())
}

pub(super) fn note(store: &Store, turn: Option<&TurnId>, status: &str, count: usize, error: Option<String>) {
    if let Some(turn) = turn {
        Activity::update(store, |activity| activity.note_capture(turn.event(status, count, error)));
    }
}

/// The original plugin's word for an outcome, which its status route keeps.
pub(super) fn status_of(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Captured => "saved",
        Outcome::Nothing => "noop",
        Outcome::Filtered => "filtered",
        Outcome::Cancelled => "cancelled",
        Outcome::Failed => "failed",
        Outcome::Skipped => "skipped",
    }
}

/// Extraction as a filter, which saves no fact itself. Its pool is of shell commands.
pub struct Extractor {
    pub memory: Memory,
    pub pool: Pool,
}

impl Extractor {
    /// Also returns what went wrong on the way. A turn that failed for want of a model stays queued for a dream.
    pub fn extract(&mut self, turn: &Turn) -> (Extraction, Vec<String>) {
        if self.pool.is_spent() {
            return (turn.extract_by_rules(), Vec::new());
        }
        let candidate = match turn.screen() {
            Ok(candidate) => candidate,
            Err(outcome) => return (Extraction::ending(outcome), Vec::new()),
        };
        let mut queued = Queued::new(candidate, self.memory.workspace_id().map(Into::into), None);
        let (stored, mut answer) = (queued.save(&self.memory.store), None);
        loop {
            match read(&queued.candidate, &mut self.pool, answer) {
                Reading::Ask(question) => answer = Some(llm_command::ask(&question)),
                Reading::Done(extraction, mut failures) => {
                    let settled = stored.and_then(|()| dequeue(&self.memory.store, &mut queued, extraction.outcome));
                    failures.extend(settled.err().map(|err| err.to_string()));
                    return (extraction, failures);
                }
            }
        }
    }
}
