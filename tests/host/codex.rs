//! The tool hooks of Codex, whose shell is not bash on Windows.

#![cfg(unix)]

use serde_json::{Value, json};

use crate::agent::{bash, reply_of, request, send};
use crate::dsh::{read_back, test_log, write};
use crate::support::{Run, Sandbox};

/// The event of a call that printed `log`, with a transcript in which `id` has ended.
fn finished(sandbox: &Sandbox, id: &str, log: &str) -> Value {
    let item = json!({ "type": "CommandExecution", "id": id, "exit_code": 101, "aggregated_output": log });
    let record = json!({ "type": "event_msg", "payload": { "type": "item_completed", "item": item } });
    let mut call = bash("cargo test", log.into());
    call["transcript_path"] = json!(write(sandbox, "rollout.jsonl", format!("{record}\n{{\"call_1\": \"half a li")));
    call
}

#[test]
fn folds_with_the_exit_status_of_the_transcript() {
    let sandbox = Sandbox::new();
    let log = test_log(900);
    let reply = send(&sandbox, "codex", "PostToolUse", finished(&sandbox, "call_1", &log));
    let folded = reply["reason"].as_str().unwrap();
    assert!(folded.starts_with("Process exited with code 101\nOutput:\n") && folded.contains("right: 42"), "{folded}");
    assert_eq!((&reply["continue"], read_back(&sandbox, folded)), (&json!(false), log));
}

#[test]
fn leaves_a_result_whose_exit_status_it_cannot_find() {
    let sandbox = Sandbox::new();
    let mut call = finished(&sandbox, "call_10", &test_log(300));
    assert_eq!(send(&sandbox, "codex", "PostToolUse", call.clone()), Value::Null);
    call["transcript_path"] = Value::Null;
    assert_eq!(send(&sandbox, "codex", "PostToolUse", call), Value::Null);
}

#[test]
fn folds_nothing_that_the_model_could_not_read_back() {
    let sandbox = Sandbox::new();
    let mut hook = sandbox.command(&[env!("CARGO_BIN_EXE_ctxkit"), "hook", "codex"]);
    hook.env("PATH", sandbox.project());
    let reply = reply_of(Run::of(hook, request(&sandbox, "PostToolUse", finished(&sandbox, "call_1", &test_log(300)))));
    assert!(reply["reason"].is_null() && reply["systemMessage"].as_str().unwrap().contains("not on Codex's PATH"));
}

#[test]
fn rewrites_no_command_that_a_rule_mentions() {
    for (file, pattern, is_rewritten) in [
        (".codex/rules/default.rules", r#"["go", "test"]"#, true),
        (".codex/rules/default.rules", r#"["cargo", "publish"]"#, false),
        (".codex/rules/other.rules", "[['/usr/bin/cargo', 'x']]", false),
        (".codex/rules/default.rules", r#"["rtk-compress"]"#, false),
        ("project/.codex/rules/team.rules", r#"["cd"]"#, false),
    ] {
        let sandbox = Sandbox::new();
        write(&sandbox, file, format!("prefix_rule(pattern={pattern}, decision=\"forbidden\")\n"));
        let reply = send(&sandbox, "codex", "PreToolUse", bash("cd app && cargo test", Value::Null));
        let command = reply["hookSpecificOutput"]["updatedInput"]["command"].as_str();
        assert_eq!(command, is_rewritten.then_some("cd app && rtk-compress -- cargo test"), "{pattern}");
    }
}

#[test]
fn neither_folds_nor_wraps_while_another_hook_could_change_the_result() {
    let in_json = r#"{"hooks": {"PostToolUse": [{"hooks": [{"type": "command", "command": "./redact.sh"}]}]}}"#;
    let in_toml = "[[hooks.PostToolUse]]\nmatcher = 'Bash'\nhooks = [{type = 'command', command = './redact.sh'}]\n";
    for (file, text) in [("project/.codex/hooks.json", in_json), (".codex/config.toml", in_toml)] {
        let sandbox = Sandbox::new();
        write(&sandbox, file, text);
        assert_eq!(send(&sandbox, "codex", "PreToolUse", bash("cargo test", Value::Null)), Value::Null);
        assert_eq!(send(&sandbox, "codex", "PostToolUse", finished(&sandbox, "call_1", &test_log(900))), Value::Null);
        assert!(!sandbox.home().join("outputs").exists());
    }
}
