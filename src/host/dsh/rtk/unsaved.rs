//! Taking out the warning of a wrapper that could not save. The hook saves in its place, so the warning is untrue.

use std::io::{self, BufRead, Read};

use bstr::ByteSlice;

use crate::ops::compress::UNSAVED_WARNING;
use crate::shell::WRAPPER;

const STDERR_HEADING: &[u8] = b"[stderr]\n";
const MAX_PIECE_BYTES: u64 = 1 << 16;

/// The output without the warning, and without a `[stderr]` heading that it alone stood under.
pub struct WithoutWarning<R> {
    output: R,
    warning: String,
    ready: io::Cursor<Vec<u8>>,
}

impl<R: BufRead> WithoutWarning<R> {
    pub fn new(output: R) -> Self {
        Self { output, warning: format!("{WRAPPER}: {UNSAVED_WARNING}: "), ready: io::Cursor::default() }
    }

    /// Empty only at the end.
    fn next_piece(&mut self) -> io::Result<Vec<u8>> {
        let (mut piece, mut dropped_warning) = (Vec::new(), false);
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
