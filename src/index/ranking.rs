//! BM25 in two passes: the query's words pick candidates, then all its terms and their neighbours order them.

use tantivy::fieldnorm::FieldNormReader;
use tantivy::postings::TermInfo;
use tantivy::{DocId, Result};

use super::schema::{POSITION_NAME, TERMS};
use super::segment::Segment;
use super::{Filter, Query};

/// How many documents on each side lend their terms.
const REACH: u32 = 2;
/// What a term counts for, from two documents before to two after. What came before says more.
const SHARES: [f32; 5] = [0.1, 0.2, 1.0, 0.1, 0.05];
const K1: f32 = 0.95;
const B: f32 = 0.55;
/// Candidates beyond the limit that the second pass may lift.
const SPARE_CANDIDATES: usize = 150;
/// How many completions of a word each segment is searched for.
const MAX_COMPLETIONS: usize = 50;
/// The same for one or two letters, which say little and have thousands.
const MAX_COMPLETIONS_OF_LETTERS: usize = 10;
/// The cosine from which a document is a hit without any of the query's words.
const CLOSE_ENOUGH: f32 = 0.3;
/// What a cosine's square is worth, where the best lexical score is worth 1.
const CLOSENESS_WEIGHT: f32 = 2.2;
/// The share of a full match that the best lexical score counts as at least, so that a poor one sets no scale.
const POOR_MATCH: f32 = 0.25;

/// Each document's cosine with the query, by segment. Empty without a model that can read the query.
pub type Closeness = Vec<Vec<f32>>;

/// A document and how well it matches.
#[derive(Clone, Copy, Debug)]
pub struct Scored {
    /// The number of its segment, and its own there.
    pub address: (usize, DocId),
    pub score: f32,
    /// After the second pass: a bit for each of the query's words and pairs that the document itself has.
    pub terms: u64,
}

/// A term of the query, as this index knows it.
struct Weighted {
    weight: f32,
    admits: bool,
    is_literal: bool,
    /// Stands for it in [`Scored::terms`]. It is 0 unless it is among the first literal terms that the index knows.
    bit: u64,
    /// Its postings in each segment. The start of a word has those of every word that completes it.
    infos: Vec<Vec<TermInfo>>,
}

impl Weighted {
    fn is_known(&self) -> bool {
        self.infos.iter().any(|infos| !infos.is_empty())
    }
}

pub struct Ranker<'a> {
    segments: &'a [Segment],
    query: &'a Query,
    terms: Vec<Weighted>,
    /// What one occurrence counts for, by the length class of its document.
    by_length: [f32; 256],
}

/// The best `limit` documents, the best first. A document of average length that has each term once scores 1.
pub fn rank(
    segments: &[Segment],
    query: &Query,
    closeness: &Closeness,
    filter: &Filter,
    limit: usize,
) -> Result<Vec<Scored>> {
    let ranker = Ranker::new(segments, query)?;
    let mut by_words = Vec::new();
    let mut by_meaning = Vec::new();
    for (ordinal, segment) in segments.iter().enumerate() {
        by_words.extend(filter.best_of_groups(segment, ranker.first_pass(ordinal, filter)?)?);
        if let Some(cosines) = closeness.get(ordinal) {
            let close = cosines.iter().map(|cosine| if *cosine < CLOSE_ENOUGH { 0.0 } else { *cosine });
            by_meaning.extend(ranker.passing(ordinal, &Vec::from_iter(close), filter)?);
        }
    }
    keep_best(&mut by_words, limit.saturating_add(SPARE_CANDIDATES));
    keep_best(&mut by_meaning, limit.saturating_add(SPARE_CANDIDATES));
    let mut scored = ranker.second_pass([by_words, by_meaning].concat())?;
    if !closeness.is_empty() {
        let best = scored.iter().map(|document| document.score).fold(POOR_MATCH, f32::max);
        for Scored { address: (ordinal, doc), score, .. } in &mut scored {
            *score += best * CLOSENESS_WEIGHT * closeness[*ordinal][*doc as usize].powi(2);
        }
    }
    keep_best(&mut scored, limit);
    Ok(scored)
}

/// Leaves the best `count`, the best first.
pub fn keep_best(documents: &mut Vec<Scored>, count: usize) {
    let order = |a: &Scored, b: &Scored| b.score.total_cmp(&a.score).then(a.address.cmp(&b.address));
    if documents.len() > count {
        documents.select_nth_unstable_by(count, order);
        documents.truncate(count);
    }
    documents.sort_unstable_by(order);
}

