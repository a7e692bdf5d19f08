//! Creating notes, and adding revisions to them.

use std::collections::BTreeSet;

use super::chunk;
use super::error::require;
use super::note::{Note, Reference, Revision, Tier};
use super::residency::Placed;
use super::transaction::Transaction;
use crate::base::{Error, ErrorKind, Result};

pub const MAX_CONTENT_BYTES: usize = 1_000_000;
pub const MAX_LINKS: usize = 32;

/// What to write. A field left out keeps its value, or has its default on a new note.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub content: Option<String>,
    pub title: Option<String>,
    pub summary: Option<String>,
    pub source: Option<String>,
    pub tags: Option<Vec<String>>,
    pub links: Option<Vec<String>>,
    pub importance: Option<f64>,
    pub tier: Option<Tier>,
    pub outline: Option<bool>,
}

/// The note to change, and the version of it that the writer has seen.
#[derive(Clone, Debug)]
pub struct Update {
    pub page_id: String,
    pub expected_version: u32,
}

impl Transaction<'_> {
    pub fn write(&mut self, draft: Draft, update: Option<&Update>) -> Result<Placed> {
        let mut note = match update {
            Some(update) => self.note_to_update(update)?,
            None => self.new_note(Revision::default())?,
        };
        let from = update.map(|_| note.tier);
        let outline = draft.outline.unwrap_or(note.outline);
        note.tier = match (draft.tier, draft.outline) {
            (Some(tier), _) => {
                require(!outline || tier == Tier::Core, || {
                    "tier must be core or unset, unless outline is false".into()
                })?;
                tier
            }
            (None, Some(true)) => Tier::Core,
            (None, Some(false)) if note.outline => Tier::Working,
            (None, _) => note.tier,
        };
        note.outline = outline;
        note.touched = self.now;
        note.revision = self.revised(note.revision, draft)?;
        if outline {
            self.ensure_valid_outline(&note)?;
        }
        self.place(note, from)
    }

    /// Cuts the draft's content into archived notes of at most `note_bytes`.
    pub fn ingest(&mut self, draft: Draft, note_bytes: usize) -> Result<Vec<Reference>> {
        let mut whole = self.revised(Revision::default(), draft)?;
        let text = std::mem::take(&mut whole.content);
        let chunks = chunk::split(&text, note_bytes);
        let mut notes = Vec::new();
        for (number, content) in (1..).zip(&chunks) {
            let title = format!("{} [{number}/{}]", whole.title, chunks.len());
            let note = self.new_note(Revision { title, content: (*content).into(), ..whole.clone() })?;
            notes.push(self.place(note, None)?.note);
        }
        Ok(notes)
    }

    /// Makes `summary` the note's text. The full text stays in the revision before.
    pub fn compact(&mut self, update: &Update, summary: String) -> Result<Placed> {
        let bytes = self.note_to_update(update)?.revision.content.len();
        require(summary.len() < bytes, || {
            format!("summary must have fewer bytes than the content's {bytes}, not {}", summary.len())
        })?;
        self.write(Draft { content: Some(summary.clone()), summary: Some(summary), ..Draft::default() }, Some(update))
    }

    /// Links the note and each of `others` both ways, and returns the notes that changed.
    pub fn link(&mut self, id: &str, others: &[&str]) -> Result<Vec<Reference>> {
        let mut changed = Vec::new();
        for (from, to) in others.iter().flat_map(|other| [(id, *other), (*other, id)]) {
            let mut note = self.note(from)?;
            if note.revision.links.len() < MAX_LINKS && note.revision.links.insert(to.into()) {
                let tier = note.tier;
                self.place(note, Some(tier))?;
                if !changed.contains(&from) {
                    changed.push(from);
                }
            }
        }
        changed.into_iter().map(|id| Ok(self.note(id)?.reference())).collect()
    }

    /// Stores the note's next version, making room for it. `from` is its tier so far, if it had one.
    pub(super) fn place(&mut self, mut note: Note, from: Option<Tier>) -> Result<Placed> {
        let room = match note.tier {
            Tier::Archive => Vec::new(),
            _ => self.room_for(&[&Note { version: note.version + 1, ..note.clone() }], &[], &[])?,
        };
        self.revise(&mut note)?;
        self.record_move(&note, from, if from.is_some() { "updated" } else { "created" })?;
        Ok(Placed { note: note.reference(), evicted: self.archive(room, "evicted")? })
    }

    fn note_to_update(&self, update: &Update) -> Result<Note> {
        let note = self.note(&update.page_id)?;
        if note.version != update.expected_version {
            return Err(super::error::conflict(&note.id, note.version, update.expected_version));
        }
        Ok(note)
    }

    fn revised(&self, old: Revision, draft: Draft) -> Result<Revision> {
        // A link that the note already has may stay, even if its target has been deleted.
        let resolve = |link: String| {
            if old.links.contains(&link) {
                return Ok(link);
            }
            match self.note(&link) {
                Ok(target) => Ok(target.id),
                Err(err) if err.kind() == ErrorKind::NotFound => Err(Error::invalid(format!("links: {err}"))),
                Err(err) => Err(err),
            }
        };
        let links = draft.links.map(|links| links.into_iter().map(resolve).collect::<Result<_>>()).transpose()?;
        Ok(Revision {
            title: draft.title.unwrap_or(old.title),
            content: draft.content.unwrap_or(old.content),
            summary: draft.summary.unwrap_or(old.summary),
            tags: draft.tags.map_or(old.tags, BTreeSet::from_iter),
            importance: draft.importance.unwrap_or(old.importance),
            links: links.unwrap_or(old.links),
            source: draft.source.unwrap_or(old.source),
        })
    }
}
