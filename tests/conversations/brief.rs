//! What a brief keeps of a long session.

use serde_json::json;

use crate::log::Log;
use crate::support::Sandbox;

/// Sixty turns of routine work between a first instruction and an unfinished fix.
fn long_session(sandbox: &Sandbox) -> Log<'_> {
    let mut log = Log::new(sandbox, "s");
    let background = "The exporter was written in a hurry and has grown since then. ".repeat(200);
    log.user(&format!("Move the export to a queue. {background}Never touch the walrus table. {background}Thanks."));
    log.call("ExitPlanMode", json!({ "plan": "# Queue\n1. Add the worker\n2. Drop the lock" }))
        .result("User has approved.");
    for (number, task) in ["Add the worker", "Drop the lock"].into_iter().enumerate() {
        log.call("TaskCreate", json!({ "subject": task }))
            .result(&format!("Task #{} created successfully", number + 1));
    }
    log.call("TaskUpdate", json!({ "taskId": "1", "status": "completed" })).result("Updated.");
    log.call("AskUserQuestion", json!({})).result(r#"User has answered your questions: "Broker?"="Redis"."#);
    log.call("Bash", json!({ "command": "make lint" }))
        .failure("Exit code 2\nerror: unused import")
        .bash("make lint", "ok");
    for turn in 0..60 {
        log.user(&format!("Next, part {turn}.")).assistant("Let me look.");
        log.bash(&format!("cat part{turn}.py"), &"print(1)\n".repeat(300)).edit(
            "worker.py",
            "pass",
            &format!("step({turn})"),
        );
        log.assistant(&format!("Part {turn} is moved. {}", "It needed no other change. ".repeat(20)));
    }
    log.user(&format!("It crashed.\n{}Why?", "    at worker (queue.js:1:2)\n".repeat(900)));
    log.user("Now drop the lock.").edit("export.py", "with queue.lock:", "with retry():");
    log.call("Bash", json!({ "command": "pytest -x" }))
        .failure("Exit code 1\ncollected 9\nFAILED test_export - timeout");
    log
}

#[test]
fn it_holds_the_goal_the_rules_what_is_done_and_where_the_work_stopped() {
    let sandbox = Sandbox::new();
    let brief = long_session(&sandbox).read(&["--brief", "--budget", "6000"]);
    for words in [
        "Move the export to a queue.",
        "Never touch the walrus table.",
        r#""Broker?"="Redis""#,
        "## The approved plan",
        "- [completed] Add the worker\n- [pending] Drop the lock",
        "- worker.py (60 edits",
        "User: Now drop the lock.",
        "+ with retry():",
        "in the middle of its work",
    ] {
        assert!(brief.contains(words), "{words} in {brief}");
    }
    let failures = brief.split_once("## Failed").unwrap().1;
    assert!(failures.contains("$ pytest -x\n  FAILED test_export") && !failures.contains("lint"), "{failures}");
    assert!(!brief.contains("print(1)") && brief.matches("at worker").count() == 2, "{brief}");
}

#[test]
fn it_keeps_to_any_budget_and_names_lines_that_hold_more() {
    let sandbox = Sandbox::new();
    let log = long_session(&sandbox);
    for budget in [1000, 2500, 30_000] {
        let brief = log.read(&["--brief", "--budget", &budget.to_string()]);
        assert!(brief.len() <= budget && brief.len() > budget * 9 / 10, "{} of {budget}", brief.len());
        let line = brief.lines().find(|line| line.ends_with("User: Now drop the lock.")).unwrap();
        let lines = line.split_once(' ').unwrap().0.trim_start_matches('L');
        assert_eq!(log.read(&["--lines", lines]), "User: Now drop the lock.\n");
    }
    let run = sandbox.run(&["vctx-page", "read", "s", "--brief", "--budget", "10"], "");
    assert!(run.code == 2 && run.stderr.contains("at least 1000"), "{run:?}");
}
