//! One identity, one place and one lifetime for all that belongs to a session.
//!
//! A session's folder holds its card, its conversation and whatever other features keep for it. The conversation and
//! its card last until they are deleted. The rest goes when the session has been idle.

mod card;
mod folder;
mod id;

use std::path::Path;

pub use self::card::{Card, TitleSource, cards};
pub use self::folder::{BRIEF, CONVERSATION, PINS, RECORDS};
pub use self::folder::{delete, folder, folders, is_idle, lock, root, sweep, was_deleted};
pub use self::id::SessionId;
use crate::transcript::Host;

/// A session, as a hook knows it.
#[derive(Clone, Copy, Debug)]
pub struct SessionRef<'a> {
    pub host: &'static Host,
    /// The host's own id.
    pub id: &'a str,
    pub cwd: &'a Path,
}

impl SessionRef<'_> {
    pub fn session_id(&self) -> SessionId {
        SessionId::of(self.host.name, self.id)
    }
}
