//! The report of one failure: a line that names it, and the details below. Like reports fold.

use std::ops::Range;

use foldhash::HashMap;

use super::place::Place;
use super::tally::is_tally;
use super::test_list::fold_quoted;
use super::verdict::{self, Verdict};
use crate::compress::line::{Detail, Line, Reason, after_number, contains_any, span_in, starts_with_any};
use crate::compress::tools::pytest;
use crate::compress::traits::{hash, hash_words, tokens};

/// Reports with the same details fold once there are this many.
const LEAST_COPIES: usize = 2;
/// How many reports that differ in their numbers stay, once there are more than twice as many.
const KEPT_VARIANTS: usize = 5;
/// What heads the reports of tests that did not fail.
const PENDING_WORDS: &[&str] = &["Pending", "skipped", "incomplete", "risky"];
/// Beside a failure, no more reports of pending tests than this stay.
const FEW_PENDING: usize = 3;

/// Where the parts of one report lie.
pub struct Report {
    /// The lines that name the failure.
    pub name: Range<usize>,
    pub details: Range<usize>,
    /// What must be the same in a like report. In a traceback, that includes the exception.
    substance: Range<usize>,
    /// What folds in a like report: the name too, where the runner lists it elsewhere.
    foldable: Range<usize>,
    /// It is known only by a verdict in a list of tests, and the runner may report the failure again below.
    pub is_in_list: bool,
    /// It is laid out as a failure is, but the test was skipped or is expected to fail.
    pub is_pending: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Pytest,
    Cargo,
    Jest,
    /// Python names the failure after its frames.
    Traceback,
    /// The details are indented under the title.
    Indented,
    /// `1) name`. The details run up to the next title or the tally.
    Numbered,
    /// A line of a list of tests. The details run up to the next such line.
    Listed,
    /// The details run up to a line that starts with one of these.
    Until(&'static [&'static str]),
}

pub fn find(lines: &[Line]) -> Vec<Report> {
    let shown = || lines.iter().filter(|line| line.is_shown());
    let mut listing_styles = None;
    let mut is_in_pending = false;
    let mut reports = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let Some(style) = style_at(lines, at) else {
            at += 1;
            continue;
        };
        let listing_styles = listing_styles.get_or_insert_with(|| {
            [
                shown().any(|line| pytest::starts_summary(&line.text)).then_some(Style::Pytest),
                shown().any(|line| line.text.starts_with("test result: FAILED")).then_some(Style::Cargo),
                shown().any(|line| line.trimmed().starts_with("✕ ")).then_some(Style::Jest),
            ]
        });
        let start = at + name_length(&lines[at..], style);
        let end = (start..lines.len()).find(|next| ends_report(lines, *next, at, style)).unwrap_or(lines.len());
        let details = start..end;
        if style == Style::Numbered {
            let heading = lines[..at].iter().rev().take(2).find(|line| line.indent() == 0 && line.text.contains(':'));
            if let Some(heading) = heading
                && lines[at].trimmed().starts_with("1) ")
            {
                is_in_pending = contains_any(&heading.text, PENDING_WORDS);
            }
        }
        let is_pending = style == Style::Numbered && (is_in_pending || lines[at].text.ends_with(") Skipped:"));
        let is_in_list = style == Style::Listed;
        if style == Style::Traceback && end < lines.len() {
            let link = lines.get(end + 2).filter(|line| line.text.contains(" above exception"));
            let foldable = at..end + if link.is_some() { 3 } else { 1 };
            reports.push(Report {
                name: end..end + 1,
                details,
                substance: start..end + 1,
                foldable,
                is_in_list,
                is_pending,
            });
        } else if lines[start..end].iter().any(|line| !line.is_blank() && !line.is_rule()) {
            let foldable = if listing_styles.contains(&Some(style)) { at..end } else { start..end };
            reports.push(Report {
                name: at..start,
                substance: details.clone(),
                details,
                foldable,
                is_in_list,
                is_pending,
            });
        }
        at = end;
    }
    reports
}

/// A numbered title may run on to a line that ends with a colon, or say only "Failure:" and leave the name to the next.
fn name_length(lines: &[Line], style: Style) -> usize {
    if style != Style::Numbered {
        return 1;
    }
    let is_bare = lines[0].text.ends_with(':') && lines[0].trimmed().split(' ').count() == 2;
    let mut title = lines.iter().take(6).take_while(|line| !line.is_blank()).enumerate();
    let is_label = |line: &Line| !line.trimmed().contains(' ') && lines[0].indent() == 0;
    let last = title.find(|(at, line)| line.text.ends_with(':') && !(is_bare && *at == 0) && !is_label(line));
    last.map_or(1, |(at, _)| at + 1)
}