/// A score on the scale from 0 to 1 that hits have, to four places.
pub fn bounded(score: f32) -> f64 {
    let score = f64::from(score);
    (score / (score + 0.25) * 1e4).ceil() / 1e4
}

/// BM25's weight for a term that `holders` of the documents have.
pub fn rarity(segments: &[Segment], holders: u32) -> f32 {
    let documents = segments.iter().map(Segment::size).sum::<usize>() as f32;
    let holders = (holders as f32).min(documents).max(1.0);
    ((documents - holders + 0.5) / (holders + 0.5)).ln_1p()
}

fn saturated(frequency: f32) -> f32 {
    frequency * (K1 + 1.0) / (frequency + K1)
}

impl<'a> Ranker<'a> {
    pub fn new(segments: &'a [Segment], query: &'a Query) -> Result<Self> {
        let rarity_of = |infos: &[Vec<TermInfo>]| rarity(segments, infos.iter().flatten().map(|it| it.doc_freq).sum());
        let mut terms = Vec::new();
        for (text, role) in &query.terms {
            let mut infos = Vec::new();
            for segment in segments {
                infos.push(Vec::from_iter(segment.term(text)?));
            }
            let weight = role.weight * rarity_of(&infos);
            terms.push(Weighted { weight, admits: role.admits, is_literal: role.is_literal, bit: 0, infos });
        }
        for start in &query.starts {
            let limit = if start.text.len() < 3 { MAX_COMPLETIONS_OF_LETTERS } else { MAX_COMPLETIONS };
            let mut infos = Vec::new();
            for segment in segments {
                let mut completions = segment.words_after(&start.text, limit)?;
                for stem in &start.stems {
                    completions.extend(segment.term(stem)?);
                }
                infos.push(completions);
            }
            terms.push(Weighted {
                weight: start.weight * rarity_of(&infos),
                admits: true,
                is_literal: false,
                bit: 0,
                infos,
            });
        }
        for (term, place) in terms.iter_mut().filter(|term| term.is_literal && term.is_known()).zip(0..u64::BITS) {
            term.bit = 1 << place;
        }
        let mut tokens = 0;
        for segment in segments {
            tokens += segment.reader.inverted_index(TERMS)?.total_num_tokens();
        }
        let mean_length = tokens as f32 / segments.iter().map(Segment::size).sum::<usize>() as f32;
        let length = |class: usize| FieldNormReader::id_to_fieldnorm(class as u8) as f32;
        let by_length = std::array::from_fn(|class| 1.0 / (1.0 - B + B * length(class) / mean_length));
        Ok(Self { segments, query, terms, by_length })
    }

    /// Whether each word of the query, and each pair of adjacent words, is in some document.
    pub fn knows_every_term(&self) -> bool {
        self.terms.iter().filter(|term| term.is_literal).all(Weighted::is_known)
    }

    /// What share of the query's known words and pairs these are, by weight.
    pub fn coverage(&self, terms: u64) -> f32 {
        let weight_of = |bits: u64| self.terms.iter().filter(|it| it.bit & bits != 0).map(|it| it.weight).sum::<f32>();
        weight_of(terms) / weight_of(u64::MAX).max(f32::EPSILON)
    }

    /// The documents of one segment that pass `filter`, in order, scored by the terms that make a hit.
    pub fn first_pass(&self, ordinal: usize, filter: &Filter) -> Result<Vec<Scored>> {
        let segment = &self.segments[ordinal];
        if !filter.may_pass_some_of(segment)? {
            return Ok(Vec::new());
        }
        let lengths = segment.reader.get_fieldnorms_reader(TERMS)?;
        let mut scores = vec![0f32; segment.size()];
        for term in self.terms.iter().filter(|term| term.admits) {
            for info in &term.infos[ordinal] {
                let mut blocks = segment.postings(info)?;
                while !blocks.docs().is_empty() {
                    for (&doc, &occurrences) in blocks.docs().iter().zip(blocks.freqs()) {
                        let frequency = occurrences as f32 * self.by_length[usize::from(lengths.fieldnorm_id(doc))];
                        scores[doc as usize] += term.weight * saturated(frequency);
                    }
                    blocks.advance();
                }
            }
        }
        self.passing(ordinal, &scores, filter)
    }

