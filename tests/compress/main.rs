//! `rtk-compress` and the saved outputs behind its markers.

#[path = "../support/mod.rs"]
mod support;

#[cfg(unix)]
mod action;
mod asked_for;
mod bad_input;
mod ci;
mod comparisons;
mod content;
mod generic;
mod noise;
mod odd_ones;
mod promises;
mod rerun;
mod search;
mod settings;
mod shapes;
mod store;
mod tools;
#[cfg(unix)]
mod wrapper;

use support::Sandbox;

/// A verbose pytest run with one failure among `passes`.
fn pytest_log(passes: usize) -> String {
    let passed: String = (0..passes).map(|n| format!("tests/test_post.py::test_parcel_{n} PASSED [ 50%]\n")).collect();
    format!(
        "{passed}FAILED tests/test_post.py::test_postage - assert 419 == 420\n=== 1 failed, {passes} passed in 1s ===\n"
    )
}

/// Lines that no filter folds, since each has words of its own.
fn prose(lines: usize) -> String {
    let word = |n: usize| -> String { n.to_string().bytes().map(|digit| char::from(digit - b'0' + b'g')).collect() };
    (0..lines).map(|n| format!("the depot at {} sends parcels on to {}\n", word(n), word(n * 7 + 1))).collect()
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

/// The result for the output of `command`.
fn after(command: &str, output: impl AsRef<[u8]>) -> String {
    compress(&Sandbox::new(), &["--command", command], output)
}

fn compress(sandbox: &Sandbox, options: &[&str], input: impl AsRef<[u8]>) -> String {
    sandbox.ok(&[&["rtk-compress"], options].concat(), input)
}

/// The id that a result's first marker names.
#[track_caller]
fn page_id(result: &str) -> &str {
    &result.split_once("vctx-page read ").unwrap_or_else(|| panic!("no marker in {result}")).1[..13]
}

/// The line ranges of all markers, long or short.
fn marked_ranges(result: &str) -> Vec<(usize, usize)> {
    let range = |line: &str| {
        let marker = line.trim_matches('"').strip_prefix('[')?.strip_suffix(']')?;
        let (first, last) = marker.rsplit_once("lines ")?.1.split_once('-')?;
        Some((first.parse().ok()?, last.parse().ok()?))
    };
    result.lines().filter_map(range).collect()
}

#[track_caller]
fn assert_shows(result: &str, facts: &[&str]) {
    for fact in facts {
        assert!(result.contains(fact), "{fact:?} is missing from:\n{result}");
    }
}
