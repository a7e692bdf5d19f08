//! All that a dashboard shows of a session, from one state of it.

use serde_json::{Value, json};

use super::error::Result;
use super::log::Move;
use super::page::Tier;
use super::prefix::PrefixEvent;
use super::session::Session;
use super::usage::ratio;

/// The parts that a session is made of. Folded pages count in the archive too.
const PARTS: [(&str, &str); 5] = [
    ("core", "tier = 'core' AND NOT outline"),
    ("outline", "tier = 'core' AND outline"),
    ("folded", "tier = 'archive' AND outline"),
    ("working", "tier = 'working'"),
    ("archive", "tier = 'archive'"),
];

impl Session<'_> {
    /// Each log, and the list of archived pages, is cut to its newest `events`.
    pub fn overview(&self, events: u32) -> Result<Value> {
        let (render, _) = self.render()?;
        let (budget, used) = (self.settings.budget as u64, render.text.len() as u64);
        let composition = self.composition()?;
        let row_bytes: u64 =
            ["core_bytes", "outline_bytes", "working_bytes"].iter().filter_map(|part| composition[part].as_u64()).sum();
        let mut pages = self.list(Some(Tier::Core), u32::MAX, 0)?;
        pages.extend(self.list(Some(Tier::Working), u32::MAX, 0)?);
        pages.extend(self.list(Some(Tier::Archive), events, 0)?);
        let mut renders = self.newest::<PrefixEvent>(events)?;
        renders.reverse();
        let (state, totals) = (&self.state, &self.state.totals);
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
            "pages": pages,
            "renders": renders,
            "residency": self.titled_moves(events)?,
            "usage": self.usage(events)?,
            "replacement": { "policy": self.policy()?, "state": state.replacement },
            "totals": {
                "renders": totals.renders, "invalidated_bytes_sum": totals.invalidated_bytes,
                "invalidated_bytes_mean": ratio(totals.invalidated_bytes, totals.renders),
                "prefix_intact_ratio": ratio(totals.intact_renders, totals.renders),
                "admissions": totals.admissions, "evictions": totals.evictions,
                "outline_rows": composition["outline_pages"], "folds": totals.folds,
            },
            "composition": composition,
        }))
    }

    fn composition(&self) -> Result<Value> {
        let sums = PARTS.map(|(_, test)| format!("count(*) FILTER (WHERE {test}), total(bytes) FILTER (WHERE {test})"));
        let select = format!("SELECT {} FROM pages WHERE session = ?", sums.join(", "));
        Ok(self.db.query_row(&select, [self.number], |row| {
            let mut composition = json!({});
            for (index, (name, _)) in PARTS.iter().enumerate() {
                composition[format!("{name}_pages")] = row.get::<_, i64>(2 * index)?.into();
                composition[format!("{name}_bytes")] = (row.get::<_, f64>(2 * index + 1)? as u64).into();
            }
            Ok(composition)
        })?)
    }

    /// Oldest first. A deleted page has no title.
    fn titled_moves(&self, limit: u32) -> Result<Vec<Value>> {
        let titled = |entry: Move| {
            let mut fields = json!(entry);
            fields["title"] = self.title(&entry.page_id)?.into();
            Ok(fields)
        };
        self.newest(limit)?.into_iter().rev().map(titled).collect()
    }
}
