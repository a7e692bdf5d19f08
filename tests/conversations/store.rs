//! A saved conversation over time, in a sandbox, and after an accident.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::log::{IMPORT, Log, files, is_on_disk, sessions};
use crate::support::{Sandbox, fixture};

fn let_days_pass(sandbox: &Sandbox, days: u32) {
    for path in files(&sandbox.home()) {
        let file = fs::File::options().write(true).open(path).unwrap();
        let modified: SystemTime = file.metadata().unwrap().modified().unwrap();
        file.set_modified(modified - Duration::from_secs(86_400) * days).unwrap();
    }
}

/// A new session and a saved output are what runs expiry.
fn work_in(sandbox: &Sandbox, session: &str) {
    Log::new(sandbox, session).hook(json!({ "hook_event_name": "SessionStart", "source": "startup" }));
    sandbox.ok(&["rtk-compress"], format!("{session} is done\n").repeat(5000));
}

fn conversation_file(sandbox: &Sandbox, id: &str) -> PathBuf {
    sandbox.home().join("sessions").join(id).join("conversation.zst")
}

/// A home as version 0.1 left it, and the id of the conversation in it.
fn home_of_version_1() -> (Sandbox, &'static str) {
    let sandbox = Sandbox::new();
    let stored = fixture("conversations-v1");
    for path in files(&stored) {
        let copy = sandbox.home().join(path.strip_prefix(&stored).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(path, copy).unwrap();
    }
    (sandbox, "tf399b31fb587")
}

/// What version 0.1 printed for that conversation: its parts, one after the other.
fn text_of_version_1() -> String {
    let part =
        |id: &str| zstd::decode_all(fs::File::open(fixture(&format!("conversations-v1/outputs/{id}.zst"))).unwrap());
    String::from_utf8(["o5428591053da", "ode58bfb639d6"].map(|id| part(id).unwrap()).concat()).unwrap()
}

#[test]
fn it_outlasts_its_outputs_whose_markers_then_lead_to_it() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    let fold = |command: &str| {
        let output = format!("{command} is done\n").repeat(5000);
        let reply = sandbox.ok(&["rtk-compress", "--session", "s", "--command", command], output);
        let id = reply.split_once("vctx-page read ").unwrap().1[..13].to_owned();
        (reply, id)
    };
    let (shown, folded) = fold("make");
    let (_, paged) = fold("make docs");
    let id = log.user("The quokka is blue.").bash("make", &shown).bash("make docs", "All of it.").id();
    let_days_pass(&sandbox, 400);
    work_in(&sandbox, "later");
    assert!(sandbox.ok(&["vctx-page", "read", &id], "").contains("quokka"));
    for (output, call) in [(folded, 1), (paged, 2)] {
        let run = sandbox.run(&["vctx-page", "read", &output], "");
        let lead = format!("vctx-page read {id} --call {call}");
        assert!(run.code == 1 && run.stderr.contains("has expired") && run.stderr.contains(&lead), "{run:?}");
    }
}

#[test]
fn a_setting_limits_its_age_and_later_turns_keep_their_lines() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    let id = log.user("The quokka is blue.").id();
    sandbox.write_config("[conversations]\nkeep_days = 30\n");
    let_days_pass(&sandbox, 31);
    work_in(&sandbox, "later");
    assert_eq!(sandbox.run(&["vctx-page", "read", &id], "").code, 1);
    let found = log.user("The wombat is red.").read(&["--grep", "expired|wombat"]);
    assert!(
        found.contains("1:[4 line(s) from here on have expired") && found.contains("7:User: The wombat"),
        "{found}"
    );
    assert!(!is_on_disk(&sandbox, "quokka"));
}

#[test]
fn an_idle_session_loses_all_but_its_conversation() {
    let sandbox = Sandbox::new();
    let id = Log::new(&sandbox, "s").user("The quokka is blue.").id();
    Log::new(&sandbox, "unsaved").hook(json!({ "hook_event_name": "SessionStart", "source": "startup" }));
    let held = conversation_file(&sandbox, &id).with_file_name("held");
    fs::write(&held, "").unwrap();
    let_days_pass(&sandbox, 31);
    work_in(&sandbox, "later");
    assert!(conversation_file(&sandbox, &id).exists() && !held.exists());
    let listed: Vec<_> = sessions(&sandbox).iter().map(|row| row["session"].clone()).collect();
    assert_eq!(listed, ["later", "s"]);
}

