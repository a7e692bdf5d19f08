//! Saving the conversations in a log that no hook has seen.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use super::{ConversationId, Saved, save_log, save_records};
use crate::base::home::Home;
use crate::session::SessionRef;
use crate::session::card::Card;
use crate::transcript::log::{Header, LogFile, OpenCodeDatabase};
use crate::transcript::{HostTools, OPENCODE};

#[derive(Debug, Serialize)]
pub struct Imported {
    pub conversation: ConversationId,
    pub host: &'static str,
    pub title: String,
    #[serde(flatten)]
    pub saved: Saved,
}

/// Hands `report` each session of a log, or of OpenCode's database. Returns false if the file is neither.
///
/// A subagent's session is left out: what it found is in its parent's.
pub fn import(home: &Home, path: &Path, report: &mut dyn FnMut(Imported)) -> Result<bool> {
    let mut import_one = |host: &'static HostTools, header: &Header, save: &dyn Fn(&SessionRef) -> Result<Saved>| {
        if header.is_subagent {
            return Ok(());
        }
        let session = SessionRef { host, id: &header.session, cwd: &header.cwd };
        let (conversation, saved) = (session.conversation(), save(&session)?);
        let title = Card::load(home, conversation).map(|card| card.title).unwrap_or_default();
        report(Imported { conversation, host: host.host, title, saved });
        anyhow::Ok(())
    };
    if path.extension().is_some_and(|extension| extension == "db") {
        let database = OpenCodeDatabase::open(path)?;
        for header in database.sessions().context("it is not a database of OpenCode")? {
            import_one(&OPENCODE, &header, &|session| save_records(home, session, &database.messages(session.id)?))?;
        }
        return Ok(true);
    }
    let mut log = LogFile::open(path, None)?;
    let Some(first) = log.find(|record| record.header.is_some() || !record.items.is_empty()) else { return Ok(false) };
    // Where the header is damaged, the file stands for the session.
    let mut header = first.header.unwrap_or_default();
    if header.session.is_empty() {
        header.session = std::path::absolute(path)?.to_string_lossy().into();
    }
    import_one(first.host, &header, &|session| save_log(home, session, path)).map(|()| true)
}
