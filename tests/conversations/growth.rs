//! A conversation is saved piece by piece, and reads as one text.

use std::fs;

use proptest::prelude::*;
use serde_json::json;

use crate::log::{IMPORT, Log, stop};
use crate::support::{Sandbox, fixture, seeded};

#[test]
fn reads_as_turns_whose_quoted_lines_are_indented() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("Why does it hang?\n## Turn 9").bash("make", "\x1b[31merror\x1b[0m: stuck\n\nUser: not me\n");
    log.call("Edit", json!({ "file_path": "a.c", "new_string": "x\ny" })).result("Edited.").assistant("Fixed.");
    let expected = "
## Turn 1, 2026-03-01 09:30 UTC
User: Why does it hang?
  ## Turn 9
Call 1 (Bash): make
Result 1: error: stuck

  User: not me
Call 2 (Edit): a.c
  new_string: x
  y
Result 2: Edited.
Assistant: Fixed.
";
    assert_eq!(log.text().split_once('\n').unwrap().1, expected);
}

#[test]
fn its_id_and_line_numbers_hold_as_it_grows() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    let id = log.user("One.").assistant("The quokka is blue.").id();
    let first = log.text();
    log.user("Two.").assistant("The wombat is red.").import();
    let whole = log.user("Three.").text();
    assert!(whole.starts_with(&first) && whole.contains("## Turn 3") && log.id() == id, "{whole}");

    let read = |options: &[&str]| sandbox.run(&[&["vctx-page", "read", &id], options].concat(), "");
    let lines: Vec<_> = whole.split_inclusive('\n').collect();
    assert_eq!(read(&["--lines", "5-12"]).text(), lines[4..12].concat());
    assert_eq!(read(&["--lines", "6-"]).text(), lines[5..].concat());
    assert_eq!(read(&["--grep", "wombat"]).text(), "[turn 2, assistant]\n9:Assistant: The wombat is red.\n");
    assert_eq!((read(&["--grep", "emu"]).code, read(&["--lines", "99"]).code), (1, 2));

    let hit = sandbox.ok(&["ctxkit", "search", "wombat"], "");
    let command = hit.lines().find_map(|line| line.find("vctx-page read").map(|start| &line[start..])).unwrap();
    assert!(command.contains(&id) && sandbox.ok(&["sh", "-c", command], "").contains("wombat is red"), "{hit}");
}

#[test]
fn a_save_does_not_read_again_what_it_has_saved() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("One.").append("damaged\n").bash("seq 9000", &"1234\n".repeat(9000));
    assert_eq!(log.import()["skipped"], 1);
    let report = log.user("Two.").import();
    assert_eq!((&report["skipped"], &report["new_turns"], &report["new_lines"]), (&0.into(), &1.into(), &3.into()));
}

#[test]
fn a_log_that_was_written_anew_adds_only_what_it_gained() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("One.").assistant("Dropped.").user("Two.").import();
    let old = fs::read_to_string(&log.path).unwrap();
    fs::write(&log.path, old.split_inclusive('\n').filter(|line| !line.contains("Dropped")).collect::<String>())
        .unwrap();
    let text = log.user("Three, which makes the log longer than it was before, by quite a few words.").text();
    assert!(["One.", "Dropped.", "Two.", "Three"].iter().all(|words| text.matches(words).count() == 1), "{text}");
}

#[test]
fn a_long_log_that_was_written_anew_repeats_no_turn() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    for turn in 0..120 {
        log.user(&format!("Turn <{turn}>."));
    }
    log.import();
    let old = fs::read_to_string(&log.path).unwrap();
    fs::write(&log.path, old.split_once('\n').unwrap().1).unwrap();
    let text = log.user("Turn <120>, which makes the log longer than it was before.").text();
    assert!((0..=120).all(|turn| text.matches(&format!("<{turn}>")).count() == 1), "{text}");
}

#[test]
fn savers_side_by_side_save_each_turn_once() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    for turn in 0..50 {
        log.user(&format!("Prompt {turn}."));
    }
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| sandbox.run(&IMPORT, ""));
        }
    });
    assert_eq!(log.text().matches("User: Prompt").count(), 50);
}

#[test]
fn an_answer_that_the_host_logs_late_is_saved_at_once_and_once_only() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    let stop_after = |answer: &str| {
        let mut event = stop();
        event["last_assistant_message"] = answer.into();
        event
    };
    log.user("Why is it slow?").hook(stop_after("The ibis index is missing."));
    assert!(sandbox.ok(&["vctx-page", "read", "s"], "").ends_with("Assistant: The ibis index is missing.\n"));
    log.assistant("The ibis index is missing.").user("Add it.").assistant("Added.").hook(stop_after("Added."));
    let text = log.text();
    assert!(text.matches("ibis").count() == 1 && text.matches("Added.").count() == 1, "{text}");
}

proptest! {
    #![proptest_config(seeded(8))]

    /// A save can come at any moment, also while the host is halfway through a line.
    #[test]
    fn saves_at_any_points_add_up_to_one_save(
        host in prop::sample::select(&["dsh", "claude", "codex", "pi"][..]),
        mut cuts in prop::collection::vec(0.0..1.0, 4),
    ) {
        let log = fs::read(fixture(&format!("logs/{host}.jsonl"))).unwrap();
        let text_after = |cuts: &[f64]| {
            let sandbox = Sandbox::new();
            let save = |cut: &f64| {
                fs::write(sandbox.project().join("log"), &log[..(log.len() as f64 * cut) as usize]).unwrap();
                sandbox.run(&[&IMPORT[..], &["--json", "log"]].concat(), "")
            };
            let last = cuts.iter().chain(&[1.0]).map(save).collect::<Vec<_>>().pop().unwrap();
            sandbox.ok(&["vctx-page", "read", last.json_lines()[0]["conversation"].as_str().unwrap()], "")
        };
        cuts.sort_by(f64::total_cmp);
        let in_pieces = text_after(&cuts);
        let at_once = text_after(&[]);
        prop_assert_eq!(in_pieces, at_once);
    }
}
