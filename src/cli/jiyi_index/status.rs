//! `jiyi-index status`

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Value, json};

use crate::base::config;
use crate::base::home::Home;
use crate::cli::exit::Exit;
use crate::cli::json_lines;
use crate::cli::terminal::{HEADING, one_line, styled_stdout};
use crate::memory::{Memory, MemorySettings};

/// Show this folder's workspace, what is stored, and the last capture, injection and dream
#[derive(Debug, clap::Args)]
pub struct StatusArgs {
    /// Print it as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: StatusArgs, home: &Home, memory: &Memory) -> Result<Exit> {
    let status = memory.status(None)?;
    let enabled = config::load::<MemorySettings>(home)?.enabled && !memory.is_off_here()?;
    if args.json {
        let mut status = json!(status);
        status["enabled"] = enabled.into();
        json_lines::write_line(&mut io::stdout(), &status)?;
        return Ok(Exit::Success);
    }
    let origin = status.origin.map(|origin| format!(" ({origin})")).unwrap_or_default();
    let mut rows = vec![
        ("store", status.root.display().to_string()),
        ("workspace", status.workspace.map_or("none".into(), |id| id + &origin)),
        ("in hosts", if enabled { "on" } else { "off" }.into()),
        ("facts", format!("{} in {} topic(s)", status.facts, status.topics)),
        ("guesses", status.guesses.to_string()),
        ("inbox", (status.inbox + status.conflicts).to_string()),
        ("queued turns", status.queued.to_string()),
        ("last capture", event(&json!(status.last_capture), "status")),
        ("last injection", event(&json!(status.last_injection), "status")),
        ("last dream", event(&json!(status.last_dream), "via")),
    ];
    let attach =
        |id| ("hint", format!("if the imported {id} is this repository's: ctxkit import jiyi --attach {id}=."));
    rows.extend(status.legacy_workspace.map(attach));
    let mut out = styled_stdout();
    for (name, value) in &rows {
        writeln!(out, "{HEADING}{name:15}{HEADING:#}{}", one_line(value))?;
    }
    Ok(Exit::Success)
}

fn event(event: &Value, outcome: &str) -> String {
    let (Some(outcome), Some(at)) = (event[outcome].as_str(), event["at"].as_str()) else { return "none".into() };
    let error = event["error"].as_str().map(|error| format!(": {error}")).unwrap_or_default();
    format!("{at:.19}Z {outcome}{error}")
}
