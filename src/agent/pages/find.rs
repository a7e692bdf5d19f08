//! The operations that search.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::Pages;
use super::index::{Found, PageIndex};
use super::inputs::{self, Search};
use crate::index::{self, MatchedLine, Query};
use crate::notes::{Candidate, Note, Tier, invalid};
use crate::search::saved::{Reach, Saved};
use crate::search::{Kind, LINES_PER_HIT, MAX_HITS, MAX_QUERY_CHARS, PARTIAL_NOTE, local_date};
use crate::secrets;

const DEFAULT_HITS: usize = 5;
/// How much of a page `organize` compares.
const COMPARED_CHARS: usize = 4000;
const ORGANIZE_CANDIDATES: usize = 30;

#[derive(Debug, Serialize)]
pub struct Hit {
    pub id: String,
    /// A saved output's is its command or its file.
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
    Output { ranges: Vec<String>, date: String },
}

/// A search of the session's pages and the workspace's saved outputs.
#[derive(Clone, Debug)]
pub struct PageSearch<'a> {
    pub query: &'a str,
    pub limit: usize,
    /// Whether pages that a hit links to are hits too.
    pub links: bool,
    pub outputs: bool,
    pub all_sessions: bool,
    pub all_workspaces: bool,
    /// Whether to fill in [`PageSearchResults::elsewhere`].
    pub looks_elsewhere: bool,
}

impl<'a> PageSearch<'a> {
    pub fn new(query: &'a str) -> Self {
        Self {
            query,
            limit: DEFAULT_HITS,
            links: true,
            outputs: true,
            all_sessions: false,
            all_workspaces: false,
            looks_elsewhere: false,
        }
    }
}

#[derive(Debug)]
pub struct PageSearchResults {
    pub hits: Vec<Hit>,
    /// Whether time ran out before everything was indexed.
    pub partial: bool,
    pub elsewhere: Elsewhere,
}

/// Where a search would have had hits if it had looked there.
#[derive(Debug, Default)]
pub struct Elsewhere {
    pub other_sessions: bool,
    /// Only as far as their outputs have been indexed.
    pub other_workspaces: bool,
    pub conversations: bool,
}

impl Pages {
    pub fn find(&self, search: &PageSearch) -> Result<PageSearchResults> {
        let PageSearch { query, limit, all_sessions, all_workspaces, looks_elsewhere, .. } = *search;
        if query.trim().is_empty() || query.chars().count() > MAX_QUERY_CHARS {
            return Err(invalid(format!("query must have 1 to {MAX_QUERY_CHARS} characters, and not be blank")));
        }
        if !(1..=MAX_HITS).contains(&limit) {
            return Err(invalid(format!("limit must be an integer from 1 to {MAX_HITS}, not {limit}")));
        }
        let query = Query::new(query);
        let index = self.index();
        let mut pages = index.searcher()?;
        let found = pages.search((!all_sessions).then_some(&self.notes), &query, limit, search.links)?;
        let hits = found.pages.into_iter().map(|found| page_hit(found, &query, all_sessions)).collect();
        let mut results = PageSearchResults { hits, partial: found.is_partial, elsewhere: Elsewhere::default() };
        if looks_elsewhere && !all_sessions {
            results.elsewhere.other_sessions = pages.has_hits_outside(&self.notes, &query)?;
        }
        if search.outputs {
            let saved = Saved::new(&self.home, self.cwd.as_deref(), all_workspaces, self.index_wait);
            let mut searcher = saved.searcher()?;
            let reach = if all_workspaces { Reach::All } else { Reach::ThisProject };
            for found in searcher.matches(&query, Kind::Output, reach, None, limit)? {
                let Some(lines) = searcher.lines(&found, &query) else { continue };
                let ranges = found.ranges.iter().map(|range| format!("{}-{}", range.first, range.last)).collect();
                let kind = HitKind::Output { ranges, date: local_date(found.origin.time()) };
                let title = secrets::mask(&found.origin.title()).into_owned();
                results.hits.push(Hit { id: found.id.to_string(), title, score: found.score, lines, kind });
            }
            if looks_elsewhere {
                let mut has_hits =
                    |kind, reach| searcher.matches(&query, kind, reach, None, 1).map(|hits| !hits.is_empty());
                results.elsewhere.other_workspaces = !all_workspaces && has_hits(Kind::Output, Reach::OtherProjects)?;
                results.elsewhere.conversations = has_hits(Kind::Conversation, Reach::All)?;
            }
            results.partial |= searcher.is_partial();
        }
        results.hits.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.id.cmp(&b.id)));
        results.hits.truncate(limit);
        Ok(results)
    }

    /// Call it after a search of this session, since it spends next to no time on indexing.
    pub fn other_sessions_have_hits(&self, query: &str) -> Result<bool> {
        let index = PageIndex::new(&self.home, self.notes.store(), Some(Duration::ZERO));
        index.searcher()?.has_hits_outside(&self.notes, &Query::new(query))
    }
}

