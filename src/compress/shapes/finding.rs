//! What a compiler or linter found: a place, a message, and often a severity, a rule and quoted source.

use std::ops::Range;

use foldhash::HashMap;

use super::label::{Severity, closing_rule, count_plain_words, rule_of};
use super::place::{Place, file_in};
use super::verdict::Verdict;
use crate::compress::line::{Line, after_number, contains_any, starts_with_any};

/// How far a block's place may be from its message, or a line of source from the carets under it.
const NEAR_LINES: usize = 5;
/// What a C compiler says about the finding that follows.
const LEAD_INS: &[&str] = &[
    ": In function ",
    ": In member function ",
    ": In instantiation of ",
    ": At top level",
    ": In constructor ",
    ":   required from ",
    ":   recursively required ",
];

#[derive(Debug)]
pub struct Finding<'a> {
    pub place: Place<'a>,
    pub message: &'a str,
    /// `None` where the tool gives none.
    pub severity: Option<Severity>,
    pub rule: Option<&'a str>,
    /// The index of its first line, without what leads up to it.
    pub title: usize,
    /// The lines below those that give its place and message: quoted source, notes and advice.
    pub details: Range<usize>,
    /// The index of the first line that leads up to it.
    pub start: usize,
    /// The index of the line above it that names its file.
    pub heading: Option<usize>,
    /// A test printed it as it failed, so it belongs to that test's report.
    pub is_from_test: bool,
}

/// The findings that start at a line which `is_open`, in their order.
pub fn find<'a>(lines: &'a [Line], is_open: impl Fn(&Line) -> bool) -> Vec<Finding<'a>> {
    let mut findings: Vec<Finding> = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let found = if is_open(&lines[at]) { Finding::at(lines, at, findings.last()) } else { None };
        let Some(mut finding) = found.filter(|finding| finding.severity != Some(Severity::Note)) else {
            at += 1;
            continue;
        };
        let floor = findings.last().map_or(0, |last| last.details.end);
        finding.start = at - lines[floor..at].iter().rev().take_while(|line| is_lead_in(&line.text)).count();
        if finding.heading.is_none() {
            finding.heading = heading_over(lines, &finding, findings.last());
        }
        at = finding.details.end;
        findings.push(finding);
    }
    take_in_closing_paragraphs(lines, &mut findings);
    findings
}

impl<'a> Finding<'a> {
    fn new(place: Place<'a>, message: &'a str, title: usize, details: Range<usize>) -> Self {
        let severity = Severity::of(message);
        let rule = rule_of(message);
        Self { place, message, severity, rule, title, details, start: title, heading: None, is_from_test: false }
    }

    fn at(lines: &'a [Line], at: usize, previous: Option<&Self>) -> Option<Self> {
        if lines[at].is_blank() {
            return None;
        }
        Self::above_its_place(lines, at)
            .or_else(|| Self::below_its_place(lines, at))
            .or_else(|| Self::on_one_line(lines, at))
            .or_else(|| Self::row(lines, at, previous))
            .or_else(|| Self::below_its_source(lines, at, previous))
    }

    /// The message, and its place on a line below, as rustc prints it.
    fn above_its_place(lines: &'a [Line], at: usize) -> Option<Self> {
        let message = lines[at].trimmed().trim_start_matches(['>', ' ']);
        let (place, place_at) = match Place::behind_pointer(lines.get(at + 1)?.trimmed()) {
            Some(place) => (place, at + 1),
            None => place_in_paragraph(lines, at, message)?,
        };
        let continues = |line: &&Line| !line.is_blank() && !line.is_rule() && (line.indent() > 0 || is_snippet(line));
        let end = place_at + 1 + lines[place_at + 1..].iter().take_while(continues).count();
        let mut finding = Self::new(place, message, at, place_at + 1..end);
        finding.severity = finding.severity.or_else(|| lines[at..place_at].iter().find_map(severity_field));
        Some(finding)
    }

