//! A turn's messages and model calls, as the Harness logs them.

use serde::Deserialize;
use serde_json::Value;

use crate::agent::event::{Event, Log, TurnEnd};
use crate::memory::extract;
use crate::notes::{Call, UsageSource};
use crate::transcript::{DSH, ToolKind};

#[derive(Debug, Deserialize)]
pub struct TurnReport {
    turn: u64,
    /// `completed`, `max-tokens`, `aborted`, `error`, `blocked` or `interrupted`.
    reason: String,
    messages: Vec<Message>,
    usage: Vec<Usage>,
    /// The session's events since the last report that had any.
    #[serde(default)]
    records: Vec<Value>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    pub id: String,
    /// `user`, `assistant`, `tool` or `developer`.
    pub role: String,
    pub source: Option<Source>,
    pub content: Vec<Block>,
    pub tool_call_id: Option<String>,
    #[serde(default)]
    pub is_error: bool,
}

impl Message {
    /// Whether a person wrote it, as against the Harness or a plugin.
    pub fn is_human(&self) -> bool {
        self.role == "user" && self.source.as_ref().is_none_or(|source| source.kind == "user")
    }

    pub fn text(&self) -> String {
        let texts =
            self.content.iter().filter_map(|block| if let Block::Text { text } = block { Some(&**text) } else { None });
        texts.collect::<Vec<_>>().join("\n")
    }
}

#[derive(Debug, Deserialize)]
pub struct Source {
    pub kind: String,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Block {
    Text {
        text: String,
    },
    ToolCall {
        id: String,
        name: String,
        /// JSON text.
        arguments: String,
    },
    #[serde(other)]
    Other,
}

/// One model call. The counts are disjoint.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Usage {
    pub turn: u64,
    pub step: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub cache_read_tokens: u64,
    pub cache_write_tokens: u64,
}

impl Usage {
    pub fn call(&self) -> Call {
        Call {
            turn: Some(self.turn),
            step: Some(self.step),
            input_tokens: self.input_tokens,
            cache_read_tokens: self.cache_read_tokens,
            cache_write_tokens: self.cache_write_tokens,
            output_tokens: self.output_tokens,
            source: UsageSource::Provider,
        }
    }
}

impl TurnReport {
    pub fn events(self) -> Vec<Event> {
        let end = TurnEnd::Whole { turn: self.to_capture(), number: self.turn };
        let usage = Event::Usage(self.usage.iter().map(Usage::call).collect());
        logged(self.records).into_iter().chain([usage, Event::TurnEnd(end)]).collect()
    }

    fn to_capture(&self) -> extract::Turn {
        let mut messages = Vec::new();
        for message in self.messages.iter().filter(|message| message.is_human() || message.role == "assistant") {
            messages.push(extract::Message {
                role: message.role.clone(),
                text: Some(message.text()),
                ..Default::default()
            });
            for block in &message.content {
                let Block::ToolCall { id, name, arguments } = block else { continue };
                let result = self.messages.iter().find(|result| result.tool_call_id.as_ref() == Some(id));
                let (text, is_error) = (result.map(Message::text), result.is_some_and(|result| result.is_error));
                let used = DSH.classify(name, &serde_json::from_str(arguments).unwrap_or_default(), "".as_ref());
                let subject_of = |kinds: &[ToolKind]| kinds.contains(&used.kind()).then(|| used.subject.clone());
                messages.push(extract::Message {
                    role: "tool".into(),
                    name: Some(name.clone()),
                    command: subject_of(&[ToolKind::Shell]),
                    paths: subject_of(&[ToolKind::Read, ToolKind::Edit]).into_iter().collect(),
                    is_error,
                    exit_code: text
                        .as_ref()
                        .and_then(|text| DSH.outcome(text, false).exit_code)
                        .filter(|code| *code != 0)
                        .map(Into::into),
                    text,
                    ..Default::default()
                });
            }
        }
        extract::Turn { status: self.reason.clone(), messages }
    }
}

pub fn logged(records: Vec<Value>) -> Option<Event> {
    (!records.is_empty()).then_some(Event::Logged(Log::Records(records)))
}
