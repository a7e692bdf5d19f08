//! `vctx-page evict`

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::config;
use crate::base::home::Home;
use crate::cli::exit::Exit;
use crate::cli::json_lines;
use crate::paging::{self, Abilities, Chosen, LiveResult, Settings, Situation};
use crate::transcript::{LineRange, ToolUse};

/// A caller with no way to write "to the end" gives a last line at least this high.
const NO_END: u64 = 1_000_000_000;

/// Choose which live tool results to page out now; changes nothing
///
/// Each line of stdin lists a context's results, oldest first:
/// {"results":[{"id","tool","command","bytes","other_bytes","paged","failed","range","call_bytes","call_paged"}]}.
/// It may also give "model", "idle_seconds", "cache_seconds", "used_tokens", "limit_tokens" and "compacting".
///
/// Each reply is {"evict":[id]}, with "evict_calls":[id] where call arguments go too. Most often nothing goes,
/// since an edit breaks the prompt cache.
#[derive(Debug, clap::Parser)]
pub struct EvictArgs {}

/// One line of stdin.
#[derive(Deserialize)]
#[serde(expecting = "an object with \"results\"")]
struct Question {
    results: Vec<Listed>,
    model: Option<String>,
    idle_seconds: Option<f64>,
    cache_seconds: Option<f64>,
    used_tokens: Option<f64>,
    limit_tokens: Option<f64>,
    compacting: Option<bool>,
}

#[derive(Deserialize)]
#[serde(expecting = "a result: an object with \"id\", \"tool\" and \"bytes\"")]
struct Listed {
    id: Value,
    tool: String,
    command: Option<String>,
    bytes: u64,
    other_bytes: Option<u64>,
    paged: Option<bool>,
    failed: Option<bool>,
    range: Option<Value>,
    call_bytes: Option<u64>,
    call_paged: Option<bool>,
}

#[derive(Serialize)]
struct Answer {
    evict: Vec<Value>,
    /// Only for a caller that gave the size of some call.
    #[serde(skip_serializing_if = "Option::is_none")]
    evict_calls: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    drop_thinking: bool,
}

pub fn run(_: EvictArgs) -> Result<Exit> {
    let settings: Settings = Home::locate().ok().as_ref().map(config::load).transpose()?.unwrap_or_default();
    json_lines::serve(|question: Question| {
        let situation = question.situation()?;
        let has_calls = question.results.iter().any(|listed| listed.call_bytes.is_some());
        let (ids, results): (Vec<_>, Vec<_>) =
            question.results.into_iter().map(Listed::split).collect::<Result<_>>()?;
        let plan = paging::plan(&results, &situation, Abilities::ALL, &settings);
        let ids_of = |chosen: &[Chosen]| chosen.iter().map(|chosen| ids[chosen.index].clone()).collect();
        Ok(Answer {
            evict: ids_of(&plan.results),
            evict_calls: has_calls.then(|| ids_of(&plan.calls)),
            drop_thinking: plan.drops_thinking,
        })
    })
}

impl Question {
    fn situation(&self) -> Result<Situation> {
        let whole = |name: &str, number: Option<f64>| {
            ensure!(number.is_none_or(|number| number >= 0.0), "{name} must be 0 or more");
            Ok(number.map(|number| number.ceil() as u64))
        };
        Ok(Situation {
            model: self.model.clone(),
            // Clocks that disagree can make a pause negative.
            idle_seconds: self.idle_seconds.map(|seconds| seconds.ceil() as u64),
            cache_seconds: whole("cache_seconds", self.cache_seconds)?,
            used_tokens: whole("used_tokens", self.used_tokens)?,
            limit_tokens: whole("limit_tokens", self.limit_tokens)?,
            compacting: self.compacting.unwrap_or_default(),
            ..Situation::default()
        })
    }
}

impl Listed {
    fn split(self) -> Result<(Value, LiveResult)> {
        let lines = self.range.as_ref().map(parse_range).transpose()?;
        let result = LiveResult {
            id: String::new(),
            tool_use: ToolUse::of_any_host(&self.tool, self.command.unwrap_or_default(), lines),
            bytes: self.bytes,
            other_bytes: self.other_bytes.unwrap_or_default(),
            call_bytes: if self.call_paged == Some(true) { 0 } else { self.call_bytes.unwrap_or_default() },
            paged: self.paged.unwrap_or_default(),
            failed: self.failed.unwrap_or_default(),
        };
        Ok((self.id, result))
    }
}

fn parse_range(range: &Value) -> Result<LineRange> {
    let parsed: Option<LineRange> = match range.as_array().map(Vec::as_slice) {
        Some([first, last]) => format!("{first}-{last}").parse().ok(),
        _ => range.as_str().and_then(|text| text.parse().ok()),
    };
    let lines = parsed.ok_or_else(|| {
        anyhow!("range {range} is not [A, B] or \"A-B\", where lines count from 1 and A is at most B")
    })?;
    Ok(LineRange { last: if lines.last >= NO_END { u64::MAX } else { lines.last }, ..lines })
}