    /// A place on a line of its own, or with labels alone, and the message somewhere below, as ShellCheck prints it.
    fn below_its_place(lines: &'a [Line], at: usize) -> Option<Self> {
        let text = &*lines[at].text;
        let (place, labels) = match Place::alone(text) {
            Some(place) => (place, ""),
            None => {
                split_line(text).filter(|(place, labels)| place.column.is_some() && count_plain_words(labels) == 0)?
            }
        };
        let continues = |next: &usize| {
            let follows_blank = lines[next - 1].is_blank() && !lines[*next].is_blank();
            let starts_another = lines[*next].indent() == 0
                && Place::split(&lines[*next].text)
                    .map(|(place, _)| place)
                    .or(Place::alone(&lines[*next].text))
                    .is_some();
            !starts_another && (!follows_blank || lines[*next].indent() >= 2)
        };
        let end = at + 1 + (at + 1..lines.len()).take_while(continues).count();
        let below = lines[at + 1..end].iter().take(NEAR_LINES).filter(|line| !line.is_blank() && !line.has_gutter());
        let mut messages = below.map(|line| line.trimmed().trim_start_matches(['^', '-', '~', ' ']));
        let message = messages.find(|message| !labels.is_empty() || is_labelled(message))?;
        let mut finding = Self::new(place, message, at, at + 1..end);
        finding.severity = Severity::of(labels).or(finding.severity);
        finding.rule = rule_of(labels).or(finding.rule);
        if let Some((sign, rest)) = message.split_once(' ').filter(|(sign, _)| sign.chars().count() == 1) {
            finding.severity = finding.severity.or((sign == "i").then_some(Severity::Advice));
            finding.message = if sign == "A" { message } else { rest };
        }
        Some(finding)
    }

    /// `file:line:column: error: message`, as gcc prints it.
    fn on_one_line(lines: &'a [Line], at: usize) -> Option<Self> {
        let line = &lines[at];
        if let Some((_, place)) = line.text.split_once(" panicked at ") {
            let message = lines.get(at + 1).map_or("", Line::trimmed);
            let finding = Self::new(Place::split(place)?.0, message, at, at + 1..at + 1);
            return Some(Self { severity: Some(Severity::Error), is_from_test: true, ..finding });
        }
        let (level, text) = split_level(line.trimmed());
        let (place, message) =
            split_line(text).or_else(|| split_loose_place(text)).or_else(|| split_closing_place(line))?;
        let mut finding = Self::new(place, message, at, at + 1..at + 1);
        finding.severity = level.or(finding.severity);
        if starts_with_any(message, &["required ", "recursively ", "in "]) {
            finding.severity = Some(Severity::Note);
        }
        // Without a column or a label it is a frame, a match or a line of a log, unless a test printed it.
        if place.column.is_none() {
            let is_labelled = finding.severity.is_some() || finding.rule.is_some();
            let has_verdict = message.ends_with("Error") || place.file.ends_with("_test.go");
            if !is_labelled && !has_verdict {
                return None;
            }
            finding.is_from_test = !is_labelled || (line.indent() > 0 && finding.severity.is_none());
        }
        finding.is_from_test |= message.starts_with('›');
        if !finding.is_from_test && finding.severity != Some(Severity::Note) {
            finding.details.end = quoted_duplicate_end(lines, at).unwrap_or_else(|| details_end(lines, at));
        }
        (!message.is_empty()).then_some(finding)
    }

    /// `line:column  error  message` under the name of a file, as ESLint prints it. A long message may wrap.
    fn row(lines: &'a [Line], at: usize, previous: Option<&Self>) -> Option<Self> {
        let (place, message) = split_row(&lines[at])?;
        let wraps = |line: &&Line| line.indent() > lines[at].indent() && split_row(line).is_none();
        let end = at + 1 + lines[at + 1..].iter().take_while(wraps).count();
        let mut finding = Self::new(place, message, at, at + 1..end);
        finding.rule = finding.rule.or_else(|| closing_rule(&lines[end - 1].text));
        finding.take_heading(lines, previous);
        (finding.heading.is_some() || finding.severity.is_some()).then_some(finding)
    }