fn page_hit(Found { page, scope, score, .. }: Found, query: &Query, names_session: bool) -> Hit {
    let Note { id, version, tier, revision, .. } = page;
    let masked = |text: &String| secrets::mask(text).into_owned();
    Hit {
        id,
        title: masked(&revision.title),
        score,
        lines: query.matching_lines(&secrets::mask(&revision.content), LINES_PER_HIT),
        kind: HitKind::Page {
            version,
            tier,
            summary: masked(&revision.summary),
            tags: revision.tags.iter().map(masked).collect(),
            links: revision.links,
            scope: names_session.then_some(scope),
        },
    }
}

impl Pages {
    fn index(&self) -> PageIndex<'_> {
        PageIndex::new(&self.home, self.notes.store(), self.index_wait)
    }

    pub(super) fn purge_index(&self) -> Result<()> {
        self.index().purge()
    }

    /// How notes are searched. Replies call it `embedding`, as dsh-vcontext did.
    pub(super) fn ranking(&self) -> Result<&'static str> {
        Ok(if index::model_folder(&self.home)?.is_some() { "bm25+semantic" } else { "bm25" })
    }

    pub(super) fn search(&self, search: &Search) -> Result<PageSearchResults> {
        self.find(&PageSearch {
            query: &search.query.0,
            limit: search.limit.map_or(DEFAULT_HITS, |limit| limit.0 as usize),
            links: search.expand_links.unwrap_or(true),
            outputs: search.outputs.unwrap_or(true),
            all_sessions: search.all_sessions,
            all_workspaces: search.all_workspaces,
            looks_elsewhere: false,
        })
    }

    pub(super) fn recall(&self, query: &inputs::Query) -> Result<Value> {
        let words: super::field::Words<MAX_QUERY_CHARS> =
            query.text().parse().map_err(|refusal| invalid(format!("query {refusal}")))?;
        let limit = query.limit.map_or(DEFAULT_HITS, |limit| limit.0 as usize);
        let found = self.index().searcher()?.search(Some(&self.notes), &Query::new(&words.0), limit, true)?;
        let candidates =
            Vec::from_iter(found.pages.into_iter().map(|hit| Candidate { id: hit.page.id, score: hit.score }));
        Ok(self.notes.change("recall", |notes| {
            let mut reply = json!(notes.recall(&candidates)?);
            reply["context"] = json!(notes.publish()?);
            if found.is_partial {
                reply["partial"] = PARTIAL_NOTE.into();
            }
            Ok(reply)
        })?)
    }

    pub(super) fn organize(&self, id: &str, threshold: f64, limit: usize) -> Result<Value> {
        if threshold == 0.0 {
            return Err(invalid("threshold must be a number above 0 and at most 1, not 0"));
        }
        let terms = |note: &Note| {
            let start: String = note.revision.content.chars().take(COMPARED_CHARS).collect();
            Query::new(&format!("{}\n{start}", note.revision.title))
        };
        let note = self.notes.inspect(|notes| notes.note(id))?;
        let query = terms(&note);
        let mut candidates =
            self.index().searcher()?.search(Some(&self.notes), &query, ORGANIZE_CANDIDATES, false)?.pages;
        for other in &mut candidates {
            other.score = index::similarity(&query, &terms(&other.page));
        }
        candidates.retain(|other| other.page.id != note.id && other.score >= threshold);
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        candidates.truncate(limit);

        let ids: Vec<_> = candidates.iter().map(|other| other.page.id.as_str()).collect();
        let changed = self.notes.change("organize", |notes| notes.link(&note.id, &ids))?;
        let listed = |other: &Found| {
            let score = (other.score * 1e4).round() / 1e4;
            json!({ "id": other.page.id, "title": secrets::mask(&other.page.revision.title), "score": score })
        };
        Ok(json!({
            "changed": changed,
            "candidates": Vec::from_iter(candidates.iter().map(listed)),
            "policy": "a link means that two notes share words, not that they agree",
        }))
    }
}
