//! Compilers and linters: every kind of finding is shown, but not every copy.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::finding::{Finding, Layout, Severity};
use crate::compress::line::{Detail, Line, Reason, contains_any, fold_all, starts_with_any};
use crate::compress::traits::{hash_words, tokens, unquoted_tokens};

const SYSTEM_FOLDERS: &[&str] = &["/usr/include/", "/usr/lib/", "/Library/Developer/", "/Applications/Xcode"];
/// How many of the overloads that a C++ compiler tried stay.
const KEPT_CANDIDATES: usize = 3;
const PYLINT_HEADING: &str = "************* Module ";
const PREAMBLES: &[&str] =
    &[": In function ", ": In member function ", ": In instantiation of ", ": At top level", ": In constructor "];

/// How many findings stay, once there are more than twice as many.
struct Allowance {
    same_message: usize,
    /// Messages that differ only in the names they quote.
    same_kind: usize,
    snippets_of_a_kind: usize,
}

const ERRORS: Allowance = Allowance { same_message: 5, same_kind: 20, snippets_of_a_kind: 4 };
/// A linter fails the run over these too, but their messages say all.
const LINTS: Allowance = Allowance { snippets_of_a_kind: 1, ..ERRORS };
/// Of a kind with more findings than this, no one fixes each by its line.
const FLOOD: usize = 100;
/// How many warnings and lints keep their snippets, of all kinds together.
const KEPT_LESSER_SNIPPETS: usize = 6;
const WARNINGS: Allowance = Allowance { same_message: 2, same_kind: 8, snippets_of_a_kind: 1 };

struct Block {
    /// With the lines that lead up to it, and its snippets and notes.
    whole: Range<usize>,
    /// The line with the message.
    title: usize,
    snippet_start: usize,
    code: String,
    file: String,
    severity: Severity,
    /// Its file, line and message. A warning in a header comes again for each file that includes it.
    identity: u64,
    message: u64,
    kind: u64,
    heading: Option<usize>,
}

pub fn apply(lines: &mut [Line]) {
    let blocks = blocks(lines, |line| line.is_shown());
    let mut totals = HashMap::<u64, usize>::default();
    blocks.iter().flat_map(|block| [block.message, block.kind]).for_each(|key| *totals.entry(key).or_default() += 1);
    let (mut shown, mut heading_is_needed) = (HashMap::<u64, usize>::default(), HashMap::<usize, bool>::default());
    let (mut seen, mut lesser_shown) = (HashSet::default(), 0);
    for block in blocks {
        if quotes_duplicate(&lines[block.title].text) {
            let quote = lines[block.snippet_start..block.whole.end].iter_mut();
            for line in quote.filter(|line| !line.text.starts_with("==")) {
                line.fold_as(Reason::Diagnostic);
                line.is_quoted = true;
            }
        }
        let allowance = match block.severity {
            Severity::Error if totals[&block.kind] > FLOOD => Allowance { same_kind: WARNINGS.same_kind, ..LINTS },
            Severity::Error if lines[block.title].text.starts_with(&block.code) => LINTS,
            Severity::Error => ERRORS,
            _ => WARNINGS,
        };
        let is_past = |key: u64, allowed: usize| totals[&key] > 2 * allowed && shown.get(&key) >= Some(&allowed);
        let is_folded = !seen.insert(block.identity)
            || is_past(block.message, allowance.same_message)
            || is_past(block.kind, allowance.same_kind);
        if is_folded {
            fold_all(&mut lines[block.whole.clone()], Reason::Diagnostic);
            lines[block.title].detail = Some(Detail::Finding { code: block.code, file: block.file }.into());
        } else {
            let is_lesser = block.severity == Severity::Warning || lines[block.title].text.starts_with(&block.code);
            lesser_shown += usize::from(is_lesser);
            if is_past(block.kind, allowance.snippets_of_a_kind) || (is_lesser && lesser_shown > KEPT_LESSER_SNIPPETS) {
                let snippet = &mut lines[block.snippet_start..block.whole.end];
                snippet
                    .iter_mut()
                    .filter(|line| is_snippet(line) && !line.text.starts_with("=="))
                    .for_each(|line| line.fold_as(Reason::Diagnostic));
            }
            lines[block.whole.start..block.snippet_start].iter_mut().for_each(|line| line.is_judged = true);
            fold_notes(&mut lines[block.whole.clone()]);
            [block.message, block.kind].into_iter().for_each(|key| *shown.entry(key).or_default() += 1);
        }
        if let Some(heading) = block.heading {
            lines[block.title].heading = Some(heading);
            *heading_is_needed.entry(heading).or_default() |= !is_folded;
        }
    }
    for (heading, _) in heading_is_needed.into_iter().filter(|(_, is_needed)| !is_needed) {
        lines[heading].fold_as(Reason::Diagnostic);
    }
}

/// For each error, a key that outlasts a move to another line, and the lines of its details.
pub fn errors(lines: &[Line]) -> Vec<(u64, Range<usize>)> {
    let errors = blocks(lines, |_| true).into_iter().filter(|block| block.severity == Severity::Error);
    errors.map(|block| (hash_words(block.message, [&*block.file]), block.snippet_start..block.whole.end)).collect()
}

