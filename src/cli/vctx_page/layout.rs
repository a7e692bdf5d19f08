//! The results of operations, laid out for a person.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde_json::Value;

use super::PROGRAM;
use crate::agent::pages::Operation;
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines::write_line;
use crate::cli::terminal::{FAINT, HEADING, one_line, styled_stdout};

const OMITTED: &str = "is left out of the render, since the budget has no room for it";

pub fn print(operation: &Operation, result: &Value, json: bool) -> Result<Exit> {
    let rows = match operation {
        Operation::List { .. } => items(&result["pages"]),
        Operation::History { .. } | Operation::Checkpoints {} => items(result),
        _ => std::slice::from_ref(result),
    };
    match operation {
        _ if json => json_lines(rows)?,
        Operation::Export {} => json_lines(rows)?,
        Operation::Render {} => raw(&result["text"])?,
        Operation::Prefix {} => raw(&result["stable_prefix"])?,
        Operation::Snapshot { .. } | Operation::Dashboard { .. } => writeln!(io::stdout(), "{result:#}")?,
        _ => show(rows.iter().flat_map(|row| lines(operation, row)))?,
    }
    if !json {
        for remark in remarks(operation, result) {
            warn(PROGRAM, remark);
        }
    }
    let is_recall = matches!(operation, Operation::Recall(_));
    Ok(Exit::found(if is_recall { !items(&result["admitted"]).is_empty() } else { !rows.is_empty() }))
}

fn lines(operation: &Operation, result: &Value) -> Vec<String> {
    let each = |list: &str, line: fn(&Value) -> String| items(&result[list]).iter().map(line).collect::<Vec<_>>();
    match operation {
        Operation::Write(_) => vec![text(&result["page"]["id"])],
        Operation::Ingest(_) => each("pages", |note| text(&note["id"])),
        Operation::Checkpoint { .. } => vec![text(&result["checkpoint_id"])],
        Operation::Delete(_) => each("deleted", |id| format!("deleted {}", text(id))),
        Operation::Recall(_) => each("admitted", note),
        Operation::Organize { .. } => each("changed", note),
        Operation::PageIn { .. } | Operation::Compact { .. } => vec![note(&result["page"])],
        Operation::Fold { .. } => vec![note(&result["milestone"])],
        Operation::List { .. } | Operation::PageOut { .. } | Operation::Unpin { .. } => vec![note(result)],
        Operation::History { .. } => vec![format!("v{}  {}", result["version"], time(&result["created"]))],
        Operation::Checkpoints {} => {
            vec![format!(
                "{}  {FAINT}{}{FAINT:#}  {}",
                text(&result["id"]),
                time(&result["created"]),
                text(&result["label"])
            )]
        }
        Operation::Status {} | Operation::Restore { .. } => status(result),
        Operation::Metrics { .. } => each("events", prefix_event),
        Operation::Usage { .. } => [each("steps", call), fields(&result["totals"])].concat(),
        Operation::RecordUsage(_) => fields(&result["totals"]),
        Operation::PolicyTick { .. } => tick(result),
        _ => fields(result),
    }
}

/// What else happened. It goes to stderr, so that stdout stays a list of ids.
fn remarks(operation: &Operation, result: &Value) -> Vec<String> {
    let about = |list: &Value, remark: &str| {
        let id = |item: &Value| text(item.get("id").unwrap_or(item));
        items(list).iter().map(|item| format!("{} {remark}", id(item))).collect::<Vec<_>>()
    };
    let made_room = |placed: &Value| about(&placed["evicted"], "went to the archive to make room");
    match operation {
        Operation::PolicyTick { .. } => about(&result["over_budget"], "went to the archive, being over the budget"),
        Operation::Status {} => about(&result["context"]["omitted"], OMITTED),
        Operation::Render {} | Operation::Prefix {} => about(&result["omitted"], OMITTED),
        Operation::Restore { .. } => about(&result["deleted"], "has been deleted, and stays so"),
        Operation::Recall(_) => {
            let evictions = items(&result["admitted"]).iter().flat_map(made_room);
            let skipped = about(&result["skipped"], "matches, but does not fit the budget");
            evictions.chain(skipped).chain(result["partial"].as_str().map(Into::into)).collect()
        }
        _ => made_room(result),
    }
}

