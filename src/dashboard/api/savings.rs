//! The statistics of the Savings view.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Context, Result};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::Call;
use crate::base::stats::{self, Row, Totals};

const DAYS: usize = 30;

/// All time by tool, the most saved first, and the last 30 local days.
pub fn totals(call: &Call) -> Result<Value> {
    let zone = TimeZone::system();
    let today = zone.to_datetime(Timestamp::now()).date();
    let recent = std::iter::successors(Some(today), |day| day.yesterday().ok()).take(DAYS);
    let mut days: BTreeMap<_, _> = recent.map(|day| (day, Totals::default())).collect();
    let mut total = Totals::default();
    let tally = |counted: &Row| {
        total.add(counted);
        if let Some(day) = counted.day(&zone).and_then(|day| days.get_mut(&day)) {
            day.add(counted);
        }
        Some(counted.tool.clone())
    };
    let mut tools = Vec::from_iter(stats::totals_by(call.home, tally).context("cannot read the statistics")?);
    tools.sort_by_key(|(_, totals)| Reverse((totals.bytes_saved(), totals.bytes_paged_out)));
    Ok(json!({
        "total": row("", &total),
        "tools": Vec::from_iter(tools.iter().map(|(tool, totals)| row(tool, totals))),
        "days": Vec::from_iter(days.iter().map(|(day, totals)| row(&day.to_string(), totals))),
    }))
}

/// The totals under a name, with the bytes saved.
pub fn row(name: &str, totals: &Totals) -> Value {
    let mut row = json!(totals);
    row["name"] = name.into();
    row["bytes_saved"] = totals.bytes_saved().into();
    row
}
