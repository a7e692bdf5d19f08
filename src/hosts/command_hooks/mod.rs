//! What Claude Code and Codex share: both run a command for each event, with JSON on its stdin and stdout.

mod hooks_file;
pub mod install;
mod request;
mod response;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;

pub use self::request::HookCall;
use self::request::{HookInput, Sent};
pub use self::response::Response;
use super::Host;
use crate::agent::event::{Event, Log, Opening, Output, Prompt, Session, TurnEnd};
use crate::agent::hook::Hook;
use crate::agent::reply::Reply;
use crate::agent::stamps;
use crate::base::home::Home;
use crate::memory::without_frame;

/// How long a session is spared a warning that it has had.
const WARNING_PAUSE: Duration = Duration::from_secs(3600);

/// What differs between the two.
pub trait Dialect: Host {
    /// The file in the host's folder that names its hooks.
    fn hooks_file(&self) -> &'static str;

    /// The tools that the hook of `event` is for.
    fn matcher(&self, event: &str) -> Option<&'static str>;

    /// Sees to it that the model's shell finds the commands that markers name.
    fn reach_commands(&self, hook: &Hook) -> Result<()>;

    /// What a context that was just compacted holds.
    fn after_compaction(&self, _: &Hook) -> Opening {
        Opening::COMPACTED
    }

    /// Whether a script, and not a person, is running the session of this log.
    fn is_scripted(&self, log: &Path) -> bool;

    /// Runs only after `install --rewrite`.
    fn edit_command(&self, hook: &Hook, call: &HookCall, response: &mut Response) -> Result<()>;

    /// `None` if the result must stay as it is.
    fn output(
        &self,
        hook: &Hook,
        call: &HookCall,
        log: Option<&Path>,
        response: &mut Response,
    ) -> Result<Option<Output>>;

    fn replace_output(&self, call: &HookCall, text: String, response: &mut Response);
}

/// Answers one event. Once that is read, a failure is only a warning in the response.
pub fn respond(host: &'static dyn Dialect, home: Home, request: &[u8]) -> Result<Option<Value>> {
    let request =
        HookInput::parse(request).with_context(|| format!("this is not an event of {}", host.about().title))?;
    // A subagent has not seen what the main agent has, so it counts as a session of its own.
    let id = request.agent_id.iter().fold(request.session_id.clone(), |id, agent| format!("{id}-{agent}"));
    let session = Session { id, cwd: Some(request.cwd.clone()), subagent: request.agent_id.is_some() };
    let hook = Hook::new(host, home, Some(session), None);
    let (mut response, mut reply) = (Response::new(&request.hook_event_name), Reply::default());
    let events = decode(host, &hook, &request, &mut response, &mut reply).unwrap_or_else(|err| {
        reply.decided("cannot decode the event");
        reply.warnings.push(format!("{err:#}"));
        Vec::new()
    });
    let Reply { answer, inject, notices, warnings, .. } = hook.act(events, reply);
    if let (Some(answer), Sent::PostToolUse(call)) = (answer, &request.sent) {
        host.replace_output(call, answer.text, &mut response);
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
    host: &dyn Dialect,
    hook: &Hook,
    request: &HookInput,
    response: &mut Response,
    reply: &mut Reply,
) -> Result<Vec<Event>> {
    let log = request.transcript_path.as_deref();
    let logged = log.map(|path| Event::Logged(Log::File(path.into()))).into_iter();
    Ok(match &request.sent {
        Sent::SessionStart { source } => {
            stamps::remove_stale(&hook.home);
            reply.warnings.extend(host.reach_commands(hook).err().map(|err| format!("{err:#}")));
            match source.as_str() {
                "compact" => logged.chain([Event::Opening(host.after_compaction(hook))]).collect(),
                "resume" => vec![Event::Opening(Opening::RESUMED)],
                _ => vec![Event::Opening(Opening::NEW)],
            }
        }
        Sent::UserPromptSubmit(prompt) if !prompt.is_from_the_host() => {
            let (text, turn) = (prompt.text.clone(), prompt.turn_id.clone().or_else(|| prompt.prompt_id.clone()));
            vec![Event::Prompt(Prompt { text, turn, is_held: !prompt.is_scripted() })]
        }
        Sent::PreToolUse(call) => host.edit_command(hook, call, response).map(|()| Vec::new())?,
        Sent::PostToolUse(call) => {
            let output = host.output(hook, call, log, response)?;
            if output.is_none() {
                reply.decided("not folded: the host cannot replace this result");
            }
            output.map(Event::AfterTool).into_iter().collect()
        }
        Sent::Stop { last_assistant_message } => {
            let end = match log.is_some_and(|log| host.is_scripted(log)) {
                true => TurnEnd::NotToCapture,
                false => TurnEnd::Answered { answer: last_assistant_message.clone() },
            };
            logged.chain([Event::TurnEnd(end)]).collect()
        }
        Sent::PreCompact {} | Sent::SessionEnd {} => logged.collect(),
        Sent::UserPromptSubmit(_) | Sent::Other => Vec::new(),
    })
}

/// Where that cannot be remembered, as on a full disk, every warning is news.
fn is_news(hook: &Hook, warning: &str) -> bool {
    let stamp = hook.stamp(warning);
    let is_news = stamp.read(WARNING_PAUSE).is_none();
    if is_news {
        let _ = stamp.write("");
    }
    is_news
}
