//! `ctxkit import conversations`, on logs that the real clients wrote in one scripted session.

use std::fs;

use serde_json::Value;

use crate::log::{IMPORT, Log, files, sessions};
use crate::support::{Sandbox, fixture};

fn recorded(host: &str) -> String {
    fs::read_to_string(fixture(&format!("logs/{host}.jsonl"))).unwrap()
}

/// The Harness packs each batch of events as a frame of its own.
fn in_frames(log: &str) -> Vec<u8> {
    log.split_inclusive('\n').flat_map(|line| zstd::encode_all(line.as_bytes(), 1).unwrap()).collect()
}

fn place(sandbox: &Sandbox, path: &str, bytes: impl AsRef<[u8]>) -> String {
    let path = sandbox.root().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path.to_str().unwrap().into()
}

fn place_opencode_database(sandbox: &Sandbox) {
    let database = rusqlite::Connection::open(place(sandbox, ".local/share/opencode/opencode.db", "")).unwrap();
    let schema = "CREATE TABLE session (id, parent_id, directory, time_created);
        CREATE TABLE message (id, session_id, time_created, data);
        CREATE TABLE part (id, message_id, data);
        INSERT INTO session VALUES ('ses_1', NULL, '/home/user/project', 1), ('ses_2', 'ses_1', '/home/user/project', 2);";
    database.execute_batch(schema).unwrap();
    for line in recorded("opencode").lines() {
        let insert = "INSERT INTO message VALUES (?1 ->> '$.info.id', 'ses_1', 1, json_remove(?1 -> '$.info', '$.id'))";
        database.execute(insert, [line]).unwrap();
        let insert = "INSERT INTO part SELECT key, ?1 ->> '$.info.id', value FROM json_each(?1, '$.parts')";
        database.execute(insert, [line]).unwrap();
    }
}

