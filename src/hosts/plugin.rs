//! The private protocol of ctxkit's plugins. `scripts/hosts/shared/client.mjs` is the other side.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Adapter;
use crate::agent::event::{Compacting, Event, History, Lender, Log, Opening, Output, Prompt, Resume};
use crate::agent::event::{Subject, ToolCall, TurnEnd};
use crate::agent::features::{Feature, folding};
use crate::agent::hook::Hook;
use crate::agent::reply::{Answer, Reply};
use crate::agent::stamps;
use crate::agent::tools;
use crate::base::Error;
use crate::base::home::Home;
use crate::paging::Situation;
use crate::transcript::log::{self, Item};
use crate::transcript::{self, ToolKind};

/// Raised whenever an installed plugin and this code would misread each other. A new optional field does not.
const PROTOCOL: u32 = 2;

/// The modules that pi's plugin and OpenCode's share, beside the client.
pub const MODELS_SCRIPT: &str = include_str!("../../scripts/hosts/shared/models.mjs");
pub const STUBS_SCRIPT: &str = include_str!("../../scripts/hosts/shared/stubs.mjs");

/// The tools of a host that does not inject pages.
pub const TOOLS: Feature = Feature {
    name: "tools",
    wants: |event| matches!(event, Event::Start | Event::Tool(_)),
    handle: |hook, event, reply| {
        match event {
            Event::Tool(call) => reply.answer = Some(Answer::text(hook.caller().call(&call.name, &call.arguments)?)),
            _ => reply.tools = tools::offered(&hook.home),
        }
        Ok(())
    },
};

#[derive(Deserialize)]
struct Envelope<'a> {
    protocol: u32,
    timeout_ms: Option<u64>,
    session: Option<Subject>,
    #[serde(borrow)]
    event: &'a RawValue,
}

/// Sent with every reply, so that a plugin starts no process for an event that nothing wants.
#[derive(Default, Serialize)]
pub struct Interests {
    pub before_tool: Vec<&'static str>,
    pub after_tool: Vec<&'static str>,
    /// How many live results a step lists.
    pub results: usize,
    pub timeout_ms: u64,
}

/// A finished call, as a plugin reports it.
#[derive(Debug, Deserialize)]
pub struct ToolOutput {
    pub name: String,
    #[serde(default)]
    pub arguments: Value,
    /// What the model would see.
    pub text: String,
    pub is_error: bool,
    /// What else the host knows of the result.
    #[serde(default)]
    pub value: Value,
    /// Another plugin may have hidden some of the text, so the files that hold the rest must stay shut.
    /// Claude Code's mod does not send it.
    #[serde(default)]
    pub has_other_hooks: bool,
}

/// What a plugin reports, in a host that hands over its whole history.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    Start {},
    Prompt {
        text: String,
        /// Present at the first prompt that the plugin sees in a session.
        is_new_session: Option<bool>,
        is_scripted: bool,
    },
    AfterTool(ToolOutput),
    History(LiveMessages),
    /// The session's records that are not known to be saved.
    Logged {
        records: Vec<Value>,
    },
    Compacting(LiveMessages),
    /// The host's own summary has run.
    Compacted {},
    TurnEnd {
        answer: Option<String>,
        is_completed: bool,
    },
    ModelOffer {},
    Resume(Resume),
    Tool(ToolCall),
}

/// The live messages, in the host's own form.
#[derive(Deserialize)]
pub struct LiveMessages {
    messages: Vec<Value>,
    situation: Situation,
}

/// What differs between such hosts.
pub struct Decoders {
    /// `None` if the result must stay as it is.
    pub output: fn(&Hook, &ToolOutput) -> Option<Output>,
    pub message: fn(&Value) -> Vec<transcript::Event>,
}

