//! Compressing a tool's result.

use std::io::{BufReader, Read};

use anyhow::Result;

use super::advice::TAG;
use super::unsaved::{self, WithoutWarning};
use crate::compress::Tool;
use crate::host::capped::Capped;
use crate::host::dsh::event::ToolOutput;
use crate::host::dsh::{Hook, output};
use crate::host::settings::Settings;
use crate::ops::compress::{Compressor, Finished, Request};
use crate::shell::WRAPPER;

/// About where the Harness itself cuts any result but a read. Savings count against that.
const MAX_SHOWN_BYTES: usize = 50_000;

/// What the model should see in place of the result, if that is shorter.
pub(super) fn fold(hook: &Hook, result: &ToolOutput, warnings: &mut Vec<String>) -> Result<Option<String>> {
    let is_own_denial = result.is_error && result.text.starts_with(&format!("Error: {TAG}"));
    if is_own_denial || !hook.settings::<Settings>()?.enabled {
        return Ok(None);
    }
    let job = &result.value["job"];
    let (tool, command) = match result.name.as_str() {
        "job_output" => (job["kind"].as_str().unwrap_or_default(), &job["label"]),
        "grep" => ("grep", &result.arguments["pattern"]),
        "read" => ("read", &result.arguments["file_path"]),
        shell => (shell, &result.arguments["command"]),
    };
    // Any other job is a subagent, whose report is prose.
    if result.name == "job_output" && !matches!(tool, "bash" | "pwsh") {
        return Ok(None);
    }
    let command = command.as_str().unwrap_or_default();
    let (shown, status) = output::split_status(&result.text);
    let exit_code = if result.is_error { Some(1) } else { output::exit_code(status) };
    // A spill file that has gone leaves what the Harness kept.
    let (mut whole, mut status): (Box<dyn Read>, _) = match output::spilled(&result.text, &result.value) {
        Ok(Some(spilled)) => (spilled, output::without_spill_notice(status)),
        _ => (Box::new(shown.as_bytes()), status.into()),
    };
    if command.contains(WRAPPER) {
        whole = Box::new(WithoutWarning::new(BufReader::new(whole)));
        status = unsaved::without_false_denial(shown, &status);
    }
    let request = Request {
        tool: Tool::named(tool),
        command: command.into(),
        omits_exit_code: true,
        shown_bytes: Some(if tool == "read" { shown.len() } else { shown.len().min(MAX_SHOWN_BYTES) } as u64),
        cwd: Some(hook.cwd().into()),
        session: hook.session.as_ref().map(|session| session.id.clone()),
        ..Request::default()
    };
    let mut folded = Capped::new(result.text.len());
    let report = Compressor::new(Some(hook.home.clone())).run(
        &request,
        &mut Finished { output: whole, exit_code },
        &mut folded,
    )?;
    warnings.extend(report.warnings);
    let Some(mut text) = folded.into_text() else { return Ok(None) };
    if !(text.is_empty() || text.ends_with('\n') || status.is_empty()) {
        text.push('\n');
    }
    text.push_str(&status);
    Ok((text.len() < result.text.len()).then_some(text))
}
