//! The index of conversations, and the hits in it. A conversation is one hit, ranked by its best passages.

mod class;
mod files;
mod place;
mod recent;
mod shown;
mod source;

use anyhow::Result;
use jiff::Timestamp;

pub use self::files::named_file;
pub use self::recent::Recent;
use self::shown::{Reader, Shown};
pub use self::source::ConversationSource;
use super::hit::own_first;
use super::request::Side;
use super::searcher::Search;
use super::time::local_date;
use super::{Hit, Kind, Passage};
use crate::base::home::Home;
use crate::history;
use crate::index::{self, Among, Collection, Filter, Index, Ranked};
use crate::session::{Card, SessionId};

/// About how many bytes of passages the first conversation shows: so many that they and its title fit in 2,000.
const BYTES_OF_FIRST: usize = 1800;
/// And each other one.
const BYTES_OF_OTHER: usize = 250;
/// The lines around a passage that a hit's command prints.
const LINES_BEFORE: u64 = 5;
const LINES_AFTER: u64 = 25;
const MAX_LINES_OF_COMMAND: u64 = 200;
/// A shorter query is more likely a word than the start of an id.
const MIN_ID_CHARS: usize = 7;

pub fn index(home: &Home) -> Index {
    Index::new(home, "conversations").words_only()
}

fn collection_of(id: SessionId) -> u64 {
    id.0.iter().fold(0, |number, byte| number << 8 | u64::from(*byte))
}

fn session_of(collection: u64) -> SessionId {
    SessionId(std::array::from_fn(|index| collection.to_be_bytes()[index + 2]))
}

/// One search of the conversations.
pub struct Conversations<'a> {
    pub index: &'a mut index::Searcher<'static>,
    pub search: &'a Search<'a>,
}

/// A conversation that was found, with the documents that found it.
struct Found {
    collection: Collection,
    side: Side,
}

/// A conversation that may be searched, and the time up to which.
struct Allowed {
    collection: u64,
    until: i64,
}

