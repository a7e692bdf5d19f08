//! What Claude Code and Codex share: both run a command for each event, with JSON on its stdin and stdout.

mod command_line;
mod hooks_file;
pub mod install;
pub mod other_hooks;
mod request;
mod response;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;

pub use self::command_line::CommandForm;
pub use self::request::HookCall;
use self::request::{HookInput, Sent};
pub use self::response::Response;
use super::Adapter;
use crate::agent::event::{Event, Lender, Log, Opening, Output, Prompt, Subject, TurnEnd};
use crate::agent::hook::Hook;
use crate::agent::reply::Reply;
use crate::agent::stamps;
use crate::base::home::Home;
use crate::memory::without_frame;

/// How long a session is spared a warning that it has had.
const WARNING_PAUSE: Duration = Duration::from_secs(3600);

/// What differs between the two.
pub trait Dialect: Adapter {
    /// The file in the host's folder that ctxkit's hooks go in.
    fn hooks_file(&self) -> &'static str;

    /// Every file that could set a hook for a session in `cwd`. They need not exist.
    fn files_with_hooks(&self, cwd: &Path) -> Vec<PathBuf>;

    fn form_on_windows(&self) -> CommandForm;

    /// The tools that the hook of `event` is for.
    fn matcher(&self, event: &str) -> Option<&'static str>;

    /// The longest timeout that the host accepts for `event`, if it has a limit.
    fn max_timeout_seconds(&self, _event: &str) -> Option<u64> {
        None
    }

    /// Whether a plugin of ctxkit runs in this session. If so, it folds results and lends a model.
    fn has_live_plugin(&self, _session_id: &str) -> bool {
        false
    }

    /// Sees to it that the model's shell finds the commands that markers name.
    fn reach_commands(&self, hook: &Hook) -> Result<()>;

    /// What a context that was just compacted holds.
    fn after_compaction(&self, _: &Hook) -> Opening {
        Opening::COMPACTED
    }

    /// Whether a script, and not a person, is running the session of this log.
    fn is_scripted(&self, log: &Path) -> bool;

    /// Edits a command before it runs. The host calls for this only after `install --rewrite`.
    fn edit_command(&self, _: &Hook, _: &HookCall, _: &mut Response) -> Result<()> {
        Ok(())
    }

    /// The output of a finished call. `None` if it must stay as it is.
    fn output(&self, hook: &Hook, call: &HookCall, log: Option<&Path>) -> Result<Option<Output>>;

    fn replace_output(&self, call: &HookCall, text: String, response: &mut Response);
}

/// Answers one event. Once that is read, a failure is only a warning in the response.
pub fn respond(dialect: &dyn Dialect, home: Home, request: &[u8]) -> Result<Option<Value>> {
    let request =
        HookInput::parse(request).with_context(|| format!("this is not an event of {}", dialect.host().title))?;
    if dialect.has_live_plugin(&request.session_id) && matches!(request.sent, Sent::PostToolUse(_)) {
        return Ok(None);
    }
    // A subagent has not seen what the main agent has, so it counts as a session of its own.
    let id = match &request.agent_id {
        Some(agent) => format!("{}-{agent}", request.session_id),
        None => request.session_id.clone(),
    };
    let subject = Subject { id, cwd: Some(request.cwd.clone()), subagent: request.agent_id.is_some() };
    let timeout_ms = dialect.max_timeout_seconds(&request.hook_event_name).map(|seconds| seconds * 1000);
    let hook = dialect.hook(home, Some(subject), timeout_ms);
    let mut response = Response::new(&request.hook_event_name);
    let mut reply = Reply::default();
    let events = decode(dialect, &hook, &request, &mut response, &mut reply).unwrap_or_else(|err| {
        reply.decided("cannot decode the event");
        reply.warnings.push(format!("{err:#}"));
        Vec::new()
    });
    let Reply { answer, inject, notices, warnings, .. } = hook.act(events, reply);
    if let (Some(answer), Sent::PostToolUse(call)) = (answer, &request.sent) {
        dialect.replace_output(call, answer.text, &mut response);
    }
    if !inject.is_empty() {
        // Both hosts frame a hook's text themselves, and Claude Code escapes a frame inside it.
        let texts: Vec<_> = inject.iter().map(|injection| without_frame(&injection.text).trim_end()).collect();
        response.set_for_event("additionalContext", texts.join("\n\n"));
    }
    let warnings = warnings.into_iter().filter(|warning| is_news(&hook, warning));
    Ok(response.into_json(notices.into_iter().chain(warnings.map(|warning| format!("ctxkit: {warning}"))).collect()))
}

fn decode(
    dialect: &dyn Dialect,
    hook: &Hook,
    request: &HookInput,
    response: &mut Response,
    reply: &mut Reply,
) -> Result<Vec<Event>> {
    let log = request.transcript_path.as_deref();
    let last_reply = match &request.sent {
        Sent::Stop { last_assistant_message } => last_assistant_message.clone(),
        _ => None,
    };
    let logged = log.map(|path| Event::Logged(Log::File { path: path.into(), last_reply }));
    let may_lend = !dialect.has_live_plugin(&request.session_id) && request.agent_id.is_none();
    let model_offer = may_lend.then_some(Event::ModelOffer(Lender::Executable));
    let mut events = Vec::new();
    match &request.sent {
        Sent::SessionStart { source } => {
            stamps::remove_stale(&hook.home);
            reply.warnings.extend(dialect.reach_commands(hook).err().map(|err| format!("{err:#}")));
            if matches!(source.as_str(), "compact" | "resume" | "fork") {
                // The last run may have been killed before it was saved.
                events.extend(logged);
            }
            events.push(Event::Opening(match source.as_str() {
                "compact" => dialect.after_compaction(hook),
                "resume" => Opening::RESUMED,
                _ => Opening::NEW,
            }));
            if source != "compact" {
                events.extend(model_offer);
            }
        }
        Sent::UserPromptSubmit(prompt) if !prompt.is_from_the_host() => {
            let turn = prompt.turn_id.clone().or_else(|| prompt.prompt_id.clone());
            events.push(Event::Prompt(Prompt { text: prompt.text.clone(), turn, is_held: !prompt.is_scripted() }));
        }
        Sent::PreToolUse(call) => dialect.edit_command(hook, call, response)?,
        Sent::PostToolUse(call) => match dialect.output(hook, call, log)? {
            None => reply.decided("not folded: the host cannot replace this result"),
            Some(_) if other_hooks::find(dialect, hook.cwd(), &call.tool_name).is_some() => {
                reply.decided("not folded: another hook may change this result");
            }
            Some(output) => events.push(Event::AfterTool(output)),
        },
        Sent::Stop { last_assistant_message } => {
            events.extend(logged);
            if log.is_some_and(|log| dialect.is_scripted(log)) {
                events.push(Event::TurnEnd(TurnEnd::NotToCapture));
            } else {
                events.push(Event::TurnEnd(TurnEnd::Answered { answer: last_assistant_message.clone() }));
            }
            events.extend(model_offer);
        }
        Sent::PreCompact {} | Sent::SessionEnd {} => events.extend(logged),
        Sent::UserPromptSubmit(_) | Sent::Other => {}
    }
    Ok(events)
}

/// Whether the session has not had this warning lately. Where that cannot be remembered, as on a full disk, it has not.
fn is_news(hook: &Hook, warning: &str) -> bool {
    let stamp = hook.stamp(warning);
    let is_news = stamp.read(WARNING_PAUSE).is_none();
    if is_news {
        let _ = stamp.write("");
    }
    is_news
}
