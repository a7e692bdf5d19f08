//! What a marker says of the lines that it stands for, so that the reader is spared the trip.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::line::{Detail, Line, Reason};
use super::series;
use super::shapes::Severity;

/// The room for the names in one marker.
const NAMES_BYTES: usize = 100;

/// How much a marker says.
#[derive(Clone, Copy)]
pub struct Wording {
    /// It names folders, figures and the lines that it repeats. Over the budget there is no room for those.
    pub has_details: bool,
    /// It names the rules and files of its findings.
    pub names_rules: bool,
    /// It says if it holds failures. In a file or a diff, a word of failure reports none.
    pub is_log: bool,
}

/// `folded` are the lines with text in a gap of `span` lines.
pub fn describe(folded: &[&Line], span: u64, wording: Wording) -> String {
    let mut counts = BTreeMap::<Reason, u64>::new();
    for reason in folded.iter().filter_map(|line| line.fold) {
        *counts.entry(reason).or_default() += 1;
    }
    for (counted, part) in [
        (Reason::Pass, Reason::PassDetail),
        (Reason::PassedStep, Reason::PassDetail),
        (Reason::Skip, Reason::PassDetail),
        (Reason::Goroutine, Reason::Frame),
    ] {
        if counts.contains_key(&counted) {
            counts.remove(&part);
        }
    }
    let is_over_budget = counts.contains_key(&Reason::Budget);
    let failures = if wording.is_log && folded.iter().any(|line| is_failure(line)) { " with failures" } else { "" };
    let items: Vec<String> = [findings(folded, wording), like_reports(folded, wording)].into_iter().flatten().collect();
    let is_all_findings = folded.iter().all(|line| line.fold != Some(Reason::Budget) || line.unit.is_some());
    if !items.is_empty() && is_all_findings {
        let passes = counts.get(&Reason::Pass).map(|passes| counted(*passes, Reason::Pass));
        let mut text = passes.into_iter().chain(items).collect::<Vec<_>>().join(", ");
        let names: Vec<&Line> =
            folded.iter().copied().filter(|line| line.names_failure && line.fold == Some(Reason::Repeat)).collect();
        if let Some(first) =
            details(&names).find_map(|it| if let Detail::CopyOf(number) = it { Some(number) } else { None })
        {
            text += &format!(", named as from line {first} on");
        }
        let is_told = text.contains("failure") || text.contains("error");
        return if is_told { text } else { text + failures };
    }
    let total: u64 = counts.values().sum();
    let commonest = counts.iter().max_by_key(|(_, count)| **count);
    let Some((&reason, &count)) = commonest.filter(|(_, count)| !is_over_budget && **count * 2 >= total) else {
        return counted(span, Reason::Budget) + failures;
    };
    let mut text = counted(count, reason);
    if wording.has_details {
        let lines: Vec<&Line> = folded.iter().copied().filter(|line| line.fold == Some(reason)).collect();
        match detail(&lines, reason) {
            Some(detail) if reason == Reason::Paths => text += &format!(" {detail}"),
            Some(detail) => text += &format!(" ({detail})"),
            None => {}
        }
    }
    if counts.get(&Reason::Skip) == Some(&(total - count)) && reason != Reason::Skip {
        text += &format!(" and {} skipped", total - count);
    } else if total > count {
        text += &format!(" and {}", plural(total - count, "other line"));
    }
    if matches!(reason, Reason::LikeFailure | Reason::ShownBefore) { text } else { text + failures }
}

/// Whether a folded line reports a failure.
fn is_failure(line: &Line) -> bool {
    let is_harmless = matches!(
        line.fold,
        Some(Reason::Pass | Reason::Skip | Reason::Paths | Reason::Packages | Reason::Generated | Reason::Baseline)
    );
    !is_harmless && !line.is_quoted && !line.has_gutter() && (line.names_failure || line.traits().is_verdict)
}

pub fn counted(count: u64, reason: Reason) -> String {
    let noun = reason.noun();
    match count {
        1 if noun.contains("lines") => format!("1 {}", noun.replace("lines", "line")),
        1 => format!("1 {}", noun.trim_end_matches('s')),
        _ => format!("{count} {noun}"),
    }
}

fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn details<'a>(lines: &'a [&Line]) -> impl Iterator<Item = &'a Detail> {
    lines.iter().filter_map(|line| line.detail.as_deref())
}

/// The kinds, severities and files of the findings that start among some lines.
#[derive(Default)]
struct Findings<'a> {
    kinds: Vec<&'a str>,
    severities: Vec<Option<Severity>>,
    files: Vec<&'a str>,
}

impl<'a> Findings<'a> {
    fn among(lines: &'a [&Line]) -> Self {
        let mut findings = Self::default();
        for detail in details(lines) {
            if let Detail::Finding { kind, severity, file } = detail {
                findings.kinds.push(kind);
                findings.severities.push(*severity);
                findings.files.extend((!file.is_empty()).then_some(&**file));
            }
        }
        findings
    }

