//! Keeps `stats.jsonl` small: older rows that differ only in their time become one, with the same totals.

use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::io::{self, Read};
use std::time::Duration;

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::{Row, RowKind, for_each_row, path};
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
struct Preamble {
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
    let mut sums = BTreeMap::new();
    let mut newest = VecDeque::new();
    for_each_row(home, |row| {
        newest.push_back(row);
        if newest.len() > EXACT_ROWS
            && let Some(older) = newest.pop_front()
        {
            add_to(&mut sums, older, now, &zone);
        }
    })?;
    let mut rows = Vec::new();
    for row in sums.values().chain(&newest) {
        serde_json::to_writer(&mut rows, row)?;
        rows.push(b'\n');
    }
    let preamble = serde_json::to_vec(&Preamble { rolled_up_bytes: rows.len() as u64 })?;
    files::replace_file(&path(home), &[&preamble[..], b"\n", &rows].concat())
}

type Group = (Option<jiff::civil::Date>, RowKind, String, Option<String>);

fn add_to(sums: &mut BTreeMap<Group, Row>, mut row: Row, now: u64, zone: &TimeZone) {
    let days = now.saturating_sub(row.at) / 86_400;
    if days > SESSION_DAYS {
        row.session = None;
    }
    let day = row.day(zone).map(|day| if days > DAILY_DAYS { day.first_of_year() } else { day });
    row.rows = Some(row.rows());
    row.shrunk = Some(row.shrunk());
    // A sum of page-outs must not let one that grew take from the others.
    if row.kind == RowKind::PageOut {
        row.bytes_out = row.bytes_out.min(row.bytes_in);
    }
    let merge = |sum: &mut Row| {
        sum.at = sum.at.max(row.at);
        sum.rows = Some(sum.rows().saturating_add(row.rows()));
        sum.shrunk = Some(sum.shrunk().saturating_add(row.shrunk()));
        sum.bytes_in = sum.bytes_in.saturating_add(row.bytes_in);
        sum.bytes_out = sum.bytes_out.saturating_add(row.bytes_out);
        if let (Some(sum), Some((tokens_in, tokens_out))) = (&mut sum.tokens, row.tokens) {
            *sum = (sum.0.saturating_add(tokens_in), sum.1.saturating_add(tokens_out));
        }
    };
    sums.entry((day, row.kind, row.tool.clone(), row.session.clone())).and_modify(merge).or_insert(row);
}

fn rolled_up_bytes(home: &Home) -> io::Result<u64> {
    let mut start = Vec::new();
    File::open(path(home))?.take(64).read_to_end(&mut start)?;
    let preamble = start.split(|byte| *byte == b'\n').next().and_then(|line| serde_json::from_slice(line).ok());
    Ok(preamble.map_or(0, |preamble: Preamble| preamble.rolled_up_bytes))
}
