//! Moving notes between tiers, and holding the render to its budget.

use serde::Serialize;

use super::note::{Note, Reference, Tier};
use super::policy::{self, Plan, Resident};
use super::transaction::Transaction;
use crate::base::{Error, ErrorKind, Result};

/// A note that a search has found, and how well it answers, from 0 to 1.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub id: String,
    pub score: f64,
}

#[derive(Debug, Serialize)]
pub struct Placed {
    #[serde(rename = "page")]
    pub note: Reference,
    pub evicted: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Unpinned {
    #[serde(flatten)]
    note: Reference,
    evicted: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct Recalled {
    pub admitted: Vec<Admitted>,
    pub skipped: Vec<Skipped>,
}

#[derive(Debug, Serialize)]
pub struct Admitted {
    #[serde(flatten)]
    note: Reference,
    score: f64,
    evicted: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Skipped {
    id: String,
    title: String,
    reason: &'static str,
}

impl Transaction<'_> {
    pub fn page_in(&mut self, id: &str, tier: Tier) -> Result<Placed> {
        self.admit(self.note(id)?, tier, &[], &[])
    }

    pub fn page_out(&mut self, id: &str) -> Result<Reference> {
        let mut note = self.note(id)?;
        ensure_no_outline_row(&note)?;
        if note.tier == Tier::Core {
            return Err(Error::new(ErrorKind::Pinned, format!("note {} is pinned in core", note.id))
                .with_hint("unpin it first"));
        }
        self.shift(&mut note, Tier::Archive, "archived")?;
        Ok(note.reference())
    }

    /// Moves a note to the working tier. It may leave at once, if the render is over its budget.
    pub fn unpin(&mut self, id: &str) -> Result<Unpinned> {
        let mut note = self.note(id)?;
        ensure_no_outline_row(&note)?;
        note.outline = false;
        self.shift(&mut note, Tier::Working, "unpinned")?;
        let evicted = self.shed_excess()?;
        Ok(Unpinned { note: self.note(&note.id)?.reference(), evicted })
    }

    /// Pages the hits in, best first. No hit pushes out a better one.
    pub fn recall(&mut self, hits: &[Candidate]) -> Result<Recalled> {
        let mut recalled = Recalled::default();
        let mut protected = Vec::new();
        for hit in hits {
            // A better hit counts as touched later, so it is the one that `keep_recent` protects.
            self.now -= 1e-6;
            let Some(note) = self.surviving_note(&hit.id)? else { continue };
            let id = note.id.clone();
            let title = note.revision.title.clone();
            match self.admit(note, Tier::Working, &protected, hits) {
                Ok(Placed { note, evicted }) => {
                    protected.push(hit.id.as_str());
                    recalled.admitted.push(Admitted { note, score: hit.score, evicted });
                }
                Err(err) if err.kind() == ErrorKind::OverBudget => {
                    recalled.skipped.push(Skipped { id, title, reason: "budget" })
                }
                Err(err) => return Err(err),
            }
        }
        Ok(recalled)
    }

    /// Brings a note into the render. It writes nothing unless the note fits.
    fn admit(&mut self, mut note: Note, tier: Tier, protected: &[&str], hits: &[Candidate]) -> Result<Placed> {
        let from = note.tier;
        // A folded note comes back whole: its index row is what the fold removed.
        note.outline &= from == Tier::Core;
        note.tier = tier.min(from);
        note.touched = self.now;
        note.hits = note.hits.saturating_add(1);
        let room = self.room_for(&[&note], protected, hits)?;
        self.save(&note)?;
        if note.tier != from {
            self.record_move(&note, Some(from), "admitted")?;
        }
        Ok(Placed { note: note.reference(), evicted: self.archive(room, "evicted")? })
    }

    /// The notes that must go for `changed` to be stored as they are.
    ///
    /// Under a lowered budget, a change that does not make the render grow is allowed: that is the way back.
    pub(super) fn room_for(&self, changed: &[&Note], protected: &[&str], hits: &[Candidate]) -> Result<Vec<Note>> {
        let mut notes = self.residents()?;
        let before = policy::size(&Resident::all(&notes));
        notes.retain(|note| changed.iter().all(|changed| changed.id != note.id));
        notes.extend(changed.iter().filter(|note| note.tier != Tier::Archive).map(|note| (*note).clone()));
        let protected: Vec<_> = changed.iter().map(|note| note.id.as_str()).chain(protected.iter().copied()).collect();
        let relevance = |id: &str| hits.iter().find(|hit| hit.id == id).map_or(0.0, |hit| hit.score);
        let residents = Resident::all(&notes);
        let budget = self.settings.budget;
        let plan = policy::fit(&residents, budget, self.now, &protected, relevance);
        if plan.after > budget && policy::size(&residents) > before {
            return Err(super::error::over_budget(plan.after, budget));
        }
        Ok(chosen(&notes, &plan))
    }

    /// Archives working notes while the render is over its budget.
    pub(super) fn shed_excess(&mut self) -> Result<Vec<String>> {
        self.archive(self.room_for(&[], &[], &[])?, "evicted")
    }

    pub(super) fn archive(&mut self, notes: Vec<Note>, reason: &str) -> Result<Vec<String>> {
        notes.into_iter().map(|mut note| self.shift(&mut note, Tier::Archive, reason).map(|()| note.id)).collect()
    }

    fn shift(&mut self, note: &mut Note, tier: Tier, reason: &str) -> Result<()> {
        let from = std::mem::replace(&mut note.tier, tier);
        if from == tier {
            return Ok(());
        }
        self.save(note)?;
        self.record_move(note, Some(from), reason)
    }
}

pub(super) fn chosen(notes: &[Note], plan: &Plan) -> Vec<Note> {
    plan.evicted.iter().map(|index| notes[*index].clone()).collect()
}

fn ensure_no_outline_row(note: &Note) -> Result<()> {
    if note.outline && note.tier == Tier::Core {
        let hint = "fold the outline, or update the note with outline false";
        return Err(
            Error::new(ErrorKind::Pinned, format!("note {} is pinned as an outline row", note.id)).with_hint(hint)
        );
    }
    Ok(())
}
