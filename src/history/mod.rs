//! Conversations: saving them from a host's records, reading them back, and the brief from which work can go on.
//!
//! A conversation is one file in its session's folder, and stays until the user deletes it. It only grows, so its
//! line numbers hold for good. A fork does not store the turns that it copied, but points to them.

mod brief;
mod calls;
mod changes;
mod conversation;
mod entry;
mod expired;
mod file;
mod for_model;
mod forks;
mod hidden;
mod import;
mod list;
mod old_format;
mod print;
pub mod private;
mod records;
mod remove;
mod save;
mod saver;
mod settings;
mod state;
mod text;
mod title;

use std::io;

pub use self::changes::{changed_since, position};
pub use self::conversation::{ChangedFile, Conversation, open};
pub use self::entry::{Entry, EntryKind};
pub use self::expired::open_output;
pub use self::for_model::{AFTER_SUMMARY_BYTES, brief_for_compaction, note_after_compaction, note_for_new_session};
pub use self::hidden::{Hidden, hides_words};
pub use self::import::{Imported, import};
pub use self::list::{Filter, Project, Session, disk_bytes, exists, ids, list, resolve, session};
pub use self::print::{Form, View, read, read_view};
pub use self::remove::{delete, remove_all};
pub use self::save::{note_activity, save_log, save_records};
pub use self::settings::Settings;
use crate::base::home::Home;
use crate::base::{Error, ErrorKind};
use crate::session::SessionId;

/// The error for a conversation whose file cannot be read.
fn unreadable(home: &Home, id: SessionId, cause: &io::Error) -> Error {
    let path = file::path(home, id);
    match cause.kind() {
        io::ErrorKind::Unsupported => {
            Error::new(ErrorKind::Storage, format!("{id} was saved by a newer ctxkit")).with_hint("upgrade ctxkit")
        }
        io::ErrorKind::InvalidData => Error::damaged(&path, "a part of it cannot be unpacked")
            .with_hint("`zstd -dc` on it prints what is left; move it away to save the conversation anew"),
        _ => Error::io(&path, cause),
    }
}
