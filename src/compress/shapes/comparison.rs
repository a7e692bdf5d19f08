//! The two sides of a comparison. Their equal lines may fold, and the lines that differ never fold as similar.

use crate::compress::line::{Line, Reason, after_number, starts_with_any, unite};

/// How many equal lines stay on each side of a change.
const CONTEXT_LINES: usize = 5;
const SHORTEST_COMPARISON: usize = 35;
/// unittest names the first difference and any extra item before it compares.
const LONGEST_UNITTEST_OPENING: usize = 12;

/// What labels one side, in lower case.
const SIDES: &[&str] = &[
    "expected", "expect", "want", "wanted", "actual", "received", "got", "have", "but was", "but got", "left", "right",
    "observed", "obtained", "values",
];

/// Whether it gives one of two values: `Expected: 420`.
pub fn is_side(line: &Line) -> bool {
    let text = line.text.strip_prefix("E ").unwrap_or(&line.text).trim_start_matches([' ', '\t', '#', '│', '|']);
    let Some((label, _)) = text.get(..text.len().min(20)).and_then(|start| start.split_once([':', '='])) else {
        return false;
    };
    let label = label.trim_ascii_end().trim_end_matches(" value");
    SIDES.iter().any(|side| side.eq_ignore_ascii_case(label))
}

/// Makes each comparison stay or go whole, and keeps it from being folded as similar lines.
pub fn protect(lines: &mut [Line]) {
    let mut at = 0;
    while at < lines.len() {
        let length = compared_lines(&lines[at..]);
        if length > 0 && lines[at..at + length].iter().all(|line| line.unit.is_none()) {
            unite(lines, at..at + length);
            for line in &mut lines[at..at + length] {
                line.is_judged = true;
            }
        }
        at += length.max(1);
    }
}

/// The length of the comparison that `lines` start with: labelled values, removals and additions, or a hunk of `diff`.
fn compared_lines(lines: &[Line]) -> usize {
    let first = &lines[0];
    if !first.is_shown() {
        return 0;
    }
    let count =
        |from: usize, is_part: &dyn Fn(&Line) -> bool| from + lines[from..].iter().take_while(|it| is_part(it)).count();
    if is_side(first) {
        return count(1, &is_side);
    }
    if is_hunk_header(&first.text) {
        return count(1, &|line| line.text.starts_with(['<', '>']) || line.text == "---");
    }
    let has_sign =
        |line: &Line, sign: char| line.trimmed().strip_prefix(sign).is_some_and(|rest| !rest.starts_with(sign));
    let follows_same =
        |sign: char, other: char| has_sign(first, sign) && lines.get(1).is_some_and(|next| has_sign(next, other));
    if follows_same('-', '+') || follows_same('+', '-') { 2 } else { 0 }
}

/// `27,28c27,28`, as `diff` heads a hunk.
pub fn is_hunk_header(text: &str) -> bool {
    let after_range =
        |text| after_number(text).map(|rest: &str| rest.strip_prefix(',').and_then(after_number).unwrap_or(rest).len());
    let Some(left) = after_range(text) else { return false };
    text[text.len() - left..].strip_prefix(['a', 'c', 'd']).is_some_and(|rest| after_range(rest) == Some(0))
}

fn recognises(text: &str) -> bool {
    text.starts_with("E   ")
        || is_from_unittest(text)
        || starts_with_any(text.trim_ascii_start(), &["+ Received", "+ expected - actual", "+ actual - expected"])
}

/// Folds the equal lines of long comparisons, which may be thousands.
pub fn fold(lines: &mut [Line]) {
    let mut at = 0;
    while let Some(skipped) = lines[at..].iter().position(|line| line.is_shown() && recognises(&line.text)) {
        at += skipped;
        if lines[at].text.starts_with('E') {
            let end =
                at + lines[at..].iter().take_while(|line| line.text == "E" || line.text.starts_with("E ")).count();
            if let Some(opening) = pytest_opening(&lines[at..end]) {
                fold_equal_lines(&mut lines[at + opening + 1..end], "E");
            }
            at = end;
        } else if is_from_unittest(&lines[at].text) {
            let is_compared = |line: &Line| starts_with_any(&line.text, &["  ", "- ", "+ ", "? "]);
            let opening = lines[at..].iter().take(LONGEST_UNITTEST_OPENING).position(is_compared);
            let start = at + opening.unwrap_or(1);
            at = start + lines[start..].iter().take_while(|line| line.is_blank() || is_compared(line)).count();
            fold_equal_lines(&mut lines[start..at], "");
        } else {
            // A blank line follows the legend. Node puts none after the comparison, but goes on to a stack or a field.
            let start = lines.len().min(at + 2);
            let indent = lines[at].indent();
            let is_within =
                |line: &&Line| !line.is_blank() && line.indent() >= indent && !line.trimmed().starts_with("at ");
            at = start + lines[start..].iter().take_while(is_within).count();
            fold_equal_lines(&mut lines[start..at], "");
        }
    }
}

fn is_from_unittest(text: &str) -> bool {
    text.starts_with("AssertionError: ") && text.contains(" != ")
}

/// The line that a comparison follows. pytest marks any message with `E`, and most compare nothing.
fn pytest_opening(lines: &[Line]) -> Option<usize> {
    let says = |line: &Line, starts: &[&str]| starts_with_any(line.text[1..].trim_ascii_start(), starts);
    let compares = |line: &Line| {
        (says(line, &["assert ", "AssertionError: assert "]) && line.text.contains(" == "))
            || (says(line, &["AssertionError: "]) && line.text.contains(" != "))
    };
    lines.iter().position(|line| says(line, &["Full diff:"])).or_else(|| lines.iter().position(compares))
}

/// The signs of changes stand in one column, and an equal line starts to the right of it.
fn fold_equal_lines(lines: &mut [Line], margin: &str) {
    if lines.len() < SHORTEST_COMPARISON {
        return;
    }
    let start_of = |line: &Line| line.text[margin.len()..].find(|c: char| c != ' ').unwrap_or(usize::MAX);
    let has_sign = |line: &&Line| line.text[margin.len()..].trim_ascii_start().starts_with(['+', '-', '?']);
    let Some(column) = lines.iter().filter(has_sign).map(start_of).min() else { return };
    let changes: Vec<usize> = (0..lines.len()).filter(|at| start_of(&lines[*at]) <= column).collect();
    for at in 1..lines.len() - 1 {
        let nearest = changes.get(changes.partition_point(|change| change + CONTEXT_LINES < at));
        if nearest.is_none_or(|change| *change > at + CONTEXT_LINES) && !lines[at].is_kept_by_user {
            lines[at].fold.get_or_insert(Reason::Context);
            lines[at].is_quoted = true;
        }
    }
}
