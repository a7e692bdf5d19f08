//! The search index of written pages.

use std::time::Duration;

use rusqlite::{Connection, OptionalExtension};

use super::page::{Page, Revision, SELECT_PAGES};
use super::scope::SessionName;
use super::session::{State, rows};
use super::store::{Json, Store};
use crate::base::Result;
use crate::base::home::Home;
use crate::index::{self, Batch, Document, Filter, Query, Searcher, Source};
use crate::secrets;

/// The share of a hit's score that the pages it links to get.
const LINK_SHARE: f64 = 0.65;
/// How many changes one transaction reads. No lock is held while they are indexed, so no writer waits for that.
const CHANGES_AT_ONCE: usize = 200;

#[derive(Clone, Debug)]
pub struct Found {
    pub page: Page,
    pub scope: String,
    /// Where its session first wrote a page from, if that is known.
    pub folder: Option<String>,
    /// When its current revision was written, in Unix seconds.
    pub written: f64,
    pub score: f64,
}

#[derive(Debug, Default)]
pub struct FoundPages {
    /// Best first, then by id.
    pub pages: Vec<Found>,
    /// Whether time ran out before every page was indexed.
    pub is_partial: bool,
}

pub struct PageIndex<'a> {
    store: &'a Store,
    index: index::Index,
}

impl<'a> PageIndex<'a> {
    pub fn new(home: &Home, store: &'a Store, patience: Option<Duration>) -> Self {
        Self { store, index: index::Index::new(home, "pages").within(patience) }
    }

    pub fn searcher(&self) -> anyhow::Result<PageSearcher<'_>> {
        let searcher = self.store.exists().then(|| self.index.searcher(self)).transpose()?;
        Ok(PageSearcher { store: self.store, searcher })
    }

    /// The pages of any session whose ids start with `prefix`, as perfect hits.
    pub fn named(&self, prefix: &str, limit: usize) -> Result<Vec<Found>> {
        let select = "SELECT id FROM pages WHERE id >= ?1 AND id < ?1 || '~' LIMIT ?2";
        self.store.read(|db| {
            let ids: Vec<String> = rows(db, select, (prefix, limit as i64), |row| row.get(0))?;
            ids.iter().filter_map(|id| load(db, id).transpose()).collect()
        })
    }

    /// Leaves no trace of deleted pages in the index's files.
    pub fn purge(&self) -> anyhow::Result<()> {
        self.index.purge(self)
    }

    /// The number of the change that `state` names, if this database's history has it.
    fn change_named(&self, state: &str) -> Result<Option<i64>> {
        let number = state.split_once(':').and_then(|(number, _)| number.parse::<i64>().ok());
        let select = "SELECT number FROM changes WHERE number = ? AND number || ':' || token = ?";
        self.store.read(|db| Ok(db.query_row(select, (number, state), |row| row.get(0)).optional()?))
    }
}

pub struct PageSearcher<'a> {
    store: &'a Store,
    /// `None` if no page was ever written.
    searcher: Option<Searcher<'a>>,
}

impl PageSearcher<'_> {
    /// The best pages of `session`, or of every session.
    pub fn search(
        &mut self,
        session: Option<&SessionName>,
        query: &Query,
        limit: usize,
        expand_links: bool,
    ) -> anyhow::Result<FoundPages> {
        let Some(searcher) = &mut self.searcher else { return Ok(FoundPages::default()) };
        let scope = session.map(|name| self.store.inspect(name, |session| Ok(session.scope.clone()))).transpose()?;
        let scopes = scope.as_deref().map(|scope| [scope]);
        let hits = searcher.search(query, scopes.as_ref().map(|scopes| &scopes[..]), limit)?;
        let mut found = self.store.read(|db| {
            let mut found = Vec::new();
            for hit in &hits {
                found.extend(load(db, &hit.key)?.map(|page| Found { score: hit.score, ..page }));
            }
            if expand_links {
                add_linked(db, &mut found)?;
            }
            Ok(found)
        })?;
        found.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.page.id.cmp(&b.page.id)));
        found.truncate(limit);
        Ok(FoundPages { pages: found, is_partial: searcher.is_partial() })
    }

    pub fn has_hits_outside(&mut self, session: &SessionName, query: &Query) -> anyhow::Result<bool> {
        let Some(searcher) = &mut self.searcher else { return Ok(false) };
        let scope = self.store.inspect(session, |session| Ok(session.scope.clone()))?;
        let filter = Filter { excluded: &[&scope], ..Filter::default() };
        Ok(!searcher.search_where(query, &filter, 1)?.is_empty())
    }
}

