//! One turn, from the queue through the models or the rules to the inbox.

pub mod intake;
pub mod queue;

use self::intake::Intake;
use self::queue::Queued;
use super::extract::{self, Candidate, Extraction, Outcome, Turn};
use super::in_host::notice;
use super::model::{Answer, Pool, Question, command};
use super::provenance::Provenance;
use super::store::Store;
use super::store::activity::{Activity, TurnId};
use super::view::Memory;
use crate::base::{ErrorKind, Result};

const MAX_TOKENS: u32 = 1024;
/// Stands for the host of a turn that came through the filter.
pub const FILTER: &str = "jiyi-extract";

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
    let (failures, by_rules) = (pool.rewind(), candidate.by_rules());
    // The rules finding nothing does not mean that a model would not have.
    if !by_rules.is_decisive() && !failures.is_empty() {
        return Reading::Done(Extraction::ending(Outcome::Failed), failures);
    }
    Reading::Done(by_rules, failures)
}

/// Takes a turn off the queue, or counts one more failure against it.
fn dequeue(store: &Store, queued: &mut Queued, outcome: Outcome) -> Result<()> {
    queued.failures += u32::from(outcome == Outcome::Failed);
    if outcome == Outcome::Failed { queued.save(store) } else { queued.remove(store) }
}

/// Stores what was extracted. Returns how many facts that was, guesses aside.
pub(super) fn save(store: &Store, queued: &mut Queued, extraction: Extraction, failures: &[String]) -> Result<usize> {
    let (workspace, turn) = (queued.workspace.clone(), queued.turn.clone());
    let session = turn.as_ref().map_or("", |turn| &*turn.session);
    let tell = |what, fact: &str, hint| turn.iter().for_each(|_| notice::leave(store, session, what, fact, hint));
    let (mut intake, mut entries, mut refusal) = (Intake::new(store, workspace.as_deref()), Vec::new(), None);
    for words in &extraction.forget {
        match intake.forget(words) {
            Ok(facts) => facts.iter().for_each(|it| tell("Forgot", &it.text, " (to undo: jiyi-index forget --undo)")),
            Err(err) if err.kind() == ErrorKind::Busy => return dequeue(store, queued, Outcome::Failed).map(|()| 0),
            Err(err) => return Err(err),
        }
    }
    let mut from = Provenance::new(queued.host.as_deref().unwrap_or_default(), session);
    from.long_prompt = queued.candidate.is_long();
    for (number, note) in (0..).zip(extraction.observations) {
        from.order = queued.order.map(|first| first + number);
        match intake.entry(note, None, queued.created, &from) {
            Ok(entry) => entries.extend(entry),
            Err(err) if err.kind() == ErrorKind::Invalid => refusal = Some(err.to_string()),
            Err(err) => return Err(err),
        }
    }
    let mut facts = intake.save(&entries)?;
    facts.retain(|added| !added.guess);
    facts.iter().for_each(|added| tell("Remembered", &added.text, ""));
    dequeue(store, queued, extraction.outcome)?;
    let outcome = match extraction.outcome {
        Outcome::Captured if facts.is_empty() => refusal.as_ref().map_or(Outcome::Nothing, |_| Outcome::Failed),
        outcome => outcome,
    };
    let error = refusal.or_else(|| (!failures.is_empty()).then(|| failures.join("; ")));
    note(store, turn.as_ref(), workspace.as_deref(), status_of(outcome), facts.len(), error);
    Ok(facts.len())
}

pub(super) fn note(
    store: &Store,
    turn: Option<&TurnId>,
    workspace: Option<&str>,
    status: &str,
    count: usize,
    error: Option<String>,
) {
    if let Some(turn) = turn {
        Activity::update(store, |activity| activity.note_capture(turn.event(workspace, status, count, error)));
    }
}

/// The old plugin's word for an outcome, which its status route keeps.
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
        let mut queued = Queued::new(&self.memory.store, candidate, self.memory.workspace_id(), FILTER, None);
        let (stored, mut answer) = (queued.save(&self.memory.store), None);
        loop {
            match read(&queued.candidate, &mut self.pool, answer) {
                Reading::Ask(question) => answer = Some(command::ask(&question)),
                Reading::Done(extraction, mut failures) => {
                    let settled = stored.and_then(|()| dequeue(&self.memory.store, &mut queued, extraction.outcome));
                    failures.extend(settled.err().map(|err| err.to_string()));
                    return (extraction, failures);
                }
            }
        }
    }
}
