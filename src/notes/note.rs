//! A note and its revisions.

use std::collections::BTreeSet;

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Row, ToSql};
use serde::{Deserialize, Serialize};

use super::store::Json;

/// What [`Note::from_row`] reads. A `WHERE` clause follows it.
pub(super) const SELECT_NOTES: &str = "\
    SELECT importance, title, summary, source, tags, links, content, id, seq, pages.version, tier, outline, touched, hits
    FROM pages CROSS JOIN revisions ON page = pages.number AND revisions.version = pages.version";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Tier {
    /// Rendered, and never evicted.
    Core,
    /// Rendered until the room is needed.
    Working,
    /// Only stored.
    Archive,
}

impl Tier {
    pub const ALL: [Self; 3] = [Self::Core, Self::Working, Self::Archive];

    pub fn name(self) -> &'static str {
        match self {
            Self::Core => "core",
            Self::Working => "working",
            Self::Archive => "archive",
        }
    }
}

impl ToSql for Tier {
    fn to_sql(&self, assign: Assign<'_>) -> rusqlite::Result<()> {
        self.name().to_sql(assign)
    }
}

impl FromSql for Tier {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let name = value.as_str()?;
        Self::ALL.into_iter().find(|tier| tier.name() == name).ok_or(FromSqlError::InvalidType)
    }
}

/// One version of a note. It never changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Revision {
    pub title: String,
    pub content: String,
    pub summary: String,
    pub tags: BTreeSet<String>,
    pub importance: f64,
    pub links: BTreeSet<String>,
    pub source: String,
}

impl Default for Revision {
    fn default() -> Self {
        Self {
            title: String::new(),
            content: String::new(),
            summary: String::new(),
            tags: BTreeSet::new(),
            importance: 0.5,
            links: BTreeSet::new(),
            source: String::new(),
        }
    }
}

impl Revision {
    pub(super) const COLUMNS: &str = "importance, title, summary, source, tags, links, content";

    /// Reads [`Self::COLUMNS`] from the start of `row`.
    pub(super) fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            importance: row.get(0)?,
            title: row.get(1)?,
            summary: row.get(2)?,
            source: row.get(3)?,
            tags: row.get::<_, Json<_>>(4)?.0,
            links: row.get::<_, Json<_>>(5)?.0,
            content: row.get(6)?,
        })
    }
}

/// A note with its current revision.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub id: String,
    /// Its place in a render.
    pub seq: u32,
    pub version: u32,
    pub tier: Tier,
    /// In core, it renders as an index row. In the archive, it has been folded.
    pub outline: bool,
    /// When it was last written, paged in or recalled.
    pub touched: f64,
    pub hits: u32,
    pub revision: Revision,
}

impl Note {
    pub(super) fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            revision: Revision::from_row(row)?,
            id: row.get(7)?,
            seq: row.get(8)?,
            version: row.get(9)?,
            tier: row.get(10)?,
            outline: row.get(11)?,
            touched: row.get(12)?,
            hits: row.get(13)?,
        })
    }

    pub fn reference(&self) -> Reference {
        Reference { id: self.id.clone(), version: self.version, tier: self.tier, title: self.revision.title.clone() }
    }
}

/// How a reply names a note.
#[derive(Clone, Debug, Serialize)]
pub struct Reference {
    pub id: String,
    pub version: u32,
    pub tier: Tier,
    pub title: String,
}
