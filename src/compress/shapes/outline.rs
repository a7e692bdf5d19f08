//! Tests listed by name alone, flat or indented under their groups, with a word only for those that did not pass.
//!
//! Any indented text looks like that. What proves it is the runner's tally: it counts as many tests as there are names.

use super::tally::{self, Count};
use super::test_list::fold_quoted;
use crate::compress::line::{Line, Reason, contains_any};

const LEAST_NAMES: usize = 12;
/// How far the count of names may be from the tally, as one part in this many.
const TOLERANCE: u64 = 8;
const MARKS: &[&str] = &["FAIL", "ERROR", "SKIP", "WARN", "Error: ", "Exception: ", "Traceback ("];

/// Folds the names of passes, and says whether there was such a list.
pub fn fold(lines: &mut [Line]) -> bool {
    let end = (LEAST_NAMES..lines.len()).find(|at| ends_list(&lines[*at])).unwrap_or(lines.len());
    let (list, rest) = lines.split_at_mut(end);
    let rows: Vec<usize> = (0..list.len()).filter(|at| list[*at].is_shown()).collect();
    if rows.len() < LEAST_NAMES {
        return false;
    }
    let lists_pending = rest.first().is_some_and(|line| line.text.starts_with("Pending"));
    let stays = marked_rows(list, &rows);
    let indent = |row: usize| rows.get(row).map_or(0, |at| list[*at].indent());
    // At the margin, only an identifier is a name, and not one that its test has printed something under.
    let is_identifier = |row: usize| rows.get(row).is_none_or(|at| !list[*at].text.contains([' ', '\t']));
    let is_name: Vec<bool> = (0..rows.len())
        .map(|row| {
            indent(row + 1) <= indent(row) && (indent(row) > 0 || (is_identifier(row) && is_identifier(row + 1)))
        })
        .collect();
    let names = (0..rows.len()).filter(|row| is_name[*row] && !stays[*row]).count();
    if names < LEAST_NAMES {
        return false;
    }
    let mut counts = rest.iter().filter(|line| line.indent() <= 2).flat_map(|line| tally::counts(&line.text));
    let is_near =
        |count: &Count| count.is_of_tests() && count.number.abs_diff(names as u64) <= count.number / TOLERANCE;
    let Some(count) = counts.find(is_near) else { return false };
    let passed = if count.noun == "steps" { Reason::PassedStep } else { Reason::Pass };
    // The indent of the nearest line below that stays. A line with less is a heading over it.
    let mut kept_indent = 0;
    let mut indent_below = 0;
    for (row, &at) in rows.iter().enumerate().rev() {
        let line = &mut list[at];
        let indent = line.indent();
        let is_print = indent == 0 && indent_below == 0 && !is_name[row];
        let is_pending = line.text.contains("PENDING");
        if stays[row] || indent < kept_indent || is_print || (is_pending && !lists_pending) {
            kept_indent = indent;
            line.is_judged = true;
        } else if is_pending {
            line.fold_as(Reason::Skip);
        } else {
            fold_quoted(line, if is_name[row] { passed } else { Reason::PassDetail });
        }
        indent_below = indent;
    }
    true
}

/// The heading of the reports, or the first line of the summary.
fn ends_list(line: &Line) -> bool {
    let opens_reports =
        ["Fail", "Pending", "Error"].iter().any(|start| line.text.starts_with(start)) && line.text.contains(':');
    line.is_shown()
        && line.indent() == 0
        && (opens_reports || line.text.starts_with("Finished in ") || is_summary(line))
}

fn is_summary(line: &Line) -> bool {
    (line.text.starts_with(|c: char| c.is_ascii_digit()) || line.text.starts_with("Ran "))
        && tally::is_tally(&line.text)
}

/// For each row, whether it has a mark of trouble, or belongs to a message that has one.
fn marked_rows(list: &[Line], rows: &[usize]) -> Vec<bool> {
    let mut stays = Vec::with_capacity(rows.len());
    // The least indent of the lines that belong to the last mark.
    let mut within = usize::MAX;
    for line in rows.iter().map(|at| &list[*at]) {
        let is_marked = contains_any(&line.text, MARKS) || line.is_red;
        if line.indent() < within {
            let is_after_name = line.text.ends_with(')');
            within = if is_marked { line.indent().max(1) + usize::from(is_after_name) } else { usize::MAX };
        }
        stays.push(is_marked || within != usize::MAX);
    }
    stays
}
