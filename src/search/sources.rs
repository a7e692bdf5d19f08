//! The hits of each kind, in one form.

use std::time::{Duration, Instant};

use anyhow::Result;
use jiff::Timestamp;

use super::project::{Projects, name_in};
use super::runs::{self, Runs};
use super::saved::{Reach, Saved, SavedSearcher};
use super::{Hit, Kind, LINES_PER_HIT, Results, SearchRequest, local_date};
use crate::base::home::Home;
use crate::index::{MatchedLine, Query};
use crate::memory::{self, Memory};
use crate::notes::{self, PageIndex};
use crate::project::Workspace;
use crate::secrets;

/// How many facts, pages or outputs are fetched, so that enough are left after filtering and grouping.
const CANDIDATES: usize = 100;
/// And how many outputs when those were all runs of a few commands.
const MOST_CANDIDATES: usize = 2000;
/// A shorter run of hex digits is more likely a word or a number than the start of a page's id.
const MIN_ID_CHARS: usize = 6;
const TITLE_CHARS: usize = 200;
/// A page is read whole up to this length, and else around its first match.
const SHORT_PAGE_LINES: usize = 60;

pub struct Sources<'a> {
    home: &'a Home,
    request: &'a SearchRequest<'a>,
    query: Query,
    start: Instant,
}

impl<'a> Sources<'a> {
    pub fn new(home: &'a Home, request: &'a SearchRequest<'a>) -> Self {
        Self { home, request, query: Query::new(request.query), start: Instant::now() }
    }

    /// In no order, and more than were asked for.
    pub fn search(&self) -> Result<Results> {
        let is_wanted = |kind: &Kind| self.request.kinds.is_empty() || self.request.kinds.contains(kind);
        let mut results = Results { hits: Vec::new(), partial: false };
        if is_wanted(&Kind::Memory) {
            self.add_facts(&mut results)?;
        }
        if is_wanted(&Kind::Page) {
            self.add_pages(&mut results)?;
        }
        let saved_kinds: Vec<_> = [Kind::Conversation, Kind::Output].into_iter().filter(is_wanted).collect();
        if !saved_kinds.is_empty() {
            self.add_saved(&saved_kinds, &mut results)?;
        }
        results.hits.retain(|hit| hit.this_project || self.request.other_projects);
        Ok(results)
    }

    fn patience(&self) -> Option<Duration> {
        self.request.patience.map(|patience| patience.saturating_sub(self.start.elapsed()))
    }

    fn add_facts(&self, results: &mut Results) -> Result<()> {
        let memory = Memory::open(self.home, self.request.cwd.and_then(Workspace::of));
        let mut facts: Vec<_> = self.facts(&memory, false, results)?.map(|fact| (fact, true)).collect();
        if self.request.other_projects {
            let is_elsewhere =
                |fact: &memory::Found| fact.workspace.is_some() && fact.workspace.as_deref() != memory.workspace_id();
            facts.extend(self.facts(&memory, true, results)?.filter(is_elsewhere).map(|fact| (fact, false)));
        }
        results.hits.extend(facts.into_iter().map(|(fact, this_project)| {
            let (lines, command) = (self.query.excerpt(&fact.text, LINES_PER_HIT), fact_command(&fact, this_project));
            let hit = Hit::new(Kind::Memory, fact.id.clone(), &fact.topic, fact.workspace, lines, command);
            Hit { this_project, date: fact.date, score: fact.score, topic: Some(fact.topic), guess: fact.guess, ..hit }
        }));
        Ok(())
    }

    fn facts(
        &self,
        memory: &Memory,
        all_workspaces: bool,
        results: &mut Results,
    ) -> Result<impl Iterator<Item = memory::Found> + use<>> {
        let first_date = self.request.since.map(local_date);
        let catalog = memory.catalog().within(self.patience());
        let mut search = memory.searching(&catalog, all_workspaces);
        let by_id = memory.find_by_id(self.request.query.trim(), all_workspaces)?;
        let facts = if by_id.is_empty() { search.find(self.request.query, CANDIDATES)? } else { by_id };
        results.partial |= search.is_partial();
        Ok(facts.into_iter().filter(move |fact| fact.date >= first_date))
    }

