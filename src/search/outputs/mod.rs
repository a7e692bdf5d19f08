//! The index of saved outputs, and the hits in it.

mod passages;
mod runs;
mod source;

use anyhow::Result;

use self::runs::Runs;
pub use self::source::OutputSource;
use super::hit::LINES_PER_HIT;
use super::request::Side;
use super::searcher::Search;
use super::time::local_date;
use super::{Hit, Kind, Passage, SearchRequest};
use crate::base::home::Home;
use crate::index::{self, Index, MatchedLine};
use crate::outputs::read::LineRange;
use crate::outputs::{Origin, OutputId};
use crate::secrets;

const RANGES_PER_MATCH: usize = 3;
/// How many outputs are fetched, so that enough are left once the runs of a command are one hit. The second figure is
/// for when those were all runs of a few commands.
const CANDIDATES: [usize; 2] = [100, 2000];

pub fn index(home: &Home) -> Index {
    Index::new(home, "outputs").words_only()
}

/// A saved output that has the query's words.
struct Match {
    id: OutputId,
    score: f64,
    /// The best first.
    ranges: Vec<LineRange>,
    /// Its last origin on the side that is searched.
    origin: Origin,
    workspace: Option<String>,
    /// How many origins on that side have that one's title.
    saves: usize,
}

/// The search of one side.
struct Outputs<'a> {
    source: &'a OutputSource,
    search: &'a Search<'a>,
    side: Side,
}

pub fn hits(index: &mut index::Searcher, source: &OutputSource, search: &Search) -> Result<Vec<Hit>> {
    let mut hits = Vec::new();
    for &side in search.request.sides() {
        let outputs = Outputs { source, search, side };
        hits.extend(outputs.runs(index)?.into_iter().filter_map(|runs| outputs.hit(runs)));
    }
    Ok(hits)
}

impl Outputs<'_> {
    fn runs(&self, index: &mut index::Searcher) -> Result<Vec<Runs>> {
        let SearchRequest { limit, groups_runs, .. } = *self.search.request;
        if !groups_runs && !self.search.query.has_phrases() {
            return Ok(self.matches(index, limit)?.0.into_iter().map(Runs::alone).collect());
        }
        let mut groups = Vec::new();
        for candidates in CANDIDATES {
            let (matches, are_all) = self.matches(index, candidates)?;
            groups = if groups_runs {
                runs::group(matches, limit, |found| self.lines(found))
            } else {
                matches.into_iter().take(limit).map(Runs::alone).collect()
            };
            if are_all || groups.len() == limit {
                break;
            }
        }
        Ok(groups)
    }

    /// The best `limit` outputs, the best first, and whether there are no others.
    fn matches(&self, index: &mut index::Searcher, limit: usize) -> Result<(Vec<Match>, bool)> {
        let Search { request, query, session, .. } = *self.search;
        let mut filter = request.filter(self.side);
        filter.required.extend(session.map(|session| vec![source::session_scope(&session.name)]));
        if !query.has_phrases() {
            filter.per_group = Some(RANGES_PER_MATCH);
        }
        let passages = index.search(query, &filter, limit * RANGES_PER_MATCH)?;
        let are_all = passages.len() < limit * RANGES_PER_MATCH;
        let mut matches: Vec<Match> = Vec::new();
        for passage in passages {
            let Ok(id) = passage.key.parse() else { continue };
            let Ok(range) = passage.stored.parse() else { continue };
            let has_phrases =
                || !query.has_phrases() || self.text(id, range).is_some_and(|it| query.has_phrases_in(&it));
            match matches.iter().position(|found| found.id == id) {
                Some(known) if matches[known].ranges.len() < RANGES_PER_MATCH && has_phrases() => {
                    matches[known].ranges.push(range);
                }
                None if matches.len() == limit => return Ok((matches, false)),
                None if has_phrases() => matches.extend(self.with_origin(id, passage.score, range)),
                _ => {}
            }
        }
        Ok((matches, are_all))
    }

    fn with_origin(&self, id: OutputId, score: f64, range: LineRange) -> Option<Match> {
        let mut origins = self.source.origins(id);
        let workspace_of = |origin: &Origin| self.source.projects.id_of(&origin.cwd);
        let is_own = |origin: &Origin| workspace_of(origin).is_some_and(|id| self.search.request.is_of_project(&id));
        // A folder that is gone no longer tells its project, which the index still knows.
        if self.side == Side::ThisProject && origins.iter().any(is_own) {
            origins.retain(is_own);
        }
        let origin = origins.last()?.clone();
        let saves = origins.iter().filter(|other| other.title() == origin.title()).count();
        Some(Match { id, score, ranges: vec![range], workspace: workspace_of(&origin), origin, saves })
    }

    /// `None` if the output has expired meanwhile, or is damaged.
    fn text(&self, id: OutputId, range: LineRange) -> Option<String> {
        passages::text(&self.source.store, id, range)
    }

    /// The matching lines of its best range.
    fn lines(&self, found: &Match) -> Option<Vec<MatchedLine>> {
        let range = found.ranges[0];
        let mut lines = self.search.query.excerpt(&self.text(found.id, range)?, LINES_PER_HIT);
        for line in &mut lines {
            line.number += range.first - 1;
        }
        Some(lines)
    }

    fn hit(&self, Runs { shown, count, .. }: Runs) -> Option<Hit> {
        let passage =
            |range: &LineRange| Passage { first_line: range.first, last_line: range.last, ..Passage::default() };
        let mut passages: Vec<_> = shown.ranges.iter().map(passage).collect();
        passages[0].lines = self.lines(&shown)?;
        let title = shown.origin.title();
        Some(Hit {
            this_project: self.side == Side::ThisProject,
            date: Some(local_date(shown.origin.time())),
            count,
            score: shown.score,
            command: format!("vctx-page read {} --lines {}-{}", shown.id, shown.ranges[0].first, shown.ranges[0].last),
            ..Hit::new(Kind::Output, shown.id.to_string(), &secrets::mask(&title), shown.workspace, passages)
        })
    }
}
