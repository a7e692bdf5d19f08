//! DeepSeek Harness. Its log is a header, then numbered events.

use std::path::{Path, PathBuf};

use serde_json::Value;
use yaml_rust2::{Yaml, YamlLoader};

use super::definition::mcp_server;
use super::host::asking_to_read;
use super::log::json::{self, count, string};
use super::log::{Header, Item, LogFormat, Parent, Record};
use super::status::{MAX_STATUS_LINES, number_after};
use super::tools::ToolNames;
use super::{BRIEF_START, Compaction, Definition, Event, Host, Launch, Outcome, Removal, ToolResult, Usage};
use crate::base::files;

pub static DSH: Host = Host {
    name: "dsh",
    title: "DeepSeek Harness",
    folder_variable: "DSH_HOME",
    default_folder: ".dsh",
    subfolder: None,
    shown_bytes: 50_000,
    session_variable: Some("DSH_SESSION_ID"),
    marker_variable: None,
    tools: ToolNames {
        common_names: &[
            ("bash", "bash"),
            ("pwsh", "pwsh"),
            ("job_output", "job_output"),
            ("read", "read"),
            ("edit", "edit"),
            ("str_replace_editor", "edit"),
            ("write", "write"),
            ("grep", "grep"),
            ("glob", "glob"),
        ],
        never_paged: &["ask_user_question", "exit_plan_mode", "todo_write", "skill"],
        plans_folder: None,
        command_keys: &["command"],
        path_keys: &["file_path", "path"],
        read_lines: 2000,
        next_line_notice: Some("Use offset="),
        outcome,
        tool_removal,
        skill_removal: |skill| Some(Removal::of_skill_file(skill)),
    },
    log: LogFormat {
        places: log_places,
        is_passed_over: has_newer_generation,
        decode,
        kept_elsewhere: |_, _| Vec::new(),
    },
    resume: |session| Launch::one_turn(&["dsh", "headless", "--session-id", session, "Say where this session stands."]),
    start: |prompt, file| Launch::one_turn(&["dsh", "headless", &asking_to_read(prompt, file)]),
};

const PATCH_FILE: &str = "cordis.patch.yml";
/// The kinds of source of a message from another agent.
const OTHER_AGENTS: [&str; 5] = ["subagent-report", "subagent-settled", "agent-message", "team-message", "coordinator"];
/// The rows of the Harness's settings that the agent can work without, each with its tools.
const OPTIONAL_ROWS: [(&str, &[&str]); 8] = [
    ("tool-web", &["web_fetch", "web_search"]),
    ("tool-workflow", &["workflow"]),
    ("tool-goal", &["create_goal", "get_goal", "update_goal"]),
    ("tool-todo", &["todo_write"]),
    ("tool-subagent", &["subagent"]),
    ("tool-subagent-fork", &["subagent_fork"]),
    ("tool-subagent-control", &["interrupt_agent", "send_message"]),
    ("tool-subagent-list-agents", &["list_agents"]),
];
const INTERRUPTIONS: [&str; 3] = ["[timed out after ", "[killed by signal: ", "[stopped: "];
const OTHER_STATUS_LINES: [&str; 6] = [
    "[exit code: ",
    "[status: ",
    "[sandbox: ",
    "[still running after ",
    "The command keeps running in the ",
    "[some output was dropped from memory; ",
];

fn outcome(text: &str, is_error: bool) -> Outcome<'_> {
    let is_status = |line: &&str| INTERRUPTIONS.iter().chain(&OTHER_STATUS_LINES).any(|start| line.starts_with(start));
    let footer_bytes: usize =
        text.split_inclusive('\n').rev().take(MAX_STATUS_LINES).take_while(is_status).map(str::len).sum();
    let (output, footer) = text.split_at(text.len() - footer_bytes);
    let is_interrupted =
        INTERRUPTIONS.iter().chain(&["[status: killed", "[status: failed"]).any(|line| footer.contains(line));
    let exit_code = match number_after("exit code: ", footer) {
        Some(0) | None if is_error || is_interrupted => Some(1),
        None if footer.contains("running") => None,
        code => code.or(Some(0)),
    };
    Outcome { header: "", output, footer, exit_code }
}

