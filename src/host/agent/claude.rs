//! Claude Code's tools. A hook can replace the output of a call that succeeded, and of no other.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use super::Hook;
use super::event::ToolCall;
use super::fold::{Folder, Output};
use super::reply::Reply;
use crate::compress::Tool;
use crate::home;
use crate::host::installation::Locations;
use crate::ops::{self, compress::Saving};
use crate::shell::{self, Invocation, Prints};

const FAILED: &str = "[the command failed]";
/// Makes a failed call succeed. Permission rules still see the command, and need none for a plain `echo`.
/// With `$?` in it they would.
const RESCUE: &str = " || echo \"[the command failed]\"";
/// What Claude Code shows of an output that it has moved to a file, and of a failed command's.
const PREVIEW_BYTES: usize = 2200;
const FAILURE_BYTES: usize = 10_000;

/// Lets the model's shell find the commands that markers name, after all that it finds already.
pub fn extend_path(hook: &Hook) -> Result<()> {
    let Some(script) = std::env::var_os("CLAUDE_ENV_FILE") else { return Ok(()) };
    if which::which("vctx-page").is_ok() {
        return Ok(());
    }
    let commands = Locations::of_this_process(&hook.home)?.commands;
    let line = format!("export PATH=\"$PATH\":{}\n", shlex::try_quote(&commands.to_string_lossy())?);
    let written = home::open_private_append(Path::new(&script)).and_then(|mut file| file.write_all(line.as_bytes()));
    written.with_context(|| format!("cannot add {} to the model's PATH", commands.display()))
}

/// Runs only after `install --rewrite`.
pub fn before_tool(hook: &Hook, call: &ToolCall, reply: &mut Reply) -> Result<()> {
    let is_awaited = call.tool_name == "Bash" && call.tool_input["run_in_background"] != true;
    if !is_awaited || Folder::new(hook)?.is_none() {
        return Ok(());
    }
    let command = call.command().trim_end();
    let ends_noisily =
        ops::rewrite::rewrite(Some(&hook.home), command)?.commands.last().is_some_and(|last| last.reason.is_none());
    if ends_noisily && can_be_rescued(command) {
        let mut input = call.tool_input.clone();
        input["command"] = format!("{command}{RESCUE}").into();
        reply.set_for("PreToolUse", "updatedInput", input);
    }
    Ok(())
}

/// Not after a comment, a `;` or a here-document, and not where status 1 is an answer, as with `grep`.
fn can_be_rescued(command: &str) -> bool {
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

pub fn after_tool(hook: &Hook, call: &ToolCall, reply: &mut Reply) -> Result<()> {
    match call.tool_name.as_str() {
        "Bash" | "PowerShell" => after_command(hook, call, reply),
        "Grep" => after_search(hook, call, reply),
        _ => Ok(()),
    }
}

fn after_search(hook: &Hook, call: &ToolCall, reply: &mut Reply) -> Result<()> {
    let (Some(matches), Some(folder)) = (call.tool_response["content"].as_str(), Folder::new(hook)?) else {
        return Ok(());
    };
    let command = call.tool_input["pattern"].as_str().unwrap_or_default();
    let output = Output { tool: Tool::Grep, command, exit_code: Some(0), shown_bytes: matches.len() };
    if let Some(folded) = folder.fold(&output, matches.as_bytes(), Saving::Save, reply)? {
        replace(&call.tool_response, "content", folded, reply);
    }
    Ok(())
}

fn after_command(hook: &Hook, call: &ToolCall, reply: &mut Reply) -> Result<()> {
    let response = &call.tool_response;
    let is_finished_text = response["stdout"].is_string() && response["isImage"] != true;
    if !is_finished_text || response["backgroundTaskId"].is_string() {
        return Ok(());
    }
    let rescued = call.command().strip_suffix(RESCUE);
    let moved_to = response["persistedOutputPath"].as_str();
    let Printed { text, bytes, failed } = match moved_to {
        Some(path) => Printed::in_file(path, rescued.is_some()).with_context(|| format!("cannot read {path}"))?,
        None => Printed::inline(response["stdout"].as_str().unwrap_or_default(), rescued.is_some()),
    };
    if failed && moved_to.is_some() {
        // Should the preview stay, it is of the start, and would read as a success.
        reply.set_for("PostToolUse", "additionalContext", FAILED);
    }
    let Some(folder) = Folder::new(hook)? else { return Ok(()) };
    let limit = match (failed, moved_to) {
        (true, _) => FAILURE_BYTES,
        (false, Some(_)) => PREVIEW_BYTES,
        (false, None) => usize::MAX,
    };
    let exit_code = match failed || response["interrupted"] == true {
        true => Some(1),
        // Claude Code takes status 1 of `grep` or `diff` for an answer, and says so here.
        false => response["returnCodeInterpretation"].is_null().then_some(0),
    };
    let (tool, command) = (Tool::named(&call.tool_name), rescued.unwrap_or(call.command()));
    let output = Output { tool, command, exit_code, shown_bytes: bytes.min(limit) };
    if let Some(folded) = folder.within(limit).fold(&output, text, Saving::Save, reply)? {
        let folded = if failed { format!("{}\n{FAILED}", folded.trim_end_matches('\n')) } else { folded };
        replace(response, "stdout", folded, reply);
    }
    Ok(())
}

/// All that a command printed, without the line of its rescue.
struct Printed<'a> {
    text: Box<dyn Read + 'a>,
    bytes: usize,
    /// Whether there was such a line.
    failed: bool,
}

impl<'a> Printed<'a> {
    fn inline(stdout: &'a str, is_rescued: bool) -> Self {
        let failure = stdout.strip_suffix(FAILED).filter(|_| is_rescued);
        let text = failure.unwrap_or(stdout);
        Self { text: Box::new(text.as_bytes()), bytes: text.len(), failed: failure.is_some() }
    }

    fn in_file(path: &str, is_rescued: bool) -> io::Result<Self> {
        let (mut file, mut end, line) = (File::open(path)?, Vec::new(), format!("{FAILED}\n"));
        let length = file.metadata()?.len();
        let start_of_end = file.seek(SeekFrom::Start(length.saturating_sub(line.len() as u64)))?;
        file.read_to_end(&mut end)?;
        file.rewind()?;
        let failed = is_rescued && end == line.as_bytes();
        let bytes = if failed { start_of_end } else { length };
        Ok(Self { text: Box::new(file.take(bytes)), bytes: bytes as usize, failed })
    }
}

/// Claude Code ignores a replacement that lacks the tool's other fields.
fn replace(response: &Value, field: &str, text: String, reply: &mut Reply) {
    let mut fields = response.as_object().cloned().unwrap_or_default();
    // With these it would cut the new text to a preview too.
    fields.retain(|name, _| !name.starts_with("persistedOutput"));
    fields.insert(field.into(), text.into());
    reply.set_for("PostToolUse", "updatedToolOutput", fields);
}
