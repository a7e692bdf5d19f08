//! A saved output beside its compressed form. Looking at one counts neither as use nor as reading back.

use std::io::{BufRead, Read};
use std::num::NonZeroU64;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use crate::compress::{Fold, PAGE_PLACEHOLDER, Subject, Tool};
use crate::ops::compress::{Compressor, Finished, Request, Saving};
use crate::ops::pages::invalid;
use crate::outputs::{Origin, OutputId, Store};

const MAX_FOLDED_MIB: u64 = 64;
const MAX_COMPRESSED_LINES: usize = 5000;
const ORIGINAL_LINES: u64 = 500;
const MAX_LINE_BYTES: usize = 2000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Place {
    id: String,
    /// Of the original.
    first: Option<NonZeroU64>,
}

/// Only originals are stored, so this folds one again. The same input and settings give the same bytes.
pub fn compressed(call: &Call) -> Result<Value> {
    let (store, Place { id, .. }) = (Store::new(call.home), call.input()?);
    let id: OutputId = id.parse().map_err(invalid)?;
    let (output, origin) = (store.open(id)?, store.origins(id).pop().unwrap_or_default());
    let mut reply = json!({
        "id": id, "tool": origin.tool, "command": origin.command, "cwd": origin.cwd,
        "bytes_in": output.bytes(), "bytes_out": null, "lines": [], "folds": [], "truncated": false, "reason": null,
    });
    if output.bytes() > MAX_FOLDED_MIB << 20 {
        reply["reason"] = format!("it is over {MAX_FOLDED_MIB} MiB").into();
        return Ok(reply);
    }
    let mut source = Finished { output: output.text_from(1)?, exit_code: origin.exit_code };
    let mut text = Vec::new();
    let report = Compressor::new(Some(call.home.clone())).run(&request_like(origin), &mut source, &mut text)?;
    if let Some(why) = report.unchanged {
        reply["reason"] = report.warnings.first().cloned().unwrap_or_else(|| why.to_string()).into();
        return Ok(reply);
    }
    let text = String::from_utf8_lossy(&text).replace(PAGE_PLACEHOLDER, &id.to_string());
    let mut folds = report.folds.iter().peekable();
    let line = |line: &str| json!({ "text": shown(line), "fold": folds.next_if(|fold| is_marker(line, fold)) });
    reply["lines"] = text.lines().take(MAX_COMPRESSED_LINES).map(line).collect();
    reply["truncated"] = (text.lines().count() > MAX_COMPRESSED_LINES).into();
    (reply["bytes_out"], reply["folds"]) = (report.bytes_out.into(), json!(report.folds));
    Ok(reply)
}

/// Up to 500 lines, from line `first` on.
pub fn original(call: &Call) -> Result<Value> {
    let Place { id, first } = call.input()?;
    let output = Store::new(call.home).open(id.parse().map_err(invalid)?)?;
    let (total, first) = (output.lines(), first.map_or(1, NonZeroU64::get));
    let (mut text, mut lines) = (output.text_from(first)?, Vec::new());
    for _ in first..first.saturating_add(ORIGINAL_LINES).min(total + 1) {
        let mut line = Vec::new();
        (&mut text).take(2 * MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)?;
        if line.pop_if(|byte| *byte == b'\n').is_none() {
            text.skip_until(b'\n')?;
        }
        lines.push(shown(&String::from_utf8_lossy(&line)));
    }
    Ok(json!({ "first": first, "total": total, "lines": lines }))
}

fn request_like(origin: Origin) -> Request {
    // An origin names a shell command by its program, and any other call by the host's tool.
    let ran_it = |shell: &Tool| Subject::new(shell, &origin.command).name() == origin.tool;
    let tool = [Tool::Bash, Tool::PowerShell].into_iter().find(ran_it).unwrap_or_else(|| Tool::named(&origin.tool));
    Request { tool, command: origin.command, budget: origin.budget, saving: Saving::DryRun, ..Request::default() }
}

fn is_marker(line: &str, fold: &Fold) -> bool {
    line.trim_end_matches('"').ends_with(&format!("lines {}-{}]", fold.first, fold.last))
}

/// Without escapes, and cut if it is very long.
fn shown(line: &str) -> String {
    let start = &line[..line.floor_char_boundary(MAX_LINE_BYTES)];
    let ellipsis = if start.len() < line.len() { "…" } else { "" };
    format!("{}{ellipsis}", anstream::adapter::strip_str(start.trim_end_matches('\r')))
}
