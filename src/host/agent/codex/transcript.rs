//! Finding a finished command in Codex's log of the session. The format is Codex's own, and may change.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::Duration;

use bstr::ByteSlice;
use serde::Deserialize;
use serde_json::Value;

/// Room for the records of many parallel calls, each with its 64 KiB of output.
const TAIL_BYTES: u64 = 4 << 20;
/// Codex writes the log from another thread, so the record can come a moment after the event.
const PAUSES_MS: [u64; 5] = [0, 5, 15, 30, 100];
const GAP: &str = "\n... command output truncated for persistence ...\n";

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
        let tail = tail(path).ok()?;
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

fn tail(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut tail) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES)))?;
    file.read_to_end(&mut tail)?;
    Ok(tail)
}
