//! A saved output as the masked passages that a search finds.

use std::io::{self, BufRead, Read};

use anyhow::Result;

use crate::index::Document;
use crate::outputs::read::LineRange;
use crate::outputs::{OutputId, Store};
use crate::secrets;

/// A passage, which is what a search finds, ends at either limit.
const PASSAGE_LINES: usize = 30;
const PASSAGE_BYTES: usize = 3000;
/// Of a larger output, this much is indexed at each end.
const END_BYTES: u64 = 8 << 20;
/// Of a longer line, only the start is indexed.
const LINE_BYTES: u64 = 4 << 20;
/// Enough to see the start of a private key that reaches into a passage.
const MASK_CONTEXT_LINES: u64 = 200;
const MASK_CONTEXT_LINE_BYTES: u64 = 1 << 16;

/// Each stores its range of lines.
pub fn of(store: &Store, id: OutputId) -> Result<Vec<Document>> {
    let output = store.open(id)?;
    let middle = END_BYTES..output.bytes().saturating_sub(END_BYTES);
    let mut head = Vec::new();
    let mut tail = Vec::new();
    let mut skipped = 0;
    let mut offset = 0;
    let mut text = output.text_from(1)?;
    while let Some((line, bytes)) = start_of_line(&mut text, LINE_BYTES)? {
        let start = offset;
        offset += bytes;
        match (start < middle.start, offset <= middle.end) {
            (true, _) => head.push(line),
            (false, true) => skipped += 1,
            (false, false) if skipped == 0 => head.push(line),
            (false, false) => tail.push(line),
        }
    }
    let tail_start = head.len() + skipped + 1;
    Ok(split(&masked(head), 1).into_iter().chain(split(&masked(tail), tail_start)).collect())
}

/// The masked lines of one passage, if the output can be read.
pub fn text(store: &Store, id: OutputId, range: LineRange) -> Option<String> {
    let from = range.first.saturating_sub(MASK_CONTEXT_LINES).max(1);
    let mut original = store.open(id).ok()?.text_from(from).ok()?;
    let text = masked((from..range.last + MASK_CONTEXT_LINES).map_while(|number| {
        let limit = if (range.first..=range.last).contains(&number) { LINE_BYTES } else { MASK_CONTEXT_LINE_BYTES };
        Some(start_of_line(&mut original, limit).ok()??.0)
    }));
    let passage = text.split_inclusive('\n').take((range.last + 1 - from) as usize);
    Some(passage.skip((range.first - from) as usize).collect())
}

/// Up to `limit` bytes of the next line, without its end, and the size of all of it.
fn start_of_line(text: &mut impl BufRead, limit: u64) -> io::Result<Option<(Vec<u8>, u64)>> {
    let mut line = Vec::new();
    let mut bytes = text.take(limit).read_until(b'\n', &mut line)?;
    if line.pop_if(|last| *last == b'\n').is_none() {
        bytes += text.skip_until(b'\n')?;
    }
    Ok((bytes > 0).then_some((line, bytes as u64)))
}

/// The lines as one text, without escapes or secrets.
fn masked(lines: impl IntoIterator<Item = Vec<u8>>) -> String {
    let mut text = String::new();
    for line in lines {
        let line = String::from_utf8_lossy(&line);
        if line.contains('\x1b') {
            text.extend(anstream::adapter::strip_str(&line));
        } else {
            text.push_str(&line);
        }
        text.push('\n');
    }
    secrets::mask(&text).into_owned()
}

fn split(text: &str, first_line: usize) -> Vec<Document> {
    let mut passages = Vec::new();
    let mut passage = String::new();
    let mut first = first_line;
    let mut lines = (first_line..).zip(text.split_inclusive('\n')).peekable();
    while let Some((number, line)) = lines.next() {
        passage.push_str(line);
        if number + 1 - first == PASSAGE_LINES || passage.len() >= PASSAGE_BYTES || lines.peek().is_none() {
            let stored = format!("{first}-{number}");
            passages.push(Document { text: std::mem::take(&mut passage), stored, ..Document::default() });
            first = number + 1;
        }
    }
    passages
}
