//! When the caller of this process stops waiting for it. Waits for locks, and work that can be put off, end by then.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

static DEADLINE: OnceLock<Instant> = OnceLock::new();

/// For a process that answers one event of a host. Only the first call counts.
pub fn set(from_now: Duration) {
    if let Some(deadline) = Instant::now().checked_add(from_now) {
        DEADLINE.get_or_init(|| deadline);
    }
}

/// `None` if the process has no deadline.
pub fn time_left() -> Option<Duration> {
    DEADLINE.get().map(|deadline| deadline.saturating_duration_since(Instant::now()))
}
