//! The JSON API of memory, with the actions and status codes of the old plugin's `/api/jiyi`.

use std::path::{Component, Path};

use anyhow::Result;
use serde_json::{Value, json};

use super::dream::Dreamt;
use super::fact::Scope;
use super::forget::Selection;
use super::job::Job;
use super::model::Pool;
use super::observation::Observation;
use super::search::DEFAULT_LIMIT;
use super::settings::MemorySettings;
use super::store::topic::Topic;
use super::store::{self, CONFLICTS, Folder, INBOX, INDEX_FILE, TOPICS};
use super::view::Memory;
use crate::base::home::Home;
use crate::base::{Error, ErrorKind, config};
use crate::project::Workspace;

const WRITES: [&str; 6] = ["delete", "remember", "dream", "toggle", "forget", "undo"];
const GROUPS: [(&str, &str); 4] = [("", "index"), (TOPICS, "topics"), (INBOX, "inbox"), (CONFLICTS, "conflict")];

/// One request to the API.
pub struct MemoryRequest<'a> {
    pub is_post: bool,
    /// The query's fields, or the body: an object with `action` and its arguments.
    pub fields: &'a Value,
    pub session: Option<&'a str>,
    /// Picks the workspace. Without it only global memory is seen.
    pub cwd: Option<&'a Path>,
    /// The models of a dream.
    pub pool: fn(&MemorySettings) -> Pool,
}

/// What the server is to do about a request.
pub enum Response {
    Json(u16, Value),
    /// Answer 200 with the body, and run the job without making the client wait.
    JsonThen(Value, Box<Job>),
    /// Run the job, and answer with [`dream_result`].
    After(Box<Job>),
}

pub fn handle(home: &Home, request: &MemoryRequest) -> Response {
    let action = request.fields["action"].as_str().unwrap_or("status");
    if WRITES.contains(&action) && !request.is_post {
        return Response::Json(405, failure("method_not_allowed", &format!("{action} needs POST")));
    }
    act(home, request, action).unwrap_or_else(|err| {
        let (status, code) = match ErrorKind::of(&err) {
            Some(ErrorKind::Invalid) => (400, "bad_request"),
            Some(ErrorKind::NotFound) => (404, "not_found"),
            Some(ErrorKind::Disabled) => (409, "disabled"),
            Some(ErrorKind::Damaged) => (500, "damaged"),
            Some(ErrorKind::BrokenSettings) => (409, "corrupt_settings"),
            _ => (500, "failed"),
        };
        Response::Json(status, failure(code, &format!("{err:#}")))
    })
}

pub fn dream_result(dreamt: &Dreamt) -> (u16, Value) {
    match &dreamt.error {
        None => (200, joined(json!(dreamt), json!({ "ok": true }))),
        Some(error) if dreamt.damaged => (500, joined(json!(dreamt), failure("damaged", error))),
        Some(error) => (502, joined(json!(dreamt), failure("dream_failed", error))),
    }
}

pub fn failure(code: &str, error: &str) -> Value {
    json!({ "ok": false, "error": error, "code": code })
}

fn joined(mut object: Value, more: Value) -> Value {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
    object
}

fn act(home: &Home, request: &MemoryRequest, action: &str) -> Result<Response> {
    let settings: MemorySettings = config::load(home)?;
    if !settings.enabled && matches!(action, "remember" | "dream") {
        return Err(crate::memory::error::disabled().into());
    }
    let memory = Memory::open(home, request.cwd.and_then(Workspace::of));
    let text = |field: &str| {
        let text = request.fields[field].as_str().filter(|text| !text.trim().is_empty());
        text.ok_or_else(|| Error::invalid(format!("{action} needs the text {field:?}")))
    };
    let scope = || {
        let scope = serde_json::from_value::<Option<Scope>>(request.fields["scope"].clone());
        scope.map_err(|_| Error::invalid("the scope is global or workspace"))
    };
    let body = match action {
        "list" => list(&memory, request)?,
        "status" => joined(list(&memory, request)?, status(&memory, request, &settings)?),
        "search" => json!({ "hits": memory.search(text("query")?, DEFAULT_LIMIT, false)? }),
        "read" => {
            let (folder, dir, name) = locate(&memory, text("path")?)?;
            let path = folder.file(dir, &name);
            joined(file_facts(&path), json!({ "content": store::read_text(&path)? }))
        }
        "delete" => match locate(&memory, text("path")?)? {
            (_, "", _) => return Err(Error::invalid("the index is generated, and cannot be deleted").into()),
            (folder, dir, name) => {
                memory.forget_file(&folder, dir, &name).map(|_| json!({ "path": folder.file(dir, &name) }))?
            }
        },
        "forget" => match memory.forget(Selection::Fact(text("id")?), scope()?, false)? {
            forgotten if forgotten.facts.is_empty() => {
                return Err(Error::not_found("there is no such fact").into());
            }
            forgotten => json!(forgotten),
        },
        "remember" => {
            let entry = memory.entry(text("text")?.into(), text("topic").ok().map(Into::into), None, scope()?)?;
            let entry = entry.ok_or_else(|| Error::invalid("the note holds a secret, and was not saved"))?;
            let added = memory.add(&[entry])?.remove(0);
            let folder = super::view::destination(&memory.store, memory.workspace_id(), Some(added.scope))?;
            let relative = format!("{INBOX}/{}", added.inbox_file.as_deref().unwrap_or_default());
            let body =
                joined(json!(added), json!({ "ok": true, "path": folder.path.join(&relative), "relative": relative }));
            return Ok(Response::JsonThen(body, Box::new(Job::consolidation((request.pool)(&settings)))));
        }
        "dream" => return Ok(Response::After(Box::new(Job::dream(home, (request.pool)(&settings))?))),
        "undo" => {
            json!({ "restored": memory.undo_dream()?.ok_or_else(|| Error::not_found("there is no dream to undo"))? })
        }
        "toggle" => {
            let wanted = serde_json::from_value::<Option<bool>>(request.fields["enabled"].clone());
            let enabled = wanted.map_err(|_| Error::invalid("enabled is true or false"))?.unwrap_or(!settings.enabled);
            shown_settings(&config::edit(home, |table| config::assign(table, "enabled", enabled))?)
        }
        _ => return Err(Error::invalid(format!("there is no action {action:?}")).into()),
    };
    Ok(Response::Json(200, joined(body, json!({ "ok": true }))))
}

