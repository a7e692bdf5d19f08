//! The Memory view. It can show any workspace in the store, not only that of a folder.

use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use crate::base::Error;
use crate::base::config;
use crate::base::home::Home;
use crate::memory::MemorySettings;
use crate::memory::store::{CONFLICTS, Store};
use crate::memory::{FactRow, Memory, Selection, WorkspaceRow};
use crate::memory::{Scope, topic_slug};
use crate::notes::invalid;
use crate::project::Workspace;

/// Of the inbox, and of the conflicts, in each scope.
const MAX_WAITING: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TopicName {
    scope: Scope,
    topic: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Note {
    text: String,
    topic: Option<String>,
    scope: Option<Scope>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unwanted {
    scope: Scope,
    id: Option<String>,
    topic: Option<String>,
}

pub fn overview(call: &Call) -> Result<Value> {
    let (memory, store) = (open(call)?, Store::of(call.home));
    let (mut inbox, mut conflicts) = (Vec::new(), Vec::new());
    for folder in [None].into_iter().chain(memory.workspace_id().map(Some)).map(|id| store.folder(id)) {
        let (parked, waiting): (Vec<_>, Vec<_>) = folder.pending()?.into_iter().partition(|it| it.dir == CONFLICTS);
        for (rows, pending) in [(&mut conflicts, parked), (&mut inbox, waiting)] {
            let newest = pending.iter().rev().take(MAX_WAITING).map(|pending| &pending.observation);
            rows.extend(newest.map(|it| FactRow::new(folder.scope(), &topic_slug(&it.topic), &it.fact())));
        }
    }
    Ok(json!({
        "enabled": config::load::<MemorySettings>(call.home)?.enabled,
        "status": serde_json::to_value(memory.status(None)?)?,
        "workspaces": Vec::from_iter(own(call).workspaces()?.into_iter().map(|workspace| workspace.id)),
        "topics": serde_json::to_value(memory.topics(false)?)?,
        "inbox": inbox,
        "conflicts": conflicts,
    }))
}

pub fn topic(call: &Call) -> Result<Value> {
    let TopicName { scope, topic } = call.input()?;
    let topic = open(call)?.topic(&topic, Some(scope))?;
    let facts = Vec::from_iter(topic.content.facts().map(|(_, fact)| FactRow::new(scope, &topic.topic, fact)));
    Ok(json!({ "title": topic.title, "path": topic.path.to_string_lossy(), "facts": facts }))
}

pub fn remember(call: &Call) -> Result<Value> {
    let (memory, Note { text, topic, scope }) = (open(call)?, call.input()?);
    enabled_settings(call.home)?;
    let entry = memory.entry(text, topic, None, scope)?;
    let entry = entry.ok_or_else(|| Error::invalid("the note holds a secret, and was not saved"))?;
    Ok(json!(memory.add(&[entry])?.pop()))
}

pub fn forget(call: &Call) -> Result<Value> {
    let (memory, Unwanted { scope, id, topic }) = (open(call)?, call.input()?);
    let selection = match (&id, &topic) {
        // An id that no fact has would be taken for words to look for.
        (Some(id), None) if !has_fact(call.home, &memory, scope, id)? => {
            return Err(Error::not_found("there is no such fact").into());
        }
        (Some(id), None) => Selection::Fact(id),
        (None, Some(topic)) => Selection::Topic(topic),
        _ => return Err(invalid("forget takes either id or topic")),
    };
    Ok(json!(memory.forget(selection, Some(scope), false)?))
}

fn has_fact(home: &Home, memory: &Memory, scope: Scope, id: &str) -> Result<bool> {
    let folder = Store::of(home).folder(memory.workspace_id().filter(|_| scope == Scope::Workspace));
    Ok(folder.scope() == scope && folder.facts()?.iter().any(|(_, fact)| fact.id() == id))
}

/// While memory is off it can be read and forgotten, but takes nothing in.
pub fn enabled_settings(home: &Home) -> Result<MemorySettings> {
    let settings: MemorySettings = config::load(home)?;
    if settings.enabled { Ok(settings) } else { Err(crate::memory::error::disabled().into()) }
}

/// That of the caller's folder, then the others that have memory. A workspace without a remote goes by its folder.
pub fn workspaces(call: &Call) -> Result<Value> {
    let memory = own(call);
    let describe = |row: WorkspaceRow| {
        let folder = row.folders.first().map(PathBuf::as_path).or(call.cwd.filter(|_| row.current));
        let origin = row.origin.or(folder.map(|folder| folder.to_string_lossy().into_owned()));
        json!({ "id": row.id, "origin": origin, "enabled": row.enabled })
    };
    Ok(json!({ "own": memory.workspace_id(), "all": Vec::from_iter(memory.workspaces()?.into_iter().map(describe)) }))
}

/// A workspace that the request names is opened without those around it, so each fact that is shown under it is its own.
pub fn open(call: &Call) -> Result<Memory> {
    let own = own(call);
    let Some(id) = &call.fields.workspace else { return Ok(own) };
    let workspace = match call.cwd.and_then(Workspace::of) {
        Some(here) if own.workspace_id() == Some(id) => Workspace { parent_ids: Vec::new(), ..here },
        // Only a listed id ever becomes part of a path.
        _ if own.workspaces()?.iter().any(|row| row.id == *id) => Workspace::named(id),
        _ => return Err(Error::not_found(format!("there is no workspace {id:?}")).into()),
    };
    Ok(Memory::open(call.home, Some(workspace)))
}

fn own(call: &Call) -> Memory {
    Memory::open(call.home, call.cwd.and_then(Workspace::of))
}
