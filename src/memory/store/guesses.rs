//! Guesses: what was found in a conversation, but cannot be vouched for. Each is a file of its own, so saving one needs no lock.

use std::fs;

use jiff::{SignedDuration, Timestamp};

use super::{Folder, GUESSES, Pending};
use crate::base::{At, Result, files};
use crate::memory::claim::Terms;
use crate::memory::fact::Source;
use crate::memory::observation::{self, Observation};
use crate::memory::repeat;

const LIFE: SignedDuration = SignedDuration::from_hours(30 * 24);
/// Of each text's terms, the share that the other needs for the two to say the same.
const MIN_SHARED_TERMS: f64 = 0.75;
/// Ends the name of a guess from a past conversation. That is read only once, so its guesses wait for as long as it takes.
pub const LEARNED_ENDING: &str = "-learned.md";

pub fn put(folder: &Folder, guess: &Observation) -> Result<()> {
    replace(folder, &new_name(guess), guess)
}

pub fn new_name(guess: &Observation) -> String {
    observation::unique_stem() + if guess.provenance.learned { LEARNED_ENDING } else { ".md" }
}

pub fn replace(folder: &Folder, name: &str, guess: &Observation) -> Result<()> {
    let path = folder.file(GUESSES, name);
    files::replace_file(&path, guess.render().as_bytes()).at(&path)
}

/// Whether the guess in the file of this name is too old. One from the future was made by a clock that was ahead.
pub fn is_expired(name: &str) -> bool {
    let is_old = |made| Timestamp::now().duration_since(made).abs() > LIFE;
    !name.ends_with(LEARNED_ENDING) && observation::time_in(name).is_some_and(is_old)
}

/// Those that have not expired, oldest first.
pub fn live(folder: &Folder) -> Result<Vec<Pending>> {
    let mut guesses = folder.observations(&[GUESSES])?;
    guesses.retain(|guess| !is_expired(&guess.name));
    Ok(guesses)
}

pub fn remove_expired(folder: &Folder) -> Result<()> {
    for (name, _) in folder.files(GUESSES, ".md")? {
        if is_expired(&name) {
            remove(folder, &name)?;
        }
    }
    Ok(())
}

pub fn remove(folder: &Folder, name: &str) -> Result<()> {
    let path = folder.file(GUESSES, name);
    fs::remove_file(&path).if_present(&path).map(drop)
}

/// Whether two things that the user typed say the same. People seldom repeat themselves word for word.
pub fn say_the_same(one: &str, other: &str) -> bool {
    let ones = Terms::of(one);
    let others = Terms::of(other);
    repeat::key(one) == repeat::key(other)
        || ones.share_in(&others).min(others.share_in(&ones)) >= MIN_SHARED_TERMS
            && ones.is_restated_by(&others)
            && others.is_restated_by(&ones)
            // With one word in the place of another, it is a different rule.
            && ones.share_in(&others).max(others.share_in(&ones)) == 1.0
}

/// Whether the user, saying `again`, vouches for the earlier guess.
pub fn is_confirmed_by(earlier: &Observation, again: &Observation) -> bool {
    let first = &earlier.provenance;
    let second = &again.provenance;
    let is_another_session = first.session.is_some() && second.session.is_some() && first.session != second.session;
    // A model's statement that the user's words do not support is no more theirs for coming twice.
    let is_users = |guess: &Observation| guess.source == Source::User || guess.quote.is_some();
    // What `learn` found names its session by another id, so it may be this very turn.
    is_another_session
        && !first.learned
        && !first.long_prompt
        && !second.long_prompt
        && is_users(earlier)
        && is_users(again)
}
