//! A host's records as text to read, with nothing in it that must stay private.
//!
//! Only the first line of an entry starts at the margin, so no quoted text can pass for a turn or a speaker.

use std::fmt::Write;

use jiff::Timestamp;
use serde_json::Value;

use super::calls::{self, MAX_SUBJECT_CHARS};
use super::private::{PRIVATE_MARK, declines_storing};
use super::state::{OpenCall, State};
use super::{Entry, EntryKind, records};
use crate::outputs;
use crate::session::SessionRef;
use crate::transcript::log::{Item, Record};
use crate::transcript::{Call, Event, LineRange, ToolKind, ToolResult};

pub const NOT_KEPT: &str = "[not kept]";
pub const COMPACTION_LINE: &str = "[The context was compacted here.]";
/// A call that was cancelled never gets a result.
const MAX_OPEN_CALLS: usize = 128;

/// Which rules find the secrets and the private parts of a text.
#[derive(Clone, Copy, PartialEq)]
pub enum Wording {
    Prompt,
    Prose,
    Code,
}

/// Writes entries, and numbers their lines, turns and calls.
pub struct TextWriter<'a> {
    session: SessionRef<'a>,
    outputs: outputs::Settings,
    pub state: State,
    /// What has been written since it was last taken, and the entries in it.
    pub text: String,
    pub entries: Vec<Entry>,
    /// What was kept of the prompts of the latest record.
    pub prompts: Vec<String>,
    time: Option<Timestamp>,
}

impl<'a> TextWriter<'a> {
    pub fn new(session: SessionRef<'a>, outputs: outputs::Settings, state: State) -> Self {
        Self { session, outputs, state, text: String::new(), entries: Vec::new(), prompts: Vec::new(), time: None }
    }

    /// Thinking, injected text and summaries are left out: they repeat the rest, and its private parts with no mark.
    pub fn write(&mut self, record: &Record) {
        self.time = record.time;
        self.prompts.clear();
        if starts_turn(record) {
            self.start_turn();
        }
        for item in record.items.iter().filter(|item| is_saved(item)) {
            match item {
                _ if self.state.privacy.withholds_turn => break,
                Item::Event(Event::Prompt(words)) | Item::Interjection(words) => self.write_prompt(words),
                Item::Event(Event::Reply(words)) => self.write_reply(words),
                Item::Event(Event::Call(call)) => self.write_call(call),
                Item::Event(Event::Result(result)) => self.write_result(result),
                Item::Event(Event::Compaction(_)) => {
                    self.entries.push(self.entry(EntryKind::Compaction));
                    self.write_line(COMPACTION_LINE);
                }
                Item::Aside(text) => self.write_aside(text),
                Item::AgentMessage { from, text } => self.write_message(from, text),
                _ => {}
            }
        }
    }

    /// Learns from a record that another conversation stores all that writing it would teach, and keeps no text.
    pub fn pass_over(&mut self, record: &Record) {
        let text = std::mem::take(&mut self.text);
        let entries = std::mem::take(&mut self.entries);
        let lines = self.state.lines;
        self.write(record);
        self.text = text;
        self.entries = entries;
        self.state.lines = lines;
    }

    /// Writes a line that belongs to no entry.
    pub fn write_line(&mut self, line: &str) {
        let _ = writeln!(self.text, "{line}");
        self.state.lines += 1;
    }

    /// Writes a note of ctxkit's own on what was left out or taken back.
    pub fn write_mark(&mut self, mark: &str) {
        self.write_entry(Entry { is_withheld: true, ..self.entry(EntryKind::Note) }, "Note", mark);
    }

    /// Writes the reply that ended a turn, if the host has not logged it yet.
    pub fn write_early_reply(&mut self, words: &str) {
        if self.state.last_reply != hash_of_reply(words) && !words.trim().is_empty() {
            let first = self.state.lines + 1;
            self.time = Some(Timestamp::now());
            self.write_reply(words);
            self.state.early_reply = Some((self.state.last_reply, LineRange { first, last: self.state.lines }));
        }
    }

    /// The lines that hold the record's reply, if that is all it says and it was written before the log had it.
    pub fn take_early_reply(&mut self, record: &Record) -> Option<LineRange> {
        let (hash, lines) = self.state.early_reply?;
        let mut items = record.items.iter().filter(|item| is_saved(item));
        match (items.next()?, items.next()) {
            (Item::Event(Event::Reply(words)), None) if hash_of_reply(words) == hash => {
                self.state.early_reply = None;
                self.state.last_reply = hash;
                Some(lines)
            }
            _ => None,
        }
    }

