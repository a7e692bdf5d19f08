//! Codex. Its log holds the items of the model's context, among events that repeat them for its own screen.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::host::asking_to_read;
use super::log::json::{self, count, string};
use super::log::markup::{Element, starts_with_tag};
use super::log::{self, Cue, Header, Item, LogFormat, Parent, Record};
use super::status::{MAX_STATUS_LINES, number_after};
use super::tools::ToolNames;
use super::{Compaction, Event, Host, Launch, Outcome, ToolResult, Usage};

pub static CODEX: Host = Host {
    name: "codex",
    title: "Codex",
    folder_variable: "CODEX_HOME",
    default_folder: ".codex",
    subfolder: None,
    shown_bytes: 40_000,
    session_variable: Some("CODEX_THREAD_ID"),
    marker_variable: None,
    // Codex reads and searches through its shell. Its hooks call that `Bash`, whatever the model calls it.
    tools: ToolNames {
        common_names: &[
            ("Bash", "bash"),
            ("exec_command", "bash"),
            ("shell_command", "bash"),
            ("shell", "bash"),
            ("write_stdin", "job_output"),
            ("apply_patch", "edit"),
        ],
        never_paged: &["request_user_input", "update_plan"],
        plans_folder: None,
        command_keys: &["cmd", "command"],
        path_keys: &["path"],
        read_lines: 2000,
        next_line_notice: None,
        outcome,
        // Its log does not hold the definitions.
        tool_removal: |_| None,
        skill_removal: |_| None,
    },
    log: LogFormat { places: log_places, is_passed_over: |_| false, decode, kept_elsewhere },
    resume: |session| Launch::interactive(&["codex", "resume", session]),
    start: |prompt, file| Launch::interactive(&["codex", &asking_to_read(prompt, file)]),
};

const STATUS_LINES: [&str; 6] =
    ["Chunk ID: ", "Wall time: ", "Process ", "Exit code: ", "Original token count: ", "Total output lines: "];

/// For the logs of versions that do not say where a text came from.
const INJECTED_TAGS: [&str; 16] = [
    "environment_context",
    "user_instructions",
    "turn_aborted",
    "skill",
    "hook_prompt",
    "recommended_plugins",
    "codex_internal_context",
    "goal_context",
    "user_action",
    "current_time_reminder",
    "context_window_reminder",
    "image_resize_notice",
    "agent_message_board_notification",
    "realtime_conversation",
    "startup_context",
    "heartbeat",
];
const INJECTED_STARTS: [&str; 3] = [
    "# AGENTS.md instructions",
    "Warning: apply_patch was requested via",
    "Warning: The maximum number of unified exec",
];
/// An editor's extension puts what it knows before this line, and the user's words after it.
const REQUEST_HEADING: &str = "## My request for Codex:";
const EDITOR_HEADINGS: [&str; 2] = ["# Context from my IDE setup:", "# Files mentioned by the user:"];
/// A log is named `rollout-TIME-ID.jsonl`, and the one that a revert starts `rollout-TIME-ID_NEWID.jsonl`.
const BYTES_BEFORE_ID: usize = "rollout-2026-01-01T00-00-00-".len();

fn outcome(text: &str, is_error: bool) -> Outcome<'_> {
    let is_status = |line: &&str| STATUS_LINES.iter().any(|start| line.starts_with(start));
    let status_bytes: usize =
        text.split_inclusive('\n').take(MAX_STATUS_LINES).take_while(is_status).map(str::len).sum();
    let output = match text[status_bytes..].strip_prefix("Output:\n") {
        Some(output) if status_bytes > 0 => output,
        _ => return Outcome::plain(text, is_error),
    };
    let header = &text[..text.len() - output.len()];
    let exit_code = number_after("exited with code ", header).or(number_after("Exit code: ", header));
    Outcome { header, output, footer: "", exit_code }
}

fn log_places() -> Vec<PathBuf> {
    let Ok(folder) = CODEX.folder() else { return Vec::new() };
    vec![folder.join("sessions"), folder.join("archived_sessions")]
}

