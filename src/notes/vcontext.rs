//! Reading the database of dsh-vcontext. Tables and columns are detected, whatever its schema number says.

use std::path::{Path, PathBuf};

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::note::Tier;
use super::store::{PrivateCopy, connect};
use super::transaction::rows;
use crate::base::{Error, Result};

const NEWEST_SCHEMA: u32 = 9;
const REQUIRED_TABLES: [&str; 2] = ["pages", "revisions"];
/// With the required ones, all that holds anything about notes.
const OTHER_TABLES: [&str; 9] = [
    "metadata",
    "snapshots",
    "render_state",
    "prefix_events",
    "residency_events",
    "usage_events",
    "session_settings",
    "replacement_policies",
    "replacement_state",
];
/// Columns that hold JSON text.
const JSON_COLUMNS: [&str; 5] = ["data", "state", "params", "config", "last_result"];
/// Columns that hold 0 or 1.
const FLAG_COLUMNS: [&str; 3] = ["outline", "prefix_intact", "enabled"];

/// A copy of dsh-vcontext's database: opening the file itself would leave a `-shm` and a `-wal` beside it.
pub struct VcontextDatabase {
    path: PathBuf,
    db: Connection,
    tables: Vec<String>,
    _copy: PrivateCopy,
}

/// A row as read, or why it cannot be.
pub(super) type Parsed<T> = std::result::Result<T, String>;

impl VcontextDatabase {
    pub fn open(path: &Path) -> Result<Self> {
        let hint = "give the path of dsh-vcontext's context.db";
        let failure = |cause: String| Error::storage(path, cause).with_hint(hint);
        let copy = PrivateCopy::of(path).map_err(|cause| failure(cause.to_string()))?;
        let db = connect(&copy.path()).map_err(|cause| failure(cause.to_string()))?;
        let select = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%' ORDER BY name";
        let tables = rows(&db, select, [], |row| row.get(0)).map_err(|cause| failure(cause.to_string()))?;
        let source = Self { path: path.into(), db, tables, _copy: copy };
        if let Some(table) = REQUIRED_TABLES.iter().chain(&["metadata"]).find(|table| !source.has(table)) {
            return Err(failure(format!("it has no table {table}")));
        }
        source.ensure_known_schema()?;
        Ok(source)
    }

    /// Every scope that has a row anywhere.
    pub(super) fn scopes(&self) -> Result<Vec<String>> {
        let tables = ["pages", "snapshots", "usage_events", "session_settings", "replacement_state"];
        let selects: Vec<_> = tables
            .iter()
            .filter(|table| self.has(table))
            .map(|table| format!("SELECT DISTINCT scope FROM {table}"))
            .collect();
        self.query(&selects.join(" UNION "), [], |row| row.get(0))
    }

    /// The tables that hold something other than notes, with their numbers of rows.
    pub(super) fn foreign_tables(&self) -> Result<Vec<(String, u32)>> {
        let is_foreign = |table: &&String| !REQUIRED_TABLES.iter().chain(&OTHER_TABLES).any(|known| known == table);
        let counted = |table: &String| {
            let select = format!("SELECT count(*) FROM \"{}\"", table.replace('"', "\"\""));
            Ok((table.clone(), self.query(&select, [], |row| row.get(0))?.pop().unwrap_or(0)))
        };
        self.tables.iter().filter(is_foreign).map(counted).collect()
    }

    /// The rows of `table` where `column` is `key`, oldest first. Each has its `rowid` too.
    pub(super) fn select<T: DeserializeOwned>(&self, table: &str, column: &str, key: &str) -> Result<Vec<Parsed<T>>> {
        if !self.has(table) {
            return Ok(Vec::new());
        }
        self.query(&format!("SELECT rowid + 0 AS rowid, * FROM {table} WHERE {column} = ? ORDER BY 1"), [key], |row| {
            // An old schema lacks the epoch.
            let mut fields = Map::from_iter([("epoch".to_owned(), 0.into())]);
            for (index, name) in row.as_ref().column_names().enumerate() {
                fields.insert(name.into(), to_json(name, row.get_ref(index)?));
            }
            let id = fields.get("id").unwrap_or(&fields["rowid"]).to_string();
            Ok(serde_json::from_value(fields.into()).map_err(|err| format!("row {id} of {table}: {err}")))
        })
    }

    fn has(&self, table: &str) -> bool {
        self.tables.iter().any(|name| name == table)
    }

    fn ensure_known_schema(&self) -> Result<()> {
        let select = "SELECT CAST(value AS INTEGER) FROM metadata WHERE key = 'schema'";
        match self.query(select, [], |row| row.get::<_, u32>(0))?.pop() {
            Some(schema) if schema > NEWEST_SCHEMA => {
                let cause = format!("it has schema {schema}, and the newest that this ctxkit knows is {NEWEST_SCHEMA}");
                Err(Error::storage(&self.path, cause).with_hint("upgrade ctxkit"))
            }
            _ => Ok(()),
        }
    }

    fn query<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let hint = "nothing was imported: if it is damaged, import a backup of it";
        rows(&self.db, sql, params, read).map_err(|cause| Error::storage(&self.path, cause).with_hint(hint))
    }
}

fn to_json(column: &str, value: ValueRef) -> Value {
    match value {
        _ if column == "vector" => Value::Null,
        ValueRef::Integer(flag) if FLAG_COLUMNS.contains(&column) => (flag != 0).into(),
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(json) if JSON_COLUMNS.contains(&column) => {
            serde_json::from_slice(json).unwrap_or_else(|_| "not JSON".into())
        }
        ValueRef::Text(text) => String::from_utf8_lossy(text).into(),
        ValueRef::Null | ValueRef::Blob(_) => Value::Null,
    }
}

/// A note's version and tier, now or in a checkpoint.
#[derive(Deserialize)]
pub(super) struct Placement {
    pub id: String,
    pub version: u32,
    tier: Tier,
    #[serde(default, deserialize_with = "flag")]
    pub outline: bool,
}

impl Placement {
    /// dsh-vcontext could leave a folded note in the working tier, where it never rendered it.
    pub fn tier(&self) -> Tier {
        if self.outline && self.tier == Tier::Working { Tier::Archive } else { self.tier }
    }
}

fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<bool, D::Error> {
    Value::deserialize(deserializer).map(|value| value == true || value == 1)
}
