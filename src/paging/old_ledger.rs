//! The stubs that version 0.1 set in pi and OpenCode.
//!
//! It kept them in a file for each session, and they must still go with every request of that session. A plugin that is
//! given one stores it in the host's own session, where all newer stubs are.

use std::collections::{HashMap, HashSet};
use std::{fs, io};

use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::{Located, MIN_KEEP_RECENT, Replacement, Stub};
use crate::base::home::Home;
use crate::base::{At, Result};
use crate::outputs::Store;
use crate::transcript::Event;

const HASH_BYTES: usize = 8;

/// What a ledger says of one session.
#[derive(Default)]
pub struct OldLedger {
    /// By [`key`].
    replacements: HashMap<String, Replacement>,
    dropped_thinking: HashSet<String>,
    /// The model binds its thinking to the stubs, and would refuse a history in which one had changed.
    is_binding: bool,
}

/// One line of the file.
#[derive(Deserialize)]
struct Batch {
    drops_thinking: bool,
    dropped_thinking: Vec<String>,
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    key: String,
    #[serde(flatten)]
    replacement: Replacement,
}

impl OldLedger {
    /// `None` for a session that has none. `session` is the host's own id.
    pub fn open(home: &Home, session: &str) -> Result<Option<Self>> {
        let path = Store::new(home).session_file(session, "ledger");
        let lines = match fs::read(&path) {
            Err(err) if matches!(err.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            lines => lines.at(&path)?,
        };
        let mut ledger = Self::default();
        for line in lines.split(|byte| *byte == b'\n') {
            // A full disk can leave half a line. The host never got that batch.
            let Ok(batch) = serde_json::from_slice::<Batch>(line) else { continue };
            ledger.replacements.extend(batch.entries.into_iter().map(|entry| (entry.key, entry.replacement)));
            ledger.dropped_thinking.extend(batch.dropped_thinking);
            ledger.is_binding = batch.drops_thinking;
        }
        Ok(Some(ledger))
    }

    /// The stubs for those of `events` that are still originals.
    pub fn stubs(&self, events: &[Event]) -> Vec<Stub> {
        let names = names_in(events);
        let mut results = Located::all_in(events);
        if !self.is_binding {
            // After an undo or a summary the model may make the same call again, and must then see its result.
            results.truncate(results.len().saturating_sub(MIN_KEEP_RECENT));
        }
        let stub = |at: usize, id: &String, original: &str| {
            let replacement = self.replacements.get(&key(&names[at], original))?.clone();
            Some(Stub { id: id.clone(), at, replacement })
        };
        let mut stubs = Vec::new();
        for Located { at, result, call } in results {
            stubs.extend(stub(at, &result.call_id, &result.text));
            if let Some((at, call)) = call {
                stubs.extend(stub(at, &call.id, &call.arguments.to_string()));
            }
        }
        stubs
    }

    /// The indexes of the thinking that was left out.
    pub fn dropped_thinking(&self, events: &[Event]) -> Vec<usize> {
        let names = names_in(events);
        let was_dropped = |at: &usize| match &events[*at] {
            Event::Thinking(text) => self.dropped_thinking.contains(&key(&names[*at], text)),
            _ => false,
        };
        (0..events.len()).filter(was_dropped).collect()
    }
}

/// The ledger's name for each call and result: its id, and how many before it had the same. Thinking has no id, and
/// is named by its place after the result before it. Other events have no name.
fn names_in(events: &[Event]) -> Vec<String> {
    let mut counts = HashMap::new();
    let mut last_result = String::new();
    let name = |event: &Event| {
        let stem = match event {
            Event::Call(call) => format!("call {}", call.id),
            Event::Result(result) => format!("result {}", result.call_id),
            Event::Thinking(_) => format!("thinking after {last_result}"),
            _ => return String::new(),
        };
        let name = format!("{stem} {}", counts.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(0));
        if matches!(event, Event::Result(_)) {
            last_result.clone_from(&name);
        }
        name
    };
    events.iter().map(name).collect()
}

/// A name alone would not do: some providers use an id again, and a stub must never stand for other text.
fn key(name: &str, original: &str) -> String {
    format!("{name} {}", hex::encode(&Sha256::digest(original)[..HASH_BYTES]))
}
