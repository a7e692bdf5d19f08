//! The seat of pages: the `vctx` tool, the render, the replacement policy, usage and `/virtual-context`.

use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::json;

use super::Hook;
use super::event::{Event, Step, ToolCall, Usage};
use super::reply::{Answer, Command, Need, Reply, Tool};
use crate::ops::pages::injection::Live;
use crate::ops::pages::{self, Call, Pages, UsageEvent, UsageSource, tool};

const SOURCE: &str = "pages";
const COMMAND: &str = "virtual-context";

pub(super) fn handle(hook: &Hook, reply: &mut Reply) -> Result<()> {
    match &hook.event {
        Event::Start {} => declare(reply),
        Event::Step(step) => before_step(&open(hook)?, step, reply)?,
        Event::TurnEnd(turn) => open(hook)?.record_calls(calls(&turn.usage))?,
        Event::Resume { state, .. } => open(hook)?.record_calls(Deserialize::deserialize(state)?)?,
        Event::Tool(call) if call.name == tool::NAME => reply.answer = Some(answer_tool(hook, call)),
        Event::Command { name, input } if name == COMMAND => reply.answer = Some(switch_panel(&open(hook)?, input)?),
        _ => {}
    }
    Ok(())
}

pub(super) fn open(hook: &Hook) -> Result<Pages> {
    let session = hook.session()?;
    Ok(Pages::new(&hook.home, Some(&session.id), hook.settings()?)?.in_folder(session.cwd.clone()))
}

fn declare(reply: &mut Reply) {
    reply.tools.push(Tool { name: tool::NAME, description: tool::DESCRIPTION, parameters: tool::parameters() });
    let description = "Show or hide this session's context panel";
    reply.commands.push(Command { name: COMMAND, description, hint: "[on|off|status]" });
}

fn before_step(pages: &Pages, step: &Step, reply: &mut Reply) -> Result<()> {
    if !step.usage.is_empty() {
        // In the background, so that no step waits for the disk.
        reply.resume(Need::Time { delay_ms: 0 }, calls(&step.usage))?;
    }
    let turns: Vec<_> = step.input.iter().filter(|message| message.is_human()).map(|message| &*message.id).collect();
    // On a full or read-only disk the model still gets its pages.
    let ticked = pages.tick(&turns);
    let renders: Vec<_> = step.injected.iter().filter(|message| message.source == SOURCE).collect();
    let live: Vec<_> =
        renders.iter().map(|render| Live { text: &render.text, bytes_after: render.bytes_after }).collect();
    let refresh = pages.refresh(&live)?;
    refresh.retire.into_iter().for_each(|index| reply.retire(renders[index].id));
    if let Some(render) = refresh.inject {
        reply.inject(SOURCE, render);
    }
    ticked
}

fn calls(usage: &[Usage]) -> Vec<UsageEvent> {
    let call = |usage: &Usage| Call {
        turn: Some(usage.turn),
        step: Some(usage.step),
        input_tokens: usage.input_tokens,
        cache_read_tokens: usage.cache_read_tokens,
        cache_write_tokens: usage.cache_write_tokens,
        output_tokens: usage.output_tokens,
        source: UsageSource::Provider,
    };
    usage.iter().map(call).map(UsageEvent::now).collect()
}

fn answer_tool(hook: &Hook, call: &ToolCall) -> Answer {
    let operation = call.arguments["operation"].as_str().unwrap_or_default();
    let result = open(hook).and_then(|pages| {
        tool::without_render(&pages, tool::call(&pages, operation, call.arguments["input"].clone())?)
    });
    Answer { failed: result.is_err(), ..Answer::text(pages::envelope(result).to_string()) }
}

fn switch_panel(pages: &Pages, input: &str) -> Result<Answer> {
    let panel = match input.to_lowercase().as_str() {
        "" | "status" => pages.call("session_state", json!({}))?,
        word @ ("on" | "off") => pages.call("set_session_enabled", json!({ "enabled": word == "on" }))?,
        _ => bail!("usage: /{COMMAND} [on|off|status]"),
    };
    let overview = pages.call("dashboard", json!({ "events": 1 }))?;
    let count = |part: &str| &overview["composition"][format!("{part}_pages")];
    Ok(Answer::text(format!(
        "The context panel is {}. Pages: {} core, {} outline, {} working, {} archived; {} of {} bytes. Replacement: {}.",
        if panel["enabled"] == true { "on" } else { "off" },
        count("core"),
        count("outline"),
        count("working"),
        count("archive"),
        overview["now"]["used_bytes"],
        overview["budget"],
        overview["replacement"]["policy"]["mode"].as_str().unwrap_or_default(),
    )))
}
