//! A conversation as a chat: the messages around one line, an outline of the prompts, and the files changed.

use std::collections::HashMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Call;
use crate::base::Error;
use crate::dashboard::markdown::{self, Node};
use crate::history::{self, Entry, EntryKind};
use crate::transcript::LineRange;

/// As many as a browser draws at once without a pause.
const MESSAGES_PER_REPLY: usize = 300;
/// The rest of a longer prompt or reply is read by lines.
const MAX_TEXT_BYTES: usize = 20_000;
const OUTLINE_CHARS: usize = 140;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Place {
    id: String,
    #[serde(default)]
    line: u64,
}

/// An entry of the conversation. A call and its result are one message.
#[derive(Serialize)]
struct Message {
    lines: LineRange,
    /// In Unix seconds.
    time: Option<i64>,
    taken_back: bool,
    #[serde(flatten)]
    content: Content,
}

/// `rest` is the lines that a text leaves out.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Content {
    Prompt {
        turn: u64,
        text: String,
        rest: Option<LineRange>,
    },
    Reply {
        /// It becomes `markdown` if the message is among those sent.
        #[serde(skip)]
        text: String,
        markdown: Vec<Node>,
        rest: Option<LineRange>,
    },
    Call {
        tool: String,
        subject: String,
        /// Whether the call's own lines say more than its subject.
        has_input: bool,
        result: Option<Outcome>,
    },
    /// What happened beside the talk: a compaction, a note from the host, or a result whose call is lost.
    Mark {
        mark: &'static str,
        text: String,
        rest: Option<LineRange>,
    },
}

#[derive(Serialize)]
struct Outcome {
    lines: LineRange,
    is_empty: bool,
    failed: bool,
    exit_code: Option<i32>,
}

pub fn around_line(call: &Call) -> Result<Value> {
    let Place { id, line } = call.input()?;
    let conversation = history::open(call.home, id.parse().map_err(Error::invalid)?)?;
    let files = conversation.files_changed()?;
    let mut messages = Vec::new();
    let mut open_calls = HashMap::new();
    for entry in conversation.entries_from(1)? {
        add(entry?, &mut messages, &mut open_calls);
    }
    let prompts: Vec<_> = messages.iter().filter_map(Message::outline_row).collect();

    let wanted = messages.iter().rposition(|message| message.holds(line));
    let wanted = wanted.unwrap_or_else(|| messages.partition_point(|message| message.lines.first < line));
    let last_start = messages.len().saturating_sub(MESSAGES_PER_REPLY);
    let start = wanted.saturating_sub(MESSAGES_PER_REPLY / 2).min(last_start);
    let end = messages.len().min(start + MESSAGES_PER_REPLY);
    for message in &mut messages[start..end] {
        if let Content::Reply { text, markdown, .. } = &mut message.content {
            *markdown = markdown::parse(&call.masking.text(text), message.lines.first);
        }
    }
    let more = |count: usize, nearest: &Message| json!({ "count": count, "line": nearest.lines.first });
    let file = |file: &history::ChangedFile| json!({ "path": file.path, "edits": file.edits, "line": file.line });
    Ok(json!({
        "messages": messages[start..end],
        "earlier": messages[..start].last().map(|nearest| more(start, nearest)),
        "later": messages.get(end).map(|nearest| more(messages.len() - end, nearest)),
        "start": messages.first().map(|message| message.lines.first),
        "end": messages.last().map(|message| message.lines.first),
        "prompts": prompts,
        "files": Vec::from_iter(files.iter().map(file)),
    }))
}

/// `open_calls` has the place in `messages` of each call that still waits for its result.
fn add(entry: Entry, messages: &mut Vec<Message>, open_calls: &mut HashMap<u64, usize>) {
    let lines = entry.lines;
    let content = match entry.kind {
        EntryKind::Prompt => {
            let (text, rest) = start_of(entry.text, lines);
            Content::Prompt { turn: entry.turn, text, rest }
        }
        EntryKind::Reply => {
            let (text, rest) = start_of(entry.text, lines);
            Content::Reply { text, markdown: Vec::new(), rest }
        }
        EntryKind::Call => {
            open_calls.extend(entry.call.map(|number| (number, messages.len())));
            let has_input = entry.text.trim() != entry.subject && !entry.text.trim().is_empty();
            let subject = if entry.subject.is_empty() { one_line(&entry.text) } else { entry.subject };
            Content::Call { tool: entry.tool, subject, has_input, result: None }
        }
        EntryKind::Result => {
            let call = entry.call.and_then(|number| open_calls.remove(&number));
            if let Some(Content::Call { result, .. }) = call.map(|index| &mut messages[index].content) {
                let is_empty = entry.text.trim().is_empty();
                *result = Some(Outcome { lines, is_empty, failed: entry.failed, exit_code: entry.exit_code });
                return;
            }
            Content::Mark { mark: "result", text: entry.subject, rest: Some(lines) }
        }
        EntryKind::Note => Content::Mark { mark: "note", text: one_line(&entry.text), rest: Some(lines) },
        EntryKind::Compaction => Content::Mark { mark: "compaction", text: String::new(), rest: None },
    };
    let time = entry.time.map(|time| time.as_second());
    messages.push(Message { lines, time, taken_back: entry.is_taken_back, content });
}

impl Message {
    fn holds(&self, line: u64) -> bool {
        let line = LineRange { first: line, last: line };
        match &self.content {
            Content::Call { result: Some(result), .. } if result.lines.covers(&line) => true,
            _ => self.lines.covers(&line),
        }
    }

    fn outline_row(&self) -> Option<Value> {
        let Content::Prompt { turn, text, .. } = &self.content else { return None };
        Some(json!({ "line": self.lines.first, "turn": turn, "start": one_line(text), "taken_back": self.taken_back }))
    }
}

/// As much of an entry's text as a message holds, and the lines from the cut on.
fn start_of(mut text: String, lines: LineRange) -> (String, Option<LineRange>) {
    if text.len() <= MAX_TEXT_BYTES {
        return (text, None);
    }
    text.truncate(text.floor_char_boundary(MAX_TEXT_BYTES));
    let whole_lines = text.matches('\n').count() as u64;
    if let Some(last_break) = text.rfind('\n') {
        text.truncate(last_break);
    }
    (text, Some(LineRange { first: lines.first + whole_lines, last: lines.last }))
}

fn one_line(text: &str) -> String {
    let letters = text.split_whitespace().flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    letters.take(OUTLINE_CHARS).collect()
}
