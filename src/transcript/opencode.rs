//! OpenCode. Its records are messages with their parts, as a plugin gets them and as its database holds them.

mod database;
mod second_version;

use std::path::PathBuf;

use serde_json::Value;

pub use self::database::{Database, Messages};
use super::host::{asking_to_read, folder_named_by, path_in};
use super::log::json::{self, count, string};
use super::log::{Item, LogFormat, Record};
use super::tools::ToolNames;
use super::{Compaction, Event, Host, Launch, Outcome, ToolResult, Usage};
use crate::base::files;

pub static OPENCODE: Host = Host {
    name: "opencode",
    title: "OpenCode",
    folder_variable: "XDG_CONFIG_HOME",
    default_folder: ".config",
    subfolder: Some("opencode"),
    shown_bytes: 50 << 10,
    session_variable: None,
    marker_variable: Some("OPENCODE"),
    tools: ToolNames {
        common_names: &[
            ("bash", "bash"),
            ("shell", "bash"),
            ("read", "read"),
            ("edit", "edit"),
            ("multiedit", "edit"),
            ("apply_patch", "edit"),
            ("patch", "edit"),
            ("write", "write"),
            ("grep", "grep"),
            ("glob", "glob"),
            ("list", "glob"),
        ],
        never_paged: &["question", "plan_enter", "plan_exit", "todowrite", "skill"],
        plans_folder: Some(".opencode/plans"),
        command_keys: &["command"],
        path_keys: &["filePath", "path"],
        read_lines: 2000,
        next_line_notice: Some("Use offset="),
        outcome,
        // Its log does not hold the definitions.
        tool_removal: |_| None,
        skill_removal: |_| None,
    },
    log: LogFormat { places: log_places, is_passed_over: |_| false, decode, kept_elsewhere: |_, _| Vec::new() },
    resume: |session| Launch::interactive(&["opencode", "--session", session]),
    start: |prompt, file| Launch::interactive(&["opencode", "--prompt", &asking_to_read(prompt, file)]),
};

/// OpenCode keeps a command's status out of the text, in the result's metadata.
fn outcome(text: &str, is_error: bool) -> Outcome<'_> {
    Outcome::plain(text, is_error)
}

fn log_places() -> Vec<PathBuf> {
    let Some(data) = folder_named_by("XDG_DATA_HOME", ".local/share") else { return Vec::new() };
    let folder = data.join("opencode");
    let entries = files::entries(&folder).into_iter().flatten();
    let mut places: Vec<_> = entries
        .filter(|entry| is_database_name(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect();
    places.sort();
    places.extend(path_in("OPENCODE_DB").map(|path| folder.join(path)));
    places
}

/// A build for another channel than the usual one has a database of its own, such as `opencode-stable.db`.
pub(super) fn is_database_name(name: &str) -> bool {
    name == "opencode.db" || (name.starts_with("opencode-") && name.ends_with(".db"))
}

fn decode(message: &Value) -> Option<Record> {
    let info = &message["info"];
    let parts = message["parts"].as_array()?;
    // OpenCode changes a reply in place until it has ended.
    let has_ended = info["time"]["completed"].is_number() || info["error"].is_object();
    let items = match info["role"].as_str()? {
        "user" => parts.iter().filter_map(user_part).collect(),
        "assistant" if has_ended && info["summary"] == true => compaction(info, &message["parts"]),
        "assistant" if has_ended => assistant(info, parts),
        _ => Vec::new(),
    };
    Some(record(string(&info["id"]), &info["time"]["created"], items))
}

/// A fork gives its copy of a message a new id, and keeps the time.
fn record(id: String, created: &Value, items: Vec<Item>) -> Record {
    Record::new(&OPENCODE, id, json::time(created), items).with_fingerprint(&created.to_string())
}

fn user_part(part: &Value) -> Option<Item> {
    match part["type"].as_str()? {
        "text" if part["ignored"] == true => None,
        "text" if part["synthetic"] == true => Some(Event::Injected(string(&part["text"])).into()),
        "text" => Some(Event::Prompt(string(&part["text"])).into()),
        "compaction" => json::optional_string(&part["tail_start_id"]).map(Item::KeepsFrom),
        _ => None,
    }
}

fn compaction(info: &Value, parts: &Value) -> Vec<Item> {
    let texts = json::list(parts).iter().filter(|part| part["type"] == "text").map(|part| string(&part["text"]));
    let compaction =
        Compaction { summary: Some(texts.collect()), usage: usage(&info["tokens"]), ..Compaction::default() };
    if info["error"].is_object() { Vec::new() } else { vec![Event::Compaction(compaction).into()] }
}

fn assistant(info: &Value, parts: &[Value]) -> Vec<Item> {
    let request = Event::Request { model: json::optional_string(&info["modelID"]), usage: usage(&info["tokens"]) };
    let output = parts.iter().filter_map(model_output);
    let results = parts.iter().filter_map(result);
    [request].into_iter().chain(output).chain(results).map(Item::from).collect()
}

fn model_output(part: &Value) -> Option<Event> {
    match part["type"].as_str()? {
        "text" => Some(Event::Reply(string(&part["text"]))),
        "reasoning" => Some(Event::Thinking(string(&part["text"]))),
        "tool" => Some(json::call(&part["callID"], &part["tool"], &part["state"]["input"])),
        _ => None,
    }
}

fn result(part: &Value) -> Option<Event> {
    let state = &part["state"];
    let is_error = state["status"] == "error";
    Some(Event::Result(ToolResult {
        call_id: string(&part["callID"]),
        text: json::optional_string(&state[if is_error { "error" } else { "output" }])?,
        is_error,
        exit_code: state["metadata"]["exit"].as_i64().and_then(|code| code.try_into().ok()),
        has_media: !json::list(&state["attachments"]).is_empty(),
    }))
}

fn usage(tokens: &Value) -> Option<Usage> {
    Some(Usage {
        uncached: tokens["input"].as_u64()?,
        cache_read: count(&tokens["cache"]["read"]),
        cache_write: count(&tokens["cache"]["write"]),
        cache_write_hour: 0,
        output: count(&tokens["output"]).saturating_add(count(&tokens["reasoning"])),
    })
}
