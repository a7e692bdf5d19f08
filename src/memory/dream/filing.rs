//! Consolidation by rules: a repeat merges, a correction supersedes, and anything else joins its topic.

use foldhash::HashMap;

use crate::memory::claim::{Certainty, Claim, ClaimIndex, Correction};
use crate::memory::fact::{Fact, Source, Trust};
use crate::memory::observation::Observation;
use crate::memory::repeat;
use crate::memory::store::draft::{Draft, Place};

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
    by_key: HashMap<String, Place>,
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
        known.learn(place, repeat::key(&fact.text), Claim::of(&fact.text));
    }
    for observation in observations.filter(|observation| !observation.text.is_empty()) {
        let (fact, claim) = (observation.fact(), Claim::of(&observation.text));
        let mut corrected = known.corrected_by(&claim, draft, reach);
        // One that arrives late may itself be the stale one, and an agent does not overrule the user. Both stay.
        corrected.retain(|(number, _)| {
            draft.fact(known.claims[*number].0).is_some_and(|old| {
                let is_late = observation.recency().is_some_and(|new| old.recency() > Some(new));
                !is_late && (fact.trust() != Trust::Agent || old.trust() == Trust::Agent)
            })
        });
        let topic =
            corrected.first().map_or(&*observation.topic, |(number, _)| draft.topic_at(known.claims[*number].0));
        let topic = topic.to_owned();
        for (number, correction) in corrected {
            known.supersede(number, correction.remainder, draft);
            filed.superseded += 1;
        }
        let key = repeat::key(&fact.text);
        if let Some(&place) = known.by_key.get(&key) {
            if let Some(merged) = draft.fact(place).and_then(|old| said_again(old, fact)) {
                draft.update(place, merged);
            }
            filed.merged += 1;
        } else if !is_stated(draft, &fact.text) {
            known.learn(draft.push(&topic, fact), key, claim);
        }
    }
    filed
}

/// `old` as it is after its repeat `new`, if that changes it.
fn said_again(old: &Fact, new: Fact) -> Option<Fact> {
    // What a hand wrote stays as it was written.
    let is_agents_echo = new.trust() == Trust::Agent && old.trust() != Trust::Agent;
    if old.date.is_none() || is_agents_echo || (new.trust(), new.recency()) < (old.trust(), old.recency()) {
        return None;
    }
    let (before, mut provenance) = (&old.provenance, new.provenance.clone());
    let is_said_again = new.source != Source::Agent
        && provenance.order != before.order
        && (provenance.session.is_none() || provenance.session != before.session);
    provenance.repeats = provenance.repeats.max(before.repeats + u32::from(is_said_again));
    provenance.requested |= before.requested || (old.source == Source::Manual && new.source != Source::Manual);
    provenance.reviewed |= before.reviewed;
    Some(Fact { text: old.text.clone(), provenance, ..new })
}

impl Known {
    fn learn(&mut self, place: Place, key: String, claim: Claim) {
        self.index.insert(self.claims.len(), &claim);
        self.by_key.insert(key, place);
        self.claims.push((place, Some(claim)));
    }

    fn supersede(&mut self, number: usize, remainder: Option<String>, draft: &mut Draft) {
        let place = self.claims[number].0;
        self.claims[number].1 = None;
        let Some(old) = draft.fact(place).cloned() else { return };
        self.by_key.remove(&repeat::key(&old.text));
        match remainder {
            Some(text) => {
                self.learn(place, repeat::key(&text), Claim::of(&text));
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
