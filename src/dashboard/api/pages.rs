//! The Pages view, where it needs more than one operation gives.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use crate::ops::pages::{Hit, HitKind};

const HITS: usize = 30;
/// As many as the operation gives, since pages are among them.
const MOST_HITS: usize = 100;
/// More than the largest budget has room for.
const MAX_CORE_PAGES: usize = 100_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Search {
    pub query: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Revision {
    page_id: String,
    version: Option<u32>,
}

pub fn search(call: &Call) -> Result<Value> {
    let Search { query } = call.input()?;
    Ok(with_matches_marked(&call.pages()?.search(json!({ "query": query, "limit": HITS, "outputs": false }))?))
}

/// Apart from [`search`], which should not wait while a large store of outputs is indexed.
pub fn search_outputs(call: &Call) -> Result<Value> {
    let Search { query } = call.input()?;
    let input = json!({ "query": query, "limit": MOST_HITS, "all_workspaces": true, "expand_links": false });
    let mut hits = call.pages()?.search(input)?;
    hits.retain(|hit| matches!(hit.kind, HitKind::Output { .. }));
    hits.truncate(HITS);
    Ok(with_matches_marked(&hits))
}

/// A matching line comes in pieces, each with whether it matches.
fn with_matches_marked(hits: &[Hit]) -> Value {
    let marked = |hit: &Hit| {
        let mut fields = json!(hit);
        fields["lines"] =
            hit.lines.iter().map(|line| json!({ "line": line.number, "pieces": line.pieces() })).collect();
        fields
    };
    hits.iter().map(marked).collect()
}

/// One revision of a written page, with the page's tier and history.
pub fn page(call: &Call) -> Result<Value> {
    let (pages, Revision { page_id, version }) = (call.pages()?, call.input()?);
    // First, since it refuses a saved output, and reading one would count as the model's reading it back.
    let history = pages.call("history", json!({ "page_id": page_id }))?;
    let current = pages.call("read", json!({ "page_id": page_id }))?;
    let tier = current["tier"].clone();
    let core = pages.call("list", json!({ "tier": "core", "limit": MAX_CORE_PAGES }))?;
    let is_outline = |row: &Value| row["id"] == current["id"] && row["mode"] == "index";
    let outline = core["pages"].as_array().is_some_and(|rows| rows.iter().any(is_outline));
    let mut page = match version {
        Some(version) => pages.call("read", json!({ "page_id": page_id, "version": version }))?,
        None => current,
    };
    (page["tier"], page["outline"], page["history"]) = (tier, outline.into(), history);
    Ok(page)
}
