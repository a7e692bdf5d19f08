//! The ways to name, list and print a conversation.

use serde_json::json;

use crate::log::Log;
use crate::support::Sandbox;

const HOSTS_ID: &str = "5c1d9e40-aaaa-4bbb-8ccc-000000000001";

fn two_turns(sandbox: &Sandbox) -> Log<'_> {
    let mut log = Log::new(sandbox, HOSTS_ID);
    log.user("Why does the export hang?\n# Not a heading").bash("grep -n `lock` export.py", "41: with queue.lock:");
    log.call("Bash", json!({ "command": "pytest" })).failure("Exit code 1\nFAILED test_export - timeout\n1 failed");
    log.assistant("## Cause\nThe queue holds a lock.\n```py\n# left open");
    log.user("Fix it.").edit("export.py", "a", "b").bash("grep -n lock export.py", "41: with queue.lock:");
    log.assistant("Fixed.");
    log
}

#[test]
fn talk_is_markdown_with_a_line_for_each_call() {
    let sandbox = Sandbox::new();
    let talk = two_turns(&sandbox).read(&["--talk"]);
    let expected = "1, 2026-03-01 09:30 UTC

**User:**

> Why does the export hang?
> # Not a heading

- Call 1, bash `` grep -n `lock` export.py `` → ok `41: with queue.lock:`
- Call 2, bash `pytest` → exit 1 `FAILED test_export - timeout`

**Assistant:**

#### Cause
The queue holds a lock.
```py
# left open
```

## Turn 2, 2026-03-01 09:30 UTC

**User:**

> Fix it.

- Call 3, edit `export.py` → ok
- Call 4, bash `grep -n lock export.py` → ok `41: with queue.lock:`

**Assistant:**

Fixed.
";
    assert_eq!(talk.split_once("## Turn ").unwrap().1, expected);
}

#[test]
fn a_failure_that_a_pipe_hid_from_the_status_is_not_called_ok() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, HOSTS_ID);
    log.user("Test it.").bash("make test | tail", "--- FAIL: TestRate\ndone in 2s");
    log.bash("make check | tail", "12 passed; 0 failed").assistant("Done.");
    let talk = log.read(&["--talk"]);
    assert!(talk.contains("`make test | tail` → exit 0") && talk.contains("`make check | tail` → ok"), "{talk}");
}

#[test]
fn turns_and_calls_are_printed_alone() {
    let sandbox = Sandbox::new();
    let log = two_turns(&sandbox);
    let second = log.read(&["--turns", "2"]);
    assert!(second.starts_with("## Turn 2") && log.text().ends_with(&second), "{second}");
    let first = log.read(&["--talk", "--turns", "1"]);
    assert!(first.contains("pytest") && !first.contains("Fix it"), "{first}");
    assert!(log.read(&["--call", "2"]).starts_with("Call 2 (Bash): pytest\nResult 2 (failed): Exit code 1\n"));
    for (options, cause) in
        [(["--turns", "3-"], "no turn 3; its last is 2"), (["--call", "9"], "no call 9; its last is 4")]
    {
        let run = sandbox.run(&[&["vctx-page", "read", HOSTS_ID], &options[..]].concat(), "");
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn a_match_says_where_it_is_and_its_repeats_take_one_line() {
    let sandbox = Sandbox::new();
    let expected = "[turn 1, result of call 1, bash grep -n `lock` export.py]
7:Result 1: 41: with queue.lock:
[1 more that repeat these: lines 25]
";
    assert_eq!(two_turns(&sandbox).read(&["--grep", r"queue\.lock"]), expected);
}

#[test]
fn it_is_named_by_either_id_or_the_start_of_one() {
    let sandbox = Sandbox::new();
    let log = two_turns(&sandbox);
    let id = log.id();
    for name in [&id[..5], HOSTS_ID, &HOSTS_ID[..8]] {
        assert_eq!(sandbox.ok(&["vctx-page", "read", name], ""), log.text(), "{name}");
    }
    Log::new(&sandbox, "5c1d9e40-other").user("Hello.").import();
    let run = sandbox.run(&["vctx-page", "read", &HOSTS_ID[..8]], "");
    assert!(run.code == 2 && run.stderr.contains("names 2 conversations"), "{run:?}");
    assert_eq!(sandbox.run(&["vctx-page", "read", "nothing", "--talk"], "").code, 1);
    sandbox.ok(&["vctx-page", "delete", HOSTS_ID], "");
    assert!(sandbox.run(&["vctx-page", "read", HOSTS_ID], "").stderr.contains("was deleted"));
}

#[test]
fn the_list_is_narrowed_by_project_time_and_number() {
    let sandbox = Sandbox::new();
    two_turns(&sandbox).import();
    let mut elsewhere = Log::new(&sandbox, "elsewhere");
    let line =
        elsewhere.line("user", json!("Hello.")).replace("2026-03-01", "2026-05-01").replace("project\"", "other\"");
    elsewhere.append(line).import();
    let listed = |options: &[&str]| {
        let run = sandbox.run(&[&["vctx-page", "sessions", "--json"], options].concat(), "");
        Vec::from_iter(run.json_lines().iter().map(|row| row["session"].clone()))
    };
    assert_eq!(listed(&[]), ["elsewhere", HOSTS_ID]);
    assert_eq!(listed(&["-n", "1"]), ["elsewhere"]);
    assert_eq!(listed(&["--since", "2026-04-01"]), ["elsewhere"]);
    assert_eq!(listed(&["--until", "2026-03-01"]), [HOSTS_ID]);
    assert_eq!(listed(&["--project", "."]), [HOSTS_ID]);
    assert_eq!(sandbox.ok(&["vctx-page", "sessions"], "").lines().count(), 2);
}

#[test]
fn only_a_model_s_reading_counts_in_the_statistics() {
    let sandbox = Sandbox::new();
    let log = two_turns(&sandbox);
    let rows = || std::fs::read_to_string(sandbox.home().join("stats.jsonl")).unwrap_or_default();
    log.text();
    assert_eq!(rows(), "");
    sandbox.ok(&["env", "CLAUDECODE=1", "vctx-page", "read", HOSTS_ID], "");
    assert!(rows().contains(r#""tool":"conversation""#), "{}", rows());
}
