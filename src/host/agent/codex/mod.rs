//! Codex's shell tool. A hook can replace the whole result of a direct call, and nothing of a call from a script.

mod rules;
mod transcript;

use anyhow::{Context, Result};
use serde_json::json;

use super::Hook;
use super::event::ToolCall;
use super::fold::{Folder, Output};
use super::reply::Reply;
use crate::compress::Tool;
use crate::ops::{self, compress::Saving};
use crate::shell::WRAPPER;

/// Codex swaps a hook's text for a preview past 10,000 bytes. The status lines take the rest.
const MAX_FOLDED_BYTES: usize = 9800;
/// Less cannot pay for a marker and the status lines.
const MIN_OUTPUT_BYTES: usize = 300;
/// Starts the id of a call that the model's script made, in what Codex calls code mode.
const SCRIPTED_CALL: &str = "exec-";
const CUT_FOR_THE_MODEL: &str = "Warning: truncated output";

/// Codex has no way for a hook to change the model's `PATH`. Hooks get the same one.
pub fn ensure_commands_on_path() -> Result<()> {
    ["vctx-page", WRAPPER].into_iter().try_for_each(|name| {
        which::which(name).map(drop).ok().with_context(|| {
            format!("{name} is not on Codex's PATH, so no output is folded\nhint: add its folder to PATH")
        })
    })
}

/// Runs only after `install --rewrite`.
pub fn before_tool(hook: &Hook, call: &ToolCall, reply: &mut Reply) -> Result<()> {
    // On Windows the tool of this name runs PowerShell.
    if cfg!(windows) || call.tool_name != "Bash" || Folder::new(hook)?.is_none() {
        return Ok(());
    }
    let Some(command) = ops::rewrite::rewrite(Some(&hook.home), call.command())?.rewritten else { return Ok(()) };
    if !rules::may_apply(call.command(), &hook.session.cwd)? {
        ensure_commands_on_path()?;
        // Codex takes no new input without this word. Its rules, sandbox and prompts all still apply.
        reply.set_for("PreToolUse", "permissionDecision", "allow");
        reply.set_for("PreToolUse", "updatedInput", json!({ "command": command }));
    }
    Ok(())
}

pub fn after_tool(hook: &Hook, call: &ToolCall, reply: &mut Reply) -> Result<()> {
    let shown = call.tool_response.as_str().unwrap_or_default();
    if call.tool_name != "Bash" || call.tool_use_id.starts_with(SCRIPTED_CALL) || shown.len() < MIN_OUTPUT_BYTES {
        return Ok(());
    }
    let (Some(folder), Some(path)) = (Folder::new(hook)?, &hook.session.transcript_path) else { return Ok(()) };
    ensure_commands_on_path()?;
    // A replacement drops the exit status, which the event does not carry. Without it, the result stays.
    let Some(execution) = transcript::execution(path, &call.tool_use_id) else { return Ok(()) };
    let was_cut = shown.starts_with(CUT_FOR_THE_MODEL);
    let text = if was_cut { &execution.aggregated_output } else { shown };
    let tool = if cfg!(windows) { Tool::PowerShell } else { Tool::Bash };
    let output =
        Output { tool, command: call.command(), exit_code: Some(execution.exit_code), shown_bytes: shown.len() };
    // What Codex would show whole, such as a file or a diff, is not cut just to get through the hook.
    if !was_cut && text.len() > MAX_FOLDED_BYTES {
        let trial = folder.fold(&output, text.as_bytes(), Saving::DryRun, reply)?;
        if trial.is_none_or(|folded| folded.len() > MAX_FOLDED_BYTES) {
            return Ok(());
        }
    }
    if let Some(folded) = folder.within(MAX_FOLDED_BYTES).fold(&output, text.as_bytes(), Saving::Save, reply)? {
        let gap = if was_cut && execution.lacks_middle() { "Codex kept only the start and the end.\n" } else { "" };
        // This does not end the turn. The other way, a `block` decision, marks the call as refused.
        reply.set("continue", false);
        reply.set("stopReason", "ctxkit folded this output");
        reply.set("reason", format!("Process exited with code {}\n{gap}Output:\n{folded}", execution.exit_code));
    }
    Ok(())
}
