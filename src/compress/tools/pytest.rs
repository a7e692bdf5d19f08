//! pytest, also under xdist.

use foldhash::{HashMap, HashSet};

use crate::compress::line::{Line, Reason, contains_any, fold_all, starts_with_any};
use crate::compress::traits::{hash_words, is_variable, unquoted_tokens};

const HEADER_STARTS: &[&str] =
    &["cachedir: ", "plugins: ", "configfile: ", "hypothesis profile ", "asyncio: ", "testpaths: "];
/// How many warnings of one kind stay in their summary, and how many of the tests that gave each.
const KEPT_WARNINGS: usize = 2;

pub fn recognises(text: &str) -> bool {
    section(text) == Some("test session starts") || passed_test(text).is_some()
}

pub fn apply(lines: &mut [Line]) {
    for part in lines.chunk_by_mut(|_, next| section(&next.text).is_none()) {
        if section(&part[0].text).is_some_and(|title| title.starts_with("warnings summary")) {
            fold_like_warnings(&mut part[1..]);
        }
    }
    fold_messages_in_summary(lines);
    let mut is_in_failures = false;
    let mut is_captured = false;
    let mut ended_in_workers = HashSet::default();
    for line in lines.iter_mut() {
        let text = &*line.text;
        if let Some(title) = section(text) {
            is_in_failures = holds_failures(title);
            if contains_any(title, &[" passed", " failed", " error"]) {
                line.pin();
            }
        } else if is_in_failures {
            // A failing test may print anything, even lines that look like passes.
            if starts_with_any(text, &["E ", "> ", "___"]) || passed_test(text).is_some() {
                line.pin();
            }
            is_captured = line.text.contains("- Captured ") || (is_captured && !is_report_title(&line.text));
            line.is_judged |= !is_captured;
        } else if let Some(test) = passed_test(text) {
            ended_in_workers.extend(text.starts_with("[gw").then(|| test.to_owned()));
            line.fold_as(Reason::Pass);
        } else if let Some((_, test)) = text.strip_prefix("[gw").and_then(|rest| rest.split_once("] FAILED ")) {
            ended_in_workers.insert(test.to_owned());
        } else if is_row_of_passes(text) {
            line.fold_as(Reason::PassDetail);
        } else if starts_with_any(text, &["FAILED ", "ERROR "]) {
            line.pin();
        } else if starts_with_any(text, HEADER_STARTS) || text.starts_with("-- Docs: ") {
            line.fold_as(Reason::Boilerplate);
        }
    }
    // xdist also names each test as it starts. One that never ended stays.
    for line in lines.iter_mut().filter(|line| ended_in_workers.contains(&*line.text)) {
        line.fold_as(Reason::PassDetail);
    }
}

/// Each entry lists tests or files, then indents the warning and its source.
fn fold_like_warnings(lines: &mut [Line]) {
    let mut shown = HashMap::<u64, usize>::default();
    for entry in lines.split_mut(Line::is_blank) {
        let Some(at) = entry.iter().position(|line| line.indent() > 0) else { continue };
        let message = entry[at].text.split_once(": ").map_or("", |(_, message)| message);
        let count = shown.entry(hash_words(0, unquoted_tokens(message).filter(|word| !is_variable(word)))).or_default();
        *count += 1;
        let folded = if *count > KEPT_WARNINGS { 0..entry.len() } else { at.min(KEPT_WARNINGS)..at };
        fold_all(&mut entry[folded], Reason::Finding);
    }
}

/// With `-vv`, or in CI, the short summary prints the whole message of each failure a second time.
fn fold_messages_in_summary(lines: &mut [Line]) {
    let Some(at) = lines.iter().rposition(|line| starts_summary(&line.text)) else { return };
    let (reports, summary) = lines.split_at_mut(at);
    let reported: HashSet<&str> =
        reports.iter().filter_map(|line| line.text.strip_prefix("E ")).map(str::trim).collect();
    for line in summary.iter_mut().filter(|line| reported.contains(line.text.trim())) {
        line.fold_as(Reason::Repeat);
        line.is_quoted = true;
    }
}

pub fn starts_summary(text: &str) -> bool {
    section(text) == Some("short test summary info")
}

/// `____ test_name ____`. A long name leaves one underscore on each side, and `_ _ _` divides two frames.
pub fn is_report_title(text: &str) -> bool {
    text.starts_with('_')
        && text.ends_with('_')
        && text.trim_matches('_').starts_with(' ')
        && !text.starts_with("_ _")
        && !text.contains(" coverage: ")
}

fn holds_failures(title: &str) -> bool {
    matches!(title, "FAILURES" | "ERRORS")
}

/// The title of `===== title =====`.
pub fn section(text: &str) -> Option<&str> {
    (text.starts_with("==") && text.ends_with("==")).then(|| text.trim_matches(['=', ' ']))
}

fn passed_test(text: &str) -> Option<&str> {
    let text = without_percentage(text);
    let test = match text.strip_suffix(" PASSED") {
        Some(test) => test,
        None if text.starts_with("[gw") => text.split_once("] PASSED ")?.1,
        None => text.strip_prefix("PASSED ")?,
    };
    test.contains("::").then_some(test)
}

/// `tests/test_a.py ....s..  [ 40%]`
fn is_row_of_passes(text: &str) -> bool {
    let row = without_percentage(text);
    let marks = row.split_once(".py ").map_or(row, |(_, marks)| marks);
    marks.contains('.') && marks.bytes().all(|mark| b".sx".contains(&mark)) && (row.len() < text.len() || row != marks)
}

fn without_percentage(text: &str) -> &str {
    text.strip_suffix("%]").and_then(|rest| rest.rsplit_once('[')).map_or(text, |(before, _)| before.trim_ascii_end())
}
