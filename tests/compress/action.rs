//! The step behind `action.yml`, with the variables that a runner sets.

use std::fs;

use crate::support::{Run, Sandbox};
use crate::{assert_shows, pytest_log};

fn step(sandbox: &Sandbox, script: &str, budget: &str) -> Run {
    let root = env!("CARGO_MANIFEST_DIR");
    let mut command = sandbox.command(&["bash", &format!("{root}/scripts/action.sh")]);
    command.envs([
        ("INPUT_RUN", script),
        ("INPUT_BUDGET", budget),
        ("INPUT_BASELINE", ""),
        ("GITHUB_ACTION_PATH", root),
    ]);
    command.envs([("GITHUB_OUTPUT", "outputs"), ("GITHUB_STEP_SUMMARY", "summary"), ("RUNNER_TEMP", ".")]);
    Run::of(command, "")
}

#[test]
fn the_step_keeps_the_status_and_writes_a_summary_and_annotations() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.project().join("log"), pytest_log(100) + "post.c:3:1: error: no\n::add-mask::x").unwrap();
    let run = step(&sandbox, "tee <log\nexit 7", "2000");
    assert_eq!(run.code, 7, "{}", run.stderr);
    let read = |name: &str| fs::read_to_string(sandbox.project().join(name)).unwrap();
    assert_shows(&read("summary"), &["**Failed** with exit code 7", "[100 passing tests folded: lines 1-100]"]);
    assert_shows(&read("outputs"), &["exit-code=7\n", "summary=", "log="]);

    let text = run.text();
    let token = text.lines().find_map(|line| line.strip_prefix("::stop-commands::")).unwrap();
    let obeyed = text.split_once(&format!("\n::{token}::\n")).unwrap().1;
    let commands: Vec<_> = obeyed.lines().filter(|line| line.starts_with("::")).collect();
    assert_eq!(commands, ["::endgroup::", "::error file=post.c,line=3,col=1::error: no"]);
}

#[test]
fn a_summary_that_fails_does_not_change_the_status() {
    let run = step(&Sandbox::new(), "echo fine", "plenty");
    assert_eq!(run.code, 0);
    assert_shows(&run.text(), &["fine\n", "::warning::"]);
}
