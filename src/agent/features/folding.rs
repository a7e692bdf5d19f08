//! Folding a tool's output before the model sees it.

use std::io::BufReader;

use anyhow::Result;

use super::Feature;
use crate::agent::capped::Capped;
use crate::agent::event::{Event, Output};
use crate::agent::hook::Hook;
use crate::agent::reply::{Answer, Reply};
use crate::agent::wrapper_warning::WithoutWarning;
use crate::base::config;
use crate::compress::{self, Tool};
use crate::compress::{CompressRequest, Compressor, Finished, Report, Saving};
use crate::settings::hook::Settings;
use crate::shell::WRAPPER;
use crate::transcript::ToolKind;

pub const FEATURE: Feature = Feature { name: "folding", wants: |event| matches!(event, Event::AfterTool(_)), handle };

pub fn is_on(hook: &Hook) -> Result<bool> {
    let is_enabled = hook.settings::<Settings>()?.enabled && hook.settings::<compress::Settings>()?.enabled;
    Ok(is_enabled && !config::is_switched_off())
}

/// The host's names for the tools whose output is folded.
pub fn tools(hook: &Hook) -> Result<Vec<&'static str>> {
    let names = |kind| hook.host.names(kind);
    let reads = hook.settings::<compress::Settings>()?.read.then_some(ToolKind::Read);
    let mut tools: Vec<_> = [ToolKind::Shell, ToolKind::JobOutput].into_iter().flat_map(names).collect();
    tools.extend(names(ToolKind::Search).filter(|name| name.eq_ignore_ascii_case("grep")));
    tools.extend(reads.into_iter().flat_map(names));
    Ok(if is_on(hook)? { tools } else { Vec::new() })
}

fn handle(hook: &Hook, event: &Event, reply: &mut Reply) -> Result<()> {
    let Event::AfterTool(output) = event else { return Ok(()) };
    if !is_on(hook)? {
        reply.decided("not folded: switched off");
        return Ok(());
    }
    let mut budget = hook.settings::<compress::Settings>()?.default_budget();
    if output.bytes() > output.shown_bytes as u64 {
        // The host has cut it, and what takes its place must not be longer.
        budget = budget.min(output.shown_bytes).min(output.max_bytes.unwrap_or(usize::MAX));
    } else if let Some(max_bytes) = output.max_bytes.filter(|max_bytes| output.shown_bytes > *max_bytes) {
        // What the host would show whole, such as a file or a diff, is not cut just to get through the hook.
        if fold(hook, output, budget, Saving::DryRun)?.0.is_none_or(|folded| folded.len() > max_bytes) {
            reply.decided("not folded: the host would not take so long a result");
            return Ok(());
        }
    }
    let (folded, report) = fold(hook, output, budget, Saving::Save)?;
    reply.decided(match (&folded, report.unchanged) {
        (Some(folded), _) => format!("folded {} bytes to {}", report.bytes_in, folded.len()),
        (None, Some(why)) => format!("not folded: {why}"),
        (None, None) => "not folded: it would not be shorter".into(),
    });
    reply.warnings.extend(report.warnings);
    reply.answer = folded.map(|folded| {
        let Output { header, footer, .. } = output;
        let line_end = if folded.is_empty() || folded.ends_with('\n') || footer.is_empty() { "" } else { "\n" };
        Answer::text(format!("{header}{folded}{line_end}{footer}"))
    });
    Ok(())
}

/// What the model should see instead, unless that is the same or longer.
fn fold(hook: &Hook, output: &Output, budget: usize, saving: Saving) -> Result<(Option<String>, Report)> {
    let request = CompressRequest {
        tool: Tool::named(&output.tool),
        command: output.command.clone(),
        budget: Some(budget.max(*compress::BUDGETS.start())),
        saving,
        omits_exit_code: true,
        strips_colours: true,
        shown_bytes: Some(output.shown_bytes as u64),
        cwd: Some(hook.cwd().into()),
        session: hook.session.as_ref().map(|session| session.id.clone()),
        ..CompressRequest::default()
    };
    let mut whole = output.reader()?;
    let is_wrapped = output.command.contains(WRAPPER);
    if is_wrapped {
        whole = Box::new(WithoutWarning::new(BufReader::new(whole)));
    }
    let mut source = Finished { output: whole, exit_code: output.exit_code };
    let mut folded = Capped::new(output.shown_bytes + 1);
    let report = Compressor::new(Some(hook.home.clone())).run(&request, &mut source, &mut folded)?;
    let is_changed = report.unchanged.is_none() || (is_wrapped && report.bytes_in < output.bytes());
    Ok((if is_changed { folded.into_text() } else { None }, report))
}
