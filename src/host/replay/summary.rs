//! The figures of a replay.

use std::collections::BTreeMap;

use serde::Serialize;

/// One value for each way of running the session.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Lanes<T> {
    pub logged: T,
    pub compressed: T,
    /// Compressed and paged.
    pub paged: T,
}

impl<T> Lanes<T> {
    pub(super) fn map<U>(&mut self, mut work: impl FnMut(&mut T) -> U) -> Lanes<U> {
        Lanes { logged: work(&mut self.logged), compressed: work(&mut self.compressed), paged: work(&mut self.paged) }
    }

    pub(super) fn each(&mut self, work: impl FnMut(&mut T)) {
        self.map(work);
    }
}

impl Lanes<u64> {
    pub(super) fn add(&mut self, other: &Self) {
        self.logged += other.logged;
        self.compressed += other.compressed;
        self.paged += other.paged;
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Session {
    pub file: String,
    #[serde(flatten)]
    pub summary: Summary,
    /// At each request.
    pub context_bytes: Vec<Lanes<u64>>,
    /// The parts of the file that could not be read.
    pub warnings: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct Summary {
    pub requests: u64,
    pub bytes_sent: Lanes<u64>,
    /// In uncached bytes.
    pub cost: Lanes<u64>,
    pub cache_breaks: u64,
    pub tools: BTreeMap<String, ToolTotals>,
    /// Shell commands that only the generic path compresses.
    pub unfiltered: BTreeMap<String, CommandTotals>,
}

#[derive(Debug, Default, Serialize)]
pub struct ToolTotals {
    pub calls: u64,
    pub bytes: u64,
    pub bytes_folded: u64,
    pub bytes_paged_out: u64,
}

#[derive(Debug, Default, Serialize)]
pub struct CommandTotals {
    pub calls: u64,
    /// What is left after compression.
    pub bytes: u64,
}

impl Summary {
    pub fn add(&mut self, other: &Self) {
        self.requests += other.requests;
        self.cache_breaks += other.cache_breaks;
        self.bytes_sent.add(&other.bytes_sent);
        self.cost.add(&other.cost);
        for (name, more) in &other.tools {
            let totals = self.tools.entry(name.clone()).or_default();
            totals.calls += more.calls;
            totals.bytes += more.bytes;
            totals.bytes_folded += more.bytes_folded;
            totals.bytes_paged_out += more.bytes_paged_out;
        }
        for (name, more) in &other.unfiltered {
            let totals = self.unfiltered.entry(name.clone()).or_default();
            totals.calls += more.calls;
            totals.bytes += more.bytes;
        }
    }
}