fn blocks(lines: &[Line], is_open: fn(&Line) -> bool) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let (mut at, mut module) = (0, None);
    while at < lines.len() {
        if lines[at].text.starts_with(PYLINT_HEADING) {
            module = Some(at);
        }
        let finding = is_open(&lines[at]).then(|| Finding::at(lines, at)).flatten();
        // What tests print is no finding, however it is laid out.
        let is_from_test = |finding: &Finding| {
            let has_bare_place = finding.layout == Layout::Inline && finding.column.is_none();
            let has_verdict = finding.message.contains(": ") || quotes_duplicate(finding.message);
            (has_bare_place && (lines[at].indent() > 0 || !has_verdict)) || lines[at].text.contains(" panicked at ")
        };
        let Some(finding) = finding.filter(|finding| finding.severity != Severity::Note && !is_from_test(finding))
        else {
            at += 1;
            continue;
        };
        let floor = blocks.last().map_or(0, |block| block.whole.end);
        let start = at - lines[floor..at].iter().rev().take_while(|line| is_preamble(&line.text)).count();
        let snippet_start = at + if finding.layout == Layout::Arrow { 2 } else { 1 };
        let end = quote_end(lines, at)
            .or_else(|| (snippet_start..lines.len()).find(|next| !continues(lines, *next, finding.layout)))
            .unwrap_or(lines.len());
        let heading = if let Layout::Row(heading) = finding.layout { Some(heading) } else { module };
        // "mismatched types" says which only in its snippet.
        let labels =
            lines[snippet_start..end].iter().filter_map(|line| line.text.rsplit_once("^ ")).map(|(_, label)| label);
        let message = hash_words(1, labels.chain([finding.message]).flat_map(tokens));
        let kind = kind_of(finding.message);
        let place = u64::from(finding.line) << 32 | u64::from(finding.column.unwrap_or(0));
        let identity =
            hash_words(place, lines[at..end].iter().map(|line| &*line.text).chain([finding.file, &lines[at].lead]));
        let severity = finding.severity;
        let code = finding.code().unwrap_or(if severity == Severity::Error { "findings" } else { "warnings" }).into();
        let file = finding.file.into();
        blocks.push(Block {
            whole: start..end,
            title: at,
            snippet_start,
            code,
            file,
            severity,
            identity,
            message,
            kind,
            heading,
        });
        at = end;
    }
    blocks
}

/// pylint and golangci-lint follow a finding of duplicate code with that code, blank lines and all.
fn quotes_duplicate(text: &str) -> bool {
    text.contains(": R0801: ") || text.ends_with(" (dupl)")
}

fn quote_end(lines: &[Line], at: usize) -> Option<usize> {
    let is_pylint = quotes_duplicate(&lines[at].text).then(|| lines[at].text.contains(": R0801: "))?;
    let next = (at + 1..lines.len())
        .find(|next| Finding::at(lines, *next).is_some() || lines[*next].text.ends_with(" issues:"));
    let last = (at + 1..next.unwrap_or(lines.len())).find(|next| lines[*next].text.ends_with("(duplicate-code)"));
    if is_pylint { last.map(|last| last + 1) } else { next }
}

fn continues(lines: &[Line], at: usize, layout: Layout) -> bool {
    let line = &lines[at];
    match layout {
        Layout::Row(_) => false,
        _ if line.is_blank() => false,
        Layout::Arrow => is_snippet(line) || line.indent() > 0,
        Layout::Inline => match Finding::at(lines, at) {
            Some(finding) => finding.severity == Severity::Note && !is_preamble(&line.text),
            None if line.text.starts_with("In file included from ") => {
                lines.get(at + 1).is_some_and(|next| next.text.contains(": note: "))
            }
            None => line.indent() > 0 && !is_preamble(&line.text) && !starts_with_any(line.trimmed(), &["CC ", "CXX "]),
        },
    }
}

fn is_snippet(line: &Line) -> bool {
    let after_gutter = line.text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    after_gutter.starts_with(['|', '=', '^', '~', '\t'])
        || starts_with_any(after_gutter, &["- ", "+ ", "help: ", "note: ", "...", "--> ", "::: "])
        || matches!(after_gutter, "-" | "+")
}

fn is_preamble(text: &str) -> bool {
    text.starts_with("In file included from ")
        || text.starts_with("                 from ")
        || contains_any(text, PREAMBLES)
        || contains_any(text, &[":   required from ", ":   recursively required "])
}

/// The same for messages that differ only in quoted names and numbers.
fn kind_of(message: &str) -> u64 {
    hash_words(2, unquoted_tokens(message).filter(|word| !word.starts_with(|c: char| c.is_ascii_digit())))
}

/// A template error passes through system headers, and has a note on each overload that was tried.
fn fold_notes(block: &mut [Line]) {
    let (mut reason, mut candidates) = (None, 0);
    for line in block {
        if line.indent() == 0 {
            let text = line.text.strip_prefix("In file included from ").unwrap_or(&line.text);
            let is_system = starts_with_any(text, SYSTEM_FOLDERS) || text.contains("/include/c++/");
            candidates += usize::from(!is_system && text.contains(" note: candidate"));
            reason = match () {
                () if contains_any(text, &[" error: ", " warning: "]) => None,
                () if is_system => Some(Reason::Frame),
                () => (candidates > KEPT_CANDIDATES).then_some(Reason::Diagnostic),
            };
        }
        reason.into_iter().for_each(|reason| line.fold_as(reason));
    }
}
