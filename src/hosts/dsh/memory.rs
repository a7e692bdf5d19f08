//! What memory has in the Harness alone: a dream at the start, and `/api/jiyi`.

use anyhow::Result;
use serde_json::Value;

use super::report::{Lookup, Route};
use crate::agent::event::Event;
use crate::agent::features::Feature;
use crate::agent::features::memory::{Continuation, Waiter, answer_after, resume};
use crate::agent::hook::Hook;
use crate::agent::reply::{Answer, Need, Reply};
use crate::memory::{Pool, api};

pub const FEATURE: Feature =
    Feature { name: "dreams", wants: |event| matches!(event, Event::Start | Event::Route(_)), handle };

const ROUTE: &str = "/api/jiyi";

fn handle(hook: &Hook, event: &Event, reply: &mut Reply) -> Result<()> {
    match event {
        Event::Start => {
            reply.routes.push(ROUTE.into());
            Ok(reply.resume(Need::Time { delay_ms: 0 }, Continuation::Dream { retries: 0 })?)
        }
        Event::Route(route) if route.path == ROUTE => serve(hook, route, reply),
        Event::Resume(resumed) => resume(hook, resumed, reply),
        _ => Ok(()),
    }
}

fn serve(hook: &Hook, route: &Route, reply: &mut Reply) -> Result<()> {
    let is_post = route.method == "POST";
    let fields =
        if is_post { serde_json::from_str(&route.body).unwrap_or(Value::Null) } else { serde_json::json!(route.query) };
    let cwd = hook.session_folder().filter(|cwd| cwd.is_absolute());
    let refuse = |status, code, error| api::Response::Json(status, api::failure(code, error));
    let response = match route.lookup {
        _ if !fields.is_object() => refuse(400, "bad_request", "the body is no JSON object"),
        Lookup::Unknown => refuse(404, "not_found", "there is no such session"),
        Lookup::Unavailable => refuse(503, "unavailable", "the Harness cannot look sessions up"),
        Lookup::Found if cwd.is_none() => refuse(400, "bad_request", "the session has no absolute working folder"),
        Lookup::Found | Lookup::NotAsked => {
            let session = hook.session.as_ref().map(|session| &*session.id);
            api::handle(&hook.home, &api::MemoryRequest { is_post, fields: &fields, session, cwd, pool: Pool::of_host })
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