    fn count(&self, severity: Severity) -> u64 {
        self.severities.iter().filter(|it| **it == Some(severity)).count() as u64
    }

    /// `30 TS2339, 4 TS2304 and 2 others`, in about `room` bytes.
    fn by_kind(&self, room: usize) -> String {
        let mut tally = tally(&self.kinds);
        tally.sort_by_key(|(_, count)| Reverse(*count));
        let mut text = String::new();
        let mut left = self.kinds.len();
        for (kind, count) in tally {
            if !text.is_empty() && text.len() + kind.len() > room {
                return format!("{text} and {}", plural(left as u64, "other"));
            }
            text += &format!("{}{count} {kind}", if text.is_empty() { "" } else { ", " });
            left -= count;
        }
        text
    }
}

/// `34 more errors (TS2339) in order.ts, price.ts and 5 more files`
fn findings(folded: &[&Line], wording: Wording) -> Option<String> {
    let findings = Findings::among(folded);
    let first_kind = findings.kinds.first()?;
    let total = findings.kinds.len() as u64;
    let mut text = match findings.count(Severity::Error) {
        errors if errors == total => plural(total, "more error"),
        0 if findings.count(Severity::Warning) == total => plural(total, "more warning"),
        0 => plural(total, "more finding"),
        errors => format!("{} with {}", plural(total, "more finding"), plural(errors, "error")),
    };
    if wording.names_rules {
        let is_one_kind = findings.kinds.iter().all(|kind| kind == first_kind);
        text += &format!(" ({})", if is_one_kind { first_kind.to_string() } else { findings.by_kind(NAMES_BYTES) });
        if !findings.files.is_empty() {
            text += &format!(" in {}", listed(&findings.files, "file"));
        }
    }
    Some(text)
}

/// What the last marker with findings adds where none names their rules. It is empty if `room` is too small.
pub fn all_findings(folded: &[&Line], room: usize) -> String {
    if room < NAMES_BYTES {
        return String::new();
    }
    format!(" (in all folds: {})", Findings::among(folded).by_kind(room))
}

/// `failure like line 24`, or `55 failures like line 24`
fn like_reports(folded: &[&Line], wording: Wording) -> Option<String> {
    let mut models = Vec::new();
    for detail in details(folded) {
        if let Detail::LikeReport(first) = detail {
            models.push(first);
        }
    }
    let first = *models.first()?;
    if !wording.has_details || models.iter().any(|model| *model != first) {
        return Some(plural(models.len() as u64, "like failure"));
    }
    let failures = if models.len() == 1 { "failure".into() } else { format!("{} failures", models.len()) };
    Some(format!("{failures} like line {first}"))
}

fn detail(lines: &[&Line], reason: Reason) -> Option<String> {
    let mut folders = Vec::new();
    let mut sources = Vec::new();
    for detail in details(lines) {
        match detail {
            Detail::Within(folder) => folders.push(&**folder),
            Detail::CopyOf(number) => sources.push(*number),
            Detail::Finding { .. } | Detail::LikeReport(_) => {}
        }
    }
    match reason {
        _ if !folders.is_empty() => Some(format!("in {}", listed(&folders, "folder"))),
        Reason::Repeat | Reason::LikeFailure => {
            let first = sources.iter().min()?;
            let last = sources.iter().max()?;
            let likeness = if reason == Reason::Repeat { "same as" } else { "like" };
            // Copies of scattered lines are not the same as all that lies between those.
            (last - first < 2 * lines.len() as u64).then(|| format!("{likeness} lines {first}-{last}"))
        }
        Reason::Similar => series::ranges(lines),
        Reason::Generated => {
            let count = |sign: char| lines.iter().filter(|line| line.text.starts_with(sign)).count();
            Some(format!("{} added, {} removed", count('+'), count('-')))
        }
        _ => None,
    }
}

/// Each distinct name, in the order of first use, and how often it occurs.
fn tally<'a>(names: &[&'a str]) -> Vec<(&'a str, usize)> {
    let mut positions = BTreeMap::new();
    let mut tally = Vec::new();
    for name in names {
        let position = *positions.entry(name).or_insert(tally.len());
        match tally.get_mut(position) {
            Some((_, count)) => *count += 1,
            None => tally.push((*name, 1)),
        }
    }
    tally
}

/// `a.ts, b.ts and 5 more files`
fn listed(names: &[&str], noun: &str) -> String {
    let names = tally(names);
    let mut shown = Vec::new();
    let mut bytes = 0;
    for (name, _) in &names {
        bytes += name.len() + 2;
        if bytes > NAMES_BYTES {
            break;
        }
        shown.push(*name);
    }
    match (names.len() - shown.len()) as u64 {
        0 => shown.join(", "),
        all if shown.is_empty() => plural(all, noun),
        more => format!("{} and {}", shown.join(", "), plural(more, &format!("more {noun}"))),
    }
}
