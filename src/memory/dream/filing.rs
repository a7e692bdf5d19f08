//! Consolidation by rules: a repeat merges, a correction supersedes, and anything else joins its topic.

use foldhash::HashMap;

use crate::memory::claim::{Certainty, Claim, ClaimIndex, Correction};
use crate::memory::fact::{Fact, Source, Trust};
use crate::memory::observation::Observation;
use crate::memory::repeat;
use crate::memory::store::draft::{Draft, Place};

/// About how many pairs of facts one batch compares. In a huge batch each fact meets only its latest neighbours.
const COMPARISONS: usize = 1_000_000;

/// What became of a batch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filed {
    pub merged: usize,
    pub superseded: usize,
}

/// The facts that rules may touch: those without a given id.
#[derive(Default)]
struct Known {
    by_key: HashMap<String, Place>,
    /// A fact that was superseded has no claim any more.
    claims: Vec<(Place, Option<Claim>)>,
    index: ClaimIndex,
}

/// Files `observations`, oldest first. `is_stated` knows of repeats that the rules cannot see.
pub fn file(draft: &mut Draft, observations: &[&Observation], is_stated: impl Fn(&Draft, &str) -> bool) -> Filed {
    let mut filed = Filed::default();
    if observations.is_empty() {
        return filed;
    }
    let reach = COMPARISONS / observations.len();
    let mut known = Known::default();
    for (place, fact) in draft.facts().filter(|(_, fact)| fact.given_id.is_none()) {
        known.insert(place, fact);
    }
    for observation in observations.iter().filter(|observation| !observation.text.is_empty()) {
        let fact = observation.fact();
        let claim = Claim::of_fact(&fact);
        let mut corrected = known.corrected_by(&fact, &claim, draft, reach);
        corrected
            .retain(|(number, _)| draft.fact(known.place(*number)).is_some_and(|old| may_supersede(observation, old)));
        let topic = match corrected.first() {
            Some((number, _)) => draft.topic_at(known.place(*number)).to_owned(),
            None => observation.topic.clone(),
        };
        for (number, correction) in corrected {
            known.supersede(number, correction.remainder, draft);
            filed.superseded += 1;
        }
        let key = repeat::key(&fact.text);
        if let Some(&place) = known.by_key.get(&key) {
            if let Some(old) = draft.fact(place) {
                draft.update(place, said_again(old, fact));
            }
            filed.merged += 1;
        } else if !is_stated(draft, &fact.text) {
            known.insert_claim(draft.push(&topic, fact), key, claim);
        }
    }
    filed
}

/// An observation that arrives late may itself be the stale one, and an agent does not overrule the user.
fn may_supersede(new: &Observation, old: &Fact) -> bool {
    let is_late = new.recency().is_some_and(|new| old.recency() > Some(new));
    !is_late && (new.fact().trust() != Trust::Agent || old.trust() == Trust::Agent)
}

/// `old` as it is after its repeat `new`.
fn said_again(old: &Fact, new: Fact) -> Fact {
    let is_agents_echo = new.trust() == Trust::Agent && old.trust() != Trust::Agent;
    let is_weaker = (new.trust(), new.recency()) < (old.trust(), old.recency());
    // What a hand wrote has no date, and stays as it was written.
    if old.date.is_none() || is_agents_echo || is_weaker {
        return old.clone();
    }
    let before = &old.provenance;
    let mut provenance = new.provenance.clone();
    let is_said_again = new.source != Source::Agent
        && provenance.order != before.order
        && (provenance.session.is_none() || provenance.session != before.session);
    provenance.repeats = provenance.repeats.max(before.repeats + u32::from(is_said_again));
    provenance.requested |= before.requested || (old.source == Source::Manual && new.source != Source::Manual);
    provenance.reviewed |= before.reviewed;
    provenance.qualified |= before.qualified;
    provenance.replaces = provenance.replaces.or_else(|| before.replaces.clone());
    Fact { text: old.text.clone(), provenance, ..new }
}

impl Known {
    fn insert(&mut self, place: Place, fact: &Fact) {
        self.insert_claim(place, repeat::key(&fact.text), Claim::of_fact(fact));
    }

    fn insert_claim(&mut self, place: Place, key: String, claim: Claim) {
        self.index.insert(self.claims.len(), &claim);
        self.by_key.insert(key, place);
        self.claims.push((place, Some(claim)));
    }

    fn place(&self, number: usize) -> Place {
        self.claims[number].0
    }

    fn supersede(&mut self, number: usize, remainder: Option<String>, draft: &mut Draft) {
        let place = self.claims[number].0;
        self.claims[number].1 = None;
        let Some(old) = draft.fact(place).cloned() else { return };
        self.by_key.remove(&repeat::key(&old.text));
        match remainder {
            Some(text) => {
                let rest = Fact { text, ..old };
                self.insert(place, &rest);
                draft.replace(place, rest);
            }
            None => draft.retire(place),
        }
    }

    /// The fact that `new` names as the one it replaces, or else those that its claim corrects.
    fn corrected_by(&self, new: &Fact, claim: &Claim, draft: &Draft, reach: usize) -> Vec<(usize, Correction)> {
        if let Some(id) = &new.provenance.replaces {
            let is_named = |(place, claim): &(Place, Option<Claim>)| {
                claim.is_some() && draft.fact(*place).is_some_and(|old| old.id() == *id && old.text != new.text)
            };
            if let Some(number) = self.claims.iter().position(is_named) {
                return vec![(number, Correction { certainty: Certainty::Certain, remainder: None })];
            }
        }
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
