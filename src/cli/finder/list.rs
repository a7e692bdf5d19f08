//! The finder's query, its hits, and which of them is selected.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

use crate::base::home::Home;
use crate::history;
use crate::search::{Hit, Kind, MAX_HITS, Results, SearchRequest, Searcher};

/// Excerpts take most of a search's time, so a key finds this many hits. The rest come when the user moves past them.
const HITS_PER_PAGE: usize = 10;
const PREVIEW_BRIEF_BYTES: usize = 3000;

pub struct HitList {
    searcher: Searcher,
    pub request: SearchRequest,
    /// The answer to the last search, or why it failed.
    pub outcome: Result<Results, String>,
    pub selection: usize,
    is_search_due: bool,
    /// The id and the brief of the selected conversation, which is its preview when no passage matched.
    brief: Option<(String, String)>,
}

impl HitList {
    /// Starts with this project's sessions, or with all where it has none.
    pub fn new(home: &Home, request: SearchRequest) -> Self {
        let may_widen = request.other_projects;
        let other_projects = request.project.is_none();
        let mut list = Self {
            searcher: Searcher::new(home, Some(Duration::ZERO)),
            request: SearchRequest { is_being_typed: true, other_projects, ..request },
            outcome: Ok(Results::default()),
            selection: 0,
            is_search_due: true,
            brief: None,
        };
        list.search();
        if list.hits().is_empty() && may_widen {
            list.request.other_projects = true;
            list.is_search_due = true;
        }
        list
    }

    pub fn hits(&self) -> &[Hit] {
        self.outcome.as_ref().map_or(&[], |results| &results.hits)
    }

    pub fn selected(&self) -> Option<&Hit> {
        self.hits().get(self.selection)
    }

    pub fn brief_of(&self, hit: &Hit) -> Option<&str> {
        let (id, brief) = self.brief.as_ref()?;
        (*id == hit.id).then_some(brief)
    }

    pub fn is_partial(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|results| results.partial)
    }

    pub fn needs_update(&self) -> bool {
        self.is_search_due || self.hit_without_preview().is_some()
    }

    /// Does the work that the keys so far have asked for.
    pub fn update(&mut self, home: &Home) {
        if self.is_search_due {
            self.search();
        } else if let Some(hit) = self.hit_without_preview() {
            let brief = history::resolve(home, &hit.id)
                .and_then(|id| history::open(home, id))
                .and_then(|conversation| conversation.brief(PREVIEW_BRIEF_BYTES));
            self.brief = Some((hit.id.clone(), brief.unwrap_or_else(|err| err.to_string())));
        }
    }

    /// Renews the hits. A hit that the user has moved to stays selected.
    pub fn search_again(&mut self) {
        let selected_id = self.selected().map(|hit| hit.id.clone());
        let has_moved = self.selection > 0;
        self.search_for(self.request.limit);
        if has_moved {
            self.selection = self.hits().iter().position(|hit| Some(&hit.id) == selected_id.as_ref()).unwrap_or(0);
        }
    }

    pub fn press(&mut self, code: KeyCode, is_control: bool) {
        match (code, is_control) {
            (KeyCode::Up, _) | (KeyCode::Char('p' | 'k'), true) => self.select(|at| at.saturating_sub(1)),
            (KeyCode::Down, _) | (KeyCode::Char('n' | 'j'), true) => self.select(|at| at + 1),
            (KeyCode::PageUp, _) => self.select(|at| at.saturating_sub(HITS_PER_PAGE)),
            (KeyCode::PageDown, _) => self.select(|at| at + HITS_PER_PAGE),
            (KeyCode::Tab | KeyCode::BackTab, _) if self.request.project.is_some() => {
                self.request.other_projects = !self.request.other_projects;
                self.is_search_due = true;
            }
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => self.edit_query(|query| {
                query.pop();
            }),
            (KeyCode::Char('u'), true) => self.edit_query(String::clear),
            (KeyCode::Char('w'), true) => self.edit_query(|query| {
                query.truncate(query.trim_end().trim_end_matches(|character: char| !character.is_whitespace()).len());
            }),
            (KeyCode::Char(character), false) => self.edit_query(|query| query.push(character)),
            _ => {}
        }
    }

    fn edit_query(&mut self, edit: impl FnOnce(&mut String)) {
        edit(&mut self.request.query);
        self.is_search_due = true;
    }

    fn select(&mut self, step: impl FnOnce(usize) -> usize) {
        // An arrow that was typed ahead moves among the hits of the query before it.
        if self.is_search_due {
            self.search();
        }
        let wanted = step(self.selection);
        if wanted >= self.request.limit && self.request.limit < MAX_HITS {
            self.search_for(MAX_HITS);
        }
        self.selection = wanted.min(self.hits().len().saturating_sub(1));
    }

    fn search(&mut self) {
        self.search_for(if self.request.query.trim().is_empty() { MAX_HITS } else { HITS_PER_PAGE });
    }

    fn search_for(&mut self, limit: usize) {
        self.request.limit = limit;
        self.outcome = self.searcher.search(&self.request).map_err(|err| format!("{err:#}"));
        self.selection = 0;
        self.is_search_due = false;
    }

    fn hit_without_preview(&self) -> Option<&Hit> {
        self.selected()
            .filter(|hit| hit.kind == Kind::Conversation && hit.passages.is_empty() && self.brief_of(hit).is_none())
    }
}
