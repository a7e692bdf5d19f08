//! The JSON API. It knows nothing of HTTP but a status, so the loopback server and a host's route share it.

mod context;
mod conversation;
mod lines;
mod memory;
mod notes;
mod outputs;
mod receipts;
mod review;
mod savings;
mod search;
mod sessions;
mod settings;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::Masking;
use crate::agent::pages::Pages;
use crate::base::home::Home;
use crate::base::{Error, ErrorKind, config};
use crate::memory::api::failure;
use crate::memory::{Job, MemorySettings, Pool};
use crate::search::{parse_since, parse_until};

/// The API's address, beside the page's files.
pub const NAME: &str = "api";
/// The most rows in one part of a list.
const MAX_ROWS: usize = 200;

pub struct DashboardRequest<'a> {
    pub is_post: bool,
    /// Of a GET: `action`, `session`, `workspace`, and `input` and `reveal` as JSON text.
    pub query: &'a BTreeMap<String, String>,
    /// Of a POST: an object with the same fields.
    pub body: &'a [u8],
    /// The caller's folder. Its workspace is the one shown unless the request names another.
    pub cwd: Option<&'a Path>,
    /// The models of a dream.
    pub pool: fn(&MemorySettings) -> Pool,
}

pub enum Outcome {
    Json(u16, Value),
    /// Run the job with the models at hand, and answer with its result.
    Dream(Box<Job>),
    /// Answer with one of the replies in [`super::live`].
    LiveContext {
        reveals_secrets: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Read,
    Write,
}

#[derive(Clone, Copy)]
enum Handler {
    Own(fn(&Call) -> Result<Value>),
    Dream,
    LiveContext,
}

const ACTIONS: &[(&str, Access, Handler)] = {
    use Access::{Read, Write};
    use Handler::{Dream, LiveContext, Own};
    &[
        ("sessions", Read, Own(sessions::list)),
        ("session", Read, Own(sessions::one)),
        ("projects", Read, Own(sessions::projects)),
        ("conversation", Read, Own(conversation::around_line)),
        ("context", Read, Own(context::overview)),
        ("live", Read, LiveContext),
        ("lines", Read, Own(lines::part)),
        ("long_line", Read, Own(lines::long_line)),
        ("find_lines", Read, Own(lines::find)),
        ("search", Read, Own(search::everything)),
        ("search_notes", Read, Own(search::notes)),
        ("search_memory", Read, Own(search::facts)),
        ("list", Read, Own(notes::operation)),
        ("note", Read, Own(notes::note)),
        ("checkpoints", Read, Own(notes::operation)),
        ("policy", Read, Own(notes::policy)),
        ("session_state", Read, Own(notes::session_state)),
        ("page_in", Write, Own(notes::operation)),
        ("page_out", Write, Own(notes::operation)),
        ("unpin", Write, Own(notes::operation)),
        ("checkpoint", Write, Own(notes::operation)),
        ("restore", Write, Own(notes::operation)),
        ("policy_tick", Write, Own(notes::operation)),
        ("set_policy", Write, Own(notes::operation)),
        ("set_session_enabled", Write, Own(notes::operation)),
        ("savings", Read, Own(savings::totals)),
        ("outputs", Read, Own(outputs::list)),
        ("output", Read, Own(outputs::one)),
        ("memory", Read, Own(memory::overview)),
        ("workspaces", Read, Own(memory::workspaces)),
        ("topic", Read, Own(memory::topic)),
        ("remember", Write, Own(memory::remember)),
        ("correct", Write, Own(memory::correct)),
        ("review", Read, Own(review::overview)),
        ("judge", Write, Own(review::judge)),
        ("set_aside", Write, Own(review::set_aside)),
        ("bring_back", Write, Own(review::bring_back)),
        ("erase", Write, Own(review::erase)),
        ("drop_turn", Write, Own(review::drop_turn)),
        ("undo_dream", Write, Own(review::undo_dream)),
        ("dream", Write, Dream),
        ("settings", Read, Own(settings::show)),
        ("configure", Write, Own(settings::change)),
        ("reset_settings", Write, Own(settings::reset)),
    ]
};

#[derive(Deserialize)]
struct Fields {
    action: String,
    session: Option<String>,
    workspace: Option<String>,
    #[serde(default)]
    input: Map<String, Value>,
    /// Whether to leave secrets unmasked.
    #[serde(default)]
    reveal: bool,
    /// Names a write, which is then made once however often it is sent.
    request_id: Option<String>,
}

/// A request that has been read.
struct Call<'a> {
    home: &'a Home,
    cwd: Option<&'a Path>,
    fields: Fields,
    masking: Masking,
}

