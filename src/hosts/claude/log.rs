//! What Claude Code's log says of the client that writes it. Its events say nothing of that.

use std::path::Path;

use bstr::ByteSlice;
use serde::Deserialize;

use crate::hosts::log_tail;

/// The first is enough unless the last record is a large one.
const TAIL_BYTES: [u64; 2] = [32 << 10, 1 << 20];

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
