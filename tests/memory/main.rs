//! `jiyi-extract`, `jiyi-index` and `ctxkit import jiyi`.

#[path = "../support/mod.rs"]
mod support;

mod corrections;
mod durability;
mod extract;
mod forget;
mod headings;
mod import;
mod inject;
mod input;
mod learn;
mod lending;
#[cfg(unix)]
mod model;
mod repeats;
mod store;
mod trust;
mod undo;
mod workspace;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use support::Sandbox;

const WIDGET: &str = "git@github.com:acme/widget.git";
const WIDGET_FOLDER: &str = "memory/workspaces/widget-8ac5bc08";

/// A sandbox whose project is a clone of [`WIDGET`].
fn widget() -> Sandbox {
    let sandbox = Sandbox::new();
    write(&sandbox.project().join(".git/config"), format!("[remote \"origin\"]\n\turl = {WIDGET}\n"));
    sandbox
}

fn topic_path(sandbox: &Sandbox, topic: &str) -> PathBuf {
    sandbox.home().join(WIDGET_FOLDER).join(format!("topics/{topic}.md"))
}

fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

#[track_caller]
fn index(sandbox: &Sandbox, args: &[&str]) -> String {
    sandbox.ok(&[&["jiyi-index"], args].concat(), "")
}

#[track_caller]
fn index_json(sandbox: &Sandbox, args: &[&str]) -> Value {
    serde_json::from_str(&index(sandbox, &[args, &["--json"]].concat())).unwrap()
}

/// The texts that a search finds, best first.
fn found(sandbox: &Sandbox, query: &str) -> Vec<String> {
    let run = sandbox.run(&["jiyi-index", "search", "--json", query], "");
    let hits = run.json_lines()[0]["hits"].as_array().unwrap().clone();
    assert_eq!(run.code, i32::from(hits.is_empty()));
    hits.iter().map(|hit| hit["text"].as_str().unwrap().into()).collect()
}

/// The facts that would be injected, in their order and without their dates.
fn injected(sandbox: &Sandbox) -> Vec<String> {
    let text = sandbox.run(&["jiyi-index", "show", "--budget", "1000000"], "").text();
    let undated = |line: &str| line.split_once(": ").filter(|_| line.starts_with("20")).map_or(line, |it| it.1).into();
    text.lines().filter_map(|line| line.strip_prefix("- ")).map(undated).collect()
}

/// The same, sorted.
fn shown(sandbox: &Sandbox) -> Vec<String> {
    let mut facts = injected(sandbox);
    facts.sort();
    facts
}

/// Captures a turn through the filters.
fn say(sandbox: &Sandbox, said: &str) {
    sandbox.ok(&["jiyi-index", "add"], sandbox.ok(&["jiyi-extract", "--offline"], lines([turn(said)])));
}

/// The reply to an event of Claude Code.
fn hook(sandbox: &Sandbox, session: &str, event: &str, mut fields: Value) -> Value {
    (fields["session_id"], fields["hook_event_name"]) = (session.into(), event.into());
    fields["cwd"] = json!(sandbox.project());
    serde_json::from_str(&sandbox.ok(&["ctxkit", "hook", "claude"], fields.to_string())).unwrap_or_default()
}

/// Captures a turn through Claude Code's hooks. Returns what the user is told at its end.
fn converse(sandbox: &Sandbox, session: &str, said: &str) -> String {
    hook(sandbox, session, "UserPromptSubmit", json!({ "prompt": said }));
    hook(sandbox, session, "Stop", json!({}))["systemMessage"].as_str().unwrap_or_default().into()
}

/// The MCP server's replies to a greeting and `request`.
fn mcp(sandbox: &Sandbox, request: Value) -> Vec<Value> {
    let client =
        json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "t", "version": "0" } });
    let greeting = json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": client });
    let ready = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    sandbox.run(&["ctxkit", "mcp"], lines([greeting, ready, request])).json_lines()
}

#[track_caller]
fn call_tool(sandbox: &Sandbox, name: &str, arguments: Value) -> Value {
    let params = json!({ "name": name, "arguments": arguments });
    let replies = mcp(sandbox, json!({ "jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": params }));
    assert_eq!(replies[1]["result"]["isError"], false, "{replies:?}");
    serde_json::from_str(replies[1]["result"]["content"][0]["text"].as_str().unwrap()).unwrap()
}

fn lines(values: impl IntoIterator<Item = Value>) -> String {
    values.into_iter().map(|value| format!("{value}\n")).collect()
}

fn turn(said: &str) -> Value {
    json!({ "status": "completed", "messages": [{ "role": "user", "source": "user", "text": said }] })
}

/// Every file under `dir`, by its path from there.
fn files(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = walkdir::WalkDir::new(dir).into_iter().flatten().filter(|entry| !entry.file_type().is_dir());
    files.map(|file| (file.path().strip_prefix(dir).unwrap().into(), fs::read(file.path()).unwrap())).collect()
}

/// The files of the home that hold `words`.
fn traces(sandbox: &Sandbox, words: &str) -> Vec<PathBuf> {
    let holds = |(_, bytes): &(PathBuf, Vec<u8>)| String::from_utf8_lossy(bytes).contains(words);
    files(&sandbox.home()).into_iter().filter(holds).map(|(path, _)| path).collect()
}
