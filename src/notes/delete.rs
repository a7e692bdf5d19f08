//! Deleting for good. The caller then scrubs the store and purges the index.

use std::collections::HashSet;

use super::session::{Session, State};
use crate::base::Result;

impl Session<'_> {
    /// Deletes pages with all their revisions, and returns their full ids.
    pub fn delete_pages(&mut self, prefixes: &[String]) -> Result<Vec<String>> {
        let mut ids = prefixes.iter().map(|prefix| Ok(self.page(prefix)?.id)).collect::<Result<Vec<_>>>()?;
        let mut seen = HashSet::new();
        ids.retain(|id| seen.insert(id.clone()));
        ids.iter().try_for_each(|id| self.delete_page(id))?;
        // The last render that was handed out may hold their text.
        self.publish()?;
        Ok(ids)
    }

    pub fn delete_checkpoint(&mut self, prefix: &str) -> Result<String> {
        let id = self.find_checkpoint(prefix)?;
        self.execute("DELETE FROM checkpoints WHERE id = ?", [&id])?;
        self.note_deletion(&id)?;
        Ok(id)
    }

    /// Deletes the session with all it holds, and returns the ids of its pages.
    pub fn delete_all(&mut self) -> Result<Vec<String>> {
        let ids = self.page_ids()?;
        ids.iter().try_for_each(|id| self.delete_page(id))?;
        self.checkpoints()?.iter().try_for_each(|checkpoint| self.note_deletion(&checkpoint.id))?;
        for table in ["checkpoints", "renders", "logs"] {
            self.execute(&format!("DELETE FROM {table} WHERE session = ?"), [self.number])?;
        }
        self.execute("DELETE FROM sessions WHERE number = ?", [self.number])?;
        self.state = State::default();
        Ok(ids)
    }

    fn delete_page(&mut self, id: &str) -> Result<()> {
        self.state.epoch += 1;
        self.execute("DELETE FROM revisions WHERE page = (SELECT number FROM pages WHERE id = ?)", [id])?;
        self.execute("DELETE FROM pages WHERE id = ?", [id])?;
        self.note_deletion(id)
    }

    /// So that the index drops it, and no import brings it back.
    fn note_deletion(&self, id: &str) -> Result<()> {
        self.execute("INSERT INTO changes (page_id, deleted) VALUES (?, TRUE)", [id])
    }
}
