//! `bun test`, which heads whatever a file's tests print with that file's name.

use crate::compress::line::{Line, Reason, after_number, contains_any, fold_all, starts_with_any};

/// Whoever runs fewer tests than this wants to read what they print.
const MANY_TESTS: u64 = 50;
/// So does whoever has the tests print less than this.
const FEW_PRINTS_BYTES: usize = 1500;

pub fn recognises(text: &str) -> bool {
    tests_run(text).is_some() || text.starts_with("bun test v")
}

pub fn apply(lines: &mut [Line]) {
    let mut start = 0;
    for end in 0..lines.len() {
        let Some(tests) = tests_run(&lines[end].text) else { continue };
        let is_tally = |line: &Line| after_number(line.trimmed()) == Some(" pass");
        if tests >= MANY_TESTS
            && let Some(tally) = lines[start..end].iter().rposition(is_tally)
        {
            fold_passed_files(&mut lines[start..start + tally]);
        }
        lines[end].pin();
        start = end;
    }
    // In a run that was cut off, each file before the last has ended.
    let begun = lines[start..].iter().position(|line| line.text.starts_with("bun test v"));
    if let Some(begun) = begun.map(|at| start + at) {
        let files: Vec<usize> = (begun..lines.len()).filter(|at| is_heading(&lines[*at])).collect();
        if let [_, _, .., last] = files[..] {
            fold_passed_files(&mut lines[begun..last]);
        }
    }
}

fn fold_passed_files(lines: &mut [Line]) {
    let is_print = |line: &&Line| line.is_shown() && !line.text.ends_with(':');
    if lines.iter().filter(is_print).map(Line::bytes).sum::<usize>() < FEW_PRINTS_BYTES {
        return;
    }
    let has_failed = |line: &Line| starts_with_any(&line.text, &["(fail) ", "✗ ", "# Unhandled error"]);
    // The list of failures at the end belongs to no file.
    let starts_section =
        |line: &Line| is_heading(line) || after_number(&line.text).is_some_and(|rest| rest.starts_with(" tests "));
    for section in lines.chunk_by_mut(|_, next| !starts_section(next)) {
        if is_heading(&section[0]) && !section.iter().any(has_failed) {
            fold_all(section, Reason::PassDetail);
        }
    }
}

fn is_heading(line: &Line) -> bool {
    line.text.ends_with(':') && contains_any(&line.text, &[".test.", ".spec.", "_test."])
}

/// From `Ran 12 tests across 3 files.`
fn tests_run(text: &str) -> Option<u64> {
    text.strip_prefix("Ran ")?.split_once(" tests across ")?.0.parse().ok()
}
