//! Outline notes: core notes that render as one index row, and are folded into milestones.

use serde::Serialize;

use super::error::require;
use super::note::{Note, Reference, Revision, Tier};
use super::transaction::Transaction;
use crate::base::{Error, Result};

const MAX_ROWS: usize = 32;
const MAX_SUMMARY_BYTES: usize = 240;

#[derive(Debug, Serialize)]
pub struct Folded {
    milestone: Reference,
    folded: Vec<String>,
    kept: Vec<String>,
    evicted: Vec<String>,
    policy: &'static str,
}

impl Transaction<'_> {
    pub(super) fn ensure_valid_outline(&self, note: &Note) -> Result<()> {
        let Revision { title, summary, .. } = &note.revision;
        require(!title.trim().is_empty(), || "title is required on an outline note".into())?;
        require(!summary.trim().is_empty() && summary.len() <= MAX_SUMMARY_BYTES, || {
            format!("summary must have 1 to {MAX_SUMMARY_BYTES} bytes on an outline note, not {}", summary.trim().len())
        })?;
        let others = self.outline_rows()?.iter().filter(|row| row.id != note.id).count();
        if note.tier == Tier::Core && others >= MAX_ROWS {
            let message = format!("outline: a session holds at most {MAX_ROWS} rows");
            return Err(Error::invalid(message).with_hint("fold the older ones"));
        }
        Ok(())
    }

    /// Archives all but the newest `keep` rows, and puts one that links to them in their place.
    pub fn fold(&mut self, keep: usize) -> Result<Folded> {
        let mut older = self.outline_rows()?;
        let count = older.len();
        let kept = older.split_off(count.saturating_sub(keep));
        require(older.len() >= 2, || {
            format!("keep must leave at least 2 outline rows to fold: there are {count}, and keep is {keep}")
        })?;
        let mut milestone = self.new_note(milestone_of(&older))?;
        milestone.seq = older[0].seq;
        milestone.tier = Tier::Core;
        milestone.outline = true;
        for note in &mut older {
            note.tier = Tier::Archive;
        }
        let room = self.room_for(&older.iter().chain([&milestone]).collect::<Vec<_>>(), &[], &[])?;
        for note in &older {
            self.save(note)?;
            self.record_move(note, Some(Tier::Core), "folded")?;
        }
        self.revise(&mut milestone)?;
        self.record_move(&milestone, None, "created")?;
        let ids = |notes: Vec<Note>| notes.into_iter().map(|note| note.id).collect();
        Ok(Folded {
            milestone: milestone.reference(),
            folded: ids(older),
            kept: ids(kept),
            evicted: self.archive(room, "evicted")?,
            policy: "folded pages stay in the archive, linked from the milestone",
        })
    }

    fn outline_rows(&self) -> Result<Vec<Note>> {
        Ok(self.residents()?.into_iter().filter(|note| note.outline).collect())
    }
}

fn milestone_of(notes: &[Note]) -> Revision {
    let joined = |line: fn(&Note) -> String, separator| notes.iter().map(line).collect::<Vec<_>>().join(separator);
    let mut labels = notes.iter().flat_map(|note| note.revision.title.chars().chain(note.revision.summary.chars()));
    let is_chinese = labels.any(|character| ('\u{4E00}'..='\u{9FFF}').contains(&character));
    let (milestone, semicolon) = if is_chinese { ("里程碑", "；") } else { ("Milestone", "; ") };
    let mut summary = joined(|note| format!("{}: {}", note.revision.title, note.revision.summary), semicolon);
    summary.truncate(summary.floor_char_boundary(MAX_SUMMARY_BYTES));
    Revision {
        title: format!("{milestone} {}–{}", notes[0].seq, notes[notes.len() - 1].seq),
        content: joined(|note| format!("[{}] {}", note.id, note.revision.title), "\n"),
        summary,
        links: notes.iter().map(|note| note.id.clone()).collect(),
        source: "fold".into(),
        ..Revision::default()
    }
}
