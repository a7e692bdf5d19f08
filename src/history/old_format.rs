//! Conversations of version 0.1, which were saved outputs that a journal listed.
//!
//! One is moved to its session's folder when it is first read or saved. Its text stays as it is, line for line.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use bstr::ByteSlice;
use jiff::Timestamp;
use serde::Deserialize;

use super::calls::{self, MAX_SUBJECT_CHARS};
use super::file::{self, Contents, Stored};
use super::records::{Mark, Marks};
use super::state::{OpenCall, State};
use super::text::{COMPACTION_LINE, NOT_KEPT};
use super::{Entry, EntryKind, changes, entry, title};
use crate::base::home::Home;
use crate::base::{ErrorKind, Lock, files};
use crate::outputs::{OutputId, Store};
use crate::session::{self, Card, SessionId, TitleSource};
use crate::transcript::log::Position;
use crate::transcript::{Host, ToolKind, ToolUse};

/// The hex digits of one record's key.
const KEY_DIGITS: usize = 16;

/// One line of the journal.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Save {
    part: Option<String>,
    lines: u64,
    /// The keys of the records that it dealt with, one after the other.
    records: String,
    position: Option<Position>,
    numbering: Numbering,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Numbering {
    turns: u64,
    calls: u64,
    open_calls: Vec<OpenCall>,
    has_run_private_command: bool,
}

/// A conversation in the present format.
#[derive(Default)]
struct Converted {
    file: Vec<u8>,
    keys: Vec<u64>,
    first_prompt: Option<String>,
    has_text: bool,
}

/// Whether the old format holds any text of the conversation.
pub fn has_text(home: &Home, id: SessionId) -> bool {
    let store = Store::new(home);
    let saves = read_journal(&store, id).ok().flatten().unwrap_or_default();
    saves.iter().filter_map(part_of).any(|part| store.listing(part).is_some())
}

/// The conversation's file. One of the old format is moved first, or converted in memory where that fails.
pub fn open_in_any_format(home: &Home, id: SessionId) -> io::Result<Option<Stored>> {
    let path = file::path(home, id);
    if !path.exists() && Store::new(home).old_journal_path(id).exists() {
        let moved = session::lock(home, id).map_err(io::Error::from).and_then(|lock| migrate(&lock, home, id));
        if moved.is_err() && !path.exists() {
            return Ok(convert(home, id)?.map(|converted| Stored::InMemory(converted.file)));
        }
    }
    match File::open(path) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => Ok(None),
        file => Ok(Some(Stored::OnDisk(file?))),
    }
}

/// Moves the conversation to the present format, if it is in the old one. A killed move is finished by the next.
pub fn migrate(lock: &Lock, home: &Home, id: SessionId) -> io::Result<()> {
    let store = Store::new(home);
    if !store.old_journal_path(id).exists() {
        return Ok(());
    }
    // One that has expired whole starts afresh, so that an import can bring it back.
    if !file::path(home, id).exists()
        && let Some(converted) = convert(home, id)?.filter(|converted| converted.has_text)
    {
        let mut marks = Marks::load(home, id, 0)?;
        for key in converted.keys {
            marks.add(Mark { key, ..Mark::default() });
        }
        marks.store()?;
        // Synced, since the old copy goes next.
        files::replace_file(&file::path(home, id), &converted.file)?;
        if let Some(mut card) = Card::load(home, id) {
            card.title_source = TitleSource::StandIn;
            title::offer(&mut card, &converted.first_prompt.unwrap_or_default(), TitleSource::Prompt);
            card.store(lock, home, id)?;
        }
        changes::journal(home).add(id)?;
    }
    store.remove_old_conversation(id)
}

fn convert(home: &Home, id: SessionId) -> io::Result<Option<Converted>> {
    let store = Store::new(home);
    let Some(saves) = read_journal(&store, id)? else { return Ok(None) };
    let card = Card::load(home, id).unwrap_or_default();
    let mut parser = Parser { card: &card, turn: 0, time: None, calls: Vec::new() };
    let mut converted = Converted::default();
    let mut state = State::default();
    for save in saves {
        let keys = save.records.as_bytes().chunks(KEY_DIGITS);
        converted.keys.extend(keys.filter_map(|key| u64::from_str_radix(key.to_str().ok()?, 16).ok()));
        let text = text_of(&store, &save)?;
        let mut entries = parser.entries(&text, state.lines + 1);
        for entry in &mut entries {
            let text = std::mem::take(&mut entry.text);
            if entry.kind == EntryKind::Prompt && entry.is_withheld {
                state.privacy.has_gap = true;
            } else if entry.kind == EntryKind::Prompt {
                converted.first_prompt.get_or_insert(text);
            }
        }
        converted.has_text |= !text.is_empty();
        state.lines += save.lines;
        state.records = converted.keys.len() as u64;
        state.position = save.position.or(state.position);
        state.turns = save.numbering.turns;
        state.calls = save.numbering.calls;
        state.open_calls = save.numbering.open_calls;
        state.privacy.has_run_private_command = save.numbering.has_run_private_command;
        let contents = if text.is_empty() { Contents::Gone } else { Contents::Entries(entries) };
        converted.file.extend(file::encode(&contents, &text, save.lines, &state)?);
    }
    Ok(Some(converted))
}

