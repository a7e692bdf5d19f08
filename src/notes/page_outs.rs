//! When tool results left a session's live context.

use serde::{Deserialize, Serialize};

use super::log::Event;
use super::session::Session;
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

impl Session<'_> {
    pub fn record_page_out(&mut self, results: u64, bytes: u64) -> Result<()> {
        self.append(&PageOut { created: self.now, results, bytes })
    }

    /// Newest first.
    pub fn page_outs(&self, limit: u32) -> Result<Vec<PageOut>> {
        self.newest(limit)
    }
}
