//! The seat of memory: inject before a step, capture after a turn, three tools and `/api/jiyi`.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Hook;
use super::event::{Block, Event, Lookup, Message, Outcome, Route, Step, TurnEnd};
use super::reply::{Answer, Need, Reply, Tool};
use crate::memory::activity::TurnId;
use crate::memory::error::MemoryError;
use crate::memory::extract;
use crate::memory::settings::MemorySettings;
use crate::memory::workspace::Workspace;
use crate::ops::memory::{self as ops, Job, Memory, Pool, Progress, api, llm_command, tools};

const ROUTE: &str = "/api/jiyi";
const SOURCE: &str = "memory";
/// An older snapshot is cut out of the history if no more than this follows it. Past that, the cache is worth more.
const MAX_BYTES_RESENT: u64 = 32 << 10;
const RETRY_DELAY_MS: u64 = 60_000;
const MAX_RETRIES: u32 = 5;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Continuation {
    /// At the start, and a while after a failure.
    Dream {
        retries: u32,
    },
    Job {
        job: Box<Job>,
        waiter: Waiter,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Waiter {
    Route,
    Nobody { retries: u32 },
}

pub(super) fn handle(hook: &Hook, reply: &mut Reply) -> Result<()> {
    let is_users_session = hook.session.as_ref().is_some_and(|session| !session.subagent) && !llm_command::is_nested();
    match &hook.event {
        Event::Start {} => {
            reply.tools.extend(tools::definitions().map(|(name, description, parameters)| Tool {
                name,
                description,
                parameters,
            }));
            reply.routes.push(ROUTE.into());
            Ok(reply.resume(Need::Time { delay_ms: 0 }, Continuation::Dream { retries: 0 })?)
        }
        Event::Step(step) if is_users_session => inject(hook, step, reply),
        Event::TurnEnd(turn) if is_users_session => capture(hook, turn, reply),
        Event::Tool(call) if tools::NAMES.contains(&&*call.name) => {
            let result = tools::call(&open(hook), &hook.settings()?, &call.name, &call.arguments)?;
            reply.answer = Some(Answer::text(result.to_string()));
            Ok(())
        }
        Event::Route(route) if route.path == ROUTE => serve(hook, route, reply),
        Event::Resume { state, outcome, .. } => resume(hook, Continuation::deserialize(state)?, outcome, reply),
        _ => Ok(()),
    }
}

fn open(hook: &Hook) -> Memory {
    Memory::open(&hook.home, hook.session.as_ref().and_then(|session| Workspace::of(session.cwd.as_ref()?)))
}

fn inject(hook: &Hook, step: &Step, reply: &mut Reply) -> Result<()> {
    let live: Vec<_> = step.injected.iter().filter(|injected| injected.source == SOURCE).collect();
    // In the middle of a turn, only a compaction calls for it.
    if step.input.is_empty() && !live.is_empty() {
        return Ok(());
    }
    let turn = TurnId { session: hook.session()?.id.clone(), turn: step.turn };
    if let Some(text) =
        open(hook).injection(&hook.settings()?, tools::ADVICE, live.last().map(|it| &*it.text), &turn)?
    {
        live.iter().filter(|old| old.bytes_after <= MAX_BYTES_RESENT).for_each(|old| reply.retire(old.id));
        reply.inject(SOURCE, text);
    }
    Ok(())
}

fn capture(hook: &Hook, end: &TurnEnd, reply: &mut Reply) -> Result<()> {
    let settings: MemorySettings = hook.settings()?;
    let id = TurnId { session: hook.session()?.id.clone(), turn: end.turn };
    if settings.enabled
        && let Some(job) = open(hook).capture(&turn_of(end), id, Pool::of_host(&settings))?
    {
        proceed(job.advance(&hook.home, None), Waiter::Nobody { retries: 0 }, reply)?;
    }
    Ok(())
}

fn turn_of(end: &TurnEnd) -> extract::Turn {
    let mut messages = Vec::new();
    for message in end.messages.iter().filter(|message| message.is_human() || message.role == "assistant") {
        messages.push(extract::Message {
            role: message.role.clone(),
            text: Some(text_of(message)),
            ..Default::default()
        });
        for block in &message.content {
            let Block::ToolCall { id, name, arguments } = block else { continue };
            let result = end.messages.iter().find(|result| result.tool_call_id.as_ref() == Some(id));
            let (text, arguments) = (result.map(text_of), serde_json::from_str(arguments).unwrap_or(Value::Null));
            let argument = |name: &str| arguments[name].as_str().map(String::from);
            let exit_code =
                |text: &String| text.rsplit_once("[exit code: ")?.1.trim_end().strip_suffix(']')?.parse().ok();
            messages.push(extract::Message {
                role: "tool".into(),
                source: None,
                name: Some(name.clone()),
                command: argument("command"),
                paths: ["file_path", "path"].into_iter().filter_map(argument).collect(),
                is_error: result.is_some_and(|result| result.is_error),
                exit_code: text.as_ref().and_then(exit_code),
                text,
            });
        }
    }
    extract::Turn { status: end.reason.clone(), messages }
}

fn text_of(message: &Message) -> String {
    let texts =
        message.content.iter().filter_map(|block| if let Block::Text { text } = block { Some(&**text) } else { None });
    texts.collect::<Vec<_>>().join("\n")
}

fn resume(hook: &Hook, continuation: Continuation, outcome: &Outcome, reply: &mut Reply) -> Result<()> {
    let settings: MemorySettings = hook.settings()?;
    if !settings.enabled {
        reply.answer = Some(Answer::json(409, &api::failure("cancelled", &MemoryError::Disabled.to_string())));
        return Ok(());
    }
    let (job, waiter) = match continuation {
        Continuation::Dream { retries } => {
            (Job::dream(&hook.home, Pool::of_host(&settings))?, Waiter::Nobody { retries })
        }
        Continuation::Job { job, waiter } => (*job, waiter),
    };
    let answer = match outcome {
        Outcome::Text { text } => Some(ops::Answer::Text(text.clone())),
        Outcome::Failed { error } => Some(ops::Answer::Failed(error.clone())),
        Outcome::NoModel => Some(ops::Answer::NoModel),
        _ => None,
    };
    proceed(job.advance(&hook.home, answer), waiter, reply)
}

/// Answers a route with what the job did, once the Harness's models have done their part.
pub(super) fn answer_after(hook: &Hook, job: Job, reply: &mut Reply) -> Result<()> {
    proceed(job.advance(&hook.home, None), Waiter::Route, reply)
}

fn proceed(progress: Progress, waiter: Waiter, reply: &mut Reply) -> Result<()> {
    match (progress, waiter) {
        (Progress::Ask(ops::Question { model, system, prompt, max_tokens, timeout_seconds }, job), _) => {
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
        }
    }
    Ok(())
}

fn serve(hook: &Hook, route: &Route, reply: &mut Reply) -> Result<()> {
    let is_post = route.method == "POST";
    let fields =
        if is_post { serde_json::from_str(&route.body).unwrap_or(Value::Null) } else { serde_json::json!(route.query) };
    let cwd = hook.session.as_ref().and_then(|session| session.cwd.as_deref()).filter(|cwd| cwd.is_absolute());
    let refuse = |status, code, error| api::Response::Json(status, api::failure(code, error));
    let response = match route.lookup {
        _ if !fields.is_object() => refuse(400, "bad_request", "the body is no JSON object"),
        Lookup::Unknown => refuse(404, "not_found", "there is no such session"),
        Lookup::Unavailable => refuse(503, "unavailable", "the Harness cannot look sessions up"),
        Lookup::Found if cwd.is_none() => refuse(400, "bad_request", "the session has no absolute working folder"),
        Lookup::Found | Lookup::NotAsked => {
            let session = hook.session.as_ref().map(|session| &*session.id);
            api::handle(&hook.home, &api::Request { is_post, fields: &fields, session, cwd, pool: Pool::of_host })
        }
    };
    match response {
        api::Response::Json(status, body) => reply.answer = Some(Answer::json(status, &body)),
        api::Response::JsonThen(body, job) => {
            reply.answer = Some(Answer::json(200, &body));
            reply
                .resume(Need::Time { delay_ms: 0 }, Continuation::Job { job, waiter: Waiter::Nobody { retries: 0 } })?;
        }
        api::Response::After(job) => answer_after(hook, *job, reply)?,
    }
    Ok(())
}
