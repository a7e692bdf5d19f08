//! The edit-test loop: a session's next run of a command folds the details that the last one showed.

use crate::support::Sandbox;
use crate::tools::Recording;
use crate::{assert_shows, compress, numbered, page_id};

fn details(test: &str) -> String {
    let words = ["north", "south", "east", "west", "hill", "lake", "mill", "port", "bay", "cove"];
    numbered(words.len(), |n| format!("  the {} depot of {test} holds {n} parcels", words[n]))
}

fn failing(tests: &[&str], line: usize) -> String {
    let report = |test: &&str| {
        format!("---- {test} stdout ----\nthread '{test}' panicked at src/lib.rs:{line}:5:\n{}\n", details(test))
    };
    let (reports, names) = (tests.iter().map(report).collect::<String>(), tests.join("\n    "));
    format!("failures:\n\n{reports}failures:\n    {names}\n\ntest result: FAILED. 40 passed; {} failed\n", tests.len())
}

fn run(sandbox: &Sandbox, session: &str, command: &str, output: &str) -> String {
    compress(sandbox, &["--session", session, "--command", command, "--exit-code", "101"], output)
}

#[test]
fn known_details_fold_and_names_summary_and_new_details_stay() {
    let sandbox = Sandbox::new();
    assert_shows(&run(&sandbox, "s", "cargo test", &failing(&["rates", "zones", "labels"], 9)), &[&details("zones")]);
    let output = failing(&["rates", "zones", "refund"], 12);
    for counts in ["1 new, 2 the same, 1 gone", "0 new, 3 the same, 0 gone"] {
        let result = run(&sandbox, "s", "sed -i s/a/b/ src/lib.rs && cargo test", &output);
        assert_shows(&result, &["---- zones stdout ----", "3 failed", counts]);
        assert!(!result.contains("depot of zones"), "{result}");
        assert_eq!(result.contains(&details("refund")), counts.starts_with('1'), "{result}");
        assert_eq!(sandbox.ok(&["vctx-page", "read", page_id(&result)], ""), output);
    }
}

#[test]
fn a_failure_whose_details_changed_is_shown_whole() {
    let (sandbox, output) = (Sandbox::new(), failing(&["rates", "zones", "labels"], 9));
    run(&sandbox, "s", "cargo test", &output);
    let change = |text: &str| text.replace("of zones holds 4", "of zones holds 44");
    let result = run(&sandbox, "s", "cargo test", &change(&output));
    assert_shows(&result, &[&change(&details("zones")), "0 new, 1 changed, 2 the same, 0 gone"]);
}

#[test]
fn another_session_command_or_folder_starts_afresh_and_so_does_a_run_after_a_green_one() {
    let (sandbox, output) = (Sandbox::new(), failing(&["rates", "zones", "labels"], 9));
    let first = run(&sandbox, "s", "cargo test", &output);
    for (session, command) in [("t", "cargo test"), ("s", "cargo test --lib"), ("s", "cd other && cargo test")] {
        assert_eq!(run(&sandbox, session, command, &output), first, "{session} {command}");
    }
    run(&sandbox, "s", "cargo test", "test result: ok. 43 passed\n");
    assert_eq!(run(&sandbox, "s", "cargo test", &output), first);
}

#[test]
fn the_reports_of_real_runners_are_known_again() {
    let cases = [
        ("pytest-diff", "FAILED test_post.py::test_rates"),
        ("jest", "● post › rounds the postage up"),
        ("vitest", "rounds the postage up"),
        ("mocha", "rounds the postage up:"),
        ("jasmine", "49) rounds"),
        ("unittest", "FAIL: test_rounds_postage_up"),
        ("cargo-nextest", "rounds_postage_up"),
        ("g++", "error: no matching function"),
    ];
    for (name, failure) in cases {
        let (sandbox, recording) = (Sandbox::new(), Recording::named(name));
        let [first, second] = [(); 2].map(|()| run(&sandbox, "s", &recording.command, &recording.output));
        assert_shows(&second, &[failure, ": 0 new, ", " 0 gone]"]);
        assert!(second.len() < first.len(), "{name}:\n{second}");
    }
}

#[test]
fn the_count_of_failures_is_the_tools_own_or_is_left_out() {
    let report = |name: &str| format!("  1) {name}\n{}\n", details(name).replace("  the", "     the"));
    let reports = format!("Pending:\n\n{}Failures:\n\n{}", report("zones"), report("rates"));
    for (tally, line) in [("1 failure, 1 pending", Some("0 new, 1 the same, 0 gone")), ("2 failures", None)] {
        let sandbox = Sandbox::new();
        let output = format!("{}{reports}40 examples, {tally}\n", crate::prose(8));
        run(&sandbox, "s", "rspec", &output);
        let second = run(&sandbox, "s", "rspec", &output);
        assert_shows(&second, &["as in the last run", line.unwrap_or_default()]);
        assert_eq!(second.contains("failures since the last run"), line.is_some(), "{second}");
    }
}
