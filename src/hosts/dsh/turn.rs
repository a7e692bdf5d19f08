//! A turn's messages and model calls, as the Harness logs them.

use serde::Deserialize;

use crate::agent::event::{Event, TurnEnd};
use crate::memory::extract;
use crate::notes::{ModelCall, UsageSource};
use crate::transcript::{DSH, ToolKind};

/// What the script tells of a turn that has ended.
#[derive(Debug, Deserialize)]
pub struct TurnReport {
    turn: u64,
    /// `completed`, `max-tokens`, `aborted`, `error`, `blocked` or `interrupted`.
    reason: String,
    messages: Vec<Message>,
    usage: Vec<Usage>,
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
    pub fn call(&self) -> ModelCall {
        ModelCall {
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
        vec![usage, Event::TurnEnd(end)]
    }

    fn to_capture(&self) -> extract::Turn {
        let mut messages = Vec::new();
        for message in self.messages.iter().filter(|message| message.is_human() || message.role == "assistant") {
            let role = message.role.clone();
            messages.push(extract::Message { role, text: Some(message.text()), ..Default::default() });
            for block in &message.content {
                if let Block::ToolCall { id, name, arguments } = block {
                    messages.push(self.tool_message(id, name, arguments));
                }
            }
        }
        extract::Turn { status: self.reason.clone(), messages }
    }

    /// A call with its result, if it had one.
    fn tool_message(&self, id: &str, name: &str, arguments: &str) -> extract::Message {
        let mut message = extract::Message { role: "tool".into(), name: Some(name.into()), ..Default::default() };
        let used = DSH.classify(name, &serde_json::from_str(arguments).unwrap_or_default(), "".as_ref());
        match used.kind() {
            ToolKind::Shell => message.command = Some(used.subject),
            ToolKind::Read | ToolKind::Edit => message.paths.push(used.subject),
            _ => {}
        }
        if let Some(result) = self.messages.iter().find(|result| result.tool_call_id.as_deref() == Some(id)) {
            let text = result.text();
            message.is_error = result.is_error;
            message.exit_code = DSH.outcome(&text, false).exit_code.filter(|code| *code != 0).map(Into::into);
            message.text = Some(text);
        }
        message
    }
}
