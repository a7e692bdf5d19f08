//! `ctxkit replay`. A log that the real Harness wrote is replayed in `tests/dsh/paging.test.mjs`.

use serde_json::{Value, json};

use crate::dsh::{test_log, tree, write};
use crate::support::{Run, Sandbox};

/// A tool, its arguments and its output.
type Step = (&'static str, Value, String);

fn claude_log(steps: &[Step]) -> String {
    let mut lines = vec![json!({ "type": "summary" }), json!({ "type": "user", "message": { "content": "Go." } })];
    for (n, (tool, input, output)) in steps.iter().enumerate() {
        let id = n.to_string();
        let reply = |block| json!({ "type": "assistant", "message": { "id": id, "content": [block] } });
        lines.push(reply(json!({ "type": "thinking", "thinking": "hm" })));
        lines.push(reply(json!({ "type": "tool_use", "id": id, "name": tool, "input": input })));
        let result = json!({ "type": "tool_result", "tool_use_id": id, "content": output });
        lines.push(json!({ "type": "user", "cwd": "/p", "message": { "content": [result] } }));
    }
    lines.push(
        json!({ "type": "assistant", "message": { "id": "last", "content": [{ "type": "text", "text": "Done." }] } }),
    );
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Each line in a zstd frame of its own.
fn dsh_log(steps: &[Step]) -> Vec<u8> {
    let mut events = vec![("user/message", json!({ "content": [{ "type": "text", "text": "Go." }] }))];
    for (n, (tool, input, output)) in steps.iter().enumerate() {
        let call = json!({ "type": "tool-call", "id": n.to_string(), "name": tool.to_lowercase(), "arguments": input.to_string() });
        events.push(("assistant/message", json!({ "message": { "content": [call] } })));
        let result = json!({ "toolCallId": n.to_string(), "content": [{ "type": "text", "text": output }] });
        events.push(("tool/result", json!({ "message": result })));
    }
    events.push(("assistant/message", json!({ "message": { "content": [] } })));
    let events = events.iter().enumerate().map(|(seq, (kind, data))| json!({ "type": kind, "seq": seq, "data": data }));
    let lines = [json!({ "type": "session", "cwd": "/p" })].into_iter().chain(events);
    lines.flat_map(|line| zstd::encode_all(format!("{line}\n").as_bytes(), 1).unwrap()).collect()
}

fn long_session() -> Vec<Step> {
    let read = |n| ("Read", json!({ "file_path": format!("/p/src/{n}.rs") }), "let x = 1;\n".repeat(700));
    let plan = ("Bash", json!({ "command": "cd infra && terraform plan -out secret" }), "3 to add\n".to_owned());
    [plan, ("Bash", json!({ "command": "cargo test" }), test_log(400))].into_iter().chain((0..60).map(read)).collect()
}

fn replay(sandbox: &Sandbox, log: impl AsRef<[u8]>) -> Run {
    write(sandbox, "project/log", log);
    sandbox.run(&["ctxkit", "replay", "--json", "log"], "")
}

#[test]
fn prices_a_small_session_by_hand() {
    let run = replay(&Sandbox::new(), claude_log(&vec![("Read", json!({}), "x".repeat(995)); 2]));
    let session = run.json_lines().remove(0);
    // The three requests hold 3, 1000 and 1997 bytes, and each finds the one before in the cache.
    assert_eq!(session["bytes_sent"], json!({ "logged": 3000, "compressed": 3000, "paged": 3000 }));
    assert_eq!(session["cost"]["logged"], 3 + 997 + (100 + 997));
}

#[test]
fn both_hosts_logs_give_the_same_savings() {
    let sandbox = Sandbox::new();
    let session = replay(&sandbox, claude_log(&long_session())).json_lines().remove(0);
    assert_eq!(replay(&sandbox, dsh_log(&long_session())).json_lines(), std::slice::from_ref(&session));
    let figure = |path: &str| session.pointer(path).unwrap().as_u64().unwrap();
    assert_eq!(
        (figure("/requests"), figure("/tools/read/bytes"), figure("/tools/read/bytes_folded")),
        (63, 462_000, 0)
    );
    assert!(figure("/tools/bash/bytes_folded") > 10_000 && figure("/tools/read/bytes_paged_out") > 200_000);
    assert!(figure("/cost/paged") < figure("/cost/compressed") && figure("/cost/compressed") < figure("/cost/logged"));
    assert_eq!(session["unfiltered"], json!({ "terraform plan": { "calls": 1, "bytes": 9 } }));
}

#[test]
fn reports_on_a_folder_and_changes_nothing() {
    let sandbox = Sandbox::new();
    write(&sandbox, "project/logs/a/session.v4.jsonl.zstd", dsh_log(&long_session()));
    write(&sandbox, "project/logs/b.jsonl", claude_log(&long_session()[..5]));
    write(&sandbox, "project/logs/empty.jsonl", "");
    let before = tree(sandbox.root());
    let report = sandbox.ok(&["ctxkit", "replay", "logs"], "");
    assert!(tree(sandbox.root()) == before);
    for words in
        ["2 session(s), 69 model request(s)", "█░", "requests 1 to 63", "terraform plan", "a cost model, not a bill"]
    {
        assert!(report.replace("░█", "█░").contains(words), "{words} is not in\n{report}");
    }
}

#[test]
fn a_compaction_empties_the_context_and_a_subagent_is_not_part_of_it() {
    let part = claude_log(&long_session()[..3]);
    let aside = json!({ "type": "assistant", "isSidechain": true, "message": { "id": "s", "content": "aside" } });
    let log = format!("{part}{aside}\n{}\n{part}", json!({ "type": "system", "subtype": "compact_boundary" }));
    let session = replay(&Sandbox::new(), log).json_lines().remove(0);
    let sizes = session["context_bytes"].as_array().unwrap();
    assert_eq!(sizes[..4], sizes[4..]);
}

#[test]
fn a_log_as_windows_saves_it_reads_the_same() {
    let (sandbox, log) = (Sandbox::new(), claude_log(&long_session()[..3]));
    let saved = format!("\u{feff}{}", log.replace('\n', "\r\n\r\n"));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = replay(&sandbox, &log).text();
    assert_eq!((replay(&sandbox, saved).text(), replay(&sandbox, utf16).text()), (clean.clone(), clean));
}

#[test]
fn a_log_cut_short_is_read_as_far_as_it_goes() {
    let sandbox = Sandbox::new();
    let (plain, packed) = (claude_log(&long_session()), dsh_log(&long_session()));
    for (log, warning) in [(plain.as_bytes(), "left out 1 line(s)"), (&packed, "cannot read past line")] {
        let run = replay(&sandbox, &log[..log.len() - 9]);
        assert!(run.code == 0 && run.stderr.contains(warning), "{}", run.stderr);
        assert_eq!(run.json_lines()[0]["requests"], 62);
    }
}

#[test]
fn a_file_that_is_no_log_is_named_and_the_rest_go_on() {
    let sandbox = Sandbox::new();
    write(&sandbox, "project/notes.txt", "hello\n[1]\n");
    write(&sandbox, "project/log", claude_log(&[]));
    let run = sandbox.run(&["ctxkit", "replay", "notes.txt", "gone", "log"], "");
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("notes.txt: it holds no model request") && run.stderr.contains("gone: cannot read"));
    assert!(run.text().starts_with("1 session(s)"));
}
