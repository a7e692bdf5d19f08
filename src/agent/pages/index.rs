//! The search index of written pages.

use std::time::Duration;

use crate::base::Result;
use crate::base::home::Home;
use crate::index::{self, Batch, Document, Filter, Query, Searcher, Source};
use crate::notes::{Note, Notes, Store, StoredNote};
use crate::secrets;

/// The share of a hit's score that the pages it links to get.
const LINK_SHARE: f64 = 0.65;

#[derive(Clone, Debug)]
pub struct Found {
    pub page: Note,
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
        Ok(self.store.starting_with(prefix, limit)?.into_iter().map(perfect).collect())
    }

    /// Leaves no trace of deleted pages in the index's files.
    pub fn purge(&self) -> anyhow::Result<()> {
        self.index.purge(self)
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
        session: Option<&Notes>,
        query: &Query,
        limit: usize,
        expand_links: bool,
    ) -> anyhow::Result<FoundPages> {
        let Some(searcher) = &mut self.searcher else { return Ok(FoundPages::default()) };
        let scope = session.map(Notes::scope).transpose()?;
        let scopes = scope.as_deref().map(|scope| [scope]);
        let hits = searcher.search(query, scopes.as_ref().map(|scopes| &scopes[..]), limit)?;
        let mut found = Vec::new();
        for hit in &hits {
            found.extend(load(self.store, &hit.key)?.map(|page| Found { score: hit.score, ..page }));
        }
        if expand_links {
            add_linked(self.store, &mut found)?;
        }
        found.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.page.id.cmp(&b.page.id)));
        found.truncate(limit);
        Ok(FoundPages { pages: found, is_partial: searcher.is_partial() })
    }

    pub fn has_hits_outside(&mut self, session: &Notes, query: &Query) -> anyhow::Result<bool> {
        let Some(searcher) = &mut self.searcher else { return Ok(false) };
        let scope = session.scope()?;
        let filter = Filter { excluded: &[&scope], ..Filter::default() };
        Ok(!searcher.search_where(query, &filter, 1)?.is_empty())
    }
}

impl Source for PageIndex<'_> {
    fn state(&self) -> anyhow::Result<String> {
        Ok(self.store.last_change()?)
    }

    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> anyhow::Result<()> {
        let changes = self.store.changes_since(since)?;
        if changes.is_whole {
            batch.clear();
        }
        for (done, change) in (1..).zip(&changes.notes) {
            let stored = self.store.load(&change.id)?;
            if stored.is_none() && !changes.is_whole {
                batch.request_purge();
            }
            let document = |StoredNote { note, scope, .. }| {
                let text = secrets::mask(&note.revision.searchable_text()).into_owned();
                Document { scopes: vec![scope], text, stored: String::new() }
            };
            batch.put(&change.id, stored.map(document));
            if batch.is_full() && done < changes.notes.len() {
                batch.stop_at(change.state.clone(), true);
                break;
            }
        }
        Ok(())
    }
}

fn perfect(StoredNote { note, scope, folder, written }: StoredNote) -> Found {
    Found { page: note, scope, folder, written, score: 1.0 }
}

fn load(store: &Store, id: &str) -> Result<Option<Found>> {
    Ok(store.load(id)?.map(perfect))
}

/// One hop from the hits.
fn add_linked(db: &Store, found: &mut Vec<Found>) -> Result<()> {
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
