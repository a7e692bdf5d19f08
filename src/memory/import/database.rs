//! Reading the SQLite store of later versions of jiyi. Columns and tables that an older schema lacks are detected.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::{Connection, Row};
use serde_json::Value;

use crate::base::{Error, Result};
use crate::memory::fact::{DEFAULT_TOPIC, Source};
use crate::memory::observation::Observation;
use crate::memory::provenance::Provenance;
use crate::memory::store::transfer::Contents;
use crate::memory::store::{ARCHIVE, GUESSES, TOPICS};
use crate::notes::PrivateCopy;

pub const FILE: &str = "memory.sqlite";
const NEWEST_SCHEMA: u32 = 4;

/// The facts of each project by its folder, and the global ones under `None`.
pub fn read(path: &Path) -> Result<BTreeMap<Option<PathBuf>, Contents>> {
    let unreadable = |cause: String| {
        Error::storage(path, cause).with_hint("nothing was imported: if it is damaged, import a backup of it")
    };
    let copy = PrivateCopy::of(path).map_err(|cause| unreadable(cause.to_string()))?;
    let db = Connection::open(copy.path()).map_err(|cause| unreadable(cause.to_string()))?;
    let schema: u32 =
        db.query_row("PRAGMA user_version", [], |row| row.get(0)).map_err(|cause| unreadable(cause.to_string()))?;
    if schema > NEWEST_SCHEMA {
        let cause = format!("it has schema {schema}, and the newest that this ctxkit knows is {NEWEST_SCHEMA}");
        return Err(Error::storage(path, cause).with_hint("upgrade ctxkit"));
    }
    read_scopes(&db).map_err(|cause| unreadable(cause.to_string()))
}

fn read_scopes(db: &Connection) -> rusqlite::Result<BTreeMap<Option<PathBuf>, Contents>> {
    let folders: BTreeMap<String, String> =
        select(db, "projects", "SELECT id, path FROM projects", |row| Ok((row.get(0)?, row.get(1)?)))?
            .into_iter()
            .collect();
    let essential_sql = "SELECT memory_id FROM memory_selections WHERE inclusion = 'essential'";
    let essential: Vec<String> = select(db, "memory_selections", essential_sql, |row| row.get(0))?;

    let mut statement = db.prepare("SELECT * FROM memories ORDER BY created_at, rowid")?;
    let mut records = statement.query_map([], |row| Ok(Record::of_row(row)))?.collect::<rusqlite::Result<Vec<_>>>()?;
    let candidates_sql = "SELECT payload FROM memory_candidates WHERE state = 'pending'";
    for payload in select(db, "memory_candidates", candidates_sql, |row| row.get::<_, String>(0))? {
        records.push(Record::of_candidate(&serde_json::from_str(&payload).unwrap_or_default()));
    }

    let mut scopes = BTreeMap::<_, Contents>::new();
    for record in records {
        let Some(dir) = record.destination() else { continue };
        // A project that has lost its row is still no part of global memory.
        let project = record.project.as_ref().map(|id| PathBuf::from(folders.get(id).unwrap_or(id)));
        scopes.entry(project).or_default().insert(dir, &record.observation(essential.contains(&record.id)));
    }
    Ok(scopes)
}

/// The rows of a query on `table`, or none if there is no such table.
fn select<T>(
    db: &Connection,
    table: &str,
    sql: &str,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    if !db.prepare("SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ?")?.exists([table])? {
        return Ok(Vec::new());
    }
    db.prepare(sql)?.query_map([], read)?.collect()
}

/// One of jiyi's facts, or a fact that it has only proposed.
#[derive(Default)]
struct Record {
    id: String,
    content: String,
    /// The id of its project. `None` for a global fact.
    project: Option<String>,
    kind: String,
    status: String,
    /// It conflicts with another, and jiyi waits for the user to choose.
    is_in_doubt: bool,
    valid_from: Option<Timestamp>,
    valid_to: Option<Timestamp>,
    updated: Option<Timestamp>,
    sources: Value,
}

impl Record {
    fn of_row(row: &Row) -> Self {
        let text = |column: &str| row.get::<_, String>(column).ok();
        let time = |column: &str| parse_time(&text(column)?);
        let has_validity = text("validity_kind").is_some_and(|kind| kind != "unknown");
        Self {
            id: text("id").unwrap_or_default(),
            content: text("content").unwrap_or_default(),
            project: text("project_id"),
            kind: text("kind").unwrap_or_default(),
            status: text("status").unwrap_or_default(),
            is_in_doubt: text("review_state").is_some_and(|state| state != "clear"),
            valid_from: if has_validity { time("valid_from") } else { None },
            valid_to: if has_validity { time("valid_to") } else { None },
            updated: time("updated_at").or_else(|| time("created_at")),
            sources: text("sources").and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default(),
        }
    }

    fn of_candidate(payload: &Value) -> Self {
        let memory = &payload["memory"];
        let text = |key: &str| memory[key].as_str().map(String::from);
        Self {
            content: text("content").unwrap_or_default(),
            project: text("projectId").or_else(|| payload["projectId"].as_str().map(String::from)),
            kind: text("kind").unwrap_or_default(),
            status: "active".into(),
            is_in_doubt: true,
            sources: memory["sources"].clone(),
            ..Self::default()
        }
    }

    /// The folder of a scope where it belongs. Only what jiyi would recall today is injected here.
    fn destination(&self) -> Option<&'static str> {
        let now = Timestamp::now();
        if self.content.trim().is_empty() || self.status == "deleted" {
            None
        } else if self.status != "active" || self.valid_to.is_some_and(|end| end <= now) {
            Some(ARCHIVE)
        } else if self.is_in_doubt || self.valid_from.is_some_and(|start| start > now) {
            Some(GUESSES)
        } else {
            Some(TOPICS)
        }
    }

    fn observation(&self, is_essential: bool) -> Observation {
        let provenance = Provenance {
            order: self.updated.and_then(|time| time.as_millisecond().try_into().ok()),
            requested: is_essential,
            learned: self.destination() == Some(GUESSES),
            ..Provenance::new("jiyi", "")
        };
        Observation {
            source: self.source(),
            topic: self.topic().into(),
            created: self.updated,
            text: self.content.trim().replace("\r\n", "\n"),
            provenance,
            ..Observation::default()
        }
    }

    fn source(&self) -> Source {
        let sources = self.sources.as_array().map_or(&[][..], Vec::as_slice);
        let starts =
            |source: &Value, key: &str, start: &str| source[key].as_str().is_some_and(|it| it.starts_with(start));
        let is_manual = |source: &Value| {
            source["origin"] == "manual"
                || starts(source, "evidence", "manual-")
                || starts(source, "sessionId", "jiyi-manual:")
        };
        if sources.iter().any(is_manual) {
            Source::Manual
        } else if !sources.is_empty() && sources.iter().all(|source| starts(source, "evidence", "tool-")) {
            // Like an agent's save, it rests on a tool's output, and so waits for review.
            Source::Agent
        } else {
            Source::Derived
        }
    }

    fn topic(&self) -> &'static str {
        match &*self.kind {
            "preference" => "preferences",
            "project_fact" => "project",
            "decision" => "decisions",
            "experience" | "lesson" => "lessons",
            "status" => "status",
            _ => DEFAULT_TOPIC,
        }
    }
}

/// A time with an offset, or a date alone.
fn parse_time(text: &str) -> Option<Timestamp> {
    text.parse().or_else(|_| format!("{text}T00:00Z").parse()).ok()
}
