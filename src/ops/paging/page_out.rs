//! Saving a result that leaves the context, and the stub that takes its place.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::activity::Kind;
use super::policy::{STUB_BYTES, ToolResult};
use crate::home::Home;
use crate::outputs::{Origin, OutputId, Store};
use crate::stats;

const STUB_START: &str = "[paged out: ";

/// What a stub says of the result that it stands for.
#[derive(Debug, Serialize, Deserialize)]
pub struct Departure {
    tool: String,
    command: String,
    detail: String,
}

impl Departure {
    pub fn of(result: &ToolResult) -> Self {
        let detail = match result.range {
            _ if result.failed => " (failed)".into(),
            Some(range) if range.last == u64::MAX => format!(":{}-", range.first),
            Some(range) => format!(":{}-{}", range.first, range.last),
            None => String::new(),
        };
        Self { tool: result.tool.clone(), command: result.command.clone(), detail }
    }

    fn stub(&self, id: OutputId, bytes: usize) -> String {
        let Self { tool, detail, .. } = self;
        let around = |what: &str| format!("{STUB_START}{tool}{what}{detail}, {bytes} bytes: vctx-page read {id}]");
        let room = (STUB_BYTES as usize).saturating_sub(around(" …").len());
        let words = self.command.split_whitespace().collect::<Vec<_>>().join(" ");
        around(&match Kind::of(tool) {
            _ if words.is_empty() => words,
            _ if words.len() <= room => format!(" {words}"),
            // A path says most at its end, a command at its start.
            Kind::Read | Kind::Edit => format!(" …{}", &words[words.ceil_char_boundary(words.len() - room)..]),
            _ => format!(" {}…", &words[..words.floor_char_boundary(room)]),
        })
    }
}

pub fn is_stub(text: &str) -> bool {
    text.starts_with(STUB_START) && !text.contains('\n')
}

/// Saves `text` for as long as `session` stays active, and only then gives its id and its stub.
pub fn page_out(
    home: &Home,
    session: &str,
    cwd: &Path,
    departure: &Departure,
    text: &str,
) -> Result<(OutputId, String)> {
    let store = Store::new(home);
    let Departure { tool, command, .. } = departure;
    let origin =
        Origin { tool: tool.clone(), command: command.clone(), cwd: cwd.to_string_lossy().into(), ..Origin::default() };
    let id =
        store.save(text.as_bytes(), encoding_rs::UTF_8, &origin).and_then(|id| store.pin(session, id).map(|()| id));
    let id =
        id.with_context(|| format!("old results stay in the context: cannot save in {}", home.path().display()))?;
    let stub = departure.stub(id, text.len());
    stats::record(home, stats::Kind::PageOut, tool, text.len() as u64, stub.len() as u64);
    Ok((id, stub))
}