pub fn is_from_plugin(request: &[u8]) -> bool {
    request.starts_with(br#"{"protocol":"#)
}

pub fn open<E: DeserializeOwned>(adapter: &dyn Adapter, home: Home, request: &[u8]) -> Result<(Arc<Hook>, E)> {
    let envelope: Envelope = serde_json::from_slice(request).context("this is not an event of the hook script")?;
    if envelope.protocol != PROTOCOL {
        let error = Error::invalid("the plugin is from another version of ctxkit, and does nothing");
        return Err(error
            .with_hint(format!("run `ctxkit install {}`, then restart {}", adapter.host().name, adapter.host().title))
            .into());
    }
    let event = serde_json::from_str(envelope.event.get()).context("cannot read the hook script's event")?;
    Ok((adapter.hook(home, envelope.session, envelope.timeout_ms), event))
}

pub fn interests(hook: &Hook) -> Interests {
    let after_tool = folding::tools(hook).unwrap_or_default();
    Interests { after_tool, timeout_ms: hook.own_settings().timeout_ms, ..Interests::default() }
}

pub fn encode(reply: Reply, interests: Interests) -> Result<Option<Value>> {
    #[derive(Serialize)]
    struct Response {
        protocol: u32,
        interests: Interests,
        #[serde(flatten)]
        reply: Reply,
    }
    Ok(Some(serde_json::to_value(Response { protocol: PROTOCOL, interests, reply })?))
}

pub fn respond(adapter: &dyn Adapter, home: Home, request: &[u8], decoders: &Decoders) -> Result<Option<Value>> {
    let (hook, report) = open(adapter, home, request)?;
    let events = match report {
        Report::Start {} => {
            stamps::remove_stale(&hook.home);
            vec![Event::Start]
        }
        Report::Prompt { text, is_new_session, is_scripted } => {
            let opening = is_new_session.map(|is_new| if is_new { Opening::NEW } else { Opening::RESUMED });
            let prompt = Prompt { text, turn: None, is_held: !is_scripted };
            opening.map(Event::Opening).into_iter().chain([Event::Prompt(prompt)]).collect()
        }
        Report::AfterTool(result) => (decoders.output)(&hook, &result).map(Event::AfterTool).into_iter().collect(),
        Report::History(live) => vec![Event::History(History::of(&live.messages, live.situation, decoders.message))],
        Report::Logged { records } => vec![Event::Logged(Log::Records(records))],
        Report::Compacting(live) => {
            let reply = hook.act(vec![live.compacting(decoders.message)], Reply::default());
            return encode(with_memory_in_brief(&hook, reply), interests(&hook));
        }
        Report::Compacted {} => vec![Event::Opening(Opening::COMPACTED)],
        Report::TurnEnd { answer, is_completed: true } => vec![Event::TurnEnd(TurnEnd::Answered { answer })],
        Report::TurnEnd { is_completed: false, .. } => vec![Event::TurnEnd(TurnEnd::NotToCapture)],
        Report::ModelOffer {} => vec![Event::ModelOffer(Lender::Plugin)],
        Report::Resume(resume) => vec![Event::Resume(resume)],
        Report::Tool(call) => vec![Event::Tool(call)],
    };
    encode(hook.act(events, Reply::default()), interests(&hook))
}

/// No prompt need follow a compaction, so memory comes back in the same message as the brief.
fn with_memory_in_brief(hook: &Arc<Hook>, mut reply: Reply) -> Reply {
    let Some(mut brief) = reply.brief.take() else { return reply };
    reply = hook.act(vec![Event::Opening(Opening::BRIEFED)], reply);
    for injection in reply.inject.drain(..) {
        brief.text += &format!("\n\n{}", injection.text);
    }
    reply.brief = Some(brief);
    reply
}

/// The events of a record of a host's log. A summary is context like any other.
pub fn events_of(record: &Value) -> Vec<transcript::Event> {
    let event = |item| match item {
        Item::Event(transcript::Event::Compaction(compaction)) => compaction.summary.map(transcript::Event::Injected),
        Item::Event(event) => Some(event),
        Item::Aside(text) => Some(transcript::Event::Injected(text)),
        _ => None,
    };
    log::decode(record).into_iter().flat_map(|record| record.items).filter_map(event).collect()
}

impl LiveMessages {
    /// A plugin asks for a brief only once it has saved the whole conversation.
    pub fn compacting(self, decode: fn(&Value) -> Vec<transcript::Event>) -> Event {
        let history = History::of(&self.messages, self.situation, decode);
        Event::Compacting(Compacting { log: Log::Records(Vec::new()), history, restored: Vec::new() })
    }
}

impl ToolOutput {
    /// All that the host shows of it, split by the host's table.
    pub fn as_shown(&self, hook: &Hook) -> Output {
        let used = hook.host.classify(&self.name, &self.arguments, hook.cwd());
        let command = match self.arguments["pattern"].as_str() {
            Some(pattern) if used.kind() == ToolKind::Search => pattern,
            _ => &used.subject,
        };
        Output::shown(&used.tool, command, &hook.host.outcome(&self.text, self.is_error))
    }
}
