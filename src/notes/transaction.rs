//! One session within one transaction: its state, and the loading and saving of its notes.

use std::time::{SystemTime, UNIX_EPOCH};

use rusqlite::{Connection, OptionalExtension, Params, Row, params};
use serde::{Deserialize, Serialize};

use super::error::require;
use super::log::Totals;
use super::note::{Note, Revision, SELECT_NOTES, Tier};
use super::panel::Panel;
use super::render;
use super::replacement::Counters;
use super::settings::Settings;
use super::store::Json;
use super::usage::UsageTotals;
use crate::base::{Error, Result};

/// No stored session has this number, so every query for it finds nothing.
const UNSTORED: i64 = 0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    /// Rises with each change to a note.
    pub epoch: u64,
    /// Rises with each render that differs from the one before.
    pub generation: u64,
    pub totals: Totals,
    pub usage: UsageTotals,
    pub replacement: Counters,
    pub panel: Option<Panel>,
    /// Whether the old plugin's logs have been added to these.
    pub imported: bool,
    /// Where its first note was written from, which tells a search what project its notes are of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
}

/// One session's notes, as one transaction of the store sees them.
pub struct Transaction<'a> {
    pub(super) db: &'a Connection,
    pub(super) number: i64,
    pub(super) scope: String,
    pub(super) settings: &'a Settings,
    pub(super) state: State,
    stored_state: State,
    pub(super) updated: Option<f64>,
    pub(super) now: f64,
    /// What the ledger files this transaction's moves under.
    pub(super) operation: &'a str,
}

impl<'a> Transaction<'a> {
    pub(super) fn at(db: &'a Connection, scope: String, settings: &'a Settings) -> Result<Self> {
        let mut select = db.prepare_cached("SELECT number, updated, state FROM sessions WHERE scope = ?")?;
        let stored = select.query_row([&scope], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?))).optional()?;
        let (number, updated, Json::<State>(state)) = stored.unwrap_or((UNSTORED, None, Json(State::default())));
        let now = unix_time();
        Ok(Self { db, number, scope, settings, stored_state: state.clone(), state, updated, now, operation: "" })
    }

    pub(super) fn change<T>(mut self, operation: &'a str, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.operation = operation;
        if !self.is_stored() {
            let insert = "INSERT INTO sessions (scope, updated, state) VALUES (?, ?, '{}')";
            self.execute(insert, params![self.scope, self.now])?;
            self.number = self.db.last_insert_rowid();
        }
        let result = work(&mut self)?;
        if self.state != self.stored_state {
            let update = "UPDATE sessions SET updated = ?, state = ? WHERE number = ?";
            self.execute(update, params![self.now, Json(&self.state), self.number])?;
        }
        Ok(result)
    }

    pub fn set_folder(&mut self, folder: Option<String>) {
        self.state.folder = self.state.folder.take().or(folder);
    }

    pub(super) fn is_stored(&self) -> bool {
        self.number != UNSTORED
    }

    /// The note whose id starts with `prefix`.
    pub fn note(&self, prefix: &str) -> Result<Note> {
        // The `+` keeps SQLite on the index of ids.
        let select = format!("{SELECT_NOTES} WHERE id >= ?1 AND id < ?1 || '~' AND +session = ?2 LIMIT 2");
        only_match("note", prefix, self.rows(&select, params![prefix, self.number], Note::from_row)?, |note| &note.id)
    }

    /// As [`Self::note`], for an id that may have been deleted since it was seen.
    pub(super) fn surviving_note(&self, id: &str) -> Result<Option<Note>> {
        match self.note(id) {
            Err(err) if err.kind() == crate::base::ErrorKind::NotFound => Ok(None),
            note => note.map(Some),
        }
    }

    pub fn revision(&self, note: &Note, version: u32) -> Result<Revision> {
        let select = format!(
            "SELECT {} FROM revisions WHERE page = (SELECT number FROM pages WHERE id = ?) AND version = ?",
            Revision::COLUMNS
        );
        self.rows(&select, params![note.id, version], Revision::from_row)?.pop().ok_or_else(|| {
            Error::not_found(format!("no version {version} of note {}: it has 1 to {}", note.id, note.version))
        })
    }

    /// The core and working notes, in the order of a render.
    pub(super) fn residents(&self) -> Result<Vec<Note>> {
        let select = SELECT_NOTES.replace("FROM pages", "FROM pages INDEXED BY resident_pages");
        let select = format!("{select} WHERE session = ? AND tier <> 'archive'");
        let mut notes = self.rows(&select, [self.number], Note::from_row)?;
        render::sort(&mut notes);
        Ok(notes)
    }

    /// A note that follows all others. It is not stored until it is saved.
    pub(super) fn new_note(&self, revision: Revision) -> Result<Note> {
        let select = "SELECT coalesce(max(seq), 0) + 1 FROM pages WHERE session = ?";
        let seq = self.db.prepare_cached(select)?.query_row([self.number], |row| row.get(0))?;
        let id = self.random_id()?;
        let touched = self.now;
        Ok(Note { id, seq, version: 0, tier: Tier::Archive, outline: false, touched, hits: 0, revision })
    }

    pub(super) fn random_id(&self) -> Result<String> {
        Ok(self.db.prepare_cached("SELECT lower(hex(randomblob(16)))")?.query_row([], |row| row.get(0))?)
    }

    /// Stores the note's revision as its next version.
    pub(super) fn revise(&mut self, note: &mut Note) -> Result<()> {
        note.version += 1;
        self.save(note)?;
        self.insert_revision(&note.id, note.version, self.now, &note.revision)
    }

    /// Stores all about the note but its revision.
    pub(super) fn save(&mut self, note: &Note) -> Result<()> {
        let Note { id, seq, version, tier, outline, touched, hits, .. } = note;
        let bytes = render::row(note).len() as i64;
        self.state.epoch += 1;
        self.execute(
            "INSERT INTO pages (id, session, seq, version, tier, outline, touched, hits, bytes)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
             ON CONFLICT (id) DO UPDATE SET version = ?4, tier = ?5, outline = ?6, touched = ?7, hits = ?8, bytes = ?9",
            params![id, self.number, seq, version, tier, outline, touched, hits, bytes],
        )
    }

    pub(super) fn insert_revision(&self, id: &str, version: u32, created: f64, revision: &Revision) -> Result<()> {
        let Revision { title, content, summary, tags, importance, links, source } = revision;
        self.execute(
            "INSERT INTO revisions VALUES ((SELECT number FROM pages WHERE id = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![id, version, created, importance, title, summary, source, Json(tags), Json(links), content],
        )?;
        self.execute("INSERT INTO changes (page_id, deleted) VALUES (?, FALSE)", [id])
    }

    pub(super) fn execute(&self, sql: &str, params: impl Params) -> Result<()> {
        self.db.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }

    pub(super) fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        rows(self.db, sql, params, read)
    }
}

pub(super) fn unix_time() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}

pub(super) fn rows<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> Result<Vec<T>> {
    Ok(db.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
}

/// The one of `matches` that an id's `prefix` names.
pub(super) fn only_match<T>(kind: &str, prefix: &str, mut matches: Vec<T>, id: impl Fn(&T) -> &String) -> Result<T> {
    require(!prefix.is_empty(), || format!("the id of a {kind} cannot be empty"))?;
    if let [first, second, ..] = &matches[..] {
        let first = id(first);
        let second = id(second);
        return Err(
            Error::invalid(format!("{prefix:?} starts both {first} and {second}")).with_hint("give more digits")
        );
    }
    matches.pop().ok_or_else(|| Error::not_found(format!("unknown {kind} {prefix:?}")))
}
