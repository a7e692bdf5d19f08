//! What the two agents send. They share the names; fields that ctxkit has no use for are ignored.

use std::path::PathBuf;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    pub session: Session,
    #[serde(flatten)]
    pub event: Event,
}

#[derive(Deserialize)]
pub struct Session {
    #[serde(rename = "session_id")]
    pub id: String,
    pub cwd: PathBuf,
    pub transcript_path: Option<PathBuf>,
    /// Only a subagent has one.
    pub agent_id: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "hook_event_name")]
pub enum Event {
    SessionStart {
        /// `startup`, `resume`, `clear`, `compact` or `fork`.
        #[serde(default)]
        source: String,
    },
    UserPromptSubmit(Prompt),
    PreToolUse(ToolCall),
    PostToolUse(ToolCall),
    Stop {
        last_assistant_message: Option<String>,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub struct Prompt {
    #[serde(rename = "prompt")]
    pub text: String,
    /// Codex's name for the turn.
    pub turn_id: Option<String>,
    /// Claude Code's.
    pub prompt_id: Option<String>,
    source: Option<String>,
}

#[derive(Deserialize)]
pub struct ToolCall {
    pub tool_name: String,
    pub tool_input: Value,
    #[serde(default)]
    pub tool_response: Value,
    #[serde(default)]
    pub tool_use_id: String,
}

impl Request {
    pub fn parse(json: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(json).or_else(|_| serde_json::from_slice(&without_lone_surrogates(json)))
    }
}

impl Prompt {
    /// Claude Code also submits timers' prompts and the reports of background tasks, not always with a `source`.
    pub fn is_human(&self) -> bool {
        self.source.as_deref().is_none_or(|source| matches!(source, "user" | "sdk"))
            && !self.text.starts_with("<task-notification>")
    }
}

impl ToolCall {
    pub fn command(&self) -> &str {
        self.tool_input["command"].as_str().unwrap_or_default()
    }
}

/// Claude Code cuts long output by UTF-16 units, so half an emoji can arrive, which serde refuses.
fn without_lone_surrogates(json: &[u8]) -> Vec<u8> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)\\\\|\\ud[89ab]..\\ud[c-f]..|(?<lone>\\ud[89a-f]..)").expect("the pattern is valid")
    });
    let mend = |escape: &Captures| escape.name("lone").map_or(&escape[0], |_| br"\ufffd").to_vec();
    ESCAPE.replace_all(json, mend).into()
}
