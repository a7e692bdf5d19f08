//! The seat of rtk: advice before a shell command, compression after a tool call, and `/rtk`.

mod advice;
mod command;
mod fold;
mod unsaved;

use anyhow::Result;

use super::Hook;
use super::event::Event;
use super::reply::{Answer, Reply};
use crate::compress;
use crate::host::settings::{Mode, Settings};
use crate::host::stamps;

pub(super) fn handle(hook: &Hook, reply: &mut Reply) -> Result<()> {
    match &hook.event {
        Event::Start {} => {
            reply.commands.push(command::DECLARATION);
            stamps::remove_stale(&hook.home);
        }
        Event::BeforeTool(call) => reply.answer = advice::denial(hook, call)?.map(Answer::failure),
        Event::AfterTool(output) => {
            // First, so that a slow or failing rewriter cannot cost the compression.
            reply.answer = fold::fold(hook, output, &mut reply.warnings)?.map(Answer::text);
            if let Some(note) = advice::suggestion(hook, output)? {
                reply.answer.get_or_insert_with(|| Answer::text(&output.text)).note = Some(note);
            }
        }
        Event::Command { name, input } if name == command::DECLARATION.name => {
            reply.answer = Some(Answer::text(command::run(hook, input)?));
        }
        _ => {}
    }
    Ok(())
}

/// The tools to hear of before a call, and after. With the defaults a call costs one process, not two.
pub(super) fn watched_tools(hook: &Hook) -> Result<(Vec<&'static str>, Vec<&'static str>)> {
    let (settings, compress) = (hook.settings::<Settings>()?, hook.settings::<compress::Settings>()?);
    let (mut before, mut after) = (Vec::new(), Vec::new());
    if !settings.enabled {
        return Ok((before, after));
    }
    if settings.mode == Mode::Rewrite || (settings.mode == Mode::Suggest && !settings.rtk.is_empty()) {
        before.push("bash");
    }
    after.push("bash");
    if compress.enabled {
        after.extend(["pwsh", "job_output", "grep"]);
        after.extend(compress.read.then_some("read"));
    }
    Ok((before, after))
}
