//! Choosing a session by the start of its id.

use super::listing::sessions;
use crate::base::home::Home;
use crate::base::{Error, Result};

const MIN_PREFIX_CHARS: usize = 3;
/// An id of this length was made by a host, so a name that leaves much of it off is no name of its own.
const GENERATED_ID_CHARS: usize = 20;
const MIN_LEFT_OFF_CHARS: usize = 8;

/// The scope of the one stored session that `name` abbreviates, if no session has that very name.
///
/// A command that `may_create` a session abbreviates only generated ids: `build` is a new name beside `build-arm`.
pub fn abbreviated_session(home: &Home, name: &str, may_create: bool) -> Result<Option<String>> {
    if name.chars().count() < MIN_PREFIX_CHARS {
        return Ok(None);
    }
    let mut sessions = sessions(home)?;
    if sessions.iter().any(|stored| stored.session == name || stored.scope == name) {
        return Ok(None);
    }
    sessions.retain(|stored| {
        stored.session.strip_prefix(name).is_some_and(|rest| {
            let is_generated = stored.session.len() >= GENERATED_ID_CHARS && rest.len() >= MIN_LEFT_OFF_CHARS;
            // `run-1` is not short for `run-10`.
            let is_counted = name.ends_with(char::is_numeric) && rest.chars().all(char::is_numeric);
            is_generated || !(may_create || is_counted)
        })
    });
    if let [first, second, ..] = &sessions[..] {
        let first = &first.scope;
        let second = &second.scope;
        let message = format!("{name:?} starts the ids of both {first} and {second}");
        return Err(Error::invalid(message).with_hint("give more of it"));
    }
    Ok(sessions.pop().map(|stored| stored.scope))
}
