//! Compression after a tool call.

use serde_json::{Value, json};

use crate::dsh::{after, read_back, send, test_log, write};
use crate::support::Sandbox;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_config("[hook]\nmode = 'off'\n");
    sandbox
}

fn after_shell(sandbox: &Sandbox, shell: &str, command: &str, text: &str, value: Value) -> Option<String> {
    after(sandbox, "s", shell, json!({ "command": command }), text, value)["text"].as_str().map(String::from)
}

/// What the wrapper says where it cannot save.
fn unsaved_warning(sandbox: &Sandbox) -> String {
    let mut command = sandbox.command(&["rtk-compress", "--command", "cargo test"]);
    command.env("CTXKIT_HOME", write(sandbox, "a file", ""));
    let warning = crate::support::Run::of(command, test_log(400)).stderr;
    assert_eq!(warning.lines().count(), 1, "{warning}");
    warning
}

#[test]
fn a_failing_run_is_folded_and_keeps_its_status() {
    for shell in ["bash", "pwsh"] {
        let (sandbox, log) = (sandbox(), test_log(400));
        let text = after_shell(&sandbox, shell, "cargo test", &format!("{log}[exit code: 101]"), Value::Null).unwrap();
        assert!(text.contains("  left: 41\n right: 42") && text.ends_with("\n[exit code: 101]"), "{text}");
        assert!(text.len() < 1000);
        assert_eq!(read_back(&sandbox, &text), log);
    }
}

#[test]
fn small_output_and_pages_read_back_stay_as_they_are() {
    let sandbox = sandbox();
    assert_eq!(after_shell(&sandbox, "bash", "ls", "a\n[stderr]\nb\n[exit code: 2]", Value::Null), None);
    assert_eq!(after_shell(&sandbox, "bash", "vctx-page read o0123456789ab", &test_log(1500), Value::Null), None);
}

#[test]
fn a_spilled_output_is_read_whole() {
    let (sandbox, log) = (sandbox(), format!("error: the first line matters\n{}", test_log(5000)));
    let (spill, kept) = (write(&sandbox, "spill.log", &log), &log[log.len() - 64_000..]);
    let value =
        json!({ "stdout": { "text": kept, "truncated": true, "spillPath": spill }, "stderr": { "text": "warn\n" } });
    let shown = format!("{kept}\n[output truncated; full output: spill.log]\n[stderr]\nwarn\n[exit code: 101]");
    let text = after_shell(&sandbox, "bash", "cargo test", &shown, value.clone()).unwrap();
    assert!(text.contains("the first line matters") && text.ends_with("[exit code: 101]"), "{text}");
    assert_eq!(read_back(&sandbox, &text), format!("{log}[stderr]\nwarn\n"));

    let redacted = shown.replace("left: 41", "left: [redacted]");
    let text = after_shell(&sandbox, "bash", "cargo test", &redacted, value.clone()).unwrap();
    assert!(!read_back(&sandbox, &text).contains("left: 41"), "another plugin's change must hold");

    std::fs::remove_file(spill).unwrap();
    assert!(after_shell(&sandbox, "bash", "cargo test", &shown, value).unwrap().contains("left: 41"));
}

#[test]
fn a_wrapper_that_could_not_save_gives_the_same_result_as_none() {
    let (sandbox, log) = (sandbox(), test_log(400));
    let warning = unsaved_warning(&sandbox);
    let plain = after_shell(&sandbox, "bash", "cargo test", &format!("{log}[exit code: 101]"), Value::Null);
    assert!(plain.is_some());
    for shown in [format!("{log}[stderr]\n{warning}"), format!("{warning}{log}"), format!("{log}{warning}")] {
        let shown = format!("{shown}[exit code: 101]");
        assert_eq!(after_shell(&sandbox, "bash", "rtk-compress -- cargo test", &shown, Value::Null), plain);
    }
    let shown = format!("a\n[stderr]\n{warning}b\n");
    assert_eq!(after_shell(&sandbox, "bash", "rtk-compress -- x; y", &shown, Value::Null).unwrap(), "a\n[stderr]\nb\n");
}

