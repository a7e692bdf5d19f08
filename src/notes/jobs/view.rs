//! What Rust callers ask of a session, as typed values. The operations of the wire are built on the same.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::{Pages, invalid};
use crate::notes::{Composition, Mode, PanelState, Policy, Revision, SessionName, Tier};
use crate::outputs::read::Selection;

/// One revision of a written page, with the page as it is now.
#[derive(Debug, Serialize)]
pub struct PageView {
    pub id: String,
    pub version: u32,
    #[serde(flatten)]
    pub revision: Revision,
    pub tier: Tier,
    /// Whether it renders as a row of the outline.
    pub outline: bool,
    /// Oldest first.
    pub history: Vec<Written>,
}

#[derive(Debug, Serialize)]
pub struct Written {
    pub version: u32,
    /// Unix seconds.
    pub created: f64,
}

/// A session in a line.
#[derive(Debug)]
pub struct Summary {
    pub composition: Composition,
    pub used_bytes: usize,
    pub budget: usize,
    pub mode: Mode,
}

impl Pages {
    /// The page whose id starts with `id`: its current revision, or that of `version`.
    pub fn page(&self, id: &str, version: Option<u32>) -> Result<PageView> {
        Ok(self.store.inspect(&self.owner(id)?, |session| {
            let page = session.page(id)?;
            let history = session.history(&page)?.into_iter().map(|(version, created)| Written { version, created });
            Ok(PageView {
                version: version.unwrap_or(page.version),
                revision: version.map_or_else(|| Ok(page.revision.clone()), |old| session.revision(&page, old))?,
                tier: page.tier,
                outline: page.outline && page.tier == Tier::Core,
                history: history.collect(),
                id: page.id,
            })
        })?)
    }

    /// Prints the selection of a written page, and returns its size.
    pub fn print(&self, id: &str, version: Option<u32>, selection: &Selection, out: &mut dyn Write) -> Result<u64> {
        select(id, &self.page(id, version)?.revision.content, selection, out)
    }

    pub fn other_sessions_have_pages(&self) -> Result<bool> {
        Ok(self.store.inspect(&self.session, |session| session.others_have_pages())?)
    }

    pub fn policy(&self) -> Result<Policy> {
        Ok(self.store.inspect(&self.session, |session| session.policy())?)
    }

    pub fn panel(&self) -> Result<PanelState> {
        Ok(self.store.inspect(&self.session, |session| Ok(session.panel(None)))?)
    }

    pub fn switch_panel(&self, enabled: bool) -> Result<PanelState> {
        Ok(self.store.change(&self.session, "set_session_enabled", |session| {
            session.set_panel(enabled, None);
            Ok(session.panel(None))
        })?)
    }

    pub fn summary(&self) -> Result<Summary> {
        Ok(self.store.inspect(&self.session, |session| {
            let ((used_bytes, budget), mode) = (session.occupancy()?, session.policy()?.mode);
            Ok(Summary { composition: session.composition()?, used_bytes, budget, mode })
        })?)
    }

    /// The reply of the `dashboard` operation, to be handed on as it is. Each log is cut to its newest `events`.
    pub fn overview(&self, events: u32) -> Result<Value> {
        let mut overview = self.store.inspect(&self.session, |session| session.overview(events))?;
        overview["embedding"] = self.ranking()?.into();
        Ok(self.scoped(overview))
    }

    /// How pages are searched. Replies call it `embedding`, as dsh-vcontext did.
    pub(super) fn ranking(&self) -> Result<&'static str> {
        Ok(if crate::index::model_folder(&self.home)?.is_some() { "bm25+semantic" } else { "bm25" })
    }

    fn owner(&self, id: &str) -> Result<SessionName> {
        Ok(if self.is_named { self.session.clone() } else { self.store.owner(id, &self.session)? })
    }
}

pub(super) fn select(id: &str, text: &str, selection: &Selection, out: &mut dyn Write) -> Result<u64> {
    let lines = || text.split_inclusive('\n');
    selection.ensure_within(id, lines().count() as u64).map_err(invalid)?;
    let start: usize = lines().take(selection.first_line() as usize - 1).map(str::len).sum();
    Ok(selection.print(&text.as_bytes()[start..], out)?)
}
