//! Hits in memory, which keeps its own index.

use anyhow::Result;

use super::hit::LINES_PER_HIT;
use super::request::Side;
use super::searcher::Search;
use super::{Hit, Kind, Passage};
use crate::memory::{self, Catalog, Found, Memory};
use crate::{index, secrets};

pub struct Facts<'a> {
    memory: &'a Memory,
    search: memory::Search<'a>,
}

impl<'a> Facts<'a> {
    pub fn open(memory: &'a Memory, catalog: &'a Catalog) -> Result<Self> {
        let mut search = memory.searching(catalog, false);
        search.refresh()?;
        Ok(Self { memory, search })
    }

    /// `None` if memory is empty.
    pub fn index(&self) -> Option<&index::Searcher<'_>> {
        self.search.index()
    }

    pub fn hits(&mut self, search: &Search) -> Result<Vec<Hit>> {
        let Search { request, query, .. } = *search;
        let named = self.memory.find_by_id(request.query.trim(), request.other_projects)?;
        if !named.is_empty() {
            let is_own =
                |fact: &Found| fact.workspace.is_none() || fact.workspace.as_deref() == self.memory.workspace_id();
            return Ok(named.into_iter().map(|fact| hit(is_own(&fact), fact, search)).collect());
        }
        let mut hits = Vec::new();
        for side in request.sides() {
            let is_own = *side == Side::ThisProject;
            let mut filter = request.period();
            // A fact has a date and no time, and is indexed under the start of that day.
            filter.since = request.since.map(start_of_day).transpose()?;
            // A fact that waits in the inbox may repeat another.
            let candidates = search.candidates(request.limit.saturating_mul(2));
            let facts = self.search.find_where(query, filter, !is_own, candidates)?.into_iter();
            let facts = facts.filter(|fact| query.has_phrases_in(&fact.text)).take(request.limit);
            hits.extend(facts.map(|fact| hit(is_own, fact, search)));
        }
        Ok(hits)
    }
}

fn start_of_day(time: jiff::Timestamp) -> Result<i64> {
    Ok(super::parse_since(&super::time::local_date(time))?.as_second())
}

fn hit(this_project: bool, fact: Found, search: &Search) -> Hit {
    let passage = Passage::of_lines(search.query.excerpt(&fact.text, LINES_PER_HIT));
    let title = secrets::mask(&fact.topic).into_owned();
    let hit = Hit::new(Kind::Memory, fact.id.clone(), &title, fact.workspace.clone(), vec![passage]);
    Hit {
        this_project,
        score: fact.score,
        command: command(&fact, this_project),
        date: fact.date.clone(),
        topic: Some(fact.topic.clone()),
        guess: fact.guess,
        fact: Some(fact),
        ..hit
    }
}

/// A topic can be read only within its project, and holds no guesses.
fn command(fact: &Found, this_project: bool) -> String {
    let quoted = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
    if !this_project || fact.guess {
        return format!("jiyi-index search --all {}", quoted(&fact.id));
    }
    let scope = if fact.workspace.is_some() { "workspace" } else { "global" };
    format!("jiyi-index read {scope}:{}", quoted(&fact.topic))
}
