//! Deleting for good. The caller then scrubs the store and purges the index.

use std::collections::HashSet;

use super::transaction::{State, Transaction};
use crate::base::Result;

impl Transaction<'_> {
    /// Deletes notes with all their revisions, and returns their full ids.
    pub fn delete_notes(&mut self, prefixes: &[String]) -> Result<Vec<String>> {
        let mut ids = prefixes.iter().map(|prefix| Ok(self.note(prefix)?.id)).collect::<Result<Vec<_>>>()?;
        let mut seen = HashSet::new();
        ids.retain(|id| seen.insert(id.clone()));
        for id in &ids {
            self.delete_note(id)?;
        }
        // The last render that was handed out may hold their text.
        self.publish()?;
        Ok(ids)
    }

    pub fn delete_checkpoint(&mut self, prefix: &str) -> Result<String> {
        let id = self.find_checkpoint(prefix)?;
        self.execute("DELETE FROM checkpoints WHERE id = ?", [&id])?;
        self.record_deletion(&id)?;
        Ok(id)
    }

    /// Deletes the session with all it holds, and returns the ids of its notes.
    pub fn delete_all(&mut self) -> Result<Vec<String>> {
        let ids = self.note_ids()?;
        for id in &ids {
            self.delete_note(id)?;
        }
        for checkpoint in self.checkpoints()? {
            self.record_deletion(&checkpoint.id)?;
        }
        for table in ["checkpoints", "renders", "logs"] {
            self.execute(&format!("DELETE FROM {table} WHERE session = ?"), [self.number])?;
        }
        self.execute("DELETE FROM sessions WHERE number = ?", [self.number])?;
        self.state = State::default();
        Ok(ids)
    }

    fn delete_note(&mut self, id: &str) -> Result<()> {
        self.state.epoch += 1;
        self.execute("DELETE FROM revisions WHERE page = (SELECT number FROM pages WHERE id = ?)", [id])?;
        self.execute("DELETE FROM pages WHERE id = ?", [id])?;
        self.record_deletion(id)
    }

    /// So that the index drops it, and no import brings it back.
    fn record_deletion(&self, id: &str) -> Result<()> {
        self.execute("INSERT INTO changes (page_id, deleted) VALUES (?, TRUE)", [id])
    }
}
