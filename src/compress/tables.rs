//! Tables within a log. Their rows are all of one shape, yet each is a fact of its own.

use super::line::Line;
use super::sniff;

const LEAST_CELLS: usize = 3;
/// Without headings, more rows than this are a log in columns.
const MOST_BARE_ROWS: usize = 60;

/// Keeps the rows of tables from being folded as similar lines.
pub fn protect(lines: &mut [Line]) {
    let is_part = |line: &Line| line.is_shown() && (is_rule(&line.text) || is_row(&line.text));
    let mut at = 0;
    while at < lines.len() {
        let length = lines[at..].iter().take_while(|line| is_part(line)).count();
        let table = &mut lines[at..at + length];
        let is_headings = |line: &Line| {
            !is_rule(&line.text) && cells(&line.text).all(|cell| !cell.starts_with(|c: char| c.is_ascii_digit()))
        };
        let is_small = length <= MOST_BARE_ROWS && !table.iter().any(|line| sniff::is_stamped(&line.text));
        let headings = table.iter().take(3).position(is_headings);
        if length > 1 && (is_small || headings.is_some_and(|at| !table[at + 1..].iter().all(is_headings))) {
            for line in table.iter_mut() {
                line.is_judged = true;
            }
        }
        at += length.max(1);
    }
}

fn is_row(text: &str) -> bool {
    cells(text).nth(LEAST_CELLS - 1).is_some()
}

fn cells(text: &str) -> impl Iterator<Item = &str> {
    text.split(['|', '│', '┃', '\t']).flat_map(|part| part.split("  ")).map(str::trim).filter(|cell| !cell.is_empty())
}

fn is_rule(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '-' | '=' | '+' | '|' | ':' | ' ' | '\u{2500}'..='\u{257F}'))
}
