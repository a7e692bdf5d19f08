//! Searches. A matching line comes in pieces, each with whether it matches.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Call, days, memory};
use crate::base::Error;
use crate::index::MatchedLine;
use crate::project::Workspace;
use crate::search::{self, Hit, Kind, NoteReach, Passage, SearchRequest, TOOL_INDEX_WAIT};

const HITS: usize = 30;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wanted {
    query: String,
    #[serde(default)]
    filters: Filters,
}

/// The options of `ctxkit search`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Filters {
    kind: Option<String>,
    #[serde(rename = "in")]
    speaker: Option<String>,
    file: Option<String>,
    session: Option<String>,
    /// A workspace's id.
    project: Option<String>,
    since: Option<String>,
    until: Option<String>,
}

/// As `ctxkit search`.
pub fn everything(call: &Call) -> Result<Value> {
    let Wanted { query, filters } = call.input()?;
    if filters.file.is_none() {
        ensure_words(&query)?;
    }
    let (since, until) = days(filters.since.as_deref(), filters.until.as_deref())?;
    let project = match &filters.project {
        Some(id) => Some(workspace_named(id)?),
        None => call.cwd.and_then(Workspace::of),
    };
    let request = SearchRequest {
        query,
        kinds: filters.kind.iter().map(|kind| kind.parse()).collect::<Result<_, _>>()?,
        speakers: filters.speaker.iter().map(|speaker| speaker.parse()).collect::<Result<_, _>>()?,
        file: filters.file,
        session: filters.session,
        project,
        other_projects: filters.project.is_none(),
        since,
        until,
        limit: HITS,
        ..SearchRequest::default()
    };
    reply(call, &request)
}

/// The notes of the request's session.
pub fn notes(call: &Call) -> Result<Value> {
    let Wanted { query, .. } = call.input()?;
    ensure_words(&query)?;
    let notes = NoteReach::Session(call.pages()?.notes().scope()?);
    reply(call, &SearchRequest { query, kinds: vec![Kind::Note], notes, limit: HITS, ..SearchRequest::default() })
}

/// The facts of the workspace and of global memory.
pub fn facts(call: &Call) -> Result<Value> {
    let Wanted { query, .. } = call.input()?;
    ensure_words(&query)?;
    Ok(json!(memory::open(call)?.search(&query, HITS, false)?))
}

fn ensure_words(query: &str) -> Result<(), Error> {
    if query.trim().is_empty() { Err(Error::invalid("the query is empty")) } else { Ok(()) }
}

/// A workspace's id becomes part of a path, so it must be a plain name.
fn workspace_named(id: &str) -> Result<Workspace, Error> {
    if id.starts_with('.') || id.contains(['/', '\\', ':']) {
        return Err(Error::not_found(format!("there is no project {id:?}")));
    }
    Ok(Workspace::named(id))
}

fn reply(call: &Call, request: &SearchRequest) -> Result<Value> {
    let results = search::search(call.home, request, Some(TOOL_INDEX_WAIT))?;
    Ok(json!({
        "hits": Vec::from_iter(results.hits.iter().map(shown)),
        "partial": results.partial,
        "corrected": results.corrected,
        "phrase_missing": results.phrase_missing,
    }))
}

fn shown(hit: &Hit) -> Value {
    let line = |line: &MatchedLine| json!({ "line": line.number, "pieces": line.pieces() });
    let passage = |passage: &Passage| {
        let lines: Vec<_> = passage.lines.iter().map(line).collect();
        json!({ "speaker": passage.speaker, "turn": passage.turn, "subject": passage.subject, "lines": lines })
    };
    json!({
        "kind": hit.kind, "id": hit.id, "title": hit.title, "project": hit.project, "workspace": hit.workspace,
        "date": hit.date, "count": hit.count, "session": hit.session, "host": hit.host, "topic": hit.topic,
        "guess": hit.guess, "tier": hit.note.as_ref().map(|note| note.tier),
        "passages": Vec::from_iter(hit.passages.iter().map(passage)),
    })
}
