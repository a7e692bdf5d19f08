//! Shortening a line that is too long to show whole.

use std::borrow::Cow;
use std::ops::Range;

use super::line::{Line, span_in};
use super::outliers::odd_items;

pub const CUT_MARK: &str = "[… cut from line ";
/// How much stays on each side of a match.
pub const AROUND_BYTES: usize = 200;
const FAILURE_STEMS: [&str; 8] = ["error", "Error", "ERROR", "fail", "FAIL", "panic", "错误", "失败"];
/// What divides the items of a list in JSON, Python, SQL and HTML.
const ITEM_DIVIDERS: [&str; 5] = ["},{", "}, {", "),(", "), (", "</tr>"];
const LEAST_ITEMS: usize = 16;
/// A cut moves this far at most to spare a word: half of a secret is past masking.
const LONGEST_WORD: usize = 100;
/// A longer run of letters and digits is encoded data, not a word.
const SHORTEST_BLOB: usize = 2000;

pub fn mark(number: u64) -> String {
    format!("{CUT_MARK}{number} …]")
}

pub struct Cuts<'a> {
    /// What was searched for, in lower case.
    words: Vec<String>,
    /// The whole texts of the lines that are cut, by index, so that no cut is made in the mark of another.
    wholes: Vec<(usize, Cow<'a, str>)>,
}

impl<'a> Cuts<'a> {
    pub fn around(words: Vec<String>) -> Self {
        Self { words, wholes: Vec::new() }
    }

    /// Cuts each line to `limit` bytes, in place of any earlier cut.
    pub fn apply(&mut self, lines: &mut [Line<'a>], limit: usize) {
        for (at, whole) in self.wholes.drain(..) {
            lines[at].text = whole;
        }
        for (at, line) in lines.iter_mut().enumerate().filter(|(_, line)| line.text.len() > limit) {
            let short = cut(&line.text, line.number, limit, &self.words).into();
            self.wholes.push((at, std::mem::replace(&mut line.text, short)));
        }
    }

    pub fn is_any_shown(&self, lines: &[Line]) -> bool {
        self.wholes.iter().any(|(at, _)| lines[*at].is_shown())
    }
}

/// Keeps a window around each match. Without one, it keeps the start, the end, and what stands out between them.
fn cut(text: &str, number: u64, limit: usize, words: &[String]) -> String {
    let mark = mark(number);
    let room = limit.saturating_sub(2 * mark.len()).max(limit / 4);
    let matches = matches(text, words);
    let (head, tail) = if matches.is_empty() { (room / 2, room / 4) } else { (room / 8, 0) };
    let mut kept = vec![0..head, text.len() - tail..text.len()];
    let mut left = room - head - tail + mark.len();
    let spots = if matches.is_empty() { notable_spots(text, head..text.len() - tail) } else { matches };
    for spot in spots {
        if kept.iter().any(|span| span.start <= spot.start && spot.end <= span.end) {
            continue;
        }
        let Some(free @ 1..) = left.checked_sub(mark.len()) else { break };
        let width = free.min(spot.len() + 2 * AROUND_BYTES);
        let start = spot.start.saturating_sub(width.saturating_sub(spot.len()) / 2);
        kept.push(start..text.len().min(start + width));
        left = free - width;
    }
    if kept.len() == 2 {
        kept[0].end += room - head - tail;
    }
    kept.sort_by_key(|span| span.start);
    kept.dedup_by(|next, span| {
        let overlaps = next.start <= span.end;
        span.end = if overlaps { span.end.max(next.end) } else { span.end };
        overlaps
    });
    kept.into_iter().map(|span| whole_words(text, span)).collect::<Vec<_>>().join(&mark)
}

fn matches(text: &str, words: &[String]) -> Vec<Range<usize>> {
    let lower = if words.is_empty() { String::new() } else { text.to_ascii_lowercase() };
    let mut found: Vec<(usize, Range<usize>)> = Vec::new();
    for word in words {
        found.extend(lower.match_indices(word.as_str()).map(|(at, _)| at..at + word.len()).take(32).enumerate());
    }
    // The first match of every word before the second of any.
    found.sort_by_key(|(turn, _)| *turn);
    found.into_iter().map(|(_, span)| span).collect()
}

/// The odd items of a list, then the first word of failure.
fn notable_spots(text: &str, middle: Range<usize>) -> Vec<Range<usize>> {
    let divider = ITEM_DIVIDERS.iter().find(|divider| text.matches(**divider).nth(LEAST_ITEMS).is_some());
    let items: Vec<&str> = divider.map(|divider| text.split(divider).collect()).unwrap_or_default();
    let mut spots: Vec<_> = odd_items(&items).into_iter().map(|at| span_in(text, items[at])).collect();
    spots.retain(|spot| middle.start < spot.end && spot.start < middle.end && spot.start > 0);
    let from = text.ceil_char_boundary(middle.start);
    let failure = FAILURE_STEMS.iter().filter_map(|stem| text[from..].find(stem)).min();
    spots.extend(failure.map(|at| from + at..from + at + AROUND_BYTES / 2));
    spots
}

/// The text of `span`, less a word that either of its ends would halve.
fn whole_words(text: &str, span: Range<usize>) -> &str {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "+/=_-".contains(c);
    let start = text.ceil_char_boundary(span.start);
    let end = text.floor_char_boundary(span.end).max(start);
    let mut part = &text[start..end];
    let runs_on = |outside: &mut dyn Iterator<Item = char>| {
        (1..SHORTEST_BLOB).contains(&outside.take(SHORTEST_BLOB).take_while(|c| is_in_word(*c)).count())
    };
    let spares = |rest: &str, part: &str| part.len() - rest.len() <= LONGEST_WORD;
    if runs_on(&mut text[..start].chars().rev()) && spares(part.trim_start_matches(is_in_word), part) {
        part = part.trim_start_matches(is_in_word);
    }
    if runs_on(&mut text[end..].chars()) && spares(part.trim_end_matches(is_in_word), part) {
        part = part.trim_end_matches(is_in_word);
    }
    part
}
