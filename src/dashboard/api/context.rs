//! The Context view: one session's model calls and notes.

use anyhow::Result;
use serde_json::{Value, json};

use super::Call;
use crate::base::config;
use crate::settings::dashboard::Preferences;

/// The `dashboard` operation without its list of notes. Each model call also says what left the context before it.
pub fn overview(call: &Call) -> Result<Value> {
    let pages = call.pages()?;
    let events = config::load::<Preferences>(call.home)?.events;
    let mut overview = pages.overview(events)?;
    let page_outs = pages.notes().page_outs(events)?;
    let moves = overview["residency"].as_array().into_iter().flatten();
    let replaced: Vec<_> = moves.filter(|entry| entry["operation"] == "policy_replace").map(created).collect();
    let calls = overview["usage"]["totals"]["calls"].as_u64().unwrap_or_default();

    let steps = overview["usage"]["steps"].as_array_mut().map(Vec::as_mut_slice).unwrap_or_default();
    // Where older calls are left out, what happened before the first one shown may belong to any of them.
    let mut previous = match steps.first() {
        Some(first) if calls > u64::from(events) => created(first),
        _ => 0.0,
    };
    for step in steps.iter_mut().filter(|step| step["source"] == "provider") {
        // A call is logged when it has ended, and what leaves the context does so between calls.
        let between = previous..created(step);
        let batches = page_outs.iter().filter(|batch| between.contains(&batch.created));
        step["paged"] = json!({
            "results": batches.clone().map(|batch| batch.results).sum::<u64>(),
            "bytes": batches.map(|batch| batch.bytes).sum::<u64>(),
            "pages": replaced.iter().filter(|time| between.contains(time)).count(),
        });
        previous = between.end;
    }
    if let Some(fields) = overview.as_object_mut() {
        fields.remove("pages");
    }
    Ok(overview)
}

fn created(event: &Value) -> f64 {
    event["created"].as_f64().unwrap_or_default()
}
