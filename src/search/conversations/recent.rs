//! The latest conversations, for a request without a query. That needs no index.

use std::collections::HashMap;

use jiff::Timestamp;

use crate::base::home::Home;
use crate::history;
use crate::search::searcher::NamedSession;
use crate::search::{Hit, SearchRequest};
use crate::session::{self, Card, SessionId};

/// The cards that have been read, and have not changed since.
#[derive(Default)]
pub struct Recent {
    position: String,
    /// The newest first.
    ids: Vec<(SessionId, Timestamp)>,
    cards: HashMap<SessionId, Option<Card>>,
}

impl Recent {
    /// This project's first, then the newest first.
    pub(in crate::search) fn hits(
        &mut self,
        home: &Home,
        request: &SearchRequest,
        session: Option<&NamedSession>,
    ) -> Vec<Hit> {
        let position = history::position(home);
        if position != self.position {
            match history::changed_since(home, &self.position) {
                Some(changed) => self.cards.retain(|id, _| !changed.contains(id)),
                None => self.cards.clear(),
            }
            self.position = position;
            self.ids = session::cards(home);
        }
        let mut own = Vec::new();
        let mut others = Vec::new();
        for &(id, updated) in &self.ids {
            let has_enough = own.len() == request.limit || (request.project.is_none() && others.len() == request.limit);
            if has_enough || request.since.is_some_and(|since| updated < since) {
                break;
            }
            if session.is_some_and(|session| session.conversation != Some(id)) {
                continue;
            }
            let Some(card) = self.cards.entry(id).or_insert_with(|| Card::load(home, id)) else { continue };
            let this_project = card.workspace.as_ref().is_some_and(|id| request.is_of_project(id));
            let is_wanted = this_project || (request.other_projects && others.len() < request.limit);
            if is_wanted && request.until.is_none_or(|until| card.started <= until) && history::exists(home, id) {
                let hits = if this_project { &mut own } else { &mut others };
                hits.push(Hit { this_project, ..super::hit(id, card, Vec::new()) });
            }
        }
        own.into_iter().chain(others).take(request.limit).collect()
    }
}
