//! The lines of a saved output, a conversation or a note. Looking at them counts neither as use nor as reading back.

use std::io::{self, BufRead, Read};
use std::num::NonZeroU64;

use anyhow::Result;
use regex::{Regex, RegexBuilder};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use crate::base::Error;
use crate::history;
use crate::outputs::Store;

const LINES_PER_REPLY: u64 = 500;
/// Read on each side of those asked for, so that a private key is known by its first or last line.
const MARGIN_LINES: u64 = 300;
/// Where a line is cut among others.
const MAX_SHOWN_BYTES: usize = 2000;
/// Far enough past the cut to hold the rest of a secret that crosses it.
const MAX_READ_BYTES: u64 = 16_000;
/// How much of one long line is shown at a time.
const PIECE_BYTES: usize = 8000;
const MAX_LONG_LINE_BYTES: u64 = 64 << 20;
const MAX_MATCHES: usize = 1000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    id: String,
    version: Option<u32>,
    first: Option<NonZeroU64>,
    count: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Piece {
    id: String,
    version: Option<u32>,
    line: NonZeroU64,
    /// The byte to start at. Without it, the piece is the one around `words`.
    start: Option<usize>,
    #[serde(default)]
    words: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wanted {
    id: String,
    version: Option<u32>,
    query: String,
}

/// A text that is open at one of its lines.
struct Text {
    reader: Box<dyn BufRead>,
    total_lines: u64,
}

/// Up to 500 lines from line `first` on, and the numbers of those that are cut.
pub fn part(call: &Call) -> Result<Value> {
    let Part { id, version, first, count } = call.input()?;
    let first = first.map_or(1, NonZeroU64::get);
    let count = count.unwrap_or(LINES_PER_REPLY).min(LINES_PER_REPLY);
    let text = Text::open(call, &id, version, first - margin_before(first))?;
    let total = text.total_lines;
    let mut lines = text.masked_lines(call, margin_before(first), count, MAX_READ_BYTES)?;
    let mut cut = Vec::new();
    for (index, line) in lines.iter_mut().enumerate() {
        if line.len() > MAX_SHOWN_BYTES {
            line.truncate(line.floor_char_boundary(MAX_SHOWN_BYTES));
            line.push('…');
            cut.push(first + index as u64);
        }
    }
    Ok(json!({ "first": first, "total": total, "lines": lines, "cut": cut }))
}

/// A piece of one line, with the bytes at which it and the piece before it start.
pub fn long_line(call: &Call) -> Result<Value> {
    let Piece { id, version, line: number, start, words } = call.input()?;
    let before = margin_before(number.get());
    let text = Text::open(call, &id, version, number.get() - before)?;
    let Some(line) = text.masked_lines(call, before, 1, MAX_LONG_LINE_BYTES)?.pop() else {
        return Err(Error::not_found(format!("{id} has no line {number}")).into());
    };
    let start = match start {
        Some(start) => start,
        None if line.len() <= PIECE_BYTES => 0,
        None => rarest_word_in(&line, &words)?.saturating_sub(PIECE_BYTES / 4),
    };
    let start = line.floor_char_boundary(start);
    let end = line.floor_char_boundary(start + PIECE_BYTES);
    let previous = line.ceil_char_boundary(start.saturating_sub(PIECE_BYTES));
    Ok(json!({ "text": &line[start..end], "start": start, "end": end, "bytes": line.len(), "previous": previous }))
}

/// The numbers of the first lines that hold the query in any case, and how many do in all.
pub fn find(call: &Call) -> Result<Value> {
    let Wanted { id, version, query } = call.input()?;
    if query.is_empty() {
        return Err(Error::invalid("the query is empty").into());
    }
    let pattern = in_any_case(&query)?;
    let mut text = Text::open(call, &id, version, 1)?;
    let mut lines = Vec::new();
    let mut total = 0u64;
    let mut number = 0u64;
    while let Some(line) = text.next_line(MAX_LONG_LINE_BYTES)? {
        number += 1;
        if pattern.is_match(&line) {
            total += 1;
            if lines.len() < MAX_MATCHES {
                lines.push(number);
            }
        }
    }
    Ok(json!({ "total": total, "lines": lines }))
}

/// A line without its terminal escapes.
pub fn plain(line: &str) -> String {
    anstream::adapter::strip_str(line.trim_end_matches('\r')).to_string()
}

impl Text {
    fn open(call: &Call, id: &str, version: Option<u32>, first: u64) -> Result<Self> {
        if let Ok(id) = id.parse() {
            let conversation = history::open(call.home, id)?;
            return Ok(Self { total_lines: conversation.lines(), reader: Box::new(conversation.text_from(first)) });
        }
        if let Ok(id) = id.parse() {
            let output = Store::new(call.home).open(id)?;
            return Ok(Self { total_lines: output.lines(), reader: Box::new(output.text_from(first)?) });
        }
        let content = call.pages()?.notes().view(id, version)?.revision.content;
        let lines_before = usize::try_from(first - 1).unwrap_or(usize::MAX);
        let rest: String = content.split_inclusive('\n').skip(lines_before).collect();
        Ok(Self { total_lines: content.lines().count() as u64, reader: Box::new(io::Cursor::new(rest)) })
    }

    /// Passes over `before` lines, and returns the start of each of the next `count`.
    fn masked_lines(mut self, call: &Call, before: u64, count: u64, max_bytes: u64) -> Result<Vec<String>> {
        let wanted = before..before + count;
        let mut joined = String::new();
        for index in 0..wanted.end + MARGIN_LINES {
            let max_bytes = if wanted.contains(&index) { max_bytes } else { MAX_READ_BYTES };
            let Some(line) = self.next_line(max_bytes)? else { break };
            joined.extend([&line, "\n"]);
        }
        let masked = call.masking.text(&joined);
        Ok(masked.lines().skip(before as usize).take(count as usize).map(String::from).collect())
    }

    /// The start of the next line, without its escapes or its line break.
    fn next_line(&mut self, max_bytes: u64) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        if (&mut self.reader).take(max_bytes).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.pop_if(|byte| *byte == b'\n').is_none() {
            self.reader.skip_until(b'\n')?;
        }
        Ok(Some(plain(&String::from_utf8_lossy(&line))))
    }
}

fn margin_before(line: u64) -> u64 {
    MARGIN_LINES.min(line - 1)
}

/// Where the word first stands that the line has least often, which says most about a hit. 0 if it has none.
fn rarest_word_in(line: &str, words: &[String]) -> Result<usize> {
    let mut found = Vec::new();
    for word in words {
        let pattern = in_any_case(word)?;
        if let Some(first) = pattern.find(line) {
            found.push((pattern.find_iter(line).count(), first.start()));
        }
    }
    Ok(found.into_iter().min().map_or(0, |(_, start)| start))
}

fn in_any_case(phrase: &str) -> Result<Regex> {
    let pattern = RegexBuilder::new(&regex::escape(phrase)).case_insensitive(true).build();
    Ok(pattern.map_err(|_| Error::invalid("the query is too long"))?)
}
