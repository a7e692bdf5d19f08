//! A tool's result in the Harness, which keeps only the end of a long output and spills the rest to files.

use std::io;
use std::path::Path;

use serde_json::Value;

use super::rtk::TAG;
use crate::agent::event::{Output, Piece};
use crate::agent::hook::Hook;
use crate::agent::wrapper_warning;
use crate::hosts::plugin::ToolOutput;
use crate::shell::WRAPPER;
use crate::transcript::{DSH, ToolKind};

const DROPPED: &str = "[some output was dropped from memory; full output: ";
const STDERR_HEADING: &str = "[stderr]\n";
/// About where the Harness itself cuts any result but a read. Savings count against that.
const MAX_SHOWN_BYTES: usize = 50_000;

/// `None` if the result must stay as it is.
pub fn decode(hook: &Hook, result: &ToolOutput) -> Option<Output> {
    if result.is_error && result.text.starts_with(&format!("Error: {TAG}")) {
        return None;
    }
    let mut output = result.as_shown(hook);
    let kind = DSH.classify(&result.name, &result.arguments, hook.cwd()).kind();
    if kind == ToolKind::JobOutput {
        let job = &result.value["job"];
        // Any other job is a subagent, whose report is prose.
        output.tool = DSH.names(ToolKind::Shell).find(|shell| job["kind"] == *shell)?.into();
        output.command = job["label"].as_str().unwrap_or_default().into();
    }
    if kind != ToolKind::Read {
        output.shown_bytes = output.shown_bytes.min(MAX_SHOWN_BYTES);
    }
    // A spill file that has gone leaves what the Harness kept.
    if !result.has_other_hooks
        && let Ok(Some(whole)) = spilled(&result.text, &result.value)
    {
        output.pieces = whole;
        output.footer = output.footer.split_inclusive('\n').filter(|line| !line.starts_with(DROPPED)).collect();
    }
    if output.command.contains(WRAPPER) {
        output.footer = wrapper_warning::without_false_denial(DSH.outcome(&result.text, false).output, &output.footer);
    }
    Some(output)
}

fn spilled(text: &str, value: &Value) -> io::Result<Option<Vec<Piece>>> {
    let stdout = &value["stdout"];
    let stderr = &value["stderr"];
    let is_spilled = |stream: &Value| stream["spillPath"].is_string() && stream["truncated"] == true;
    // What another plugin changed, a redaction perhaps, must not come back from the files.
    let is_intact = |kept: &Value| text.contains(kept.as_str().unwrap_or_default());
    if (is_spilled(stdout) || is_spilled(stderr)) && is_intact(&stdout["text"]) && is_intact(&stderr["text"]) {
        let open = |stream: &Value| match stream["spillPath"].as_str() {
            Some(path) if is_spilled(stream) => Piece::open(path),
            _ => Ok(Piece::Text(stream["text"].as_str().unwrap_or_default().into())),
        };
        return join(open(stdout)?, open(stderr)?).map(Some);
    }
    let shown = DSH.outcome(text, false);
    let notice = shown.footer.lines().find_map(|line| line.strip_prefix(DROPPED)?.strip_suffix(']'));
    let paths: Vec<_> = notice.into_iter().flat_map(|paths| paths.split(", ")).collect();
    // A command can print such a notice too. Only the Harness's own files are read.
    let is_own = |path: &&str| {
        Path::new(path).file_name().is_some_and(|name| name.to_string_lossy().starts_with("dsh-subprocess-"))
    };
    if paths.is_empty() || !paths.iter().all(is_own) || !is_intact(&value["text"]) {
        return Ok(None);
    }
    let (out, err) = shown.output.split_once(STDERR_HEADING).unwrap_or((shown.output, ""));
    let open = |ending: &str, shown: &str| match paths.iter().find(|path| path.ends_with(ending)) {
        Some(path) => Piece::open(path),
        None => Ok(Piece::Text(shown.into())),
    };
    join(open("stdout.log", out)?, open("stderr.log", err)?).map(Some)
}

fn join(out: Piece, err: Piece) -> io::Result<Vec<Piece>> {
    if err.bytes() == 0 {
        return Ok(vec![out]);
    }
    let line_end = if out.bytes() == 0 || out.ends_with("\n")? { "" } else { "\n" };
    Ok(vec![out, Piece::Text(format!("{line_end}{STDERR_HEADING}")), err])
}
