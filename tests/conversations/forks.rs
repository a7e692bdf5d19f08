//! Sessions that share their start, and turns that the user took back.

use std::fs;

use serde_json::{Value, json};

use crate::log::{IMPORT, Log, files, is_on_disk};
use crate::support::Sandbox;

/// How often the files of all conversations hold `word`.
fn copies_of(sandbox: &Sandbox, word: &str) -> usize {
    let paths = files(&sandbox.home()).into_iter().filter(|path| path.ends_with("conversation.zst"));
    let texts = paths.map(|path| zstd::decode_all(fs::File::open(path).unwrap()).unwrap());
    texts.map(|text| String::from_utf8(text).unwrap().matches(word).count()).sum()
}

fn without_heading(text: &str) -> &str {
    text.split_once('\n').unwrap().1
}

/// Imports a log of Codex, and reads it back.
fn codex(sandbox: &Sandbox, session: &str, records: &[(&str, Value)]) -> String {
    let line = |(ordinal, (kind, payload)): (usize, &(&str, Value))| {
        format!(
            "{}\n",
            json!({ "timestamp": "2026-03-01T09:30:00Z", "ordinal": ordinal, "type": kind, "payload": payload })
        )
    };
    fs::write(sandbox.project().join(session), String::from_iter(records.iter().enumerate().map(line))).unwrap();
    sandbox.ok(&[&IMPORT[..], &[session]].concat(), "");
    sandbox.ok(&["vctx-page", "read", session, "--talk"], "")
}

fn said(role: &str, text: &str) -> (&'static str, Value) {
    let kind = if role == "user" { "input_text" } else { "output_text" };
    ("response_item", json!({ "type": "message", "role": role, "content": [{ "type": kind, "text": text }] }))
}

#[test]
fn shared_turns_are_stored_and_found_once_and_read_from_every_side() {
    let sandbox = Sandbox::new();
    let mut parent = Log::new(&sandbox, "parent");
    parent.user("Why is it slow?").bash("make", "ok").import();
    let shared = parent.assistant("The yak cache is cold.").text();
    let mut fork = parent.fork("fork");
    let of_fork = fork.user("Warm it, please.").bash("warm", "warmed").text();
    let of_second = fork.fork("second").user("Now measure it.").text();
    let of_parent = parent.user("Drop it.").text();

    assert!(without_heading(&of_fork).starts_with(without_heading(&shared)), "{of_fork}");
    assert!(
        of_fork.ends_with(
            "## Turn 2, 2026-03-01 09:30 UTC\nUser: Warm it, please.\nCall 2 (Bash): warm\nResult 2: warmed\n"
        )
    );
    assert!(without_heading(&of_second).starts_with(without_heading(&of_fork)), "{of_second}");
    assert!(of_parent.starts_with(&shared) && !of_parent.contains("Warm"), "{of_parent}");
    assert_eq!(fork.read(&["--call", "1"]), "Call 1 (Bash): make\nResult 1: ok\n");
    assert_eq!(fork.import()["title"], "Warm it, please.");
    assert_eq!((copies_of(&sandbox, "yak"), copies_of(&sandbox, "warmed")), (1, 1));
    assert_eq!(sandbox.run(&["ctxkit", "search", "--json", "yak"], "").json_lines().len(), 1);
}

#[test]
fn no_fork_keeps_or_brings_back_what_was_deleted() {
    let sandbox = Sandbox::new();
    let mut parent = Log::new(&sandbox, "parent");
    let id = parent.user("The quokka is blue.").id();
    let mut before = parent.fork("before");
    let lines = before.user("The wombat is red.").text().lines().count();
    sandbox.ok(&["vctx-page", "delete", &id], "");
    parent.user("Still a quokka.").import();
    let after = parent.fork("after").user("The emu is green.").text();

    let before = before.text();
    assert!(
        before.contains("were deleted]") && before.contains("wombat") && before.lines().count() == lines,
        "{before}"
    );
    assert!(after.contains("[not kept") && after.contains("emu"), "{after}");
    assert!(!is_on_disk(&sandbox, "quokka"));
}

#[test]
fn nor_does_the_brief_that_a_fork_was_resumed_from() {
    for purges_all in [false, true] {
        let sandbox = Sandbox::new();
        let mut parent = Log::new(&sandbox, "parent");
        let id = parent.user("The quokka is blue.").id();
        let fork = parent.fork("fork").user("The wombat is red.").id();
        sandbox.ok(&["ctxkit", "resume", &fork, "--with", "codex", "--print"], "");
        let brief = sandbox.home().join("sessions").join(fork).join("brief.md");
        assert!(fs::read_to_string(brief).unwrap().contains("quokka"));
        if purges_all {
            sandbox.ok(&["vctx-page", "outputs", "purge", "--all"], "");
        } else {
            sandbox.ok(&["vctx-page", "delete", &id], "");
        }
        assert!(!is_on_disk(&sandbox, "quokka"));
    }
}

#[test]
fn a_fork_goes_on_hiding_what_its_parent_hid() {
    let sandbox = Sandbox::new();
    let mut parent = Log::new(&sandbox, "parent");
    parent.user("Find <private>Badger Holdings</private>.").bash("cat .env", "API_TOKEN=Zq81mmXk22aaLL27").import();
    parent.fork("fork").user("Go on.").assistant("Badger Holdings has Zq81mmXk22aaLL27.").import();
    assert!(!is_on_disk(&sandbox, "Badger") && !is_on_disk(&sandbox, "Zq81mm"));
}

#[test]
fn a_fork_that_copies_nothing_starts_where_its_log_says() {
    let sandbox = Sandbox::new();
    let first_turn = [said("user", "Why is it slow?"), said("assistant", "The yak cache is cold.")];
    let header = ("session_meta", json!({ "id": "parent", "cwd": "/p" }));
    codex(&sandbox, "parent", &[&[header], &first_turn[..], &[said("user", "Drop it.")]].concat());
    let base = json!({ "thread_id": "parent", "end_ordinal_exclusive": 3 });
    let header =
        ("session_meta", json!({ "id": "fork", "cwd": "/p", "forked_from_id": "parent", "history_base": base }));
    let talk = codex(&sandbox, "fork", &[header, said("user", "Warm it.")]);
    assert!(talk.contains("yak") && talk.contains("## Turn 2") && !talk.contains("Drop it"), "{talk}");
    assert_eq!(copies_of(&sandbox, "yak"), 1);
}

#[test]
fn a_turn_that_was_taken_back_is_marked_and_left_out_of_the_brief() {
    let sandbox = Sandbox::new();
    let records = [
        ("session_meta", json!({ "id": "s", "cwd": "/p" })),
        said("user", "Pick a store."),
        said("assistant", "We will use flat files."),
        ("event_msg", json!({ "type": "thread_rolled_back", "num_turns": 1 })),
        said("user", "Pick a SQL store."),
        said("assistant", "We will use SQLite."),
    ];
    codex(&sandbox, "s", &records[..3]);
    let talk = codex(&sandbox, "s", &records);
    assert!(talk.contains("09:30 UTC (taken back)\n\n**User:**\n\n> Pick a store."), "{talk}");
    assert!(sandbox.ok(&["vctx-page", "read", "s"], "").contains("The user took back turn 1."));
    let brief = sandbox.ok(&["vctx-page", "read", "s", "--brief"], "");
    assert!(brief.contains("SQLite") && !brief.contains("flat files"), "{brief}");
}
