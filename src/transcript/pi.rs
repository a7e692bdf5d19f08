//! pi. Its log is a header, then entries that form a tree. In its first format they formed a list, and had no ids.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::host::path_in;
use super::log::json::{self, count, string};
use super::log::{Header, Item, Link, LogFormat, Parent, Record, markup};
use super::status::number_after;
use super::tools::ToolNames;
use super::{Compaction, Definition, Event, Host, Launch, Outcome, Removal, Usage};

pub static PI: Host = Host {
    name: "pi",
    title: "pi",
    folder_variable: "PI_CODING_AGENT_DIR",
    default_folder: ".pi/agent",
    subfolder: None,
    shown_bytes: 50 << 10,
    session_variable: Some("PI_SESSION_ID"),
    marker_variable: Some("PI_CODING_AGENT"),
    // pi has no tool for questions or plans, and loads a skill by reading its file.
    tools: ToolNames {
        common_names: &[
            ("bash", "bash"),
            ("powershell", "pwsh"),
            ("read", "read"),
            ("edit", "edit"),
            ("write", "write"),
            ("grep", "grep"),
            ("find", "glob"),
            ("ls", "glob"),
        ],
        never_paged: &[],
        plans_folder: None,
        command_keys: &["command"],
        path_keys: &["path", "file_path"],
        read_lines: 2000,
        next_line_notice: Some("Use offset="),
        outcome,
        tool_removal,
        skill_removal: |skill| Some(Removal::of_skill_file(skill)),
    },
    log: LogFormat { places: log_places, is_passed_over: |_| false, decode, kept_elsewhere: |_, _| Vec::new() },
    resume: |session| Launch::interactive(&["pi", "--session", session]),
    start: |prompt, file| Launch::interactive(&["pi", &format!("@{file}"), prompt]),
};

/// The entries of the first format, beside the header.
const FIRST_FORMAT_TYPES: [&str; 4] = ["message", "compaction", "model_change", "thinking_level_change"];
const NEEDED_TOOLS: [&str; 5] = ["bash", "powershell", "read", "edit", "write"];
const FAILURES: [&str; 3] = ["Command exited with code ", "Command timed out after ", "Command aborted"];

fn outcome(text: &str, is_error: bool) -> Outcome<'_> {
    let (output, footer) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
    if !(is_error && FAILURES.iter().any(|start| footer.starts_with(start))) {
        return Outcome::plain(text, is_error);
    }
    Outcome { header: "", output, footer, exit_code: number_after("with code ", footer).or(Some(1)) }
}

/// The setting `defaultTools` does not reach the tools of an extension, and this option reaches all.
fn tool_removal(tool: &str) -> Option<Removal> {
    if NEEDED_TOOLS.contains(&tool) {
        return None;
    }
    Some(Removal {
        place: "on the command line, with commas between several names",
        what: format!("tool {tool}"),
        setting: format!("--exclude-tools {}", shlex::try_quote(tool).ok()?),
    })
}

fn log_places() -> Vec<PathBuf> {
    let mut places = Vec::from_iter(path_in("PI_CODING_AGENT_SESSION_DIR"));
    if let Ok(folder) = PI.folder() {
        places.extend(session_folder_set_in(&folder));
        places.push(folder.join("sessions"));
    }
    places.extend(session_folder_set_in(Path::new(".pi")));
    places.into_iter().map(with_home_for_tilde).collect()
}

fn session_folder_set_in(folder: &Path) -> Option<PathBuf> {
    let settings = std::fs::read_to_string(folder.join("settings.json")).ok()?;
    let settings = json::parse(settings.trim_start_matches('\u{feff}').as_bytes()).ok()?;
    settings["sessionDir"].as_str().map(PathBuf::from)
}

fn with_home_for_tilde(path: PathBuf) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}

