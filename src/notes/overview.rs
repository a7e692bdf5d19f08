//! All that a dashboard shows of a session, from one state of it.

use serde::Serialize;
use serde_json::{Value, json};

use super::log::Move;
use super::note::Tier;
use super::prefix::PrefixEvent;
use super::transaction::Transaction;
use super::usage::ratio;
use crate::base::Result;

/// The parts that a session is made of, and what their rows take in a render. Folded notes count in the archive too.
#[derive(Debug, Default, Serialize)]
pub struct Composition {
    pub core_pages: u64,
    pub core_bytes: u64,
    pub outline_pages: u64,
    pub outline_bytes: u64,
    pub folded_pages: u64,
    pub folded_bytes: u64,
    pub working_pages: u64,
    pub working_bytes: u64,
    pub archive_pages: u64,
    pub archive_bytes: u64,
}

impl Transaction<'_> {
    /// Each log, and the list of archived notes, is cut to its newest `events`.
    pub fn overview(&self, events: u32) -> Result<Value> {
        let (render, _) = self.render()?;
        let budget = self.settings.budget as u64;
        let used = render.text.len() as u64;
        let composition = self.composition()?;
        let row_bytes = composition.core_bytes + composition.outline_bytes + composition.working_bytes;
        let mut notes = self.list(Some(Tier::Core), u32::MAX, 0)?;
        notes.extend(self.list(Some(Tier::Working), u32::MAX, 0)?);
        notes.extend(self.list(Some(Tier::Archive), events, 0)?);
        let mut renders = self.newest::<PrefixEvent>(events)?;
        renders.reverse();
        let state = &self.state;
        let totals = &self.state.totals;
        Ok(json!({
            "generated": self.now,
            "budget": budget,
            "unit": "utf8-bytes",
            "now": {
                "epoch": state.epoch, "generation": state.generation, "stable_prefix_bytes": render.stable_prefix_bytes,
                "used_bytes": used, "free_bytes": budget.saturating_sub(used),
                "overhead_bytes": used.saturating_sub(row_bytes), "occupancy": ratio(used, budget),
                "rendering": row_bytes > 0,
            },
            "pages": notes,
            "renders": renders,
            "residency": self.titled_moves(events)?,
            "usage": self.usage(events)?,
            "replacement": { "policy": self.policy()?, "state": state.replacement },
            "totals": {
                "renders": totals.renders, "invalidated_bytes_sum": totals.invalidated_bytes,
                "invalidated_bytes_mean": ratio(totals.invalidated_bytes, totals.renders),
                "prefix_intact_ratio": ratio(totals.intact_renders, totals.renders),
                "admissions": totals.admissions, "evictions": totals.evictions,
                "outline_rows": composition.outline_pages, "folds": totals.folds,
            },
            "composition": composition,
        }))
    }

    pub fn composition(&self) -> Result<Composition> {
        let select = "SELECT tier, outline, count(*), sum(bytes) FROM pages WHERE session = ? GROUP BY tier, outline";
        let parts: Vec<(Tier, bool, i64, i64)> = self.rows(select, [self.number], |row| row.try_into())?;
        let mut all = Composition::default();
        for (tier, outline, notes, bytes) in parts {
            let notes = notes as u64;
            let bytes = bytes as u64;
            let (part_notes, part_bytes) = match (tier, outline) {
                (Tier::Core, false) => (&mut all.core_pages, &mut all.core_bytes),
                (Tier::Core, true) => (&mut all.outline_pages, &mut all.outline_bytes),
                (Tier::Working, _) => (&mut all.working_pages, &mut all.working_bytes),
                (Tier::Archive, _) => (&mut all.archive_pages, &mut all.archive_bytes),
            };
            *part_notes += notes;
            *part_bytes += bytes;
            if tier == Tier::Archive && outline {
                all.folded_pages = notes;
                all.folded_bytes = bytes;
            }
        }
        Ok(all)
    }

    /// The bytes that the render takes, and may take.
    pub fn occupancy(&self) -> Result<(usize, usize)> {
        Ok((self.render()?.0.text.len(), self.settings.budget))
    }

    /// Oldest first. A deleted note has no title.
    fn titled_moves(&self, limit: u32) -> Result<Vec<Value>> {
        let titled = |entry: Move| {
            let mut fields = json!(entry);
            fields["title"] = self.title(&entry.page_id)?.into();
            Ok(fields)
        };
        self.newest(limit)?.into_iter().rev().map(titled).collect()
    }
}
