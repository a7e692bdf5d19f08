//! Deleting a conversation, and letting one expire.

use std::io;

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::conversation::{absent, stored_state};
use super::file::{self, Contents};
use super::{Settings, changes, old_format};
use crate::base::home::Home;
use crate::base::{Lock, config, files};
use crate::outputs::{self, Store};
use crate::session::{self, Card, SessionId};

/// Removes a session's text, title, outputs and held prompts. Nothing more of it is ever saved.
///
/// The caller has the search index purged.
pub fn delete(home: &Home, id: SessionId) -> Result<()> {
    let card = Card::load(home, id);
    let is_stored = file::path(home, id).exists() || Store::new(home).old_journal_path(id).exists();
    if card.is_none() && (!is_stored || session::was_deleted(home, id)) {
        return Err(absent(home, id).into());
    }
    let remove = || -> Result<()> {
        let lock = session::lock(home, id)?;
        if let Some(card) = card {
            Store::new(home).remove_of_session(&card.session)?;
        }
        remove_text(&lock, home, id)?;
        remove_briefs(home)?;
        session::delete(&lock, home, id)?;
        Ok(changes::journal(home).add(id)?)
    };
    remove().with_context(|| format!("cannot delete {id}"))
}

/// Removes the text and the title of every conversation. What their sessions say from now on is saved.
pub fn remove_all(home: &Home) -> Result<()> {
    for (id, _) in session::cards(home) {
        let lock = session::lock(home, id)?;
        remove_text(&lock, home, id)?;
        if let Some(mut card) = Card::load(home, id) {
            card.title.clear();
            card.title_source = session::TitleSource::StandIn;
            card.lines = 0;
            card.store(&lock, home, id)?;
        }
        changes::journal(home).add(id)?;
    }
    Ok(remove_briefs(home)?)
}

/// At most once an hour, clears out idle sessions, and the conversations that are older than the settings allow.
pub(super) fn expire_if_due(home: &Home) -> Result<()> {
    if !crate::base::sweep::claim(&session::root(home).join("register"))? {
        return Ok(());
    }
    let keep_days = config::load::<Settings>(home)?.keep_days;
    let mut has_expired = false;
    for (id, updated) in session::cards(home) {
        if keep_days > 0 && Timestamp::now().duration_since(updated).as_hours() >= 24 * i64::from(keep_days) {
            let lock = session::lock(home, id)?;
            remove_text(&lock, home, id)?;
            Card::remove(home, id)?;
            changes::journal(home).add(id)?;
            has_expired = true;
        }
    }
    if has_expired {
        remove_briefs(home)?;
    }
    changes::journal(home).trim()?;
    Ok(session::sweep(home, config::load::<outputs::Settings>(home)?.lifetime())?)
}

/// Removes the brief of every session, since that of a fork quotes its parent. `resume` writes a new one each time.
fn remove_briefs(home: &Home) -> io::Result<()> {
    for id in session::folders(home)? {
        files::remove(&session::folder(home, id).join(session::BRIEF))?;
    }
    Ok(())
}

/// Leaves the numbering and the hashes, so that the session can go on and nothing that was removed is saved again.
fn remove_text(lock: &Lock, home: &Home, id: SessionId) -> io::Result<()> {
    if old_format::migrate(lock, home, id).is_err() {
        Store::new(home).remove_old_conversation(id)?;
    }
    let path = file::path(home, id);
    if !path.exists() {
        return Ok(());
    }
    // A damaged file must go too, and then all its marks count.
    let mut state =
        stored_state(home, id).unwrap_or_else(|_| super::state::State { records: u64::MAX, ..<_>::default() });
    state.gone_lines = state.lines;
    state.open_calls.clear();
    files::replace_file(&path, &file::encode(&Contents::Gone, "", state.lines, &state)?)
}