    /// Scores the candidates by all terms, and returns each once, in the order of their addresses.
    pub fn second_pass(&self, mut candidates: Vec<Scored>) -> Result<Vec<Scored>> {
        candidates.sort_unstable_by_key(|candidate| candidate.address);
        candidates.dedup_by_key(|candidate| candidate.address);
        for of_segment in candidates.chunk_by_mut(|a, b| a.address.0 == b.address.0) {
            self.rescore(of_segment)?;
        }
        Ok(candidates)
    }

    fn passing(&self, ordinal: usize, scores: &[f32], filter: &Filter) -> Result<Vec<Scored>> {
        let segment = &self.segments[ordinal];
        let mut documents = Vec::new();
        for (doc, &score) in (0..).zip(scores) {
            if score > 0.0 {
                documents.push(Scored { address: (ordinal, doc), score, terms: 0 });
            }
        }
        filter.apply(segment, &mut documents)?;
        for term in self.query.phrases.iter().flat_map(|phrase| &phrase.terms) {
            // A phrase may run on into the next document.
            let mut has_term = vec![false; segment.size() + 1];
            segment.for_each_with(TERMS, term, |doc| has_term[doc as usize] = true)?;
            documents.retain(|Scored { address: (_, doc), .. }| has_term[*doc as usize] || has_term[*doc as usize + 1]);
        }
        Ok(documents)
    }

    /// Scores documents of one segment. A neighbour's occurrence counts as a fraction of the document's own.
    fn rescore(&self, documents: &mut [Scored]) -> Result<()> {
        let ordinal = documents[0].address.0;
        let segment = &self.segments[ordinal];
        let context = Context::of(segment, documents)?;
        let lengths = segment.reader.get_fieldnorms_reader(TERMS)?;
        let full_match = self.terms.iter().map(|term| term.weight).sum::<f32>().max(f32::EPSILON);
        for document in documents.iter_mut() {
            document.score = 0.0;
        }
        let mut frequencies = vec![0f32; context.docs.len()];
        for term in self.terms.iter().filter(|term| !term.infos[ordinal].is_empty()) {
            frequencies.fill(0.0);
            for info in &term.infos[ordinal] {
                let mut blocks = segment.postings(info)?;
                for (frequency, &doc) in frequencies.iter_mut().zip(&context.docs) {
                    let at = blocks.seek(doc);
                    if blocks.doc(at) == doc {
                        *frequency += blocks.freq(at) as f32 * self.by_length[usize::from(lengths.fieldnorm_id(doc))];
                    }
                }
            }
            for (document, window) in documents.iter_mut().zip(&context.windows) {
                let frequency = window.lenders.iter().map(|(slot, share)| frequencies[*slot] * share).sum();
                document.score += term.weight * saturated(frequency) / full_match;
                if frequencies[window.own] > 0.0 {
                    document.terms |= term.bit;
                }
            }
        }
        Ok(())
    }
}

/// Some documents with their neighbours.
struct Context {
    /// All of them, in order. A slot is an index into this.
    docs: Vec<DocId>,
    /// One for each document that was asked for.
    windows: Vec<Window>,
}

struct Window {
    own: usize,
    /// The slot of the document and of each neighbour in its group, with what a term there counts for.
    lenders: Vec<(usize, f32)>,
}

impl Context {
    fn of(segment: &Segment, documents: &[Scored]) -> Result<Self> {
        let positions = segment.reader.fast_fields().u64(POSITION_NAME)?;
        let group_start = |doc: DocId| positions.first(doc).map(|position| i64::from(doc) - position as i64);
        let mut neighbours = Vec::new();
        for &Scored { address: (_, doc), .. } in documents {
            let around = doc.saturating_sub(REACH)..=(doc + REACH).min(segment.reader.max_doc() - 1);
            neighbours.push(Vec::from_iter(around.filter(|other| group_start(*other) == group_start(doc))));
        }
        let mut docs = neighbours.concat();
        docs.sort_unstable();
        docs.dedup();
        let slot = |doc: DocId| docs.partition_point(|other| *other < doc);
        let mut windows = Vec::new();
        for (&Scored { address: (_, doc), .. }, around) in documents.iter().zip(&neighbours) {
            let lenders = around.iter().map(|other| (slot(*other), SHARES[(other + REACH - doc) as usize]));
            windows.push(Window { own: slot(doc), lenders: lenders.collect() });
        }
        Ok(Self { docs, windows })
    }
}
