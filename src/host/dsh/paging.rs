//! Paging's seat: before a step, choose old results; with their text in hand, save them and leave stubs.

use anyhow::Result;
use serde::Deserialize;

use super::Hook;
use super::event::{Event, LiveResult, Outcome, Step};
use super::reply::{Need, Reply};
use crate::ops::paging::{self, Departure, RESULTS_CONSIDERED, Settings, ToolResult};
use crate::outputs::Store;

pub(super) fn results_wanted(hook: &Hook) -> usize {
    if hook.settings::<Settings>().is_ok_and(|settings| settings.enabled) { RESULTS_CONSIDERED } else { 0 }
}

pub(super) fn handle(hook: &Hook, reply: &mut Reply) -> Result<()> {
    match &hook.event {
        Event::Step(step) => choose(hook, step, reply),
        Event::Resume { state, outcome: Outcome::Results { texts }, .. } => {
            page_out(hook, Deserialize::deserialize(state)?, texts, reply)
        }
        _ => Ok(()),
    }
}

fn choose(hook: &Hook, step: &Step, reply: &mut Reply) -> Result<()> {
    Store::new(&hook.home).mark_session_active(&hook.session()?.id);
    let mut after_previous = None;
    let mut describe = |live: &LiveResult| {
        let through = live.bytes_after.saturating_add(live.bytes);
        let between = after_previous.replace(live.bytes_after).map_or(0, |after: u64| after.saturating_sub(through));
        let call = ToolResult::of_call(&live.tool, &live.arguments, hook.cwd());
        let failed = live.is_error || super::output::has_failed(&live.ending);
        // A picture cannot be saved as a page, so its result counts as context that stays.
        let (bytes, other_bytes) = if live.text_only { (live.bytes, between) } else { (0, between + live.bytes) };
        ToolResult { bytes, other_bytes, failed, paged: paging::is_stub(&live.ending), ..call }
    };
    let results: Vec<_> = step.results.iter().map(&mut describe).collect();
    let chosen = paging::choose(&results, &hook.settings()?);
    let departures: Vec<_> = chosen.iter().map(|&at| (step.results[at].id, Departure::of(&results[at]))).collect();
    if !departures.is_empty() {
        reply.resume(Need::Results { ids: departures.iter().map(|(id, _)| *id).collect() }, departures)?;
    }
    Ok(())
}

fn page_out(hook: &Hook, departures: Vec<(u64, Departure)>, texts: &[String], reply: &mut Reply) -> Result<()> {
    let (mut last_saved, mut freed) = (None, 0);
    for ((id, departure), text) in departures.iter().zip(texts) {
        let (saved, stub) = paging::page_out(&hook.home, &hook.session()?.id, hook.cwd(), departure, text)?;
        freed += text.len().saturating_sub(stub.len()) as u64;
        reply.replace(*id, stub);
        last_saved = Some(saved);
    }
    if let Some(saved) = last_saved {
        Store::new(&hook.home).sweep_after_save(saved, &hook.settings()?)?;
        super::pages::open(hook)?.record_page_out(texts.len() as u64, freed)?;
    }
    Ok(())
}
