//! Searching saved outputs and conversations.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use jiff::Timestamp;

use super::project::Projects;
use super::saved_index::{self, SavedSource, kind_of, scope};
use super::{Kind, LINES_PER_HIT, passages};
use crate::base::home::Home;
use crate::index::{Filter, Index, MatchedLine, Query, Searcher};
use crate::outputs::read::LineRange;
use crate::outputs::{Origin, OutputId, Store};

const RANGES_PER_MATCH: usize = 3;

/// Whose outputs to look at.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    ThisProject,
    OtherProjects,
    All,
}

/// A saved output that has the query's words.
pub struct Match {
    pub id: OutputId,
    pub score: f64,
    /// The best first.
    pub ranges: Vec<LineRange>,
    /// Its last origin within reach.
    pub origin: Origin,
    pub project: String,
    /// How many origins within reach have that one's title.
    pub saves: usize,
}

pub struct Saved {
    source: SavedSource,
    index: Index,
}

pub struct SavedSearcher<'a> {
    source: &'a SavedSource,
    /// `None` if nothing was ever saved.
    searcher: Option<Searcher<'a>>,
}

impl Saved {
    /// Unless it `wants_all`, it spends no time on other projects than `folder`'s.
    pub fn new(home: &Home, folder: Option<&Path>, wants_all: bool, patience: Option<Duration>) -> Self {
        let (store, folder) = (Store::new(home), folder.map(Into::into));
        let source = SavedSource { store, folder, wants_all, projects: Projects::default() };
        Self { source, index: saved_index::index(home).within(patience) }
    }

    pub fn searcher(&self) -> Result<SavedSearcher<'_>> {
        let searcher = self.source.store.last_changed().map(|_| self.index.searcher(&self.source)).transpose()?;
        Ok(SavedSearcher { source: &self.source, searcher })
    }
}

impl SavedSearcher<'_> {
    pub fn is_partial(&self) -> bool {
        self.searcher.as_ref().is_some_and(Searcher::is_partial)
    }

    /// The best `limit` outputs, the best first.
    pub fn matches(
        &mut self,
        query: &Query,
        kind: Kind,
        reach: Reach,
        since: Option<Timestamp>,
        limit: usize,
    ) -> Result<Vec<Match>> {
        let Some(searcher) = &mut self.searcher else { return Ok(Vec::new()) };
        let project = self.source.own_project();
        let ids = project.iter().flat_map(|project| &project.ids);
        let (own, any) = (Vec::from_iter(ids.map(|id| scope(kind, Some(id)))), scope(kind, None));
        let (own, any) = (Vec::from_iter(own.iter().map(String::as_str)), [&*any]);
        let filter = Filter {
            scopes: Some(if reach == Reach::ThisProject { &own } else { &any }),
            excluded: if reach == Reach::OtherProjects { &own } else { &[] },
            since: since.map(Timestamp::as_second),
            per_group: Some(RANGES_PER_MATCH),
        };
        let mut outputs: Vec<(OutputId, f64, Vec<LineRange>)> = Vec::new();
        for passage in searcher.search_where(query, &filter, limit * RANGES_PER_MATCH)? {
            let (Ok(id), Ok(range)) = (passage.key.parse(), passage.stored.parse()) else { continue };
            match outputs.iter_mut().find(|(other, ..)| *other == id) {
                Some((_, _, ranges)) => ranges.push(range),
                None => outputs.push((id, passage.score, vec![range])),
            }
        }
        let with_origin = |(id, score, ranges)| {
            let (origin, saves) = self.origin(id, kind, reach)?;
            Some(Match { id, score, ranges, project: self.source.projects.id_of(&origin.cwd), origin, saves })
        };
        Ok(outputs.into_iter().filter_map(with_origin).take(limit).collect())
    }

    /// The matching lines of its best range. `None` if it has expired meanwhile, or is damaged.
    pub fn lines(&self, found: &Match, query: &Query) -> Option<Vec<MatchedLine>> {
        let range = found.ranges[0];
        let mut lines = query.excerpt(&passages::text(&self.source.store, found.id, range)?, LINES_PER_HIT);
        lines.iter_mut().for_each(|line| line.number += range.first - 1);
        Some(lines)
    }

    fn origin(&self, id: OutputId, kind: Kind, reach: Reach) -> Option<(Origin, usize)> {
        let mut origins = self.source.store.origins(id);
        origins.retain(|origin| kind_of(origin) == kind);
        let is_own = |origin: &Origin| self.source.is_own(&self.source.projects.id_of(&origin.cwd));
        // A folder that is gone no longer tells its project, which the index still knows.
        if reach == Reach::ThisProject && origins.iter().any(is_own) {
            origins.retain(is_own);
        }
        let last = origins.last()?.clone();
        let saves = origins.iter().filter(|origin| origin.title() == last.title()).count();
        Some((last, saves))
    }
}
