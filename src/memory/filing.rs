//! Consolidation by rules: a repeat merges, a correction supersedes, and anything else joins its topic.

use foldhash::HashMap;

use super::claim::{self, Certainty, Claim, ClaimIndex, Correction};
use super::draft::{Draft, Place};
use super::fact::Fact;
use super::observation::Observation;

/// About how many pairs of facts one batch compares. In a huge batch each fact meets only its latest neighbours.
const COMPARISONS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Filed {
    pub merged: usize,
    pub superseded: usize,
}

/// The facts that rules may touch: those without a given id.
#[derive(Default)]
struct Known {
    by_fingerprint: HashMap<String, Place>,
    claims: Vec<(Place, Option<Claim>)>,
    index: ClaimIndex,
}

/// Files `observations`, oldest first. `is_stated` knows of repeats that the rules cannot see.
pub fn file<'a>(
    draft: &mut Draft,
    observations: impl ExactSizeIterator<Item = &'a Observation>,
    is_stated: impl Fn(&Draft, &str) -> bool,
) -> Filed {
    let (mut known, mut filed) = (Known::default(), Filed::default());
    if observations.len() == 0 {
        return filed;
    }
    let reach = COMPARISONS / observations.len();
    for (place, fact) in draft.facts().filter(|(_, fact)| fact.given_id.is_none()) {
        known.learn(place, claim::fingerprint(&fact.text), Claim::of(&fact.text));
    }
    for observation in observations.filter(|observation| !observation.text.is_empty()) {
        let (fact, claim) = (observation.fact(), Claim::of(&observation.text));
        let corrected = known.corrected_by(&claim, draft, reach);
        let is_newer =
            |(number, _): &(usize, _)| draft.fact(known.claims[*number].0).is_some_and(|it| it.date > fact.date);
        if fact.date.is_some() && corrected.iter().any(is_newer) {
            // It arrived late, and is itself the stale one.
            draft.archive(observation.clone());
            filed.superseded += 1;
            continue;
        }
        let topic =
            corrected.first().map_or(&*observation.topic, |(number, _)| draft.topic_at(known.claims[*number].0));
        let topic = topic.to_owned();
        for (number, correction) in corrected {
            known.supersede(number, correction.remainder, draft);
            filed.superseded += 1;
        }
        let fingerprint = claim::fingerprint(&fact.text);
        if known.by_fingerprint.contains_key(&fingerprint) {
            filed.merged += 1;
        } else if !is_stated(draft, &fact.text) {
            known.learn(draft.push(&topic, fact), fingerprint, claim);
        }
    }
    filed
}

impl Known {
    fn learn(&mut self, place: Place, fingerprint: String, claim: Claim) {
        self.index.insert(self.claims.len(), &claim);
        self.by_fingerprint.insert(fingerprint, place);
        self.claims.push((place, Some(claim)));
    }

    fn supersede(&mut self, number: usize, remainder: Option<String>, draft: &mut Draft) {
        let place = self.claims[number].0;
        self.claims[number].1 = None;
        let Some(old) = draft.fact(place).cloned() else { return };
        self.by_fingerprint.remove(&claim::fingerprint(&old.text));
        match remainder {
            Some(text) => {
                self.learn(place, claim::fingerprint(&text), Claim::of(&text));
                draft.replace(place, Fact { text, ..old });
            }
            None => draft.retire(place),
        }
    }

    fn corrected_by(&self, claim: &Claim, draft: &Draft, reach: usize) -> Vec<(usize, Correction)> {
        let judge = |number: usize| {
            let (place, old) = &self.claims[number];
            Some((number, claim.corrects(old.as_ref()?, &draft.fact(*place)?.text)?))
        };
        let mut corrected: Vec<_> = self.index.near(claim, reach).into_iter().filter_map(judge).collect();
        if corrected.len() > 1 {
            corrected.retain(|(_, correction)| correction.certainty == Certainty::Certain);
        }
        corrected
    }
}
