//! The results that Claude Code's hooks can replace: those of calls that succeeded.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::rescue::{FAILED, RESCUE};
use crate::agent::event::{Output, Piece};
use crate::hosts::command_hooks::{HookCall, Response};
use crate::transcript::{CLAUDE, ToolKind};

/// What Claude Code shows of an output that it has moved to a file, and of a failed command's.
const PREVIEW_BYTES: usize = 2200;
const FAILURE_BYTES: usize = 10_000;
/// In the notice that stands for an MCP result too large to show.
const MOVED_TO: &str = "exceeds maximum allowed tokens. Output has been saved to ";
const MCP_TOOL: &str = "mcp__";
/// What these return was asked for by its id or its words.
const OWN_MCP_TOOL: &str = "mcp__ctxkit__";

pub fn output(call: &HookCall, log: Option<&Path>, response: &mut Response) -> Result<Option<Output>> {
    let used = CLAUDE.classify(&call.tool_name, &call.tool_input, "".as_ref());
    let shown = |command: &str, text: &str| Output::shown(&used.tool, command, &CLAUDE.outcome(text, false));
    Ok(match used.kind() {
        ToolKind::Shell => of_command(&used.tool, call, response)?,
        ToolKind::Search => {
            let pattern = call.tool_input["pattern"].as_str().unwrap_or_default();
            call.tool_response["content"].as_str().map(|matches| shown(pattern, matches))
        }
        _ if call.tool_name.starts_with(MCP_TOOL) && !call.tool_name.starts_with(OWN_MCP_TOOL) => {
            text_of_blocks(&call.tool_response).map(|text| {
                let output = shown("", &text);
                let whole = log.and_then(|log| moved_result(&text, log));
                if let Some(whole) = whole { Output { pieces: vec![whole], ..output } } else { output }
            })
        }
        _ => None,
    })
}

pub fn replace_output(call: &HookCall, text: String, response: &mut Response) {
    if call.tool_name.starts_with(MCP_TOOL) {
        let replacement =
            if call.tool_response.is_string() { text.into() } else { json!([{ "type": "text", "text": text }]) };
        return response.set_for_event("updatedMCPToolOutput", replacement);
    }
    // Claude Code ignores a replacement that lacks the tool's other fields.
    let mut fields = call.tool_response.as_object().cloned().unwrap_or_default();
    // With these it would cut the new text to a preview too.
    fields.retain(|name, _| !name.starts_with("persistedOutput"));
    fields.insert(if fields.contains_key("stdout") { "stdout" } else { "content" }.into(), text.into());
    response.set_for_event("updatedToolOutput", fields);
}

/// A server could send such a notice too, so only a file in the session's own folder is read.
fn moved_result(notice: &str, log: &Path) -> Option<Piece> {
    let path = notice.lines().next()?.split_once(MOVED_TO)?.1.strip_suffix('.')?;
    let is_own = Path::new(path).parent()? == log.with_extension("").join("tool-results");
    is_own.then(|| Piece::open(path).ok())?
}

/// `None` if the result also holds a picture or the like.
fn text_of_blocks(result: &Value) -> Option<String> {
    let Some(blocks) = result.as_array() else { return result.as_str().map(String::from) };
    let texts = blocks.iter().map(|block| block["text"].as_str().filter(|_| block["type"] == "text"));
    Some(texts.collect::<Option<Vec<_>>>()?.join("\n"))
}

fn of_command(tool: &str, call: &HookCall, response: &mut Response) -> Result<Option<Output>> {
    let result = &call.tool_response;
    let is_finished = result["isImage"] != true && !result["backgroundTaskId"].is_string();
    let Some(stdout) = result["stdout"].as_str().filter(|_| is_finished) else { return Ok(None) };
    let (rescued, moved_to) = (call.command().strip_suffix(RESCUE), result["persistedOutputPath"].as_str());
    let (mut printed, rescue_line) = match moved_to {
        Some(path) => (Piece::open(path).with_context(|| format!("cannot read {path}"))?, format!("{FAILED}\n")),
        None => (Piece::Text(stdout.into()), FAILED.into()),
    };
    let failed = rescued.is_some() && printed.ends_with(&rescue_line)?;
    if failed {
        printed.drop_last(rescue_line.len());
    }
    if failed && moved_to.is_some() {
        // Should the preview stay, it is of the start, and would read as a success.
        response.set_for_event("additionalContext", FAILED);
    }
    let limit = match (failed, moved_to) {
        (true, _) => FAILURE_BYTES,
        (false, Some(_)) => PREVIEW_BYTES,
        (false, None) => usize::MAX,
    };
    let exit_code = match failed || result["interrupted"] == true {
        true => Some(1),
        // Claude Code takes status 1 of `grep` or `diff` for an answer, and says so here.
        false => result["returnCodeInterpretation"].is_null().then_some(0),
    };
    Ok(Some(Output {
        tool: tool.into(),
        command: rescued.unwrap_or(call.command()).into(),
        exit_code,
        shown_bytes: limit.min(printed.bytes() as usize),
        pieces: vec![printed],
        footer: if failed { FAILED } else { "" }.into(),
        ..Output::default()
    }))
}
