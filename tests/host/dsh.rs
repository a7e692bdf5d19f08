//! Stands in for the Harness: its home, and the events of its hook script.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::Sandbox;

pub const PATCH: &str = ".dsh/cordis.patch.yml";
pub const DESKTOP_PATCH: &str = ".dsh/profiles/desktop/cordis.patch.yml";

/// Writes a file in the user's home folder.
pub fn write(sandbox: &Sandbox, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = sandbox.root().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

pub fn read(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.root().join(name)).unwrap()
}

/// Every file and folder below `dir`, with its bytes.
pub fn tree(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = walkdir::WalkDir::new(dir).into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
}

pub fn send(sandbox: &Sandbox, session: &str, event: Value) -> Value {
    let session = json!({ "id": session, "cwd": sandbox.project(), "subagent": false });
    let request = json!({ "protocol": 2, "timeout_ms": 60_000, "session": session, "event": event });
    serde_json::from_str(&sandbox.ok(&["ctxkit", "hook", "dsh"], request.to_string())).unwrap()
}

/// The reason, if the call is denied.
pub fn before(sandbox: &Sandbox, session: &str, command: &str) -> Option<String> {
    let reply =
        send(sandbox, session, json!({ "before_tool": { "name": "bash", "arguments": { "command": command } } }));
    reply["answer"]["text"].as_str().map(String::from)
}

/// The answer to a result, which is null if the result stays as it is.
pub fn after(sandbox: &Sandbox, session: &str, name: &str, arguments: Value, text: &str, value: Value) -> Value {
    let event = json!({ "name": name, "arguments": arguments, "text": text, "is_error": false, "value": value });
    send(sandbox, session, json!({ "after_tool": event }))["answer"].take()
}

/// The text of `/rtk INPUT`, as an error if it failed.
pub fn rtk(sandbox: &Sandbox, input: &str) -> Result<String, String> {
    let answer = send(sandbox, "s", json!({ "command": { "name": "rtk", "input": input } }))["answer"].take();
    let text = answer["text"].as_str().unwrap().into();
    if answer["failed"] == true { Err(text) } else { Ok(text) }
}

/// The output of `cargo test` with one failure.
pub fn test_log(passing: usize) -> String {
    let passes: String = (0..passing).map(|n| format!("test parser::case_{n} ... ok\n")).collect();
    format!(
        "running {} tests\n{passes}test totals ... FAILED\n\nfailures:\n\n---- totals stdout ----\n\
         thread 'totals' panicked at src/lib.rs:9:5:\nassertion `left == right` failed\n  left: 41\n right: 42\n\n\
         test result: FAILED. {passing} passed; 1 failed; 0 ignored\n",
        passing + 1
    )
}

/// The original that a marker or stub in `text` names.
pub fn read_back(sandbox: &Sandbox, text: &str) -> String {
    let (_, rest) = text.split_once("vctx-page read ").unwrap_or_else(|| panic!("no marker in {text}"));
    sandbox.ok(&["vctx-page", "read", &rest[..13]], "")
}
