//! Claude Code. Its log has a record for each block of a message, among many of its own bookkeeping.

mod removal;
mod user_text;

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::host::{folder_named_by, path_in};
use super::log::json::{self, count, string};
use super::log::{Cue, Header, Item, Link, LogFormat, QueueChange, Record};
use super::tools::ToolNames;
use super::{Compaction, Definition, Event, Host, Launch, Outcome, Usage};

pub static CLAUDE: Host = Host {
    name: "claude",
    title: "Claude Code",
    folder_variable: "CLAUDE_CONFIG_DIR",
    default_folder: ".claude",
    subfolder: None,
    shown_bytes: 30_000,
    session_variable: Some("CLAUDE_CODE_SESSION_ID"),
    marker_variable: Some("CLAUDECODE"),
    tools: ToolNames {
        common_names: &[
            ("Bash", "bash"),
            ("PowerShell", "pwsh"),
            ("BashOutput", "job_output"),
            ("Read", "read"),
            ("Edit", "edit"),
            ("MultiEdit", "edit"),
            ("NotebookEdit", "edit"),
            ("Write", "write"),
            ("Grep", "grep"),
            ("Glob", "glob"),
        ],
        never_paged: &["AskUserQuestion", "EnterPlanMode", "ExitPlanMode", "TodoWrite", "Skill"],
        plans_folder: Some(".claude/plans"),
        command_keys: &["command"],
        path_keys: &["file_path", "notebook_path", "path"],
        read_lines: 2000,
        next_line_notice: Some("Read with offset="),
        outcome,
        tool_removal: removal::of_tool,
        skill_removal: removal::of_skill,
    },
    log: LogFormat { places: log_places, is_passed_over: is_journal, decode, kept_elsewhere: |_, _| Vec::new() },
    resume: |session| Launch::interactive(&["claude", "--resume", session]),
    start: |prompt, file| Launch::interactive(&["claude", &format!("{prompt} @\"{file}\"")]),
};

/// The records that name no session.
const BOOKKEEPING: [&str; 3] = ["summary", "file-history-snapshot", "file-history-delta"];
/// The model of a reply that the client or a mod wrote.
const NO_MODEL: &str = "<synthetic>";

fn outcome(text: &str, is_error: bool) -> Outcome<'_> {
    let header = text.split_inclusive('\n').next().unwrap_or_default();
    match header.strip_prefix("Exit code ").and_then(|code| code.trim_end().parse().ok()) {
        Some(code) if is_error => Outcome { header, output: &text[header.len()..], footer: "", exit_code: Some(code) },
        _ => Outcome::plain(text, is_error),
    }
}

fn log_places() -> Vec<PathBuf> {
    let mut folders = Vec::from_iter(CLAUDE.folder());
    // Some versions kept their files there.
    if path_in(CLAUDE.folder_variable).is_none() {
        folders.extend(folder_named_by("XDG_CONFIG_HOME", ".config").map(|config| config.join("claude")));
    }
    folders.into_iter().map(|folder| folder.join("projects")).collect()
}

/// A workflow keeps a list of its steps beside the logs of its subagents.
fn is_journal(path: &Path) -> bool {
    path.ends_with("journal.jsonl") && path.ancestors().any(|folder| folder.ends_with("subagents"))
}

fn decode(record: &Value) -> Option<Record> {
    let kind = record["type"].as_str()?;
    let is_message = matches!(kind, "user" | "assistant");
    let is_boundary = record["subtype"] == "compact_boundary";
    let is_known = if is_message {
        record["message"].get("content").is_some()
    } else {
        is_boundary || record["sessionId"].is_string() || BOOKKEEPING.contains(&kind)
    };
    if !is_known {
        return None;
    }
    // A compaction appends the records that it keeps once more, under new ids.
    let stands_for = json::optional_string(&record["copyOf"]);
    let items = match kind {
        _ if stands_for.is_some() => Vec::new(),
        _ if is_boundary => boundary(&record["compactMetadata"]),
        "user" => user(record),
        "assistant" => assistant(&record["message"]),
        "attachment" => attachment(record),
        "custom-title" => Vec::from_iter(Item::title(record["customTitle"].as_str(), true)),
        "ai-title" => Vec::from_iter(Item::title(record["aiTitle"].as_str(), false)),
        "api-request-shape" => vec![Item::Definitions(json::tool_definitions(&record["shape"]["tools"]))],
        _ => Vec::new(),
    };
    let header = (is_message || is_boundary || record["isSidechain"] == true || kind == "attachment").then(|| Header {
        session: string(&record["sessionId"]),
        cwd: string(&record["cwd"]).into(),
        is_subagent: record["isSidechain"] == true,
        parent: None,
    });
    let link = match record.get("parentUuid") {
        Some(Value::String(parent)) => Link::ChildOf(parent.clone()),
        Some(_) if !is_boundary => Link::Root,
        _ => Link::Next,
    };
    let id = record["uuid"].as_str().unwrap_or_default();
    let decoded = Record::new(&CLAUDE, id.into(), json::time(&record["timestamp"]), items);
    let decoded = Record { header, stands_for, link, cue: cue(kind, record), ..decoded };
    // A queued message gets the same fingerprint whether the queue or its attachment tells of it.
    Some(if kind == "attachment" || id.is_empty() { decoded } else { decoded.with_fingerprint(id) })
}