fn tool_removal(tool: &str) -> Option<Removal> {
    if let Some(server) = mcp_server(tool) {
        let place = "in the server's row of cordis.patch.yml";
        return Some(Removal { place, what: format!("MCP server {server}"), setting: "disabled: true".into() });
    }
    let (row, tools) = OPTIONAL_ROWS.iter().find(|(_, tools)| tools.contains(&tool))?;
    Some(Removal {
        place: "in cordis.patch.yml",
        what: format!("{} {}", if tools.len() == 1 { "tool" } else { "tools" }, tools.join(", ")),
        setting: format!("- {{ id: {row}, disabled: true }}"),
    })
}

fn log_places() -> Vec<PathBuf> {
    let Ok(folder) = DSH.folder() else { return Vec::new() };
    let mut places = vec![folder.join("sessions")];
    let profiles = files::entries(&folder.join("profiles")).into_iter().flatten().map(|profile| profile.path());
    for patched in profiles.chain([folder]) {
        let patch = std::fs::read_to_string(patched.join(PATCH_FILE)).unwrap_or_default();
        let documents = YamlLoader::load_from_str(patch.trim_start_matches('\u{feff}')).unwrap_or_default();
        let rows = documents.iter().filter_map(Yaml::as_vec).flatten();
        let stores = rows.filter(|row| row["id"].as_str().is_some_and(|id| id.starts_with("session-persistence")));
        places.extend(stores.filter_map(|row| row["config"]["root"].as_str()).map(PathBuf::from));
    }
    places
}

/// The Harness keeps an old log beside the one that it migrated it to.
fn has_newer_generation(path: &Path) -> bool {
    let (Some(own), Some(folder)) = (generation(path), path.parent()) else { return false };
    files::entries(folder).into_iter().flatten().any(|entry| generation(&entry.path()) > Some(own))
}

/// The format that a log's name gives: 0 for `session.jsonl`, and 4 for `session.v4.jsonl.zstd`.
fn generation(path: &Path) -> Option<u32> {
    let name = path.file_name()?.to_str()?;
    let version = name.trim_end_matches(".zstd").strip_suffix(".jsonl")?.strip_prefix("session")?;
    if version.is_empty() { Some(0) } else { version.strip_prefix(".v")?.parse().ok() }
}

fn decode(record: &Value) -> Option<Record> {
    let kind = record["type"].as_str()?;
    if kind == "session" && !record["timestamp"].is_string() {
        let empty = Record::new(&DSH, "header".into(), json::time(&record["createdAt"]), Vec::new());
        return Some(Record { header: Some(header(record)), ..empty });
    }
    // Format 0 packs the streamed pieces of a reply, which also comes whole.
    if record["seq0"].is_u64() {
        return Some(Record::new(&DSH, String::new(), None, Vec::new()));
    }
    let number = record["seq"].as_u64()?;
    let data = record.get("data")?;
    let message = data.get("message").unwrap_or(data);
    let last_replaced = record["surfaceOp"]["endSeq"].as_u64().or(record["surfaceOp"]["end"].as_u64());
    let stands_for = last_replaced.map(|number| number.to_string());
    let items = match &stands_for {
        Some(last_replaced) => replacement(kind, message, last_replaced),
        None => addition(kind, data, message),
    };
    let decoded = Record::new(&DSH, number.to_string(), json::time(&record["time"]), items);
    // The time, unlike the number, is the same before and after the Harness migrates a log.
    Some(Record { stands_for, ..decoded }.with_fingerprint(&record["time"].to_string()))
}

