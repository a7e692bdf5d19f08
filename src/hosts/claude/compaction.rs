//! An automatic compaction, which the mod answers with the conversation's brief.

use std::path::PathBuf;
use std::sync::Arc;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::{log, restored};
use crate::agent::event::{Compacting, Event, History, Log, Opening};
use crate::agent::hook::Hook;
use crate::agent::reply::Reply;
use crate::paging::Situation;
use crate::transcript::{self, Call, ToolResult};

/// Tells the hook that follows a compaction that the mod has answered it.
const BRIEFED_STAMP: &str = "briefed";
const STAMP_LIFE: std::time::Duration = std::time::Duration::from_secs(600);

/// What the mod knows when the client is about to summarise.
#[derive(Deserialize)]
pub struct Report {
    messages: Vec<Value>,
    situation: Situation,
    log: PathBuf,
    client_started: Timestamp,
}

pub fn answer(hook: &Arc<Hook>, report: Report) -> Reply {
    if let Some(handle) = report.messages.last().and_then(|message| message["handle"].as_str()) {
        log::wait_for_record(&report.log, handle);
    }
    let mut reply = Reply::default();
    let Ok(restored) = restored::texts(&report.log, report.client_started) else {
        reply.decided("summary: the log cannot be read");
        return hook.act(Vec::new(), reply);
    };
    let history = History::of(&report.messages, report.situation, events_of);
    let log = Log::File { path: report.log, last_reply: None };
    reply = hook.act(vec![Event::Compacting(Compacting { log, history, restored })], reply);
    if reply.brief.is_some() {
        // Without the stamp, the model is only told some things twice.
        let _ = hook.stamp(BRIEFED_STAMP).write("yes");
    }
    reply
}

/// What the context holds after the compaction that has just ended.
pub fn opening(hook: &Hook) -> Opening {
    let stamp = hook.stamp(BRIEFED_STAMP);
    if stamp.read(STAMP_LIFE).is_none_or(|text| text.is_empty()) {
        return Opening::COMPACTED;
    }
    let _ = stamp.write("");
    Opening::BRIEFED
}

/// Each block of a reply is a message of its own, and one of thinking shows nothing.
fn events_of(message: &Value) -> Vec<transcript::Event> {
    use transcript::Event;
    let string = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let list = |name: &str| message[name].as_array().into_iter().flatten();
    let mut events = Vec::new();
    for result in list("toolResults") {
        events.push(Event::Result(ToolResult {
            call_id: string(&result["tool_use_id"]),
            text: string(&result["text"]),
            is_error: result["isError"] == true,
            exit_code: None,
            has_media: message["hasMedia"] == true,
        }));
    }
    let text = string(&message["text"]);
    let is_reply = message["role"] == "assistant";
    match (text.is_empty(), is_reply) {
        (true, _) => {}
        (false, true) => events.push(Event::Reply(text)),
        // Text beside a result is the client's, such as "Tool loaded."
        (false, false) if !events.is_empty() => events.push(Event::Injected(text)),
        (false, false) => events.push(Event::Prompt(text)),
    }
    for call in list("toolUses") {
        let id = string(&call["tool_use_id"]);
        events.push(Event::Call(Call { id, name: string(&call["tool"]), arguments: call["input"].clone() }));
    }
    if events.is_empty() && is_reply {
        events.push(Event::Thinking(String::new()));
    }
    events
}
