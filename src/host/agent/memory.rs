//! Memory: inject when a context begins, hold what the user says, and capture it when the turn ends.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::event::Prompt;
use super::reply::Reply;
use super::{Agent, Hook};
use crate::config;
use crate::host::stamps::LONGEST_LIFE;
use crate::memory::activity::TurnId;
use crate::memory::extract::{Message, Outcome, Turn};
use crate::memory::settings::MemorySettings;
use crate::memory::workspace::Workspace;
use crate::ops::memory::tools::SHELL_ADVICE;
use crate::ops::memory::{Memory, Pool, llm_command};

/// Both agents swap a longer context for a preview and the path of a file.
const MAX_CONTEXT_BYTES: usize = 10_000;
const INJECTED: &str = "injected";
const HELD: &str = "held";

/// The user's side of a turn that has not ended. The event that ends it does not repeat the prompt.
#[derive(Default, Serialize, Deserialize)]
struct Held {
    turn: Option<String>,
    /// By the end of the turn the model may have changed folder.
    cwd: PathBuf,
    /// Only those that may hold something lasting, and none with a secret.
    prompts: Vec<String>,
    had_secret: bool,
}

/// Nothing can be taken out of these contexts, so a running one is not sent each change.
pub fn inject(hook: &Hook, source: &str, reply: &mut Reply) -> Result<()> {
    let Some(mut settings) = settings_if_on(hook)? else { return Ok(()) };
    settings.inject_budget = settings.inject_budget.min(MAX_CONTEXT_BYTES);
    let memory = Memory::open(&hook.home, Workspace::of(&hook.session.cwd));
    // A hash, so that a forgotten fact leaves no copy here.
    let snapshot = memory.snapshot(settings.inject_budget, SHELL_ADVICE)?;
    let hash = snapshot.map(|text| hex::encode(Sha256::digest(text))).unwrap_or_default();
    let stamp = hook.stamp(INJECTED);
    let live = stamp.read(LONGEST_LIFE).filter(|live| source == "resume" && !live.is_empty());
    if live.as_ref() == Some(&hash) {
        return Ok(());
    }
    if let Some(text) = memory.injection(&settings, SHELL_ADVICE, live.as_deref(), &turn_id(hook))? {
        let text = if hook.agent == Agent::Claude { without_frame(&text) } else { &text };
        reply.set_for("SessionStart", "additionalContext", text);
        // Without the stamp, a resumed session is only told twice.
        let _ = stamp.write(&hash);
    }
    Ok(())
}

/// Claude Code frames a hook's text itself, and escapes a frame inside it.
fn without_frame(text: &str) -> &str {
    text.trim_start_matches("<system-reminder>\n").trim_end_matches("</system-reminder>\n")
}

/// A new turn drops what is still held: that turn was cancelled, or failed.
pub fn hold(hook: &Hook, prompt: &Prompt) -> Result<()> {
    if !prompt.is_human() || settings_if_on(hook)?.is_none() {
        return Ok(());
    }
    let turn = prompt.turn_id.clone().or_else(|| prompt.prompt_id.clone());
    let mut held = take_held(hook)?.filter(|held| turn.is_some() && held.turn == turn).unwrap_or_default();
    match completed([prompt.text.clone()], None).screen() {
        Ok(_) => held.prompts.push(prompt.text.clone()),
        Err(Outcome::Filtered) => held.had_secret = true,
        Err(_) => {}
    }
    if held.had_secret {
        held.prompts.clear();
    } else if held.prompts.is_empty() {
        return Ok(());
    }
    write_held(hook, &serde_json::to_string(&Held { turn, cwd: hook.session.cwd.clone(), ..held })?)
}

pub fn capture(hook: &Hook, answer: Option<String>) -> Result<()> {
    let Some(settings) = settings_if_on(hook)? else { return Ok(()) };
    let Some(held) = take_held(hook)?.filter(|held| !held.prompts.is_empty()) else { return Ok(()) };
    let memory = Memory::open(&hook.home, Workspace::of(&held.cwd));
    let Some(job) = memory.capture(&completed(held.prompts, answer), turn_id(hook), Pool::rules_only())? else {
        return Ok(());
    };
    if settings.llm_commands.is_empty() {
        return job.run(&hook.home).error.map_or(Ok(()), |error| Err(anyhow!(error)));
    }
    dream_in_the_background().context("cannot start a dream, so the turn waits for the next\nhint: jiyi-index dream")
}

/// A model can take a minute, and the agent waits for its hooks. The turn is in the queue, which a dream empties.
fn dream_in_the_background() -> std::io::Result<()> {
    let mut dream = Command::new(std::env::current_exe()?);
    dream.args(["jiyi-index", "dream"]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut dream, 0);
    dream.spawn().map(drop)
}

/// `None` also for a subagent, and for an agent that memory itself runs as its model.
fn settings_if_on(hook: &Hook) -> Result<Option<MemorySettings>> {
    if hook.session.agent_id.is_some() || llm_command::is_nested() {
        return Ok(None);
    }
    Ok(Some(config::load::<MemorySettings>(&hook.home)?).filter(|settings| settings.enabled))
}

fn take_held(hook: &Hook) -> Result<Option<Held>> {
    let held = hook.stamp(HELD).read(LONGEST_LIFE).and_then(|json| serde_json::from_str(&json).ok());
    if held.is_some() {
        write_held(hook, "")?;
    }
    Ok(held)
}

fn write_held(hook: &Hook, json: &str) -> Result<()> {
    hook.stamp(HELD).write(json).map_err(|cause| {
        let home = hook.home.path().display();
        anyhow!("this turn will not be remembered: cannot write in {home}: {cause}\nhint: ctxkit doctor")
    })
}

fn completed(prompts: impl IntoIterator<Item = String>, answer: Option<String>) -> Turn {
    let message = |role: &str, text| Message { role: role.into(), text: Some(text), ..Message::default() };
    let said = prompts.into_iter().map(|text| message("user", text));
    Turn { status: "completed".into(), messages: said.chain(answer.map(|text| message("assistant", text))).collect() }
}

/// Neither agent numbers its turns.
fn turn_id(hook: &Hook) -> TurnId {
    TurnId { session: hook.session.id.clone(), turn: 0 }
}
