//! What Claude Code's log says and its events do not.

use std::path::Path;
use std::time::Duration;

use bstr::ByteSlice;
use serde::Deserialize;

use crate::hosts::log_tail;

/// The first is enough unless the last record is a large one.
const TAIL_BYTES: [u64; 2] = [32 << 10, 1 << 20];
/// The client writes its log in batches, a moment after each event.
const PAUSES_MS: [u64; 6] = [20, 50, 100, 200, 400, 800];

/// The client that writes a log.
#[derive(Deserialize)]
pub struct Client {
    pub version: String,
    /// `cli` in a terminal, `sdk-cli` under `claude -p`, and so on.
    pub entrypoint: Option<String>,
}

pub fn client(log: &Path) -> Option<Client> {
    let newest =
        |bytes| log_tail::read(log, bytes).ok()?.rsplit_str("\n").find_map(|line| serde_json::from_slice(line).ok());
    TAIL_BYTES.into_iter().find_map(newest)
}

/// Gives the client a little time to write the record with this id.
pub fn wait_for_record(log: &Path, uuid: &str) {
    let field = format!(r#""uuid":"{uuid}""#);
    for pause in PAUSES_MS {
        if log_tail::read(log, TAIL_BYTES[1]).is_ok_and(|tail| tail.contains_str(&field)) {
            return;
        }
        std::thread::sleep(Duration::from_millis(pause));
    }
}
