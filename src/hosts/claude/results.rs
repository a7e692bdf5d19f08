//! The results of Claude Code's tools that can be folded: those of shells, of `Grep` and of MCP tools.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::agent::event::{Output, Piece};
use crate::hosts::command_hooks::{HookCall, Response};
use crate::transcript::{CLAUDE, ToolKind};

/// What Claude Code shows of an output that it has moved to a file.
const PREVIEW_BYTES: usize = 2200;
/// Room for the most characters that the client can be set to read of a command's output.
const START_BYTES: u64 = 600_000;
/// The frame of a preview, and the words before the file's path and before the preview itself.
const PREVIEW_START: &str = "<persisted-output>\n";
const PREVIEW_END: &str = "</persisted-output>";
const BEFORE_PATH: &str = "Full output saved to: ";
const BEFORE_PREVIEW: &str = "):\n";
/// In the notice that stands for an MCP result too large to show.
const BEFORE_MCP_PATH: &str = "exceeds maximum allowed tokens. Output has been saved to ";
const MCP_TOOL: &str = "mcp__";
/// What these return was asked for by its id or its words.
const OWN_MCP_TOOL: &str = "mcp__ctxkit__";

/// The output of a call that succeeded, as a hook gets it. `None` if it must stay as it is.
pub fn for_hook(call: &HookCall, log: Option<&Path>) -> Result<Option<Output>> {
    let Some(printed) = printed(call) else { return Ok(None) };
    let mut output = output_of(call, &printed);
    if let Some(path) = call.tool_response["persistedOutputPath"].as_str() {
        output.pieces = vec![Piece::open(path).with_context(|| format!("cannot read {path}"))?];
        output.shown_bytes = PREVIEW_BYTES.min(output.bytes() as usize);
    } else if let Some(whole) = log.and_then(|log| moved_mcp_result(&printed, log)) {
        output.pieces = vec![whole];
    }
    Ok(Some(output))
}

/// The same as the mod gets it, where `shown` is what all other hooks have left for the model.
///
/// No hook has seen a file that the client moved the output to, so that is folded only if `may_read_file` agrees.
pub fn for_mod(call: &HookCall, shown: &str, log: &Path, may_read_file: impl FnOnce() -> bool) -> Option<Output> {
    let printed = printed(call)?;
    let mut output = output_of(call, shown);
    if let Some(framed) = shown.strip_prefix(PREVIEW_START) {
        let (preview, footer) = framed.rsplit_once(PREVIEW_END)?;
        if !may_read_file() {
            return None;
        }
        output.pieces = vec![previewed_file(preview, log)?];
        output.footer = footer.trim_start().into();
        output.shown_bytes -= footer.len();
    } else if let Some(whole) = moved_mcp_result(shown, log) {
        if !may_read_file() {
            return None;
        }
        output.pieces = vec![whole];
    } else if let Some(footer) = shown.trim_start().strip_prefix(printed.trim()) {
        // The client's own lines, such as one on a changed folder or on more matches, must stay.
        output = output_of(call, &shown[..shown.len() - footer.trim_start().len()]);
        output.footer = footer.trim_start().into();
    }
    Some(output)
}

/// Has the client show `text` in place of the result of `call`.
pub fn replace(call: &HookCall, text: String, response: &mut Response) {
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

/// As much of a file as the client can have shown.
pub fn start_of(mut file: &File) -> io::Result<String> {
    let mut start = Vec::new();
    file.rewind()?;
    file.take(START_BYTES).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start).into())
}

/// The text without its spaces and control characters, some of which the client changes in what it shows.
pub fn visible(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}', "")
}

/// What the tool printed. `None` for another tool, for a picture, and for a command that is still running.
fn printed(call: &HookCall) -> Option<String> {
    let result = &call.tool_response;
    match CLAUDE.classify(&call.tool_name, &call.tool_input, "".as_ref()).kind() {
        ToolKind::Shell if result["isImage"] == true || result["backgroundTaskId"].is_string() => None,
        ToolKind::Shell => result["stdout"].as_str().map(String::from),
        ToolKind::Search => result["content"].as_str().map(String::from),
        _ if call.tool_name.starts_with(MCP_TOOL) && !call.tool_name.starts_with(OWN_MCP_TOOL) => {
            text_of_blocks(result)
        }
        _ => None,
    }
}

fn output_of(call: &HookCall, text: &str) -> Output {
    let used = CLAUDE.classify(&call.tool_name, &call.tool_input, "".as_ref());
    let command = match used.kind() {
        ToolKind::Shell => call.command(),
        ToolKind::Search => call.tool_input["pattern"].as_str().unwrap_or_default(),
        _ => "",
    };
    let mut output = Output::shown(&used.tool, command, &CLAUDE.outcome(text, false));
    if call.tool_response["interrupted"] == true {
        output.exit_code = Some(1);
    } else if !call.tool_response["returnCodeInterpretation"].is_null() {
        // Claude Code takes status 1 of `grep` or `diff` for an answer, and says so here.
        output.exit_code = None;
    }
    output
}

/// The file that a preview is of. `None` if it starts otherwise, as after another mod has masked the preview.
fn previewed_file(framed: &str, log: &Path) -> Option<Piece> {
    let (notice, rest) = framed.split_once('\n')?;
    let file = File::open(in_own_folder(notice.split_once(BEFORE_PATH)?.1, log)?).ok()?;
    let preview = rest.split_once(BEFORE_PREVIEW)?.1.trim_end().trim_end_matches(['.', char::REPLACEMENT_CHARACTER]);
    if !visible(&start_of(&file).ok()?).starts_with(&visible(preview)) {
        return None;
    }
    Some(Piece::File { bytes: file.metadata().ok()?.len(), file })
}

fn moved_mcp_result(notice: &str, log: &Path) -> Option<Piece> {
    let path = notice.lines().next()?.split_once(BEFORE_MCP_PATH)?.1.strip_suffix('.')?;
    Piece::open(in_own_folder(path, log)?.to_str()?).ok()
}

/// A tool could print such a notice too, so only a file in the session's own folder is read.
fn in_own_folder(path: &str, log: &Path) -> Option<PathBuf> {
    let is_own = Path::new(path).parent()? == log.with_extension("").join("tool-results");
    is_own.then(|| path.into())
}

/// The text of an MCP result. `None` if it also holds a picture or the like.
fn text_of_blocks(result: &Value) -> Option<String> {
    let Some(blocks) = result.as_array() else { return result.as_str().map(String::from) };
    let texts = blocks.iter().map(|block| if block["type"] == "text" { block["text"].as_str() } else { None });
    Some(texts.collect::<Option<Vec<_>>>()?.join("\n"))
}
