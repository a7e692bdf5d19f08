//! One thing that was said or done in a conversation.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::session::SessionId;
use crate::transcript::{LineRange, ToolKind, ToolUse};

/// Who speaks in an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    /// The user's own words.
    Prompt,
    Reply,
    Call,
    Result,
    /// News from neither the user nor the model: another agent's message, a background task's report, or our own mark.
    Note,
    Compaction,
}

/// A prompt, a reply, a call, a result or a note.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub kind: EntryKind,
    /// Counted from 1. What comes before the first prompt is in turn 0.
    pub turn: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<Timestamp>,
    /// Its place in the conversation's text.
    pub lines: LineRange,
    /// The number of the call, which its result has too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call: Option<u64>,
    /// The common name of the tool, or the agent that sent a note.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub tool: String,
    /// The start of the call's command, its file or its pattern.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub subject: String,
    /// The files that an edit changes, relative to the session's folder if they are in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub failed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exit_code: Option<i32>,
    /// Its text is only a mark for what was left out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_withheld: bool,
    /// The user rewound its turn.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_taken_back: bool,
    /// The conversation that stores it, if this one is a fork that only shares it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shared_from: Option<SessionId>,
    /// Its lines, without their label and indent.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
}

impl Entry {
    /// An entry of one line, with nothing else known of it yet.
    pub(super) fn new(kind: EntryKind, turn: u64, time: Option<Timestamp>, line: u64) -> Self {
        Self {
            kind,
            turn,
            time,
            lines: LineRange::starting_at(line, 1),
            call: None,
            tool: String::new(),
            subject: String::new(),
            files: Vec::new(),
            failed: false,
            exit_code: None,
            is_withheld: false,
            is_taken_back: false,
            shared_from: None,
            text: String::new(),
        }
    }

    pub fn tool_kind(&self) -> ToolKind {
        ToolUse { tool: self.tool.clone(), ..ToolUse::default() }.kind()
    }
}

/// An entry's text, from its lines as the conversation holds them.
pub(super) fn without_label(lines: &str) -> String {
    let mut text = String::with_capacity(lines.len());
    let mut lines = lines.strip_suffix('\n').unwrap_or(lines).split('\n');
    text += lines.next().and_then(|first| first.split_once(": ")).map_or("", |(_, words)| words);
    for line in lines {
        text.push('\n');
        text += line.strip_prefix("  ").unwrap_or(line);
    }
    text
}
