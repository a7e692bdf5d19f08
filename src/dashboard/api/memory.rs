//! The Memory view. It can show any workspace in the store, not only that of a folder.

use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use crate::base::home::Home;
use crate::base::{Error, ErrorKind, config};
use crate::memory::{FactRow, Memory, MemorySettings, Scope, WorkspaceRow};
use crate::project::Workspace;

/// The most that are listed of the inbox, and of the conflicts.
const MAX_WAITING: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TopicName {
    scope: Scope,
    topic: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewFact {
    text: String,
    topic: Option<String>,
    scope: Option<Scope>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Correction {
    scope: Scope,
    id: String,
    text: String,
}

pub fn overview(call: &Call) -> Result<Value> {
    let memory = open(call)?;
    let newest = |facts: Vec<FactRow>| Vec::from_iter(facts.into_iter().take(MAX_WAITING));
    Ok(json!({
        "status": serde_json::to_value(memory.status(None)?)?,
        "topics": serde_json::to_value(memory.topics(false)?)?,
        "inbox": newest(memory.inbox()?),
        "conflicts": newest(memory.conflicts()?),
    }))
}

/// A topic's facts, and those that were set aside from it. Once all are, the topic itself is gone.
pub fn topic(call: &Call) -> Result<Value> {
    let TopicName { scope, topic: name } = call.input()?;
    let memory = open(call)?;
    let mut set_aside = memory.set_aside()?;
    set_aside.retain(|fact| fact.scope == scope && fact.topic == name);
    let topic = match memory.topic(&name, Some(scope)) {
        Err(err) if err.kind() == ErrorKind::NotFound && !set_aside.is_empty() => {
            return Ok(json!({ "title": name, "path": null, "facts": [], "set_aside": set_aside }));
        }
        topic => topic?,
    };
    let facts: Vec<_> = topic.content.facts().map(|(_, fact)| FactRow::new(scope, &topic.topic, fact)).collect();
    Ok(json!({ "title": topic.title, "path": topic.path.to_string_lossy(), "facts": facts, "set_aside": set_aside }))
}

pub fn remember(call: &Call) -> Result<Value> {
    let NewFact { text, topic, scope } = call.input()?;
    let memory = open(call)?;
    enabled_settings(call.home)?;
    let entry = memory.entry(text, topic, None, scope)?;
    let entry = entry.ok_or_else(|| Error::invalid("the fact holds a secret, and was not saved"))?;
    Ok(json!(memory.add(&[entry])?.pop()))
}

pub fn correct(call: &Call) -> Result<Value> {
    let Correction { scope, id, text } = call.input()?;
    Ok(json!(open(call)?.correct(&id, Some(scope), &text)?))
}

/// The settings, or an error if memory is off. It can then be read and mended, but takes nothing in.
pub fn enabled_settings(home: &Home) -> Result<MemorySettings> {
    let settings: MemorySettings = config::load(home)?;
    if settings.enabled { Ok(settings) } else { Err(crate::memory::error::disabled().into()) }
}

/// The workspace of the caller's folder, then the others that have memory. A workspace without a remote goes by its folder.
pub fn workspaces(call: &Call) -> Result<Value> {
    let memory = own(call);
    let describe = |row: WorkspaceRow| {
        let own_folder = if row.current { call.cwd } else { None };
        let folder = row.folders.first().map(PathBuf::as_path).or(own_folder);
        let origin = row.origin.or(folder.map(|folder| folder.to_string_lossy().into_owned()));
        json!({ "id": row.id, "origin": origin, "enabled": row.enabled })
    };
    Ok(json!({ "own": memory.workspace_id(), "all": Vec::from_iter(memory.workspaces()?.into_iter().map(describe)) }))
}

/// The memory that the request names. A workspace is opened without those around it, so each fact shown is its own.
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
