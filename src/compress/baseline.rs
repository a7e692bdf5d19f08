//! What a passing run also printed, and so says little about a failure.

use std::io::{self, BufRead, Read};

use foldhash::HashSet;

use super::clean::Lines;
use super::line::{Line, Reason};
use super::traits::{hash_words, tokens};

/// Bounds the memory that a huge baseline takes. Lines past it are not discounted.
const MAX_DISTINCT_LINES: usize = 900_000;
const MAX_LINE_BYTES: u64 = 1 << 16;
const CONTEXT_LINES: usize = 2;

#[derive(Debug, Default)]
pub struct Baseline(HashSet<u64>);

impl Baseline {
    pub fn read(mut log: impl BufRead) -> io::Result<Self> {
        let mut seen = HashSet::default();
        let mut raw = Vec::new();
        while seen.len() < MAX_DISTINCT_LINES && log.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut raw)? > 0 {
            let text = String::from_utf8_lossy(&raw);
            let mut cleaned = Lines::default();
            cleaned.push_cleaned(1, &text);
            seen.extend(cleaned.lines.iter().map(fingerprint));
            raw.clear();
        }
        Ok(Self(seen))
    }

    pub(super) fn has(&self, line: &Line) -> bool {
        self.0.contains(&fingerprint(line))
    }

    /// Folds the known lines that are not next to a new one.
    pub(super) fn fold(&self, lines: &mut [Line]) {
        let is_new: Vec<bool> = lines.iter().map(|line| line.is_shown() && !self.has(line)).collect();
        for (index, line) in lines.iter_mut().enumerate() {
            let around = &is_new[index.saturating_sub(CONTEXT_LINES)..is_new.len().min(index + CONTEXT_LINES + 1)];
            if !around.contains(&true) {
                line.fold_as(Reason::Baseline);
            }
        }
    }
}

/// Times and counts differ from run to run. Names do not, and neither does whether a count is of failures.
fn fingerprint(line: &Line) -> u64 {
    let names = tokens(&line.text).filter(|token| !token.starts_with(|c: char| c.is_ascii_digit()));
    hash_words(line.traits().cue as u64, names)
}
