//! Lists of sessions, notes and revisions.

use rusqlite::params;
use serde::Serialize;
use serde_json::{Value, json};

use super::note::{Note, Reference, Revision, Tier};
use super::of_session::Written;
use super::scope;
use super::store::{Json, Store};
use super::transaction::{Transaction, only_match, rows};
use crate::base::Result;
use crate::base::home::Home;

const CURRENT: &str = "pages CROSS JOIN revisions ON page = pages.number AND revisions.version = pages.version";

#[derive(Debug, Serialize)]
pub struct ListedSession {
    /// Names the session wherever one is asked for.
    pub scope: String,
    pub namespace: String,
    pub session: String,
    pub updated: f64,
    pub pages: u32,
}

/// A note without its content.
#[derive(Debug, Serialize)]
pub struct ListedNote {
    #[serde(flatten)]
    note: Reference,
    seq: u32,
    /// `index` for an outline note, else `full`.
    mode: &'static str,
    /// Its part of a render: 2 in the stable prefix, 3 after it.
    segment: Option<u8>,
    bytes: u32,
    importance: f64,
    hits: u32,
    summary: String,
    tags: Vec<String>,
    touched: f64,
    age_seconds: f64,
}

/// Every session that has notes or model calls, the last changed first.
pub fn sessions(home: &Home) -> Result<Vec<ListedSession>> {
    Store::new(home).sessions()
}

impl Store {
    /// The last changed first.
    pub fn sessions(&self) -> Result<Vec<ListedSession>> {
        let select = "SELECT scope, updated, (SELECT count(*) FROM pages WHERE session = sessions.number)
                      FROM sessions ORDER BY updated DESC";
        self.read(|db| {
            rows(db, select, [], |row| {
                let scope: String = row.get(0)?;
                let (namespace, session) = scope::parts(&scope);
                Ok(ListedSession { scope, namespace, session, updated: row.get(1)?, pages: row.get(2)? })
            })
        })
    }

    /// The session that holds the note whose id starts with `prefix`.
    pub(super) fn scope_of_note(&self, prefix: &str) -> Result<String> {
        let select = "SELECT id, scope FROM pages CROSS JOIN sessions ON session = sessions.number
                      WHERE id >= ?1 AND id < ?1 || '~' LIMIT 2";
        let matches = self.read(|db| rows(db, select, [prefix], |row| Ok((row.get(0)?, row.get(1)?))))?;
        let (_, scope) = only_match("note", prefix, matches, |(id, _): &(String, String)| id)?;
        Ok(scope)
    }
}

impl Transaction<'_> {
    /// Newest first.
    pub fn list(&self, tier: Option<Tier>, limit: u32, offset: u32) -> Result<Vec<ListedNote>> {
        let select = format!(
            "SELECT id, pages.version, tier, title, seq, outline, bytes, importance, hits, summary, tags, touched
             FROM {CURRENT} WHERE session = ?1 AND (?2 IS NULL OR tier = ?2)
             ORDER BY seq DESC, pages.number DESC LIMIT ?3 OFFSET ?4"
        );
        self.rows(&select, params![self.number, tier, limit, offset], |row| {
            let note = reference(row)?;
            let touched = row.get(11)?;
            let segment = match note.tier {
                Tier::Core => Some(2),
                Tier::Working => Some(3),
                Tier::Archive => None,
            };
            Ok(ListedNote {
                note,
                seq: row.get(4)?,
                mode: if row.get(5)? { "index" } else { "full" },
                segment,
                bytes: row.get(6)?,
                importance: row.get(7)?,
                hits: row.get(8)?,
                summary: row.get(9)?,
                tags: row.get::<_, Json<_>>(10)?.0,
                touched,
                age_seconds: (self.now - touched).max(0.0).round(),
            })
        })
    }

    pub fn count(&self, tier: Option<Tier>) -> Result<u32> {
        let select = "SELECT count(*) FROM pages WHERE session = ?1 AND (?2 IS NULL OR tier = ?2)";
        Ok(self.db.query_row(select, params![self.number, tier], |row| row.get(0))?)
    }

    pub fn others_have_notes(&self) -> Result<bool> {
        let select = "SELECT EXISTS (SELECT 1 FROM pages WHERE session < ?1 OR session > ?1)";
        Ok(self.db.query_row(select, [self.number], |row| row.get(0))?)
    }

    /// Every note, by id.
    pub fn references(&self) -> Result<Vec<Reference>> {
        let select = format!("SELECT id, pages.version, tier, title FROM {CURRENT} WHERE session = ? ORDER BY id");
        self.rows(&select, [self.number], reference)
    }

    /// Oldest first.
    pub fn note_ids(&self) -> Result<Vec<String>> {
        self.rows("SELECT id FROM pages WHERE session = ? ORDER BY seq, id", [self.number], |row| row.get(0))
    }

    pub(super) fn title(&self, id: &str) -> Result<Option<String>> {
        Ok(self.rows(&format!("SELECT title FROM {CURRENT} WHERE id = ?"), [id], |row| row.get(0))?.pop())
    }

    /// Each version with its time, oldest first.
    pub fn history(&self, note: &Note) -> Result<Vec<Written>> {
        let select = "SELECT version, created FROM revisions
                      WHERE page = (SELECT number FROM pages WHERE id = ?) ORDER BY version";
        self.rows(select, [&note.id], |row| Ok(Written { version: row.get(0)?, created: row.get(1)? }))
    }

    /// All that was written in the session: its notes with every revision, and its checkpoints.
    pub fn export(&self) -> Result<Value> {
        #[derive(Serialize)]
        struct Dated {
            version: u32,
            created: f64,
            #[serde(flatten)]
            revision: Revision,
        }

        let mut notes = Vec::new();
        let mut checkpoints = Vec::new();
        for id in self.note_ids()? {
            let note = self.note(&id)?;
            let dated =
                |Written { version, created }| Ok(Dated { version, created, revision: self.revision(&note, version)? });
            let revisions = self.history(&note)?.into_iter().map(dated).collect::<Result<Vec<_>>>()?;
            notes.push(json!({
                "id": id, "seq": note.seq, "version": note.version, "tier": note.tier, "outline": note.outline,
                "touched": note.touched, "hits": note.hits, "revisions": revisions,
            }));
        }
        for checkpoint in self.checkpoints()? {
            let mut fields = json!(checkpoint);
            fields["state"] = json!(self.saved_notes(&checkpoint.id)?);
            checkpoints.push(fields);
        }
        Ok(json!({ "format": "ctxkit-pages-v1", "scope": self.scope, "pages": notes, "checkpoints": checkpoints }))
    }
}

fn reference(row: &rusqlite::Row) -> rusqlite::Result<Reference> {
    Ok(Reference { id: row.get(0)?, version: row.get(1)?, tier: row.get(2)?, title: row.get(3)? })
}
