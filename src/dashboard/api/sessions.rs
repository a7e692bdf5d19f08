//! The sessions of every host, each with what was folded, paged and read back in it.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Call, MAX_ROWS};
use crate::base::config;
use crate::base::stats::{self, Event};
use crate::history::{self, Filter, Listing, Session};
use crate::notes::{self, invalid};
use crate::session::SessionId;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    /// Words of the project, title, host or id.
    #[serde(default)]
    filter: String,
    #[serde(default)]
    offset: usize,
    limit: usize,
}

/// Newest first.
pub fn list(call: &Call) -> Result<Value> {
    let Part { filter, offset, limit } = call.input()?;
    let (filter, limit) = (filter.trim().to_lowercase(), limit.min(MAX_ROWS));
    let Listing { total, sessions } = if filter.is_empty() {
        history::list(call.home, &Filter { offset, limit: Some(limit), ..Filter::default() })?
    } else {
        let mut all = history::list(call.home, &Filter::default())?.sessions;
        all.retain(|session| has_words(session, &filter));
        Listing { total: all.len(), sessions: all.into_iter().skip(offset).take(limit).collect() }
    };
    Ok(json!({ "total": total, "sessions": described(call, &sessions)? }))
}

/// The session that the request names. One that has left no trace yet has only its id.
pub fn one(call: &Call) -> Result<Value> {
    let name = call.fields.session.as_ref().ok_or_else(|| invalid("the request names no session"))?;
    let (namespace, id) = match serde_json::from_str(name) {
        Ok((namespace, id)) => (Some(namespace), id),
        Err(_) => (None, name.clone()),
    };
    let hosted = history::session(call.home, SessionId::named(call.home, &id));
    let session = Session { id, namespace, scope: Some(name.clone()), ..hosted.unwrap_or_default() };
    Ok(described(call, &[session])?.remove(0))
}

fn has_words(session: &Session, words: &str) -> bool {
    let Session { project, title, id, host, .. } = session;
    let text = format!("{project} {title} {id} {}", host.as_deref().unwrap_or_default()).to_lowercase();
    words.split_whitespace().all(|word| text.contains(word))
}

fn described(call: &Call, sessions: &[Session]) -> Result<Vec<Value>> {
    let usual_namespace = config::load::<notes::Settings>(call.home)?.namespace;
    let listed = |event: &Event| sessions.iter().map(|it| &it.id).find(|id| event.session.as_ref() == Some(id));
    let totals = stats::totals_by(call.home, listed).context("cannot read the statistics")?;
    let describe = |session: &Session| {
        // The id alone names a session's pages, unless they are in another namespace.
        let scope = session.scope.as_ref().filter(|_| session.namespace.as_ref() != Some(&usual_namespace));
        json!({
            "name": scope.unwrap_or(&session.id), "id": session.id, "host": session.host, "project": session.project,
            "title": session.title, "updated": Some(session.updated.as_second()).filter(|seconds| *seconds > 0),
            "pages": session.pages, "conversation": session.conversation,
            "totals": totals.get(&session.id).copied().unwrap_or_default(),
        })
    };
    Ok(sessions.iter().map(describe).collect())
}
