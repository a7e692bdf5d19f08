//! Memory: tell the model at the start and at each prompt, and capture a turn when it ends.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Feature;
use crate::agent::event::{Event, Lender, Occasion, Outcome, Prompt, Resume, TurnEnd};
use crate::agent::hook::Hook;
use crate::agent::reply::{Answer, Need, Reply};
use crate::history::AFTER_SUMMARY_BYTES;
use crate::memory::{self, AgentSession, HeldTurn, Job, MemorySettings, Pool, Progress, api};

pub const FEATURE: Feature = Feature {
    name: "memory",
    wants: |event| matches!(event, Event::Opening(_) | Event::Prompt(_) | Event::TurnEnd(_) | Event::ModelOffer(_)),
    handle,
};

/// The source of the text that opens a context.
pub const SOURCE: &str = "memory";
const FOR_PROMPT: &str = "facts";
/// What the host's limit must leave for the note on conversations.
const OTHER_INJECTED_BYTES: usize = 600;
const RETRY_DELAY_MS: u64 = 60_000;
const MAX_RETRIES: u32 = 5;

/// Work that needs the host's models, or a process of its own.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Continuation {
    /// At the start, and a while after a failure.
    Dream {
        retries: u32,
    },
    Job {
        job: Box<Job>,
        waiter: Waiter,
    },
}

/// Who is to hear how a job ended.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Waiter {
    Route,
    Nobody {
        retries: u32,
    },
    /// A host that lent its model. A failure is left to `ctxkit doctor`, and the turns to its next offer.
    Lender,
}

fn handle(hook: &Hook, event: &Event, reply: &mut Reply) -> Result<()> {
    if let Event::Resume(resumed) = event {
        return resume(hook, resumed, reply);
    }
    if hook.users_session().is_none() {
        return Ok(());
    }
    let memory = || open(hook, hook.session_folder());
    match event {
        Event::Opening(opening) => {
            let after_summary = if opening.occasion == Some(Occasion::Compaction) { AFTER_SUMMARY_BYTES } else { 0 };
            let room = hook.max_injected_bytes - OTHER_INJECTED_BYTES - after_summary;
            let text = memory()?.opening(room, opening.holds_memory)?;
            if let Some(text) = text {
                reply.inject(SOURCE, text);
            }
        }
        Event::Prompt(prompt) => {
            let memory = memory()?;
            reply.notices.extend(memory.take_notice());
            let held = hold(hook, prompt, memory.captures());
            if let Some(text) = memory.facts_for_prompt(&prompt.text)? {
                reply.inject(FOR_PROMPT, text);
            }
            held?;
        }
        Event::TurnEnd(TurnEnd::NotToCapture) => drop(take_held(hook)?),
        Event::TurnEnd(TurnEnd::Answered { answer }) => {
            let Some(held) = take_held(hook)? else { return Ok(()) };
            let Some(turn) = held.answered(answer.clone()) else { return Ok(()) };
            let notice = open(hook, Some(&held.cwd))?.capture(&turn, 0)?;
            reply.decided(if notice.is_some() { "memory changed" } else { "no trusted fact in this turn" });
            reply.notices.extend(notice);
        }
        Event::TurnEnd(TurnEnd::Whole { turn, number }) => {
            if let Some(job) = memory()?.capture_with_host_model(turn, *number)? {
                proceed(hook, job.advance(&hook.home, None), Waiter::Nobody { retries: 0 }, reply)?;
            }
        }
        // Hosts offer after every turn, and most users have not agreed. That spares finding the project.
        Event::ModelOffer(_) if !hook.settings::<MemorySettings>()?.borrows_models() => {}
        Event::ModelOffer(Lender::Plugin) => {
            if let Some(job) = memory()?.job_for_plugin()? {
                proceed(hook, job.advance(&hook.home, None), Waiter::Lender, reply)?;
            }
        }
        Event::ModelOffer(Lender::Executable) => memory()?.learn_in_the_background()?,
        _ => {}
    }
    Ok(())
}

fn open(hook: &Hook, cwd: Option<&Path>) -> Result<AgentSession> {
    AgentSession::open(&hook.home, hook.host.name, &hook.session()?.id, cwd)
}

/// Keeps the prompt until its turn ends. One that is not to be captured drops what is still held.
fn hold(hook: &Hook, prompt: &Prompt, may_capture: bool) -> Result<()> {
    if prompt.is_held && may_capture {
        let session = &hook.session()?.id;
        HeldTurn::add(&hook.home, hook.host.name, session, prompt.turn.as_deref(), &prompt.text, hook.cwd())?;
    } else {
        take_held(hook)?;
    }
    Ok(())
}

fn take_held(hook: &Hook) -> Result<Option<HeldTurn>> {
    Ok(HeldTurn::take(&hook.home, hook.host.name, &hook.session()?.id)?)
}

pub fn resume(hook: &Hook, resumed: &Resume, reply: &mut Reply) -> Result<()> {
    let settings: MemorySettings = hook.settings()?;
    if !settings.enabled {
        reply.answer =
            Some(Answer::json(409, &api::failure("cancelled", &crate::memory::error::disabled().to_string())));
        return Ok(());
    }
    let (job, waiter) = match Continuation::deserialize(&resumed.state)? {
        Continuation::Dream { retries } => {
            (Job::dream(&hook.home, Pool::of_host(&settings))?, Waiter::Nobody { retries })
        }
        Continuation::Job { job, waiter } => (*job, waiter),
    };
    let answer = match &resumed.outcome {
        Outcome::Text { text } => Some(memory::Answer::Text(text.clone())),
        Outcome::Failed { error } => Some(memory::Answer::Failed(error.clone())),
        Outcome::NoModel => Some(memory::Answer::NoModel),
        _ => None,
    };
    proceed(hook, job.advance(&hook.home, answer), waiter, reply)
}

/// Answers a route with what the job did, once the host's models have done their part.
pub fn answer_after(hook: &Hook, job: Job, reply: &mut Reply) -> Result<()> {
    proceed(hook, job.advance(&hook.home, None), Waiter::Route, reply)
}

fn proceed(hook: &Hook, progress: Progress, waiter: Waiter, reply: &mut Reply) -> Result<()> {
    match (progress, waiter) {
        (Progress::Ask(memory::Question { model, system, prompt, max_tokens, timeout_seconds, .. }, job), _) => {
            let need =
                Need::Model { model, system: system.into(), prompt, max_tokens, timeout_ms: timeout_seconds * 1000 };
            reply.resume(need, Continuation::Job { job, waiter })?;
        }
        (Progress::Done(dreamt), Waiter::Route) => {
            let (status, body) = api::dream_result(&dreamt);
            reply.answer = Some(Answer::json(status, &body));
        }
        (Progress::Done(dreamt), Waiter::Nobody { retries }) => {
            if dreamt.is_worth_a_retry() && retries < MAX_RETRIES {
                reply.resume(Need::Time { delay_ms: RETRY_DELAY_MS }, Continuation::Dream { retries: retries + 1 })?;
            }
            reply.warnings.extend(dreamt.error);
            reply.notices.extend(take_notice(hook));
        }
        (Progress::Done(_), Waiter::Lender) => reply.notices.extend(take_notice(hook)),
    }
    Ok(())
}

fn take_notice(hook: &Hook) -> Option<String> {
    open(hook, None).ok()?.take_notice()
}