    /// A numbered line of source under the name of a file, and the message beside the carets below it.
    fn below_its_source(lines: &'a [Line], at: usize, previous: Option<&Self>) -> Option<Self> {
        let carets = lines.get(at + 1).filter(|next| next.trimmed().starts_with('^'))?;
        let (place, rest) = Place::of_row(lines[at].trimmed().trim_start_matches('L'))?;
        let message = carets.trimmed().trim_start_matches(['^', '~', ' ']);
        let mut finding = Self::new(place, message, at, at + 1..at + 2);
        finding.take_heading(lines, previous);
        (rest.trim_ascii_start().starts_with('|') && finding.rule.is_some() && finding.heading.is_some())
            .then_some(finding)
    }

    /// Takes its file from the finding right above it, or else from a line just above.
    fn take_heading(&mut self, lines: &'a [Line], previous: Option<&Self>) {
        let at = self.title;
        self.heading = match previous {
            Some(previous) if lines[previous.details.end..at].iter().all(Line::is_blank) => previous.heading,
            _ => (at.saturating_sub(NEAR_LINES)..at).rfind(|above| {
                let line = &lines[*above];
                line.indent() < lines[at].indent().max(2) && !line.is_rule() && file_in(line.trimmed()).is_some()
            }),
        };
        self.place.file = self.heading.and_then(|heading| file_in(lines[heading].trimmed())).unwrap_or_default();
    }

    /// Its first lines, which make no sense apart: the message, the place, and the source that they are about.
    pub fn core(&self, lines: &[Line]) -> Range<usize> {
        let is_source = |at: &usize| !starts_finding(&lines[*at]) && !is_lead_in(&lines[*at].text);
        let near: Vec<usize> = self.details.clone().take(NEAR_LINES).take_while(is_source).collect();
        let last = near.iter().find(|at| has_carets(&lines[**at])).or(near.last());
        self.title..last.map_or(self.details.start, |last| last + 1)
    }
}

/// A field that gives the place of the labelled `message`, which opens a paragraph at `at`.
fn place_in_paragraph<'a>(lines: &'a [Line], at: usize, message: &str) -> Option<(Place<'a>, usize)> {
    let opens_paragraph =
        lines[..at].last().is_none_or(|line| line.is_blank() || line.is_rule() || line.text.ends_with(':'));
    if !opens_paragraph || !is_labelled(message) || Place::split(message).is_some() {
        return None;
    }
    let mut below = (at + 1..lines.len()).take(NEAR_LINES).take_while(|next| lines[*next].indent() > 0);
    below.find_map(|next| {
        let text = lines[next].trimmed();
        // A place with no word before it is a frame.
        let is_field = text.contains(' ');
        let place = Place::behind_pointer(text).or_else(|| if is_field { Place::alone(text) } else { None })?;
        Some((place, next))
    })
}

fn is_labelled(message: &str) -> bool {
    Severity::of(message).is_some() || rule_of(message).is_some()
}

/// From `Severity: High`.
fn severity_field(line: &Line) -> Option<Severity> {
    match line.trimmed().strip_prefix("Severity: ")?.split(' ').next()? {
        "High" | "HIGH" => Some(Severity::Error),
        "Medium" | "MEDIUM" => Some(Severity::Warning),
        "Low" | "LOW" => Some(Severity::Advice),
        word => Severity::named(word),
    }
}