impl Call<'_> {
    fn input<T: DeserializeOwned>(&self) -> Result<T> {
        let input = T::deserialize(&self.fields.input);
        Ok(input.map_err(|err| Error::invalid(format!("{}: {err}", self.fields.action)))?)
    }

    fn pages(&self) -> Result<Pages> {
        Pages::new(self.home, self.fields.session.as_deref(), config::load(self.home)?)
    }
}

pub fn handle(home: &Home, request: &DashboardRequest) -> Outcome {
    answer(home, request).unwrap_or_else(|err| {
        let (status, code) = classify(&err);
        Outcome::Json(status, failure(code, &format!("{err:#}")))
    })
}

fn answer(home: &Home, request: &DashboardRequest) -> Result<Outcome> {
    let fields = fields_of(request).map_err(|err| Error::invalid(format!("the request cannot be read: {err}")))?;
    let Some(&(action, access, handler)) = ACTIONS.iter().find(|(name, ..)| *name == fields.action) else {
        return Err(Error::invalid(format!("there is no action {:?}", fields.action)).into());
    };
    if access == Access::Write && !request.is_post {
        return Ok(Outcome::Json(405, failure("method_not_allowed", &format!("{action} needs POST"))));
    }
    let call = Call { home, cwd: request.cwd, masking: Masking::new(fields.reveal), fields };
    let handle = match handler {
        Handler::Own(handle) => handle,
        Handler::Dream => {
            let pool = (request.pool)(&memory::enabled_settings(home)?);
            return Ok(Outcome::Dream(Box::new(Job::dream(home, pool)?)));
        }
        Handler::LiveContext => return Ok(Outcome::LiveContext { reveals_secrets: call.fields.reveal }),
    };
    let result = match &call.fields.request_id {
        Some(id) if access == Access::Write => receipts::once(home, id, || handle(&call))?,
        _ => Some(handle(&call)?),
    };
    let reply = match result {
        Some(result) => call.masking.reply(result),
        None => json!({ "ok": true, "result": null, "repeated": true }),
    };
    Ok(Outcome::Json(200, reply))
}

fn fields_of(request: &DashboardRequest) -> serde_json::Result<Fields> {
    if request.is_post {
        return serde_json::from_slice(request.body);
    }
    let mut fields = json!(request.query);
    for (name, text) in request.query.iter().filter(|(name, _)| ["input", "reveal"].contains(&name.as_str())) {
        fields[name] = serde_json::from_str(text)?;
    }
    serde_json::from_value(fields)
}

/// The start of the first day and the end of the last, as the page's date fields give them.
fn days(first: Option<&str>, last: Option<&str>) -> Result<(Option<Timestamp>, Option<Timestamp>), Error> {
    let since = first.map(parse_since).transpose().map_err(Error::invalid)?;
    let until = last.map(parse_until).transpose().map_err(Error::invalid)?;
    Ok((since, until))
}

fn classify(err: &anyhow::Error) -> (u16, &'static str) {
    match ErrorKind::of(err) {
        Some(ErrorKind::Invalid) => (400, "bad_request"),
        Some(ErrorKind::NotFound) => (404, "not_found"),
        Some(ErrorKind::Disabled) => (409, "disabled"),
        Some(ErrorKind::BrokenSettings) => (409, "corrupt_settings"),
        Some(ErrorKind::Conflict) => (409, "conflict"),
        Some(ErrorKind::OverBudget) => (409, "over_budget"),
        Some(ErrorKind::Pinned) => (409, "pinned"),
        _ => (500, "failed"),
    }
}
