//! The lines of a private key. A log may put a prefix on each, and may hold only its start or only its end.

use std::ops::Range;

use super::word::{is_random, longest_run};
use super::{shift, tail};

const MAX_KEY_BYTES: usize = 16 << 10;
/// Only the last line of a key is shorter.
const LEAST_LINE_BYTES: usize = 16;
/// How many lines of fields, such as `Proc-Type`, may follow the header.
const MAX_FIELD_LINES: usize = 5;

/// Whether the "PRIVATE KEY" after `before` is that of a header, and not of a footer.
pub fn is_header(before: &str) -> bool {
    tail(before, 40).rsplit("-----").next().is_some_and(|start| start.starts_with("BEGIN"))
}

/// The encoded part of each line of the key whose header or footer `anchor` is in.
pub fn lines(text: &str, anchor: Range<usize>) -> Vec<Range<usize>> {
    let before = &text[..anchor.start];
    if is_header(before) {
        return after_header(&text[anchor.end..]).into_iter().map(|line| shift(line, anchor.end)).collect();
    }
    let footer = tail(before, 40).rfind("-----END").map(|at| before.len() - tail(before, 40).len() + at);
    footer.map(|footer| before_footer(&text[..footer])).unwrap_or_default()
}

fn encoded_end(line: &str) -> Range<usize> {
    let is_encoded = |c: char| c.is_ascii_alphanumeric() || "+/=\\".contains(c);
    let end = line.trim_end_matches(|c| !is_encoded(c)).len();
    line[..end].trim_end_matches(is_encoded).len()..end
}

fn after_header(body: &str) -> Vec<Range<usize>> {
    let mut lines = Vec::<Range<usize>>::new();
    let mut offset = 0;
    let mut spare = MAX_FIELD_LINES;
    let body = &body[..body.floor_char_boundary(MAX_KEY_BYTES)];
    let (body, closed) = body.split_once("-----").map_or((body, false), |(key, _)| (key, true));
    let mut rest = body.split_inclusive('\n').peekable();
    while let Some(line) = rest.next() {
        let mut encoded = encoded_end(line);
        let is_last = closed && !lines.is_empty() && rest.peek().is_none_or(|next| !next.ends_with('\n'));
        if offset == 0 && longest_run(line) >= LEAST_LINE_BYTES {
            // The whole key on the header's line, with its breaks escaped or turned into spaces.
            encoded.start = 0;
        }
        let is_key = encoded.len() >= LEAST_LINE_BYTES && (spare > 0 || is_random(&line[encoded.clone()]));
        if is_key || (is_last && !encoded.is_empty() && line.ends_with('\n')) {
            lines.push(shift(encoded, offset));
            spare = 2;
        } else if spare == 0 && !closed {
            break;
        } else {
            // Up to a footer, the lines of another process may come between those of the key.
            spare = spare.saturating_sub(1);
        }
        offset += line.len();
    }
    lines
}

/// For a key whose header is gone, as after `tail`.
fn before_footer(text: &str) -> Vec<Range<usize>> {
    let body = tail(text, MAX_KEY_BYTES).rsplit("-----").next().unwrap_or_default();
    let mut lines = Vec::new();
    let mut end = text.len();
    // The first is the start of the footer's own line, and the second may be short.
    for (index, line) in body.rsplit('\n').enumerate() {
        let start = end - line.len();
        let encoded = encoded_end(line);
        if is_random(&line[encoded.clone()]) || index == 1 {
            lines.push(shift(encoded, start));
        } else if index > 1 {
            break;
        }
        end = start.saturating_sub(1);
    }
    if lines.iter().any(|line| is_random(&text[line.clone()])) { lines } else { Vec::new() }
}
