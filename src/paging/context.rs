//! A live context as the policy sees it: sizes, and what the host can do about them.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use serde::Deserialize;

use super::stub::{self, STUB_BYTES};
use crate::transcript::{Call, Event, Host, ToolResult, ToolUse};

/// The edits of its history that a host lets a plugin make.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Abilities {
    /// In place of a compaction.
    pub at_compaction: bool,
    /// Before any request.
    pub between_steps: bool,
    pub replaces_arguments: bool,
}

impl Abilities {
    pub const ALL: Self = Self { at_compaction: true, between_steps: true, replaces_arguments: true };

    /// `host` is as [`Host::name`] names it.
    pub fn of(host: &str) -> Self {
        match host {
            "dsh" => Self { replaces_arguments: false, ..Self::ALL },
            "claude" => Self { between_steps: false, ..Self::ALL },
            "opencode" | "pi" => Self::ALL,
            _ => Self::default(),
        }
    }
}

/// What a host knows of the request that it is about to send.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Situation {
    pub model: Option<String>,
    /// The models whose thinking the context holds. The user may switch back to one.
    pub thinking_models: Vec<String>,
    /// Since the last request.
    pub idle_seconds: Option<u64>,
    /// How long the cache lasts, where the host has chosen that.
    pub cache_seconds: Option<u64>,
    pub used_tokens: Option<u64>,
    /// The size at which the host compacts.
    pub limit_tokens: Option<u64>,
    /// The host is about to summarise, unless paging frees enough. Only `vctx-page evict` is asked so.
    #[serde(skip)]
    pub compacting: bool,
    /// How many of the results came after the user's last message.
    pub results_this_turn: Option<usize>,
}

/// A tool result that the model can still see, without its text.
#[derive(Clone, Debug, Default)]
pub struct LiveResult {
    /// The host's name for it.
    pub id: String,
    pub tool_use: ToolUse,
    pub bytes: u64,
    /// What the context holds between the result before and this one, its call included.
    pub other_bytes: u64,
    /// As much of its call's arguments as one stub could stand for. 0 if they cannot go, or have gone.
    pub call_bytes: u64,
    pub paged: bool,
    pub failed: bool,
}

/// A result in a list of events, and the call that it answers.
pub struct Located<'a> {
    pub at: usize,
    pub result: &'a ToolResult,
    pub call: Option<(usize, &'a Call)>,
}

impl<'a> Located<'a> {
    /// Some providers use a call's id again in a later step, so a result answers the oldest open call of its id.
    pub fn all_in(events: &'a [Event]) -> Vec<Self> {
        let mut open_calls = HashMap::<&str, VecDeque<_>>::new();
        let mut results = Vec::new();
        for (at, event) in events.iter().enumerate() {
            match event {
                Event::Call(call) => open_calls.entry(&call.id).or_default().push_back((at, call)),
                Event::Result(result) => {
                    let call = open_calls.get_mut(result.call_id.as_str()).and_then(VecDeque::pop_front);
                    results.push(Self { at, result, call });
                }
                _ => {}
            }
        }
        results
    }
}

impl LiveResult {
    /// Leaves `other_bytes` to the caller.
    pub fn of(host: &Host, call: Option<&Call>, result: &ToolResult, cwd: &Path) -> Self {
        let unknown = || ToolUse { tool: "unknown".into(), ..ToolUse::default() };
        let mut tool_use = call.map_or_else(unknown, |call| host.classify(&call.name, &call.arguments, cwd));
        host.narrow_read(&mut tool_use, &result.text);
        // A page holds only text, and the picture would be lost.
        tool_use.is_never_paged |= result.has_media;
        let freed_of_call = call.map_or(0, |call| stub::bytes_freed_of(&call.arguments));
        let exit_code = result.exit_code.or(host.outcome(&result.text, result.is_error).exit_code);
        Self {
            id: result.call_id.clone(),
            tool_use,
            bytes: result.text.len() as u64,
            other_bytes: 0,
            call_bytes: if freed_of_call == 0 { 0 } else { freed_of_call + STUB_BYTES },
            paged: stub::is_stub(&result.text),
            failed: result.is_error || exit_code.is_some_and(|code| code != 0),
        }
    }
}

/// The size of an event in the context.
pub fn bytes_of(event: &Event) -> u64 {
    let bytes = match event {
        Event::Prompt(text) | Event::Injected(text) | Event::Thinking(text) | Event::Reply(text) => text.len(),
        Event::Call(call) => call.arguments.to_string().len(),
        Event::Result(result) => result.text.len(),
        _ => 0,
    };
    bytes as u64
}
