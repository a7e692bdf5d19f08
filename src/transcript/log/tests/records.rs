//! Who said what, in the forms that real logs have.

use std::path::Path;

use serde_json::{Value, json};

use crate::transcript::log::{self, Item, LogFile, Record};
use crate::transcript::{BRIEF_START, Event};

fn write(path: &Path, lines: &[Value]) {
    std::fs::write(path, lines.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();
}

fn records_at(path: &Path) -> Vec<Record> {
    log::sessions(path).unwrap()[0].records(None).unwrap().collect()
}

fn records(lines: &[Value]) -> Vec<Record> {
    let file = tempfile::NamedTempFile::new().unwrap();
    write(file.path(), lines);
    records_at(file.path())
}

/// A line for each item that a saved conversation shows.
fn shown(records: impl IntoIterator<Item = Record>) -> Vec<String> {
    let line = |item| match item {
        Item::Event(Event::Prompt(text)) => Some(format!("user: {text}")),
        Item::Interjection(text) => Some(format!("meanwhile: {text}")),
        Item::Event(Event::Reply(text)) => Some(format!("model: {text}")),
        Item::Event(Event::Result(result)) => Some(format!("result: {}", result.text)),
        Item::Event(Event::Compaction(compaction)) => compaction.summary.map(|text| format!("summary: {text}")),
        Item::AgentMessage { from, text } => Some(format!("{from}: {text}")),
        Item::Title { text, .. } => Some(format!("title: {text}")),
        Item::TakenBack { prompts } => Some(format!("{} taken back", prompts.len())),
        _ => None,
    };
    records.into_iter().flat_map(|record| record.items).filter_map(line).collect()
}

/// Also checks that a reading which stops after each line, and then goes on, finds the same.
fn said(lines: &[Value]) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut position = None;
    let mut piecemeal = Vec::new();
    for count in 1..=lines.len() {
        write(file.path(), &lines[..count]);
        let mut log = LogFile::open(file.path(), position.as_ref()).unwrap();
        piecemeal.extend(shown(log.by_ref()));
        let stored = serde_json::to_string(&log.position().unwrap()).unwrap();
        position = Some(serde_json::from_str(&stored).unwrap());
    }
    assert_eq!(piecemeal, shown(records(lines)));
    piecemeal
}

fn claude(role: &str, id: &str, parent: Option<&str>, content: impl Into<Value>) -> Value {
    json!({ "type": role, "uuid": id, "parentUuid": parent, "sessionId": "s", "message": { "content": content.into() } })
}

/// Each record follows the one before.
fn claude_prompts(contents: &[Value]) -> Vec<Value> {
    let record = |(n, content): (usize, &Value)| {
        let parent = n.checked_sub(1).map(|parent| parent.to_string());
        claude("user", &n.to_string(), parent.as_deref(), content.clone())
    };
    contents.iter().enumerate().map(record).collect()
}

fn codex(kind: &str, payload: Value) -> Value {
    json!({ "timestamp": "2026-03-01T10:00:00Z", "type": kind, "payload": payload })
}

fn codex_message(role: &str, text: &str) -> Value {
    codex("response_item", json!({ "type": "message", "role": role, "content": [{ "text": text }] }))
}

fn dsh(version: u32, events: &[(&str, Value)]) -> Vec<Value> {
    let event =
        |(seq, (kind, data)): (usize, &(&str, Value))| json!({ "type": kind, "seq": seq, "time": 1, "data": data });
    let header = json!({ "type": "session", "version": version, "id": "s", "createdAt": 1 });
    [header].into_iter().chain(events.iter().enumerate().map(event)).collect()
}

