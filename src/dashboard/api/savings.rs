//! The Savings view: the statistics, and the list of saved outputs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Context, Result};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Call, MAX_ROWS};
use crate::base::stats::{self, Event, Totals};
use crate::outputs::{Listing, Store};

const DAYS: usize = 30;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    /// Part of a command or an id.
    #[serde(default)]
    filter: String,
    /// A host's id of a session, to list only what was folded or paged out in it.
    of_session: Option<String>,
    #[serde(default)]
    offset: usize,
    limit: usize,
}

/// All time by tool, the most saved first, and the last 30 local days.
pub fn totals(call: &Call) -> Result<Value> {
    let zone = TimeZone::system();
    let today = zone.to_datetime(Timestamp::now()).date();
    let recent = std::iter::successors(Some(today), |day| day.yesterday().ok()).take(DAYS);
    let mut days: BTreeMap<_, _> = recent.map(|day| (day, Totals::default())).collect();
    let mut total = Totals::default();
    let tally = |event: &Event| {
        total.add(event);
        if let Some(day) = event.day(&zone).and_then(|day| days.get_mut(&day)) {
            day.add(event);
        }
        Some(event.tool.clone())
    };
    let mut tools = Vec::from_iter(stats::totals_by(call.home, tally).context("cannot read the statistics")?);
    tools.sort_by_key(|(_, totals)| Reverse((totals.bytes_saved(), totals.bytes_paged_out)));
    Ok(json!({
        "total": row("", &total),
        "tools": Vec::from_iter(tools.iter().map(|(tool, totals)| row(tool, totals))),
        "days": Vec::from_iter(days.iter().map(|(day, totals)| row(&day.to_string(), totals))),
    }))
}

fn row(name: &str, totals: &Totals) -> Value {
    let mut row = json!(totals);
    (row["name"], row["bytes_saved"]) = (name.into(), totals.bytes_saved().into());
    row
}

/// The last used first.
pub fn outputs(call: &Call) -> Result<Value> {
    let (store, Part { filter, of_session, offset, limit }) = (Store::new(call.home), call.input()?);
    let mut listings = match of_session {
        Some(session) => store.of_session(&session).into_iter().filter_map(|id| store.listing(id)).collect(),
        None => store.list().context("cannot list the saved outputs")?,
    };
    let filter = filter.trim().to_lowercase();
    if !filter.is_empty() {
        let has_command = |id| store.origins(id).iter().any(|origin| origin.command.to_lowercase().contains(&filter));
        listings.retain(|listing| listing.id.to_string().starts_with(&filter) || has_command(listing.id));
    }
    listings.sort_by_key(|listing| Reverse((listing.last_used, listing.id)));
    let describe = |listing: &Listing| {
        // A damaged one is listed without its size, and says what is wrong when it is opened.
        let (output, origin) = (store.open(listing.id).ok(), store.origins(listing.id).pop().unwrap_or_default());
        json!({
            "id": listing.id, "title": origin.title(), "tool": origin.tool, "command": origin.command,
            "is_conversation": origin.part_of.is_some(), "bytes": output.map(|it| it.bytes()),
            "last_used": listing.last_used.duration_since(std::time::UNIX_EPOCH).unwrap_or_default().as_secs(),
        })
    };
    let rows = Vec::from_iter(listings.iter().skip(offset).take(limit.min(MAX_ROWS)).map(describe));
    Ok(json!({ "total": listings.len(), "outputs": rows }))
}
