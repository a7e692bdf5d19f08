//! A conversation with one `vctx-page` process.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::Sandbox;

pub struct Client {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Client {
    pub fn new(sandbox: &Sandbox, args: &[&str]) -> Self {
        let mut command = sandbox.command(&[&["vctx-page"], args].concat());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub fn ask(&mut self, operation: &str, input: Value) -> Value {
        let request = json!({ "operation": operation, "input": input });
        self.child.stdin.as_mut().unwrap().write_all(format!("{request}\n").as_bytes()).unwrap();
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap()
    }

    #[track_caller]
    pub fn ok(&mut self, operation: &str, input: Value) -> Value {
        let mut reply = self.ask(operation, input);
        assert_eq!(reply["ok"], true, "{operation}: {reply}");
        reply["result"].take()
    }

    /// The message of a call that must fail with `code`.
    #[track_caller]
    pub fn fails(&mut self, code: &str, operation: &str, input: Value) -> String {
        let reply = self.ask(operation, input);
        assert_eq!(reply["error"]["code"], code, "{operation}: {reply}");
        text(&reply["error"]["message"])
    }

    /// Returns the page's id.
    #[track_caller]
    pub fn write(&mut self, input: Value) -> String {
        text(&self.ok("write", input)["page"]["id"])
    }

    /// Writes a page whose row takes exactly `bytes`.
    #[track_caller]
    pub fn write_sized(&mut self, tier: &str, bytes: usize, importance: f64) -> String {
        let empty = json!({
            "content": "", "id": "0".repeat(32), "importance": importance, "links": [], "source": "", "summary": "",
            "tags": [], "tier": tier, "title": "", "version": 1,
        });
        let content = "x".repeat(bytes - empty.to_string().len());
        self.write(json!({ "content": content, "tier": tier, "importance": importance }))
    }

    #[track_caller]
    pub fn read(&mut self, id: &str) -> Value {
        self.ok("read", json!({ "page_id": id }))
    }

    pub fn render(&mut self) -> String {
        text(&self.ok("render", json!({}))["text"])
    }

    /// The ids in the render, in its order.
    pub fn rendered(&mut self) -> Vec<String> {
        ids(&serde_json::from_str::<Value>(&self.render()).unwrap()["pages"])
    }

    pub fn search(&mut self, query: &str) -> Vec<String> {
        ids(&self.ok("search", json!({ "query": query })))
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        self.child.wait().unwrap();
    }
}

#[track_caller]
pub fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

#[track_caller]
pub fn ids(list: &Value) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| text(item.get("id").unwrap_or(item))).collect()
}

/// Every file under `dir`, with its bytes.
pub fn files(dir: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut paths: Vec<_> = std::fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read =
        |path: PathBuf| if path.is_dir() { files(&path) } else { vec![(path.clone(), std::fs::read(path).unwrap())] };
    paths.into_iter().flat_map(read).collect()
}

/// The files under `dir` that hold `word`.
pub fn holding(dir: &Path, word: &str) -> Vec<PathBuf> {
    let holds = |(_, bytes): &(PathBuf, Vec<u8>)| memchr::memmem::find(bytes, word.as_bytes()).is_some();
    files(dir).into_iter().filter(holds).map(|(path, _)| path).collect()
}

/// Runs `argv` where the home cannot be written, as in a host's sandbox. File modes would not stop root.
#[cfg(target_os = "linux")]
pub fn read_only(sandbox: &Sandbox, argv: &[&str]) -> crate::support::Run {
    let home = sandbox.home();
    let home = home.to_str().unwrap();
    sandbox.run(&[&["bwrap", "--dev-bind", "/", "/", "--ro-bind", home, home, "--"], argv].concat(), "")
}
