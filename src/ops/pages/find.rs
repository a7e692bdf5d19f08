//! The operations that search.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::Pages;
use super::input::Input;
use super::output_index::OutputIndex;
use crate::pages::{Found, Page, Tier};
use crate::recall::{self, MatchedLine, Query};
use crate::secrets;

const MAX_QUERY_CHARS: usize = 8192;
pub(super) const LINES_PER_HIT: usize = 3;
/// How much of a page `organize` compares.
const COMPARED_CHARS: usize = 4000;
const ORGANIZE_CANDIDATES: usize = 30;

#[derive(Debug, Serialize)]
pub struct Hit {
    pub id: String,
    /// A saved output's is its command.
    pub title: String,
    pub score: f64,
    pub lines: Vec<MatchedLine>,
    #[serde(flatten)]
    pub kind: HitKind,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum HitKind {
    Page {
        version: u32,
        tier: Tier,
        summary: String,
        tags: BTreeSet<String>,
        links: BTreeSet<String>,
        /// Given when every session was searched.
        #[serde(skip_serializing_if = "Option::is_none")]
        scope: Option<String>,
    },
    /// The ranges are `A-B`, the best first. The lines are those of the first.
    Output { ranges: Vec<String> },
}

pub fn search(pages: &Pages, mut input: Input) -> Result<Vec<Hit>> {
    let (query, limit) = query_and_limit(&mut input)?;
    let expand_links = input.flag("expand_links")?.or(true);
    let with_outputs = input.flag("outputs")?.or(true);
    let all_sessions = input.flag("all_sessions")?.or(false);
    let all_workspaces = input.flag("all_workspaces")?.or(false);
    input.finish()?;

    let session = (!all_sessions).then_some(&pages.session);
    let found = pages.index().search(session, &query, limit, expand_links)?;
    let hit = |Found { page: Page { id, version, tier, revision, .. }, scope, score }| Hit {
        id,
        title: revision.title,
        score,
        lines: query.matching_lines(&secrets::mask(&revision.content), LINES_PER_HIT),
        kind: HitKind::Page {
            version,
            tier,
            summary: revision.summary,
            tags: revision.tags,
            links: revision.links,
            scope: all_sessions.then_some(scope),
        },
    };
    let mut hits: Vec<_> = found.into_iter().map(hit).collect();
    if with_outputs && (all_workspaces || pages.cwd.is_some()) {
        let folder = pages.cwd.as_deref().filter(|_| !all_workspaces);
        hits.extend(OutputIndex::search(&pages.home, folder, &query, limit)?);
    }
    hits.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.id.cmp(&b.id)));
    hits.truncate(limit);
    Ok(hits)
}

pub fn recall(pages: &Pages, mut input: Input) -> Result<Value> {
    let (query, limit) = query_and_limit(&mut input)?;
    let operation = input.finish()?;
    let found = pages.index().search(Some(&pages.session), &query, limit, true)?;
    Ok(pages.store.change(&pages.session, operation, |session| {
        let mut reply = json!(session.recall(&found)?);
        reply["context"] = json!(session.publish()?);
        Ok(reply)
    })?)
}

pub fn organize(pages: &Pages, mut input: Input) -> Result<Value> {
    let id = input.id("page_id")?.required()?;
    let threshold = input.share("threshold", false)?.or(0.55);
    let limit = input.integer("limit", 1..=8)?.or(3);
    let operation = input.finish()?;

    let terms = |page: &Page| {
        let start: String = page.revision.content.chars().take(COMPARED_CHARS).collect();
        Query::new(&format!("{}\n{start}", page.revision.title))
    };
    let page = pages.store.inspect(&pages.session, |session| session.page(&id))?;
    let query = terms(&page);
    let mut candidates = pages.index().search(Some(&pages.session), &query, ORGANIZE_CANDIDATES, false)?;
    candidates.iter_mut().for_each(|other| other.score = recall::similarity(&query, &terms(&other.page)));
    candidates.retain(|other| other.page.id != page.id && other.score >= threshold);
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    candidates.truncate(limit);

    let ids: Vec<_> = candidates.iter().map(|other| other.page.id.as_str()).collect();
    let changed = pages.store.change(&pages.session, operation, |session| session.link(&page.id, &ids))?;
    let listed = |other: &Found| json!({ "id": other.page.id, "title": other.page.revision.title, "score": (other.score * 1e4).round() / 1e4 });
    Ok(json!({
        "changed": changed,
        "candidates": Vec::from_iter(candidates.iter().map(listed)),
        "policy": "a link means that two pages share words, not that they agree",
    }))
}

fn query_and_limit(input: &mut Input) -> Result<(Query, usize)> {
    Ok((Query::new(&input.words("query", MAX_QUERY_CHARS)?.required()?), input.integer("limit", 1..=100)?.or(5)))
}
