//! Which working notes leave, and when. Pure functions.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::error::require;
use super::note::{Note, Tier};
use super::render;
use crate::base::Result;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Manual,
    Turns,
    Threshold,
    Either,
}

impl std::fmt::Display for Mode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    /// The least worth for its size goes first.
    Value,
    /// The least recently touched goes first.
    Lru,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Policy {
    pub mode: Mode,
    pub every_n: usize,
    pub threshold_pct: usize,
    pub target_pct: usize,
    pub keep_recent: usize,
    pub strategy: Strategy,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            mode: Mode::Manual,
            every_n: 5,
            threshold_pct: 80,
            target_pct: 50,
            keep_recent: 1,
            strategy: Strategy::Value,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    Manual,
    Turns,
    Threshold,
}

impl Trigger {
    pub fn name(self) -> &'static str {
        match self {
            Self::Manual => "manual",
            Self::Turns => "turns",
            Self::Threshold => "threshold",
        }
    }
}

/// A core or working note, as far as the choice depends on it.
#[derive(Clone, Debug)]
pub struct Resident<'a> {
    pub id: &'a str,
    pub is_core: bool,
    pub bytes: usize,
    pub importance: f64,
    pub hits: u32,
    pub touched: f64,
    pub seq: u32,
}

impl<'a> Resident<'a> {
    pub fn all(notes: &'a [Note]) -> Vec<Self> {
        let of = |note: &'a Note| Self {
            id: &note.id,
            is_core: note.tier == Tier::Core,
            bytes: render::row(note).len(),
            importance: note.revision.importance,
            hits: note.hits,
            touched: note.touched,
            seq: note.seq,
        };
        notes.iter().map(of).collect()
    }

    fn worth(&self) -> f64 {
        self.importance + 0.1 * f64::from(self.hits).ln_1p()
    }

    fn by_recency(&self, other: &Self) -> Ordering {
        self.touched.total_cmp(&other.touched).then(self.seq.cmp(&other.seq))
    }
}

pub fn size(residents: &[Resident]) -> usize {
    render::size(residents.iter().map(|note| note.bytes))
}

#[derive(Debug, PartialEq)]
pub struct Plan {
    /// Indexes of the notes to archive, in the order they go.
    pub evicted: Vec<usize>,
    /// The size of the render without them. If it is above the limit, nothing else may go.
    pub after: usize,
}

impl Plan {
    fn down_to(limit: usize, residents: &[Resident], candidates: &[usize]) -> Self {
        let mut plan = Self { evicted: Vec::new(), after: size(residents) };
        for &index in candidates {
            if plan.after <= limit {
                break;
            }
            plan.evicted.push(index);
            let comma = usize::from(plan.evicted.len() < residents.len());
            plan.after -= residents[index].bytes + comma;
        }
        plan
    }
}

/// Makes room within `budget`. `relevance` is how well a note answers the query at hand, from 0 to 1.
pub fn fit(
    residents: &[Resident],
    budget: usize,
    now: f64,
    protected: &[&str],
    relevance: impl Fn(&str) -> f64,
) -> Plan {
    let density = |note: &Resident| {
        let age_hours = (now - note.touched).max(0.0) / 3600.0;
        (2.0 * relevance(note.id) + note.worth() + 0.2 / (1.0 + age_hours)) / note.bytes as f64
    };
    let mut candidates = working(residents);
    candidates.retain(|index| !protected.contains(&residents[*index].id));
    candidates.sort_by(|a, b| {
        let a = &residents[*a];
        let b = &residents[*b];
        density(a).total_cmp(&density(b)).then(a.touched.total_cmp(&b.touched)).then(a.id.cmp(b.id))
    });
    Plan::down_to(budget, residents, &candidates)
}

impl Policy {
    const EVERY_N: RangeInclusive<usize> = 1..=100;
    const THRESHOLD_PCT: RangeInclusive<usize> = 10..=100;
    const TARGET_PCT: RangeInclusive<usize> = 5..=95;
    const KEEP_RECENT: RangeInclusive<usize> = 0..=20;

    pub fn validate(&self) -> Result<()> {
        let fields = [
            ("every_n", self.every_n, Self::EVERY_N),
            ("threshold_pct", self.threshold_pct, Self::THRESHOLD_PCT),
            ("target_pct", self.target_pct, Self::TARGET_PCT),
            ("keep_recent", self.keep_recent, Self::KEEP_RECENT),
        ];
        for (name, value, range) in fields {
            require(range.contains(&value), || {
                format!("{name} must be an integer from {} to {}, not {value}", range.start(), range.end())
            })?;
        }
        require(self.target_pct < self.threshold_pct, || {
            format!("target_pct ({}) must be below threshold_pct ({})", self.target_pct, self.threshold_pct)
        })
    }

    /// Why notes are to be replaced now without anyone asking, if they are.
    pub fn trigger(&self, turns: usize, bytes: usize, budget: usize) -> Option<Trigger> {
        match self.mode {
            Mode::Threshold | Mode::Either if bytes * 100 >= budget * self.threshold_pct => Some(Trigger::Threshold),
            Mode::Turns | Mode::Either if turns >= self.every_n => Some(Trigger::Turns),
            _ => None,
        }
    }

    pub fn target(&self, budget: usize) -> usize {
        budget * self.target_pct / 100
    }

    /// Archives down to the target, as far as the core and the newest working notes allow.
    pub fn replace(&self, residents: &[Resident], budget: usize) -> Plan {
        let mut candidates = working(residents);
        candidates.sort_by(|a, b| residents[*a].by_recency(&residents[*b]));
        candidates.truncate(candidates.len().saturating_sub(self.keep_recent));
        if self.strategy == Strategy::Value {
            let density = |index: &usize| residents[*index].worth() / residents[*index].bytes as f64;
            candidates.sort_by(|a, b| density(a).total_cmp(&density(b)));
        }
        Plan::down_to(self.target(budget), residents, &candidates)
    }
}

fn working(residents: &[Resident]) -> Vec<usize> {
    (0..residents.len()).filter(|index| !residents[*index].is_core).collect()
}

#[cfg(test)]
mod tests;
