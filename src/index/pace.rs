//! How much a catch-up indexes between commits, and when it stops.
//!
//! Batches are measured in bytes, since tantivy takes documents far faster than it indexes them.

use std::time::{Duration, Instant};

use crate::base::deadline;

/// A killed process loses about this much work, and another that needs the lock waits about this long.
const BATCH_TIME: Duration = Duration::from_secs(2);
/// A batch that was quick may have been easy.
const MAX_GROWTH: f64 = 8.0;
/// A batch becomes a segment, so this bounds both the memory in use and what a deletion must rewrite.
const MAX_ROOM: usize = 8 << 20;

#[derive(Clone, Copy)]
pub struct Pace {
    stop: Option<Instant>,
    /// The bytes of text in the next batch.
    pub room: usize,
    least_room: usize,
}

impl Pace {
    /// Under a deadline, half of the time that is left is kept for the search and the rest of the process.
    pub fn new(max_wait: Option<Duration>, first_room: usize) -> Self {
        let limit = max_wait.into_iter().chain(deadline::time_left().map(|left| left / 2)).min();
        Self { stop: limit.map(|limit| Instant::now() + limit), room: first_room, least_room: first_room }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.stop.map(|stop| stop.saturating_duration_since(Instant::now()))
    }

    pub fn is_over(&self) -> bool {
        self.stop.is_some_and(|stop| stop <= Instant::now())
    }

    /// Sizes the next batch by the speed of one that began at `start`.
    pub fn learn(&mut self, bytes: usize, start: Instant) {
        let time = self.time_left().unwrap_or(BATCH_TIME).min(BATCH_TIME);
        let growth = time.div_duration_f64(start.elapsed()).min(MAX_GROWTH);
        self.room = ((bytes as f64 * growth) as usize).clamp(self.least_room, MAX_ROOM);
    }
}
