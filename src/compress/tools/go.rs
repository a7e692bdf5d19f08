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
    for package in lines.split_inclusive_mut(ends_package) {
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
    let mut passed: HashSet<String> =
        lines.iter().filter_map(|line| ended(line, "--- PASS: ")).map(String::from).collect();
    let folds_output = passed.len() >= MANY_TESTS;
    // With `-count`, a test can both pass and fail.
    for test in lines.iter().filter_map(|line| ended(line, "--- FAIL: ")) {
        passed.remove(test);
    }
    let mut is_in_pass = false;
    for line in lines {
        if let Some(test) = switched_to(line) {
            is_in_pass = passed.contains(test);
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

/// For each line, whether a test that passed or was skipped printed it: `t.Log` and `t.Error` look alike.
pub fn harmless_lines(lines: &[Line]) -> Vec<bool> {
    let mut is_harmless = Vec::with_capacity(lines.len());
    for package in lines.split_inclusive(ends_package) {
        let tests = |verdict| package.iter().filter_map(|line| ended(line, verdict)).collect::<HashSet<_>>();
        let (passed, skipped, failed) = (tests("--- PASS: "), tests("--- SKIP: "), tests("--- FAIL: "));
        let mut is_in_harmless_test = false;
        for line in package {
            if let Some(test) = switched_to(line).or_else(|| ended(line, "--- FAIL: ")) {
                is_in_harmless_test = (passed.contains(test) || skipped.contains(test)) && !failed.contains(test);
            }
            is_harmless.push(is_in_harmless_test && line.indent() > 0);
        }
    }
    is_harmless
}

/// The names of tests are unique only within a package.
fn ends_package(line: &Line) -> bool {
    starts_with_any(&line.text, &["ok  \t", "FAIL\t"])
}

/// The test that prints the lines after this one.
fn switched_to<'a>(line: &'a Line) -> Option<&'a str> {
    SWITCHES.iter().find_map(|start| line.text.strip_prefix(start)).map(str::trim_start)
}

/// The test to which this line gives `verdict`.
fn ended<'a>(line: &'a Line, verdict: &str) -> Option<&'a str> {
    line.trimmed().strip_prefix(verdict)?.split(' ').next()
}