    /// `text` without terminal escapes, private parts and secrets.
    pub fn cleaned(&mut self, text: &str, wording: Wording) -> String {
        let stripped;
        let mut text = text;
        if has_control_characters(text) {
            stripped = anstream::adapter::strip_str(text).to_string();
            text = &stripped;
        }
        let privacy = &mut self.state.privacy;
        let public = privacy.words.hide(text, wording == Wording::Prompt);
        match wording {
            Wording::Code => privacy.secrets.mask(&public).into_owned(),
            Wording::Prompt | Wording::Prose => privacy.secrets.mask_prose(&public).into_owned(),
        }
    }

    fn start_turn(&mut self) {
        self.state.turns += 1;
        self.state.privacy.withholds_turn = false;
        self.state.early_reply = None;
        let time = self.time.map(|time| time.strftime(", %F %R UTC").to_string()).unwrap_or_default();
        self.write_line("");
        self.write_line(&format!("## Turn {}{time}", self.state.turns));
    }

    fn write_prompt(&mut self, words: &str) {
        let kept = self.cleaned(words, Wording::Prompt);
        let privacy = &mut self.state.privacy;
        privacy.has_gap |= kept.contains(PRIVATE_MARK) && !words.contains(PRIVATE_MARK);
        if declines_storing(words) {
            privacy.words.learn(words);
            privacy.withholds_turn = true;
            privacy.has_gap = true;
            self.write_entry(self.entry(EntryKind::Prompt), "User", NOT_KEPT);
        } else {
            self.write_entry(self.entry(EntryKind::Prompt), "User", &kept);
            self.prompts.push(kept);
        }
    }

    fn write_reply(&mut self, words: &str) {
        self.state.last_reply = hash_of_reply(words);
        let kept = self.cleaned(words, Wording::Prose);
        self.write_entry(self.entry(EntryKind::Reply), "Assistant", &kept);
    }

    fn write_aside(&mut self, text: &str) {
        self.state.privacy.has_run_private_command |= calls::is_kept_off_disk(text, &self.outputs);
        let is_private = self.state.privacy.has_run_private_command;
        let kept = if is_private { NOT_KEPT.into() } else { self.cleaned(text, Wording::Code) };
        self.write_entry(self.entry(EntryKind::Note), "Note", &kept);
    }

    fn write_message(&mut self, from: &str, text: &str) {
        let from = in_label(from);
        let kept = self.cleaned(text, Wording::Prose);
        let label = format!("Note (from {from})");
        self.write_entry(Entry { tool: from, ..self.entry(EntryKind::Note) }, &label, &kept);
    }

    fn write_call(&mut self, call: &Call) {
        let tool_use = self.session.host.classify(&call.name, &call.arguments, self.session.cwd);
        let arguments = calls::arguments_of(call, &tool_use);
        let is_edit = tool_use.kind() == ToolKind::Edit;
        // A script quotes the commands that it runs.
        let runs_commands =
            tool_use.kind() == ToolKind::Shell || (!is_edit && matches!(call.arguments, Value::String(_)));
        let is_private = runs_commands && calls::is_kept_off_disk(&arguments, &self.outputs);
        let privacy = &mut self.state.privacy;
        if is_private {
            privacy.has_run_private_command = true;
            privacy.output_files.extend(calls::redirection_targets(&arguments));
        }
        let may_be_private = is_private || (!is_edit && calls::may_show_private_output(&tool_use, &arguments, privacy));

        let wording = if is_edit { Wording::Code } else { Wording::Prose };
        let kept = if is_private { NOT_KEPT.into() } else { self.cleaned(&arguments, wording) };
        let subject = calls::subject_in(&kept, &tool_use).chars().take(MAX_SUBJECT_CHARS).collect::<String>();
        self.state.calls += 1;
        let number = self.state.calls;
        let open_calls = &mut self.state.open_calls;
        open_calls.retain(|open| open.id != call.id);
        open_calls.drain(..open_calls.len().saturating_sub(MAX_OPEN_CALLS - 1));
        open_calls.push(OpenCall {
            id: call.id.clone(),
            number,
            tool: tool_use.tool.clone(),
            subject: subject.clone(),
            keeps_result: !may_be_private && !calls::is_own(&tool_use),
        });
        let files = if is_edit { calls::edited_files(&kept, self.session.cwd) } else { Vec::new() };
        let entry = Entry { call: Some(number), tool: tool_use.tool, subject, files, ..self.entry(EntryKind::Call) };
        self.write_entry(entry, &format!("Call {number} ({})", in_label(&call.name)), &kept);
    }

