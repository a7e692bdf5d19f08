//! What the two hosts send. They share the names; fields that ctxkit has no use for are ignored.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

use crate::transcript::log::parse_json;

/// Claude Code's front ends that a person types into, though they reach it through its SDK.
const INTERACTIVE_SDK_CLIENTS: [&str; 2] = ["claude-vscode", "claude-desktop"];

/// One event, as a hook gets it on stdin.
#[derive(Deserialize)]
pub struct HookInput {
    pub session_id: String,
    pub cwd: PathBuf,
    pub transcript_path: Option<PathBuf>,
    /// The subagent, if the event is not the main agent's.
    pub agent_id: Option<String>,
    #[serde(skip)]
    pub hook_event_name: String,
    #[serde(flatten)]
    pub sent: Sent,
}

#[derive(Deserialize)]
#[serde(tag = "hook_event_name")]
pub enum Sent {
    SessionStart {
        /// `startup`, `resume`, `clear`, `compact` or `fork`.
        #[serde(default)]
        source: String,
    },
    UserPromptSubmit(SubmittedPrompt),
    PreToolUse(HookCall),
    PostToolUse(HookCall),
    Stop {
        last_assistant_message: Option<String>,
    },
    PreCompact {},
    SessionEnd {},
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub struct SubmittedPrompt {
    #[serde(rename = "prompt")]
    pub text: String,
    /// Codex's name for the turn.
    pub turn_id: Option<String>,
    /// Claude Code's.
    pub prompt_id: Option<String>,
    source: Option<String>,
}

/// A call of a tool, with its result if it has run.
#[derive(Deserialize)]
pub struct HookCall {
    pub tool_name: String,
    pub tool_input: Value,
    #[serde(default)]
    pub tool_response: Value,
    #[serde(default)]
    pub tool_use_id: String,
}

impl HookInput {
    pub fn parse(json: &[u8]) -> serde_json::Result<Self> {
        let fields = parse_json(json)?;
        let hook_event_name = fields["hook_event_name"].as_str().unwrap_or_default().into();
        Ok(Self { hook_event_name, ..serde_json::from_value(fields)? })
    }
}

impl SubmittedPrompt {
    /// Whether no person wrote it. Claude Code also submits timers' prompts and the reports of background tasks, not always with a `source`.
    pub fn is_from_the_host(&self) -> bool {
        self.source.as_deref().is_some_and(|source| !matches!(source, "user" | "sdk"))
            || self.text.starts_with("<task-notification>")
    }

    pub fn is_scripted(&self) -> bool {
        let front_end = std::env::var("CLAUDE_CODE_ENTRYPOINT").unwrap_or_default();
        self.source.as_deref() == Some("sdk") && !INTERACTIVE_SDK_CLIENTS.contains(&&*front_end)
    }
}

impl HookCall {
    pub fn command(&self) -> &str {
        self.tool_input["command"].as_str().unwrap_or_default()
    }
}
