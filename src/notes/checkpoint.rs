//! Checkpoints: the version and tier of every page, to return to.

use std::collections::HashMap;

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::page::Tier;
use super::policy::{self, Resident};
use super::session::{Session, only_match};
use super::store::Json;
use crate::base::Result;

#[derive(Debug, Serialize)]
pub struct Checkpoint {
    pub id: String,
    pub label: String,
    pub created: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedPage {
    pub id: String,
    pub version: u32,
    pub tier: Tier,
    pub outline: bool,
}

impl Session<'_> {
    /// Returns the new checkpoint's id.
    pub fn checkpoint(&mut self, label: &str) -> Result<String> {
        let checkpoint = Checkpoint { id: self.random_id()?, label: label.into(), created: self.now };
        self.insert_checkpoint(&checkpoint, &self.page_states()?)?;
        Ok(checkpoint.id)
    }

    /// Oldest first.
    pub fn checkpoints(&self) -> Result<Vec<Checkpoint>> {
        let select = "SELECT id, label, created FROM checkpoints WHERE session = ? ORDER BY created, rowid";
        self.rows(select, [self.number], |row| {
            Ok(Checkpoint { id: row.get(0)?, label: row.get(1)?, created: row.get(2)? })
        })
    }

    /// Returns the ids that cannot come back, since they have been deleted.
    pub fn restore(&mut self, checkpoint_id: &str) -> Result<Vec<String>> {
        let saved = self.saved_pages(&self.find_checkpoint(checkpoint_id)?)?;
        let mut saved: HashMap<_, _> = saved.into_iter().map(|page| (page.id.clone(), page)).collect();
        for current in self.page_states()? {
            let wanted = saved.remove(&current.id).unwrap_or(SavedPage { tier: Tier::Archive, ..current.clone() });
            if wanted != current {
                self.return_to(&wanted)?;
            }
        }
        let (needed, budget) = (policy::size(&Resident::all(&self.residents()?)), self.settings.budget);
        if needed > budget {
            return Err(super::error::over_budget(needed, budget));
        }
        let mut deleted: Vec<_> = saved.into_keys().collect();
        deleted.sort();
        Ok(deleted)
    }

    pub(super) fn saved_pages(&self, checkpoint_id: &str) -> Result<Vec<SavedPage>> {
        let select = "SELECT pages FROM checkpoints WHERE id = ?";
        Ok(self.db.query_row(select, [checkpoint_id], |row| row.get::<_, Json<_>>(0))?.0)
    }

    pub(super) fn find_checkpoint(&self, prefix: &str) -> Result<String> {
        let ids = self.checkpoints()?.into_iter().map(|checkpoint| checkpoint.id);
        only_match("checkpoint", prefix, ids.filter(|id| id.starts_with(prefix)).collect(), |id| id)
    }

    pub(super) fn insert_checkpoint(&self, checkpoint: &Checkpoint, pages: &[SavedPage]) -> Result<()> {
        let Checkpoint { id, label, created } = checkpoint;
        let insert = "INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?)";
        self.execute(insert, params![id, self.number, label, created, Json(pages)])
    }

    /// History only grows: an older version comes back as a new one.
    fn return_to(&mut self, saved: &SavedPage) -> Result<()> {
        let mut page = self.page(&saved.id)?;
        let from = page.tier;
        (page.tier, page.outline) = (saved.tier, saved.outline);
        if page.version == saved.version {
            self.save(&page)?;
        } else {
            page.revision = self.revision(&page, saved.version)?;
            self.revise(&mut page)?;
        }
        self.note_move(&page, Some(from), "restored")
    }

    fn page_states(&self) -> Result<Vec<SavedPage>> {
        self.rows("SELECT id, version, tier, outline FROM pages WHERE session = ? ORDER BY seq", [self.number], |row| {
            Ok(SavedPage { id: row.get(0)?, version: row.get(1)?, tier: row.get(2)?, outline: row.get(3)? })
        })
    }
}
