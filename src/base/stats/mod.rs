//! Statistics: a log of tool names, sessions and sizes. Arguments never enter it.

mod roll_up;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::base::files;
use crate::base::home::Home;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// An output went through the compressor, changed or not.
    Compress,
    /// `bytes_out` of a saved output were printed again.
    ReadBack,
    /// An old result left the live context for a stub.
    PageOut,
    /// Paging kept a host from replacing its history with a summary.
    SummaryAvoided,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Event {
    /// Unix seconds.
    pub at: u64,
    pub kind: Kind,
    pub tool: String,
    pub bytes_in: u64,
    pub bytes_out: u64,
    /// The host's id of the session.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// After a roll-up: how many events this one stands for, and how many of them had more bytes in than out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rows: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shrunk: Option<u64>,
}

impl Event {
    fn rows(&self) -> u64 {
        self.rows.unwrap_or(1)
    }

    fn shrunk(&self) -> u64 {
        self.shrunk.unwrap_or((self.bytes_out < self.bytes_in).into())
    }

    pub fn day(&self, zone: &jiff::tz::TimeZone) -> Option<jiff::civil::Date> {
        Some(zone.to_datetime(jiff::Timestamp::from_second(self.at.try_into().ok()?).ok()?).date())
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Totals {
    pub calls: u64,
    /// Calls whose output shrank.
    pub compacted: u64,
    pub bytes_in: u64,
    pub bytes_out: u64,
    pub bytes_read_back: u64,
    pub bytes_paged_out: u64,
    pub results_paged_out: u64,
    pub summaries_avoided: u64,
}

impl Totals {
    pub fn add(&mut self, event: &Event) {
        let grow = |total: &mut u64, bytes: u64| *total = total.saturating_add(bytes);
        match event.kind {
            Kind::Compress => {
                grow(&mut self.calls, event.rows());
                grow(&mut self.compacted, event.shrunk());
                grow(&mut self.bytes_in, event.bytes_in);
                grow(&mut self.bytes_out, event.bytes_out);
            }
            Kind::ReadBack => grow(&mut self.bytes_read_back, event.bytes_out),
            Kind::PageOut => {
                grow(&mut self.results_paged_out, event.rows());
                grow(&mut self.bytes_paged_out, event.bytes_in.saturating_sub(event.bytes_out));
            }
            Kind::SummaryAvoided => grow(&mut self.summaries_avoided, event.rows()),
        }
    }

    /// What folding and paging took out of the context, less what was read back. It can be negative.
    pub fn bytes_saved(&self) -> i64 {
        let [bytes_in, paged_out, bytes_out, read_back] =
            [self.bytes_in, self.bytes_paged_out, self.bytes_out, self.bytes_read_back].map(i128::from);
        (bytes_in + paged_out - bytes_out - read_back).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }
}

/// Appends one event. A failure is dropped: statistics must never cost a result.
pub fn count(home: &Home, session: Option<&str>, kind: Kind, tool: &str, bytes_in: u64, bytes_out: u64) {
    let at = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
    let session = session.map(String::from);
    let event = Event { at, kind, tool: tool.into(), bytes_in, bytes_out, session, rows: None, shrunk: None };
    let _ = append(home, &event).and_then(|()| roll_up::roll_up_if_due(home, at));
}

fn append(home: &Home, event: &Event) -> io::Result<()> {
    let _no_roll_up = roll_up::hold_off(home);
    files::append_line(&path(home), &serde_json::to_string(event)?)
}

/// Sums the events by the key that `group` gives; `None` leaves an event out.
pub fn totals_by<K: Ord>(home: &Home, mut group: impl FnMut(&Event) -> Option<K>) -> io::Result<BTreeMap<K, Totals>> {
    let mut totals = BTreeMap::<K, Totals>::new();
    for_each_event(home, |event| {
        if let Some(key) = group(&event) {
            totals.entry(key).or_default().add(&event);
        }
    })?;
    Ok(totals)
}

fn for_each_event(home: &Home, mut visit: impl FnMut(Event)) -> io::Result<()> {
    let file = match File::open(path(home)) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => return Ok(()),
        file => file?,
    };
    for line in BufReader::new(file).split(b'\n') {
        // A full disk can leave half a line.
        if let Ok(event) = serde_json::from_slice(&line?) {
            visit(event);
        }
    }
    Ok(())
}

pub fn clear(home: &Home) -> io::Result<()> {
    let _no_roll_up = roll_up::hold_off(home);
    match fs::remove_file(path(home)) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

fn path(home: &Home) -> PathBuf {
    home.join("stats.jsonl")
}
