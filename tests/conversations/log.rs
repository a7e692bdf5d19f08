//! A session of Claude Code, written a record at a time.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::Sandbox;

pub const IMPORT: [&str; 3] = ["ctxkit", "import", "conversations"];

pub struct Log<'a> {
    sandbox: &'a Sandbox,
    session: &'a str,
    pub path: PathBuf,
    records: u32,
}

impl<'a> Log<'a> {
    pub fn new(sandbox: &'a Sandbox, session: &'a str) -> Self {
        let folder = sandbox.root().join(".claude/projects/project");
        fs::create_dir_all(&folder).unwrap();
        Self { sandbox, session, path: folder.join(format!("{session}.jsonl")), records: 0 }
    }

    /// A session whose log starts as a copy of this one's.
    pub fn fork(&self, session: &'a str) -> Self {
        let mut fork = Self::new(self.sandbox, session);
        let named = |session: &str| format!(r#""sessionId":"{session}""#);
        fork.append(fs::read_to_string(&self.path).unwrap().replace(&named(self.session), &named(session)));
        fork
    }

    pub fn user(&mut self, words: &str) -> &mut Self {
        self.add("user", json!(words))
    }

    pub fn assistant(&mut self, words: &str) -> &mut Self {
        self.add("assistant", json!([{ "type": "text", "text": words }]))
    }

    pub fn bash(&mut self, command: &str, output: &str) -> &mut Self {
        self.call("Bash", json!({ "command": command })).result(output)
    }

    pub fn call(&mut self, tool: &str, input: Value) -> &mut Self {
        self.add("assistant", json!([{ "type": "tool_use", "id": "call", "name": tool, "input": input }]))
    }

    pub fn result(&mut self, output: &str) -> &mut Self {
        self.add("user", json!([{ "type": "tool_result", "tool_use_id": "call", "content": output }]))
    }

    pub fn failure(&mut self, output: &str) -> &mut Self {
        self.add("user", json!([{ "type": "tool_result", "tool_use_id": "call", "content": output, "is_error": true }]))
    }

    pub fn edit(&mut self, file: &str, old: &str, new: &str) -> &mut Self {
        let path = self.sandbox.project().join(file);
        self.call("Edit", json!({ "file_path": path, "old_string": old, "new_string": new })).result("Edited.")
    }

    pub fn add(&mut self, role: &str, content: Value) -> &mut Self {
        let line = self.line(role, content);
        self.append(line)
    }

    /// The next record, not yet written.
    pub fn line(&mut self, role: &str, content: Value) -> String {
        self.records += 1;
        let record = json!({
            "type": role, "uuid": format!("{}-{}", self.session, self.records), "sessionId": self.session, "cwd": self.sandbox.project(),
            "timestamp": "2026-03-01T09:30:00Z", "message": { "role": role, "content": content },
        });
        format!("{record}\n")
    }

    pub fn append(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        fs::File::options().append(true).create(true).open(&self.path).unwrap().write_all(bytes.as_ref()).unwrap();
        self
    }

    /// Imports it, and returns the report.
    pub fn import(&self) -> Value {
        let argv = [&IMPORT[..], &["--json", self.path.to_str().unwrap()]].concat();
        serde_json::from_str(&self.sandbox.ok(&argv, "")).unwrap()
    }

    pub fn id(&self) -> String {
        self.import()["conversation"].as_str().unwrap().into()
    }

    /// Imports it, and reads all of it back.
    pub fn text(&self) -> String {
        self.read(&[])
    }

    /// Imports it, and reads it back with these options.
    pub fn read(&self, options: &[&str]) -> String {
        self.sandbox.ok(&[&["vctx-page", "read", &self.id()], options].concat(), "")
    }

    /// What Claude Code sends to a hook.
    pub fn event(&self, mut fields: Value) -> String {
        fields["session_id"] = self.session.into();
        fields["cwd"] = json!(self.sandbox.project());
        fields["transcript_path"] = json!(self.path);
        fields.to_string()
    }

    pub fn hook(&self, fields: Value) -> String {
        hook(self.sandbox, self.event(fields))
    }
}

/// The event that ends a turn.
pub fn stop() -> Value {
    json!({ "hook_event_name": "Stop" })
}

pub fn prompt(words: &str) -> Value {
    json!({ "hook_event_name": "UserPromptSubmit", "prompt": words })
}

/// Also waits for the indexer that the hook may leave running, which inherits this copy of the output pipe.
pub fn hook(sandbox: &Sandbox, event: String) -> String {
    sandbox.ok(&["sh", "-c", "ctxkit hook claude 3>&1"], event)
}

pub fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

/// Whether any file of ctxkit's holds `word`, packed or not.
pub fn is_on_disk(sandbox: &Sandbox, word: &str) -> bool {
    files(&sandbox.home()).iter().any(|path| {
        let bytes = fs::read(path).unwrap();
        String::from_utf8_lossy(&zstd::decode_all(&*bytes).unwrap_or(bytes)).contains(word)
    })
}

pub fn sessions(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.run(&["vctx-page", "sessions", "--json"], "").json_lines()
}
