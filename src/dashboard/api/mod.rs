//! The JSON API. It knows nothing of HTTP but a status, so the loopback server and a host's route share it.

mod comparison;
mod context;
mod memory;
mod pages;
mod savings;
mod settings;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::config::{self, ConfigError};
use crate::home::Home;
use crate::memory::error::MemoryError;
use crate::memory::settings::MemorySettings;
use crate::ops::memory::api::failure;
use crate::ops::memory::{Job, Pool};
use crate::ops::pages::{Pages, error_code, invalid};

/// The API's address, beside the page's files.
pub const NAME: &str = "api";

pub struct Request<'a> {
    pub is_post: bool,
    /// Of a GET: `action`, `session`, `workspace`, and `input` as JSON text.
    pub query: &'a BTreeMap<String, String>,
    /// Of a POST: an object with the same fields.
    pub body: &'a [u8],
    /// Its workspace is the one shown unless the request names another.
    pub cwd: Option<&'a Path>,
    /// The models of a dream.
    pub pool: fn(&MemorySettings) -> Pool,
}

pub enum Outcome {
    Json(u16, Value),
    /// Run the job with the models at hand, and answer with its result.
    Dream(Box<Job>),
    /// Answer with one of the replies in [`super::live`].
    LiveContext,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Read,
    Write,
}

#[derive(Clone, Copy)]
enum Handler {
    Own(fn(&Call) -> Result<Value>),
    /// The operation of `vctx-page` that has the action's name.
    Operation,
    Dream,
    LiveContext,
}

const ACTIONS: [(&str, Access, Handler); 30] = {
    use Access::{Read, Write};
    use Handler::{Dream, LiveContext, Operation, Own};
    [
        ("sessions", Read, Own(context::sessions)),
        ("context", Read, Own(context::overview)),
        ("live", Read, LiveContext),
        ("list", Read, Operation),
        ("search", Read, Own(pages::search)),
        ("search_outputs", Read, Own(pages::search_outputs)),
        ("page", Read, Own(pages::page)),
        ("checkpoints", Read, Operation),
        ("replacement_policy", Read, Operation),
        ("session_state", Read, Operation),
        ("page_in", Write, Operation),
        ("page_out", Write, Operation),
        ("unpin", Write, Operation),
        ("checkpoint", Write, Operation),
        ("restore", Write, Operation),
        ("policy_tick", Write, Operation),
        ("set_policy", Write, Operation),
        ("set_session_enabled", Write, Operation),
        ("savings", Read, Own(savings::totals)),
        ("outputs", Read, Own(savings::outputs)),
        ("compressed", Read, Own(comparison::compressed)),
        ("original", Read, Own(comparison::original)),
        ("memory", Read, Own(memory::overview)),
        ("topic", Read, Own(memory::topic)),
        ("search_memory", Read, Own(memory::search)),
        ("remember", Write, Own(memory::remember)),
        ("forget", Write, Own(memory::forget)),
        ("dream", Write, Dream),
        ("settings", Read, Own(settings::show)),
        ("configure", Write, Own(settings::change)),
    ]
};

#[derive(Deserialize)]
struct Fields {
    action: String,
    session: Option<String>,
    workspace: Option<String>,
    #[serde(default)]
    input: Map<String, Value>,
}

/// A request that has been read.
struct Call<'a> {
    home: &'a Home,
    cwd: Option<&'a Path>,
    fields: Fields,
}

impl Call<'_> {
    fn input<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(&self.fields.input).map_err(|err| invalid(format!("{}: {err}", self.fields.action)))
    }

    fn pages(&self) -> Result<Pages> {
        Pages::new(self.home, self.fields.session.as_deref(), config::load(self.home)?)
    }
}

pub fn handle(home: &Home, request: &Request) -> Outcome {
    answer(home, request).unwrap_or_else(|err| {
        let (status, code) = classify(&err);
        Outcome::Json(status, failure(code, &format!("{err:#}")))
    })
}

fn answer(home: &Home, request: &Request) -> Result<Outcome> {
    let fields = fields_of(request).map_err(|err| invalid(format!("the request cannot be read: {err}")))?;
    let Some((action, access, handler)) = ACTIONS.into_iter().find(|(name, ..)| *name == fields.action) else {
        return Err(invalid(format!("there is no action {:?}", fields.action)));
    };
    if access == Access::Write && !request.is_post {
        return Ok(Outcome::Json(405, failure("method_not_allowed", &format!("{action} needs POST"))));
    }
    let call = Call { home, cwd: request.cwd, fields };
    let result = match handler {
        Handler::Own(handle) => handle(&call)?,
        Handler::Operation => call.pages()?.call(action, call.input()?)?,
        Handler::Dream => {
            let pool = (request.pool)(&memory::enabled_settings(home)?);
            return Ok(Outcome::Dream(Box::new(Job::dream(home, pool)?)));
        }
        Handler::LiveContext => return Ok(Outcome::LiveContext),
    };
    Ok(Outcome::Json(200, json!({ "ok": true, "result": result })))
}

fn fields_of(request: &Request) -> serde_json::Result<Fields> {
    if request.is_post {
        return serde_json::from_slice(request.body);
    }
    let mut fields = json!(request.query);
    if let Some(input) = request.query.get("input") {
        fields["input"] = serde_json::from_str(input)?;
    }
    serde_json::from_value(fields)
}

fn classify(err: &anyhow::Error) -> (u16, &'static str) {
    match (err.downcast_ref(), err.downcast_ref(), error_code(err)) {
        (Some(MemoryError::Refused(_) | MemoryError::NoWorkspace), ..)
        | (_, Some(ConfigError::Refused { .. }), _)
        | (.., "invalid") => (400, "bad_request"),
        (Some(MemoryError::NotFound(_)), ..) | (.., "not_found") => (404, "not_found"),
        (Some(MemoryError::Disabled), ..) => (409, "disabled"),
        (_, Some(ConfigError::Broken { .. }), _) => (409, "corrupt_settings"),
        (.., code @ ("conflict" | "over_budget" | "pinned")) => (409, code),
        _ => (500, "failed"),
    }
}
