//! A query as the terms that it asks for.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::analysis::{Analyzer, Detail, Kind, unaccented, with_analyzer};
use super::english::with_endings;
use super::phrase::{Phrase, quoted_spans};

/// A longer query is a sentence, whose words were typed in full.
const MAX_STARTS: usize = 3;
const MIN_START_CHARS: usize = 3;
/// What ends in a digit is meant as it is, as `node1` is not short for `node12`, unless it is this much of an id or hash.
const MIN_HASH_CHARS: usize = 6;
/// Of a shorter word, the last letter is seldom the start of an ending.
const MIN_CHARS_BEFORE_ENDING: usize = 5;
/// What a word counts for that only starts as the query's does, or has another ending.
const COMPLETION_WEIGHT: f32 = 0.4;
/// The same for the word that is still being typed.
const TYPED_COMPLETION_WEIGHT: f32 = 1.0;

/// What a term does in a query.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Role {
    pub weight: f32,
    /// Whether it makes a document a hit. The others only order the hits, so an absent word finds nothing.
    pub admits: bool,
    /// Whether it is a word that means something, or two of them: not a prefix or a stop word.
    pub is_literal: bool,
}

/// A word of the query, taken as the start of a longer one.
#[derive(Clone, Debug)]
pub(super) struct Start {
    pub text: String,
    /// Its own stem, and those that it would have with its ending complete. None is longer than the text.
    pub stems: BTreeSet<String>,
    pub weight: f32,
}

impl Start {
    fn new(word: &str, weight: f32, analyzer: &mut Analyzer) -> Self {
        let text = unaccented(word).replace('_', "").to_lowercase();
        let mut stems = BTreeSet::new();
        if text.len() >= MIN_CHARS_BEFORE_ENDING {
            stems.extend(with_endings(&text).map(|word| analyzer.stem(&word)));
            stems.retain(|stem| stem.len() <= text.len());
        }
        stems.insert(analyzer.stem(&text));
        Self { text, stems, weight }
    }

    /// Whether someone who typed this and no more may mean a longer word.
    fn may_be_short_for_more(&self) -> bool {
        let text = &self.text;
        let is_hash = text.len() >= MIN_HASH_CHARS && text.chars().skip(1).all(|digit| digit.is_ascii_hexdigit());
        text.chars().count() >= MIN_START_CHARS && (is_hash || !text.ends_with(char::is_numeric))
    }

    pub fn is_completed_by(&self, term: &str) -> bool {
        term.starts_with(&self.text) || self.stems.contains(term)
    }
}

#[derive(Clone, Debug)]
pub struct Query {
    pub(super) text: String,
    pub(super) terms: BTreeMap<String, Role>,
    pub(super) starts: Vec<Start>,
    pub(super) phrases: Vec<Phrase>,
    /// How many words and identifiers it has. Two characters of a script without spaces count as one.
    pub(super) words: usize,
}

impl Query {
    /// Reads `text` as plain words: no character of it is syntax.
    pub fn new(text: &str) -> Self {
        let found = terms_in(text);
        let has_only_stop_words = found.iter().all(|(_, kind, _)| *kind == Kind::Stop);
        let mut terms = BTreeMap::<String, Role>::new();
        for (term, kind, _) in &found {
            let (weight, admits) = match kind {
                Kind::Word | Kind::Identifier => (1.0, true),
                Kind::Part => (1.0, false),
                Kind::Pair => (0.3, false),
                Kind::PartPair => (0.3, true),
                Kind::Prefix => (0.5, false),
                Kind::Bigram => (0.5, true),
                Kind::Character => (0.25, false),
                Kind::Stop if has_only_stop_words => (1.0, true),
                Kind::Stop => (0.4, false),
            };
            let role = terms.entry(term.clone()).or_default();
            role.weight += weight;
            role.admits |= admits;
            role.is_literal |= !matches!(kind, Kind::Prefix | Kind::Stop);
        }
        let count = |wanted: Kind| found.iter().filter(|(_, kind, _)| *kind == wanted).count();
        let spaced_words = count(Kind::Word) + count(Kind::Identifier) + count(Kind::Stop);
        let mut starts = Vec::new();
        if spaced_words <= MAX_STARTS {
            for (_, _, span) in found.iter().filter(|(_, kind, _)| matches!(kind, Kind::Word | Kind::Identifier)) {
                starts.push(with_analyzer(|analyzer| Start::new(&text[span.clone()], COMPLETION_WEIGHT, analyzer)));
            }
            starts.retain(Start::may_be_short_for_more);
        }
        let words = spaced_words + count(Kind::Character) / 2;
        Self { text: text.into(), terms, starts, phrases: Vec::new(), words }
    }

    /// Has what stands in double quotes match as it is written. The index then only finds documents that may have the
    /// phrases: check each with [`Self::has_phrases_in`].
    pub fn with_phrases(mut self) -> Self {
        self.phrases = quoted_spans(&self.text).into_iter().filter_map(|span| Phrase::new(&self.text[span])).collect();
        for term in self.phrases.iter().flat_map(|phrase| &phrase.terms) {
            // The parts of an identifier or a stop word may be all that a phrase has.
            self.terms.entry(term.clone()).or_default().admits = true;
        }
        self
    }

    /// Takes the last word as the start of one, however short it is, unless something follows it.
    pub fn being_typed(mut self) -> Self {
        let is_word = |kind: &Kind| matches!(kind, Kind::Word | Kind::Identifier | Kind::Stop);
        let last = terms_in(&self.text).into_iter().rfind(|(_, kind, _)| is_word(kind));
        if let Some((_, _, span)) = last
            && span.end == self.text.len()
        {
            let start = with_analyzer(|analyzer| Start::new(&self.text[span], TYPED_COMPLETION_WEIGHT, analyzer));
            self.starts.retain(|other| other.text != start.text);
            self.starts.push(start);
        }
        self
    }

    /// Whether it has no word.
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn has_phrases(&self) -> bool {
        !self.phrases.is_empty()
    }

    /// Whether `text` has every phrase. It does if there are none.
    pub fn has_phrases_in(&self, text: &str) -> bool {
        self.has_phrases_before(text, text.len())
    }

    /// Whether every phrase starts within the first `bytes` of `text`.
    pub fn has_phrases_before(&self, text: &str, bytes: usize) -> bool {
        self.phrases.iter().all(|phrase| phrase.find(text).is_some_and(|start| start < bytes))
    }

    /// Has a model take the meaning from what was typed, where a rare word may have passed for a typo.
    pub fn meaning(self, typed: &Self) -> Self {
        Self { text: typed.text.clone(), ..self }
    }
}

/// Each term of `text` with its kind and its place.
pub(super) fn terms_in(text: &str) -> Vec<(String, Kind, Range<usize>)> {
    let mut found = Vec::new();
    with_analyzer(|analyzer| {
        analyzer.analyze(text, Detail::Full, |term| found.push((term.text.to_owned(), term.kind, term.span)));
    });
    found
}

/// The cosine of two texts' terms, from 0 to 1. Unlike a hit's score, it does not depend on other documents.
pub fn similarity(left: &Query, right: &Query) -> f64 {
    let dot = |left: &Query, right: &Query| -> f64 {
        let product = |(text, role): (&String, &Role)| Some(f64::from(role.weight * right.terms.get(text)?.weight));
        left.terms.iter().filter_map(product).sum()
    };
    (dot(left, right) / (dot(left, left) * dot(right, right)).sqrt().max(f64::MIN_POSITIVE)).min(1.0)
}
