//! The user's say over memory: keeping or dropping what is in doubt, and taking back a drop or a dream.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Call, memory};
use crate::base::Error;
use crate::memory::{DreamPass, Verdict};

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

/// Where the two long lists start.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Offsets {
    waiting: usize,
    set_aside: usize,
}

pub fn overview(call: &Call) -> Result<Value> {
    let (memory, offsets): (_, Offsets) = (memory::open(call)?, call.input()?);
    let changes = |DreamPass { id, at, added, merged, superseded, .. }: &DreamPass| {
        let [added, merged, superseded] = [added, merged, superseded].map(|facts| part(facts, 0));
        json!({ "id": id, "at": at, "added": added, "merged": merged, "superseded": superseded })
    };
    Ok(json!({
        "waiting": part(&memory.review_list()?, offsets.waiting),
        "set_aside": part(&memory.set_aside()?, offsets.set_aside),
        "last_dream": memory.last_dream(crate::memory::Scope::Workspace)?.or(memory.last_dream(crate::memory::Scope::Global)?).as_ref().map(changes),
    }))
}

fn part(facts: &[impl Serialize], offset: usize) -> Value {
    json!({ "total": facts.len(), "facts": Vec::from_iter(facts.iter().skip(offset).take(ROWS)) })
}

pub fn judge(call: &Call) -> Result<Value> {
    let Judged { id, verdict } = call.input()?;
    Ok(json!(memory::open(call)?.review(&id, verdict)?))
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

/// The request names the dream that its page showed, so a page that is out of date undoes no other.
pub fn undo_dream(call: &Call) -> Result<Value> {
    let (memory, Named { id }) = (memory::open(call)?, call.input()?);
    Ok(json!({ "restored": memory.undo_dream_pass(&id)? }))
}
