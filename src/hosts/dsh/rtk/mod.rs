//! What dsh-rtk-optimizer did beside compressing: advice on shell commands, and `/rtk`.

mod advice;
mod command;

use anyhow::Result;

use crate::agent::event::Event;
use crate::agent::features::Feature;
use crate::agent::hook::Hook;
use crate::agent::reply::{Answer, Reply};
use crate::hosts::plugin::Interests;
use crate::settings::hook::{Mode, Settings};

pub const FEATURE: Feature = Feature {
    name: "rtk",
    wants: |event| matches!(event, Event::Start | Event::BeforeTool(_) | Event::Ran(_) | Event::Command { .. }),
    handle,
};

pub const TAG: &str = "[rtk-optimizer]";
const ADVISED_TOOL: &str = "bash";

fn handle(hook: &Hook, event: &Event, reply: &mut Reply) -> Result<()> {
    match event {
        Event::Start => reply.commands.push(command::DECLARATION),
        Event::BeforeTool(call) => reply.answer = advice::denial(hook, call)?.map(Answer::failure),
        Event::Ran(call) => reply.note = advice::suggestion(hook, call)?,
        Event::Command { name, input } if name == command::DECLARATION.name => {
            reply.answer = Some(Answer::text(command::run(hook, input)?));
        }
        _ => {}
    }
    Ok(())
}

/// With the defaults a call costs one process, not two.
pub fn add_interests(hook: &Hook, interests: &mut Interests) {
    let Ok(Settings { enabled: true, mode, rtk, .. }) = hook.settings() else { return };
    if mode == Mode::Rewrite || (mode == Mode::Suggest && !rtk.is_empty()) {
        interests.before_tool.push(ADVISED_TOOL);
    }
    if !interests.after_tool.contains(&ADVISED_TOOL) {
        interests.after_tool.push(ADVISED_TOOL);
    }
}
