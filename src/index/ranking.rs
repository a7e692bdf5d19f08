//! BM25 in two passes: the query's words pick candidates, then all its terms and their neighbours order them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use tantivy::fieldnorm::FieldNormReader;
use tantivy::postings::TermInfo;
use tantivy::schema::Value;
use tantivy::{DocId, Result, TantivyDocument};

use super::schema::{KEY, POSITION_NAME, STORED_TEXT, TERMS};
use super::segment::Segment;
use super::{Filter, Hit, Query};

/// How many documents on each side lend their terms.
const REACH: u32 = 2;
/// What a term counts for, from two documents before to two after. What came before says more.
const SHARES: [f32; 5] = [0.1, 0.2, 1.0, 0.1, 0.05];
const K1: f32 = 0.95;
const B: f32 = 0.55;
/// Candidates beyond the limit that the second pass may lift.
const SPARE_CANDIDATES: usize = 150;
/// What a word counts for that only starts as the query's does, or has another ending.
pub const COMPLETION_WEIGHT: f32 = 0.4;
/// How many such words each segment is searched for.
const MAX_COMPLETIONS: usize = 50;
/// The cosine from which a document is a hit without any of the query's words.
const CLOSE_ENOUGH: f32 = 0.3;
/// What a cosine's square is worth, where the best lexical score is worth 1.
const CLOSENESS_WEIGHT: f32 = 2.2;
/// The share of a full match that the best lexical score counts as at least, so that a poor one sets no scale.
const POOR_MATCH: f32 = 0.25;

/// Each document's cosine with the query, by segment. Empty without a model that can read the query.
pub type Closeness = Vec<Vec<f32>>;

/// A term of the query, as this index knows it.
struct Weighted {
    weight: f32,
    admits: bool,
    /// Its postings in each segment. The start of a word has those of every word that completes it.
    infos: Vec<Vec<TermInfo>>,
}

struct Ranker<'a> {
    segments: &'a [Segment],
    terms: Vec<Weighted>,
    /// What one occurrence counts for, by the length class of its document.
    by_length: [f32; 256],
}

/// A score and a document, ordered by score. The bits of positive floats sort as the floats do.
type Scored = (u32, Reverse<(usize, DocId)>);

pub fn rank(
    segments: &[Segment],
    query: &Query,
    closeness: &Closeness,
    filter: &Filter,
    limit: usize,
) -> Result<Vec<Hit>> {
    let (ranker, count) = (Ranker::new(segments, query)?, limit.saturating_add(SPARE_CANDIDATES));
    let (mut by_words, mut by_meaning) = (BinaryHeap::new(), BinaryHeap::new());
    for ordinal in 0..segments.len() {
        ranker.pick(ordinal, &ranker.first_scores(ordinal)?, filter, count, &mut by_words)?;
    }
    for (ordinal, cosines) in closeness.iter().enumerate() {
        let close: Vec<_> = cosines.iter().map(|cosine| if *cosine < CLOSE_ENOUGH { 0.0 } else { *cosine }).collect();
        ranker.pick(ordinal, &close, filter, count, &mut by_meaning)?;
    }
    let candidates: BTreeSet<_> =
        by_words.into_iter().chain(by_meaning).map(|Reverse((_, Reverse(address)))| address).collect();
    let mut scored = Vec::new();
    for ordinal in 0..segments.len() {
        let docs: Vec<_> = candidates.range((ordinal, 0)..(ordinal + 1, 0)).map(|(_, doc)| *doc).collect();
        if !docs.is_empty() {
            scored.extend(ranker.rescore(ordinal, &docs)?);
        }
    }
    if !closeness.is_empty() {
        ranker.fuse(&mut scored, closeness);
    }
    scored.sort_unstable_by_key(|scored| Reverse(*scored));
    scored.truncate(limit);
    ranker.hits(&scored)
}

fn saturated(frequency: f32) -> f32 {
    frequency * (K1 + 1.0) / (frequency + K1)
}

impl<'a> Ranker<'a> {
    fn new(segments: &'a [Segment], query: &Query) -> Result<Self> {
        let indexes =
            segments.iter().map(|segment| segment.reader.inverted_index(TERMS)).collect::<Result<Vec<_>>>()?;
        let documents = segments.iter().map(|segment| segment.reader.max_doc() as f32).sum::<f32>();
        let mean_length = indexes.iter().map(|index| index.total_num_tokens() as f32).sum::<f32>() / documents;
        let weighted = |weight: f32, admits, infos: Vec<Vec<TermInfo>>| {
            let holders = infos.iter().flatten().map(|info| info.doc_freq as f32).sum::<f32>().min(documents).max(1.0);
            let rarity = ((documents - holders + 0.5) / (holders + 0.5)).ln_1p();
            Weighted { weight: weight * rarity, admits, infos }
        };
        let mut terms = Vec::new();
        for (text, role) in &query.terms {
            let infos = segments.iter().map(|segment| Ok(Vec::from_iter(segment.term(text)?)));
            terms.push(weighted(role.weight, role.admits, infos.collect::<Result<_>>()?));
        }
        for start in &query.starts {
            let completions = |segment: &Segment| {
                let mut infos = segment.words_after(&start.text, MAX_COMPLETIONS)?;
                for stem in &start.stems {
                    infos.extend(segment.term(stem)?);
                }
                Ok(infos)
            };
            terms.push(weighted(COMPLETION_WEIGHT, true, segments.iter().map(completions).collect::<Result<_>>()?));
        }
        let length = |class: usize| FieldNormReader::id_to_fieldnorm(class as u8) as f32;
        let by_length = std::array::from_fn(|class| 1.0 / (1.0 - B + B * length(class) / mean_length));
        Ok(Self { segments, terms, by_length })
    }