impl Source for PageIndex<'_> {
    fn state(&self) -> anyhow::Result<String> {
        let select = "SELECT number || ':' || token FROM changes ORDER BY number DESC LIMIT 1";
        Ok(self.store.read(|db| rows(db, select, [], |row| row.get(0)))?.pop().unwrap_or_default())
    }

    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> anyhow::Result<()> {
        let known = since.map(|state| self.change_named(state)).transpose()?.flatten();
        if known.is_none() {
            batch.clear();
        }
        // Each page once, as of now. A change that comes later is left to the next search.
        let select = "SELECT page_id, max(number) || ':' || token FROM changes WHERE number > ?
                      GROUP BY page_id ORDER BY max(number)";
        let changes: Vec<(String, String)> =
            self.store.read(|db| rows(db, select, [known.unwrap_or(0)], |row| Ok((row.get(0)?, row.get(1)?))))?;
        for some in changes.chunks(CHANGES_AT_ONCE) {
            let pages: Vec<_> = self.store.read(|db| some.iter().map(|(id, _)| load(db, id)).collect())?;
            for (change @ (id, state), page) in some.iter().zip(pages) {
                if page.is_none() && known.is_some() {
                    batch.request_purge();
                }
                let document = |Found { page, scope, .. }| {
                    let text = secrets::mask(&page.revision.searchable_text()).into_owned();
                    Document { scopes: vec![scope], text, stored: String::new() }
                };
                batch.put(id, page.map(document));
                if batch.is_full() && changes.last() != Some(change) {
                    batch.stop_at(state.clone(), true);
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

impl Revision {
    pub fn searchable_text(&self) -> String {
        let tags = Vec::from_iter(self.tags.iter().map(String::as_str)).join(" ");
        // A compacted page's summary is its content.
        let summary = if self.summary == self.content { "" } else { &self.summary };
        [&self.title, summary, &tags, &self.content].join("\n")
    }
}

/// A page of any session, as a perfect hit.
fn load(db: &Connection, id: &str) -> Result<Option<Found>> {
    let select = SELECT_PAGES.replace("FROM pages", ", scope, state, created FROM pages");
    let select = format!("{select} CROSS JOIN sessions ON sessions.number = session WHERE id = ?");
    let mut found = rows(db, &select, [id], |row| {
        let (page, Json::<State>(state)) = (Page::from_row(row)?, row.get("state")?);
        Ok(Found { page, scope: row.get("scope")?, folder: state.folder, written: row.get("created")?, score: 1.0 })
    })?;
    Ok(found.pop())
}

/// One hop from the hits.
fn add_linked(db: &Connection, found: &mut Vec<Found>) -> Result<()> {
    for index in 0..found.len() {
        let score = (found[index].score * LINK_SHARE * 1e4).ceil() / 1e4;
        for id in found[index].page.revision.links.clone() {
            match found.iter_mut().find(|other| other.page.id == id) {
                Some(other) => other.score = other.score.max(score),
                None => {
                    let linked = load(db, &id)?.filter(|linked| linked.scope == found[index].scope);
                    found.extend(linked.map(|linked| Found { score, ..linked }));
                }
            }
        }
    }
    Ok(())
}
