//! Forgetting that can be undone: the fact leaves its topic, and waits in a folder that nothing injects or searches.

use super::draft::Draft;
use super::{CONFLICTS, Folder, GUESSES, INBOX, Lock, SET_ASIDE, index_file};
use crate::base::Result;
use crate::memory::fact::Fact;
use crate::memory::observation::Observation;
use crate::memory::repeat;
use crate::memory::store;

/// Sets aside a fact or a guess, and its repeats that wait in the inbox. `quote` is that of a guess.
pub fn put(lock: &Lock, folder: &Folder, topic: &str, fact: &Fact, is_guess: bool, quote: Option<&str>) -> Result<()> {
    let mut copy = Observation { quote: quote.map(Into::into), ..Observation::of(fact, topic) };
    copy.provenance.was_guess = is_guess;
    // The copy comes first: if this is cut short, the fact is in both places.
    folder.put(SET_ASIDE, &copy)?;
    remove(lock, folder, fact, is_guess)
}

/// Removes the fact from the topics and the inbox, or the guess from the guesses.
pub fn remove(lock: &Lock, folder: &Folder, fact: &Fact, is_guess: bool) -> Result<()> {
    let mut draft = Draft::open(lock, folder)?;
    let places = draft.facts().filter(|(_, it)| !is_guess && it.id() == fact.id()).map(|(place, _)| place);
    for place in places.collect::<Vec<_>>() {
        draft.remove(place);
    }
    draft.commit(Vec::new())?;
    let sentence = repeat::sentence(&fact.text);
    for waiting in folder.observations(if is_guess { &[GUESSES] } else { &[CONFLICTS, INBOX] })? {
        if fact.given_id.is_none() && repeat::sentence(&waiting.observation.text) == sentence {
            store::remove_file(lock, &folder.file(waiting.dir, &waiting.name))?;
        }
    }
    index_file::write(lock, folder)
}
