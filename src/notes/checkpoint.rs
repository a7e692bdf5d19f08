//! Checkpoints: the version and tier of every note, to return to.

use std::collections::HashMap;

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::note::Tier;
use super::policy::{self, Resident};
use super::store::Json;
use super::transaction::{Transaction, only_match};
use crate::base::Result;

#[derive(Debug, Serialize)]
pub struct Checkpoint {
    pub id: String,
    pub label: String,
    pub created: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedNote {
    pub id: String,
    pub version: u32,
    pub tier: Tier,
    pub outline: bool,
}

impl Transaction<'_> {
    /// Returns the new checkpoint's id.
    pub fn checkpoint(&mut self, label: &str) -> Result<String> {
        let checkpoint = Checkpoint { id: self.random_id()?, label: label.into(), created: self.now };
        self.insert_checkpoint(&checkpoint, &self.note_states()?)?;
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
        let saved = self.saved_notes(&self.find_checkpoint(checkpoint_id)?)?;
        let mut saved: HashMap<_, _> = saved.into_iter().map(|note| (note.id.clone(), note)).collect();
        for current in self.note_states()? {
            let wanted = saved.remove(&current.id).unwrap_or(SavedNote { tier: Tier::Archive, ..current.clone() });
            if wanted != current {
                self.return_to(&wanted)?;
            }
        }
        let needed = policy::size(&Resident::all(&self.residents()?));
        let budget = self.settings.budget;
        if needed > budget {
            return Err(super::error::over_budget(needed, budget));
        }
        let mut deleted: Vec<_> = saved.into_keys().collect();
        deleted.sort();
        Ok(deleted)
    }

    pub(super) fn saved_notes(&self, checkpoint_id: &str) -> Result<Vec<SavedNote>> {
        let select = "SELECT pages FROM checkpoints WHERE id = ?";
        Ok(self.db.query_row(select, [checkpoint_id], |row| row.get::<_, Json<_>>(0))?.0)
    }

    pub(super) fn find_checkpoint(&self, prefix: &str) -> Result<String> {
        let ids = self.checkpoints()?.into_iter().map(|checkpoint| checkpoint.id);
        only_match("checkpoint", prefix, ids.filter(|id| id.starts_with(prefix)).collect(), |id| id)
    }

    pub(super) fn insert_checkpoint(&self, checkpoint: &Checkpoint, notes: &[SavedNote]) -> Result<()> {
        let Checkpoint { id, label, created } = checkpoint;
        let insert = "INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?)";
        self.execute(insert, params![id, self.number, label, created, Json(notes)])
    }

    /// History only grows: an older version comes back as a new one.
    fn return_to(&mut self, saved: &SavedNote) -> Result<()> {
        let mut note = self.note(&saved.id)?;
        let from = note.tier;
        note.tier = saved.tier;
        note.outline = saved.outline;
        if note.version == saved.version {
            self.save(&note)?;
        } else {
            note.revision = self.revision(&note, saved.version)?;
            self.revise(&mut note)?;
        }
        self.record_move(&note, Some(from), "restored")
    }

    fn note_states(&self) -> Result<Vec<SavedNote>> {
        self.rows("SELECT id, version, tier, outline FROM pages WHERE session = ? ORDER BY seq", [self.number], |row| {
            Ok(SavedNote { id: row.get(0)?, version: row.get(1)?, tier: row.get(2)?, outline: row.get(3)? })
        })
    }
}
