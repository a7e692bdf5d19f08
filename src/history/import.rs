//! Saving the conversations in a log that no hook has seen.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use super::saver::{Saved, Saver};
use super::settings::Keeps;
use crate::base::home::Home;
use crate::session::{self, Card, SessionId, SessionRef};
use crate::transcript::log::{self, LoggedSession};

/// What the import of one session did.
#[derive(Debug, Serialize)]
pub struct Imported {
    pub conversation: SessionId,
    pub host: &'static str,
    pub title: String,
    #[serde(flatten)]
    pub saved: Saved,
}

/// Hands `report` each session of a log or a database. The error says why the file cannot be read.
///
/// A subagent's session is left out: what it found is in its parent's.
pub fn import(home: &Home, path: &Path, report: &mut dyn FnMut(Imported)) -> Result<()> {
    for logged in log::sessions(path)?.iter().filter(|logged| !logged.header.is_subagent) {
        let session = SessionRef { host: logged.host, id: &logged.header.session, cwd: &logged.header.cwd };
        let conversation = session.session_id();
        let saved = save(home, &session, logged, path).with_context(|| format!("cannot save {conversation}"))?;
        let title = Card::load(home, conversation).map(|card| card.title).unwrap_or_default();
        report(Imported { conversation, host: logged.host.name, title, saved });
    }
    Ok(())
}

fn save(home: &Home, session: &SessionRef, logged: &LoggedSession, path: &Path) -> Result<Saved> {
    // Nothing is marked: a switch that is off now does not tell that it was off when the log was written.
    if Keeps::in_folder(home, session.cwd)? != Keeps::Everything && !session::was_deleted(home, session.session_id()) {
        return Ok(Saved { left_out: true, ..Saved::default() });
    }
    let mut saver = Saver::start(home, session, true)?;
    let mut records = logged.records(saver.state().position.as_ref())?;
    while let Some(record) = records.next() {
        saver.add(&record)?;
        if saver.has_full_part() {
            saver.commit(records.position()?)?;
        }
    }
    let saved = saver.finish(records.position()?, Some(path))?;
    Ok(Saved { skipped: records.skipped.lines, failure: records.skipped.failure, ..saved })
}