/// The session's name, and the turns of earlier files that a revert took back.
fn kept_elsewhere(path: &Path, is_from_start: bool) -> Vec<Item> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let ids = name.get(BYTES_BEFORE_ID..).and_then(|rest| rest.split('.').next());
    let logs = path.ancestors().find(|folder| folder.ends_with("sessions") || folder.ends_with("archived_sessions"));
    let (Some(ids), Some(logs)) = (ids, logs.or(path.parent())) else { return Vec::new() };
    let session = ids.split('_').next().unwrap_or(ids);
    let mut items = Vec::from_iter(given_name(&logs.with_file_name("session_index.jsonl"), session));
    if is_from_start && ids != session {
        items.extend(reverted_turns(path, logs, session));
    }
    items
}

fn given_name(index: &Path, session: &str) -> Option<Item> {
    let index = std::fs::read_to_string(index).ok()?;
    let entries = index.lines().rev().filter(|line| line.contains(session));
    let latest = entries.filter_map(|line| json::parse(line.as_bytes()).ok()).find(|entry| entry["id"] == session)?;
    Item::title(latest["thread_name"].as_str(), true)
}

fn reverted_turns(path: &Path, logs: &Path, session: &str) -> Option<Item> {
    let first_dropped = log::records_alone(path).find_map(|record| record.header)?.parent?.ends_before?;
    let is_earlier_file =
        |other: &PathBuf| other.file_name() < path.file_name() && other.to_string_lossy().contains(session);
    let earlier_files = log::find(logs).into_iter().filter(is_earlier_file);
    let records = earlier_files.flat_map(|file| log::records_alone(&file));
    let dropped = records.filter(|record| record.starts_turn() && record.ordinal >= Some(first_dropped));
    let prompts: Vec<_> = dropped.map(|record| record.id).collect();
    (!prompts.is_empty()).then_some(Item::TakenBack { prompts })
}

fn decode(record: &Value) -> Option<Record> {
    let kind = record["type"].as_str()?;
    let payload = record.get("payload").filter(|payload| payload.is_object())?;
    let items = match kind {
        // The summary comes again in the record of its compaction.
        "response_item" if record["metadata"]["compaction_output"] != true => context_item(payload),
        "turn_context" => json::optional_string(&payload["model"]).map(Item::Model).into_iter().collect(),
        "token_usage_record" => usage(&payload["usage"], &payload["thread_token_usage"]),
        "event_msg" if payload["type"] == "token_count" => {
            usage(&payload["info"]["last_token_usage"], &payload["info"]["total_token_usage"])
        }
        "event_msg" if payload["type"] == "thread_name_updated" => {
            Vec::from_iter(Item::title(payload["thread_name"].as_str(), true))
        }
        "inter_agent_communication" => vec![agent_message(payload)],
        "compacted" => {
            let compaction = Compaction { summary: Some(string(&payload["message"])), ..Compaction::default() };
            vec![Event::Compaction(compaction).into()]
        }
        _ => Vec::new(),
    };
    let mut decoded = Record::new(&CODEX, String::new(), json::time(&record["timestamp"]), items);
    decoded.ordinal = record["ordinal"].as_u64();
    if kind == "session_meta" {
        decoded.header = Some(header(payload));
        decoded.cue = Some(Cue::Family(family(payload)));
    } else if payload["type"] == "thread_rolled_back" {
        decoded.cue = Some(Cue::RolledBack(count(&payload["num_turns"]).try_into().unwrap_or(usize::MAX)));
    }
    Some(decoded)
}

fn header(meta: &Value) -> Header {
    let base = &meta["history_base"];
    let parent = json::optional_string(&meta["forked_from_id"]).or(json::optional_string(&base["thread_id"]));
    Header {
        session: string(&meta["id"]),
        cwd: string(&meta["cwd"]).into(),
        is_subagent: meta["source"].get("subagent").is_some(),
        parent: parent.map(|session| Parent { session, ends_before: base["end_ordinal_exclusive"].as_u64() }),
    }
}

/// An older fork copies its parent's records with new times, and a newer one only refers to them.
fn family(meta: &Value) -> String {
    if meta["history_base"].is_object() {
        return format!("{} {}", meta["id"], meta["timestamp"]);
    }
    json::optional_string(&meta["forked_from_id"]).unwrap_or_else(|| string(&meta["id"]))
}

