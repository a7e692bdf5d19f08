//! The facts that a model is shown beside some turns, so that it can tell new from repeated and corrected.

use std::cmp::Reverse;

use foldhash::HashSet;

use crate::base::Result;
use crate::memory::claim;
use crate::memory::extract::{Candidate, KnownFact};
use crate::memory::fact::{Fact, Source};
use crate::memory::store::{Store, guesses};

const MAX_BYTES: usize = 5000;
/// What a fact's id and scope add to its line.
const LABEL_BYTES: usize = 28;
/// Of each turn. A longer one is mostly pasted, and would seem related to everything.
const MAX_SAID_BYTES: usize = 1000;

/// As many as fit: first those that share most words with `turns`, then the newest.
pub fn related_to(turns: &[&Candidate], store: &Store, workspace: Option<&str>) -> Result<Vec<KnownFact>> {
    let mut facts = Vec::new();
    for folder in store.own_and_global(workspace) {
        facts.extend(folder.facts()?.into_iter().map(|(_, fact)| (folder.scope(), fact)));
        // A guess of the rules is a fragment, which should not stand in for a model's statement.
        let by_model = guesses::live(&folder)?.into_iter().filter(|guess| guess.observation.source == Source::Derived);
        facts.extend(by_model.map(|guess| (folder.scope(), guess.observation.fact())));
    }
    facts.retain(|(_, fact)| fact.given_id.is_none());

    let starts = turns.iter().map(|turn| &turn.said[..turn.said.floor_char_boundary(MAX_SAID_BYTES)]);
    let said: HashSet<String> = starts.flat_map(claim::keywords).collect();
    let percent_said = |fact: &Fact| {
        let own = claim::keywords(&fact.text[..fact.text.floor_char_boundary(MAX_SAID_BYTES)]);
        100 * own.iter().filter(|word| said.contains(*word)).count() / own.len().max(1)
    };
    facts.sort_by_cached_key(|(_, fact)| Reverse((percent_said(fact), fact.recency())));

    let mut known = Vec::new();
    let mut room = MAX_BYTES;
    for (scope, fact) in facts {
        let shown = KnownFact::new(fact.id(), scope, &fact.statement());
        let Some(rest) = room.checked_sub(shown.text.len() + LABEL_BYTES) else { break };
        room = rest;
        known.push(shown);
    }
    Ok(known)
}
