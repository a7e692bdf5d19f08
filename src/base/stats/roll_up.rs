//! Keeps `stats.jsonl` small: older rows that differ only in their time become one, with the same totals.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::time::Duration;

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::{Event, for_each_event, path};
use crate::base::Lock;
use crate::base::files;
use crate::base::home::Home;

const LOCK_FILE: &str = "stats.lock";
/// A smaller file is left as it is.
const SMALL_BYTES: u64 = 1 << 20;
/// The newest rows stay as they are, so that `--days` is exact for a short span.
const EXACT_ROWS: usize = 2000;
/// Until this age, rows keep their session.
const SESSION_DAYS: u64 = 90;
/// Until this age rows keep their day, and after it their year.
const DAILY_DAYS: u64 = 400;
/// A row is written without the lock rather than wait longer for a roll-up that has been stopped.
const MAX_WAIT: Duration = Duration::from_secs(1);

/// The first line of a file that has been rolled up.
#[derive(Serialize, Deserialize)]
struct Header {
    rolled_up_bytes: u64,
}

/// Keeps a roll-up from replacing the file under a write. Writers do not wait for each other.
pub(super) fn hold_off(home: &Home) -> Option<Lock> {
    Lock::shared(&home.join(LOCK_FILE), MAX_WAIT).ok()
}

/// Rolls up a file that has doubled since the last time.
pub(super) fn roll_up_if_due(home: &Home, now: u64) -> io::Result<()> {
    let bytes = std::fs::metadata(path(home))?.len();
    if bytes <= SMALL_BYTES || bytes / 2 <= rolled_up_bytes(home)? {
        return Ok(());
    }
    let Some(_lock) = Lock::if_free(&home.join(LOCK_FILE))? else { return Ok(()) };
    let zone = TimeZone::system();
    let (mut sums, mut newest) = (BTreeMap::new(), std::collections::VecDeque::new());
    for_each_event(home, |event| {
        newest.push_back(event);
        if let Some(older) = (newest.len() > EXACT_ROWS).then(|| newest.pop_front()).flatten() {
            add_to(&mut sums, older, now, &zone);
        }
    })?;
    let mut rows = Vec::new();
    for event in sums.values().chain(&newest) {
        serde_json::to_writer(&mut rows, event)?;
        rows.push(b'\n');
    }
    let header = serde_json::to_vec(&Header { rolled_up_bytes: rows.len() as u64 })?;
    files::replace_file(&path(home), &[&header[..], b"\n", &rows].concat())
}

type Group = (Option<jiff::civil::Date>, super::Kind, String, Option<String>);

fn add_to(sums: &mut BTreeMap<Group, Event>, mut event: Event, now: u64, zone: &TimeZone) {
    let days = now.saturating_sub(event.at) / 86_400;
    event.session.take_if(|_| days > SESSION_DAYS);
    let day = event.day(zone).map(|day| if days > DAILY_DAYS { day.first_of_year() } else { day });
    (event.rows, event.shrunk) = (Some(event.rows()), Some(event.shrunk()));
    // A sum of page-outs must not let one that grew take from the others.
    if event.kind == super::Kind::PageOut {
        event.bytes_out = event.bytes_out.min(event.bytes_in);
    }
    let merge = |sum: &mut Event| {
        sum.at = sum.at.max(event.at);
        sum.rows = Some(sum.rows().saturating_add(event.rows()));
        sum.shrunk = Some(sum.shrunk().saturating_add(event.shrunk()));
        sum.bytes_in = sum.bytes_in.saturating_add(event.bytes_in);
        sum.bytes_out = sum.bytes_out.saturating_add(event.bytes_out);
    };
    sums.entry((day, event.kind, event.tool.clone(), event.session.clone())).and_modify(merge).or_insert(event);
}

fn rolled_up_bytes(home: &Home) -> io::Result<u64> {
    let mut start = Vec::new();
    File::open(path(home))?.take(64).read_to_end(&mut start)?;
    let header = start.split(|byte| *byte == b'\n').next().and_then(|line| serde_json::from_slice(line).ok());
    Ok(header.map_or(0, |header: Header| header.rolled_up_bytes))
}
