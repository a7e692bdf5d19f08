//! Reading the passages that were found, and choosing what of them to show.

use std::collections::HashSet;
use std::ops::Range;

use super::class::Class;
use super::place::{Place, without_line_number};
use crate::history::{Conversation, Entry, EntryKind};
use crate::index::{self, MatchedLine, Query, Ranked};
use crate::search::time::local_date;
use crate::search::{Passage, Speaker};
use crate::transcript::ToolKind;

/// About how much of one passage is shown.
const PASSAGE_BYTES: usize = 260;
/// A passage needs room for its label and a short line.
const MIN_ROOM: usize = 110;
/// The indent and the end of a label's line.
const LABEL_LAYOUT_BYTES: usize = 3;
/// A passage with less than this share of the best one's score is left out.
const LEAST_SHARE: f32 = 0.2;
/// How far a passage that starts or ends within a line is widened, and how far a phrase may run on after it.
const MARGIN_BYTES: usize = 400;
const SUBJECT_CHARS: usize = 60;
/// So many passages with a phrase are enough to rank and show a conversation.
const ENOUGH_WITH_PHRASES: usize = 12;
/// A shorter prompt, such as "yes, do it", says nothing without the one before.
const MIN_REQUEST_BYTES: usize = 30;
const MAX_REQUESTS: usize = 2;

/// Turns the documents of one conversation back into text.
pub struct Reader<'a> {
    index: &'a index::Searcher<'a>,
    pub conversation: Conversation,
    /// The entries that have been unpacked. The store unpacks many at a time.
    entries: Vec<Entry>,
}

impl<'a> Reader<'a> {
    pub fn new(index: &'a index::Searcher<'a>, conversation: Conversation) -> Self {
        Self { index, conversation, entries: Vec::new() }
    }

    /// The first of `documents` that have the query's phrases.
    pub fn with_phrases(&mut self, documents: &[Ranked], query: &Query) -> Vec<Ranked> {
        let has_phrases = |document: &&Ranked| match self.passage_of(document) {
            Some((entry, bytes)) => {
                let start = entry.text.floor_char_boundary(bytes.start);
                let end = entry.text.floor_char_boundary(bytes.end + MARGIN_BYTES);
                query.has_phrases_before(&entry.text[start..end], bytes.len())
            }
            None => is_title(document) && query.has_phrases_in(&self.conversation.card().title),
        };
        documents.iter().filter(has_phrases).take(ENOUGH_WITH_PHRASES).copied().collect()
    }

    /// The document's entry, and its bytes in that. `None` for a title, and for what is gone or damaged.
    fn passage_of(&mut self, document: &Ranked) -> Option<(&Entry, Range<usize>)> {
        let Place { entry_line, bytes } = Place::parse(&self.index.stored(document)?)?;
        let entry = self.entry_at(entry_line)?;
        entry.text.get(bytes.clone())?;
        Some((entry, bytes))
    }

    fn entry_at(&mut self, line: u64) -> Option<&Entry> {
        if self.entries.iter().all(|entry| entry.lines.first != line) {
            self.entries.extend(self.conversation.entries_around(line).ok()?);
        }
        self.entries.iter().find(|entry| entry.lines.first == line)
    }
}

fn is_title(document: &Ranked) -> bool {
    document.class == Class::Title as u8
}

/// What the hits so far show, so that nothing is shown twice.
pub struct Shown<'a> {
    query: &'a Query,
    /// The text of each passage with the time of its entry. A fork that was saved whole has the same of both.
    originals: HashSet<(String, i64)>,
}

impl<'a> Shown<'a> {
    pub fn new(query: &'a Query) -> Self {
        Self { query, originals: HashSet::new() }
    }

    /// The first of `documents` that fit in about `room` bytes, with one passage for all that are of one entry.
    /// `None` if they are all copies, or all gone.
    pub fn best_passages(
        &mut self,
        reader: &mut Reader,
        documents: &[Ranked],
        mut room: usize,
    ) -> Option<Vec<Passage>> {
        // Each with the first line of its entry.
        let mut passages: Vec<(u64, Passage)> = Vec::new();
        let mut lines_shown = HashSet::new();
        let mut originals = Vec::new();
        let best_score = documents.iter().find(|document| !is_title(document)).map_or(0.0, |best| best.score);
        for document in documents.iter().take_while(|document| document.score >= LEAST_SHARE * best_score) {
            if room < MIN_ROOM {
                break;
            }
            let Some((entry, bytes)) = reader.passage_of(document) else { continue };
            let original = (entry.text[bytes.clone()].to_owned(), document.time);
            if entry.time.is_some() && self.originals.contains(&original) {
                continue;
            }
            originals.push(original);
            let known = passages.iter().position(|(entry_line, _)| *entry_line == entry.lines.first);
            let mut lines = numbered_lines(entry, bytes);
            if let Some(known) = known {
                lines.retain(|(number, _)| passages[known].1.lines.iter().all(|shown| shown.number != *number));
            }
            let label_bytes = if known.is_some() { 0 } else { described(entry).label().len() + LABEL_LAYOUT_BYTES };
            let chosen = self.new_lines(lines, PASSAGE_BYTES.min(room.saturating_sub(label_bytes)), &mut lines_shown);
            if chosen.is_empty() {
                continue;
            }
            room = room.saturating_sub(label_bytes + chosen.iter().map(MatchedLine::printed_bytes).sum::<usize>());
            if known.is_none() {
                passages.push((entry.lines.first, described(entry)));
            }
            let place = known.unwrap_or(passages.len() - 1);
            passages[place].1.add_lines(chosen);
        }
        self.originals.extend(originals);
        if passages.is_empty() && !documents.iter().all(is_title) {
            return None;
        }
        Some(passages.into_iter().map(|(_, passage)| passage).collect())
    }

