//! Claude Code and Codex. Both run a command for each event, with JSON on its stdin and stdout.

mod claude;
mod codex;
pub mod doctor;
mod event;
mod fold;
mod hooks_file;
pub mod install;
mod memory;
mod reply;

use std::time::Duration;

use anyhow::{Context, Result};

use self::event::{Event, Request, Session};
use self::reply::Reply;
use super::stamps::{self, Stamp};
use crate::home::Home;

/// How long a session is spared a warning that it has had.
const WARNING_PAUSE: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Agent {
    Claude,
    Codex,
}

impl Agent {
    pub const ALL: [Self; 2] = [Self::Claude, Self::Codex];

    /// As the command line has it.
    fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Codex => "Codex",
        }
    }
}

/// What an event is handled with.
struct Hook {
    agent: Agent,
    home: Home,
    session: Session,
}

impl Hook {
    /// Something that this session remembers between events.
    fn stamp(&self, name: &str) -> Stamp {
        Stamp::new(&self.home, &[self.agent.name(), &self.session.id, name])
    }
}

/// Answers one event. Once that is read, a failure is only a warning in the reply.
pub fn respond(agent: Agent, home: Home, request: &[u8]) -> Result<Option<serde_json::Value>> {
    let Request { session, event } =
        Request::parse(request).with_context(|| format!("this is not an event of {}", agent.title()))?;
    let (hook, mut reply) = (Hook { agent, home, session }, Reply::default());
    if let Err(err) = handle(&hook, &event, &mut reply) {
        reply.warnings.push(format!("{err:#}"));
    }
    reply.warnings.retain(|warning| is_news(&hook, warning));
    Ok(reply.into_json())
}

fn handle(hook: &Hook, event: &Event, reply: &mut Reply) -> Result<()> {
    match (event, hook.agent) {
        (Event::SessionStart { source }, _) => {
            stamps::remove_stale(&hook.home);
            let reached = match hook.agent {
                Agent::Claude => claude::extend_path(hook),
                Agent::Codex => codex::ensure_commands_on_path(),
            };
            reply.warnings.extend(reached.err().map(|err| format!("{err:#}")));
            memory::inject(hook, source, reply)
        }
        (Event::UserPromptSubmit(prompt), _) => memory::hold(hook, prompt),
        (Event::Stop { last_assistant_message }, _) => memory::capture(hook, last_assistant_message.clone()),
        (Event::PreToolUse(call), Agent::Claude) => claude::before_tool(hook, call, reply),
        (Event::PreToolUse(call), Agent::Codex) => codex::before_tool(hook, call, reply),
        (Event::PostToolUse(call), Agent::Claude) => claude::after_tool(hook, call, reply),
        (Event::PostToolUse(call), Agent::Codex) => codex::after_tool(hook, call, reply),
        (Event::Other, _) => Ok(()),
    }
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
