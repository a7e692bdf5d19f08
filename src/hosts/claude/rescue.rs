//! Making a failed command count as a success, so that Claude Code hands its whole output to the hook.

use anyhow::Result;

use crate::agent::features::folding;
use crate::agent::hook::Hook;
use crate::hosts::command_hooks::{HookCall, Response};
use crate::shell::{self, Invocation, Prints};

pub const FAILED: &str = "[the command failed]";
/// Permission rules still see the command, and need none for a plain `echo`. With `$?` in it they would.
pub const RESCUE: &str = " || echo \"[the command failed]\"";

pub fn edit_command(hook: &Hook, call: &HookCall, response: &mut Response) -> Result<()> {
    let is_awaited = call.tool_name == "Bash" && call.tool_input["run_in_background"] != true;
    if !is_awaited || !folding::is_on(hook)? {
        return Ok(());
    }
    let command = call.command().trim_end();
    let ends_noisily = crate::rewrite::rewrite_as_configured(Some(&hook.home), command)?
        .commands
        .last()
        .is_some_and(|last| last.reason.is_none());
    if ends_noisily && can_be_rescued(command) {
        let mut input = call.tool_input.clone();
        input["command"] = format!("{command}{RESCUE}").into();
        response.set_for_event("updatedInput", input);
    }
    Ok(())
}

/// Not after a comment, a `;` or a here-document, and not where status 1 is an answer, as with `grep`.
pub fn can_be_rescued(command: &str) -> bool {
    let (Ok(before), Ok(after)) = (shell::parse(command), shell::parse(&format!("{command}{RESCUE}"))) else {
        return false;
    };
    let reports = |words: &[String]| {
        !matches!(
            Invocation::of(words).prints(),
            Prints::Matches | Prints::GitStatus | Prints::GitLog | Prints::GitDiff
        )
    };
    after.len() == before.len() + 1 && before.last().is_some_and(|last| reports(&last.words))
}
