//! Outline pages: core pages that render as one index row, and are folded into milestones.

use serde::Serialize;

use super::error::require;
use super::page::{Page, Reference, Revision, Tier};
use super::session::Session;
use crate::base::Result;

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

impl Session<'_> {
    pub(super) fn ensure_valid_outline(&self, page: &Page) -> Result<()> {
        let Revision { title, summary, .. } = &page.revision;
        require(!title.trim().is_empty(), || "title is required on an outline page".into())?;
        require(!summary.trim().is_empty() && summary.len() <= MAX_SUMMARY_BYTES, || {
            format!("summary must have 1 to {MAX_SUMMARY_BYTES} bytes on an outline page, not {}", summary.trim().len())
        })?;
        let others = self.outline_rows()?.iter().filter(|row| row.id != page.id).count();
        require(page.tier != Tier::Core || others < MAX_ROWS, || {
            format!("outline: a session holds at most {MAX_ROWS} rows\nhint: fold the older ones")
        })
    }

    /// Archives all but the newest `keep` rows, and puts one that links to them in their place.
    pub fn fold(&mut self, keep: usize) -> Result<Folded> {
        let mut older = self.outline_rows()?;
        let count = older.len();
        let kept = older.split_off(count.saturating_sub(keep));
        require(older.len() >= 2, || {
            format!("keep must leave at least 2 outline rows to fold: there are {count}, and keep is {keep}")
        })?;
        let mut milestone = self.new_page(milestone_of(&older))?;
        (milestone.seq, milestone.tier, milestone.outline) = (older[0].seq, Tier::Core, true);
        older.iter_mut().for_each(|page| page.tier = Tier::Archive);
        let room = self.room_for(&older.iter().chain([&milestone]).collect::<Vec<_>>(), &[], &[])?;
        for page in &older {
            self.save(page)?;
            self.note_move(page, Some(Tier::Core), "folded")?;
        }
        self.revise(&mut milestone)?;
        self.note_move(&milestone, None, "created")?;
        let ids = |pages: Vec<Page>| pages.into_iter().map(|page| page.id).collect();
        Ok(Folded {
            milestone: milestone.reference(),
            folded: ids(older),
            kept: ids(kept),
            evicted: self.archive(room, "evicted")?,
            policy: "folded pages stay in the archive, linked from the milestone",
        })
    }

    fn outline_rows(&self) -> Result<Vec<Page>> {
        Ok(self.residents()?.into_iter().filter(|page| page.outline).collect())
    }
}

fn milestone_of(pages: &[Page]) -> Revision {
    let joined = |line: fn(&Page) -> String, separator| pages.iter().map(line).collect::<Vec<_>>().join(separator);
    let mut labels = pages.iter().flat_map(|page| page.revision.title.chars().chain(page.revision.summary.chars()));
    let is_chinese = labels.any(|character| ('\u{4E00}'..='\u{9FFF}').contains(&character));
    let (milestone, semicolon) = if is_chinese { ("里程碑", "；") } else { ("Milestone", "; ") };
    let mut summary = joined(|page| format!("{}: {}", page.revision.title, page.revision.summary), semicolon);
    summary.truncate(summary.floor_char_boundary(MAX_SUMMARY_BYTES));
    Revision {
        title: format!("{milestone} {}–{}", pages[0].seq, pages[pages.len() - 1].seq),
        content: joined(|page| format!("[{}] {}", page.id, page.revision.title), "\n"),
        summary,
        links: pages.iter().map(|page| page.id.clone()).collect(),
        source: "fold".into(),
        ..Revision::default()
    }
}
