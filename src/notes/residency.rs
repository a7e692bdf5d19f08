//! Moving pages between tiers, and holding the render to its budget.

use serde::Serialize;

use super::page::{Page, Reference, Tier};
use super::policy::{self, Plan, Resident};
use super::search::Found;
use super::session::Session;
use crate::base::{Error, ErrorKind, Result};

#[derive(Debug, Serialize)]
pub struct Placed {
    pub page: Reference,
    pub evicted: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Unpinned {
    #[serde(flatten)]
    page: Reference,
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
    page: Reference,
    score: f64,
    evicted: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Skipped {
    id: String,
    title: String,
    reason: &'static str,
}

impl Session<'_> {
    pub fn page_in(&mut self, id: &str, tier: Tier) -> Result<Placed> {
        self.admit(self.page(id)?, tier, &[], &[])
    }

    pub fn page_out(&mut self, id: &str) -> Result<Reference> {
        let mut page = self.page(id)?;
        ensure_no_outline_row(&page)?;
        if page.tier == Tier::Core {
            return Err(Error::new(
                ErrorKind::Pinned,
                format!("page {} is pinned in core\nhint: unpin it first", page.id),
            ));
        }
        self.shift(&mut page, Tier::Archive, "archived")?;
        Ok(page.reference())
    }

    /// The page may leave at once, if the render is over its budget.
    pub fn unpin(&mut self, id: &str) -> Result<Unpinned> {
        let mut page = self.page(id)?;
        ensure_no_outline_row(&page)?;
        page.outline = false;
        self.shift(&mut page, Tier::Working, "unpinned")?;
        let evicted = self.shed_excess()?;
        Ok(Unpinned { page: self.page(&page.id)?.reference(), evicted })
    }

    /// Pages the hits in, best first. No hit pushes out a better one.
    pub fn recall(&mut self, hits: &[Found]) -> Result<Recalled> {
        let (mut recalled, mut protected) = (Recalled::default(), Vec::new());
        for hit in hits {
            // A better hit counts as touched later, so it is the one that `keep_recent` protects.
            self.now -= 1e-6;
            let Some(page) = self.surviving_page(&hit.page.id)? else { continue };
            let (id, title) = (page.id.clone(), page.revision.title.clone());
            match self.admit(page, Tier::Working, &protected, hits) {
                Ok(Placed { page, evicted }) => {
                    protected.push(hit.page.id.as_str());
                    recalled.admitted.push(Admitted { page, score: hit.score, evicted });
                }
                Err(err) if err.kind() == ErrorKind::OverBudget => {
                    recalled.skipped.push(Skipped { id, title, reason: "budget" })
                }
                Err(err) => return Err(err),
            }
        }
        Ok(recalled)
    }

    /// Writes nothing unless the page fits.
    fn admit(&mut self, mut page: Page, tier: Tier, protected: &[&str], hits: &[Found]) -> Result<Placed> {
        let from = page.tier;
        // A folded page comes back whole: its index row is what the fold removed.
        page.outline &= from == Tier::Core;
        (page.tier, page.touched, page.hits) = (tier.min(from), self.now, page.hits.saturating_add(1));
        let room = self.room_for(&[&page], protected, hits)?;
        self.save(&page)?;
        if page.tier != from {
            self.note_move(&page, Some(from), "admitted")?;
        }
        Ok(Placed { page: page.reference(), evicted: self.archive(room, "evicted")? })
    }

    /// The pages that must go for `changed` to be stored as they are.
    ///
    /// Under a lowered budget, a change that does not make the render grow is allowed: that is the way back.
    pub(super) fn room_for(&self, changed: &[&Page], protected: &[&str], hits: &[Found]) -> Result<Vec<Page>> {
        let mut pages = self.residents()?;
        let before = policy::size(&Resident::all(&pages));
        pages.retain(|page| changed.iter().all(|changed| changed.id != page.id));
        pages.extend(changed.iter().filter(|page| page.tier != Tier::Archive).map(|page| (*page).clone()));
        let protected: Vec<_> = changed.iter().map(|page| page.id.as_str()).chain(protected.iter().copied()).collect();
        let relevance = |id: &str| hits.iter().find(|hit| hit.page.id == id).map_or(0.0, |hit| hit.score);
        let (residents, budget) = (Resident::all(&pages), self.settings.budget);
        let plan = policy::fit(&residents, budget, self.now, &protected, relevance);
        if plan.after > budget && policy::size(&residents) > before {
            return Err(super::error::over_budget(plan.after, budget));
        }
        Ok(chosen(&pages, &plan))
    }

    /// Archives working pages while the render is over its budget.
    pub(super) fn shed_excess(&mut self) -> Result<Vec<String>> {
        self.archive(self.room_for(&[], &[], &[])?, "evicted")
    }

    pub(super) fn archive(&mut self, pages: Vec<Page>, reason: &str) -> Result<Vec<String>> {
        pages.into_iter().map(|mut page| self.shift(&mut page, Tier::Archive, reason).map(|()| page.id)).collect()
    }

    fn shift(&mut self, page: &mut Page, tier: Tier, reason: &str) -> Result<()> {
        let from = std::mem::replace(&mut page.tier, tier);
        if from == tier {
            return Ok(());
        }
        self.save(page)?;
        self.note_move(page, Some(from), reason)
    }
}

pub(super) fn chosen(pages: &[Page], plan: &Plan) -> Vec<Page> {
    plan.evicted.iter().map(|index| pages[*index].clone()).collect()
}

fn ensure_no_outline_row(page: &Page) -> Result<()> {
    if page.outline && page.tier == Tier::Core {
        let hint = "fold the outline, or update the page with outline false";
        return Err(Error::new(
            ErrorKind::Pinned,
            format!("page {} is pinned as an outline row\nhint: {hint}", page.id),
        ));
    }
    Ok(())
}