/// Whether the line at `next` is past the report whose title is at `title`.
fn ends_report(lines: &[Line], next: usize, title: usize, style: Style) -> bool {
    let line = &lines[next];
    let follows_blank = lines[next - 1].is_blank();
    if line.is_blank() {
        return style == Style::Listed && next == title + 1;
    }
    let opens_another = match style_at(lines, next) {
        None | Some(Style::Traceback) => false,
        // The steps of a scenario have verdicts of their own, and so does a report's last line.
        Some(Style::Listed | Style::Indented) if style == Style::Numbered => false,
        Some(Style::Listed) => style == Style::Listed,
        Some(_) => true,
    };
    let is_outside = line.indent() <= lines[title].indent();
    opens_another
        || match style {
            Style::Pytest => pytest::section(&line.text).is_some() || line.text.starts_with("!!!!"),
            Style::Cargo => {
                line.text == "failures:" || line.text == "successes:" || line.text.starts_with("test result")
            }
            Style::Jest | Style::Traceback | Style::Indented => is_outside,
            Style::Numbered => follows_blank && is_outside && ends_section(lines, next),
            Style::Listed => {
                let is_indented = lines[title + 1].indent() > lines[title].indent();
                (is_indented && is_outside)
                    || line.fold.is_some_and(Reason::is_routine)
                    || (is_outside && (Verdict::of(line).is_some() || is_tally(&line.text)))
                    || (follows_blank && is_outside && ends_section(lines, next))
            }
            Style::Until(starts) => starts_with_any(&line.text, starts),
        }
}

/// Whether the paragraph at `at` is a runner's heading or summary.
fn ends_section(lines: &[Line], at: usize) -> bool {
    let text = &*lines[at].text;
    let is_heading = text.contains("ail") && text.ends_with(':') && lines.get(at + 1).is_some_and(Line::is_blank);
    is_heading || text == "--" || lines[at..].iter().take(2).any(|line| is_tally(&line.text))
}

/// `1) name`, at the start of a paragraph or under a heading.
fn is_numbered_title(line: &Line, before: &str) -> bool {
    let opens_paragraph = before.is_empty() || (before.ends_with(':') && !before.starts_with(' '));
    opens_paragraph && line.indent() <= 2 && after_number(line.trimmed()).is_some_and(|rest| rest.starts_with(") "))
}

fn style_at(lines: &[Line], at: usize) -> Option<Style> {
    let line = Some(&lines[at]).filter(|line| line.is_shown())?;
    let text = line.trimmed();
    let before = at.checked_sub(1).map_or("", |at| &lines[at].text);
    Some(match text {
        _ if pytest::is_report_title(&line.text) => Style::Pytest,
        _ if line.text.starts_with("---- ") && text.ends_with(" stdout ----") => Style::Cargo,
        _ if line.text.starts_with("  ● ") && text != "● Console" => Style::Jest,
        // unittest, vitest, dotnet, GoogleTest, go -v, nextest and Maven
        _ if before.starts_with("=====") && starts_with_any(text, &["FAIL: ", "ERROR: "]) => {
            Style::Until(&["=====", "Ran "])
        }
        _ if line.text.starts_with(" FAIL  ") => Style::Until(&["⎯⎯", " Test Files "]),
        _ if line.text.starts_with("  Failed ") && text.ends_with("s]") => {
            Style::Until(&["  Passed ", "  Skipped ", "Failed!", "Test Run ", "Total tests"])
        }
        _ if text.starts_with("[ RUN      ] ") => Style::Until(&["[  ", "[--", "[=="]),
        _ if starts_with_any(text, &["=== RUN ", "=== CONT ", "=== NAME "]) => {
            Style::Until(&["=== ", "--- ", "    --- ", "FAIL", "PASS", "ok ", "panic: "])
        }
        _ if line.text.starts_with("        FAIL [") => Style::Until(&["        PASS [", "     Summary [", "error: "]),
        _ if text.ends_with("<<< FAILURE!") || text.ends_with("<<< ERROR!") => Style::Until(&["[INFO]", "[ERROR]"]),
        "Traceback (most recent call last):" => Style::Traceback,
        // TAP, go, node and Gradle
        _ if starts_with_any(text, &["not ok ", "--- FAIL: ", "✖ "])
            || (text.ends_with(" FAILED") && text.contains(" > ")) =>
        {
            Style::Indented
        }
        _ if is_numbered_title(line, before) => Style::Numbered,
        _ if line.unit.is_none()
            && verdict::split(line).is_some_and(|(it, name)| it == Verdict::Fail && !name.is_empty()) =>
        {
            Style::Listed
        }
        _ => return None,
    })
}

