//! Taking out the warning of a wrapper that could not save. The hook saves in its place, so the warning is untrue.

use std::io::{self, BufRead, Read};

use bstr::ByteSlice;

use crate::compress::UNSAVED_WARNING;
use crate::shell::WRAPPER;

const STDERR_HEADING: &[u8] = b"[stderr]\n";
const MAX_PIECE_BYTES: u64 = 1 << 16;
/// What makes the Harness say that its sandbox denied a failed command, on one platform or another.
const DENIAL_WORDS: [&str; 5] =
    ["read-only file system", "permission denied", "operation not permitted", "access is denied", "access to the path"];

/// The Harness's status lines, without a sandbox's denial that only the wrapper's warning has caused.
///
/// Otherwise the model would be told to ask for more access.
pub fn without_false_denial(output: &str, status: &str) -> String {
    let warning = warning_start();
    let is_denial = |line: &str| {
        let own_words = line.split(&warning).next().unwrap_or_default().to_lowercase();
        DENIAL_WORDS.iter().any(|words| own_words.contains(words))
    };
    let is_false = output.contains(&warning) && !output.lines().any(is_denial);
    status.split_inclusive('\n').filter(|line| !(is_false && line.starts_with("[sandbox: "))).collect()
}

fn warning_start() -> String {
    format!("{WRAPPER}: {UNSAVED_WARNING}: ")
}

/// The output without the warning, and without a `[stderr]` heading that it alone stood under.
pub struct WithoutWarning<R> {
    output: R,
    warning: String,
    ready: io::Cursor<Vec<u8>>,
}

impl<R: BufRead> WithoutWarning<R> {
    pub fn new(output: R) -> Self {
        Self { output, warning: warning_start(), ready: io::Cursor::default() }
    }

    /// The next line, or part of a long one. It is empty only at the end.
    fn next_piece(&mut self) -> io::Result<Vec<u8>> {
        let mut piece = Vec::new();
        let mut dropped_warning = false;
        while piece.is_empty() || piece == STDERR_HEADING {
            let start = piece.len();
            if self.output.by_ref().take(MAX_PIECE_BYTES).read_until(b'\n', &mut piece)? == 0 {
                return Ok(if dropped_warning { Vec::new() } else { piece });
            }
            // After `2>&1` it can follow output that has no last newline.
            if let Some(at) = piece[start..].find(&self.warning) {
                piece.truncate(start + at);
                dropped_warning = true;
            }
        }
        Ok(piece)
    }
}

impl<R: BufRead> Read for WithoutWarning<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.fill_buf()?.is_empty() {
            self.ready = io::Cursor::new(self.next_piece()?);
        }
        self.ready.read(buffer)
    }
}
