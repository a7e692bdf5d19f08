//! What the hook script reports. `scripts/dsh/` is the other side of this.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

use super::Seat;

#[derive(Debug, Deserialize)]
pub struct Session {
    pub id: String,
    pub cwd: Option<PathBuf>,
    pub subagent: bool,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The Harness is starting, and waits: declare things, and leave work to a continuation.
    Start {},
    BeforeTool(ToolCall),
    AfterTool(ToolOutput),
    /// A model request is about to be made, and waits.
    Step(Step),
    /// Nothing waits for this, except a headless run's exit.
    TurnEnd(TurnEnd),
    /// A declared tool was called.
    Tool(ToolCall),
    /// A declared slash command was run. `input` is trimmed.
    Command {
        name: String,
        input: String,
    },
    /// A declared route was requested.
    Route(Route),
    /// A continuation's need was met. Only the seat that asked gets this.
    Resume {
        seat: Seat,
        state: Value,
        outcome: Outcome,
    },
}

#[derive(Debug, Deserialize)]
pub struct ToolCall {
    pub name: String,
    /// As the model wrote them: the Harness does not check them against the schema.
    #[serde(default)]
    pub arguments: Value,
}

#[derive(Debug, Deserialize)]
pub struct ToolOutput {
    pub name: String,
    #[serde(default)]
    pub arguments: Value,
    /// What the model would see.
    pub text: String,
    pub is_error: bool,
    /// The tool's structured result.
    #[serde(default)]
    pub value: Value,
}

#[derive(Debug, Deserialize)]
pub struct Step {
    pub turn: u64,
    /// The messages that enter with this step. Empty after a tool call.
    pub input: Vec<Message>,
    /// The model calls since the last event that carried usage.
    pub usage: Vec<Usage>,
    /// Oldest first. What was compacted away or retired is not here.
    pub injected: Vec<Injected>,
    /// The newest live tool results, oldest first.
    pub results: Vec<LiveResult>,
}

#[derive(Debug, Deserialize)]
pub struct Injected {
    pub id: u64,
    pub source: String,
    pub text: String,
    /// What the provider would have to read again, uncached, if this message changed.
    pub bytes_after: u64,
}

#[derive(Debug, Deserialize)]
pub struct LiveResult {
    pub id: u64,
    #[serde(default)]
    pub tool: String,
    /// With long strings cut.
    #[serde(default)]
    pub arguments: Value,
    pub bytes: u64,
    pub bytes_after: u64,
    pub text_only: bool,
    pub is_error: bool,
    /// The text's last characters, where the Harness puts its status lines.
    pub ending: String,
}

#[derive(Debug, Deserialize)]
pub struct TurnEnd {
    pub turn: u64,
    /// `completed`, `max-tokens`, `aborted`, `error`, `blocked` or `interrupted`.
    pub reason: String,
    pub messages: Vec<Message>,
    pub usage: Vec<Usage>,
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

#[derive(Debug, Deserialize)]
pub struct Route {
    pub path: String,
    /// `GET` or `POST`.
    pub method: String,
    pub query: BTreeMap<String, String>,
    pub body: String,
    pub lookup: Lookup,
}

/// What became of the `sessionId` in a request's JSON body or query.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lookup {
    NotAsked,
    /// It is the hook's session.
    Found,
    Unknown,
    /// The Harness has no service to ask.
    Unavailable,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Outcome {
    Time,
    /// The model's reply.
    Text {
        text: String,
    },
    /// The Harness does not have the model, or there is no session to take one from.
    NoModel,
    /// The model call failed, timed out or was cut short.
    Failed {
        error: String,
    },
    Results {
        texts: Vec<String>,
    },
    /// Both are absent for a session that is not open.
    Context {
        current: Option<ContextView>,
        last_request: Option<ContextView>,
    },
}

#[derive(Debug, Deserialize)]
pub struct ContextView {
    pub provider: Option<String>,
    pub model: Option<String>,
    pub messages: Vec<Value>,
    #[serde(default)]
    pub tools: Vec<Value>,
}
