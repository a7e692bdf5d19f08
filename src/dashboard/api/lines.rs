//! The lines of a saved output or a conversation. Looking at them counts neither as use nor as reading back.

use std::io::{self, BufRead, Read};
use std::num::NonZeroU64;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use crate::base::home::Home;
use crate::history;
use crate::notes::invalid;
use crate::outputs::Store;

const LINES_PER_REPLY: u64 = 500;
/// Read on each side of those asked for, so that a private key is known by its first or last line.
const MARGIN_LINES: u64 = 300;
const MAX_SHOWN_BYTES: usize = 2000;
/// Far enough past the cut to hold the rest of a secret that crosses it.
const MAX_READ_BYTES: u64 = 16_000;
const MAX_MATCHES: usize = 1000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    id: String,
    first: Option<NonZeroU64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wanted {
    id: String,
    query: String,
}

/// Up to 500 lines, from line `first` on.
pub fn original(call: &Call) -> Result<Value> {
    let Part { id, first } = call.input()?;
    let first = first.map_or(1, NonZeroU64::get);
    let before = MARGIN_LINES.min(first - 1);
    let (mut text, total) = open(call.home, &id, first - before)?;
    let lines = std::iter::from_fn(|| next_line(&mut text, MAX_READ_BYTES).transpose());
    let lines = lines.take((before + LINES_PER_REPLY + MARGIN_LINES) as usize).map(|line| line.map(|line| line + "\n"));
    let joined = lines.collect::<io::Result<String>>()?;
    let masked = call.masking.text(&joined);
    let shown = Vec::from_iter(masked.lines().skip(before as usize).take(LINES_PER_REPLY as usize).map(cut));
    Ok(json!({ "first": first, "total": total, "lines": shown }))
}

/// The numbers of the first lines that hold the query in any case, and how many do in all.
pub fn find(call: &Call) -> Result<Value> {
    let Wanted { id, query } = call.input()?;
    if query.is_empty() {
        return Err(invalid("the query is empty"));
    }
    let ((mut text, _), query) = (open(call.home, &id, 1)?, query.to_lowercase());
    let (mut lines, mut total, mut number) = (Vec::new(), 0u64, 0u64);
    while let Some(line) = next_line(&mut text, u64::MAX)? {
        number += 1;
        if line.to_lowercase().contains(&query) {
            total += 1;
            lines.extend((lines.len() < MAX_MATCHES).then_some(number));
        }
    }
    Ok(json!({ "total": total, "lines": lines }))
}

/// The text from line `first` on, and the number of lines in the whole.
fn open(home: &Home, id: &str, first: u64) -> Result<(Box<dyn BufRead>, u64)> {
    if let Ok(id) = id.parse() {
        let conversation = history::open(home, id)?;
        let total = conversation.lines();
        return Ok((Box::new(conversation.text_from(first)), total));
    }
    let output = Store::new(home).open(id.parse().map_err(invalid)?)?;
    let total = output.lines();
    Ok((Box::new(output.text_from(first)?), total))
}

/// The start of the next line, without its escapes or its line break.
fn next_line(text: &mut impl BufRead, max_bytes: u64) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if text.take(max_bytes).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|byte| *byte == b'\n').is_none() {
        text.skip_until(b'\n')?;
    }
    Ok(Some(plain(&String::from_utf8_lossy(&line))))
}

pub fn plain(line: &str) -> String {
    anstream::adapter::strip_str(line.trim_end_matches('\r')).to_string()
}

fn cut(line: &str) -> String {
    let start = &line[..line.floor_char_boundary(MAX_SHOWN_BYTES)];
    format!("{start}{}", if start.len() < line.len() { "…" } else { "" })
}