#[test]
fn a_sandbox_denial_is_reported_only_if_the_command_met_one() {
    let sandbox = sandbox();
    let (warning, denied) = (unsaved_warning(&sandbox), "[sandbox: file access denied under workspace-write mode]\n");
    for (output, status) in [("1 failed\n", ""), ("touch: Read-only file system\n", denied)] {
        let shown = format!("{output}[stderr]\n{warning}{denied}[exit code: 1]");
        let text = after_shell(&sandbox, "bash", "rtk-compress -- make", &shown, Value::Null).unwrap();
        assert_eq!(text, format!("{output}{status}[exit code: 1]"));
    }
}

#[test]
fn what_a_wrapper_folded_keeps_its_marker() {
    let sandbox = sandbox();
    let folded = sandbox.ok(&["rtk-compress", "--command", "cargo test"], test_log(400));
    assert_eq!(after_shell(&sandbox, "bash", "rtk-compress -- cargo test", &folded, Value::Null), None);
}

#[test]
fn a_shell_job_is_folded_and_a_subagents_report_is_not() {
    let sandbox = sandbox();
    let text = format!("{}[status: completed, exit code: 101]", test_log(400));
    let job = |kind| {
        after(&sandbox, "s", "job_output", json!({}), &text, json!({ "job": { "kind": kind, "label": "cargo test" } }))
    };
    let folded = job("bash")["text"].as_str().unwrap().to_owned();
    assert!(folded.len() < 1000 && folded.ends_with("\n[status: completed, exit code: 101]"), "{folded}");
    assert_eq!(job("subagent"), Value::Null);
}

#[test]
fn a_long_search_is_cut_and_can_be_read_back() {
    let sandbox = sandbox();
    let file = |n| {
        format!(
            "\nsrc/file_{n}.rs\n{}",
            (1..40).map(|line| format!("Line {line}: let needle = {n} * {line};\n")).collect::<String>()
        )
    };
    let found = format!("Found 2340 matches\n{}", (0..60).map(file).collect::<String>());
    let answer = after(&sandbox, "s", "grep", json!({ "pattern": "needle" }), &found, Value::Null);
    let text = answer["text"].as_str().unwrap();
    assert!(text.len() <= 30_000 && text.starts_with("Found 2340 matches"));
    assert_eq!(read_back(&sandbox, text), found);
}

#[test]
fn reads_are_watched_only_when_switched_on() {
    let sandbox = Sandbox::new();
    let watched = || send(&sandbox, "s", json!({ "start": {} }))["interests"].take();
    assert_eq!(watched()["after_tool"], json!(["bash", "pwsh", "job_output", "grep"]));
    assert_eq!(watched()["before_tool"], json!([]));
    sandbox.write_config("[compress]\nread = true\n");
    assert_eq!(watched()["after_tool"][4], "read");
    let file: String = (1..3000).map(|n| format!("{n}: const VALUE_{n}: u32 = {};\n", n * 7919)).collect();
    let answer = after(&sandbox, "s", "read", json!({ "file_path": "a.rs" }), &file, Value::Null);
    assert_eq!(read_back(&sandbox, answer["text"].as_str().unwrap()), file);
    sandbox.write_config("[hook]\nenabled = false\n");
    assert_eq!(watched()["after_tool"], json!([]));
}

#[test]
fn a_result_that_cannot_be_saved_stays_whole_and_the_user_is_told() {
    let sandbox = sandbox();
    write(&sandbox, "home/outputs", "");
    let result =
        json!({ "name": "bash", "arguments": { "command": "cargo test" }, "text": test_log(400), "is_error": false });
    let reply = send(&sandbox, "s", json!({ "after_tool": result }));
    assert_eq!(reply["answer"], Value::Null);
    assert_eq!(reply["warnings"].as_array().unwrap().len(), 1, "{reply}");
}

#[test]
fn a_script_of_another_version_is_told_the_remedy() {
    let run = Sandbox::new().run(&["ctxkit", "hook", "dsh"], r#"{"protocol":99,"event":{"new":{}}}"#);
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("hint: run `ctxkit install dsh`, then restart"), "{}", run.stderr);
}
