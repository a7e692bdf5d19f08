//! A query is plain text: no character of it is syntax.

use std::collections::{BTreeMap, BTreeSet};

use super::analysis::{Analyzer, Kind, unaccented};
use super::english::with_endings;

/// A longer query is a sentence, whose words were typed in full.
const MAX_STARTS: usize = 3;
const MIN_START_CHARS: usize = 3;
/// What ends in a digit is meant as it is, as `node1` is not short for `node12`, unless it is this much of an id or hash.
const MIN_HASH_CHARS: usize = 6;
/// Of a shorter word, the last letter is seldom the start of an ending.
const MIN_CHARS_BEFORE_ENDING: usize = 5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Role {
    pub weight: f32,
    /// Whether it makes a document a hit. The others only order the hits, so an absent word finds nothing.
    pub admits: bool,
}

/// A word of the query, taken as the start of a longer one.
#[derive(Clone, Debug)]
pub(super) struct Start {
    pub text: String,
    /// Its own stem, and those that it would have with its ending complete. None is longer than the text.
    pub stems: BTreeSet<String>,
}

impl Start {
    fn new(word: &str, stem: String, analyzer: &mut Analyzer) -> Option<Self> {
        let text = unaccented(word).replace('_', "").to_lowercase();
        let is_hash = text.len() >= MIN_HASH_CHARS && text.chars().skip(1).all(|digit| digit.is_ascii_hexdigit());
        if text.chars().count() < MIN_START_CHARS || (text.ends_with(char::is_numeric) && !is_hash) {
            return None;
        }
        let endings = with_endings(&text).filter(|_| text.len() >= MIN_CHARS_BEFORE_ENDING);
        let mut stems: BTreeSet<_> = endings.map(|word| analyzer.stem(&word).to_owned()).collect();
        stems.retain(|stem| stem.len() <= text.len());
        stems.insert(stem);
        Some(Self { text, stems })
    }

    pub fn is_completed_by(&self, term: &str) -> bool {
        term.starts_with(&self.text) || self.stems.contains(term)
    }
}

#[derive(Clone, Debug)]
pub struct Query {
    pub(super) terms: BTreeMap<String, Role>,
    pub(super) starts: Vec<Start>,
    #[cfg(feature = "semantic")]
    pub(super) text: String,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let (mut analyzer, mut found, mut words) = (Analyzer::default(), Vec::new(), Vec::new());
        analyzer.analyze(text, &mut |term| {
            found.push((term.text.to_owned(), term.kind));
            words.extend((term.kind == Kind::Word).then(|| (&text[term.span], term.text.to_owned())));
        });
        if words.len() + found.iter().filter(|(_, kind)| *kind == Kind::Stop).count() > MAX_STARTS {
            words.clear();
        }
        let starts = words.into_iter().filter_map(|(word, stem)| Start::new(word, stem, &mut analyzer)).collect();
        let only_stop_words = found.iter().all(|(_, kind)| *kind == Kind::Stop);
        let mut terms = BTreeMap::<String, Role>::new();
        for (text, kind) in found {
            let (weight, admits) = match kind {
                Kind::Word => (1.0, true),
                Kind::Part => (1.0, false),
                Kind::Pair => (0.3, false),
                Kind::PartPair => (0.3, true),
                Kind::Prefix => (0.5, false),
                Kind::Bigram => (0.5, true),
                Kind::Character => (0.25, false),
                Kind::Stop if only_stop_words => (1.0, true),
                Kind::Stop => (0.4, false),
            };
            let role = terms.entry(text).or_default();
            role.weight += weight;
            role.admits |= admits;
        }
        Self {
            terms,
            starts,
            #[cfg(feature = "semantic")]
            text: text.into(),
        }
    }
}

/// The cosine of two texts' terms, from 0 to 1. Unlike a hit's score, it does not depend on other documents.
pub fn similarity(left: &Query, right: &Query) -> f64 {
    let dot = |left: &Query, right: &Query| -> f64 {
        let product = |(text, role): (&String, &Role)| Some(f64::from(role.weight * right.terms.get(text)?.weight));
        left.terms.iter().filter_map(product).sum()
    };
    (dot(left, right) / (dot(left, left) * dot(right, right)).sqrt().max(f64::MIN_POSITIVE)).min(1.0)
}