    /// The best of `lines` within about `bytes`, leaving out those that are `shown`, to which it adds them. There are
    /// none if the matching ones are all shown.
    fn new_lines(&self, mut lines: Vec<(u64, &str)>, bytes: usize, shown: &mut HashSet<String>) -> Vec<MatchedLine> {
        lines.retain(|(_, line)| !shown.contains(without_line_number(line)));
        // Where nothing is shown yet, or there is no query, the start of the passage is better than nothing.
        if !shown.is_empty() && !self.query.is_empty() && !self.query.matches_any(&lines) {
            return Vec::new();
        }
        let chosen = self.query.lines_within(&lines, bytes);
        for (_, line) in lines.iter().filter(|(number, _)| chosen.iter().any(|it| it.number == *number)) {
            shown.insert(without_line_number(line).to_owned());
        }
        chosen
    }

    /// What the user asked for before an edit, and the start of the edit.
    pub fn edit_with_request(&self, reader: &mut Reader, edit: &Ranked) -> Vec<Passage> {
        let Some((edit, _)) = reader.passage_of(edit) else { return Vec::new() };
        let edit_line = edit.lines.first;
        let mut passages = vec![self.start_of(edit)];
        let outline = reader.conversation.outline().unwrap_or_default();
        let prompts =
            outline.iter().rev().filter(|entry| entry.kind == EntryKind::Prompt && entry.lines.first < edit_line);
        for prompt in prompts.take(MAX_REQUESTS) {
            let Some(prompt) = reader.entry_at(prompt.lines.first) else { break };
            passages.insert(0, self.start_of(prompt));
            if prompt.text.len() >= MIN_REQUEST_BYTES {
                break;
            }
        }
        passages
    }

    fn start_of(&self, entry: &Entry) -> Passage {
        let start = 0..entry.text.floor_char_boundary(PASSAGE_BYTES);
        let mut passage = described(entry);
        passage.add_lines(self.query.lines_within(&numbered_lines(entry, start), PASSAGE_BYTES));
        passage
    }
}

/// A passage of `entry` that has no lines yet.
fn described(entry: &Entry) -> Passage {
    let speaker =
        if entry.kind == EntryKind::Prompt { Some(Speaker::Prompt) } else { Class::of(entry).and_then(Class::speaker) };
    let subject = match speaker {
        Some(Speaker::Prompt | Speaker::Reply | Speaker::Command) => "",
        Some(_) if !entry.subject.is_empty() && entry.tool_kind() != ToolKind::Other => &entry.subject,
        _ => &entry.tool,
    };
    Passage {
        speaker,
        turn: Some(entry.turn),
        call: entry.call,
        date: entry.time.map(local_date),
        subject: (!subject.is_empty()).then(|| shortened(subject)),
        first_line: entry.lines.first,
        last_line: entry.lines.first,
        lines: Vec::new(),
    }
}

fn shortened(subject: &str) -> String {
    let first_line = subject.lines().next().unwrap_or_default();
    let start: String = first_line.chars().take(SUBJECT_CHARS).collect();
    if start.len() < subject.len() { start + "…" } else { start }
}

/// The lines that `bytes` of the entry's text touch, with their numbers in the conversation. Blank ones are left out.
fn numbered_lines(entry: &Entry, bytes: Range<usize>) -> Vec<(u64, &str)> {
    let text = &entry.text;
    let earliest = text.ceil_char_boundary(bytes.start.saturating_sub(MARGIN_BYTES));
    let start = text[earliest..bytes.start].rfind('\n').map_or(earliest, |at| earliest + at + 1);
    let last_character = text.floor_char_boundary(bytes.end.saturating_sub(1));
    let latest = text.floor_char_boundary(bytes.end + MARGIN_BYTES);
    let end = text[last_character..latest].find('\n').map_or(latest, |at| last_character + at);
    let first_number = entry.lines.first + memchr::memchr_iter(b'\n', &text.as_bytes()[..start]).count() as u64;
    let lines = (first_number..).zip(text[start..end.max(start)].split('\n').map(str::trim));
    lines.filter(|(_, line)| !line.is_empty()).collect()
}
