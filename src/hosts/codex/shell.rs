//! Codex's shell tool. A hook can replace the whole result of a direct call, and nothing of a call from a script.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::{Codex, log, rules};
use crate::agent::event::{Output, Piece};
use crate::agent::features::folding;
use crate::agent::hook::Hook;
use crate::base::Error;
use crate::hosts::command_hooks::{HookCall, Response, other_hooks};
use crate::shell::WRAPPER;

/// The name that hooks know the shell by. On Windows it runs PowerShell.
pub const TOOL: &str = "Bash";
/// Codex swaps a hook's text for a preview past this size.
const MAX_HOOK_BYTES: usize = 10_000;
/// Room for the status lines, which count towards each of Codex's limits.
const STATUS_BYTES: usize = 200;
/// Less cannot pay for a marker and the status lines.
const MIN_OUTPUT_BYTES: usize = 300;
/// Starts the id of a call that the model's script made, in what Codex calls code mode.
const SCRIPTED_CALL: &str = "exec-";
const CUT_FOR_THE_MODEL: &str = "Warning: truncated output";

/// Fails unless the model's shell finds ctxkit's commands. It has the same `PATH` as a hook, which cannot change it.
pub fn ensure_commands_on_path() -> Result<(), Error> {
    for name in ["vctx-page", WRAPPER] {
        if which::which(name).is_err() {
            let cause = format!("{name} is not on Codex's PATH, so no output is folded");
            return Err(Error::not_found(cause).with_hint("add its folder to PATH"));
        }
    }
    Ok(())
}

pub fn edit_command(hook: &Hook, call: &HookCall, response: &mut Response) -> Result<()> {
    if cfg!(windows) || call.tool_name != TOOL || !folding::is_on(hook)? {
        return Ok(());
    }
    let Some(command) = crate::rewrite::rewrite_as_configured(Some(&hook.home), call.command())?.rewritten else {
        return Ok(());
    };
    // The wrapper would save the output before another hook could redact it.
    if !rules::may_apply(call.command(), hook.cwd())? && other_hooks::find(&Codex, hook.cwd(), TOOL).is_none() {
        ensure_commands_on_path()?;
        // Codex takes no new input without this word. Its rules, sandbox and prompts all still apply.
        response.set_for_event("permissionDecision", "allow");
        response.set_for_event("updatedInput", json!({ "command": command }));
    }
    Ok(())
}

pub fn output(hook: &Hook, call: &HookCall, log: Option<&Path>) -> Result<Option<Output>> {
    let shown = call.tool_response.as_str().unwrap_or_default();
    let is_direct = call.tool_name == TOOL && !call.tool_use_id.starts_with(SCRIPTED_CALL);
    let Some(log) = log else { return Ok(None) };
    if !is_direct || shown.len() < MIN_OUTPUT_BYTES || !folding::is_on(hook)? {
        return Ok(None);
    }
    ensure_commands_on_path()?;
    // A replacement drops the exit status, which the event does not carry. Without it, the result stays.
    let Some(execution) = log::execution(log, &call.tool_use_id) else { return Ok(None) };
    let was_cut = shown.starts_with(CUT_FOR_THE_MODEL);
    let gap = if was_cut && execution.lacks_middle() { "Codex kept only the start and the end.\n" } else { "" };
    Ok(Some(Output {
        tool: if cfg!(windows) { "pwsh" } else { "bash" }.into(),
        command: call.command().into(),
        exit_code: Some(execution.exit_code),
        header: format!("Process exited with code {}\n{gap}Output:\n", execution.exit_code),
        pieces: vec![Piece::Text(if was_cut { execution.aggregated_output } else { shown.into() })],
        shown_bytes: if was_cut { shown.len().saturating_sub(STATUS_BYTES) } else { shown.len() },
        max_bytes: Some(MAX_HOOK_BYTES - STATUS_BYTES),
        ..Output::default()
    }))
}
