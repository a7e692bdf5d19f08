//! Searches. A matching line comes in pieces, each with whether it matches.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Call, memory};
use crate::agent::pages::hit_as_json;
use crate::index::MatchedLine;
use crate::notes::invalid;
use crate::search::{self, Kind, Results, SearchRequest, TOOL_INDEX_WAIT};

const HITS: usize = 30;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wanted {
    query: String,
    kind: Option<String>,
}

fn wanted(call: &Call) -> Result<Wanted> {
    let wanted: Wanted = call.input()?;
    if wanted.query.trim().is_empty() { Err(invalid("the query is empty")) } else { Ok(wanted) }
}

/// As `ctxkit search`. A conversation's hit also names its session.
pub fn everything(call: &Call) -> Result<Value> {
    let Wanted { query, kind } = wanted(call)?;
    let kinds = Vec::from_iter(kind.map(|kind| kind.parse::<Kind>()).transpose().map_err(invalid)?);
    let project = call.cwd.and_then(crate::project::Workspace::of);
    let request = SearchRequest { query, kinds, project, limit: HITS, ..SearchRequest::default() };
    let Results { hits, partial, .. } = search::search(call.home, &request, Some(TOOL_INDEX_WAIT))?;
    Ok(json!({ "hits": Vec::from_iter(hits.iter().map(|hit| with_pieces(hit, &hit.lines))), "partial": partial }))
}

/// The session's written pages.
pub fn pages(call: &Call) -> Result<Value> {
    let Wanted { query, .. } = wanted(call)?;
    let request = SearchRequest { kinds: vec![Kind::Note], limit: HITS, ..call.pages()?.search_request(&query)? };
    let found = search::search(call.home, &request, Some(TOOL_INDEX_WAIT))?;
    let hits = Vec::from_iter(found.hits.iter().map(|hit| with_pieces(&hit_as_json(hit, false), &hit.lines)));
    Ok(json!({ "hits": hits, "partial": found.partial }))
}

pub fn page_hits_alone(call: &Call) -> Result<Value> {
    Ok(pages(call)?["hits"].take())
}

/// The saved outputs of every workspace.
pub fn outputs(call: &Call) -> Result<Value> {
    let Wanted { query, .. } = wanted(call)?;
    let request = SearchRequest { query, kinds: vec![Kind::Output], limit: HITS, ..SearchRequest::default() };
    let found = search::search(call.home, &request, Some(TOOL_INDEX_WAIT))?;
    Ok(found.hits.iter().map(|hit| with_pieces(&hit_as_json(hit, false), &hit.lines)).collect())
}

/// The facts of the workspace and of global memory.
pub fn facts(call: &Call) -> Result<Value> {
    Ok(json!(memory::open(call)?.search(&wanted(call)?.query, HITS, false)?))
}

fn with_pieces(hit: &impl Serialize, lines: &[MatchedLine]) -> Value {
    let mut fields = json!(hit);
    fields["lines"] = lines.iter().map(|line| json!({ "line": line.number, "pieces": line.pieces() })).collect();
    fields
}
