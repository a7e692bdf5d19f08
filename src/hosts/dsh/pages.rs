//! Notes in the Harness: the `vctx` tool, the render, the replacement policy, usage and `/virtual-context`.

use anyhow::{Result, bail};
use serde::Deserialize;

use crate::agent::event::{Event, Step, ToolCall};
use crate::agent::features::Feature;
use crate::agent::features::paging::history_is_fixed;
use crate::agent::hook::Hook;
use crate::agent::pages::{Pages, envelope, tool};
use crate::agent::reply::{Answer, Command, Need, Reply};
use crate::agent::tools::{self, Definition, Effect};
use crate::notes::{LiveRender, ModelCall, Notes, UsageEvent};

/// It also offers the tools of every host.
pub const FEATURE: Feature = Feature {
    name: "pages",
    wants: |event| {
        matches!(event, Event::Start | Event::Step(_) | Event::Usage(_) | Event::Tool(_) | Event::Command { .. })
    },
    handle,
};

const SOURCE: &str = "pages";
const COMMAND: &str = "virtual-context";

fn handle(hook: &Hook, event: &Event, reply: &mut Reply) -> Result<()> {
    match event {
        Event::Start => declare(reply),
        Event::Step(step) => before_step(hook, step, reply)?,
        Event::Usage(calls) => open(hook)?.notes().record_calls(timed(calls))?,
        Event::Resume(resumed) => open(hook)?.notes().record_calls(Deserialize::deserialize(&resumed.state)?)?,
        Event::Tool(call) if call.name == tool::NAME => reply.answer = Some(answer_tool(hook, call)),
        Event::Tool(call) => reply.answer = Some(Answer::text(hook.caller().call(&call.name, &call.arguments)?)),
        Event::Command { name, input } if name == COMMAND => {
            reply.answer = Some(switch_panel(open(hook)?.notes(), input)?)
        }
        _ => {}
    }
    Ok(())
}

fn open(hook: &Hook) -> Result<Pages> {
    hook.session().and_then(|_| hook.caller().pages())
}

fn declare(reply: &mut Reply) {
    reply.tools.extend(tools::for_memory_and_search());
    reply.tools.push(Definition {
        name: tool::NAME,
        description: tool::DESCRIPTION,
        parameters: tool::parameters(),
        effect: Effect::Changes,
    });
    let description = "Show or hide this session's context panel";
    reply.commands.push(Command { name: COMMAND, description, hint: "[on|off|status]" });
}

fn before_step(hook: &Hook, step: &Step, reply: &mut Reply) -> Result<()> {
    let pages = open(hook)?;
    if !step.usage.is_empty() {
        // In the background, so that no step waits for the disk.
        reply.resume(Need::Time { delay_ms: 0 }, timed(&step.usage))?;
    }
    let turns: Vec<_> = step.prompt_ids.iter().map(String::as_str).collect();
    // On a full or read-only disk the model still gets its notes.
    let ticked = pages.notes().tick(&turns);
    let renders: Vec<_> = step.injected.iter().filter(|message| message.source == SOURCE).collect();
    let live: Vec<_> =
        renders.iter().map(|render| LiveRender { text: &render.text, bytes_after: render.bytes_after }).collect();
    let refresh = pages.notes().refresh(&live)?;
    if !history_is_fixed(hook, &step.situation) {
        for index in refresh.retire {
            reply.retire(renders[index].id);
        }
    }
    if let Some(render) = refresh.inject {
        reply.inject(SOURCE, render);
    }
    Ok(ticked?)
}

fn timed(calls: &[ModelCall]) -> Vec<UsageEvent> {
    calls.iter().cloned().map(UsageEvent::now).collect()
}

fn answer_tool(hook: &Hook, call: &ToolCall) -> Answer {
    let operation = call.arguments["operation"].as_str().unwrap_or_default();
    let result = open(hook).and_then(|pages| {
        tool::without_render(&pages, tool::call(&pages, operation, call.arguments["input"].clone())?)
    });
    Answer { failed: result.is_err(), ..Answer::text(envelope(result).to_string()) }
}

fn switch_panel(notes: &Notes, input: &str) -> Result<Answer> {
    match input.to_lowercase().as_str() {
        "" | "status" => {}
        word @ ("on" | "off") => notes.change("set_session_enabled", |notes| {
            notes.set_panel(word == "on", None);
            Ok(())
        })?,
        _ => bail!("usage: /{COMMAND} [on|off|status]"),
    }
    let summary = notes.inspect(|notes| {
        let counts = notes.composition()?;
        let (used_bytes, budget) = notes.occupancy()?;
        Ok(format!(
            "The context panel is {}. Notes: {} core, {} outline, {} working, {} archived; {used_bytes} of {budget} bytes. Replacement: {}.",
            if notes.panel(None).enabled { "on" } else { "off" },
            counts.core_pages,
            counts.outline_pages,
            counts.working_pages,
            counts.archive_pages,
            notes.policy()?.mode,
        ))
    })?;
    Ok(Answer::text(summary))
}
