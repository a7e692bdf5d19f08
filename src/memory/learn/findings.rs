//! Turning what was found in past turns into guesses: one for each fact, with the number of times that it was said.

use foldhash::HashSet;

use super::PastTurn;
use crate::base::Result;
use crate::memory::extract::{self, Extracted};
use crate::memory::fact::Scope;
use crate::memory::observation::Observation;
use crate::memory::provenance::Provenance;
use crate::memory::store::{Folder, SET_ASIDE, guesses};
use crate::memory::view::Memory;
use crate::secrets;
use crate::session::SessionId;

/// Of the turn that stands as the quotation for what the rules found.
const MAX_QUOTE_CHARS: usize = 400;

/// What memory holds while one batch is taken in.
pub struct Findings<'a> {
    folder: &'a Folder,
    /// The ids and texts of the facts, and of what the user has set aside. None of those needs a review.
    decided: Vec<(String, String)>,
    /// Each with the name of its file.
    guesses: Vec<(String, Observation)>,
    /// The file of a guess, and a turn that has been counted for it.
    counted: HashSet<(String, SessionId, u64)>,
}

impl<'a> Findings<'a> {
    pub fn load(memory: &Memory, folder: &'a Folder) -> Result<Self> {
        let mut decided = Vec::new();
        for visible in memory.visible() {
            let set_aside = visible.observations(&[SET_ASIDE])?.into_iter().map(|file| file.observation.fact());
            let facts = visible.facts()?.into_iter().map(|(_, fact)| fact);
            decided.extend(facts.chain(set_aside).map(|fact| (fact.id(), fact.text)));
        }
        let guesses = guesses::live(folder)?.into_iter().map(|file| (file.name, file.observation)).collect();
        Ok(Self { folder, decided, guesses, counted: HashSet::default() })
    }

    /// Saves what was found in `turn`, which is one of `batch`. Returns whether that is a new guess.
    pub fn add(&mut self, found: Extracted, turn: &PastTurn, batch: &[PastTurn], is_by_model: bool) -> Result<bool> {
        let is_same =
            |id: &str, text: &str| found.repeats.as_deref() == Some(id) || guesses::say_the_same(text, &found.text);
        // A saved conversation has a mask where a secret was.
        let has_secret = found.text.contains("[redacted]") || secrets::contains(&found.text);
        if has_secret || self.decided.iter().any(|(id, text)| is_same(id, text)) {
            return Ok(false);
        }
        let new = observation(&found, turn, is_by_model);
        let earlier = self.guesses.iter().position(|(_, guess)| is_same(&guess.fact().id(), &guess.text));
        let (name, mut guess) = match earlier {
            Some(position) => self.guesses.remove(position),
            None => (guesses::new_name(&new), new.clone()),
        };
        if let Some(position) = self.guesses.iter().position(|(_, old)| Some(old.fact().id()) == found.replaces) {
            guesses::remove(self.folder, &self.guesses.remove(position).0)?;
        }
        let source = (guess.provenance.session.clone(), guess.provenance.turn);
        for other in batch {
            // A model names a fact once, however many turns of its batch say it.
            let says_it = std::ptr::eq(other, turn) || (is_by_model && extract::is_said_in(&found, &other.candidate));
            let is_source = source == (Some(other.conversation.to_string()), Some(other.number));
            if says_it && !is_source && self.counted.insert((name.clone(), other.conversation, other.number)) {
                guess.provenance.repeats += 1;
            }
        }
        // A guess that a hook made would expire, and has no quotation.
        let mut name = name;
        if !guess.provenance.learned {
            guesses::remove(self.folder, &name)?;
            guess = new;
            name = guesses::new_name(&guess);
        }
        guesses::replace(self.folder, &name, &guess)?;
        self.guesses.push((name, guess));
        Ok(earlier.is_none())
    }
}

fn observation(found: &Extracted, turn: &PastTurn, is_by_model: bool) -> Observation {
    let from = Provenance {
        turn: Some(turn.number),
        // It was said then, so it must not pass for a correction of what was said since.
        order: turn.time.as_millisecond().try_into().ok(),
        learned: true,
        long_prompt: turn.candidate.is_long(),
        wants_global: found.scope == Scope::Global,
        replaces: found.replaces.clone(),
        ..Provenance::new(&turn.host, &turn.conversation.to_string())
    };
    let mut observation = found.observation(turn.time, &from);
    if !is_by_model {
        let said = &turn.candidate.said;
        let quote = if said.chars().count() <= MAX_QUOTE_CHARS { said } else { &found.text };
        observation.quote = Some(quote.clone());
    }
    observation
}
