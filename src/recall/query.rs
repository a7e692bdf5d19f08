//! A query is plain text: no character of it is syntax.

use std::collections::BTreeMap;

use super::analysis::{Analyzer, Kind};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Role {
    pub weight: f32,
    /// Whether it makes a document a hit. The others only order the hits, so an absent word finds nothing.
    pub admits: bool,
}

#[derive(Clone, Debug)]
pub struct Query {
    pub(super) terms: BTreeMap<String, Role>,
    #[cfg(feature = "semantic")]
    pub(super) text: String,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let mut found = Vec::new();
        Analyzer::default().analyze(text, &mut |term| found.push((term.text.to_owned(), term.kind)));
        let only_stop_words = found.iter().all(|(_, kind)| *kind == Kind::Stop);
        let mut terms = BTreeMap::<String, Role>::new();
        for (text, kind) in found {
            let (weight, admits) = match kind {
                Kind::Word => (1.0, true),
                Kind::Part => (1.0, false),
                Kind::Pair => (0.3, false),
                Kind::PartPair => (0.3, true),
                Kind::Prefix => (0.4, false),
                Kind::Bigram => (0.5, true),
                Kind::Character => (0.3, false),
                Kind::Stop if only_stop_words => (1.0, true),
                Kind::Stop => (0.3, false),
            };
            let role = terms.entry(text).or_default();
            role.weight += weight;
            role.admits |= admits;
        }
        Self {
            terms,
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