    fn add_pages(&self, results: &mut Results) -> Result<()> {
        let store = notes::Store::new(self.home);
        let index = PageIndex::new(self.home, &store, self.patience());
        let id = self.request.query.trim();
        let is_id = id.len() >= MIN_ID_CHARS && id.bytes().all(|byte| byte.is_ascii_hexdigit());
        let mut pages = if is_id { index.named(id, self.request.limit)? } else { Vec::new() };
        let mut found = index.searcher()?.search(None, &self.query, CANDIDATES, false)?;
        found.pages.retain(|found| pages.iter().all(|named| named.page.id != found.page.id));
        pages.extend(found.pages);
        results.partial |= found.is_partial;

        let (projects, mut counts) = (Projects::default(), [0, 0]);
        let own = self.request.cwd.map(|folder| projects.of(folder));
        for notes::Found { page, scope, folder, written, score } in pages {
            let written = Timestamp::from_second(written as i64).unwrap_or_default();
            if Some(written) < self.request.since {
                continue;
            }
            let project = folder.map(|folder| projects.id_of(&folder));
            let this_project = project.as_ref().is_none_or(|id| own.as_ref().is_some_and(|own| own.has_id(id)));
            counts[usize::from(this_project)] += 1;
            if counts[usize::from(this_project)] > self.request.limit {
                continue;
            }
            let lines = self.query.excerpt(&secrets::mask(&page.revision.content), LINES_PER_HIT);
            let command = page_command(&page, &lines);
            let hit = Hit::new(Kind::Page, page.id, &page.revision.title, project, lines, command);
            results.hits.push(Hit {
                this_project,
                date: Some(local_date(written)),
                score,
                session: Some(scope),
                ..hit
            });
        }
        Ok(())
    }

    fn add_saved(&self, kinds: &[Kind], results: &mut Results) -> Result<()> {
        let SearchRequest { cwd, other_projects, .. } = *self.request;
        let saved = Saved::new(self.home, cwd, other_projects, self.patience());
        let mut searcher = saved.searcher()?;
        for reach in [Reach::ThisProject].into_iter().chain(other_projects.then_some(Reach::OtherProjects)) {
            for &kind in kinds {
                let groups = self.runs(&mut searcher, kind, reach)?.into_iter();
                let hits = groups.filter_map(|runs| self.saved_hit(&searcher, kind, runs));
                results.hits.extend(hits.map(|hit| Hit { this_project: reach == Reach::ThisProject, ..hit }));
            }
        }
        results.partial |= searcher.is_partial();
        Ok(())
    }

    fn runs(&self, searcher: &mut SavedSearcher, kind: Kind, reach: Reach) -> Result<Vec<Runs>> {
        let SearchRequest { since, limit, .. } = *self.request;
        let mut groups = Vec::new();
        for candidates in [CANDIDATES, MOST_CANDIDATES] {
            let matches = searcher.matches(&self.query, kind, reach, since, candidates)?;
            let are_all = matches.len() < candidates;
            groups = runs::group(matches, searcher, &self.query, limit);
            if are_all || groups.len() == limit {
                break;
            }
        }
        Ok(groups)
    }

    fn saved_hit(&self, searcher: &SavedSearcher, kind: Kind, Runs { shown, count, .. }: Runs) -> Option<Hit> {
        let mut lines = searcher.lines(&shown, &self.query)?;
        let (id, lines_before, count) = match &shown.origin.part_of {
            Some(part) => (part.conversation.clone(), part.first_line.saturating_sub(1), 1),
            None => (shown.id.to_string(), 0, count),
        };
        lines.iter_mut().for_each(|line| line.number += lines_before);
        let range = shown.ranges[0];
        let command =
            format!("vctx-page read {id} --lines {}-{}", range.first + lines_before, range.last + lines_before);
        let hit = Hit::new(kind, id, &shown.origin.title(), Some(shown.project), lines, command);
        Some(Hit { date: Some(local_date(shown.origin.time())), count, score: shown.score, ..hit })
    }
}

impl Hit {
    fn new(
        kind: Kind,
        id: String,
        title: &str,
        workspace: Option<String>,
        lines: Vec<MatchedLine>,
        command: String,
    ) -> Self {
        Self {
            kind,
            id,
            title: secrets::mask(title).chars().take(TITLE_CHARS).collect(),
            project: workspace.as_deref().map(|id| name_in(id).into()),
            workspace,
            this_project: true,
            date: None,
            count: 1,
            score: 0.0,
            lines,
            command,
            session: None,
            topic: None,
            guess: false,
        }
    }
}

/// A topic can be read only within its project, and holds no guesses.
fn fact_command(fact: &memory::Found, this_project: bool) -> String {
    let scope = if fact.workspace.is_some() { "workspace" } else { "global" };
    let quoted = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
    match this_project && !fact.guess {
        true => format!("jiyi-index read {scope}:{}", quoted(&fact.topic)),
        false => format!("jiyi-index search --all {}", quoted(&fact.id)),
    }
}

fn page_command(page: &notes::Page, lines: &[MatchedLine]) -> String {
    let length = page.revision.content.lines().count();
    match lines.first().filter(|_| length > SHORT_PAGE_LINES) {
        Some(line) => {
            let first = (line.number as usize).saturating_sub(SHORT_PAGE_LINES / 4).max(1);
            format!("vctx-page read {} --lines {first}-{}", page.id, length.min(first + SHORT_PAGE_LINES / 2))
        }
        None => format!("vctx-page read {}", page.id),
    }
}
