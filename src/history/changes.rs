//! Which conversations have changed, for the search index.

use crate::base::home::Home;
use crate::outputs::Journal;
use crate::session::{self, SessionId};

/// The position before the first change.
const START: &str = "start";

/// A short text that differs after every change to a conversation.
pub fn position(home: &Home) -> String {
    journal(home).position().unwrap_or_else(|| START.into())
}

/// The conversations that have grown, were renamed or have gone since `position` was taken.
/// `None` if that cannot be told, and all must be looked at.
pub fn changed_since(home: &Home, position: &str) -> Option<Vec<SessionId>> {
    journal(home).changed_since(position)
}

pub(super) fn journal(home: &Home) -> Journal {
    Journal(session::root(home).join("journal"))
}
