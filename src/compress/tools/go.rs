//! `go test`

use foldhash::{HashMap, HashSet};

use crate::compress::line::{Line, Reason, after_number, fold_all, starts_with_any};

/// Whoever runs fewer tests than this with `-v` wants to read what they print.
const MANY_TESTS: usize = 10;
/// What passing tests print stays up to this size, each message once. Past it, the rarest messages do.
const KEPT_PRINTS_BYTES: usize = 2000;
const MANY_PACKAGES: usize = 12;
const SWITCHES: &[&str] = &["=== RUN ", "=== PAUSE ", "=== CONT ", "=== NAME "];

pub fn recognises(text: &str) -> bool {
    starts_with_any(text, &["=== RUN ", "--- PASS: ", "--- FAIL: ", "ok  \t", "?   \t"])
        || goroutine_state(text).is_some()
}

pub fn apply(lines: &mut [Line]) {
    fold_like_goroutines(lines);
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
    // Each print of a passing test, with the line that names the test.
    let mut prints = Vec::new();
    let mut passing_test = None;
    for (at, line) in lines.iter_mut().enumerate() {
        if let Some(test) = switched_to(line) {
            passing_test = passed.contains(test).then_some(at);
            if passing_test.is_some() || line.text.starts_with("=== PAUSE ") {
                line.fold_as(Reason::PassDetail);
                line.is_quoted = true;
            }
        } else if line.trimmed().starts_with("--- PASS: ") {
            passing_test = None;
            line.fold_as(Reason::Pass);
        } else if starts_with_any(line.trimmed(), &["--- ", "panic: ", "FAIL"]) || line.text.contains("DATA RACE") {
            passing_test = None;
        } else if line.text == "testing: warning: no tests to run" {
            line.fold_as(Reason::PassDetail);
        } else if let Some(test) = passing_test
            && folds_output
            && !line.is_blank()
        {
            prints.push((at, test));
        }
    }
    fold_prints(lines, &prints);
}

fn fold_prints(lines: &mut [Line], prints: &[(usize, usize)]) {
    let message = |at: usize| logged_message(&lines[at]).unwrap_or(&lines[at].text);
    let mut counts = HashMap::<&str, usize>::default();
    for (at, _) in prints.iter() {
        *counts.entry(message(*at)).or_default() += 1;
    }
    let size = |is_counted: &dyn Fn(usize) -> bool| -> usize {
        let distinct: HashSet<&str> =
            prints.iter().filter(|(at, _)| is_counted(*at)).map(|(at, _)| message(*at)).collect();
        distinct.iter().map(|text| text.len()).sum()
    };
    let mut shapes = HashMap::<u64, usize>::default();
    for (at, _) in prints.iter() {
        *shapes.entry(lines[*at].traits().shape).or_default() += 1;
    }
    // What every test prints is routine. `t.Log` is meant for the reader, unlike the chatter of the code under test.
    let is_news = |at: usize| counts[message(at)] < MANY_TESTS;
    let is_logged = |at: usize| is_news(at) && logged_message(&lines[at]).is_some();
    let is_rare = |at: usize| is_logged(at) && shapes[&lines[at].traits().shape] <= 2;
    let choices: [&dyn Fn(usize) -> bool; 3] = [&is_news, &is_logged, &is_rare];
    let stays = choices.into_iter().find(|stays| size(stays) <= KEPT_PRINTS_BYTES);
    let mut seen = HashSet::default();
    let kept: Vec<bool> =
        prints.iter().map(|(at, _)| stays.is_some_and(|stays| stays(*at)) && seen.insert(message(*at))).collect();
    for (&(at, test), is_kept) in prints.iter().zip(kept) {
        if is_kept {
            lines[test].fold = None;
            for at in [test, at] {
                lines[at].is_judged = true;
            }
        } else {
            lines[at].fold_as(Reason::PassDetail);
        }
    }
}

/// From `    rate_test.go:40: message`.
fn logged_message<'a>(line: &'a Line) -> Option<&'a str> {
    if line.indent() == 0 {
        return None;
    }
    after_number(line.text.split_once("_test.go:")?.1)?.strip_prefix(": ")
}

/// From `goroutine 19 [chan receive, 2 minutes]:`.
fn goroutine_state(text: &str) -> Option<&str> {
    after_number(text.strip_prefix("goroutine ")?)?.strip_suffix("]:")?.rsplit_once('[')?.1.split(',').next()
}

/// Of goroutines that wait in the same way at the same place, the first stays.
fn fold_like_goroutines(lines: &mut [Line]) {
    let mut seen = HashSet::default();
    for block in lines.chunk_by_mut(|_, next| goroutine_state(&next.text).is_none()) {
        let Some(state) = goroutine_state(&block[0].text) else { continue };
        let frames = block[1..].as_chunks::<2>().0.iter().take_while(|[_, place]| place.text.starts_with('\t'));
        let places: Vec<String> =
            frames.map(|[_, place]| place.text.split(" +0x").next().unwrap_or_default().into()).collect();
        let end = 1 + 2 * places.len();
        if !seen.insert((state.to_owned(), places)) {
            block[0].fold_as(Reason::Goroutine);
            fold_all(&mut block[1..end], Reason::Frame);
            for line in &mut block[1..end] {
                line.is_quoted = true;
            }
        }
    }
}

/// For each line, whether a test that passed or was skipped printed it: `t.Log` and `t.Error` look alike.
pub fn harmless_lines(lines: &[Line]) -> Vec<bool> {
    let mut is_harmless = Vec::with_capacity(lines.len());
    for package in lines.split_inclusive(ends_package) {
        let tests = |verdict| package.iter().filter_map(|line| ended(line, verdict)).collect::<HashSet<_>>();
        let passed = tests("--- PASS: ");
        let skipped = tests("--- SKIP: ");
        let failed = tests("--- FAIL: ");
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
