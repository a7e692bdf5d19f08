//! `vctx-page evict`

use anyhow::{Result, anyhow};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::cli::exit::Exit;
use crate::cli::json_lines;
use crate::config;
use crate::home::Home;
use crate::ops::paging::{self, Settings, ToolResult};
use crate::ops::read_output::LineRange;

/// Choose which live tool results to page out now; changes nothing
///
/// Each line of stdin lists a context's results, oldest first:
/// {"results":[{"id","tool","command","bytes","other_bytes","paged","failed","range"}]}.
/// Each reply is {"evict":[id]}, and is empty unless the saving pays for breaking the prompt cache.
#[derive(Debug, clap::Parser)]
pub struct EvictArgs {}

#[derive(Deserialize)]
struct Request {
    results: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    id: Value,
    tool: String,
    command: Option<String>,
    bytes: u64,
    other_bytes: Option<u64>,
    paged: Option<bool>,
    failed: Option<bool>,
    range: Option<Value>,
}

pub fn run(_: EvictArgs) -> Result<Exit> {
    let settings: Settings = Home::locate().ok().as_ref().map(config::load).transpose()?.unwrap_or_default();
    json_lines::serve(|request: Request| {
        let (ids, results): (Vec<_>, Vec<_>) = request.results.into_iter().map(Listed::split).collect::<Result<_>>()?;
        let chosen: Vec<_> = paging::choose(&results, &settings).into_iter().map(|index| &ids[index]).collect();
        Ok(json!({ "evict": chosen }))
    })
}

impl Listed {
    fn split(mut self) -> Result<(Value, ToolResult)> {
        self.tool.make_ascii_lowercase();
        let result = ToolResult {
            tool: self.tool,
            command: self.command.unwrap_or_default(),
            bytes: self.bytes,
            other_bytes: self.other_bytes.unwrap_or_default(),
            paged: self.paged.unwrap_or_default(),
            failed: self.failed.unwrap_or_default(),
            range: self.range.as_ref().map(parse_range).transpose()?,
        };
        Ok((self.id, result))
    }
}

fn parse_range(range: &Value) -> Result<LineRange> {
    let parsed = match range.as_array().map(Vec::as_slice) {
        Some([first, last]) => format!("{first}-{last}").parse().ok(),
        _ => range.as_str().and_then(|text| text.parse().ok()),
    };
    parsed.ok_or_else(|| anyhow!("range {range} is not [A, B] or \"A-B\", where lines count from 1 and A is at most B"))
}
