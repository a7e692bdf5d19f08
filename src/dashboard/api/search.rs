//! Searches. A matching line comes in pieces, each with whether it matches.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Call, memory};
use crate::history;
use crate::index::MatchedLine;
use crate::notes::{Hit, HitKind, PageSearch, invalid};
use crate::search::{self, Kind, Results};

const HITS: usize = 30;
/// As many as a search gives, since pages are among them.
const MOST_HITS: usize = 100;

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
    let request = search::SearchRequest { kinds: &kinds, limit: HITS, ..search::SearchRequest::new(&query, call.cwd) };
    let Results { hits, partial } = search::search(call.home, &request)?;
    let shown = |mut hit: search::Hit| {
        if hit.kind == Kind::Conversation {
            hit.session = hit.id.parse().ok().and_then(|id| history::session(call.home, id)).map(|session| session.id);
        }
        with_pieces(&hit, &hit.lines)
    };
    Ok(json!({ "hits": Vec::from_iter(hits.into_iter().map(shown)), "partial": partial }))
}

/// The session's written pages.
pub fn pages(call: &Call) -> Result<Value> {
    let Wanted { query, .. } = wanted(call)?;
    let found = call.pages()?.find(&PageSearch { limit: HITS, outputs: false, ..PageSearch::new(&query) })?;
    let hits = Vec::from_iter(found.hits.iter().map(|hit| with_pieces(hit, &hit.lines)));
    Ok(json!({ "hits": hits, "partial": found.partial }))
}

pub fn page_hits_alone(call: &Call) -> Result<Value> {
    Ok(pages(call)?["hits"].take())
}

/// The saved outputs of every workspace.
pub fn outputs(call: &Call) -> Result<Value> {
    let Wanted { query, .. } = wanted(call)?;
    let search = PageSearch { limit: MOST_HITS, all_workspaces: true, links: false, ..PageSearch::new(&query) };
    let is_output = |hit: &&Hit| matches!(hit.kind, HitKind::Output { .. });
    let found = call.pages()?.find(&search)?;
    Ok(found.hits.iter().filter(is_output).take(HITS).map(|hit| with_pieces(hit, &hit.lines)).collect())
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
