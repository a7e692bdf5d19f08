//! The dashboard's page and its API, behind the Harness's own login.

use anyhow::Result;

use super::report::Route;
use crate::agent::event::{ContextView, Event, Outcome, Resume};
use crate::agent::features::{Feature, memory};
use crate::agent::hook::Hook;
use crate::agent::reply::{Answer, Need, Reply};
use crate::dashboard::{Masking, api, assets, live};
use crate::memory::Pool;
use crate::memory::api::failure;

pub const FEATURE: Feature =
    Feature { name: "dashboard", wants: |event| matches!(event, Event::Start | Event::Route(_)), handle };

const PREFIX: &str = "/api/ctxkit/";

fn handle(hook: &Hook, event: &Event, reply: &mut Reply) -> Result<()> {
    match event {
        Event::Start => {
            let names = assets::ALL.iter().map(|asset| asset.name).chain([api::NAME]);
            reply.routes.extend(names.map(|name| format!("{PREFIX}{name}")));
        }
        Event::Route(route) => match route.path.strip_prefix(PREFIX) {
            Some(api::NAME) => call(hook, route, reply)?,
            Some(name) => reply.answer = Some(file(name, route)),
            None => {}
        },
        Event::Resume(Resume { outcome: Outcome::Context { current, last_request }, state, .. }) => {
            let masking = Masking::new(*state == true);
            let describe = |view: &ContextView| {
                live::describe(view.provider.as_deref(), view.model.as_deref(), &view.messages, &view.tools, &masking)
            };
            let body = live::from_host(current.as_ref().map(describe), last_request.as_ref().map(describe), &masking);
            reply.answer = Some(Answer::json(200, &body));
        }
        // A model's answer in a dream that was asked for here.
        Event::Resume(resumed) => memory::resume(hook, resumed, reply)?,
        _ => {}
    }
    Ok(())
}

fn call(hook: &Hook, route: &Route, reply: &mut Reply) -> Result<()> {
    let request = api::DashboardRequest {
        is_post: route.method == "POST",
        query: &route.query,
        body: route.body.as_bytes(),
        cwd: hook.session_folder(),
        pool: Pool::of_host,
    };
    match api::handle(&hook.home, &request) {
        api::Outcome::Json(status, body) => reply.answer = Some(Answer::json(status, &body)),
        api::Outcome::Dream(job) => memory::answer_after(hook, *job, reply)?,
        api::Outcome::LiveContext { reveals_secrets } => reply.resume(Need::Context, reveals_secrets)?,
    }
    Ok(())
}

fn file(name: &str, route: &Route) -> Answer {
    match assets::find(name) {
        _ if route.method != "GET" => Answer::json(405, &failure("method_not_allowed", "files take GET")),
        Some(asset) => Answer { content_type: Some(asset.content_type()), ..Answer::text(asset.text) },
        None => Answer::json(404, &failure("not_found", "there is no such file")),
    }
}
