//! `jiyi-extract`, `jiyi-index` and `ctxkit import jiyi`.

#[path = "../support/mod.rs"]
mod support;

mod corrections;
mod durability;
mod extract;
mod forget;
mod import;
#[cfg(unix)]
mod model;
mod store;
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

/// The facts that would be injected, sorted.
fn shown(sandbox: &Sandbox) -> Vec<String> {
    let text = sandbox.run(&["jiyi-index", "show", "--budget", "1000000"], "").text();
    let mut facts: Vec<String> = text.lines().filter_map(|line| line.strip_prefix("- ")).map(Into::into).collect();
    facts.sort();
    facts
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
