//! What Codex's log of the session says and its events do not. The format is Codex's own, and may change.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::Duration;

use bstr::ByteSlice;
use serde::Deserialize;
use serde_json::Value;

use crate::hosts::log_tail;

/// Room for the records of many parallel calls, each with its 64 KiB of output.
const TAIL_BYTES: u64 = 4 << 20;
/// Codex writes the log from another thread, so the record can come a moment after the event.
const PAUSES_MS: [u64; 5] = [0, 5, 15, 30, 100];
const GAP: &str = "\n... command output truncated for persistence ...\n";

/// The record of a command that has ended.
#[derive(Deserialize)]
pub struct Execution {
    id: String,
    pub exit_code: i32,
    pub aggregated_output: String,
}

impl Execution {
    pub fn lacks_middle(&self) -> bool {
        self.aggregated_output.contains(GAP)
    }
}

pub fn execution(path: &Path, call_id: &str) -> Option<Execution> {
    for pause in PAUSES_MS {
        std::thread::sleep(Duration::from_millis(pause));
        let tail = log_tail::read(path, TAIL_BYTES).ok()?;
        let mut records = tail.rsplit_str("\n").filter(|line| line.contains_str(call_id)).filter_map(parse);
        if let Some(execution) = records.find(|execution| execution.id == call_id) {
            return Some(execution);
        }
    }
    None
}

fn parse(line: &[u8]) -> Option<Execution> {
    Execution::deserialize(&serde_json::from_slice::<Value>(line).ok()?["payload"]["item"]).ok()
}

/// Whether `codex exec` started the session, as the first record says.
pub fn is_of_exec(path: &Path) -> bool {
    let first = File::open(path).ok().and_then(|file| BufReader::new(file).lines().next()?.ok());
    first
        .and_then(|line| serde_json::from_str::<Value>(&line).ok())
        .is_some_and(|record| record["payload"]["source"] == "exec")
}