fn header(record: &Value) -> Header {
    Header {
        session: string(&record["id"]),
        cwd: string(&record["cwd"]).into(),
        is_subagent: record["origin"] == "subagent",
        parent: json::optional_string(&record["parentSession"]).map(|session| Parent { session, ends_before: None }),
    }
}

fn addition(kind: &str, data: &Value, message: &Value) -> Vec<Item> {
    let content = &message["content"];
    let source = &message["source"];
    match kind {
        "user/message" if source["kind"].as_str().is_none_or(|kind| kind == "user") => {
            vec![Event::Prompt(json::text(content)).into()]
        }
        "user/message" if OTHER_AGENTS.iter().any(|kind| source["kind"] == *kind) => {
            let from = source["senderName"].as_str().or(source["senderSessionId"].as_str()).unwrap_or("agent");
            vec![Item::AgentMessage { from: from.into(), text: json::text(content) }]
        }
        // The Harness falls back on the start of the first prompt, which is no name.
        "session/title" if source["kind"] != "fallback" => {
            Vec::from_iter(Item::title(data["title"].as_str(), source["kind"] == "user"))
        }
        "request/header" => vec![Item::Definitions(json::tool_definitions(&data["header"]["tools"]))],
        "user/message" if source["kind"] == "skill-catalog" => {
            let skills = json::list(&source["entries"]).iter().map(skill).collect();
            vec![Event::Injected(json::text(content)).into(), Item::Definitions(skills)]
        }
        "user/message" | "system/message" => vec![Event::Injected(json::text(content)).into()],
        "assistant/message" => {
            let request =
                Event::Request { model: json::optional_string(&source["model"]), usage: usage(&data["usage"]) };
            [request].into_iter().chain(json::list(content).iter().filter_map(model_output)).map(Item::from).collect()
        }
        "tool/result" => vec![Event::Result(result(message)).into()],
        "compaction/summary" => {
            usage(&data["usage"]).map(|usage| Item::Usage { usage, running_total: None }).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

fn skill(entry: &Value) -> Definition {
    let name = string(&entry["name"]);
    let bytes = (name.len() + string(&entry["description"]).len()) as u64;
    Definition { name, is_skill: true, bytes }
}

fn replacement(kind: &str, message: &Value, last_replaced: &str) -> Vec<Item> {
    let source = &message["source"];
    if source["kind"] == "compact-checkpoint" || source["plugin"] == "compact" {
        // The Harness frames a summary in blocks of its own, which would hide that it is ctxkit's brief.
        let brief = json::texts(&message["content"]).find(|block| block.starts_with(BRIEF_START));
        let summary = brief.map_or_else(|| json::text(&message["content"]), String::from);
        let compaction = Compaction { summary: Some(summary), ..Compaction::default() };
        vec![Item::KeepsAfter(last_replaced.into()), Event::Compaction(compaction).into()]
    } else if kind == "tool/result" {
        let ToolResult { call_id, text, .. } = result(message);
        vec![Event::Replaced { call_id, text }.into()]
    } else {
        Vec::new()
    }
}

/// Format 0 nests a result in a block of its message.
fn result(message: &Value) -> ToolResult {
    let block = &message["content"][0];
    let result = if block["type"] == "tool-result" { block } else { message };
    json::result(&result["toolCallId"], &result["content"], &result["isError"])
}

fn model_output(block: &Value) -> Option<Event> {
    match block["type"].as_str()? {
        "text" => Some(Event::Reply(string(&block["text"]))),
        "reasoning" => Some(Event::Thinking(string(&block["text"]))),
        "tool-call" => Some(json::call(&block["id"], &block["name"], &block["arguments"])),
        _ => None,
    }
}

fn usage(usage: &Value) -> Option<Usage> {
    Some(Usage {
        uncached: usage["inputTokens"].as_u64()?,
        cache_read: count(&usage["cacheReadTokens"]),
        cache_write: count(&usage["cacheWriteTokens"]),
        cache_write_hour: 0,
        output: count(&usage["outputTokens"]),
    })
}