impl Conversations<'_> {
    pub fn hits(&mut self) -> Result<Vec<Hit>> {
        let request = self.search.request;
        if let Some(hit) = self.named() {
            return Ok(vec![hit]);
        }
        let found = if request.has_query() { self.ranked()? } else { self.listed()? };
        let query = self.index.by_rarity(self.search.query);
        let mut shown = Shown::new(&query);
        let mut hits = Vec::new();
        for Found { collection, side } in own_first(found, request.limit, |found| found.side == Side::ThisProject) {
            // It may have been deleted since it was indexed.
            let Some(mut reader) = self.reader(collection.id) else { continue };
            let passages = if !request.has_query() && request.file.is_some() {
                shown.edit_with_request(&mut reader, &collection.documents[0])
            } else {
                let bytes = if hits.is_empty() { BYTES_OF_FIRST } else { BYTES_OF_OTHER };
                let Some(passages) = shown.best_passages(&mut reader, &collection.documents, bytes) else { continue };
                passages
            };
            let mut hit = hit(reader.conversation.id(), reader.conversation.card(), passages);
            hit.this_project = side == Side::ThisProject;
            if request.has_query() {
                hit.score = collection.score();
            } else if request.file.is_some() {
                hit.count = collection.documents.len();
                hit.date = Timestamp::from_second(collection.documents[0].time).ok().map(local_date);
            }
            hits.push(hit);
        }
        Ok(hits)
    }

    /// The conversation whose id the query is, be it ours or its host's.
    fn named(&self) -> Option<Hit> {
        let Search { home, request, .. } = *self.search;
        let name = request.query.trim();
        let is_hex = |text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        let may_be_id = is_hex(name.strip_prefix('t').unwrap_or(name)) || name.starts_with("ses_");
        if name.len() < MIN_ID_CHARS || !may_be_id || request.session.is_some() {
            return None;
        }
        let id = history::resolve(home, name).ok()?;
        let card = Card::load(home, id)?;
        let this_project = card.workspace.as_ref().is_some_and(|id| request.is_of_project(id));
        let is_wanted = history::exists(home, id) && (this_project || request.other_projects);
        is_wanted.then(|| Hit { this_project, score: 1.0, ..hit(id, &card, Vec::new()) })
    }

    /// The best first.
    fn ranked(&mut self) -> Result<Vec<Found>> {
        let Search { request, query, .. } = *self.search;
        let allowed = self.allowed()?;
        let mut collections = allowed.as_deref().map(ids_of);
        if request.file.is_some() {
            collections = Some(self.editors(collections.as_deref())?.iter().map(|it| it.collection.id).collect());
        }
        let weights = class::weights(&request.query, &request.speakers);
        let mut found = Vec::new();
        for &side in request.sides() {
            let among = Among { filter: &request.filter(side), collections: collections.as_deref(), weights: &weights };
            let mut taken = 0;
            for mut collection in self.index.search_collections(query, &among, request.limit)? {
                if taken == request.limit {
                    break;
                }
                keep_allowed(&mut collection, allowed.as_deref());
                if query.has_phrases() {
                    collection.documents = self.with_phrases(&collection);
                }
                if !collection.documents.is_empty() {
                    found.push(Found { collection, side });
                    taken += 1;
                }
            }
        }
        found.sort_by(|a, b| b.collection.score().total_cmp(&a.collection.score()));
        Ok(found)
    }

    /// For a request without a query: the conversations that edited its file or have its speakers, the newest first.
    fn listed(&mut self) -> Result<Vec<Found>> {
        let allowed = self.allowed()?;
        let collections = allowed.as_deref().map(ids_of);
        let mut found = match self.search.request.file {
            Some(_) => self.editors(collections.as_deref())?,
            None => self.list(None, collections.as_deref())?,
        };
        for Found { collection, .. } in &mut found {
            keep_allowed(collection, allowed.as_deref());
        }
        found.retain(|found| !found.collection.documents.is_empty());
        found.sort_by_key(|found| std::cmp::Reverse(found.collection.documents[0].time));
        Ok(found)
    }

    /// The conversations that edited the request's file, each with those edits.
    fn editors(&mut self, collections: Option<&[u64]>) -> Result<Vec<Found>> {
        let request = self.search.request;
        for scopes in files::scopes_to_try(request.file.as_deref().unwrap_or_default(), request) {
            let found = self.list(Some(scopes), collections)?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    fn list(&mut self, file_scopes: Option<Vec<String>>, collections: Option<&[u64]>) -> Result<Vec<Found>> {
        let request = self.search.request;
        let weights = class::weights(&request.query, if file_scopes.is_some() { &[] } else { &request.speakers });
        let mut found = Vec::new();
        for &side in request.sides() {
            let mut filter: Filter = request.filter(side);
            filter.required.extend(file_scopes.clone());
            let listed = self.index.list_collections(&Among { filter: &filter, collections, weights: &weights })?;
            found.extend(listed.into_iter().map(|collection| Found { collection, side }));
        }
        Ok(found)
    }

    /// The request's session, and the turns that it shares with those that it was forked from. `None` for any session.
    fn allowed(&self) -> Result<Option<Vec<Allowed>>> {
        let Some(session) = self.search.session else { return Ok(None) };
        let Some(id) = session.conversation else { return Ok(Some(Vec::new())) };
        let mut allowed = vec![Allowed { collection: collection_of(id), until: i64::MAX }];
        let Ok(conversation) = history::open(self.search.home, id) else { return Ok(Some(allowed)) };
        for entry in conversation.outline()?.iter().rev() {
            if let Some(collection) = entry.shared_from.map(collection_of)
                && allowed.iter().all(|other| other.collection != collection)
            {
                allowed.push(Allowed { collection, until: entry.time.map_or(i64::MAX, Timestamp::as_second) });
            }
        }
        Ok(Some(allowed))
    }

    /// The documents that have the query's phrases, and not only their words.
    fn with_phrases(&self, collection: &Collection) -> Vec<Ranked> {
        let Some(mut reader) = self.reader(collection.id) else { return Vec::new() };
        reader.with_phrases(&collection.documents, self.search.query)
    }

    fn reader(&self, collection: u64) -> Option<Reader<'_>> {
        Some(Reader::new(self.index, history::open(self.search.home, session_of(collection)).ok()?))
    }
}

fn ids_of(allowed: &[Allowed]) -> Vec<u64> {
    allowed.iter().map(|it| it.collection).collect()
}

fn keep_allowed(collection: &mut Collection, allowed: Option<&[Allowed]>) {
    if let Some(allowed) = allowed.into_iter().flatten().find(|allowed| allowed.collection == collection.id) {
        collection.documents.retain(|document| document.time <= allowed.until);
    }
}

fn hit(id: SessionId, card: &Card, passages: Vec<Passage>) -> Hit {
    let command = match passages.first() {
        Some(best) => {
            let first = best.first_line.saturating_sub(LINES_BEFORE).max(1);
            let last =
                (best.last_line + LINES_AFTER).min(first + MAX_LINES_OF_COMMAND).min(card.lines.max(best.last_line));
            format!("vctx-page read {id} --lines {first}-{last}")
        }
        None => format!("vctx-page read {id} --brief"),
    };
    Hit {
        date: passages.first().and_then(|best| best.date.clone()).or_else(|| Some(local_date(card.updated))),
        command,
        session: Some(card.session.clone()),
        host: Some(card.host.clone()),
        ..Hit::new(Kind::Conversation, id.to_string(), &card.title, card.workspace.clone(), passages)
    }
}
