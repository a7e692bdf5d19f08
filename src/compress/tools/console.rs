//! What jest prints for a call of `console.log` or its kin: the message, perhaps a snippet, and where it was logged.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::compress::line::{Line, Reason, fold_all};
use crate::compress::outliers::odd_ones;

/// How many calls with one message stay, besides the last and odd ones, once there are more than twice as many.
const KEPT_CALLS: usize = 3;
/// `console.log` is someone looking for a value, so this many different messages of one shape all stay.
const MOST_LOGGED_VALUES: usize = 100;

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
    for calls in by_shape.values() {
        let messages: Vec<&str> = calls.iter().map(|call| &*call.message).collect();
        let is_wanted = lines[calls[0].span.start].text.ends_with(".log")
            && messages.iter().collect::<HashSet<_>>().len() <= MOST_LOGGED_VALUES;
        let odd = odd_ones(&messages);
        let mut seen = HashSet::default();
        for (position, call) in calls.iter().enumerate() {
            let is_new = seen.insert(&call.message) && is_wanted;
            let is_example = calls.len() <= 2 * KEPT_CALLS || position < KEPT_CALLS || position + 1 == calls.len();
            if is_new || is_example || odd.contains(&position) {
                for line in &mut lines[call.span.clone()] {
                    line.is_judged = true;
                }
            } else {
                fold_all(&mut lines[call.span.clone()], Reason::Similar);
            }
        }
    }
}

/// A frame, or a line of the snippet: `> 12 | code`.
fn shows_place(line: &Line) -> bool {
    line.trimmed().starts_with("at ") || line.has_gutter()
}
