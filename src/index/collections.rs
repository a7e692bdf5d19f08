//! Ranking collections of documents, each by its best few. A text that a collection repeats counts once.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use tantivy::columnar::Column;
use tantivy::{DocId, Result};

use super::ranking::{Ranker, Scored, bounded, keep_best};
use super::schema::{CLASS_NAME, COLLECTION_NAME, DIGEST_NAME, TIME_NAME};
use super::segment::Segment;
use super::{Filter, Query};

/// What a collection's best documents count for.
const SHARES: [f32; 3] = [1.0, 0.5, 0.25];
/// What the words count for that the best document lacks and one of the next has. That is only for a short query, of
/// which every word is meant: a long conversation has most words of any sentence somewhere.
const BREADTH_SHARE: f32 = 0.6;
const DOCUMENTS_FOR_BREADTH: usize = 6;
/// Puts a collection's score on the scale of single documents.
const USUAL_SUM_OF_SHARES: f32 = 1.5;
/// Collections beyond the limit that the second pass may lift.
const SPARE_COLLECTIONS: usize = 15;
/// So many of the first collections have more of their documents ranked, since the best one is shown at length.
const LEADERS: usize = 4;
const DOCUMENTS_OF_LEADER: usize = 50;
const DOCUMENTS_OF_OTHER: usize = 10;
/// A document with a phrase's words may still lack the phrase, so this many times as many are returned.
const WIDENING_FOR_PHRASES: usize = 20;
/// From this many words on, a query that a document has in full was copied from it, as an error message is. The
/// document's class then matters little.
const WORDS_OF_QUOTATION: usize = 4;

/// Which collections are ranked, and how.
pub struct Among<'a> {
    pub filter: &'a Filter,
    /// `None` for all.
    pub collections: Option<&'a [u64]>,
    /// The weight of each class. Documents whose class weighs nothing are left out.
    pub weights: &'a [f32],
}

#[derive(Clone, Debug)]
pub struct Collection {
    pub id: u64,
    /// The best first.
    pub documents: Vec<Ranked>,
    /// How much of the query the next documents add to the best one, from 0 to 1.
    breadth: f32,
}

/// A document of a collection. [`super::Searcher::stored`] tells what it is.
#[derive(Clone, Copy, Debug)]
pub struct Ranked {
    pub(super) address: (usize, DocId),
    pub score: f32,
    pub class: u8,
    pub time: i64,
    weight: f32,
    terms: u64,
}

impl Collection {
    /// Between 0 and 1.
    pub fn score(&self) -> f64 {
        bounded(self.sum() / USUAL_SUM_OF_SHARES)
    }

    /// Many documents of a light class do not add up to a heavy one.
    fn sum(&self) -> f32 {
        let mut sum = BREADTH_SHARE * self.breadth;
        for (place, (document, share)) in self.documents.iter().zip(SHARES).enumerate() {
            sum += document.score * if place == 0 { share } else { share * document.weight.min(1.0) };
        }
        sum
    }
}

/// The columns of one segment.
struct Columns {
    collections: Column<u64>,
    classes: Column<u64>,
    digests: Column<u64>,
    times: Column<i64>,
}

struct Members<'a> {
    among: &'a Among<'a>,
    /// By segment, for those that have a candidate.
    columns: HashMap<usize, Columns>,
    by_collection: HashMap<u64, Vec<Scored>>,
}

impl<'a> Members<'a> {
    fn new(among: &'a Among<'a>) -> Self {
        Self { among, columns: HashMap::default(), by_collection: HashMap::default() }
    }

    /// Weighs documents of one segment, and files them under their collections.
    fn add(&mut self, segment: &Segment, documents: &[Scored]) -> Result<()> {
        let Some(first) = documents.first() else { return Ok(()) };
        let fields = segment.reader.fast_fields();
        let columns = Columns {
            collections: fields.u64(COLLECTION_NAME)?,
            classes: fields.u64(CLASS_NAME)?,
            digests: fields.u64(DIGEST_NAME)?,
            times: fields.i64(TIME_NAME)?,
        };
        let ids = documents.iter().map(|it| (columns.collections.first(it.address.1).unwrap_or_default(), it));
        for run in Vec::from_iter(ids).chunk_by(|a, b| a.0 == b.0) {
            let id = run[0].0;
            if self.among.collections.is_some_and(|wanted| !wanted.contains(&id)) {
                continue;
            }
            let members = self.by_collection.entry(id).or_default();
            for (_, document) in run {
                let weight = self.among.weight(columns.classes.first(document.address.1));
                if weight > 0.0 {
                    members.push(Scored { score: document.score * weight, ..**document });
                }
            }
        }
        self.columns.insert(first.address.0, columns);
        Ok(())
    }

    fn describe(&self, document: &Scored) -> Ranked {
        let Scored { address: address @ (ordinal, doc), score, terms } = *document;
        let columns = &self.columns[&ordinal];
        let class = columns.classes.first(doc);
        let time = columns.times.first(doc).unwrap_or_default();
        Ranked { address, score, class: class.unwrap_or_default() as u8, time, terms, weight: self.among.weight(class) }
    }