fn note(note: &Value) -> String {
    let tier = text(&note["tier"]);
    let version = text(&note["version"]);
    format!(
        "{HEADING}{}{HEADING:#}  {FAINT}{tier:<7}  v{version:<3}{FAINT:#} {}",
        text(&note["id"]),
        text(&note["title"])
    )
}

fn status(status: &Value) -> Vec<String> {
    let context = &status["context"];
    let notes = items(&status["pages"]);
    let of_tier = |tier: &'static str| notes.iter().filter(move |note| note["tier"] == tier);
    let [core, working, archive] = ["core", "working", "archive"].map(|tier| of_tier(tier).count());
    let summary = [
        format!("Session {}: {core} core, {working} working, {archive} archived.", text(&status["scope"])),
        format!(
            "The render takes {} of {} bytes, {} of them its stable prefix.",
            context["cost"], context["budget"], context["stable_prefix_bytes"]
        ),
    ];
    summary.into_iter().chain(of_tier("core").chain(of_tier("working")).map(note)).collect()
}

fn prefix_event(event: &Value) -> String {
    let prefix = if event["prefix_intact"] == true { "intact" } else { "broken" };
    format!(
        "{FAINT}{}{FAINT:#}  generation {}: {} of {} bytes invalidated, stable prefix {prefix}",
        time(&event["created"]),
        event["generation"],
        event["invalidated_bytes"],
        event["text_bytes"]
    )
}

fn call(call: &Value) -> String {
    let [input, cached, output, source] =
        ["billed_input", "cache_read_tokens", "output_tokens", "source"].map(|name| text(&call[name]));
    format!("{FAINT}{}{FAINT:#}  {input:>8} in  {cached:>8} cached  {output:>6} out  {source}", time(&call["created"]))
}

fn tick(tick: &Value) -> Vec<String> {
    let outcome = match tick["noop_reason"].as_str() {
        None => "Replaced",
        Some("not_triggered") => "Not triggered",
        Some("no_working_pages") => "There is no working note",
        Some("protected_pages") => "Every working note is protected by keep_recent",
        Some(_) => "Already within the target",
    };
    let sizes = format!("{} bytes before, {} after, target {}", tick["before"], tick["after"], tick["target"]);
    let mut lines = vec![format!("{outcome}: {sizes}.")];
    lines.extend(tick["missed_reason"].as_str().map(|reason| match reason {
        "core_pages" => format!("The target is out of reach: the core alone takes {} bytes.", tick["core_bytes"]),
        _ => "The target is out of reach: the rest is core, or protected by keep_recent.".into(),
    }));
    lines.extend(items(&tick["evicted"]).iter().map(|id| format!("archived {}", text(id))));
    lines
}

fn fields(object: &Value) -> Vec<String> {
    let fields = object.as_object().into_iter().flatten();
    let shown =
        |name: &str, value: &Value| if name == "updated" && !value.is_null() { time(value) } else { text(value) };
    fields.map(|(name, value)| format!("{FAINT}{name:<15}{FAINT:#} {}", shown(name, value))).collect()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => one_line(text),
        Value::Null => "-".into(),
        other => other.to_string(),
    }
}

fn time(seconds: &Value) -> String {
    let time = jiff::Timestamp::from_second(seconds.as_f64().unwrap_or_default() as i64).unwrap_or_default();
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%F %T").to_string()
}

fn raw(text: &Value) -> io::Result<()> {
    writeln!(io::stdout(), "{}", text.as_str().unwrap_or_default())
}

fn json_lines(rows: &[Value]) -> io::Result<()> {
    for row in rows {
        write_line(&mut io::stdout(), row)?;
    }
    Ok(())
}

fn show(lines: impl Iterator<Item = String>) -> io::Result<()> {
    let mut out = BufWriter::new(styled_stdout());
    for line in lines {
        writeln!(out, "{line}")?;
    }
    out.flush()
}
