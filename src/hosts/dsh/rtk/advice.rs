//! Telling the model of a rewrite. The Harness freezes a call's arguments, so a hook can only advise or deny.

use std::time::Duration;

use anyhow::Result;
use serde_json::Value;

use super::TAG;
use crate::agent::event::ToolCall;
use crate::agent::external_rtk::{self, Verdict};
use crate::agent::hook::Hook;
use crate::agent::stamps::LONGEST_LIFE;
use crate::base::config;
use crate::settings::hook::{Mode, Settings};

/// The same command within this time of its denial runs unchanged.
const DENIAL_LIFE: Duration = Duration::from_secs(30);
/// Repeating a longer command to the model would cost more than the rewrite saves.
const MAX_ADVISED_BYTES: usize = 2000;
const ASK_NOTE: &str = "no rule of rtk allows it, so it needs the same approval as the original";

/// Why a call must not run as it is.
pub(super) fn denial(hook: &Hook, call: &ToolCall) -> Result<Option<String>> {
    let settings: Settings = hook.settings()?;
    let Some(command) = bash_command(&settings, &call.name, &call.arguments) else { return Ok(None) };
    let (rewritten, caveat) = match judge(hook, &settings, command)? {
        None if !settings.guard_when_rtk_missing => {
            let rtk = &settings.rtk;
            return Ok(Some(format!(
                "{TAG} {rtk} was not found, and guardWhenRtkMissing is false. \
                 Ask the user to install it, or to run: /rtk set guardWhenRtkMissing true"
            )));
        }
        Some(Verdict::Deny) => return Ok(Some(format!("{TAG} A permission rule of rtk denies this command."))),
        None | Some(Verdict::LeaveAlone) => return Ok(None),
        Some(Verdict::Rewrite(rewritten)) => (rewritten, String::new()),
        Some(Verdict::RewriteAndAsk(rewritten)) => (rewritten, format!("; {ASK_NOTE}")),
    };
    let stamp = hook.stamp(&format!("denied {command}"));
    let denies =
        settings.mode == Mode::Rewrite && is_worth_advice(command, &call.arguments) && stamp.claim(DENIAL_LIFE);
    let new = rewritten.chars().count();
    let old = command.chars().count();
    Ok(denies.then(|| {
        format!("{TAG} Run this rtk-rewritten command instead ({new} chars, was {old}{caveat}):\n{rewritten}")
    }))
}

/// The one note that a session gets.
pub(super) fn suggestion(hook: &Hook, call: &ToolCall) -> Result<Option<String>> {
    let settings: Settings = hook.settings()?;
    let Some(command) = bash_command(&settings, &call.name, &call.arguments) else { return Ok(None) };
    if settings.mode != Mode::Suggest || !is_worth_advice(command, &call.arguments) || hook.session.is_none() {
        return Ok(None);
    }
    let stamp = hook.stamp("suggested");
    if stamp.read(LONGEST_LIFE).is_some_and(|text| !text.is_empty()) {
        return Ok(None);
    }
    let note = match judge(hook, &settings, command)? {
        Some(Verdict::Rewrite(rewritten)) => format!("{TAG} rtk suggests: {rewritten}"),
        Some(Verdict::RewriteAndAsk(rewritten)) => format!("{TAG} rtk suggests: {rewritten}\n({ASK_NOTE})"),
        _ => return Ok(None),
    };
    Ok(stamp.claim(LONGEST_LIFE).then_some(note))
}

fn bash_command<'a>(settings: &Settings, tool: &str, arguments: &'a Value) -> Option<&'a str> {
    let is_on = settings.enabled && settings.mode != Mode::Off && tool == super::ADVISED_TOOL;
    let command = arguments["command"].as_str()?;
    (is_on && !config::is_switched_off() && !crate::shell::switches_off(command)).then_some(command)
}

/// A wrapper would hold back a background job's output until it ends.
fn is_worth_advice(command: &str, arguments: &Value) -> bool {
    command.len() <= MAX_ADVISED_BYTES && arguments["run_in_background"] != true
}

/// `None` if the external rtk is missing.
fn judge(hook: &Hook, settings: &Settings, command: &str) -> Result<Option<Verdict>> {
    if settings.rtk.is_empty() {
        let rewritten = crate::rewrite::rewrite_as_configured(Some(&hook.home), command)?.rewritten;
        return Ok(Some(rewritten.map_or(Verdict::LeaveAlone, Verdict::Rewrite)));
    }
    // Half of the hook's own time at most, so that the reply still gets out.
    let most = settings.timeout_ms / 2;
    let timeout = if settings.rewrite_timeout_ms == 0 { most } else { settings.rewrite_timeout_ms.min(most) };
    let ask = |rtk: std::path::PathBuf| external_rtk::ask(&rtk, command, hook.cwd(), Duration::from_millis(timeout));
    Ok(external_rtk::locate(&hook.home, &settings.rtk).map(ask))
}
