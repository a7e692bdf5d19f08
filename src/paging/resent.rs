//! Paging for a host that hands over its whole history.

use std::collections::HashMap;

use anyhow::Result;

use super::ledger::{self, Batch, Ledger};
use super::pager::{Original, Paged, Pager, Replacement, Stub};
use super::{LiveResult, Located, MIN_KEEP_RECENT, Situation, bytes_of};
use crate::transcript::Event;

impl Pager {
    /// For a host that keeps a stub once it is set. Gives the new stubs.
    pub fn page_history(&self, events: &[Event], situation: &Situation) -> Result<Paged> {
        let names = names_in(events);
        self.page_events(events, &names, situation, &mut self.ledger()?)
    }

    /// For a host that resends the originals. Gives every edit that this request must carry, also with paging off.
    pub fn page_resent(&self, events: &[Event], situation: &Situation) -> Result<Paged> {
        let (names, mut ledger) = (names_in(events), self.ledger()?);
        let mut recorded = recorded_edits(events, &names, &ledger);
        let new = match ledger.last_batch.as_ref().filter(|batch| batch.request == request_of(&names)) {
            // A retry. Its sizes are from before the batch, and must not start another.
            Some(&Batch { replaces_summary, drops_thinking, .. }) if !recorded.stubs.is_empty() => {
                return Ok(Paged { replaces_summary, drops_thinking, ..recorded });
            }
            // The old stubs must hold even if no new ones can be made, or the cache breaks for nothing.
            _ => self
                .page_events(&edited(events, &recorded), &names, situation, &mut ledger)
                .unwrap_or_else(|err| Paged { warnings: vec![format!("{err:#}")], ..Paged::default() }),
        };
        recorded.stubs.extend(new.stubs);
        recorded.stubs.sort_by_key(|stub| stub.at);
        recorded.dropped_thinking.extend(new.dropped_thinking);
        Ok(Paged { stubs: recorded.stubs, dropped_thinking: recorded.dropped_thinking, ..new })
    }

    fn page_events(
        &self,
        events: &[Event],
        names: &[String],
        situation: &Situation,
        ledger: &mut Ledger,
    ) -> Result<Paged> {
        let located = Located::all_in(events);
        let mut start = 0;
        let measure = |place: &Located| {
            let before = &events[std::mem::replace(&mut start, place.at + 1)..place.at];
            let live = LiveResult::of(self.host, place.call.map(|(_, call)| call), place.result, &self.cwd);
            LiveResult { other_bytes: before.iter().map(bytes_of).sum(), ..live }
        };
        let results: Vec<_> = located.iter().map(measure).collect();
        let last_prompt = events.iter().rposition(|event| matches!(event, Event::Prompt(_))).unwrap_or(0);
        let thinking = events.iter().filter(|event| matches!(event, Event::Thinking(_))).map(bytes_of);
        let situation = Situation {
            thinking_bytes: situation.thinking_bytes.or(Some(thinking.sum())),
            results_this_turn: Some(located.iter().filter(|place| place.at > last_prompt).count()),
            ..situation.clone()
        };
        let plan = self.plan(&results, &situation);
        let texts = plan.results.iter().map(|chosen| {
            let Located { at, result, .. } = located[chosen.index];
            (chosen, at, names[at].as_str(), Original::Result(&result.text))
        });
        let arguments = plan.calls.iter().filter_map(|chosen| {
            let (at, call) = located[chosen.index].call?;
            Some((chosen, at, names[at].as_str(), Original::Arguments(&call.arguments)))
        });
        let (dropped_thinking, keys) =
            if plan.drops_thinking { thinking_in(events, names).unzip() } else { Default::default() };
        let batch = Batch { request: request_of(names), dropped_thinking: keys, ..Batch::default() };
        Ok(Paged { dropped_thinking, ..self.carry_out(&plan, texts.chain(arguments), batch, ledger)? })
    }
}

/// The ledger's name for each call and result: its id, and how many before it had the same. Thinking has no id, and
/// is named by its place after the result before it. Other events have no name.
fn names_in(events: &[Event]) -> Vec<String> {
    let (mut counts, mut last_result) = (HashMap::new(), String::new());
    let name = |event: &Event| {
        let stem = match event {
            Event::Call(call) => format!("call {}", call.id),
            Event::Result(result) => format!("result {}", result.call_id),
            Event::Thinking(_) => format!("thinking after {last_result}"),
            _ => return String::new(),
        };
        let name = format!("{stem} {}", counts.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(0));
        if matches!(event, Event::Result(_)) {
            last_result.clone_from(&name);
        }
        name
    };
    events.iter().map(name).collect()
}

fn request_of(names: &[String]) -> String {
    format!("{} {}", names.len(), names.iter().rfind(|name| !name.is_empty()).map_or("", String::as_str))
}

/// Each block of thinking, with its index and its key in the ledger.
fn thinking_in(events: &[Event], names: &[String]) -> impl Iterator<Item = (usize, String)> {
    events.iter().enumerate().filter_map(|(at, event)| match event {
        Event::Thinking(text) => Some((at, ledger::key(&names[at], text))),
        _ => None,
    })
}

fn recorded_edits(events: &[Event], names: &[String], ledger: &Ledger) -> Paged {
    if ledger.is_empty() {
        return Paged::default();
    }
    let located = Located::all_in(events);
    // After an undo or a summary the model may make the same call again, and must then see its result.
    let newest = if ledger.is_binding() { 0 } else { MIN_KEEP_RECENT };
    let old = &located[..located.len().saturating_sub(newest)];
    let stub = |at: usize, id: &String, original: &str| {
        let replacement = ledger.get(&ledger::key(&names[at], original))?.clone();
        Some(Stub { id: id.clone(), at, replacement })
    };
    let results = old.iter().filter_map(|place| stub(place.at, &place.result.call_id, &place.result.text));
    let calls = old.iter().filter_map(|place| place.call);
    let calls = calls.filter_map(|(at, call)| stub(at, &call.id, &call.arguments.to_string()));
    let mut stubs: Vec<_> = results.chain(calls).collect();
    stubs.sort_by_key(|stub| stub.at);
    let thinking = thinking_in(events, names).filter(|(_, key)| ledger.dropped_thinking.contains(key));
    Paged { stubs, dropped_thinking: thinking.map(|(at, _)| at).collect(), ..Paged::default() }
}

/// Dropped thinking leaves an empty event, so that every index holds.
pub(super) fn edited(events: &[Event], paged: &Paged) -> Vec<Event> {
    let mut events = events.to_vec();
    for stub in &paged.stubs {
        match (&mut events[stub.at], &stub.replacement) {
            (Event::Result(result), Replacement::Result(text)) => result.text.clone_from(text),
            (Event::Call(call), Replacement::Arguments(arguments)) => call.arguments.clone_from(arguments),
            _ => {}
        }
    }
    paged.dropped_thinking.iter().for_each(|at| events[*at] = Event::Injected(String::new()));
    events
}
