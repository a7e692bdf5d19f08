//! What the hooks were told and what they did, for a user who sees nothing happen. It holds none of the user's text.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::event::Event;
use crate::base::files;
use crate::base::home::Home;

/// Past this the log becomes `hook.log.old`, in place of the one before.
const MAX_BYTES: u64 = 1 << 20;

pub fn path(home: &Home) -> PathBuf {
    home.join("hook.log")
}

/// A log that cannot be written must not cost the reply.
pub(super) fn record(home: &Home, host: &str, events: &[Event], decisions: &[String], took: Duration) {
    let path = path(home);
    if path.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES) {
        let _ = std::fs::rename(&path, path.with_extension("log.old"));
    }
    let events: Vec<_> = events.iter().map(Event::name).collect();
    let time = jiff::Timestamp::now();
    let ms = took.as_micros() as f64 / 1000.0;
    let line = json!({ "time": time, "host": host, "events": events, "decisions": decisions, "ms": ms });
    let _ = files::append_line(&path, &line.to_string());
}
