//! The private protocol of ctxkit's plugins. `scripts/hosts/shared/client.mjs` is the other side.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Adapter;
use crate::agent::event::{Event, History, Log, Opening, Output, Prompt, Subject, ToolCall, TurnEnd};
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

/// The tools of a host that does not inject pages.
pub const TOOLS: Feature = Feature {
    name: "tools",
    wants: |event| matches!(event, Event::Start | Event::Tool(_)),
    handle: |hook, event, reply| {
        match event {
            Event::Tool(call) => reply.answer = Some(Answer::text(hook.caller().call(&call.name, &call.arguments)?)),
            _ => reply.tools = tools::all(),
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
    History {
        messages: Vec<Value>,
        situation: Situation,
    },
    /// Before a compaction, and when a session ends.
    Logged {
        records: Vec<Value>,
    },
    Compacted {},
    TurnEnd {
        records: Vec<Value>,
        answer: Option<String>,
        is_completed: bool,
    },
    Tool(ToolCall),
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
            .with_hint(format!("run `ctxkit install {}`, then restart {}", adapter.name(), adapter.about().title))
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
        Report::History { messages, situation } => {
            vec![Event::History(History::of(&messages, situation, decoders.message))]
        }
        Report::Logged { records } => vec![Event::Logged(Log::Records(records))],
        Report::Compacted {} => vec![Event::Opening(Opening::COMPACTED)],
        Report::TurnEnd { records, answer, is_completed } => {
            let end = if is_completed { TurnEnd::Answered { answer } } else { TurnEnd::NotToCapture };
            vec![Event::Logged(Log::Records(records)), Event::TurnEnd(end)]
        }
        Report::Tool(call) => vec![Event::Tool(call)],
    };
    encode(hook.act(events, Reply::default()), interests(&hook))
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

impl ToolOutput {
    /// All that the host shows of it, split by the host's table.
    pub fn as_shown(&self, hook: &Hook) -> Output {
        let tools = hook.host;
        let used = tools.classify(&self.name, &self.arguments, hook.cwd());
        let pattern = self.arguments["pattern"].as_str().filter(|_| used.kind() == ToolKind::Search);
        Output::shown(&used.tool, pattern.unwrap_or(&used.subject), &tools.outcome(&self.text, self.is_error))
    }
}