/// The severity that some tools put before the place, as in `[ERROR] `, `w: ` or `Warning 8 in `, and the rest.
fn split_level(text: &str) -> (Option<Severity>, &str) {
    let Some((first, rest)) = text.split_once(' ') else { return (None, text) };
    match Severity::of(&text[..=first.len()]) {
        Some(level) if !first.contains('.') => {
            let rest = rest.trim_ascii_start();
            (Some(level), after_number(rest).unwrap_or(rest).trim_ascii_start().strip_prefix("in ").unwrap_or(rest))
        }
        _ => (None, text),
    }
}

/// The place that opens a line, and the message after it.
fn split_line(text: &str) -> Option<(Place<'_>, &str)> {
    let (place, rest) = Place::split(text)?;
    let rest = rest.strip_prefix([':', ' ', ','])?;
    // A third number makes it a time of day. A search puts no space before the text of a match.
    if after_number(rest).is_some()
        || (place.column.is_none() && text.contains(&format!(":{}:", place.line)) && !rest.starts_with(' '))
    {
        return None;
    }
    Some((place, rest.trim_start_matches([' ', '-'])))
}

/// `file:anything: WARNING: message [rule]`, where a tool names a part of a file in words. Its line is 0.
fn split_loose_place(text: &str) -> Option<(Place<'_>, &str)> {
    closing_rule(text)?;
    let (file, _) = text.split_once(':')?;
    let message = text.match_indices(": ").map(|(at, _)| &text[at + 2..]).find(|rest| Severity::of(rest).is_some())?;
    (!file.contains(' ') && file.contains('.')).then_some((Place { file, line: 0, column: None }, message))
}

/// `message at file line 1, column 2`. A place without a column is more likely that of a call or a frame.
fn split_closing_place<'a>(line: &'a Line) -> Option<(Place<'a>, &'a str)> {
    let (mut message, rest) = line.text.rsplit_once(" at ")?;
    let place = match message.split_once(": ") {
        // The file may come first instead.
        Some((file, after_file)) if rest.starts_with("line ") => {
            message = after_file;
            Place { file: file_in(file)?, ..Place::of_row(rest)?.0 }
        }
        _ => Place::split(rest)?.0,
    };
    let is_finding = line.indent() == 0 && place.column.is_some() && Verdict::of(line).is_none();
    is_finding.then_some((place, message))
}

fn split_row<'a>(line: &'a Line) -> Option<(Place<'a>, &'a str)> {
    let (place, rest) = Place::of_row(line.trimmed())?;
    let message = rest.trim_start_matches([' ', '|', ':', '-', ',']);
    let is_set_off = rest.starts_with("  ") || starts_with_any(rest, &[" | ", ": ", " - "]);
    let is_row = match place.column {
        Some(_) => is_labelled(message) || (line.indent() > 0 && rest.starts_with("  ") && line.text.contains(':')),
        // A numbered line of source may start with any word, but not in capitals and a cell of its own.
        None => message
            .split(['|', ':'])
            .next()
            .is_some_and(|cell| Severity::named(cell.trim()).is_some() && cell.starts_with(char::is_uppercase)),
    };
    (is_set_off && is_row).then_some((place, message))
}

/// Where the details of the one-line finding at `at` end.
fn details_end(lines: &[Line], at: usize) -> usize {
    let near = (at + 1..lines.len()).take(NEAR_LINES);
    let carets = near.take_while(|next| !starts_finding(&lines[*next])).find(|next| has_carets(&lines[*next]));
    let first = carets.map_or(at + 1, |carets| carets + 1);
    (first..lines.len()).find(|next| !is_detail(lines, *next, lines[at].indent())).unwrap_or(lines.len())
}

fn starts_finding(line: &Line) -> bool {
    split_line(split_level(line.trimmed()).1).is_some()
}

