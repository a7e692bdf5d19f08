//! How much a catch-up indexes between commits, and when it stops.
//!
//! Batches are measured in bytes, since tantivy takes documents far faster than it indexes them.

use std::time::{Duration, Instant};

use crate::base::deadline;

/// A killed process loses about this much work.
const BATCH_TIME: Duration = Duration::from_secs(2);
/// A batch that was quick may have been easy.
const MAX_GROWTH: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Pace {
    stop: Option<Instant>,
    /// The bytes of text in the next batch.
    pub room: usize,
    least_room: usize,
}

impl Pace {
    /// Under a deadline, half of the time that is left is kept for the search and the rest of the process.
    pub fn new(patience: Option<Duration>, first_room: usize) -> Self {
        let limit = patience.into_iter().chain(deadline::time_left().map(|left| left / 2)).min();
        Self { stop: limit.map(|limit| Instant::now() + limit), room: first_room, least_room: first_room }
    }

    /// Everything in one batch, however long that takes.
    pub fn at_once() -> Self {
        Self { stop: None, room: usize::MAX, least_room: usize::MAX }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.stop.map(|stop| stop.saturating_duration_since(Instant::now()))
    }

    pub fn is_over(&self) -> bool {
        self.stop.is_some_and(|stop| stop <= Instant::now())
    }

    /// Sizes the next batch by the speed of one that began at `start`.
    pub fn learn(&mut self, bytes: usize, start: Instant) {
        let time = self.stop.map_or(BATCH_TIME, |stop| stop.saturating_duration_since(Instant::now()).min(BATCH_TIME));
        let growth = time.div_duration_f64(start.elapsed()).min(MAX_GROWTH);
        self.room = ((bytes as f64 * growth) as usize).max(self.least_room);
    }
}
