//! A session's logs. Each keeps its newest events; the totals cover all that there ever were.

use rusqlite::params;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::note::{Note, Tier};
use super::render;
use super::store::Json;
use super::transaction::Transaction;
use crate::base::Result;

pub const EVENTS_KEPT: u32 = 2000;

pub(super) trait Event: Serialize + DeserializeOwned {
    const LOG: &'static str;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Totals {
    pub renders: u64,
    pub intact_renders: u64,
    pub invalidated_bytes: u64,
    pub admissions: u64,
    pub evictions: u64,
    pub folds: u64,
}

/// An entry of the ledger: a note changed its tier or its text.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Move {
    pub created: f64,
    pub epoch: u64,
    pub operation: String,
    pub page_id: String,
    pub from_tier: Option<Tier>,
    pub to_tier: Tier,
    pub reason: String,
    pub bytes: u64,
}

impl Event for Move {
    const LOG: &'static str = "moves";
}

impl Transaction<'_> {
    /// Records that `note`, as it is now, came from `from_tier`.
    pub(super) fn record_move(&mut self, note: &Note, from_tier: Option<Tier>, reason: &str) -> Result<()> {
        self.log_move(&Move {
            created: self.now,
            epoch: self.state.epoch,
            operation: self.operation.into(),
            page_id: note.id.clone(),
            from_tier,
            to_tier: note.tier,
            reason: reason.into(),
            bytes: render::row(note).len() as u64,
        })
    }

    pub(super) fn log_move(&mut self, entry: &Move) -> Result<()> {
        let was_resident = entry.from_tier.is_some_and(|tier| tier != Tier::Archive);
        let is_resident = entry.to_tier != Tier::Archive;
        let totals = &mut self.state.totals;
        totals.admissions += u64::from(is_resident && !was_resident);
        totals.evictions += u64::from(was_resident && !is_resident && entry.reason != "folded");
        totals.folds += u64::from(entry.operation == "fold" && entry.from_tier.is_none());
        self.append(entry)
    }

    pub(super) fn append<E: Event>(&self, event: &E) -> Result<()> {
        let select = "SELECT coalesce(max(number), 0) + 1 FROM logs WHERE session = ? AND log = ?";
        let next: i64 = self.db.prepare_cached(select)?.query_row(params![self.number, E::LOG], |row| row.get(0))?;
        self.execute("INSERT INTO logs VALUES (?, ?, ?, ?)", params![self.number, E::LOG, next, Json(event)])?;
        let expired = next - i64::from(EVENTS_KEPT);
        let delete = "DELETE FROM logs WHERE session = ? AND log = ? AND number = ?";
        self.execute(delete, params![self.number, E::LOG, expired])
    }

    /// Newest first.
    pub(super) fn newest<E: Event>(&self, limit: u32) -> Result<Vec<E>> {
        let select = "SELECT event FROM logs WHERE session = ? AND log = ? ORDER BY number DESC LIMIT ?";
        self.rows(select, params![self.number, E::LOG, limit], |row| Ok(row.get::<_, Json<E>>(0)?.0))
    }
}