fn user_of_every_host() -> Sandbox {
    let sandbox = Sandbox::new();
    place(&sandbox, ".dsh/sessions/project/s/session.v4.jsonl.zstd", in_frames(&recorded("dsh")));
    place(&sandbox, ".claude/projects/project/s.jsonl", recorded("claude"));
    let subagent =
        recorded("claude").replace(r#""isSidechain":false"#, r#""isSidechain":true"#).replace("export", "aside");
    place(&sandbox, ".claude/projects/project/s/subagents/agent-1.jsonl", subagent);
    place(&sandbox, ".codex/sessions/2026/12/29/rollout.jsonl", recorded("codex"));
    place(&sandbox, ".pi/agent/sessions/project/s.jsonl", recorded("pi"));
    place_opencode_database(&sandbox);
    sandbox
}

#[test]
fn finds_the_logs_of_every_host_and_keeps_each_thing_once() {
    let sandbox = user_of_every_host();
    let reports = sandbox.run(&[&IMPORT[..], &["--json"]].concat(), "").json_lines();
    let hosts: Vec<_> = reports.iter().map(|report| report["host"].as_str().unwrap()).collect();
    assert_eq!(hosts, ["dsh", "claude", "codex", "opencode", "pi"]);
    for report in &reports {
        assert_eq!((&report["new_turns"], &report["skipped"]), (&2.into(), &0.into()), "{report}");
        let text = sandbox.ok(&["vctx-page", "read", report["conversation"].as_str().unwrap()], "");
        let said =
            ["Why does the export hang?", "seq 3; exit 3", "zeppelin", "waits for the lock", "## Turn 2", "is fixed"];
        assert!(said.iter().all(|words| text.matches(words).count() == 1), "{text}");
        assert!(said.map(|words| text.find(words)).is_sorted(), "{text}");
        let left_out =
            ["STUB", "SUMMARY", "Let me look", "<system-reminder>", "AGENTS.md", "runtime context", "/compact"];
        assert!(!left_out.iter().any(|words| text.contains(words)), "{text}");
    }
    let listed = sessions(&sandbox);
    let is_described = |session: &Value| {
        // The Harness names a session itself.
        let title = if session["host"] == "dsh" { "A side reply" } else { "Why does the export hang?" };
        session["title"].as_str().unwrap().contains(title) && session["project"] == "/home/user/project"
    };
    assert!(listed.len() == 5 && listed.iter().all(is_described), "{listed:?}");
}

#[test]
fn a_second_run_adds_nothing() {
    let sandbox = user_of_every_host();
    assert!(sandbox.ok(&IMPORT, "").contains("Saved 10 new turn(s) in 5 conversation(s)."));
    let store = || files(&sandbox.home()).into_iter().map(|path| (fs::read(&path).unwrap(), path)).collect::<Vec<_>>();
    let before = store();
    assert_eq!(sandbox.ok(&IMPORT, ""), "Nothing new in 5 conversation(s).\n");
    assert!(store() == before);
}

#[test]
fn a_packed_log_goes_on_after_its_last_frame_or_one_that_was_cut() {
    let sandbox = Sandbox::new();
    let log = recorded("dsh");
    let first_turn = in_frames(&log[..log.find(r#"{"type":"session/end-seed""#).unwrap()]);
    let whole = in_frames(&log);
    let new_turns = [&first_turn[..], &whole[..first_turn.len() + 9], &whole].map(|bytes| {
        let run = sandbox.run(&[&IMPORT[..], &["--json", &place(&sandbox, "s.jsonl.zstd", bytes)]].concat(), "");
        (run.json_lines()[0]["new_turns"].as_u64().unwrap(), run.stderr.contains("cannot read past"))
    });
    assert_eq!(new_turns, [(1, false), (0, true), (1, false)]);
}

#[test]
fn a_log_as_an_editor_saves_it_reads_the_same() {
    let text_of = |log: &[u8]| {
        let sandbox = Sandbox::new();
        let run = sandbox.run(&[&IMPORT[..], &["--json", &place(&sandbox, "saved.txt", log)]].concat(), "");
        assert_eq!(run.stderr, "");
        sandbox.ok(&["vctx-page", "read", run.json_lines()[0]["conversation"].as_str().unwrap()], "")
    };
    let saved = format!("\u{feff}{}", recorded("pi").replace('\n', "\r\n\r\n"));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = text_of(recorded("pi").as_bytes());
    assert_eq!((text_of(saved.as_bytes()), text_of(&utf16)), (clean.clone(), clean));
}

#[test]
fn a_damaged_or_unknown_line_is_skipped_and_counted() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("First.")
        .append(b"{\"type\":\"user\",\"mess\n\xff\xfe\0\n[1]\n{\"type\":\"novel\"}\n")
        .assistant("Second.");
    let run = sandbox.run(&IMPORT, "");
    assert!(run.code == 0 && run.stderr.contains("skipped 4 "), "{}", run.stderr);
    assert!(log.text().ends_with("User: First.\nAssistant: Second.\n"));
}

#[test]
fn a_file_that_is_no_log_is_named_and_the_rest_go_on() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&IMPORT, "").code, 1);
    let good = place(&sandbox, "good.jsonl", recorded("codex"));
    let bad =
        [place(&sandbox, "notes.txt", "Buy milk.\n"), place(&sandbox, "other.db", "rubbish"), "missing.jsonl".into()];
    let run = sandbox.run(&[&IMPORT[..], &[&bad[0], &bad[1], &bad[2], &good]].concat(), "");
    assert!(run.code == 2 && bad.iter().all(|path| run.stderr.contains(path)), "{}", run.stderr);
    assert!(run.text().contains("Saved 2 new turn(s)"), "{}", run.text());
}

#[test]
fn a_title_is_a_given_name_or_else_the_first_words_that_tell_a_session_from_others() {
    let sandbox = Sandbox::new();
    let title = |session, prompts: &[&str], records: &str| {
        let mut log = Log::new(&sandbox, session);
        for prompt in prompts {
            log.user(prompt).assistant("Done.");
        }
        log.append(records).import()["title"].clone()
    };
    assert_eq!(title("a", &["Implement the following plan:\n\n# Retry the export\n\nFirst…"], ""), "Retry the export");
    assert_eq!(title("e", &["Build this.\n## SPEC\n# Scorer for findings\n## Goal"], ""), "Scorer for findings");
    assert_eq!(title("b", &["hi", "ok", "Why does the export hang?"], ""), "hi · Why does the export hang?");
    let by_host = concat!(r#"{"type":"ai-title","sessionId":"s","aiTitle":"Export hang"}"#, "\n");
    let by_user = concat!(r#"{"type":"custom-title","sessionId":"s","customTitle":"kestrel"}"#, "\n");
    assert_eq!(title("c", &["Why does the export hang?"], by_host), "Export hang");
    assert_eq!(title("d", &["Why does the export hang?"], &[by_user, by_host].concat()), "kestrel");
}
