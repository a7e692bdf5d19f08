//! A session's notes.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use crate::agent::pages::Operation;
use crate::base::config;
use crate::memory::last_notice;
use crate::notes;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Revision {
    page_id: String,
    version: Option<u32>,
}

/// The operation of `vctx-page` that has the action's name.
pub fn operation(call: &Call) -> Result<Value> {
    call.pages()?.call(&call.fields.action, call.input()?)
}

/// The operation, with what memory last stored or forgot in the session, which a host's window shows by its switch.
pub fn session_state(call: &Call) -> Result<Value> {
    let mut state = operation(call)?;
    state["notice"] = call.fields.session.as_ref().and_then(|session| last_notice(call.home, session)).into();
    Ok(state)
}

/// The replacement policy, with the namespace that shares it.
pub fn policy(call: &Call) -> Result<Value> {
    let stored = notes::sessions(call.home)?.into_iter().find(|it| Some(&it.scope) == call.fields.session.as_ref());
    let namespace = match stored {
        Some(session) => session.namespace,
        None => config::load::<notes::Settings>(call.home)?.namespace,
    };
    Ok(json!({ "namespace": namespace, "policy": call.pages()?.run(Operation::ReplacementPolicy {})? }))
}

/// One revision of a note, with the note's tier and history. Its text is read by lines, as any other is.
pub fn note(call: &Call) -> Result<Value> {
    let Revision { page_id, version } = call.input()?;
    let mut note = call.pages()?.notes().view(&page_id, version)?;
    note.revision.content.clear();
    Ok(json!(note))
}