fn cue(kind: &str, record: &Value) -> Option<Cue> {
    if kind == "summary" {
        return Some(Cue::TitleOf { leaf: string(&record["leafUuid"]), text: string(&record["summary"]) });
    }
    if kind != "queue-operation" {
        return None;
    }
    let typed = || user_text::typed_while_working(&json::text(&record["content"]));
    Some(Cue::Queue(match record["operation"].as_str()? {
        "enqueue" => QueueChange::Added(typed()?),
        "dequeue" => QueueChange::StartsTurn,
        "remove" if record["content"].is_null() => QueueChange::Delivered(None),
        "remove" => QueueChange::Delivered(Some(typed()?)),
        "popAll" => QueueChange::Emptied,
        _ => return None,
    }))
}

fn boundary(metadata: &Value) -> Vec<Item> {
    let kept = json::optional_string(&metadata["preservedSegment"]["headUuid"]).map(Item::KeepsFrom);
    let compaction = Compaction { is_manual: metadata["trigger"] == "manual", ..Compaction::default() };
    kept.into_iter().chain([Event::Compaction(compaction).into()]).collect()
}

fn user(record: &Value) -> Vec<Item> {
    let content = &record["message"]["content"];
    let results = json::list(content).iter().filter(|block| block["type"] == "tool_result");
    if record["isCompactSummary"] == true {
        return vec![Item::Summary(json::text(content))];
    }
    // A mod that answers a compaction writes anew each message that it changes.
    if record["rowSource"] == "hook" {
        let stub = |block: &Value| Event::Replaced {
            call_id: string(&block["tool_use_id"]),
            text: json::text(&block["content"]),
        };
        return results.map(stub).map(Item::from).collect();
    }
    let mut items = Vec::new();
    let mut reminders = Vec::new();
    for block in results {
        let mut result = json::result(&block["tool_use_id"], &block["content"], &block["is_error"]);
        reminders.extend(user_text::take_reminders(&mut result.text));
        items.push(Event::Result(result).into());
    }
    let is_within_turn = !items.is_empty();
    items.extend(reminders.into_iter().map(|text| Event::Injected(text).into()));
    for text in json::texts(content) {
        items.extend(user_text::items(text, record, is_within_turn));
    }
    items
}

fn assistant(message: &Value) -> Vec<Item> {
    if message["model"] == NO_MODEL {
        return Vec::new();
    }
    let model = json::optional_string(&message["model"]);
    let usage = usage(&message["usage"]);
    let request = match json::optional_string(&message["id"]) {
        Some(reply) => Item::RequestPart { reply, model, usage },
        None => Event::Request { model, usage }.into(),
    };
    let plain = json::optional_string(&message["content"]).map(Event::Reply);
    let output = plain.into_iter().chain(json::list(&message["content"]).iter().filter_map(model_output));
    [request].into_iter().chain(output.map(Item::from)).collect()
}

fn model_output(block: &Value) -> Option<Event> {
    match block["type"].as_str()? {
        "text" => Some(Event::Reply(string(&block["text"]))),
        "thinking" | "redacted_thinking" => Some(Event::Thinking(string(&block["thinking"]))),
        "tool_use" => Some(json::call(&block["id"], &block["name"], &block["input"])),
        _ => None,
    }
}

/// What the user types while the model works arrives as an attachment too.
fn attachment(record: &Value) -> Vec<Item> {
    let attachment = &record["attachment"];
    if attachment["type"] == "queued_command" {
        return user_text::items(&json::text(&attachment["prompt"]), attachment, true);
    }
    let rendered = json::list(&record["rendered"]).iter();
    let mut items: Vec<Item> = rendered.map(|part| Event::Injected(json::text(&part["content"])).into()).collect();
    if attachment["type"] == "skill_listing" {
        items.push(Item::Definitions(skills(attachment["content"].as_str().unwrap_or_default())));
    }
    items
}

/// A skill is listed as `- NAME: DESCRIPTION`, and its description may go on for more lines.
fn skills(listing: &str) -> Vec<Definition> {
    let mut skills: Vec<Definition> = Vec::new();
    for line in listing.split_inclusive('\n') {
        let name =
            line.strip_prefix("- ").map(|entry| entry.split_once(": ").map_or(entry.trim_end(), |(name, _)| name));
        if let Some(name) = name.filter(|name| !name.contains(' ')) {
            skills.push(Definition { name: name.into(), is_skill: true, bytes: 0 });
        }
        if let Some(skill) = skills.last_mut() {
            skill.bytes += line.len() as u64;
        }
    }
    skills
}

fn usage(usage: &Value) -> Option<Usage> {
    let cache_write_hour = count(&usage["cache_creation"]["ephemeral_1h_input_tokens"]);
    Some(Usage {
        uncached: usage["input_tokens"].as_u64()?,
        cache_read: count(&usage["cache_read_input_tokens"]),
        cache_write: count(&usage["cache_creation_input_tokens"]).saturating_sub(cache_write_hour),
        cache_write_hour,
        output: count(&usage["output_tokens"]),
    })
}
