//! pytest, also under xdist.

use foldhash::{HashMap, HashSet};

use crate::compress::line::{Line, Reason, contains_any, fold_all, starts_with_any};
use crate::compress::traits::hash;

const HEADER_STARTS: &[&str] =
    &["cachedir: ", "plugins: ", "configfile: ", "hypothesis profile ", "asyncio: ", "testpaths: "];
/// How many reports of one failure stay, once there are more than twice as many.
const KEPT_REPORTS: usize = 5;

pub fn recognises(text: &str) -> bool {
    section(text) == Some("test session starts") || passed_test(text).is_some()
}

pub fn apply(lines: &mut [Line]) {
    fold_like_failures(lines);
    let mut is_in_failures = false;
    let mut passed_elsewhere = HashSet::default();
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
        } else if let Some(test) = passed_test(text) {
            passed_elsewhere.extend(text.starts_with("[gw").then(|| test.to_owned()));
            line.fold_as(Reason::Pass);
        } else if is_row_of_passes(text) {
            line.fold_as(Reason::PassDetail);
        } else if starts_with_any(text, &["FAILED ", "ERROR "]) {
            line.pin();
        } else if starts_with_any(text, HEADER_STARTS) || text.starts_with("-- Docs: ") {
            line.fold_as(Reason::Boilerplate);
        }
    }
    // xdist also names each test as it starts. One that never ended stays.
    for line in lines.iter_mut().filter(|line| passed_elsewhere.contains(&*line.text)) {
        line.fold_as(Reason::PassDetail);
    }
}

/// One broken fixture or parametrised test fails many times over. The short summary still names every test.
fn fold_like_failures(lines: &mut [Line]) {
    let Some(summary) = lines.iter().rposition(|line| section(&line.text) == Some("short test summary info")) else {
        return;
    };
    let (mut reports, mut is_in_failures) = (Vec::new(), false);
    for part in lines[..summary].chunk_by_mut(|_, next| !next.text.starts_with("___") && section(&next.text).is_none())
    {
        match section(&part[0].text) {
            Some(title) => is_in_failures = holds_failures(title),
            None if is_in_failures => reports.push(part),
            None => {}
        }
    }
    if reports.len() <= 2 * KEPT_REPORTS {
        return;
    }
    let mut by_cause = HashMap::<Vec<u64>, Vec<&mut [Line]>>::default();
    for report in reports {
        by_cause.entry(report[1..].iter().map(likeness).collect()).or_default().push(report);
    }
    for like in by_cause.into_values().filter(|like| like.len() > 2 * KEPT_REPORTS) {
        like.into_iter().skip(KEPT_REPORTS).for_each(|report| fold_all(report, Reason::LikeFailure));
    }
}

/// Like reports fail at the same place, with messages that differ in numbers at most.
fn likeness(line: &Line) -> u64 {
    if line.text.starts_with("E ") {
        hash(&line.text.replace(|c: char| c.is_ascii_digit(), ""))
    } else if line.traits().has_location {
        hash(&line.text)
    } else {
        line.traits().shape
    }
}

fn holds_failures(title: &str) -> bool {
    matches!(title, "FAILURES" | "ERRORS")
}

/// The title of `===== title =====`.
fn section(text: &str) -> Option<&str> {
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
