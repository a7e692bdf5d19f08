//! Folding the findings of a compiler or linter: every kind stays, with a few examples and a count.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::Severity;
use super::comparison::is_side;
use super::finding::{self, Finding, has_carets, quotes_duplicate};
use crate::compress::line::{Detail, Line, Reason, fold_all, starts_with_any, unite};
use crate::compress::traits::{hash, hash_words, is_variable, tokens, unquoted_tokens};

/// Findings that take no more than this together all stay.
const FEW_BYTES: usize = 700;
/// No one goes through more findings than this one by one.
const FLOOD: usize = 60;
/// Short of a flood, this many different messages of a kind stay, and all errors of a kind that has no more.
const FEW_OF_A_KIND: usize = 10;
const SYSTEM_FOLDERS: &[&str] = &["/usr/include/", "/usr/lib/", "/Library/Developer/", "/Applications/Xcode"];
/// How many of the overloads that a C++ compiler tried stay.
const KEPT_CANDIDATES: usize = 3;

/// How many examples of one kind stay.
struct Allowance {
    /// The room for examples, which all kinds share.
    shared_bytes: usize,
    /// The most that one kind gets of that.
    most_bytes: usize,
    same_message: usize,
    /// One rule may word its messages in several ways. The first of each stays, room or not.
    wordings: usize,
}

const ERRORS: Allowance = Allowance { shared_bytes: 6000, most_bytes: 1200, same_message: 3, wordings: 12 };
const ERRORS_IN_A_FLOOD: Allowance = Allowance { shared_bytes: 4000, most_bytes: 800, same_message: 3, wordings: 6 };
const WARNINGS: Allowance = Allowance { shared_bytes: 2500, most_bytes: 400, same_message: 2, wordings: 3 };
/// Without a severity to go by, a "rule" may be a whole class of faults, grave and slight.
const UNRATED: Allowance = Allowance { wordings: 8, ..WARNINGS };
const ADVICE: Allowance = Allowance { wordings: 1, ..WARNINGS };

/// A finding, as far as folding needs it.
struct Entry {
    whole: Range<usize>,
    core: Range<usize>,
    details: Range<usize>,
    heading: Option<usize>,
    severity: Option<Severity>,
    rule: Option<String>,
    /// Hashes of the rules of further findings that its block holds, on the same line of source.
    other_rules: Vec<u64>,
    file: String,
    /// The same for findings of one rule and severity, or without a rule, of one wording.
    kind: u64,
    /// The same for messages that differ only in quoted names and numbers.
    wording: u64,
    message: u64,
    /// Its place and all its text. A warning in a header comes again for each file that includes it.
    identity: u64,
    has_comparison: bool,
    /// What it takes to show.
    bytes: usize,
}

impl Entry {
    fn of(finding: &Finding, lines: &[Line]) -> Self {
        let details = &lines[finding.details.clone()];
        let whole = &lines[finding.title..finding.details.end];
        let severity = finding.severity.map_or(0, |severity| severity as u64 + 1);
        // Without a rule, a name in a message may be all that tells two faults apart.
        let is_word = |word: &&str| {
            !word.starts_with(|c: char| c.is_ascii_digit()) && (finding.rule.is_none() || !is_variable(word))
        };
        let wording = hash_words(severity, unquoted_tokens(finding.message).filter(is_word));
        let rules = details
            .iter()
            .filter(|line| has_carets(line))
            .filter_map(|line| super::label::rule_of(line.text.trim_start_matches(['^', '-', '~', ' ', '\t'])));
        let kind = finding.rule.map_or(wording, |rule| hash_words(severity, [rule]));
        let place = u64::from(finding.place.line) << 32 | u64::from(finding.place.column.unwrap_or(0));
        let texts = whole.iter().map(|line| &*line.text);
        Self {
            whole: finding.start..finding.details.end,
            core: finding.core(lines),
            details: finding.details.clone(),
            heading: finding.heading,
            severity: finding.severity,
            rule: finding.rule.map(String::from),
            other_rules: rules.map(hash).collect(),
            file: finding.place.file.into(),
            kind,
            wording: wording ^ kind.rotate_left(1),
            message: hash_words(kind, explanations(details).chain([finding.message]).flat_map(tokens)),
            identity: hash_words(place, texts.chain([finding.place.file, &whole[0].lead])),
            bytes: if quotes_duplicate(&whole[0].text) {
                whole[0].bytes()
            } else {
                whole.iter().map(Line::bytes).sum()
            },
            has_comparison: details.iter().any(is_side),
        }
    }

