//! A session's log of paging, which the dashboard lays over its model calls.

use anyhow::Result;

use super::Pages;
use super::injection::STEP_PATIENCE;
use crate::notes::PageOut;

impl Pages {
    pub fn record_page_out(&self, results: u64, bytes: u64) -> Result<()> {
        self.store.wait_at_most(STEP_PATIENCE);
        Ok(self.store.change(&self.session, "page_out_results", |session| session.record_page_out(results, bytes))?)
    }

    /// Newest first.
    pub fn page_outs(&self, limit: u32) -> Result<Vec<PageOut>> {
        Ok(self.store.inspect(&self.session, |session| session.page_outs(limit))?)
    }
}
