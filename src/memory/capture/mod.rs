//! Turns, from the queue through a model or the rules to the inbox.

pub mod intake;
mod known;
pub mod queue;

use self::intake::Intake;
use self::queue::Queued;
use super::extract::{self, Candidate, Extraction, Outcome, Turn};
use super::in_host::{news, notice};
use super::model::{Answer, Pool, Question, command};
use super::provenance::Provenance;
use super::store::Store;
use super::store::activity::{Activity, TurnId};
use super::view::Memory;
use crate::base::home::Home;
use crate::base::{ErrorKind, Result};

const MAX_TOKENS_FOR_ONE_TURN: u32 = 1024;
const MAX_TOKENS_FOR_A_BATCH: u32 = 2048;
const MAX_BATCH_TURNS: usize = 16;
/// Stands for the host of a turn that came through the filter.
pub const FILTER: &str = "jiyi-extract";

/// The next step in reading a batch of turns.
pub(super) enum Reading {
    Ask(Question),
    Done(Read),
}

/// A batch that has been read.
pub(super) struct Read {
    /// One for each turn.
    pub extractions: Vec<Extraction>,
    pub is_by_model: bool,
    /// Those of the models that were tried on the way.
    pub failures: Vec<String>,
}

/// How many of `turns`, from the first, go to a model in one call.
pub(super) fn batch_len<'a>(turns: impl Iterator<Item = &'a Candidate>) -> usize {
    let mut chars = 0;
    let mut len = 0;
    for turn in turns.take(MAX_BATCH_TURNS) {
        chars += turn.digest.chars().count();
        if len > 0 && chars > extract::MAX_DIGEST_CHARS {
            break;
        }
        len += 1;
    }
    len
}

/// Takes `answer` to the last question about `turns`, if one was asked, and says what comes next.
pub(super) fn read(
    turns: &[&Candidate],
    store: &Store,
    workspace: Option<&str>,
    pool: &mut Pool,
    answer: Option<Answer>,
) -> Reading {
    if let Some(reply) = answer.and_then(|answer| pool.text_of(answer)) {
        match extract::accept(turns, &reply) {
            Ok(extractions) => {
                pool.accept();
                return Reading::Done(Read { extractions, is_by_model: true, failures: pool.rewind() });
            }
            Err(reason) => pool.reject(&reason),
        }
    }
    if !pool.is_spent() {
        // Saving will report a store that cannot be read.
        let known = known::related_to(turns, store, workspace).unwrap_or_default();
        let max_tokens = if turns.len() == 1 { MAX_TOKENS_FOR_ONE_TURN } else { MAX_TOKENS_FOR_A_BATCH };
        if let Some(question) = pool.question(extract::INSTRUCTIONS, &extract::prompt(&known, turns), max_tokens) {
            return Reading::Ask(question);
        }
    }
    let failures = pool.rewind();
    let mut extractions = Vec::new();
    for turn in turns {
        let by_rules = turn.by_rules();
        // The rules finding nothing does not mean that a model would not have.
        let should_wait = !by_rules.is_decisive() && !failures.is_empty();
        extractions.push(if should_wait { Extraction::ending(Outcome::Failed) } else { by_rules });
    }
    Reading::Done(Read { extractions, is_by_model: false, failures })
}

/// Reads `turns` to the end, with a pool of commands.
pub(super) fn read_now(turns: &[&Candidate], memory: &Memory, pool: &mut Pool) -> Read {
    let mut answer = None;
    loop {
        match read(turns, &memory.store, memory.workspace_id(), pool, answer) {
            Reading::Ask(question) => answer = Some(command::ask(&question)),
            Reading::Done(read) => {
                pool.record_calls(&memory.home, None);
                return read;
            }
        }
    }
}

/// Takes a turn off the queue, or counts one more failure against it.
fn dequeue(store: &Store, queued: &mut Queued, outcome: Outcome) -> Result<()> {
    if outcome != Outcome::Failed {
        return queued.remove(store);
    }
    queued.failures += 1;
    queued.save_if_queued(store)
}