/// One broken fixture or parametrised test fails many times over. Every name stays, here or in the runner's list.
pub fn fold(lines: &mut [Line]) {
    let (pending, reports): (Vec<Report>, Vec<Report>) = find(lines).into_iter().partition(|report| report.is_pending);
    if pending.len() > FEW_PENDING && !reports.is_empty() {
        for report in pending {
            lines[report.name.start].fold_as(Reason::Skip);
            for line in &mut lines[report.name.start + 1..report.details.end] {
                fold_quoted(line, Reason::PassDetail);
            }
        }
    }
    fold_alike(lines, &reports, cause, LEAST_COPIES, 1);
    fold_alike(lines, &reports, kind, 2 * KEPT_VARIANTS + 1, KEPT_VARIANTS);
    for report in reports {
        for line in &mut lines[report.name] {
            line.is_judged = true;
            line.names_failure = true;
        }
    }
}

/// Of each group of at least `least` reports whose lines have the same `likeness`, folds all but `kept`.
fn fold_alike(lines: &mut [Line], reports: &[Report], likeness: fn(&Line) -> u64, least: usize, kept: usize) {
    if reports.len() < least {
        return;
    }
    let mut groups = HashMap::<Vec<u64>, Vec<&Report>>::default();
    for report in reports.iter().filter(|report| lines[report.substance.clone()].iter().any(Line::is_shown)) {
        let key = telling_lines(&lines[report.substance.clone()]).map(likeness).collect();
        groups.entry(key).or_default().push(report);
    }
    for like in groups.into_values().filter(|like| like.len() >= least) {
        for report in &like[kept..] {
            fold_report(lines, report, like[0]);
        }
    }
}

/// The lines that say what went wrong. Each test reaches one fault by its own way, so only its first frame counts.
fn telling_lines<'a, 'b>(details: &'a [Line<'b>]) -> impl Iterator<Item = &'a Line<'b>> {
    let mut own_frames = 0;
    details.iter().filter(move |line| {
        let is_frame = is_frame(line);
        own_frames += usize::from(is_frame && !super::frames::is_in_library(&line.text));
        !line.is_blank() && !line.is_rule() && (!is_frame || own_frames <= 1)
    })
}

/// A line of a stack that lists the innermost frame first.
fn is_frame(line: &Line) -> bool {
    let text = line.text.trim_start_matches([' ', '\t', '│', '#']);
    text.starts_with("at ") || Place::split(text).is_some_and(|(_, rest)| rest.is_empty() || rest.starts_with(":in "))
}

fn fold_report(lines: &mut [Line], report: &Report, model: &Report) {
    let mut detail = Some(Detail::LikeReport(lines[model.name.start].number).into());
    for at in report.foldable.clone() {
        let line = &mut lines[at];
        if !line.is_blank() && !line.is_kept_by_user {
            line.fold = Some(Reason::LikeFailure);
            line.detail = detail.take();
            line.is_quoted |= !report.substance.contains(&at);
        }
    }
}

/// pytest opens a report with the test's arguments, which its name tells too.
fn cause(line: &Line) -> u64 {
    let is_argument = line.text.split_once(" = ").is_some_and(|(name, _)| !name.contains(' '));
    if is_argument { line.traits().shape } else { lasting_text(line) }
}

/// Reports of a kind fail at the same place, with messages that differ in numbers at most.
fn kind(line: &Line) -> u64 {
    if line.traits().has_location && !line.text.contains(": ") || line.text.ends_with("Error") {
        lasting_text(line)
    } else if line.text.starts_with("E ") || line.traits().is_failure() {
        hash(&line.text.replace(|c: char| c.is_ascii_digit(), ""))
    } else {
        cause(line)
    }
}

/// A key for a line's text without what changes from run to run: addresses, clocks, threads and workers.
pub fn lasting_text(line: &Line) -> u64 {
    let text = line.text.split_once(" panicked at ").map_or(&*line.text, |(_, place)| place);
    if starts_with_any(line.trimmed(), &["duration_ms: ", "[gw"]) {
        return 0;
    }
    let is_passing = |token: &&str| {
        (token.starts_with("0x") && token.len() > "0xffffffff".len())
            || (token.starts_with(|c: char| c.is_ascii_digit()) && token.matches(':').count() == 2)
    };
    let mut from = 0;
    let mut parts: Vec<&str> = Vec::new();
    for span in tokens(text).filter(is_passing).map(|token| span_in(text, token)) {
        parts.push(&text[std::mem::replace(&mut from, span.end)..span.start]);
    }
    parts.push(&text[from..]);
    hash_words(0, parts)
}