#[test]
fn a_message_typed_while_claude_works_comes_once() {
    let queue = |operation: &str, content: Option<&str>| json!({ "type": "queue-operation", "operation": operation, "sessionId": "s", "timestamp": "2026-03-01T10:00:00Z", "content": content });
    let attachment = json!({ "type": "attachment", "uuid": "q", "sessionId": "s", "attachment": { "type": "queued_command", "prompt": "Keep the view" } });
    let lines = [
        claude("user", "1", None, "Tidy up."),
        queue("enqueue", Some("Spare the table")),
        queue("remove", None),
        queue("enqueue", Some("Keep the view")),
        queue("remove", None),
        attachment,
        queue("enqueue", Some("No, wait")),
        queue("popAll", None),
        queue("enqueue", Some("Then commit")),
        queue("dequeue", None),
        claude("user", "2", Some("1"), "Then commit"),
    ];
    assert_eq!(
        said(&lines),
        ["user: Tidy up.", "meanwhile: Spare the table", "meanwhile: Keep the view", "user: Then commit"]
    );
}

#[test]
fn claude_s_own_words_and_other_agents_are_not_the_user_s() {
    let result = |text: &str| json!({ "type": "tool_result", "tool_use_id": "c", "content": text });
    let lines = claude_prompts(&[
        "<command-message>audit</command-message>\n<command-name>/audit</command-name>".into(),
        "<command-name>/clear</command-name>\n<command-message>clear</command-message>".into(),
        json!([result("port = 1\n\n<system-reminder>\nBeware.\n</system-reminder>\n"), { "type": "text", "text": "Tool loaded." }]),
        "Operation stopped by hook: frozen".into(),
        "<teammate-message teammate_id=\"tester\">\nIt is flaky.\n</teammate-message>".into(),
        format!("{BRIEF_START}\nUser: earlier words").into(),
        "Why is <system-reminder>this</system-reminder> shown?".into(),
    ]);
    assert_eq!(
        said(&lines),
        [
            "user: /audit",
            "result: port = 1",
            "tester: It is flaky.",
            "user: Why is <system-reminder>this</system-reminder> shown?"
        ]
    );
}

#[test]
fn codex_s_context_is_not_the_user_s_and_a_subagent_s_report_is_kept() {
    let report = "Message Type: FINAL_ANSWER\nSender: /root/locks\nPayload:\nTaken twice.";
    let lines = [
        codex("session_meta", json!({ "id": "s" })),
        codex_message("user", "<recommended_plugins>\n- One\n</recommended_plugins>"),
        codex_message("user", "# Context from my IDE setup:\nmain.rs\n## My request for Codex:\nCheck the locks."),
        codex("response_item", json!({ "type": "agent_message", "author": "locks", "content": [{ "text": report }] })),
    ];
    assert_eq!(said(&lines), ["user: Check the locks.", "locks: Taken twice."]);
}

#[test]
fn a_rewind_takes_back_the_turns_after_its_point() {
    let mut lines = claude_prompts(&["a", "b", "c", "d", "e", "f"].map(Value::from));
    lines.push(claude("user", "again", Some("0"), "g"));
    assert_eq!(said(&lines)[5..], ["user: f", "5 taken back", "user: g"]);

    let lines = [
        codex("session_meta", json!({ "id": "s" })),
        codex_message("user", "a"),
        codex_message("user", "b"),
        codex("event_msg", json!({ "type": "thread_rolled_back", "num_turns": 1 })),
    ];
    assert_eq!(said(&lines), ["user: a", "user: b", "1 taken back"]);
}

#[test]
fn a_fork_s_copy_has_the_fingerprint_of_its_original_and_a_stranger_s_has_not() {
    let last_fingerprint = |meta: Value, day: &str| {
        let mut lines = [codex("session_meta", meta), codex_message("user", "Hi"), codex_message("assistant", "Hello")];
        for line in &mut lines {
            line["timestamp"] = format!("2026-03-{day}T10:00:00Z").into();
        }
        records(&lines).pop().unwrap().fingerprint.unwrap()
    };
    let original = last_fingerprint(json!({ "id": "a" }), "01");
    assert_eq!(last_fingerprint(json!({ "id": "b", "forked_from_id": "a" }), "09"), original);
    assert_ne!(last_fingerprint(json!({ "id": "c" }), "01"), original);
}

