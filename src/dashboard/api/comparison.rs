//! The compressed form of a saved output. Looking at one counts neither as use nor as reading back.

use std::borrow::Cow;
use std::io::Read;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use super::lines::plain;
use crate::compress::{CompressRequest, Compressor, Finished, Saving};
use crate::compress::{Fold, PAGE_PLACEHOLDER, Subject, Tool};
use crate::notes::invalid;
use crate::outputs::{Origin, OutputId, Store};

const MAX_FOLDED_MIB: u64 = 64;
const MAX_COMPRESSED_LINES: usize = 5000;

#[derive(Deserialize)]
struct Named {
    id: String,
}

/// Only originals are stored, so this folds one again. The same input and settings give the same bytes.
pub fn compressed(call: &Call) -> Result<Value> {
    let (store, Named { id }) = (Store::new(call.home), call.input()?);
    let id: OutputId = id.parse().map_err(invalid)?;
    let (output, origin) = (store.open(id)?, store.origins(id).pop().unwrap_or_default());
    let mut reply = json!({
        "id": id, "title": origin.title(), "tool": origin.tool, "command": origin.command, "cwd": origin.cwd,
        "bytes_in": output.bytes(), "bytes_out": null, "lines": [], "folds": [], "truncated": false, "reason": null,
    });
    if output.bytes() > MAX_FOLDED_MIB << 20 {
        reply["reason"] = format!("it is over {MAX_FOLDED_MIB} MiB").into();
        return Ok(reply);
    }
    let mut original = Vec::new();
    output.text_from(1)?.read_to_end(&mut original)?;
    if let Cow::Owned(masked) = call.masking.text(&String::from_utf8_lossy(&original)) {
        original = masked.into_bytes();
    }
    let mut source = Finished { output: &original[..], exit_code: origin.exit_code };
    let mut text = Vec::new();
    let report = Compressor::new(Some(call.home.clone())).run(&request_like(origin), &mut source, &mut text)?;
    if let Some(why) = report.unchanged {
        reply["reason"] = report.warnings.first().cloned().unwrap_or_else(|| why.to_string()).into();
        return Ok(reply);
    }
    let text = String::from_utf8_lossy(&text).replace(PAGE_PLACEHOLDER, &id.to_string());
    let mut folds = report.folds.iter().peekable();
    let line = |line: &str| {
        let marked = Vec::from_iter(std::iter::from_fn(|| folds.next_if(|fold| has_marker(line, fold))));
        json!({ "text": plain(line), "fold": marked.first() })
    };
    reply["lines"] = text.lines().take(MAX_COMPRESSED_LINES).map(line).collect();
    reply["truncated"] = (text.lines().count() > MAX_COMPRESSED_LINES).into();
    (reply["bytes_out"], reply["folds"]) = (report.bytes_out.into(), json!(report.folds));
    Ok(reply)
}

fn request_like(origin: Origin) -> CompressRequest {
    // An origin names a shell command by its program, and any other call by the host's tool.
    let ran_it = |shell: &Tool| Subject::new(shell, &origin.command).name() == origin.tool;
    let tool = [Tool::Bash, Tool::PowerShell].into_iter().find(ran_it).unwrap_or_else(|| Tool::named(&origin.tool));
    CompressRequest {
        tool,
        command: origin.command,
        budget: origin.budget,
        saving: Saving::DryRun,
        ..CompressRequest::default()
    }
}

fn has_marker(line: &str, fold: &Fold) -> bool {
    line.contains(&format!("lines {}-{}]", fold.first, fold.last))
}
