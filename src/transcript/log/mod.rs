//! The logs that hosts keep of their sessions.
//!
//! [`find`] lists the logs in a folder, and [`sessions`] the sessions in a log. A host's file decodes each record by
//! itself. [`LogFile`] adds what only several records show, such as a rewind, and can go on where it last stopped.

mod assembly;
mod file;
mod find;
mod fingerprint;
pub(super) mod json;
mod lines;
pub(super) mod markup;
mod queue;
mod record;
mod session;
mod turns;

use std::path::{Path, PathBuf};

use serde_json::Value;

pub(super) use self::file::records_alone;
pub use self::file::{LogFile, Position, Skipped};
pub use self::find::{find, usual_places};
pub use self::json::parse as parse_json;
pub(super) use self::queue::QueueChange;
pub(super) use self::record::{Cue, Link};
pub use self::record::{Header, Item, Parent, Record};
pub use self::session::{LoggedSession, sessions};
use super::HOSTS;

/// How one host keeps its logs.
pub(super) struct LogFormat {
    /// Every folder or database that may hold this user's logs.
    pub places: fn() -> Vec<PathBuf>,
    /// Whether a file among the logs is to be passed over, though it is named like one.
    pub is_passed_over: fn(&Path) -> bool,
    pub decode: fn(&Value) -> Option<Record>,
    /// What the host keeps about a log in other files. The flag says that the log is read from its start.
    pub kept_elsewhere: fn(&Path, bool) -> Vec<Item>,
}

/// Decodes one record by itself. `None` if it is no record of any host. A host's bookkeeping has no items.
pub fn decode(record: &Value) -> Option<Record> {
    HOSTS.iter().find_map(|host| (host.log.decode)(record))
}

#[cfg(test)]
mod tests;