fn shown_settings(settings: &MemorySettings) -> Value {
    let fallbacks = settings.models.get(1..).unwrap_or_default();
    json!({ "enabled": settings.enabled, "extractPrimary": settings.models.first(), "extractFallbacks": fallbacks })
}

fn status(memory: &Memory, request: &MemoryRequest, settings: &MemorySettings) -> Result<Value> {
    let status = memory.status(request.session)?;
    let has_model = !(request.pool)(settings).is_spent();
    let body = json!({
        "hasCredentials": has_model,
        "keysAvailable": has_model,
        "inboxCount": status.inbox,
        "queuedCount": status.queued,
        "root": status.root,
        "legacyWorkspace": status.legacy_workspace,
        "lastDream": status.last_dream,
        "lastCapture": status.last_capture,
        "lastInjection": status.last_injection,
    });
    Ok(joined(body, shown_settings(settings)))
}

fn list(memory: &Memory, request: &MemoryRequest) -> Result<Value> {
    let mut entries = Vec::new();
    for folder in memory.visible() {
        for (dir, group) in GROUPS {
            for (name, text) in folder.texts(dir)?.into_iter().filter(|(name, _)| !dir.is_empty() || name == INDEX_FILE)
            {
                let (label, description) = match dir {
                    "" => (name.clone(), None),
                    TOPICS => {
                        let topic = Topic::parse(&text);
                        (topic.title().unwrap_or(store::stem(&name)).into(), Some(topic.description()))
                    }
                    _ => (name.clone(), Some(Observation::parse(&text).text.chars().take(160).collect())),
                };
                let entry = json!({
                    "scope": folder.scope(),
                    "group": group,
                    "label": label,
                    "description": description,
                    "relative": format!("{dir}/{name}").trim_start_matches('/'),
                    "generated": dir.is_empty(),
                    "deletable": !dir.is_empty(),
                });
                entries.push(joined(entry, file_facts(&folder.file(dir, &name))));
            }
        }
    }
    Ok(
        json!({ "workspaceId": memory.workspace_id(), "origin": memory.origin(), "cwd": request.cwd, "entries": entries }),
    )
}

fn file_facts(path: &Path) -> Value {
    let metadata = path.metadata().ok();
    let modified = metadata.as_ref().and_then(|it| it.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok());
    json!({ "path": path, "size": metadata.map(|it| it.len()), "mtimeMs": modified.map(|since| since.as_millis() as u64) })
}

/// The listed file at `path`, which is absolute or starts at the store's root.
fn locate(memory: &Memory, path: &str) -> Result<(Folder, &'static str, String), Error> {
    let outside = || Error::invalid("the path is outside the memory that this request can see");
    let root = memory.store.root();
    let inside = Path::new(path).strip_prefix(root).unwrap_or(Path::new(path));
    if !inside.components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(outside());
    }
    let path = root.join(inside);
    let folder = memory.visible().into_iter().find(|folder| path.starts_with(&folder.path)).ok_or_else(outside)?;
    for (dir, _) in GROUPS {
        if let Some((name, _)) = folder.files(dir, ".md")?.into_iter().find(|(_, file)| file.path() == path) {
            return Ok((folder, dir, name));
        }
    }
    Err(Error::not_found("there is no such file"))
}