/// `None` if there is no journal. A line that a full disk cut short is left out.
fn read_journal(store: &Store, id: SessionId) -> io::Result<Option<Vec<Save>>> {
    match fs::read(store.old_journal_path(id)) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(bytes?.lines().flat_map(serde_json::from_slice).collect())),
    }
}

fn part_of(save: &Save) -> Option<OutputId> {
    save.part.as_ref()?.parse().ok()
}

/// Empty if the save had no text, or if that has expired.
fn text_of(store: &Store, save: &Save) -> io::Result<String> {
    let mut text = String::new();
    match part_of(save).map(|part| store.open(part)) {
        Some(Err(err)) if err.kind() != ErrorKind::NotFound => return Err(err.into()),
        Some(Ok(output)) => drop(output.original()?.read_to_string(&mut text)?),
        _ => {}
    }
    Ok(text)
}

/// Finds the entries in the text by their labels, which alone start at the margin.
struct Parser<'a> {
    card: &'a Card,
    turn: u64,
    time: Option<Timestamp>,
    /// The calls whose results have not come yet.
    calls: Vec<Entry>,
}

impl Parser<'_> {
    fn entries(&mut self, text: &str, first_line: u64) -> Vec<Entry> {
        let lines: Vec<&str> = text.split_terminator('\n').collect();
        let mut entries: Vec<Entry> = Vec::new();
        let mut number = first_line;
        for block in lines.chunk_by(|_, next| next.is_empty() || next.starts_with(' ')) {
            let length = block.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
            if let Some(mut entry) = self.entry(&block[..length], number) {
                entry.lines.last = number + length as u64 - 1;
                let is_its_call = |call: &&mut Entry| call.kind == EntryKind::Call && call.call == entry.call;
                if let Some(call) = entries.iter_mut().rev().find(is_its_call) {
                    call.failed = entry.failed;
                    call.exit_code = entry.exit_code;
                }
                entries.push(entry);
            }
            number += block.len() as u64;
        }
        entries
    }

    fn entry(&mut self, lines: &[&str], number: u64) -> Option<Entry> {
        let first = *lines.first()?;
        if let Some(heading) = first.strip_prefix("## Turn ") {
            let (turn, time) = heading.split_once(", ").unwrap_or((heading, ""));
            self.turn = turn.parse().unwrap_or(self.turn);
            self.time = time.replace(" UTC", ":00Z").replace(' ', "T").parse().ok();
            return None;
        }
        let label = first.split_once(": ").map_or(first, |(label, _)| label);
        let (label, remark) = label.split_once(" (").map_or((label, ""), |(it, rest)| (it, rest.trim_end_matches(')')));
        let (speaker, call) =
            label.split_once(' ').map_or((label, None), |(speaker, call)| (speaker, call.parse().ok()));
        let kind = match speaker {
            "User" => EntryKind::Prompt,
            "Assistant" => EntryKind::Reply,
            "Call" => EntryKind::Call,
            "Result" => EntryKind::Result,
            "Note" => EntryKind::Note,
            _ if first == COMPACTION_LINE => EntryKind::Compaction,
            _ => return None,
        };
        let text = entry::without_label(&lines.join("\n"));
        let mut entry =
            Entry { call, is_withheld: text == NOT_KEPT, text, ..Entry::new(kind, self.turn, self.time, number) };
        match kind {
            EntryKind::Call => self.describe_call(&mut entry, remark),
            EntryKind::Result => self.describe_result(&mut entry, remark),
            _ => {}
        }
        Some(entry)
    }

    fn describe_call(&mut self, call: &mut Entry, tool: &str) {
        let tool_use = ToolUse::of_any_host(tool, String::new(), None);
        call.subject = calls::subject_in(&call.text, &tool_use).chars().take(MAX_SUBJECT_CHARS).collect();
        if tool_use.kind() == ToolKind::Edit {
            call.files = calls::edited_files(&call.text, Path::new(&self.card.cwd));
        }
        call.tool = tool_use.tool;
        self.calls.push(call.clone());
    }

    fn describe_result(&mut self, result: &mut Entry, status: &str) {
        if let Some(index) = self.calls.iter().position(|call| call.call == result.call) {
            let call = self.calls.remove(index);
            result.tool = call.tool;
            result.subject = call.subject;
        }
        result.exit_code = status.strip_prefix("exit code ").and_then(|code| code.parse().ok());
        if let Some(host) = Host::named(&self.card.host)
            && result.tool_kind() == ToolKind::Shell
        {
            result.exit_code = result.exit_code.or(host.outcome(&result.text, !status.is_empty()).exit_code);
        }
        result.failed = !status.is_empty() || result.exit_code.is_some_and(|code| code != 0);
    }
}
