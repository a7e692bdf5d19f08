//! Guesses: what the rules found but cannot vouch for. Each is a file of its own, so saving one needs no lock.

use std::fs;

use jiff::{SignedDuration, Timestamp};

use super::{Folder, GUESSES, Pending};
use crate::base::{At, Result};
use crate::memory::claim::Terms;
use crate::memory::observation::{self, Observation};
use crate::memory::repeat;

const LIFE: SignedDuration = SignedDuration::from_hours(30 * 24);
/// Of each text's terms, the share that the other needs for the two to say the same.
const MIN_SHARED_TERMS: f64 = 0.75;

/// Goes by the time in the name of the guess's file. One from the future was made by a clock that was ahead.
pub fn is_expired(name: &str) -> bool {
    observation::time_in(name).is_some_and(|made| Timestamp::now().duration_since(made).abs() > LIFE)
}

/// Those that have not expired, oldest first.
pub fn live(folder: &Folder) -> Result<Vec<Pending>> {
    let mut guesses = folder.observations(&[GUESSES])?;
    guesses.retain(|guess| !is_expired(&guess.name));
    Ok(guesses)
}

pub fn remove_expired(folder: &Folder) -> Result<()> {
    folder
        .files(GUESSES, ".md")?
        .iter()
        .filter(|(name, _)| is_expired(name))
        .try_for_each(|(name, _)| remove(folder, name))
}

pub fn remove(folder: &Folder, name: &str) -> Result<()> {
    let path = folder.file(GUESSES, name);
    fs::remove_file(&path).if_present(&path).map(drop)
}

/// Whether two things that the user typed say the same. People seldom repeat themselves word for word.
pub fn say_the_same(one: &str, other: &str) -> bool {
    let (ones, others) = (Terms::of(one), Terms::of(other));
    repeat::key(one) == repeat::key(other)
        || ones.share_in(&others).min(others.share_in(&ones)) >= MIN_SHARED_TERMS
            && ones.is_restated_by(&others)
            && others.is_restated_by(&ones)
            // With one word in the place of another, it is a different rule.
            && ones.share_in(&others).max(others.share_in(&ones)) == 1.0
}

/// Whether the user, saying `again`, vouches for the earlier guess.
pub fn is_confirmed_by(earlier: &Observation, again: &Observation) -> bool {
    let (first, second) = (&earlier.provenance, &again.provenance);
    let is_another_session = first.session.is_some() && second.session.is_some() && first.session != second.session;
    is_another_session && !first.long_prompt && !second.long_prompt
}
