//! The notes of all sessions, and what has changed among them, for a search index to follow.

use rusqlite::{Connection, OptionalExtension};

use super::note::{Note, Revision, SELECT_NOTES};
use super::store::{Json, Store};
use super::transaction::{State, rows};
use crate::base::Result;

/// A note, with the session that holds it.
#[derive(Clone, Debug)]
pub struct StoredNote {
    pub note: Note,
    pub scope: String,
    /// Where its session first wrote a note from, if that is known.
    pub folder: Option<String>,
    /// When its current revision was written, in Unix seconds.
    pub written: f64,
}

/// The notes that were written or deleted after some state of the store.
#[derive(Debug)]
pub struct Changes {
    /// Whether that state is not in this database's history, so that these are all the notes there ever were.
    pub is_whole: bool,
    /// Each note once, in the order of their last changes.
    pub notes: Vec<Change>,
}

#[derive(Debug)]
pub struct Change {
    pub id: String,
    /// Names the store as it was after this change.
    pub state: String,
}

impl Store {
    /// The note with this whole id, unless it was deleted.
    pub fn load(&self, id: &str) -> Result<Option<StoredNote>> {
        self.read(|db| load(db, id))
    }

    /// The notes whose ids start with `prefix`.
    pub fn starting_with(&self, prefix: &str, limit: usize) -> Result<Vec<StoredNote>> {
        let select = "SELECT id FROM pages WHERE id >= ?1 AND id < ?1 || '~' LIMIT ?2";
        self.read(|db| {
            let ids: Vec<String> = rows(db, select, (prefix, limit as i64), |row| row.get(0))?;
            ids.iter().filter_map(|id| load(db, id).transpose()).collect()
        })
    }

    /// Names the store as it is now. It is empty if no note was ever written.
    pub fn last_change(&self) -> Result<String> {
        let select = "SELECT number || ':' || token FROM changes ORDER BY number DESC LIMIT 1";
        Ok(self.read(|db| rows(db, select, [], |row| row.get(0)))?.pop().unwrap_or_default())
    }

    pub fn changes_since(&self, state: Option<&str>) -> Result<Changes> {
        let select = "SELECT page_id, max(number) || ':' || token FROM changes WHERE number > ?
                      GROUP BY page_id ORDER BY max(number)";
        self.read(|db| {
            let known = change_number(db, state.unwrap_or_default())?;
            let notes =
                rows(db, select, [known.unwrap_or(0)], |row| Ok(Change { id: row.get(0)?, state: row.get(1)? }))?;
            Ok(Changes { is_whole: known.is_none(), notes })
        })
    }
}

impl Revision {
    pub fn searchable_text(&self) -> String {
        let tags = Vec::from_iter(self.tags.iter().map(String::as_str)).join(" ");
        // A compacted note's summary is its content.
        let summary = if self.summary == self.content { "" } else { &self.summary };
        [&self.title, summary, &tags, &self.content].join("\n")
    }
}

/// The number of the change that `state` names, if this database's history has it.
fn change_number(db: &Connection, state: &str) -> Result<Option<i64>> {
    let number = state.split_once(':').and_then(|(number, _)| number.parse::<i64>().ok());
    let select = "SELECT number FROM changes WHERE number = ? AND number || ':' || token = ?";
    Ok(db.query_row(select, (number, state), |row| row.get(0)).optional()?)
}

fn load(db: &Connection, id: &str) -> Result<Option<StoredNote>> {
    let select = SELECT_NOTES.replace("FROM pages", ", scope, state, created FROM pages");
    let select = format!("{select} CROSS JOIN sessions ON sessions.number = session WHERE id = ?");
    let mut found = rows(db, &select, [id], |row| {
        let Json::<State>(state) = row.get("state")?;
        let note = Note::from_row(row)?;
        Ok(StoredNote { note, scope: row.get("scope")?, folder: state.folder, written: row.get("created")? })
    })?;
    Ok(found.pop())
}
