//! Paging for a host that hands over its whole history.

use anyhow::Result;

use super::pager::{Original, Paged, Pager, Wanted};
use super::{LiveResult, Located, Situation, bytes_of};
use crate::transcript::Event;

impl Pager {
    /// The new stubs for `events`, which hold the older ones. A stub's place is the index of its event.
    pub fn page_history(&self, events: &[Event], situation: &Situation) -> Result<Paged> {
        let located = Located::all_in(events);
        let mut results = Vec::new();
        let mut start = 0;
        for place in &located {
            let other_bytes = events[start..place.at].iter().map(bytes_of).sum();
            results.push(LiveResult { other_bytes, ..self.measure(place) });
            start = place.at + 1;
        }
        let last_prompt = events.iter().rposition(|event| matches!(event, Event::Prompt(_))).unwrap_or(0);
        let situation = Situation {
            thinking_models: thinking_models(events),
            results_this_turn: Some(located.iter().filter(|place| place.at > last_prompt).count()),
            ..situation.clone()
        };
        let plan = self.plan(&results, &situation);
        let mut wanted = Vec::new();
        for chosen in &plan.results {
            let Located { at, result, .. } = located[chosen.index];
            wanted.push(Wanted { chosen, at, original: Original::Result(&result.text) });
        }
        for chosen in &plan.calls {
            if let Some((at, call)) = located[chosen.index].call {
                wanted.push(Wanted { chosen, at, original: Original::Arguments(&call.arguments) });
            }
        }
        self.page_out(&wanted)
    }
}

/// The models whose thinking `events` hold.
fn thinking_models(events: &[Event]) -> Vec<String> {
    let mut models = Vec::new();
    let mut answering = None;
    for event in events {
        match event {
            Event::Request { model, .. } => answering = model.as_ref(),
            Event::Thinking(_) => models.extend(answering.cloned()),
            _ => {}
        }
    }
    models.sort();
    models.dedup();
    models
}
