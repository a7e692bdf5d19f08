//! Sessions of Claude Code to search, and ways to look at the hits.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

/// A host's log, written a record at a time.
#[derive(Clone)]
pub struct Log<'a> {
    sandbox: &'a Sandbox,
    pub session: &'a str,
    pub cwd: PathBuf,
    /// The day of March 2026 on which the next records are written.
    day: u32,
    records: Vec<Value>,
}

impl<'a> Log<'a> {
    pub fn new(sandbox: &'a Sandbox, session: &'a str) -> Self {
        Self { sandbox, session, cwd: sandbox.project(), day: 1, records: Vec::new() }
    }

    /// In another project, whose folder is made.
    pub fn at(mut self, folder: &str) -> Self {
        self.cwd = self.sandbox.root().join(folder);
        fs::create_dir_all(&self.cwd).unwrap();
        self
    }

    pub fn on_day(self, day: u32) -> Self {
        Self { day, ..self }
    }

    pub fn user(self, words: &str) -> Self {
        self.add("user", json!(words))
    }

    pub fn reply(self, words: &str) -> Self {
        self.add("assistant", json!([{ "type": "text", "text": words }]))
    }

    pub fn bash(self, command: &str, output: &str) -> Self {
        self.call("Bash", json!({ "command": command }), output, false)
    }

    pub fn read(self, file: &str, contents: &str) -> Self {
        let path = self.cwd.join(file);
        self.call("Read", json!({ "file_path": path }), contents, false)
    }

    pub fn edit(self, file: &str, new_text: &str) -> Self {
        let input = json!({ "file_path": self.cwd.join(file), "old_string": "old", "new_string": new_text });
        self.call("Edit", input, "Updated.", false)
    }

    pub fn call(self, tool: &str, input: Value, output: &str, is_error: bool) -> Self {
        let id = format!("{}-call-{}", self.session, self.records.len());
        self.add("assistant", json!([{ "type": "tool_use", "id": id, "name": tool, "input": input }]))
            .add("user", json!([{ "type": "tool_result", "tool_use_id": id, "content": output, "is_error": is_error }]))
    }

    /// Imports the log as it is now, and returns the conversation's id.
    pub fn save(&self) -> String {
        let path = self.sandbox.root().join(format!("{}.jsonl", self.session));
        let mut lines = String::new();
        for mut record in self.records.iter().cloned() {
            record["sessionId"] = self.session.into();
            lines += &format!("{record}\n");
        }
        fs::write(&path, lines).unwrap();
        let report = self.sandbox.ok(&["ctxkit", "import", "conversations", "--json", path.to_str().unwrap()], "");
        text(&serde_json::from_str::<Value>(&report).unwrap()["conversation"])
    }

    fn add(mut self, role: &str, content: Value) -> Self {
        let number = self.records.len();
        let time = format!("2026-03-{:02}T10:{:02}:{:02}Z", self.day, number / 60 % 60, number % 60);
        let uuid = format!("{}-{number}", self.session);
        let parent = self.records.last().map(|last| last["uuid"].clone());
        let message = json!({ "id": uuid, "role": role, "content": content });
        self.records.push(
            json!({ "type": role, "uuid": uuid, "parentUuid": parent, "cwd": self.cwd, "timestamp": time, "message": message }),
        );
        self
    }
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

/// `ctxkit search`, for a person.
pub fn run(sandbox: &Sandbox, args: &[&str]) -> Run {
    sandbox.run(&[&["ctxkit", "search", "--wait"], args].concat(), "")
}

pub fn hits(sandbox: &Sandbox, args: &[&str]) -> Vec<Value> {
    let run = run(sandbox, &[&["--json"], args].concat());
    assert!(run.code < 2, "{run:?}");
    run.json_lines()
}

/// The host's id of each hit.
pub fn sessions(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    hits(sandbox, args).iter().map(|hit| text(&hit["session"])).collect()
}

/// Each passage of a hit as its speaker and its lines.
pub fn passages(hit: &Value) -> Vec<String> {
    let lines =
        |passage: &Value| Vec::from_iter(passage["lines"].as_array().unwrap().iter().map(|it| text(&it["text"])));
    let shown = |passage: &Value| format!("{}: {}", text(&passage["speaker"]), lines(passage).join(" / "));
    hit["passages"].as_array().unwrap().iter().map(shown).collect()
}
