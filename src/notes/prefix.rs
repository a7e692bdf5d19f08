//! Handing a render out, and recording how much of the one before it a prompt cache could keep.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::log::Event;
use super::of_session::Notes;
use super::policy::{self, Resident};
use super::render::Render;
use super::transaction::Transaction;
use crate::base::Result;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct PrefixEvent {
    pub created: f64,
    pub epoch: u64,
    pub generation: u64,
    pub core_sha: String,
    pub text_sha: String,
    pub stable_prefix_bytes: u64,
    pub invalidated_bytes: u64,
    pub prefix_intact: bool,
    pub text_bytes: u64,
}

impl Event for PrefixEvent {
    const LOG: &'static str = "renders";
}

/// A render as it is handed out.
#[derive(Debug, Serialize)]
pub struct Rendered {
    pub text: String,
    pub cost: usize,
    pub budget: usize,
    pub unit: &'static str,
    pub generation: u64,
    pub sha: String,
    pub core_sha: String,
    pub stable_prefix_bytes: usize,
    pub text_bytes: usize,
    /// Working notes that a lowered budget leaves no room for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub omitted: Vec<String>,
    #[serde(skip)]
    pub is_empty: bool,
}

impl Notes {
    /// The session's render. It moves no note, and writes only to record a render that is new.
    pub fn render(&self) -> Result<Rendered> {
        let (context, is_new) = self.inspect(|transaction| {
            let (render, omitted) = transaction.render()?;
            let is_new = differs(transaction.last_render()?.as_ref(), &render);
            Ok((transaction.describe(render, omitted, transaction.state.generation + u64::from(is_new)), is_new))
        })?;
        if is_new && self.store.is_writable() {
            self.change("render", |transaction| transaction.publish())
        } else {
            Ok(context)
        }
    }
}

impl Transaction<'_> {
    /// The render, recorded if it differs from the last.
    pub fn publish(&mut self) -> Result<Rendered> {
        let (render, omitted) = self.render()?;
        let last = self.last_render()?;
        if differs(last.as_ref(), &render) {
            self.state.generation += 1;
            self.log_render(&self.compare(last.as_ref(), &render))?;
            self.set_last_render(&render)?;
        }
        Ok(self.describe(render, omitted, self.state.generation))
    }

    /// The prefix events, newest first.
    pub fn metrics(&self, limit: u32) -> Result<Value> {
        let events = self.newest::<PrefixEvent>(limit)?;
        let epoch = self.state.epoch;
        let generation = self.state.generation;
        Ok(json!({ "epoch": epoch, "generation": generation, "updated": self.updated, "events": events }))
    }

    /// The render, and the working notes that it has no room for. It does not depend on the clock.
    pub(super) fn render(&self) -> Result<(Render, Vec<String>)> {
        let mut notes = self.residents()?;
        let last_touch = notes.iter().map(|note| note.touched).fold(0.0, f64::max);
        let plan = policy::fit(&Resident::all(&notes), self.settings.budget, last_touch, &[], |_| 0.0);
        let omitted: Vec<_> = plan.evicted.iter().map(|index| notes[*index].id.clone()).collect();
        notes.retain(|note| !omitted.contains(&note.id));
        Ok((Render::of(&notes), omitted))
    }

    pub(super) fn log_render(&mut self, event: &PrefixEvent) -> Result<()> {
        let totals = &mut self.state.totals;
        totals.renders += 1;
        totals.intact_renders += u64::from(event.prefix_intact);
        totals.invalidated_bytes = totals.invalidated_bytes.saturating_add(event.invalidated_bytes);
        self.append(event)
    }

    pub(super) fn set_last_render(&self, render: &Render) -> Result<()> {
        let row = params![self.number, render.stable_prefix_bytes as i64, render.text];
        self.execute("INSERT OR REPLACE INTO renders VALUES (?, ?, ?)", row)
    }

    fn last_render(&self) -> Result<Option<Render>> {
        let select = "SELECT text, stable_prefix_bytes FROM renders WHERE session = ?";
        let mut renders = self.rows(select, [self.number], |row| {
            Ok(Render { text: row.get(0)?, stable_prefix_bytes: row.get::<_, u32>(1)? as usize })
        })?;
        Ok(renders.pop())
    }

    fn compare(&self, old: Option<&Render>, new: &Render) -> PrefixEvent {
        let (old_text, old_prefix) = old.map_or(("", 0), |old| (&old.text, old.stable_prefix_bytes));
        let common = old_text.bytes().zip(new.text.bytes()).take_while(|(old, new)| old == new).count();
        PrefixEvent {
            created: self.now,
            epoch: self.state.epoch,
            generation: self.state.generation,
            core_sha: sha(new.stable_prefix()),
            text_sha: sha(&new.text),
            stable_prefix_bytes: new.stable_prefix_bytes as u64,
            invalidated_bytes: (new.text.len() - common) as u64,
            prefix_intact: common >= old_prefix.min(new.stable_prefix_bytes),
            text_bytes: new.text.len() as u64,
        }
    }

    fn describe(&self, render: Render, omitted: Vec<String>, generation: u64) -> Rendered {
        Rendered {
            cost: render.text.len(),
            budget: self.settings.budget,
            unit: "utf8-bytes",
            generation,
            sha: sha(&render.text),
            core_sha: sha(render.stable_prefix()),
            stable_prefix_bytes: render.stable_prefix_bytes,
            text_bytes: render.text.len(),
            omitted,
            is_empty: render.is_empty(),
            text: render.text,
        }
    }
}

/// A session that has never had a resident note has had no render.
fn differs(last: Option<&Render>, render: &Render) -> bool {
    last.map_or(!render.is_empty(), |last| last != render)
}

fn sha(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}
