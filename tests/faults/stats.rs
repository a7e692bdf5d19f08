//! `ctxkit stats`, and the roll-up that keeps its file small.

use serde_json::{Value, json};

use super::*;

fn write_rows(sandbox: &Sandbox, rows: impl Iterator<Item = Value>) {
    fs::create_dir_all(sandbox.home()).unwrap();
    fs::write(sandbox.home().join("stats.jsonl"), rows.map(|row| format!("{row}\n")).collect::<String>()).unwrap();
}

fn rows_by(sandbox: &Sandbox, grouping: &str) -> Vec<Value> {
    sandbox.run(&["ctxkit", "stats", "--json", "--by", grouping], "").json_lines()
}

/// Over a megabyte of rows of every kind, from the last 80 days.
fn many_rows() -> impl Iterator<Item = Value> {
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    (0..16_000usize).map(move |n| {
        let kind = ["compress", "read_back", "page_out", "summary_avoided"][n % 4];
        let tool = ["a", "b", "c"][n % 3];
        let at = now - 86_400 - (16_000 - n as u64) * 400;
        let session = format!("s{}", n / 1000);
        json!({ "at": at, "kind": kind, "tool": tool, "bytes_in": n % 700, "bytes_out": n % 310, "session": session })
    })
}

#[test]
fn old_rows_roll_up_with_the_same_totals() {
    let sandbox = Sandbox::new();
    write_rows(&sandbox, many_rows());
    let before = ["tool", "day", "session"].map(|grouping| rows_by(&sandbox, grouping));
    sandbox.ok(&["rtk-compress", "--session", "new", "--command", "make"], "built\n");
    assert!(sandbox.home().join("stats.jsonl").metadata().unwrap().len() < 400_000);
    for (grouping, before) in ["tool", "day", "session"].iter().zip(before) {
        let after = rows_by(&sandbox, grouping);
        assert!(after.len() == before.len() + 1 && before.iter().all(|row| after.contains(row)), "by {grouping}");
    }
}

#[test]
fn calls_made_during_a_roll_up_are_counted() {
    let sandbox = Sandbox::new();
    write_rows(&sandbox, many_rows());
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                for _ in 0..5 {
                    drop(sandbox.ok(&["rtk-compress", "--session", "new", "--command", "make"], "built\n"));
                }
            });
        }
    });
    assert_eq!(rows_by(&sandbox, "tool").iter().find(|row| row["tool"] == "make").unwrap()["calls"], 40);
}

#[test]
fn what_was_paged_out_counts_as_saved_and_columns_stay_apart() {
    let sandbox = Sandbox::new();
    let row = |kind, tool, bytes_in: u64, bytes_out: u64| json!({ "at": 1, "kind": kind, "tool": tool, "bytes_in": bytes_in, "bytes_out": bytes_out });
    let rows = [
        row("page_out", "read", 39_100, 100),
        row("read_back", "read", 0, 6500),
        row("compress", "mcp__tracker__list_issues", 10, 900),
        row("summary_avoided", "", 400_000, 48_000),
        json!({ "at": 1, "kind": "model_call", "tool": "claude-haiku-4-5", "bytes_in": 9, "bytes_out": 9, "tokens": [2000, 100] }),
    ];
    write_rows(&sandbox, rows.into_iter());
    insta::assert_snapshot!(sandbox.ok(&["ctxkit", "stats"], ""), @r"
                               calls    in    out  paged out  read back    saved
    read                           0   0 B    0 B    39.0 kB     6.5 kB  32.5 kB     83%  ████████████
    mcp__tracker__list_issues      1  10 B  900 B        0 B        0 B   -890 B  -8900%
    total                          1  10 B  900 B    39.0 kB     6.5 kB  31.6 kB     81%
    1 summary was avoided.
    Learning asked claude-haiku-4-5 1 time(s): 2000 tokens in and 100 out, about $0.0025.
    ");
}

#[test]
fn a_read_back_counts_for_the_session_that_folded() {
    let sandbox = Sandbox::new();
    let result = sandbox.ok(&["rtk-compress", "--session", "s", "--command", "cargo test apples"], passing_tests("a"));
    let line = sandbox.ok(
        &[
            "env",
            "CLAUDECODE=1",
            "vctx-page",
            "read",
            &result.split_once("vctx-page read ").unwrap().1[..13],
            "--lines=1",
        ],
        "",
    );
    let [row] = &rows_by(&sandbox, "session")[..] else { panic!("expected one session") };
    assert_eq!((&row["session"], &row["calls"], &row["bytes_read_back"]), (&json!("s"), &json!(1), &json!(line.len())));
    assert!(!fs::read_to_string(sandbox.home().join("stats.jsonl")).unwrap().contains("apples"));
}
