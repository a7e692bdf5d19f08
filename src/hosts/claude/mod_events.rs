//! What the mod in `scripts/hosts/claude/` reports: the two things that hooks cannot change, a failed result and a compaction.

use std::sync::Arc;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use super::Claude;
use super::rescue::{self, FAILED, RESCUE};
use crate::agent::event::{Event, History};
use crate::agent::features::folding;
use crate::agent::hook::Hook;
use crate::agent::reply::{Answer, Reply};
use crate::agent::stamps::{LONGEST_LIFE, Stamp};
use crate::base::home::Home;
use crate::hosts::plugin::{self, ToolOutput};
use crate::paging::Situation;
use crate::transcript::{self, Call, ToolResult};

/// Stands in the middle of a failed result that Claude Code has cut to 10,000 characters.
const CUT: (&str, &str) = ("... [", " characters truncated] ...");
/// It cuts from an output's first 30,000 characters. With this many cut, there were more than that.
const CUT_WHEN_END_IS_LOST: usize = 19_900;
/// Claude Code ends the turn after three compactions that each come within this many replies of the last.
const THRASHING_REPLIES: usize = 3;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Report {
    /// A command has failed, or may have been rescued.
    AfterTool(ToolOutput),
    Compacting {
        messages: Vec<Value>,
        situation: Situation,
        is_automatic: bool,
    },
}

pub fn respond(home: Home, request: &[u8]) -> Result<Option<Value>> {
    let (hook, report) = plugin::open(&Claude, home, request)?;
    let reply = match report {
        Report::AfterTool(result) => after_command(&hook, &result),
        Report::Compacting { messages, situation, is_automatic } => compact(&hook, &messages, situation, is_automatic),
    };
    plugin::encode(reply, plugin::interests(&hook))
}

/// If so, all that was injected is still in the context.
pub fn last_compaction_was_paged(hook: &Hook) -> bool {
    replies_when_paged(hook).is_some()
}

fn after_command(hook: &Arc<Hook>, result: &ToolOutput) -> Reply {
    let mut output = result.as_shown(hook);
    let mut reply = Reply::default();
    if !result.is_error {
        // The hook has folded it already. Only its status is left to put right.
        if output.command.ends_with(RESCUE) && result.text.trim_end().ends_with(FAILED) {
            reply.answer = Some(Answer::failure(&result.text));
        }
        return hook.act(Vec::new(), reply);
    }
    // A refusal by the user or by a rule has no exit status, and is no output.
    if output.header.is_empty() {
        return hook.act(Vec::new(), reply);
    }
    let note = note_on_cut(&result.text, &output.command).filter(|_| folding::is_on(hook).unwrap_or(false));
    if let Some(note) = &note {
        output.shown_bytes = output.shown_bytes.saturating_sub(note.len() + 1);
        output.footer.clone_from(note);
    }
    reply = hook.act(vec![Event::AfterTool(output)], reply);
    let text = reply.answer.take().map(|answer| answer.text).or_else(|| Some(format!("{}\n{}", result.text, note?)));
    reply.answer = text.map(Answer::failure);
    reply
}

/// The client keeps no copy of what it cut, so the only way to the rest is another run.
fn note_on_cut(text: &str, command: &str) -> Option<String> {
    let count = |line: &str| line.strip_prefix(CUT.0)?.strip_suffix(CUT.1)?.parse::<usize>().ok();
    let missing = if text.lines().find_map(count)? >= CUT_WHEN_END_IS_LOST { "end is" } else { "middle is" };
    let remedy = match rescue::can_be_rescued(command.trim_end()) {
        true => format!("run the command again with `{}` at its end", RESCUE.trim_start()),
        false => "run the command again with its output sent to a file".into(),
    };
    Some(format!("[Claude Code cut this output, and its {missing} missing. To see all of it, {remedy}.]"))
}

/// A `/compact` that the user typed stays theirs. So does a compaction that follows a paged one too closely.
fn compact(hook: &Arc<Hook>, messages: &[Value], situation: Situation, is_automatic: bool) -> Reply {
    let replies =
        messages.windows(2).filter(|pair| pair[0]["role"] == "user" && pair[1]["role"] == "assistant").count();
    let is_too_soon = replies_when_paged(hook).is_some_and(|then| replies <= then + THRASHING_REPLIES);
    let (mut events, mut reply) = (Vec::new(), Reply::default());
    if is_automatic && !is_too_soon {
        let history = History::of(messages, Situation { compacting: true, ..situation }, events_of);
        events.push(Event::History(History { keeps_stubs: true, ..history }));
    } else {
        reply.decided(if is_automatic { "summary: too soon after paging" } else { "summary: the user asked for it" });
    }
    let reply = hook.act(events, reply);
    // Without the stamp, memory is only told twice.
    let _ = paged_stamp(hook).write(&if reply.replaces_summary { replies.to_string() } else { String::new() });
    reply
}

fn replies_when_paged(hook: &Hook) -> Option<usize> {
    paged_stamp(hook).read(LONGEST_LIFE)?.parse().ok()
}

fn paged_stamp(hook: &Hook) -> Stamp {
    hook.stamp("replies when paged")
}

/// Each block of a reply is a message of its own, and one of thinking shows nothing.
fn events_of(message: &Value) -> Vec<transcript::Event> {
    use transcript::Event;
    let string = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let list = |name: &str| message[name].as_array().into_iter().flatten();
    let calls = list("toolUses").map(|call| {
        Event::Call(Call {
            id: string(&call["tool_use_id"]),
            name: string(&call["tool"]),
            arguments: call["input"].clone(),
        })
    });
    let results = list("toolResults").map(|result| {
        Event::Result(ToolResult {
            call_id: string(&result["tool_use_id"]),
            text: string(&result["text"]),
            is_error: result["isError"] == true,
            exit_code: None,
            has_media: message["hasMedia"] == true,
        })
    });
    let (text, is_reply) = (string(&message["text"]), message["role"] == "assistant");
    let said = (!text.is_empty()).then_some(if is_reply { Event::Reply(text) } else { Event::Prompt(text) });
    let events: Vec<_> = results.chain(said).chain(calls).collect();
    if events.is_empty() && is_reply { vec![Event::Thinking(String::new())] } else { events }
}
