//! What the hook script reports. `scripts/hosts/dsh/` is the other side of this.

use serde::Deserialize;
use serde_json::Value;

use super::step::StepReport;
use super::turn::TurnReport;
pub use crate::agent::event::{Lookup, Route};
use crate::agent::event::{Resume, ToolCall};
use crate::hosts::plugin::{LiveMessages, ToolOutput};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    Start {},
    BeforeTool(ToolCall),
    AfterTool(ToolOutput),
    /// A model request is about to be made, and waits.
    Step(StepReport),
    /// The Harness is about to summarise, and waits.
    Compacting(LiveMessages),
    /// The session's events that are not known to be saved.
    Logged {
        records: Vec<Value>,
    },
    /// Nothing waits for this, except a headless run's exit.
    TurnEnd(TurnReport),
    Tool(ToolCall),
    Command {
        name: String,
        input: String,
    },
    Route(Route),
    Resume(Resume),
}
