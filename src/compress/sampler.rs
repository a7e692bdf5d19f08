//! Reduces an input of any size to about a megabyte: its start, its end, and the places that speak of failure or stand out.

use std::collections::VecDeque;
use std::ops::Range;

use aho_corasick::{AhoCorasick, MatchKind};
use foldhash::{HashMap, HashSet};
use memchr::{memchr, memchr_iter, memrchr, memrchr_iter};

use super::cut;

const BLOCK_BYTES: usize = 1 << 15;
const LEAST_TAIL_BYTES: usize = 1 << 19;
const LEAST_FOUND_BYTES: usize = 1 << 18;
/// What a line costs in memory later on, beside its text.
const LINE_OVERHEAD: usize = 16;
/// How much stays at each end of a line that is longer than twice this.
const LINE_END_BYTES: usize = 1 << 16;
const LINES_BEFORE: usize = 4;
const LINES_AFTER: usize = 16;
const FINDS_PER_SHAPE: u8 = 2;
/// How much of a line's start tells its shape.
const SHAPE_BYTES: usize = 300;
const MAX_SHAPES: usize = 100_000;
/// In a log with more shapes of line than this, a new one is no news, and looking for them stops.
const FEW_SHAPES: usize = 100;
const MARKS: &[&str] = &[
    "rror:",
    "rror[",
    "rror]",
    "ERROR",
    "ERR!",
    "FAIL",
    "ailed",
    "ailure",
    "atal",
    "FATAL",
    "anic",
    "xception",
    "raceback",
    "not ok",
    "exited with",
    "\"error\"",
    "=error",
    "Killed",
    "space left",
    "egmentation",
    "✗",
    "✕",
    "✖",
    "错误",
    "失败",
];

/// Whole lines of the input.
pub struct Excerpt {
    pub first_line: u64,
    pub bytes: Vec<u8>,
    lines: usize,
}

impl Excerpt {
    fn new(first_line: u64, bytes: Vec<u8>) -> Self {
        Self { first_line, lines: memchr_iter(b'\n', &bytes).count(), bytes }
    }

    fn weight(&self) -> usize {
        self.bytes.len() + self.lines * LINE_OVERHEAD
    }
}

/// Excerpts, oldest first, that weigh no more than a limit.
struct Window {
    excerpts: VecDeque<Excerpt>,
    weight: usize,
    limit: usize,
}

impl Window {
    fn new(limit: usize) -> Self {
        Self { excerpts: VecDeque::new(), weight: 0, limit }
    }

    fn is_full(&self) -> bool {
        self.weight >= self.limit
    }

    fn push(&mut self, excerpt: Excerpt) {
        self.weight += excerpt.weight();
        self.excerpts.push_back(excerpt);
    }

    fn pop_excess(&mut self) -> Option<Excerpt> {
        if !self.is_full() || self.excerpts.len() <= 1 {
            return None;
        }
        let oldest = self.excerpts.pop_front()?;
        self.weight -= oldest.weight();
        Some(oldest)
    }
}

pub struct Sampler {
    head: Window,
    /// The first failure is often the cause, and the last ones are nearest the end.
    first_finds: Window,
    last_finds: Window,
    tail: Window,
    marks: Option<AhoCorasick>,
    finds_by_shape: HashMap<u64, u8>,
    /// Of all lines sampled, until there are too many.
    shapes: HashSet<u64>,
    /// Bytes that make no whole block yet.
    pending: Vec<u8>,
    is_cut: bool,
    next_line: u64,
}

impl Sampler {
    pub fn new(budget: usize) -> Self {
        Self {
            head: Window::new(budget),
            first_finds: Window::new(LEAST_FOUND_BYTES),
            last_finds: Window::new(LEAST_FOUND_BYTES),
            tail: Window::new(LEAST_TAIL_BYTES.max(budget * 2)),
            // Only a leftmost search uses SIMD.
            marks: AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(MARKS).ok(),
            finds_by_shape: HashMap::default(),
            shapes: HashSet::default(),
            pending: Vec::new(),
            is_cut: false,
            next_line: 1,
        }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(BLOCK_BYTES) {
            let whole_lines = memrchr(b'\n', piece).map_or(0, |at| at + 1);
            if whole_lines > 0 {
                self.pending.extend_from_slice(&piece[..whole_lines]);
                self.close_block();
            }
            self.pending.extend_from_slice(&piece[whole_lines..]);
            if self.pending.len() > 4 * LINE_END_BYTES {
                self.pending.drain(LINE_END_BYTES..self.pending.len() - LINE_END_BYTES);
                self.is_cut = true;
            }
        }
    }

