//! The tool hooks of Claude Code. `claude_mod.rs` has what its mod reports.

use serde_json::{Value, json};

use crate::agent::{bash, reply_of, request, send};
use crate::dsh::{read_back, test_log, write};
use crate::support::Sandbox;

fn after(sandbox: &Sandbox, command: &str, response: Value) -> Value {
    send(sandbox, "claude", "PostToolUse", bash(command, response))["hookSpecificOutput"].clone()
}

#[test]
fn replaces_stdout_and_keeps_the_other_fields() {
    let sandbox = Sandbox::new();
    let log = test_log(300);
    let mut output = after(&sandbox, "cargo test", json!({ "stdout": log, "stderr": "note", "interrupted": false }));
    assert_eq!(read_back(&sandbox, output["updatedToolOutput"]["stdout"].take().as_str().unwrap()), log);
    let rest = json!({ "stdout": null, "stderr": "note", "interrupted": false });
    assert_eq!(output, json!({ "hookEventName": "PostToolUse", "updatedToolOutput": rest }));
}

#[test]
fn leaves_alone_what_must_not_be_folded() {
    let sandbox = Sandbox::new();
    let log = test_log(300);
    for (command, response) in [
        ("cargo test", json!({ "stdout": "ok" })),
        ("cargo test", json!({ "stdout": log, "isImage": true })),
        ("cargo test", json!({ "stdout": log, "backgroundTaskId": "b1" })),
        ("vctx-page read o3fa91c2e77d0", json!({ "stdout": log })),
    ] {
        assert_eq!(after(&sandbox, command, response), Value::Null);
    }
    for table in ["hook", "compress"] {
        sandbox.write_config(&format!("[{table}]\nenabled = false"));
        assert_eq!(after(&sandbox, "cargo test", json!({ "stdout": log })), Value::Null);
    }
}

#[test]
fn shows_no_more_of_a_moved_output_than_the_preview_would() {
    let sandbox = Sandbox::new();
    let text: String = (0..9000).map(|n| format!("value_{n} = {}\n", n * 7919)).collect();
    let response = json!({ "stdout": text[..30_000], "persistedOutputPath": write(&sandbox, "out.txt", &text) });
    let output = after(&sandbox, "cat values.py", response);
    let folded = output["updatedToolOutput"]["stdout"].as_str().unwrap();
    assert!(folded.len() <= 2200 && read_back(&sandbox, folded) == text);
}

#[test]
fn counts_no_saving_for_a_client_that_ignores_the_hook() {
    for (version, is_folded) in [("2.1.120", false), ("2.1.121", true)] {
        let sandbox = Sandbox::new();
        let mut call = bash("cargo test", json!({ "stdout": test_log(300) }));
        call["transcript_path"] =
            json!(write(&sandbox, "log.jsonl", format!("{}\n", json!({ "type": "user", "version": version }))));
        assert_eq!(send(&sandbox, "claude", "PostToolUse", call).is_object(), is_folded);
        assert_eq!(sandbox.home().join("stats.jsonl").exists(), is_folded);
    }
}

#[test]
fn strips_the_colours_of_a_small_result() {
    let output = after(&Sandbox::new(), "git status -s", json!({ "stdout": "\x1b[31m M\x1b[m src/lib.rs\n" }));
    assert_eq!(output["updatedToolOutput"]["stdout"], " M src/lib.rs\n");
}

#[test]
fn takes_output_that_was_cut_inside_an_emoji() {
    let sandbox = Sandbox::new();
    let call = bash("cargo test", json!({ "stdout": test_log(300) + r"\ud83d WHOLE HALF" }));
    let event = request(&sandbox, "PostToolUse", call).replace("WHOLE", r"\ud83d\ude00").replace("HALF", r"\ud83d");
    let reply = reply_of(sandbox.run(&["ctxkit", "hook", "claude"], event));
    let folded = reply["hookSpecificOutput"]["updatedToolOutput"]["stdout"].as_str().unwrap();
    assert!(read_back(&sandbox, folded).ends_with("\\ud83d 😀 \u{fffd}"));
}

#[test]
fn edits_no_command_for_the_hook_of_an_earlier_install() {
    assert_eq!(send(&Sandbox::new(), "claude", "PreToolUse", bash("cargo test", Value::Null)), Value::Null);
}

#[test]
fn leaves_a_result_unsaved_while_another_hook_could_change_it() {
    let handler = json!({ "type": "command", "command": "./redact.sh" });
    let watcher = json!({ "type": "command", "command": "./log.sh", "async": true });
    for (file, matcher, handler, is_folded) in [
        (".claude/settings.json", "Bash", &handler, false),
        (".claude/settings.json", "", &handler, false),
        (".claude/settings.json", "*", &handler, false),
        ("project/.claude/settings.local.json", "Edit|Bash", &handler, false),
        (".claude/skills/guard/hooks/hooks.json", "B.*", &handler, false),
        (".claude/settings.json", "Edit|Write", &handler, true),
        (".claude/settings.json", "Bash", &watcher, true),
    ] {
        let sandbox = Sandbox::new();
        let settings = json!({ "hooks": { "PostToolUse": [{ "matcher": matcher, "hooks": [handler] }] } });
        write(&sandbox, file, settings.to_string());
        let output = after(&sandbox, "cargo test", json!({ "stdout": test_log(300) }));
        assert_eq!(output.is_object(), is_folded, "{file}: {settings}");
        assert_eq!(sandbox.home().join("outputs").exists(), is_folded, "{file}: {settings}");
    }
}
