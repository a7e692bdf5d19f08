//! Statistics: an append-only log of tool names and sizes. Arguments never enter it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::home::{self, Home};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// An output went through the compressor, changed or not.
    Compress,
    /// `bytes_out` of a saved output were printed again.
    ReadBack,
    /// An old result left the live context for a stub.
    PageOut,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Event {
    /// Unix seconds.
    pub at: u64,
    pub kind: Kind,
    pub tool: String,
    pub bytes_in: u64,
    pub bytes_out: u64,
}

impl Event {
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
}

impl Totals {
    pub fn add(&mut self, event: &Event) {
        let grow = |total: &mut u64, bytes: u64| *total = total.saturating_add(bytes);
        match event.kind {
            Kind::Compress => {
                self.calls += 1;
                self.compacted += u64::from(event.bytes_out < event.bytes_in);
                grow(&mut self.bytes_in, event.bytes_in);
                grow(&mut self.bytes_out, event.bytes_out);
            }
            Kind::ReadBack => grow(&mut self.bytes_read_back, event.bytes_out),
            Kind::PageOut => grow(&mut self.bytes_paged_out, event.bytes_in.saturating_sub(event.bytes_out)),
        }
    }

    /// What compression cut, net of what was read back. It can be negative.
    pub fn bytes_saved(&self) -> i64 {
        (self.bytes_in as i64).saturating_sub(self.bytes_out.saturating_add(self.bytes_read_back) as i64)
    }
}

/// Appends one event. A failure is dropped: statistics must never cost a result.
pub fn record(home: &Home, kind: Kind, tool: &str, bytes_in: u64, bytes_out: u64) {
    let at = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
    let event = Event { at, kind, tool: tool.into(), bytes_in, bytes_out };
    if let Ok(line) = serde_json::to_string(&event) {
        let _ = home::append_line(&path(home), &line);
    }
}

/// Sums the events by the key that `group` gives; `None` leaves an event out.
pub fn totals_by<K: Ord>(home: &Home, mut group: impl FnMut(&Event) -> Option<K>) -> io::Result<BTreeMap<K, Totals>> {
    let mut totals = BTreeMap::<K, Totals>::new();
    let file = match File::open(path(home)) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => return Ok(totals),
        file => file?,
    };
    for line in BufReader::new(file).split(b'\n') {
        // A full disk can leave half a line.
        let Ok(event) = serde_json::from_slice::<Event>(&line?) else { continue };
        if let Some(key) = group(&event) {
            totals.entry(key).or_default().add(&event);
        }
    }
    Ok(totals)
}

pub fn clear(home: &Home) -> io::Result<()> {
    match fs::remove_file(path(home)) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

fn path(home: &Home) -> PathBuf {
    home.join("stats.jsonl")
}
