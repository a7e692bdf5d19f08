//! Conversations, kept as pages.
//!
//! Each save writes what is new as one more saved output, a *part*, and adds a line to the conversation's journal.
//! So indexing, expiry and the size limit are those of all outputs, and an id and its line numbers hold as it grows.

mod import;
mod journal;
mod notes;
mod read;
mod save;
mod settings;
mod text;

use anyhow::{Context, Result};

pub use self::import::{Imported, import};
use self::journal::Journal;
pub use self::notes::{note_after_compaction, note_for_new_session};
pub use self::read::{open, read};
pub use self::save::{Saved, note_activity, save_log, save_records};
pub use self::settings::Settings;
use crate::base::home::Home;
use crate::outputs::Store;
use crate::search::discard_output_indexes;
pub use crate::session::ConversationId;
use crate::session::card::{self, Card};

/// What statistics and a part's origin call a conversation.
const TOOL: &str = "conversation";

/// Whether any of its text is in the store.
pub fn exists(home: &Home, id: ConversationId) -> bool {
    let store = Store::new(home);
    store.of_session(&id.to_string()).into_iter().rev().any(|part| store.listing(part).is_some())
}

/// Removes the text, the title and the words in the search index. Nothing more of the session is ever saved.
pub fn delete(home: &Home, id: ConversationId) -> Result<()> {
    if !journal::path(home, id).exists() && Card::load(home, id).is_none() {
        return Err(read::absent(home, id).into());
    }
    let remove = || -> Result<()> {
        let _lock = Journal::lock(home, id)?;
        let store = Store::new(home);
        // The pins also name a part whose save was killed before it reached the journal.
        let mut parts = store.of_session(&id.to_string());
        parts.extend(Journal::load(home, id)?.parts().map(|(part, _)| part));
        parts.sort();
        parts.dedup();
        parts.into_iter().try_for_each(|part| store.remove(part))?;
        discard_output_indexes(home)?;
        card::delete(home, id)?;
        Ok(journal::remove(home, id)?)
    };
    remove().with_context(|| format!("cannot delete {id}"))
}
