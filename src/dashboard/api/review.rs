//! The user's say over memory: keeping what is in doubt, setting facts aside, erasing them, and undoing a dream.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Call, memory};
use crate::base::Error;
use crate::memory::{DreamPass, Scope, Verdict};

const ROWS: usize = 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Judged {
    id: String,
    verdict: Verdict,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    id: String,
}

/// The facts that a page showed. One that has joined their topic since is not among them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Facts {
    scope: Scope,
    ids: Vec<String>,
}

/// Where the two long lists start.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Offsets {
    waiting: usize,
    set_aside: usize,
}

pub fn overview(call: &Call) -> Result<Value> {
    let offsets: Offsets = call.input()?;
    let memory = memory::open(call)?;
    let changes = |DreamPass { id, at, scope, added, merged, superseded, .. }: &DreamPass| {
        json!({
            "id": id, "at": at, "scope": scope,
            "added": part(added, 0), "merged": part(merged, 0), "superseded": part(superseded, 0),
        })
    };
    let last_dreams = [memory.last_dream(Scope::Workspace)?, memory.last_dream(Scope::Global)?];
    Ok(json!({
        "waiting": part(&memory.review_list()?, offsets.waiting),
        "set_aside": part(&memory.set_aside()?, offsets.set_aside),
        "turns": part(&memory.waiting_turns()?, 0),
        "last_dreams": Vec::from_iter(last_dreams.iter().flatten().map(changes)),
    }))
}

fn part(rows: &[impl Serialize], offset: usize) -> Value {
    json!({ "total": rows.len(), "rows": Vec::from_iter(rows.iter().skip(offset).take(ROWS)) })
}

pub fn judge(call: &Call) -> Result<Value> {
    let Judged { id, verdict } = call.input()?;
    Ok(json!(memory::open(call)?.review(&id, verdict)?))
}

pub fn set_aside(call: &Call) -> Result<Value> {
    let Facts { scope, ids } = call.input()?;
    let memory = memory::open(call)?;
    for id in &ids {
        memory.set_aside_fact(id, Some(scope))?;
    }
    Ok(json!(ids.len()))
}

pub fn erase(call: &Call) -> Result<Value> {
    let Facts { scope, ids } = call.input()?;
    let memory = memory::open(call)?;
    for id in &ids {
        memory.erase(id, Some(scope))?;
    }
    Ok(json!(ids.len()))
}

pub fn bring_back(call: &Call) -> Result<Value> {
    let Named { id } = call.input()?;
    let memory = memory::open(call)?;
    // An id that no fact has would be taken for words to look for.
    if memory.set_aside()?.iter().all(|fact| fact.id != id) {
        return Err(Error::not_found("that fact is not among those set aside").into());
    }
    Ok(json!(memory.restore(Some(&id))?))
}

/// Gives up a turn that waits for a model.
pub fn drop_turn(call: &Call) -> Result<Value> {
    let Named { id } = call.input()?;
    memory::open(call)?.drop_waiting_turn(&id)?;
    Ok(Value::Null)
}

/// The request names the dream that its page showed, so a page that is out of date undoes no other.
pub fn undo_dream(call: &Call) -> Result<Value> {
    let Named { id } = call.input()?;
    Ok(json!({ "restored": memory::open(call)?.undo_dream_pass(&id)? }))
}