    /// A tool that gives no severity means an error, unless it is a linter, which names its rules.
    fn is_error(&self) -> bool {
        self.severity.map_or(self.rule.is_none(), |severity| severity == Severity::Error)
    }
}

/// What the details say beside the source. "mismatched types" and "cannot find symbol" say which only there.
fn explanations<'a>(details: &'a [Line]) -> impl Iterator<Item = &'a str> {
    let first_carets = details.iter().position(has_carets);
    details.iter().enumerate().filter_map(move |(at, line)| {
        if has_carets(line) {
            return line.text.rsplit_once("^ ").map(|(_, label)| label);
        }
        let is_note = first_carets.is_some_and(|carets| at == carets + 1) && line.indent() > 0 && !line.has_gutter();
        (is_note || is_side(line)).then_some(&*line.text)
    })
}

fn entries(lines: &[Line], is_open: impl Fn(&Line) -> bool) -> Vec<Entry> {
    let findings = finding::find(lines, is_open);
    findings.iter().filter(|finding| !finding.is_from_test).map(|finding| Entry::of(finding, lines)).collect()
}

/// What has been shown of one kind.
#[derive(Default)]
struct Examples {
    first_line: u64,
    bytes: usize,
    wordings: HashSet<u64>,
    messages: HashMap<u64, usize>,
}

pub fn fold(lines: &mut [Line]) {
    let entries = entries(lines, |line| line.is_shown());
    let are_few = entries.iter().map(|entry| entry.bytes).sum::<usize>() <= FEW_BYTES;
    let totals = count_kinds(&entries);
    let error_kinds = entries.iter().filter(|entry| entry.is_error()).map(|entry| entry.kind).collect::<HashSet<_>>();
    let is_flood = entries.iter().filter(|entry| entry.is_error()).count() > FLOOD;
    let are_many = entries.len() > FLOOD;
    let mut shown = HashMap::<u64, Examples>::default();
    let mut shown_rules = HashSet::default();
    let mut seen = HashSet::default();
    let mut heading_is_needed = HashMap::<usize, bool>::default();
    for entry in entries {
        let allowance = match entry.severity {
            _ if entry.is_error() && is_flood => ERRORS_IN_A_FLOOD,
            _ if entry.is_error() => ERRORS,
            Some(Severity::Advice) => ADVICE,
            Some(_) => WARNINGS,
            None => UNRATED,
        };
        let kinds = if entry.is_error() { error_kinds.len() } else { totals.len() - error_kinds.len() };
        let room = allowance.most_bytes.min(allowance.shared_bytes / kinds.max(1));
        let first_line = lines[entry.core.start].number;
        let examples = shown.entry(entry.kind).or_insert_with(|| Examples { first_line, ..Examples::default() });
        let copies = examples.messages.get(&entry.message).copied().unwrap_or(0);
        let stays = seen.insert(entry.identity)
            && (are_few
                || (entry.is_error() && !is_flood && totals[&entry.kind] <= FEW_OF_A_KIND)
                || (copies == 0 && (entry.has_comparison || (!are_many && examples.messages.len() < FEW_OF_A_KIND)))
                || entry.other_rules.iter().any(|rule| !shown_rules.contains(rule))
                || (examples.wordings.len() < allowance.wordings && !examples.wordings.contains(&entry.wording))
                || (examples.bytes + entry.bytes <= room && copies < allowance.same_message));
        if stays {
            *examples.messages.entry(entry.message).or_default() += 1;
            examples.bytes += entry.bytes;
            examples.wordings.insert(entry.wording);
            shown_rules.extend(entry.other_rules.iter().copied().chain(entry.rule.as_deref().map(hash)));
            keep(lines, &entry);
        } else {
            fold_all(&mut lines[entry.whole.clone()], Reason::Finding);
            for line in &mut lines[entry.core.clone()] {
                line.is_quoted = true;
            }
        }
        unite(lines, entry.core.clone());
        let title = &mut lines[entry.core.start];
        let kind = entry.rule.unwrap_or_else(|| format!("like line {}", examples.first_line));
        title.detail = Some(Detail::Finding { kind, severity: entry.severity, file: entry.file }.into());
        if let Some(heading) = entry.heading {
            title.heading = Some(heading);
            *heading_is_needed.entry(heading).or_default() |= stays;
        }
    }
    for (heading, is_needed) in heading_is_needed {
        lines[heading].is_judged = true;
        if !is_needed {
            lines[heading].fold_as(Reason::Finding);
            lines[heading].is_quoted = true;
        }
    }
}

