//! What jest prints for a call of `console.log` or its kin: the message, perhaps a snippet, and where it was logged.

use std::ops::Range;

use foldhash::HashMap;

use crate::compress::line::{Line, Reason, fold_all};
use crate::compress::outliers::odd_ones;

/// How many calls with one message stay, besides the last and odd ones, once there are more than twice as many.
const KEPT_CALLS: usize = 3;

struct Call {
    span: Range<usize>,
    message: String,
}

pub fn recognises(text: &str) -> bool {
    let method = text.strip_prefix("  ").and_then(|text| text.trim_ascii_start().strip_prefix("console."));
    matches!(method, Some("log" | "info" | "debug" | "warn" | "error"))
}

pub fn apply(lines: &mut [Line]) {
    let mut by_shape = HashMap::<Vec<u64>, Vec<Call>>::default();
    let mut start = 0;
    while let Some(skipped) = lines[start..].iter().position(|line| recognises(&line.text)) {
        start += skipped;
        let is_within = |line: &&Line| line.is_blank() || line.indent() > lines[start].indent();
        let end = start + 1 + lines[start + 1..].iter().take_while(is_within).count();
        let message = lines[start..end].iter().filter(|line| !line.is_blank() && !shows_place(line));
        let shape = message.clone().map(|line| line.traits().shape).collect();
        let message = message.map(|line| &*line.text).collect();
        by_shape.entry(shape).or_default().push(Call { span: start..end, message });
        start = end;
    }
    for calls in by_shape.values().filter(|calls| calls.len() > 2 * KEPT_CALLS) {
        let odd = odd_ones(&calls.iter().map(|call| &*call.message).collect::<Vec<_>>());
        for position in (KEPT_CALLS..calls.len() - 1).filter(|position| !odd.contains(position)) {
            fold_all(&mut lines[calls[position].span.clone()], Reason::Similar);
        }
    }
}

/// A frame, or a line of the snippet: `> 12 | code`.
fn shows_place(line: &Line) -> bool {
    let after_gutter = line.text.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, ' ' | '>'));
    line.trimmed().starts_with("at ") || after_gutter.starts_with('|')
}
