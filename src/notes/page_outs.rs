//! When tool results left a session's live context.

use serde::{Deserialize, Serialize};

use super::injection::STEP_WAIT;
use super::log::Event;
use super::of_session::Notes;
use crate::base::Result;

/// One batch of results, swapped for stubs before a model call.
#[derive(Debug, Serialize, Deserialize)]
pub struct PageOut {
    pub created: f64,
    pub results: u64,
    /// Net of the stubs.
    pub bytes: u64,
}

impl Event for PageOut {
    const LOG: &'static str = "page_outs";
}

impl Notes {
    pub fn record_page_out(&self, results: u64, bytes: u64) -> Result<()> {
        self.store.wait_at_most(STEP_WAIT);
        self.change("page_out_results", |transaction| {
            transaction.append(&PageOut { created: transaction.now, results, bytes })
        })
    }

    /// Newest first.
    pub fn page_outs(&self, limit: u32) -> Result<Vec<PageOut>> {
        self.inspect(|transaction| transaction.newest(limit))
    }
}