    fn write_result(&mut self, result: &ToolResult) {
        let mut entry = self.entry(EntryKind::Result);
        let mut label = "Result".to_owned();
        // A call that was lost or left out may have been a private one.
        let mut is_kept = self.outputs.never_save.is_empty() && !self.state.privacy.has_gap;
        if let Some(index) = self.state.open_calls.iter().position(|open| open.id == result.call_id) {
            let OpenCall { number, tool, subject, keeps_result, .. } = self.state.open_calls.remove(index);
            let _ = write!(label, " {number}");
            entry = Entry { call: Some(number), tool, subject, ..entry };
            is_kept = keeps_result;
        }
        let has_status = matches!(entry.tool_kind(), ToolKind::Shell | ToolKind::JobOutput);
        let outcome = self.session.host.outcome(&result.text, result.is_error);
        entry.exit_code = result.exit_code.or(if has_status { outcome.exit_code } else { None });
        entry.failed = result.is_error || entry.exit_code.is_some_and(|code| code != 0);
        match result.exit_code {
            Some(code) if code != 0 => label += &format!(" (exit code {code})"),
            _ if entry.failed => label += " (failed)",
            _ => {}
        }
        let is_its_call = |call: &&mut Entry| call.kind == EntryKind::Call && call.call == entry.call;
        if let Some(call) = self.entries.iter_mut().rev().find(is_its_call) {
            call.failed = entry.failed;
            call.exit_code = entry.exit_code;
        }
        if entry.subject == NOT_KEPT {
            self.state.privacy.output_files.extend(calls::background_files(&result.text));
        }
        let kept = if !is_kept {
            NOT_KEPT.into()
        } else if result.has_media && result.text.is_empty() {
            "[not text]".into()
        } else {
            self.cleaned(&result.text, Wording::Code)
        };
        self.write_entry(entry, &label, &kept);
    }

    fn entry(&self, kind: EntryKind) -> Entry {
        Entry::new(kind, self.state.turns, self.time, self.state.lines + 1)
    }

    fn write_entry(&mut self, mut entry: Entry, label: &str, text: &str) {
        let mut lines = text.trim_end().lines();
        self.write_line(&format!("{label}: {}", lines.next().unwrap_or_default()));
        for line in lines {
            self.text.extend([if line.is_empty() { "" } else { "  " }, line, "\n"]);
            self.state.lines += 1;
        }
        entry.lines.last = self.state.lines;
        entry.is_withheld |= text == NOT_KEPT;
        self.entries.push(entry);
    }
}

/// Whether an item becomes an entry.
pub fn is_saved(item: &Item) -> bool {
    match item {
        Item::Event(Event::Prompt(_)) | Item::Interjection(_) => true,
        Item::Event(Event::Reply(words)) => !words.trim().is_empty(),
        Item::Event(Event::Call(_) | Event::Result(_) | Event::Compaction(_)) => true,
        Item::Aside(_) | Item::AgentMessage { .. } => true,
        _ => false,
    }
}

pub fn starts_turn(record: &Record) -> bool {
    record.items.iter().any(|item| matches!(item, Item::Event(Event::Prompt(_))))
}

/// Whether the user asks in it that the turn not be stored.
pub fn declines_turn(record: &Record) -> bool {
    record.items.iter().any(|item| match item {
        Item::Event(Event::Prompt(words)) | Item::Interjection(words) => declines_storing(words),
        _ => false,
    })
}

/// By its last line, since a hook's event joins the blocks of a reply that the log keeps apart.
fn hash_of_reply(words: &str) -> u64 {
    records::hash(words.trim().rsplit('\n').next().unwrap_or_default().trim())
}

/// A name as it can stand before the colon of a label.
fn in_label(name: &str) -> String {
    name.replace(char::is_control, " ").replace(": ", " ")
}

fn has_control_characters(text: &str) -> bool {
    // Without an early exit, the compiler checks many bytes at once.
    let is_control = |byte: u8| byte.is_ascii_control() && !matches!(byte, b'\n' | b'\t' | b'\r');
    text.bytes().fold(false, |found, byte| found | is_control(byte))
}