fn count_kinds(entries: &[Entry]) -> HashMap<u64, usize> {
    let mut totals = HashMap::default();
    for entry in entries {
        *totals.entry(entry.kind).or_default() += 1;
    }
    totals
}

fn keep(lines: &mut [Line], entry: &Entry) {
    for line in &mut lines[entry.whole.start..entry.core.end] {
        line.is_judged = true;
    }
    if quotes_duplicate(&lines[entry.core.start].text) {
        for line in lines[entry.details.clone()].iter_mut().filter(|line| !line.text.starts_with("==")) {
            line.fold_as(Reason::Finding);
            line.is_quoted = true;
        }
    }
    fold_notes(&mut lines[entry.whole.start..entry.core.start]);
    fold_notes(&mut lines[entry.core.end..entry.whole.end]);
}

/// A template error passes through system headers, and has a note on each overload that was tried.
fn fold_notes(block: &mut [Line]) {
    let mut reason = None;
    let mut candidates = 0;
    for line in block {
        if line.indent() == 0 {
            let text = line.text.strip_prefix("In file included from ").unwrap_or(&line.text);
            let is_system = starts_with_any(text, SYSTEM_FOLDERS) || text.contains("/include/c++/");
            candidates += usize::from(!is_system && text.contains(" note: candidate"));
            reason =
                if is_system { Some(Reason::Frame) } else { (candidates > KEPT_CANDIDATES).then_some(Reason::Finding) };
        }
        if let Some(reason) = reason {
            line.fold_as(reason);
            line.is_quoted = true;
        }
    }
}

/// For each error, a key that outlasts a move to another line, and the lines of its details.
pub fn errors(lines: &[Line]) -> Vec<(u64, Range<usize>)> {
    let entries = entries(lines, |_| true);
    let errors = entries.into_iter().filter(|entry| entry.severity.is_none_or(|it| it == Severity::Error));
    errors.map(|entry| (entry.message ^ hash(&entry.file), entry.details)).collect()
}

/// The shown findings, best first, if they are most of what is shown.
///
/// One example of each kind comes before a second of any, and within that, the severe and the rare come first.
pub fn ranked(lines: &[Line]) -> Option<Vec<Range<usize>>> {
    let mut entries = entries(lines, |_| true);
    let totals = count_kinds(&entries);
    entries.retain(|entry| lines[entry.core.start].is_shown());
    let shown_bytes = |lines: &[Line]| lines.iter().filter(|line| line.is_shown()).map(Line::bytes).sum::<usize>();
    if entries.iter().map(|entry| shown_bytes(&lines[entry.whole.clone()])).sum::<usize>() * 4 < shown_bytes(lines) * 3
    {
        return None;
    }
    let mut earlier = HashMap::<u64, usize>::default();
    let mut keyed = Vec::new();
    for entry in entries {
        let turn = earlier.entry(entry.kind).or_default();
        let severity = entry.severity.unwrap_or(if entry.is_error() { Severity::Error } else { Severity::Warning });
        // A few errors of a kind are worth more than any matter of style.
        let round = if entry.is_error() { *turn / ERRORS_IN_A_FLOOD.same_message } else { *turn };
        keyed.push(((round, severity, *turn, totals[&entry.kind]), entry.whole));
        *turn += 1;
    }
    keyed.sort_by_key(|(key, _)| *key);
    Some(keyed.into_iter().map(|(_, whole)| whole).collect())
}
