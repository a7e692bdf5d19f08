//! Saving what a session has said since the last save, and noting that it is active.

use std::path::Path;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde_json::Value;

use super::conversation::stored_state;
use super::private::declines_storing;
use super::saver::{Saved, Saver};
use super::settings::Keeps;
use super::state::OffTurn;
use super::{remove, title};
use crate::base::home::Home;
use crate::session::{self, Card, SessionRef, TitleSource};
use crate::transcript::log::{self, LogFile};

/// Saves what the log has gained. A host may end a turn before it has logged `last_reply`.
pub fn save_log(home: &Home, session: &SessionRef, path: &Path, last_reply: Option<&str>) -> Result<Saved> {
    if !path.exists() {
        return Ok(Saved::default());
    }
    with_saver(home, session, |mut saver| {
        let log = LogFile::open(path, saver.state().position.as_ref());
        let mut log = log.with_context(|| format!("cannot read {}", path.display()))?;
        while let Some(record) = log.next() {
            saver.add(&record)?;
            if saver.has_full_part() {
                saver.commit(Some(log.position()?))?;
            }
        }
        if let Some(words) = last_reply {
            saver.add_last_reply(words)?;
        }
        saver.state().privacy.unfinished_off_turn = None;
        let saved = saver.finish(Some(log.position()?), Some(path))?;
        Ok(Saved { skipped: log.skipped.lines, failure: log.skipped.failure, ..saved })
    })
}

/// Saves those of the host's own records, oldest first, that have not been saved before.
pub fn save_records(home: &Home, session: &SessionRef, records: &[Value]) -> Result<Saved> {
    with_saver(home, session, |mut saver| {
        for record in records {
            match log::decode(record) {
                Some(record) => saver.add(&record)?,
                None => saver.saved.skipped += 1,
            }
            if saver.has_full_part() {
                saver.commit(None)?;
            }
        }
        saver.state().privacy.unfinished_off_turn = None;
        Ok(saver.finish(None, None)?)
    })
}

/// Puts a session at the top of the list of sessions. Its first prompt gives it a title until it is saved.
pub fn note_activity(home: &Home, session: &SessionRef, prompt: Option<&str>) -> Result<()> {
    let keeps = Keeps::in_folder(home, session.cwd)?;
    if prompt.is_some() {
        note_start_of_turn(home, session, keeps)?;
    }
    if keeps == Keeps::Hashes {
        return Ok(());
    }
    let prompt = if keeps == Keeps::Everything { prompt } else { None };
    update_card(home, session, prompt).context("cannot add this session to the list of sessions")?;
    remove::expire_if_due(home).context("cannot clear out old sessions")
}

fn update_card(home: &Home, session: &SessionRef, prompt: Option<&str>) -> Result<()> {
    let id = session.session_id();
    let lock = session::lock(home, id)?;
    if session::was_deleted(home, id) {
        return Ok(());
    }
    let now = Timestamp::now();
    let mut card = Card::load(home, id).unwrap_or_else(|| Card::new(session, now));
    card.cover(now);
    if let Some(prompt) = prompt
        && card.title.is_empty()
        && !declines_storing(prompt)
    {
        let mut privacy = stored_state(home, id).unwrap_or_default().privacy;
        let public = privacy.words.hide(prompt, true);
        title::offer(&mut card, &privacy.secrets.mask_prose(&public), TitleSource::StandIn);
    }
    Ok(card.store(&lock, home, id)?)
}

/// A host that is killed never reports the end of its turn, so a turn with saving off is noted when it starts.
fn note_start_of_turn(home: &Home, session: &SessionRef, keeps: Keeps) -> Result<()> {
    let unfinished = stored_state(home, session.session_id()).unwrap_or_default().privacy.unfinished_off_turn;
    let off_turn = match unfinished {
        _ if keeps != Keeps::Everything => OffTurn { until: None },
        Some(OffTurn { until: None }) => OffTurn { until: Some(Timestamp::now()) },
        _ => return Ok(()),
    };
    let mut saver = Saver::start(home, session, false)?;
    saver.state().privacy.unfinished_off_turn = Some(off_turn);
    Ok(saver.commit(None)?)
}

fn with_saver(home: &Home, session: &SessionRef, save: impl FnOnce(Saver) -> Result<Saved>) -> Result<Saved> {
    let start = || Saver::start(home, session, Keeps::in_folder(home, session.cwd)? == Keeps::Everything);
    start().and_then(save).with_context(|| format!("cannot save the conversation {}", session.session_id()))
}
