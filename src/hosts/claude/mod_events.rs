//! What the mod in `scripts/hosts/claude/` reports: a tool's result, a compaction, and a chance to use a small model.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use super::cut_failure::CutFailure;
use super::other_mods::{self, Mod};
use super::{Claude, compaction, results};
use crate::agent::event::{Event, Lender, Output, Resume};
use crate::agent::features::{brief, folding};
use crate::agent::hook::Hook;
use crate::agent::reply::{Answer, Reply};
use crate::base::home::Home;
use crate::hosts::command_hooks::{HookCall, other_hooks};
use crate::hosts::plugin::{self, ToolOutput};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Report {
    Succeeded(Success),
    Failed(Failure),
    /// The client would like to make its summary ahead of time. An answer tells it not to.
    Precomputing {},
    Compacting(compaction::Report),
    ModelOffer {},
    Resume(Resume),
}

/// A call that succeeded, after all other hooks have had their say.
#[derive(Deserialize)]
struct Success {
    #[serde(flatten)]
    call: HookCall,
    transcript_path: PathBuf,
    /// What the model would see.
    text: String,
    /// Whether another hook replaced the result.
    was_replaced: bool,
    /// The hooks in the client's settings, also those that no file holds.
    #[serde(default)]
    hooks: Value,
    #[serde(default)]
    later_mods: Vec<Mod>,
}

/// A shell command that has failed.
#[derive(Deserialize)]
struct Failure {
    #[serde(flatten)]
    result: ToolOutput,
    #[serde(default)]
    later_mods: Vec<Mod>,
}

/// Answers the mod. `held_files` are those that commands wrote to while this process waited.
pub fn respond(home: Home, request: &[u8], held_files: Vec<File>) -> Result<Option<Value>> {
    let (hook, report) = plugin::open(&Claude, home, request)?;
    let reply = match report {
        Report::Succeeded(success) => fold_success(&hook, &success),
        Report::Failed(failure) => fold_failure(&hook, &failure, held_files),
        Report::Precomputing {} => {
            let mut reply = Reply::default();
            if brief::is_wanted(&hook) {
                reply.answer = Some(Answer::text("ctxkit will give the conversation's brief"));
            }
            reply
        }
        Report::Compacting(report) => compaction::answer(&hook, report),
        Report::ModelOffer {} => hook.act(vec![Event::ModelOffer(Lender::Plugin)], Reply::default()),
        Report::Resume(resume) => hook.act(vec![Event::Resume(resume)], Reply::default()),
    };
    plugin::encode(reply, plugin::interests(&hook))
}

fn fold_success(hook: &Arc<Hook>, success: &Success) -> Reply {
    if let Some(name) = other_mods::after_ours(&success.later_mods) {
        return leave_to(hook, name);
    }
    let tool = &success.call.tool_name;
    let has_no_other_hook = || {
        !success.was_replaced
            && !other_hooks::is_among(&Claude, &success.hooks, tool)
            && other_hooks::find(&Claude, hook.cwd(), tool).is_none()
            && other_mods::on_results(&success.later_mods, hook.cwd()).is_none()
    };
    let output = results::for_mod(&success.call, &success.text, &success.transcript_path, has_no_other_hook);
    let mut reply = Reply::default();
    if output.is_none() {
        reply.decided("not folded: it is no finished text, or another hook has not seen all of it");
    }
    hook.act(output.map(Event::AfterTool).into_iter().collect(), reply)
}

fn fold_failure(hook: &Arc<Hook>, failure: &Failure, held_files: Vec<File>) -> Reply {
    let Failure { result: failure, later_mods } = failure;
    if let Some(name) = other_mods::after_ours(later_mods) {
        return leave_to(hook, name);
    }
    let mut output = failure.as_shown(hook);
    let mut reply = Reply::default();
    // A refusal by the user or by a rule has no exit status, and is no output.
    if output.header.is_empty() || !folding::is_on(hook).unwrap_or(true) {
        return hook.act(Vec::new(), reply);
    }
    let cut = CutFailure::of(&failure.text[output.header.len()..]);
    if let Some(cut) = &cut {
        let has_no_other_mod = other_mods::on_results(later_mods, hook.cwd()).is_none();
        if !(has_no_other_mod && cut.restore(&mut output, held_files)) {
            reply.decided("the whole of a cut failure was not found, or another mod has not seen it");
            end_with(&mut output, cut.notice());
        }
    }
    reply = hook.act(vec![Event::AfterTool(output)], reply);
    let with_notice = cut.map(|cut| format!("{}\n{}", failure.text, cut.notice()));
    reply.answer = reply.answer.take().map(|answer| answer.text).or(with_notice).map(Answer::failure);
    reply
}

/// Leaves a result alone and unsaved, since the mod `name` may yet hide parts of it.
fn leave_to(hook: &Arc<Hook>, name: &str) -> Reply {
    let mut reply = Reply::default();
    reply.warnings.push(format!("no output is folded, since the mod {name} may hide parts of it afterwards"));
    hook.act(Vec::new(), reply)
}

/// The notice takes its room from the output, so that the result gets no longer.
fn end_with(output: &mut Output, notice: String) {
    output.shown_bytes = output.shown_bytes.saturating_sub(notice.len() + 1);
    output.footer = notice;
}