    /// The best `count` documents with different texts.
    fn best_distinct(&self, documents: &mut Vec<Scored>, count: usize) -> Vec<Scored> {
        let mut digests = HashSet::default();
        let mut is_new = |&Scored { address: (ordinal, doc), .. }: &Scored| {
            digests.insert(self.columns[&ordinal].digests.first(doc))
        };
        keep_best(documents, usize::MAX);
        documents.iter().copied().filter(|document| is_new(document)).take(count).collect()
    }
}

impl Among<'_> {
    fn weight(&self, class: Option<u64>) -> f32 {
        class.and_then(|class| self.weights.get(class as usize)).copied().unwrap_or_default()
    }
}

/// At least the best `limit` collections, the best first.
pub fn rank(segments: &[Segment], query: &Query, among: &Among, limit: usize) -> Result<Vec<Collection>> {
    // Looking up the query's terms takes a good part of the time.
    if !segments.iter().any(|segment| among.filter.may_pass_some_of(segment).unwrap_or(true)) {
        return Ok(Vec::new());
    }
    let ranker = Ranker::new(segments, query)?;
    let mut members = Members::new(among);
    for (ordinal, segment) in segments.iter().enumerate() {
        members.add(segment, &ranker.first_pass(ordinal, among.filter)?)?;
    }
    let widening = if query.has_phrases() { WIDENING_FOR_PHRASES } else { 1 };
    let mut rough: Vec<_> = members.by_collection.drain().map(|(id, it)| (rough_score(&it), id, it)).collect();
    rough.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    rough.truncate((limit + SPARE_COLLECTIONS) * widening);

    let mut owners = HashMap::default();
    let mut candidates = Vec::new();
    for (place, (_, id, mut documents)) in rough.into_iter().enumerate() {
        let count = if place < LEADERS { DOCUMENTS_OF_LEADER } else { DOCUMENTS_OF_OTHER };
        for document in members.best_distinct(&mut documents, count * widening) {
            owners.insert(document.address, id);
            candidates.push(document);
        }
    }
    // A class that the caller favours gives way only to a document that may have the very query.
    let full_weight = if ranker.knows_every_term() { among.weights.iter().copied().fold(1.0, f32::max) } else { 1.0 };
    let mut by_id = HashMap::<u64, Vec<Ranked>>::default();
    for scored in ranker.second_pass(candidates)? {
        let mut document = members.describe(&scored);
        if query.words >= WORDS_OF_QUOTATION && document.weight < full_weight {
            document.weight += (full_weight - document.weight) * ranker.coverage(scored.terms).powi(3);
        }
        document.score *= document.weight;
        by_id.entry(owners[&scored.address]).or_default().push(document);
    }
    let mut collections = Vec::new();
    for (id, mut documents) in by_id {
        documents.sort_by(|a, b| b.score.total_cmp(&a.score).then(b.time.cmp(&a.time)));
        let breadth = if query.words < WORDS_OF_QUOTATION { breadth(&documents, &ranker) } else { 0.0 };
        collections.push(Collection { id, documents, breadth });
    }
    let newest = |collection: &Collection| Reverse((collection.documents[0].time, collection.id));
    collections.sort_by(|a, b| b.sum().total_cmp(&a.sum()).then(newest(a).cmp(&newest(b))));
    Ok(collections)
}

/// Every collection that has a document which passes. The newest documents come first, and so do their collections.
pub fn list(segments: &[Segment], among: &Among) -> Result<Vec<Collection>> {
    let mut members = Members::new(among);
    for (ordinal, segment) in segments.iter().enumerate() {
        if among.filter.may_pass_some_of(segment)? {
            let all = (0..segment.reader.max_doc()).map(|doc| Scored { address: (ordinal, doc), score: 1.0, terms: 0 });
            let mut documents = all.collect();
            among.filter.apply(segment, &mut documents)?;
            members.add(segment, &documents)?;
        }
    }
    let mut collections = Vec::new();
    for (id, documents) in members.by_collection.iter().filter(|(_, documents)| !documents.is_empty()) {
        let mut documents: Vec<_> = documents.iter().map(|document| members.describe(document)).collect();
        documents.sort_by_key(|document| Reverse((document.time, document.address)));
        collections.push(Collection { id: *id, documents, breadth: 0.0 });
    }
    collections.sort_by_key(|collection| Reverse((collection.documents[0].time, collection.id)));
    Ok(collections)
}

/// Each term counts for the first of `documents` that has it, by the weight of that one's class.
fn breadth(documents: &[Ranked], ranker: &Ranker) -> f32 {
    let mut breadth = 0.0;
    let mut seen = documents[0].terms;
    for document in documents.iter().take(DOCUMENTS_FOR_BREADTH) {
        breadth += ranker.coverage(document.terms & !seen) * document.weight.min(1.0);
        seen |= document.terms;
    }
    breadth
}

/// A collection's score from the first pass, in which equal scores stand for equal texts.
fn rough_score(documents: &[Scored]) -> f32 {
    let mut best = [0f32; SHARES.len()];
    for document in documents {
        if let Some(place) = best.iter().position(|score| *score <= document.score)
            && best[place] < document.score
        {
            best[place..].rotate_right(1);
            best[place] = document.score;
        }
    }
    best.iter().zip(SHARES).map(|(score, share)| score * share).sum()
}
