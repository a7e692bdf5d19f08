//! The figures of a replay.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::Serialize;

use crate::paging::cost::Part;
use crate::transcript::Usage;

/// One value for each way of running the session.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Lanes<T> {
    pub logged: T,
    /// With folding, and with what ctxkit adds to each request.
    pub compressed: T,
    /// The same with paging and the brief: all that ctxkit does.
    pub paged: T,
}

impl<T> Lanes<T> {
    pub fn map<U>(&self, mut work: impl FnMut(&T) -> U) -> Lanes<U> {
        Lanes { logged: work(&self.logged), compressed: work(&self.compressed), paged: work(&self.paged) }
    }

    pub(super) fn all_mut(&mut self) -> [&mut T; 3] {
        [&mut self.logged, &mut self.compressed, &mut self.paged]
    }
}

impl<T: Copy> Lanes<T> {
    pub(super) fn all(value: T) -> Self {
        Self { logged: value, compressed: value, paged: value }
    }
}

impl Lanes<u64> {
    pub(super) fn add(&mut self, other: &Self) {
        self.logged = self.logged.saturating_add(other.logged);
        self.compressed = self.compressed.saturating_add(other.compressed);
        self.paged = self.paged.saturating_add(other.paged);
    }
}

impl Lanes<f64> {
    pub(super) fn add(&mut self, other: &Self) {
        self.logged += other.logged;
        self.compressed += other.compressed;
        self.paged += other.paged;
    }
}

/// One session, replayed.
#[derive(Debug, Default, Serialize)]
pub struct ReplayedSession {
    pub file: String,
    /// The host's id of it.
    pub session: String,
    /// The folder of its project.
    pub project: String,
    #[serde(flatten)]
    pub totals: Totals,
    /// At each request.
    pub context_bytes: Vec<Lanes<u64>>,
    /// The parts of the file that could not be read.
    pub warnings: Vec<String>,
}

/// The sums of one session, or of many.
#[derive(Debug, Default, Serialize)]
pub struct Totals {
    pub requests: u64,
    pub bytes_sent: Lanes<u64>,
    /// In uncached input tokens. Where a log records no usage, a byte counts as a token.
    pub cost: Lanes<u64>,
    /// The same in US dollars, for the requests whose usage and price are known. `None` if there is no such request.
    pub usd: Option<Lanes<f64>>,
    /// The logged cost, by what it was spent on.
    pub cost_by_part: BTreeMap<Part, u64>,
    #[serde(skip)]
    pub usd_by_part: BTreeMap<Part, f64>,
    pub by_model: BTreeMap<String, Spending>,
    pub by_day: BTreeMap<Date, Spending>,
    pub requests_with_usage: u64,
    pub summaries: Lanes<u64>,
    pub summaries_avoided: u64,
    /// The logged summaries whose usage the log does not hold.
    #[serde(skip)]
    pub summaries_estimated: u64,
    pub hosts: BTreeSet<&'static str>,
    pub models: BTreeSet<String>,
    pub cache_breaks: u64,
    pub tools: BTreeMap<String, ToolTotals>,
    /// Shell commands that only the generic path compresses.
    pub unfiltered: BTreeMap<String, CommandTotals>,
}

/// The logged tokens of some requests, and their price.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Spending {
    /// Those that did not come from the cache.
    pub input_tokens: u64,
    pub cached_tokens: u64,
    pub output_tokens: u64,
    /// Of those whose model has a price.
    pub usd: Option<f64>,
}

/// The results of one tool.
#[derive(Debug, Default, Serialize)]
pub struct ToolTotals {
    pub calls: u64,
    pub bytes: u64,
    pub bytes_folded: u64,
    pub bytes_paged_out: u64,
}

/// The runs of one shell command.
#[derive(Debug, Default, Serialize)]
pub struct CommandTotals {
    pub calls: u64,
    /// What is left after compression.
    pub bytes: u64,
}

impl Spending {
    pub(super) fn of(usage: &Usage, usd: Option<f64>) -> Self {
        Self {
            input_tokens: usage.input().saturating_sub(usage.cache_read),
            cached_tokens: usage.cache_read,
            output_tokens: usage.output,
            usd,
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.input_tokens = self.input_tokens.saturating_add(other.input_tokens);
        self.cached_tokens = self.cached_tokens.saturating_add(other.cached_tokens);
        self.output_tokens = self.output_tokens.saturating_add(other.output_tokens);
        if let Some(usd) = other.usd {
            *self.usd.get_or_insert_default() += usd;
        }
    }
}

impl Totals {
    /// Over all models.
    pub fn spending(&self) -> Spending {
        let mut sum = Spending::default();
        for spending in self.by_model.values() {
            sum.add(spending);
        }
        sum
    }

    pub(super) fn spend(&mut self, part: Part, cost: u64) {
        let total = self.cost_by_part.entry(part).or_default();
        *total = total.saturating_add(cost);
    }

    pub fn add(&mut self, other: &Self) {
        self.requests += other.requests;
        self.cache_breaks += other.cache_breaks;
        self.bytes_sent.add(&other.bytes_sent);
        self.cost.add(&other.cost);
        if let Some(usd) = &other.usd {
            self.usd.get_or_insert_default().add(usd);
        }
        self.requests_with_usage += other.requests_with_usage;
        self.summaries.add(&other.summaries);
        self.summaries_avoided += other.summaries_avoided;
        self.summaries_estimated += other.summaries_estimated;
        self.hosts.extend(&other.hosts);
        self.models.extend(other.models.iter().cloned());
        for (part, cost) in &other.cost_by_part {
            self.spend(*part, *cost);
        }
        for (part, usd) in &other.usd_by_part {
            *self.usd_by_part.entry(*part).or_default() += usd;
        }
        for (model, more) in &other.by_model {
            self.by_model.entry(model.clone()).or_default().add(more);
        }
        for (day, more) in &other.by_day {
            self.by_day.entry(*day).or_default().add(more);
        }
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