/// Stores what was extracted and takes the turn off the queue. Returns how many facts that was, guesses aside.
///
/// The user is told in the session `listener`, or else in the turn's own.
pub(super) fn save(
    home: &Home,
    store: &Store,
    queued: &mut Queued,
    extraction: Extraction,
    failures: &[String],
    listener: Option<&notice::Listener>,
) -> Result<usize> {
    let own_listener = queued.listener();
    let tell = |what, fact: &str, hint| {
        if let Some(listener) = listener.or(own_listener.as_ref()) {
            listener.tell(home, what, fact, hint);
        }
    };
    let workspace = queued.workspace.clone();
    let mut intake = Intake::new(store, workspace.as_deref());
    for words in &extraction.forget {
        let forgotten = match intake.forget(words) {
            Err(err) if err.kind() == ErrorKind::Busy => return dequeue(store, queued, Outcome::Failed).map(|()| 0),
            forgotten => forgotten?,
        };
        for fact in forgotten {
            tell("Forgot", &fact.text, " (to undo: jiyi-index forget --undo)");
        }
    }
    let session = queued.turn.as_ref().map_or("", |turn| &*turn.session);
    let mut from = Provenance::new(queued.host.as_deref().unwrap_or_default(), session);
    from.long_prompt = queued.candidate.is_long();
    let mut entries = Vec::new();
    let mut refusal = None;
    for (number, extracted) in (0..).zip(extraction.observations) {
        from.order = queued.order.map(|first| first + number);
        match intake.entry(extracted, None, queued.created, &from) {
            Ok(entry) => entries.extend(entry),
            Err(err) if err.kind() == ErrorKind::Invalid => refusal = Some(err.to_string()),
            Err(err) => return Err(err),
        }
    }
    let mut facts = intake.save(&entries)?;
    facts.retain(|added| !added.guess);
    for added in &facts {
        tell("Remembered", &added.text, "");
    }
    if listener.is_some() {
        news::announce(store, facts.iter().map(|added| added.id.clone()));
    }
    dequeue(store, queued, extraction.outcome)?;
    let outcome = match extraction.outcome {
        Outcome::Captured if facts.is_empty() && refusal.is_some() => Outcome::Failed,
        Outcome::Captured if facts.is_empty() => Outcome::Nothing,
        outcome => outcome,
    };
    let error = refusal.or_else(|| (!failures.is_empty()).then(|| failures.join("; ")));
    record(store, queued.turn.as_ref(), workspace.as_deref(), status_of(outcome), facts.len(), error);
    Ok(facts.len())
}

/// Notes a host's turn as its session's last capture.
pub(super) fn record(
    store: &Store,
    turn: Option<&TurnId>,
    workspace: Option<&str>,
    status: &str,
    count: usize,
    error: Option<String>,
) {
    if let Some(turn) = turn {
        Activity::update(store, |activity| activity.note_capture(turn.action(workspace, status, count, error)));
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
    /// Returns what `turn` holds, and what went wrong on the way. A turn that no model answered stays queued for a dream.
    pub fn extract(&mut self, turn: &Turn) -> (Extraction, Vec<String>) {
        if self.pool.is_spent() {
            return (turn.extract_by_rules(), Vec::new());
        }
        let candidate = match turn.screen(extract::Detail::Whole) {
            Ok(candidate) => candidate,
            Err(outcome) => return (Extraction::ending(outcome), Vec::new()),
        };
        let store = &self.memory.store;
        let mut queued = Queued::new(store, candidate, self.memory.workspace_id(), FILTER, None);
        let stored = queued.save(store);
        let Read { mut extractions, mut failures, .. } = read_now(&[&queued.candidate], &self.memory, &mut self.pool);
        let extraction = extractions.remove(0);
        if let Err(err) = stored.and_then(|()| dequeue(store, &mut queued, extraction.outcome)) {
            failures.push(err.to_string());
        }
        (extraction, failures)
    }
}
