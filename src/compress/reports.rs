//! The report of one failure: a line that names it, and the details below. Like reports fold.

use std::ops::Range;

use foldhash::HashMap;

use super::line::{Detail, Line, Reason, after_number, span_in, starts_with_any};
use super::tools::pytest;
use super::traits::{hash, hash_words, tokens};

/// Reports with the same details fold once there are this many.
const LEAST_COPIES: usize = 3;
/// How many reports that differ in their numbers stay, once there are more than twice as many.
const KEPT_VARIANTS: usize = 5;

pub struct Report {
    /// The lines that name the failure.
    pub name: Range<usize>,
    pub details: Range<usize>,
    /// What must be the same in a like report. In a traceback, that includes the exception.
    substance: Range<usize>,
    /// What folds in a like report: the name too, where the runner lists it elsewhere.
    foldable: Range<usize>,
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
    /// The details run up to a line that starts with one of these.
    Until(&'static [&'static str]),
}

pub fn find(lines: &[Line]) -> Vec<Report> {
    let shown = || lines.iter().filter(|line| line.is_shown());
    let mut listing_styles = None;
    let (mut reports, mut at) = (Vec::new(), 0);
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
        // A title of mocha's runs on to a line that ends with a colon.
        let name_lines = lines[at..].iter().take(6).take_while(|line| !line.is_blank());
        let is_numbered = after_number(lines[at].trimmed()).is_some();
        let start =
            at + 1 + name_lines.take_while(|_| is_numbered).position(|line| line.text.ends_with(':')).unwrap_or(0);
        // mocha does not indent the later lines of a message.
        let resumes =
            |next: usize| is_numbered && lines[next..].iter().take(4).any(|line| line.text.starts_with("      "));
        let opens_another = |next: usize| style_at(lines, next).is_some_and(|other| other != Style::Traceback);
        let ends = |next: &usize| opens_another(*next) || (style.ends_at(&lines[*next], &lines[at]) && !resumes(*next));
        let end = (start..lines.len()).find(|next| !lines[*next].is_blank() && ends(next)).unwrap_or(lines.len());
        let details = start..end;
        if style == Style::Traceback && end < lines.len() {
            let link = lines.get(end + 2).filter(|line| line.text.contains(" above exception"));
            let foldable = at..end + if link.is_some() { 3 } else { 1 };
            reports.push(Report { name: end..end + 1, details, substance: start..end + 1, foldable });
        } else if lines[start..end].iter().any(|line| !line.is_blank()) {
            let foldable = if listing_styles.contains(&Some(style)) { at..end } else { start..end };
            reports.push(Report { name: at..start, substance: details.clone(), details, foldable });
        }
        at = end;
    }
    reports
}

fn style_at(lines: &[Line], at: usize) -> Option<Style> {
    let line = Some(&lines[at]).filter(|line| line.is_shown())?;
    let (text, before) = (line.trimmed(), at.checked_sub(1).map_or("", |at| &lines[at].text));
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
        // TAP, go, node, Gradle, mocha and RSpec
        _ if starts_with_any(text, &["not ok ", "--- FAIL: ", "✖ "])
            || (text.ends_with(" FAILED") && text.contains(" > "))
            || (line.indent() == 2
                && before.is_empty()
                && after_number(text).is_some_and(|rest| rest.starts_with(") "))) =>
        {
            Style::Indented
        }
        _ => return None,
    })
}

impl Style {
    fn ends_at(self, line: &Line, title: &Line) -> bool {
        match self {
            Self::Pytest => pytest::section(&line.text).is_some() || line.text.starts_with("!!!!"),
            Self::Cargo => {
                line.text == "failures:" || line.text == "successes:" || line.text.starts_with("test result")
            }
            Self::Jest | Self::Traceback | Self::Indented => line.indent() <= title.indent(),
            Self::Until(starts) => starts_with_any(&line.text, starts),
        }
    }
}

/// One broken fixture or parametrised test fails many times over. Every name stays, here or in the runner's list.
pub fn fold_like(lines: &mut [Line]) {
    let reports = find(lines);
    if reports.len() < LEAST_COPIES {
        return;
    }
    for (likeness, least, kept) in
        [(cause as fn(&Line) -> u64, LEAST_COPIES, 1), (kind, 2 * KEPT_VARIANTS + 1, KEPT_VARIANTS)]
    {
        let mut groups = HashMap::<Vec<u64>, Vec<&Report>>::default();
        for report in reports.iter().filter(|report| lines[report.substance.clone()].iter().any(Line::is_shown)) {
            let details = lines[report.substance.clone()].iter().filter(|line| !line.is_blank());
            groups.entry(details.map(likeness).collect()).or_default().push(report);
        }
        for like in groups.into_values().filter(|like| like.len() >= least) {
            like[kept..].iter().for_each(|report| fold(lines, report, like[0]));
        }
    }
    for report in reports {
        lines[report.name].iter_mut().for_each(|line| line.is_judged = true);
    }
}

fn fold(lines: &mut [Line], report: &Report, model: &Report) {
    let model_ends = [model.substance.start, model.substance.end - 1].map(|at| lines[at].number);
    let folded: Vec<usize> = report.foldable.clone().filter(|at| !lines[*at].is_blank()).collect();
    for (position, at) in folded.into_iter().enumerate() {
        if !lines[at].is_kept_by_user {
            lines[at].fold = Some(Reason::LikeFailure);
            lines[at].detail = Some(Detail::CopyOf(model_ends[position.min(1)]).into());
            lines[at].is_quoted |= !report.substance.contains(&at);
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