#[test]
fn a_command_that_can_only_write_outputs_still_saves_for_its_session() {
    let sandbox = Sandbox::new();
    let id = Log::new(&sandbox, "s").user("Build it.").id();
    // Unlike a permission, this stops root too.
    fs::create_dir(conversation_file(&sandbox, &id).with_file_name("pins")).unwrap();
    let shown = sandbox.ok(&["rtk-compress", "--session", "s"], "the badger step is done\n".repeat(5000));
    assert!(shown.contains("vctx-page read o") && is_on_disk(&sandbox, "badger"), "{shown}");
    sandbox.ok(&["vctx-page", "delete", &id], "");
    assert!(!is_on_disk(&sandbox, "badger"));
}

#[test]
fn a_save_that_was_cut_short_at_any_point_is_passed_over_and_made_again() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    let first = log.user("One.").text();
    let id = log.id();
    let path = conversation_file(&sandbox, &id);
    let first_bytes = fs::read(&path).unwrap().len();
    let whole = log.user("Two.").text();
    let bytes = fs::read(&path).unwrap();
    assert_eq!(zstd::decode_all(&*bytes).unwrap(), whole.as_bytes());
    let cuts = (first_bytes..bytes.len()).step_by(41).map(|length| bytes[..length].to_vec());
    for left in cuts.chain([[&bytes[..first_bytes], &[0; 100]].concat()]) {
        fs::write(&path, &left).unwrap();
        assert_eq!(sandbox.ok(&["vctx-page", "read", &id], ""), first, "{}", left.len());
        assert_eq!(log.text(), whole, "{}", left.len());
    }
}

#[test]
fn a_damaged_or_newer_file_is_named_and_left_as_it_is() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    let id = log.user("One.").id();
    log.user("Two.");
    let path = conversation_file(&sandbox, &id);
    for (at, cause) in [(8, "newer ctxkit"), (0, "is damaged")] {
        let mut bytes = fs::read(&path).unwrap();
        bytes[at] += 1;
        fs::write(&path, &bytes).unwrap();
        for run in [sandbox.run(&["vctx-page", "read", &id], ""), sandbox.run(&IMPORT, "")] {
            assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
        }
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    sandbox.ok(&["vctx-page", "delete", &id], "");
    assert!(!is_on_disk(&sandbox, "One."));
}

#[test]
fn a_conversation_of_version_1_moves_over_line_for_line_however_long_it_has_waited() {
    let (sandbox, id) = home_of_version_1();
    let_days_pass(&sandbox, 400);
    work_in(&sandbox, "later");
    let session = &sessions(&sandbox)[1];
    assert_eq!((&session["conversation"], &session["title"]), (&json!(id), &json!("Why does the export hang?")));
    assert_eq!(sandbox.ok(&["vctx-page", "read", id], ""), text_of_version_1());
    assert!(conversation_file(&sandbox, id).exists() && !sandbox.home().join("outputs/o5428591053da.zst").exists());
    let talk = sandbox.ok(&["vctx-page", "read", session["session"].as_str().unwrap(), "--talk"], "");
    assert!(talk.contains("bash `seq 3; exit 3` → exit 3") && talk.contains("## Turn 2"), "{talk}");
    let again = sandbox.ok(&[&IMPORT[..], &[fixture("logs/pi.jsonl").to_str().unwrap()]].concat(), "");
    assert!(again.starts_with("Nothing new"), "{again}");
    assert!(sandbox.ok(&["ctxkit", "search", "zeppelin"], "").contains(id));
}

#[test]
fn it_is_read_where_it_cannot_be_moved() {
    let (sandbox, id) = home_of_version_1();
    // Unlike a permission, this stops root too.
    fs::create_dir_all(conversation_file(&sandbox, id).with_file_name("lock")).unwrap();
    assert_eq!(sandbox.ok(&["vctx-page", "read", id], ""), text_of_version_1());
    assert!(!conversation_file(&sandbox, id).exists());
}

#[test]
fn a_part_of_it_that_had_expired_does_not_move_the_later_lines() {
    let (sandbox, id) = home_of_version_1();
    fs::remove_file(sandbox.home().join("outputs/o5428591053da.zst")).unwrap();
    let text = sandbox.ok(&["vctx-page", "read", id], "");
    assert!(text.starts_with("[13 line(s) from here on have expired"), "{text}");
    assert!(text.lines().skip(13).eq(text_of_version_1().lines().skip(13)), "{text}");
}

#[test]
fn what_version_1_deleted_stays_deleted_and_a_deletion_takes_the_outputs_that_it_pinned() {
    let (sandbox, id) = home_of_version_1();
    let run = sandbox.run(&[&IMPORT[..], &[fixture("logs/codex.jsonl").to_str().unwrap()]].concat(), "");
    assert!(run.stderr.contains("left out 1 ") && sessions(&sandbox).len() == 1, "{run:?}");
    assert!(is_on_disk(&sandbox, "badger"));
    sandbox.ok(&["vctx-page", "delete", id], "");
    assert!(!is_on_disk(&sandbox, "badger") && !is_on_disk(&sandbox, "export hang"));
}
