//! `go test`

use foldhash::HashSet;

use crate::compress::line::{Line, Reason, starts_with_any};

/// Whoever runs fewer tests than this with `-v` wants to read what they print.
const MANY_TESTS: usize = 10;
const MANY_PACKAGES: usize = 12;
const SWITCHES: &[&str] = &["=== RUN ", "=== PAUSE ", "=== CONT ", "=== NAME "];

pub fn recognises(text: &str) -> bool {
    starts_with_any(text, &["=== RUN ", "--- PASS: ", "--- FAIL: ", "ok  \t", "?   \t"])
}

pub fn apply(lines: &mut [Line]) {
    let is_passed_package = |line: &Line| line.text.starts_with("ok  \t");
    let passed: Vec<usize> = (0..lines.len()).filter(|at| is_passed_package(&lines[*at])).collect();
    if passed.len() > MANY_PACKAGES {
        // Go has no summary, so the last stands for it. Coverage was asked for.
        for at in &passed[..passed.len() - 1] {
            if !lines[*at].text.contains("coverage: ") {
                lines[*at].fold_as(Reason::PassedPackage);
            }
        }
    }
    // Names are unique only within a package.
    for package in lines.split_inclusive_mut(|line| starts_with_any(&line.text, &["ok  \t", "FAIL\t"])) {
        fold_passes(package);
        for line in package {
            if line.text.starts_with("?   \t") || line.text.ends_with("[no tests to run]") {
                line.fold_as(Reason::Boilerplate);
            } else if starts_with_any(line.trimmed(), &["--- FAIL: ", "FAIL\t", "ok  \t", "panic: "]) {
                line.pin();
            }
        }
    }
}

fn fold_passes(lines: &mut [Line]) {
    let ended = |line: &Line, verdict: &str| Some(line.trimmed().strip_prefix(verdict)?.split(' ').next()?.to_owned());
    let mut passed: HashSet<String> = lines.iter().filter_map(|line| ended(line, "--- PASS: ")).collect();
    let folds_output = passed.len() >= MANY_TESTS;
    // With `-count`, a test can both pass and fail.
    for test in lines.iter().filter_map(|line| ended(line, "--- FAIL: ")) {
        passed.remove(&test);
    }
    let mut is_in_pass = false;
    for line in lines {
        if let Some(test) = SWITCHES.iter().find_map(|start| line.text.strip_prefix(start)) {
            is_in_pass = passed.contains(test.trim_start());
            if is_in_pass || line.text.starts_with("=== PAUSE ") {
                line.fold_as(Reason::PassDetail);
            }
        } else if line.trimmed().starts_with("--- PASS: ") {
            is_in_pass = false;
            line.fold_as(Reason::Pass);
        } else if starts_with_any(line.trimmed(), &["--- ", "panic: ", "FAIL"]) || line.text.contains("DATA RACE") {
            is_in_pass = false;
        } else if (is_in_pass && folds_output) || line.text == "testing: warning: no tests to run" {
            line.fold_as(Reason::PassDetail);
        }
    }
}
