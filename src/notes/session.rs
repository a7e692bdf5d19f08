//! One session within one transaction: its state, and the loading and saving of its pages.

use std::time::{SystemTime, UNIX_EPOCH};

use rusqlite::{Connection, OptionalExtension, Params, Row, params};
use serde::{Deserialize, Serialize};

use super::error::require;
use super::log::Totals;
use super::page::{Page, Revision, SELECT_PAGES, Tier};
use super::panel::Panel;
use super::render;
use super::replacement::Counters;
use super::scope::SessionName;
use super::settings::Settings;
use super::store::{Json, Store};
use super::usage::UsageTotals;
use crate::base::{Error, Result};

/// No stored session has this number, so every query for it finds nothing.
const UNSTORED: i64 = 0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    /// Rises with each change to a page.
    pub epoch: u64,
    /// Rises with each render that differs from the one before.
    pub generation: u64,
    pub totals: Totals,
    pub usage: UsageTotals,
    pub replacement: Counters,
    pub panel: Option<Panel>,
    /// Whether the old plugin's logs have been added to these.
    pub imported: bool,
    /// Where its first page was written from, which tells a search what project its pages are of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
}

pub struct Session<'a> {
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

impl Store {
    /// Runs `work` on one state of the session. It needs no write access.
    pub fn inspect<T>(&self, name: &SessionName, work: impl FnOnce(&Session) -> Result<T>) -> Result<T> {
        self.read(|db| work(&Session::named(db, name)?))
    }

    /// Commits all that `work` did to the session, or nothing.
    pub fn change<T>(
        &self,
        name: &SessionName,
        operation: &str,
        work: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T> {
        self.write(|db| Session::named(db, name)?.change(operation, work))
    }

    /// As [`Self::change`], for what the whole namespace shares. It stores no session.
    pub fn change_namespace<T>(&self, name: &SessionName, work: impl FnOnce(&Session) -> Result<T>) -> Result<T> {
        self.write(|db| work(&Session::named(db, name)?))
    }
}

impl<'a> Session<'a> {
    fn named(db: &'a Connection, name: &'a SessionName) -> Result<Self> {
        match Self::at(db, name.given.clone(), &name.settings)? {
            session if session.is_stored() => Ok(session),
            _ => Self::at(db, name.scope(), &name.settings),
        }
    }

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

    fn is_stored(&self) -> bool {
        self.number != UNSTORED
    }

    /// The page whose id starts with `prefix`.
    pub fn page(&self, prefix: &str) -> Result<Page> {
        // The `+` keeps SQLite on the index of ids.
        let select = format!("{SELECT_PAGES} WHERE id >= ?1 AND id < ?1 || '~' AND +session = ?2 LIMIT 2");
        only_match("page", prefix, self.rows(&select, params![prefix, self.number], Page::from_row)?, |page| &page.id)
    }

    /// As [`Self::page`], for an id that may have been deleted since it was noted.
    pub(super) fn surviving_page(&self, id: &str) -> Result<Option<Page>> {
        match self.page(id) {
            Err(err) if err.kind() == crate::base::ErrorKind::NotFound => Ok(None),
            page => page.map(Some),
        }
    }

    pub fn revision(&self, page: &Page, version: u32) -> Result<Revision> {
        let select = format!(
            "SELECT {} FROM revisions WHERE page = (SELECT number FROM pages WHERE id = ?) AND version = ?",
            Revision::COLUMNS
        );
        self.rows(&select, params![page.id, version], Revision::from_row)?.pop().ok_or_else(|| {
            Error::not_found(format!("no version {version} of page {}: it has 1 to {}", page.id, page.version))
        })
    }

    /// The core and working pages, in the order of a render.
    pub(super) fn residents(&self) -> Result<Vec<Page>> {
        let select = SELECT_PAGES.replace("FROM pages", "FROM pages INDEXED BY resident_pages");
        let select = format!("{select} WHERE session = ? AND tier <> 'archive'");
        let mut pages = self.rows(&select, [self.number], Page::from_row)?;
        render::sort(&mut pages);
        Ok(pages)
    }

    /// A page that follows all others. It is not stored until it is saved.
    pub(super) fn new_page(&self, revision: Revision) -> Result<Page> {
        let select = "SELECT coalesce(max(seq), 0) + 1 FROM pages WHERE session = ?";
        let seq = self.db.prepare_cached(select)?.query_row([self.number], |row| row.get(0))?;
        let (id, touched) = (self.random_id()?, self.now);
        Ok(Page { id, seq, version: 0, tier: Tier::Archive, outline: false, touched, hits: 0, revision })
    }

    pub(super) fn random_id(&self) -> Result<String> {
        Ok(self.db.prepare_cached("SELECT lower(hex(randomblob(16)))")?.query_row([], |row| row.get(0))?)
    }

    /// Stores the page's revision as its next version.
    pub(super) fn revise(&mut self, page: &mut Page) -> Result<()> {
        page.version += 1;
        self.save(page)?;
        self.insert_revision(&page.id, page.version, self.now, &page.revision)
    }

    /// Stores all about the page but its revision.
    pub(super) fn save(&mut self, page: &Page) -> Result<()> {
        let Page { id, seq, version, tier, outline, touched, hits, .. } = page;
        let bytes = render::row(page).len() as i64;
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
        let (first, second) = (id(first), id(second));
        return Err(Error::invalid(format!("{prefix:?} starts both {first} and {second}\nhint: give more digits")));
    }
    matches.pop().ok_or_else(|| Error::not_found(format!("unknown {kind} {prefix:?}")))
}
