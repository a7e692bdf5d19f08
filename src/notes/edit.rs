//! Creating pages, and adding revisions to them.

use std::collections::BTreeSet;

use super::chunk;
use super::error::require;
use super::page::{Page, Reference, Revision, Tier};
use super::residency::Placed;
use super::session::Session;
use crate::base::{Error, ErrorKind, Result};

pub const MAX_CONTENT_BYTES: usize = 1_000_000;
pub const MAX_LINKS: usize = 32;

/// What to write. A field left out keeps its value, or has its default on a new page.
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

/// The page to change, and the version of it that the writer has seen.
#[derive(Clone, Debug)]
pub struct Update {
    pub page_id: String,
    pub expected_version: u32,
}

impl Session<'_> {
    pub fn write(&mut self, draft: Draft, update: Option<&Update>) -> Result<Placed> {
        let mut page = match update {
            Some(update) => self.page_to_update(update)?,
            None => self.new_page(Revision::default())?,
        };
        let from = update.map(|_| page.tier);
        let outline = draft.outline.unwrap_or(page.outline);
        page.tier = match (draft.tier, draft.outline) {
            (Some(tier), _) => {
                require(!outline || tier == Tier::Core, || {
                    "tier must be core or unset, unless outline is false".into()
                })?;
                tier
            }
            (None, Some(true)) => Tier::Core,
            (None, Some(false)) if page.outline => Tier::Working,
            (None, _) => page.tier,
        };
        (page.outline, page.touched) = (outline, self.now);
        page.revision = self.revised(page.revision, draft)?;
        if outline {
            self.ensure_valid_outline(&page)?;
        }
        self.place(page, from)
    }

    /// Cuts the draft's content into archived pages of at most `page_bytes`.
    pub fn ingest(&mut self, draft: Draft, page_bytes: usize) -> Result<Vec<Reference>> {
        let mut whole = self.revised(Revision::default(), draft)?;
        let text = std::mem::take(&mut whole.content);
        let chunks = chunk::split(&text, page_bytes);
        let mut pages = Vec::new();
        for (number, content) in (1..).zip(&chunks) {
            let title = format!("{} [{number}/{}]", whole.title, chunks.len());
            let page = self.new_page(Revision { title, content: (*content).into(), ..whole.clone() })?;
            pages.push(self.place(page, None)?.page);
        }
        Ok(pages)
    }

    /// Makes `summary` the page's text. The full text stays in the revision before.
    pub fn compact(&mut self, update: &Update, summary: String) -> Result<Placed> {
        let bytes = self.page_to_update(update)?.revision.content.len();
        require(summary.len() < bytes, || {
            format!("summary must have fewer bytes than the content's {bytes}, not {}", summary.len())
        })?;
        self.write(Draft { content: Some(summary.clone()), summary: Some(summary), ..Draft::default() }, Some(update))
    }

    /// Links the page and each of `others` both ways, and returns the pages that changed.
    pub fn link(&mut self, id: &str, others: &[&str]) -> Result<Vec<Reference>> {
        let mut changed = Vec::new();
        for (from, to) in others.iter().flat_map(|other| [(id, *other), (*other, id)]) {
            let mut page = self.page(from)?;
            if page.revision.links.len() < MAX_LINKS && page.revision.links.insert(to.into()) {
                let tier = page.tier;
                self.place(page, Some(tier))?;
                changed.extend((!changed.contains(&from)).then_some(from));
            }
        }
        changed.into_iter().map(|id| Ok(self.page(id)?.reference())).collect()
    }

    /// Stores the page's next version, making room for it. `from` is its tier so far, if it had one.
    pub(super) fn place(&mut self, mut page: Page, from: Option<Tier>) -> Result<Placed> {
        let room = match page.tier {
            Tier::Archive => Vec::new(),
            _ => self.room_for(&[&Page { version: page.version + 1, ..page.clone() }], &[], &[])?,
        };
        self.revise(&mut page)?;
        self.note_move(&page, from, if from.is_some() { "updated" } else { "created" })?;
        Ok(Placed { page: page.reference(), evicted: self.archive(room, "evicted")? })
    }

    fn page_to_update(&self, update: &Update) -> Result<Page> {
        let page = self.page(&update.page_id)?;
        if page.version != update.expected_version {
            return Err(super::error::conflict(&page.id, page.version, update.expected_version));
        }
        Ok(page)
    }

    fn revised(&self, old: Revision, draft: Draft) -> Result<Revision> {
        // A link that the page already has may stay, even if its target has been deleted.
        let resolve = |link: String| match old.links.contains(&link) {
            true => Ok(link),
            false => self.page(&link).map(|page| page.id).map_err(|err| match err {
                err if err.kind() == ErrorKind::NotFound => Error::invalid(format!("links: {err}")),
                other => other,
            }),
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
