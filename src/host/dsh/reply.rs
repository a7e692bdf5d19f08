//! What the hook script is told to do.

use serde::Serialize;
use serde_json::Value;

use super::Seat;

const RETIRED: &str = "[superseded]";

/// Each seat fills one, and the dispatcher joins them.
#[derive(Debug, Default, Serialize)]
pub struct Reply {
    /// Declared at the start.
    pub tools: Vec<Tool>,
    pub commands: Vec<Command>,
    /// Exact paths under `/api/`, behind the Harness's own login.
    pub routes: Vec<String>,
    /// For a tool, command or route, and before or after a tool call.
    pub answer: Option<Answer>,
    inject: Vec<Injection>,
    replace: Vec<Replacement>,
    continuations: Vec<Continuation>,
    /// Each goes to the Harness's stderr, once.
    pub warnings: Vec<String>,
}

impl Reply {
    /// At a step: adds a message, which later steps list under `source` for as long as it is live.
    pub fn inject(&mut self, source: &'static str, text: String) {
        self.inject.push(Injection { source, text });
    }

    /// At a step: changes a live tool result. The provider's cache breaks from there on.
    pub fn replace(&mut self, id: u64, text: String) {
        self.replace.push(Replacement { id, text });
    }

    /// At a step: cuts an injected message down to one word. The provider's cache breaks from there on.
    pub fn retire(&mut self, id: u64) {
        self.replace(id, RETIRED.into());
    }

    /// Has the script meet `need`, then send `state` back in a new process.
    /// A tool, command or route waits for that until it has an answer; otherwise it runs in the background.
    pub fn resume(&mut self, need: Need, state: impl Serialize) -> serde_json::Result<()> {
        self.continuations.push(Continuation { seat: None, state: serde_json::to_value(state)?, need });
        Ok(())
    }

    pub(super) fn absorb(&mut self, seat: Seat, other: Self) {
        self.tools.extend(other.tools);
        self.commands.extend(other.commands);
        self.routes.extend(other.routes);
        self.answer = self.answer.take().or(other.answer);
        self.inject.extend(other.inject);
        self.replace.extend(other.replace);
        self.continuations
            .extend(other.continuations.into_iter().map(|next| Continuation { seat: Some(seat), ..next }));
        self.warnings.extend(other.warnings);
    }
}

#[derive(Debug, Serialize)]
pub struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    /// A JSON Schema.
    pub parameters: Value,
}

#[derive(Debug, Serialize)]
pub struct Command {
    /// Without the slash.
    pub name: &'static str,
    pub description: &'static str,
    pub hint: &'static str,
}

#[derive(Debug, Default, Serialize)]
pub struct Answer {
    pub text: String,
    pub failed: bool,
    pub status: Option<u16>,
    pub content_type: Option<&'static str>,
    /// After a tool call: a last text block.
    pub note: Option<String>,
}

impl Answer {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn failure(text: impl Into<String>) -> Self {
        Self { failed: true, ..Self::text(text) }
    }

    pub fn json(status: u16, body: &Value) -> Self {
        Self { status: Some(status), content_type: Some("application/json"), ..Self::text(body.to_string()) }
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Need {
    /// Only a process of its own. A headless run's exit waits for it if there is no delay.
    Time { delay_ms: u64 },
    /// One call of `model` at any provider that has it, or of the session's model.
    Model { model: Option<String>, system: String, prompt: String, max_tokens: u32, timeout_ms: u64 },
    /// The whole text of live results. The step waits, so the next reply can replace them.
    Results { ids: Vec<u64> },
    /// The session's live context and last request.
    Context,
}

#[derive(Debug, Serialize)]
struct Injection {
    source: &'static str,
    text: String,
}

#[derive(Debug, Serialize)]
struct Replacement {
    id: u64,
    text: String,
}

#[derive(Debug, Serialize)]
struct Continuation {
    seat: Option<Seat>,
    state: Value,
    need: Need,
}
