//! The figures of a replay.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::paging::cost::Part;

/// One value for each way of running the session.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Lanes<T> {
    pub logged: T,
    pub compressed: T,
    /// Compressed and paged.
    pub paged: T,
}

impl<T> Lanes<T> {
    pub(super) fn map<U>(&self, mut work: impl FnMut(&T) -> U) -> Lanes<U> {
        Lanes { logged: work(&self.logged), compressed: work(&self.compressed), paged: work(&self.paged) }
    }

    pub(super) fn each(&mut self, work: impl FnMut(&mut T)) {
        [&mut self.logged, &mut self.compressed, &mut self.paged].into_iter().for_each(work);
    }
}

impl Lanes<u64> {
    pub(super) fn add(&mut self, other: &Self) {
        self.logged = self.logged.saturating_add(other.logged);
        self.compressed = self.compressed.saturating_add(other.compressed);
        self.paged = self.paged.saturating_add(other.paged);
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Session {
    pub file: String,
    #[serde(flatten)]
    pub totals: Totals,
    /// At each request.
    pub context_bytes: Vec<Lanes<u64>>,
    /// The parts of the file that could not be read.
    pub warnings: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct Totals {
    pub requests: u64,
    pub bytes_sent: Lanes<u64>,
    /// In uncached input tokens. Where a log records no usage, a byte counts as a token.
    pub cost: Lanes<u64>,
    /// The logged cost, by what it was spent on.
    pub cost_by_part: BTreeMap<Part, u64>,
    pub requests_with_usage: u64,
    pub summaries: Lanes<u64>,
    pub summaries_avoided: u64,
    pub hosts: BTreeSet<&'static str>,
    pub models: BTreeSet<String>,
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

impl Totals {
    pub(super) fn spend(&mut self, part: Part, cost: u64) {
        let total = self.cost_by_part.entry(part).or_default();
        *total = total.saturating_add(cost);
    }

    pub fn add(&mut self, other: &Self) {
        self.requests += other.requests;
        self.cache_breaks += other.cache_breaks;
        self.bytes_sent.add(&other.bytes_sent);
        self.cost.add(&other.cost);
        self.requests_with_usage += other.requests_with_usage;
        self.summaries.add(&other.summaries);
        self.summaries_avoided += other.summaries_avoided;
        self.hosts.extend(&other.hosts);
        self.models.extend(other.models.iter().cloned());
        other.cost_by_part.iter().for_each(|(part, cost)| self.spend(*part, *cost));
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