fn context_item(item: &Value) -> Vec<Item> {
    let event = match item["type"].as_str().unwrap_or_default() {
        "message" if item["role"] == "user" => return user(item),
        "message" if item["role"] == "assistant" => Event::Reply(json::text(&item["content"])),
        "message" => Event::Injected(json::text(&item["content"])),
        "reasoning" => Event::Thinking(json::text(&item["summary"])),
        "function_call" => json::call(&item["call_id"], &item["name"], &item["arguments"]),
        "custom_tool_call" => json::call(&item["call_id"], &item["name"], &item["input"]),
        "local_shell_call" => json::call(&item["call_id"], &"shell".into(), &item["action"]),
        "web_search_call" => json::call(&item["id"], &"web_search".into(), &item["action"]),
        "function_call_output" | "custom_tool_call_output" => Event::Result(result(item)),
        "agent_message" => return vec![agent_message(item)],
        _ => return Vec::new(),
    };
    vec![event.into()]
}

/// Some tools answer with their output and its status as one JSON text.
fn result(item: &Value) -> ToolResult {
    let mut result = json::result(&item["call_id"], &item["output"], &Value::Null);
    if result.text.starts_with(r#"{"output":"#)
        && let Ok(wrapped) = json::parse(result.text.as_bytes())
        && let (Some(output), Some(code)) = (wrapped["output"].as_str(), wrapped["metadata"]["exit_code"].as_i64())
    {
        result.text = output.into();
        result.exit_code = code.try_into().ok();
    }
    result
}

fn agent_message(message: &Value) -> Item {
    let text = json::text(&message["content"]);
    let payload = text.strip_prefix("Message Type: ").and_then(|envelope| envelope.split_once("\nPayload:\n"));
    let text = payload.map_or(text.as_str(), |(_, payload)| payload);
    Item::AgentMessage { from: string(&message["author"]), text: text.into() }
}

fn user(message: &Value) -> Vec<Item> {
    let kinds = &message["internal_chat_message_metadata_passthrough"]["content_item_kinds"];
    let mut items = Vec::new();
    for (index, block) in json::list(&message["content"]).iter().enumerate() {
        let Some(text) = block["text"].as_str() else { continue };
        if starts_with_tag(text, &["user_shell_command"]) {
            items.push(Item::Aside(text.into()));
        } else if let Some(report) = Element::opening(text, &["subagent_notification"]) {
            items.push(Item::AgentMessage { from: "subagent".into(), text: report.inside.trim().into() });
        } else if !is_typed(text, kinds[index].as_str()) {
            items.push(Event::Injected(text.into()).into());
        } else if let Some((context, request)) = editor_context(text) {
            items.push(Event::Injected(context.into()).into());
            items.push(Event::Prompt(request.trim().into()).into());
        } else {
            items.push(Event::Prompt(text.into()).into());
        }
    }
    items
}

/// `kind` is where the text came from, in the versions that say so.
fn is_typed(text: &str, kind: Option<&str>) -> bool {
    let is_around_picture =
        text == "</image>" || Element::opening(text, &["image"]).is_some_and(|tag| tag.inside.is_empty());
    match kind {
        _ if is_around_picture => false,
        Some(kind) if kind != "unknown" => kind.starts_with("user."),
        _ => !starts_with_tag(text, &INJECTED_TAGS) && !INJECTED_STARTS.iter().any(|start| text.starts_with(start)),
    }
}

fn editor_context(text: &str) -> Option<(&str, &str)> {
    let is_from_editor = EDITOR_HEADINGS.iter().any(|heading| text.trim_start().starts_with(heading));
    if is_from_editor { text.split_once(REQUEST_HEADING) } else { None }
}

/// Codex counts the cached tokens in `input_tokens` too.
fn usage(last: &Value, total: &Value) -> Vec<Item> {
    let Some(input) = last["input_tokens"].as_u64() else { return Vec::new() };
    let cache_read = count(&last["cached_input_tokens"]);
    let cache_write = count(&last["cache_write_input_tokens"]);
    let uncached = input.saturating_sub(cache_read).saturating_sub(cache_write);
    let usage = Usage { uncached, cache_read, cache_write, cache_write_hour: 0, output: count(&last["output_tokens"]) };
    vec![Item::Usage { usage, running_total: total["total_tokens"].as_u64() }]
}