#[test]
fn a_call_and_its_result_in_one_millisecond_have_different_fingerprints() {
    let call = json!({ "message": { "content": [{ "type": "tool-call", "id": "c" }] } });
    let result = json!({ "message": { "toolCallId": "c", "content": [] } });
    let records = records(&dsh(4, &[("assistant/message", call), ("tool/result", result)]));
    assert_ne!(records[1].fingerprint.unwrap(), records[2].fingerprint.unwrap());
}

#[test]
fn older_formats_are_read_whole() {
    let nested = json!({ "type": "tool-result", "toolCallId": "c", "content": [{ "type": "text", "text": "LISTEN" }] });
    assert_eq!(said(&dsh(0, &[("tool/result", json!({ "message": { "content": [nested] } }))])), ["result: LISTEN"]);

    let time = "2025-11-01T10:00:00Z";
    let first_pi = [
        json!({ "type": "session", "id": "s", "timestamp": time }),
        json!({ "type": "message", "timestamp": time, "message": { "role": "user", "content": "Rename it." } }),
    ];
    assert_eq!(said(&first_pi), ["user: Rename it."]);
}

#[test]
fn the_brief_is_no_summary_even_in_the_harness_s_frame() {
    let checkpoint = |text: &str| {
        let content = ["<compacted-summary>", text].map(|text| json!({ "type": "text", "text": text }));
        let mut lines =
            dsh(4, &[("user/message", json!({ "source": { "kind": "compact-checkpoint" }, "content": content }))]);
        lines[1]["surfaceOp"] = json!({ "endSeq": 0 });
        said(&lines)
    };
    assert_eq!(checkpoint("So far"), ["summary: <compacted-summary>\nSo far"]);
    assert_eq!(checkpoint(BRIEF_START), [""; 0]);
}

#[test]
fn both_versions_of_opencode_s_database_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("opencode-stable.db");
    let tables = r#"
        CREATE TABLE session (id, title, time_created);
        CREATE TABLE message (id, session_id, time_created, data);
        CREATE TABLE part (id, message_id, data);
        CREATE TABLE session_v2 (id, title, time_created);
        CREATE TABLE session_message (id, session_id, type, seq, data);
        INSERT INTO session VALUES ('old', 'New session - 2026', 1), ('new', NULL, 2);
        INSERT INTO message VALUES ('m', 'old', 1, '{"role":"user"}');
        INSERT INTO part VALUES ('p', 'm', '{"type":"text","text":"Pin it."}');
        INSERT INTO session_v2 VALUES ('new', 'Ferry times', 2);
        INSERT INTO session_message VALUES ('n', 'new', 'user', 1, '{"text":"Why late?"}');"#;
    rusqlite::Connection::open(&path).unwrap().execute_batch(tables).unwrap();
    assert_eq!(log::find(folder.path()), std::slice::from_ref(&path));
    let sessions = log::sessions(&path).unwrap();
    let talk: Vec<_> = sessions.iter().map(|session| shown(session.records(None).unwrap())).collect();
    assert_eq!(talk, [vec!["user: Pin it."], vec!["user: Why late?", "title: Ferry times"]]);
}

#[test]
fn only_the_newest_generation_of_a_harness_log_is_found() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["session.jsonl", "session.v4.jsonl.zstd", "notes.txt"] {
        write(&folder.path().join(name), &[]);
    }
    assert_eq!(log::find(folder.path()), [folder.path().join("session.v4.jsonl.zstd")]);
}

#[test]
fn a_log_that_cannot_be_read_is_refused_with_the_reason() {
    for (line, reason) in [
        (json!({ "sessionId": "s", "type": "user", "message": { "parts": [] } }), "Qwen Code"),
        (json!({ "id": "s", "timestamp": "2025-06-01", "instructions": null }), "gave up in 2025"),
        (json!({ "level": "info" }), "holds no conversation"),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        write(file.path(), &[line]);
        let error = log::sessions(file.path()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
