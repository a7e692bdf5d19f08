//! What the hook script reports. `scripts/hosts/dsh/` is the other side of this.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::step::{CompactionReport, StepReport};
use super::turn::TurnReport;
use crate::agent::event::{Resume, ToolCall};
use crate::hosts::plugin::ToolOutput;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    Start {},
    BeforeTool(ToolCall),
    AfterTool(ToolOutput),
    /// A model request is about to be made, and waits.
    Step(StepReport),
    /// The Harness is about to summarise, and waits.
    Compacting(CompactionReport),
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

#[derive(Debug, Deserialize)]
pub struct Route {
    pub path: String,
    /// `GET` or `POST`.
    pub method: String,
    pub query: BTreeMap<String, String>,
    pub body: String,
    pub lookup: Lookup,
}

/// What became of the `sessionId` in a request's JSON body or query.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lookup {
    NotAsked,
    /// It is the hook's session.
    Found,
    Unknown,
    /// The Harness has no service to ask.
    Unavailable,
}