    pub fn finish(mut self) -> Vec<Excerpt> {
        self.close_block();
        [self.head, self.first_finds, self.last_finds, self.tail]
            .into_iter()
            .flat_map(|window| window.excerpts)
            .collect()
    }

    fn close_block(&mut self) {
        let mut bytes = std::mem::take(&mut self.pending);
        if std::mem::take(&mut self.is_cut) {
            bytes.splice(LINE_END_BYTES..LINE_END_BYTES, cut::mark(self.next_line).bytes());
        }
        let block = Excerpt::new(self.next_line, bytes);
        self.next_line += block.lines as u64;
        if self.head.is_full() { &mut self.tail } else { &mut self.head }.push(block);
        while let Some(oldest) = self.tail.pop_excess() {
            self.keep_news(&oldest);
        }
    }

    /// Keeps the lines around each line that is news.
    fn keep_news(&mut self, block: &Excerpt) {
        let bytes = &block.bytes;
        let mut news = self.new_failures(bytes);
        news.extend(self.new_shapes(bytes));
        news.sort_unstable_by_key(|line| line.start);
        let mut kept_to = 0;
        let mut line_at_kept_to = block.first_line;
        for Range { start, end: at } in news {
            let from = memrchr_iter(b'\n', &bytes[..start]).nth(LINES_BEFORE).map_or(0, |end| end + 1).max(kept_to);
            let to = memchr_iter(b'\n', &bytes[at..]).nth(LINES_AFTER - 1).map_or(bytes.len(), |end| at + end + 1);
            let first_line = line_at_kept_to + memchr_iter(b'\n', &bytes[kept_to..from]).count() as u64;
            let find = Excerpt::new(first_line, bytes[from..to].to_vec());
            kept_to = to;
            line_at_kept_to = first_line + find.lines as u64;
            if from < to {
                if self.first_finds.is_full() { &mut self.last_finds } else { &mut self.first_finds }.push(find);
            }
            while self.last_finds.pop_excess().is_some() {}
        }
    }

    /// The lines with a mark, of a kind not yet seen often.
    fn new_failures(&mut self, bytes: &[u8]) -> Vec<Range<usize>> {
        let mut lines = Vec::new();
        let mut at = 0;
        while let Some(mark) = self.marks.as_ref().and_then(|marks| marks.find(&bytes[at..])) {
            let found = at + mark.start();
            let start = memrchr(b'\n', &bytes[..found]).map_or(0, |end| end + 1);
            at = memchr(b'\n', &bytes[found..]).map_or(bytes.len(), |end| found + end + 1);
            if self.finds_by_shape.len() >= MAX_SHAPES {
                self.finds_by_shape.clear();
            }
            let finds = self.finds_by_shape.entry(shape(&bytes[start..at])).or_default();
            *finds = finds.saturating_add(1);
            lines.extend((*finds <= FINDS_PER_SHAPE).then_some(start..at));
        }
        lines
    }

    /// The first line of each shape, in a log that has few.
    fn new_shapes(&mut self, bytes: &[u8]) -> Vec<Range<usize>> {
        let mut lines = Vec::new();
        let mut start = 0;
        for end in memchr_iter(b'\n', bytes).map(|end| end + 1) {
            if self.shapes.len() >= FEW_SHAPES {
                return Vec::new();
            }
            lines.extend(self.shapes.insert(shape(&bytes[start..end])).then_some(start..end));
            start = end;
        }
        lines
    }
}

/// Letters past `f` only, which leaves out numbers and hashes. Their order is ignored, so that the sum is vectorised.
fn shape(line: &[u8]) -> u64 {
    let weight = |byte: u8| {
        let is_letter = (b'g'..=b'z').contains(&(byte | 0x20)) || !byte.is_ascii();
        let letter = u16::from(if is_letter { byte } else { 0 });
        u32::from(letter.wrapping_mul(letter).wrapping_mul(letter))
    };
    line[..line.len().min(SHAPE_BYTES)].iter().map(|byte| weight(*byte)).sum::<u32>().into()
}