fn decode(record: &Value) -> Option<Record> {
    let kind = record["type"].as_str()?;
    let is_entry = record["id"].is_string() && (kind == "session" || record.get("parentId").is_some());
    let is_of_first_format =
        FIRST_FORMAT_TYPES.contains(&kind) && record["timestamp"].is_string() && record.get("sessionId").is_none();
    if !(is_entry || is_of_first_format) {
        return None;
    }
    let items = match kind {
        "message" => message(&record["message"]),
        "custom_message" => vec![Event::Injected(json::text(&record["content"])).into()],
        "branch_summary" => vec![Event::Injected(string(&record["summary"])).into()],
        "session_info" => Vec::from_iter(Item::title(record["name"].as_str(), true)),
        "usage" => {
            let model = json::optional_string(&record["model"]);
            Vec::from_iter(usage(&record["usage"]).map(|usage| Item::SideRequest { model, usage }))
        }
        "context_edit" => {
            let text = json::text(&record["replacement"]["content"]);
            vec![Item::Replaces { record: string(&record["targetId"]), text }]
        }
        "compaction" => {
            let summary = Some(string(&record["summary"]));
            let compaction = Compaction { summary, usage: usage(&record["usage"]), ..Compaction::default() };
            vec![Item::KeepsFrom(string(&record["firstKeptEntryId"])), Event::Compaction(compaction).into()]
        }
        _ => Vec::new(),
    };
    let link = match record.get("parentId") {
        Some(Value::String(parent)) => Link::ChildOf(parent.clone()),
        Some(_) => Link::Root,
        None => Link::Next,
    };
    let header = (kind == "session").then(|| header(record));
    let decoded = Record::new(&PI, string(&record["id"]), json::time(&record["timestamp"]), items);
    // The time, unlike the id, is the same before and after pi migrates a log.
    Some(Record { header, link, ..decoded }.with_fingerprint(record["timestamp"].as_str().unwrap_or_default()))
}

fn header(record: &Value) -> Header {
    // A fork names its parent's file, which is TIME_ID.jsonl.
    let parent_file = record["parentSession"].as_str().or(record["branchedFrom"].as_str());
    let parent = parent_file.and_then(|path| path.rsplit(['/', '\\']).next()?.strip_suffix(".jsonl")?.split_once('_'));
    Header {
        session: string(&record["id"]),
        cwd: string(&record["cwd"]).into(),
        is_subagent: false,
        parent: parent.map(|(_, session)| Parent { session: session.into(), ends_before: None }),
    }
}

fn message(message: &Value) -> Vec<Item> {
    let content = &message["content"];
    match message["role"].as_str().unwrap_or_default() {
        "user" => prompt(json::text(content)),
        "system" => vec![Item::Definitions(definitions(message))],
        "assistant" => {
            let request =
                Event::Request { model: json::optional_string(&message["model"]), usage: usage(&message["usage"]) };
            [request].into_iter().chain(json::list(content).iter().filter_map(model_output)).map(Item::from).collect()
        }
        "toolResult" => vec![Event::Result(json::result(&message["toolCallId"], content, &message["isError"])).into()],
        // A command that the user ran with `!`. One with `!!` is kept from the model.
        "bashExecution" if message["excludeFromContext"] != true => {
            vec![Item::Aside(format!("$ {}\n{}", string(&message["command"]), string(&message["output"])))]
        }
        "custom" | "hookMessage" => vec![Event::Injected(json::text(content)).into()],
        _ => Vec::new(),
    }
}

/// pi writes `/skill:NAME` out as the skill's whole text, before the words that the user typed after it.
fn prompt(text: String) -> Vec<Item> {
    let skill = markup::Element::opening(&text, &["skill"]).filter(|skill| skill.attribute("location").is_some());
    let Some(skill) = skill else { return vec![Event::Prompt(text).into()] };
    let typed = format!("/skill:{} {}", skill.attribute("name").unwrap_or_default(), skill.rest.trim());
    vec![Event::Injected(skill.whole.into()).into(), Event::Prompt(typed.trim_end().into()).into()]
}

fn definitions(system: &Value) -> Vec<Definition> {
    let mut definitions = json::tool_definitions(&system["toolsAdded"]);
    let skills = system["sections"]["skills"].as_str().unwrap_or_default();
    for skill in skills.split("<skill>").skip(1) {
        if let Some(name) = markup::inside(skill, "name") {
            definitions.push(Definition { name: name.into(), is_skill: true, bytes: skill.len() as u64 });
        }
    }
    definitions
}

fn model_output(block: &Value) -> Option<Event> {
    match block["type"].as_str()? {
        "text" => Some(Event::Reply(string(&block["text"]))),
        "thinking" => Some(Event::Thinking(string(&block["thinking"]))),
        "toolCall" => Some(json::call(&block["id"], &block["name"], &block["arguments"])),
        _ => None,
    }
}

fn usage(usage: &Value) -> Option<Usage> {
    let cache_write_hour = count(&usage["cacheWrite1h"]);
    Some(Usage {
        uncached: usage["input"].as_u64()?,
        cache_read: count(&usage["cacheRead"]),
        cache_write: count(&usage["cacheWrite"]).saturating_sub(cache_write_hour),
        cache_write_hour,
        output: count(&usage["output"]),
    })
}
