//! What a host is told to do. A plugin gets it as it stands here.

use serde::Serialize;
use serde_json::Value;

use super::tools::Definition;

const RETIRED: &str = "[superseded]";

/// Each feature fills one, and the hook joins them.
#[derive(Debug, Default, Serialize)]
pub struct Reply {
    /// Declared at the start.
    pub tools: Vec<Definition>,
    pub commands: Vec<Command>,
    /// Exact paths under `/api/`, behind the host's own login.
    pub routes: Vec<String>,
    /// For a tool, command or route, and before or after a tool call.
    pub answer: Option<Answer>,
    /// After a tool call: more for the model to read, beside the result.
    #[serde(skip)]
    pub note: Option<String>,
    pub inject: Vec<Injection>,
    replace: Vec<Replacement>,
    /// For a history: the new stubs, which the plugin keeps from then on.
    pub edits: Vec<Edit>,
    /// At a compaction: what takes the place of the history. Without it, the host's summary runs.
    pub brief: Option<Brief>,
    continuations: Vec<Continuation>,
    /// The features that failed, crashed or timed out. What they leave empty is no answer.
    pub failed: Vec<&'static str>,
    /// For the user, and not the model: what ctxkit did, and what went wrong.
    pub notices: Vec<String>,
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub decisions: Vec<String>,
}

impl Reply {
    /// Adds text after the history. Later steps list it under `source` for as long as it is live.
    pub fn inject(&mut self, source: &'static str, text: String) {
        self.decided(format!("injected {} bytes of {source}", text.len()));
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

    /// Has the plugin meet `need`, then send `state` back in a new process.
    /// A tool, command or route waits for that until it has an answer; otherwise it runs in the background.
    pub fn resume(&mut self, need: Need, state: impl Serialize) -> serde_json::Result<()> {
        self.continuations.push(Continuation { feature: "", state: serde_json::to_value(state)?, need });
        Ok(())
    }

    /// For the debug log, so `what` must hold none of the user's text.
    pub fn decided(&mut self, what: impl Into<String>) {
        self.decisions.push(what.into());
    }

    /// Adds what one feature did.
    pub(super) fn absorb(&mut self, feature: &'static str, other: Self) {
        self.tools.extend(other.tools);
        self.commands.extend(other.commands);
        self.routes.extend(other.routes);
        self.answer = self.answer.take().or(other.answer);
        self.note = self.note.take().or(other.note);
        self.inject.extend(other.inject);
        self.replace.extend(other.replace);
        self.edits.extend(other.edits);
        self.brief = self.brief.take().or(other.brief);
        self.continuations.extend(other.continuations.into_iter().map(|next| Continuation { feature, ..next }));
        self.notices.extend(other.notices);
        self.warnings.extend(other.warnings);
        self.decisions.extend(other.decisions);
    }
}

/// The new context after a compaction: one message from the user's side, then the messages that stay.
#[derive(Debug, Serialize)]
pub struct Brief {
    pub text: String,
    /// The index of the first of the host's messages that stays. The model has answered none of those.
    pub keep_from: usize,
}

/// A change to the host's message at index `at`. An `id` is that of a call.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Edit {
    Result { at: usize, id: String, text: String },
    Arguments { at: usize, id: String, arguments: Value },
    DropThinking { at: usize },
}

/// A slash command that the host is to offer.
#[derive(Debug, Serialize)]
pub struct Command {
    /// Without the slash.
    pub name: &'static str,
    pub description: &'static str,
    pub hint: &'static str,
}

/// The response to a tool, command or route, or what takes the place of a call's result.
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

/// What a feature needs from the host before it can go on.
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

/// Text for the model, to be added after the history.
#[derive(Debug, Serialize)]
pub struct Injection {
    pub source: &'static str,
    pub text: String,
}

#[derive(Debug, Serialize)]
struct Replacement {
    id: u64,
    text: String,
}

#[derive(Debug, Serialize)]
struct Continuation {
    feature: &'static str,
    state: Value,
    need: Need,
}
