//! The sessions of every host, each with what was folded, paged and read back in it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Call, MAX_ROWS, days};
use crate::base::Error;
use crate::base::config::Config;
use crate::base::stats::{self, Row};
use crate::history::{self, Filter, Session};
use crate::notes;
use crate::session::{self, SessionId};
use crate::transcript::Host;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    /// Words of the project, title, host or id.
    #[serde(default)]
    filter: String,
    /// A host's name.
    host: Option<String>,
    /// The first day and the last.
    since: Option<String>,
    until: Option<String>,
    #[serde(default)]
    offset: usize,
    limit: usize,
}

/// A part of the list of sessions, the newest first.
pub fn list(call: &Call) -> Result<Value> {
    let part: Part = call.input()?;
    let (since, until) = days(part.since.as_deref(), part.until.as_deref())?;
    let by_date = Filter { since, until, ..Filter::default() };
    let limit = part.limit.min(MAX_ROWS);
    let words = part.filter.to_lowercase();
    let mut listing;
    if words.trim().is_empty() && part.host.is_none() {
        listing = history::list(call.home, &Filter { offset: part.offset, limit: Some(limit), ..by_date })?;
    } else {
        listing = history::list(call.home, &by_date)?;
        listing.sessions.retain(|session| has_words(session, &words));
        if part.host.is_some() {
            listing.sessions.retain(|session| session.host == part.host);
        }
        listing.total = listing.sessions.len();
        listing.sessions = listing.sessions.into_iter().skip(part.offset).take(limit).collect();
    }
    Ok(json!({ "total": listing.total, "sessions": described(call, &listing.sessions)? }))
}

/// The session that the request names. `state` says whether the store knows it, and whether it was deleted.
pub fn one(call: &Call) -> Result<Value> {
    let name = call.fields.session.as_ref().ok_or_else(|| Error::invalid("the request names no session"))?;
    let (namespace, id) = match serde_json::from_str(name) {
        Ok((namespace, id)) => (Some(namespace), id),
        Err(_) => (None, name.clone()),
    };
    let session_id = SessionId::named(call.home, &id);
    let stored = history::session(call.home, session_id);
    let has_notes = || Ok::<_, Error>(notes::sessions(call.home)?.iter().any(|listed| listed.session == id));
    let state = if session::was_deleted(call.home, session_id) {
        "deleted"
    } else if stored.is_some() || session::folder(call.home, session_id).exists() || has_notes()? {
        "kept"
    } else {
        "unknown"
    };
    let session = Session { id, namespace, scope: Some(name.clone()), ..stored.unwrap_or_default() };
    let mut reply = described(call, &[session])?.remove(0);
    reply["state"] = state.into();
    Ok(reply)
}

/// Each project that has a session, by its name, with the folder of its newest.
pub fn projects(call: &Call) -> Result<Value> {
    let mut folders = BTreeMap::new();
    for session in history::list(call.home, &Filter::default())?.sessions {
        if let Some(workspace) = session.workspace {
            folders.entry(workspace).or_insert(session.project);
        }
    }
    Ok(folders.into_iter().map(|(id, name)| json!({ "id": id, "name": name })).collect())
}

/// A host is found by the name that the page shows, too.
fn has_words(session: &Session, words: &str) -> bool {
    let Session { project, title, id, host, .. } = session;
    let host = host.as_deref().unwrap_or_default();
    let host_title = Host::named(host).map_or("", |host| host.title);
    let text = format!("{project} {title} {id} {host} {host_title}").to_lowercase();
    words.split_whitespace().all(|word| text.contains(word))
}

fn described(call: &Call, sessions: &[Session]) -> Result<Vec<Value>> {
    // The list is also shown while the settings are broken.
    let (settings, _) = Config::load(call.home).unwrap_or_default().usable_part::<notes::Settings>();
    let listed = |row: &Row| sessions.iter().map(|it| &it.id).find(|id| row.session.as_ref() == Some(id));
    let totals = stats::totals_by(call.home, listed).context("cannot read the statistics")?;
    let describe = |session: &Session| {
        // The id alone names a session's notes, unless they are in another namespace.
        let name = match &session.scope {
            Some(scope) if session.namespace.as_ref() != Some(&settings.namespace) => scope,
            _ => &session.id,
        };
        let updated = (session.updated > Timestamp::UNIX_EPOCH).then(|| session.updated.as_second());
        json!({
            "name": name, "id": session.id, "host": session.host, "project": session.project, "title": session.title,
            "updated": updated, "notes": session.pages, "conversation": session.conversation, "turns": session.turns,
            "lines": session.lines, "totals": super::savings::row("", &totals.get(&session.id).copied().unwrap_or_default()),
        })
    };
    Ok(sessions.iter().map(describe).collect())
}