fn is_detail(lines: &[Line], at: usize, indent: usize) -> bool {
    let line = &lines[at];
    if line.text.starts_with("In file included from ") {
        return lines.get(at + 1).is_some_and(|next| next.text.contains(": note: "));
    }
    if line.is_blank() || is_lead_in(&line.text) {
        return false;
    }
    match split_line(split_level(line.trimmed()).1) {
        Some((_, message)) => Severity::of(message) == Some(Severity::Note) || message.starts_with("in "),
        // The source of a note is not indented either.
        None if has_carets(line) || lines.get(at + 1).is_some_and(has_carets) => true,
        None => line.indent() > indent && !starts_with_any(line.trimmed(), &["CC ", "CXX "]),
    }
}

/// Whether it marks part of the line of source above it.
pub fn has_carets(line: &Line) -> bool {
    let marks = line.text.trim_start_matches([' ', '\t', '|', '│']);
    marks.starts_with('^')
        || (marks.starts_with('~') && marks.split(' ').next().is_some_and(|it| it.trim_matches(['~', '^']).is_empty()))
}

fn is_snippet(line: &Line) -> bool {
    let after_gutter = line.text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    after_gutter.starts_with(['|', '│', '=', '^', '~', '\t'])
        || starts_with_any(after_gutter, &["- ", "+ ", "help: ", "note: ", "info: ", "...", "--> ", "::: "])
        || matches!(after_gutter, "-" | "+" | "")
}

fn is_lead_in(text: &str) -> bool {
    starts_with_any(text, &["In file included from ", "                 from "]) || contains_any(text, LEAD_INS)
}

/// pylint and golangci-lint follow a finding of duplicate code with that code, blank lines and all.
pub fn quotes_duplicate(text: &str) -> bool {
    text.contains(": R0801: ") || text.ends_with(" (dupl)")
}

fn quoted_duplicate_end(lines: &[Line], at: usize) -> Option<usize> {
    if !quotes_duplicate(&lines[at].text) {
        return None;
    }
    let next =
        (at + 1..lines.len()).find(|next| starts_finding(&lines[*next]) || lines[*next].text.ends_with(" issues:"));
    let last = (at + 1..next.unwrap_or(lines.len())).find(|next| lines[*next].text.ends_with("(duplicate-code)"));
    last.map(|last| last + 1).or(next)
}

/// The line that heads the findings of one file, although each names the file too.
fn heading_over(lines: &[Line], finding: &Finding, previous: Option<&Finding>) -> Option<usize> {
    let floor = previous.map_or(0, |previous| previous.details.end);
    let Some(above) = (floor..finding.start).rfind(|at| !lines[*at].is_blank()) else {
        return previous.filter(|previous| previous.place.file == finding.place.file)?.heading;
    };
    let names_file = lines[above].indent() < lines[finding.title].indent()
        && !finding.place.file.is_empty()
        && lines[above].text.contains(finding.place.file);
    (names_file || lines[above].text.starts_with("************* Module ")).then_some(above)
}

/// A paragraph that opens in the same words after several findings, such as "Did you mean:", is part of each.
fn take_in_closing_paragraphs(lines: &[Line], findings: &mut [Finding]) {
    let limits: Vec<usize> = findings.iter().skip(1).map(|next| next.start).chain([lines.len()]).collect();
    let opening = |finding: &Finding, limit: usize| {
        let at = (finding.details.end..limit).find(|at| !lines[*at].is_blank())?;
        (lines[at - 1].is_blank() && lines[at].text.ends_with(':') && !lines[at].text.contains('.')).then_some(at)
    };
    let openings: Vec<Option<usize>> = findings.iter().zip(&limits).map(|(it, limit)| opening(it, *limit)).collect();
    let mut counts = HashMap::<&str, usize>::default();
    for at in openings.iter().flatten() {
        *counts.entry(&lines[*at].text).or_default() += 1;
    }
    for ((finding, opening), limit) in findings.iter_mut().zip(openings).zip(limits) {
        if let Some(at) = opening.filter(|at| counts[&*lines[*at].text] > 1) {
            finding.details.end = (at..limit).find(|at| lines[*at].is_blank()).unwrap_or(limit);
        }
    }
}
