//! The live context before a request, as the hook script outlines it.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::turn::{Message, Usage};
use crate::agent::event::{Event, Injected, Occasion, Opening, Prompt, Step};
use crate::agent::features::memory;
use crate::paging::{self, LiveResult, Situation};
use crate::transcript::DSH;

/// What the script tells of a request that is about to be made.
#[derive(Debug, Deserialize)]
pub struct StepReport {
    turn: u64,
    /// The messages that enter with this step. Empty after a tool call.
    input: Vec<Message>,
    usage: Vec<Usage>,
    pub injected: Vec<Injected>,
    results: Vec<ResultOutline>,
    pub situation: Situation,
    /// Whether the context holds a summary that a model wrote.
    has_summary: bool,
}

/// A live tool result, without its text.
#[derive(Debug, Deserialize)]
struct ResultOutline {
    id: u64,
    tool: String,
    /// With long strings cut.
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
        events
    }

    /// In the middle of a turn, only a compaction calls for one.
    fn opening(&self) -> Option<Opening> {
        let is_live = |source: &str| self.injected.iter().any(|injected| injected.source == source);
        let occasion = if self.has_summary {
            Some(Occasion::Compaction)
        } else if self.turn == 1 && !self.input.is_empty() {
            Some(Occasion::NewSession)
        } else {
            None
        };
        let occasion = occasion.filter(|occasion| !is_live(occasion.source()));
        let holds_memory = is_live(memory::SOURCE);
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