    /// The first pass: every document, by the terms that make a hit.
    fn first_scores(&self, ordinal: usize) -> Result<Vec<f32>> {
        let segment = &self.segments[ordinal];
        let size = segment.reader.max_doc() as usize;
        let lengths = segment.reader.get_fieldnorms_reader(TERMS)?;
        let mut scores = vec![0f32; size];
        let admitting = self.terms.iter().filter(|term| term.admits);
        for (term, info) in admitting.flat_map(|term| term.infos[ordinal].iter().map(move |info| (term, info))) {
            let mut blocks = segment.postings(info)?;
            while !blocks.docs().is_empty() {
                for (&doc, &occurrences) in blocks.docs().iter().zip(blocks.freqs()) {
                    let frequency = occurrences as f32 * self.by_length[usize::from(lengths.fieldnorm_id(doc))];
                    scores[doc as usize] += term.weight * saturated(frequency);
                }
                blocks.advance();
            }
        }
        Ok(scores)
    }

    /// Keeps the best `count` documents that pass `filter` in `best`.
    fn pick(
        &self,
        ordinal: usize,
        scores: &[f32],
        filter: &Filter,
        count: usize,
        best: &mut BinaryHeap<Reverse<Scored>>,
    ) -> Result<()> {
        if scores.iter().all(|score| *score == 0.0) {
            return Ok(());
        }
        let mut floor = 0.0;
        for (doc, score) in filter.passing(&self.segments[ordinal], scores)? {
            if score > floor {
                best.push(Reverse((score.to_bits(), Reverse((ordinal, doc)))));
                if best.len() > count {
                    floor = best.pop().map_or(0.0, |Reverse((bits, _))| f32::from_bits(bits));
                }
            }
        }
        Ok(())
    }

    /// The second pass. A neighbour's occurrence counts as a fraction of the document's own.
    fn rescore(&self, ordinal: usize, docs: &[DocId]) -> Result<Vec<Scored>> {
        let segment = &self.segments[ordinal];
        let positions = segment.reader.fast_fields().u64(POSITION_NAME)?;
        let place = |doc: DocId| positions.first(doc).map(|position| i64::from(doc) - position as i64);
        let window = |doc: DocId| {
            let around = doc.saturating_sub(REACH)..=(doc + REACH).min(segment.reader.max_doc() - 1);
            around.filter(|other| place(*other) == place(doc)).collect::<Vec<_>>()
        };
        let windows: Vec<_> = docs.iter().map(|doc| window(*doc)).collect();
        let mut wanted = windows.concat();
        wanted.sort_unstable();
        wanted.dedup();
        let lenders = |(doc, window): (&DocId, &Vec<DocId>)| -> Vec<(usize, f32)> {
            let slot = |other: DocId| wanted.partition_point(|wanted| *wanted < other);
            window.iter().map(|other| (slot(*other), SHARES[(other + REACH - doc) as usize])).collect()
        };
        let lenders: Vec<_> = docs.iter().zip(&windows).map(lenders).collect();

        let lengths = segment.reader.get_fieldnorms_reader(TERMS)?;
        let (mut scores, mut frequencies) = (vec![0f32; docs.len()], vec![0f32; wanted.len()]);
        for term in self.terms.iter().filter(|term| !term.infos[ordinal].is_empty()) {
            frequencies.fill(0.0);
            for info in &term.infos[ordinal] {
                let mut blocks = segment.postings(info)?;
                for (frequency, &doc) in frequencies.iter_mut().zip(&wanted) {
                    let at = blocks.seek(doc);
                    let occurrences = if blocks.doc(at) == doc { blocks.freq(at) } else { 0 };
                    *frequency += occurrences as f32 * self.by_length[usize::from(lengths.fieldnorm_id(doc))];
                }
            }
            for (score, lenders) in scores.iter_mut().zip(&lenders) {
                *score += term.weight * saturated(lenders.iter().map(|(slot, share)| frequencies[*slot] * share).sum());
            }
        }
        Ok(scores.iter().zip(docs).map(|(score, doc)| (score.to_bits(), Reverse((ordinal, *doc)))).collect())
    }

    fn fuse(&self, scored: &mut [Scored], closeness: &Closeness) {
        let best = scored.iter().map(|(bits, _)| f32::from_bits(*bits)).fold(POOR_MATCH * self.full_match(), f32::max);
        for (bits, Reverse((ordinal, doc))) in scored {
            *bits = (f32::from_bits(*bits) + best * CLOSENESS_WEIGHT * closeness[*ordinal][*doc as usize].powi(2))
                .to_bits();
        }
    }

    /// The score of a document of average length that has each term once.
    fn full_match(&self) -> f32 {
        self.terms.iter().map(|term| term.weight).sum::<f32>().max(f32::EPSILON)
    }

    fn hits(&self, scored: &[Scored]) -> Result<Vec<Hit>> {
        let full_match = f64::from(self.full_match());
        let mut stores: Vec<_> = self.segments.iter().map(|_| None).collect();
        let mut hits = Vec::new();
        for (bits, Reverse((ordinal, doc))) in scored {
            let store = match &mut stores[*ordinal] {
                Some(store) => store,
                unopened => unopened.insert(self.segments[*ordinal].reader.get_store_reader(1)?),
            };
            let fields: TantivyDocument = store.get(*doc)?;
            let text = |field| fields.get_first(field).and_then(|value| value.as_str()).unwrap_or_default().to_owned();
            let share = f64::from(f32::from_bits(*bits)) / full_match;
            let score = (share / (share + 0.25) * 1e4).ceil() / 1e4;
            hits.push(Hit { key: text(KEY), stored: text(STORED_TEXT), score });
        }
        Ok(hits)
    }
}
