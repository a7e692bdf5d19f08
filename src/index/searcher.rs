//! An open index, good for any number of queries.

use anyhow::Result;
use tantivy::schema::Value;
use tantivy::{DocId, TantivyDocument};

use super::collections::{self, Among, Collection, Ranked};
use super::disk::{Snapshot, guarded};
use super::schema::{KEY, STORED_TEXT};
use super::segment::Segment;
use super::source::WithMeaning;
use super::{Filter, Index, Query, Vocabulary, ranking};

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    /// The key that the document's group was put under.
    pub key: String,
    /// [`super::Document::stored`].
    pub stored: String,
    /// Between 0 and 1. A document of average length that has each word of the query once gets about 0.8.
    pub score: f64,
}

pub struct Searcher<'a> {
    pub(super) index: Index,
    pub(super) source: WithMeaning<'a>,
    pub(super) snapshot: Snapshot,
}

impl Searcher<'_> {
    /// Takes in what has changed since it was opened. `index` is its own, with the time that this may take.
    pub fn refresh(&mut self, index: Index) -> Result<()> {
        self.index = index;
        if !self.snapshot.mirrors(&self.source)? {
            self.snapshot = self.index.snapshot(&self.source)?;
        }
        Ok(())
    }

    /// Whether some of the source is not indexed yet.
    pub fn is_partial(&self) -> bool {
        self.snapshot.is_partial
    }

    /// The best `limit` documents that pass `filter`.
    pub fn search(&mut self, query: &Query, filter: &Filter, limit: usize) -> Result<Vec<Hit>> {
        let compare = self.source.meaning.as_ref().map(|meaning| meaning.compare(query)).transpose()?;
        self.read(|segments| {
            let closeness = compare.as_ref().map(|compare| compare(segments)).transpose()?.unwrap_or_default();
            let mut hits = Vec::new();
            for found in ranking::rank(segments, query, &closeness, filter, limit)? {
                let (key, stored) = key_and_stored(segments, found.address)?;
                hits.push(Hit { key, stored, score: ranking::bounded(found.score) });
            }
            Ok(hits)
        })
    }

    /// At least the best `limit` collections, the best first.
    pub fn search_collections(&mut self, query: &Query, among: &Among, limit: usize) -> Result<Vec<Collection>> {
        self.read(|segments| collections::rank(segments, query, among, limit))
    }

    /// The collections that have a document which passes, by the newest such document.
    pub fn list_collections(&mut self, among: &Among) -> Result<Vec<Collection>> {
        self.read(|segments| collections::list(segments, among))
    }

    /// [`super::Document::stored`] of a document that the last search gave. `None` if it cannot be read.
    pub fn stored(&self, document: &Ranked) -> Option<String> {
        let (_, stored) = guarded(|| Ok(key_and_stored(&self.snapshot.segments, document.address)?)).ok()?;
        Some(stored)
    }

    /// The query with its rare terms weighing more, for choosing the lines to show.
    pub fn by_rarity(&self, query: &Query) -> Query {
        let mut query = query.clone();
        for (term, role) in &mut query.terms {
            role.weight *= ranking::rarity(&self.snapshot.segments, self.holders(term));
        }
        query
    }

    /// Damage may show only when a file is read. The index is then rebuilt, and read again.
    fn read<T>(&mut self, work: impl Fn(&[Segment]) -> tantivy::Result<T>) -> Result<T> {
        if let Ok(result) = guarded(|| Ok(work(&self.snapshot.segments)?)) {
            return Ok(result);
        }
        self.snapshot = self.index.rebuilt(&self.source)?;
        Ok(guarded(|| Ok(work(&self.snapshot.segments)?))?)
    }
}

impl Vocabulary for Searcher<'_> {
    fn holders(&self, term: &str) -> u32 {
        let in_segment = |segment: &Segment| Some(segment.term(term).ok()??.doc_freq);
        guarded(|| Ok(self.snapshot.segments.iter().filter_map(in_segment).sum())).unwrap_or_default()
    }

    fn completes(&self, start: &str) -> bool {
        let has_word = |segment: &Segment| segment.words_after(start, 1).is_ok_and(|words| !words.is_empty());
        guarded(|| Ok(self.snapshot.segments.iter().any(has_word))).unwrap_or_default()
    }
}

fn key_and_stored(segments: &[Segment], (ordinal, doc): (usize, DocId)) -> tantivy::Result<(String, String)> {
    let fields: TantivyDocument = segments[ordinal].store()?.get(doc)?;
    let text = |field| fields.get_first(field).and_then(|value| value.as_str()).unwrap_or_default().to_owned();
    Ok((text(KEY), text(STORED_TEXT)))
}
