//! The live context before a request, as the hook script outlines it.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::turn::{self, Message, Usage};
use crate::agent::event::{Event, Injected, Occasion, Opening, Prompt, Step};
use crate::agent::features::memory;
use crate::paging::{self, LiveResult, Situation};
use crate::transcript::DSH;

#[derive(Debug, Deserialize)]
pub struct StepReport {
    turn: u64,
    /// The messages that enter with this step. Empty after a tool call.
    input: Vec<Message>,
    usage: Vec<Usage>,
    pub injected: Vec<Injected>,
    results: Vec<ResultOutline>,
    #[serde(default)]
    pub situation: Situation,
    /// Whether the context holds a summary.
    #[serde(default)]
    is_compacted: bool,
    /// After a compaction, the session's events since the last report that had any.
    #[serde(default)]
    records: Vec<Value>,
}

#[derive(Debug, Deserialize)]
struct ResultOutline {
    id: u64,
    #[serde(default)]
    tool: String,
    /// With long strings cut.
    #[serde(default)]
    arguments: Value,
    bytes: u64,
    bytes_after: u64,
    text_only: bool,
    is_error: bool,
    /// The text's last characters, where the Harness puts its status lines.
    ending: String,
}

impl StepReport {
    pub fn events(self, cwd: &Path) -> Vec<Event> {
        let prompts: Vec<_> = self.input.iter().filter(|message| message.is_human()).collect();
        let mut events: Vec<_> = self.opening().map(Event::Opening).into_iter().collect();
        events.extend(
            prompts.iter().map(|prompt| Event::Prompt(Prompt { text: prompt.text(), turn: None, is_held: false })),
        );
        let results_this_turn = if prompts.is_empty() { self.situation.results_this_turn } else { Some(0) };
        events.push(Event::Step(Step {
            prompt_ids: prompts.iter().map(|prompt| prompt.id.clone()).collect(),
            usage: self.usage.iter().map(Usage::call).collect(),
            results: live_results(&self.results, cwd),
            injected: self.injected,
            situation: Situation { results_this_turn, ..self.situation },
        }));
        turn::logged(self.records).into_iter().chain(events).collect()
    }

    /// In the middle of a turn, only a compaction calls for one.
    fn opening(&self) -> Option<Opening> {
        let is_live = |source: &str| self.injected.iter().any(|injected| injected.source == source);
        let occasion = match self.is_compacted {
            true => Some(Occasion::Compaction),
            false => (self.turn == 1 && !self.input.is_empty()).then_some(Occasion::NewSession),
        };
        let (occasion, holds_memory) =
            (occasion.filter(|occasion| !is_live(occasion.source())), is_live(memory::SOURCE));
        (occasion.is_some() || !holds_memory || !self.input.is_empty()).then_some(Opening { occasion, holds_memory })
    }
}

fn live_results(outlines: &[ResultOutline], cwd: &Path) -> Vec<LiveResult> {
    let mut after_previous = None;
    let describe = |live: &ResultOutline| {
        let through = live.bytes_after.saturating_add(live.bytes);
        let mut tool_use = DSH.classify(&live.tool, &live.arguments, cwd);
        DSH.narrow_read(&mut tool_use, &live.ending);
        // A picture cannot be saved as a page.
        tool_use.is_never_paged |= !live.text_only;
        LiveResult {
            id: live.id.to_string(),
            tool_use,
            bytes: live.bytes,
            other_bytes: after_previous.replace(live.bytes_after).map_or(0, |after: u64| after.saturating_sub(through)),
            paged: paging::is_stub(&live.ending),
            failed: DSH.outcome(&live.ending, live.is_error).has_failed(),
            ..LiveResult::default()
        }
    };
    outlines.iter().map(describe).collect()
}
