//! The edit-test loop: details of a failure that the last run of the command showed are folded.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::line::{Line, Reason, after_number};
use super::shapes::{findings, reports, tally};
use super::traits::{hash_words, tokens};

/// Among the details of a run, it says that the tool counted its failures differently.
const MISCOUNTED: u64 = 0;

/// What is remembered of a run: hashes of its failures' names and of the details that it showed. No text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LastRun {
    names: BTreeSet<u64>,
    details: BTreeSet<u64>,
}

impl LastRun {
    /// Hashes as 8 bytes each, low byte first: the count of names, the names, then the details.
    pub fn to_bytes(&self) -> Vec<u8> {
        let count = self.names.len() as u64;
        [&count].into_iter().chain(&self.names).chain(&self.details).flat_map(|key| key.to_le_bytes()).collect()
    }

    /// A damaged record matches nothing, so the run is shown in full.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut keys = bytes.as_chunks().0.iter().map(|chunk| u64::from_le_bytes(*chunk));
        let count = keys.next().and_then(|count| count.try_into().ok()).unwrap_or(0);
        Self { names: keys.by_ref().take(count).collect(), details: keys.collect() }
    }
}

struct Failure {
    name: u64,
    /// The index and key of each line of its details.
    details: Vec<(usize, u64)>,
}

/// The failures of this run.
#[derive(Default)]
pub struct Failures {
    found: Vec<Failure>,
    /// The tool's own tally gives another number.
    is_miscounted: bool,
}

impl Failures {
    pub fn find(lines: &[Line]) -> Self {
        let mut tests = reports::find(lines);
        tests.retain(|report| has_failed(lines, report));
        if tests.iter().any(|report| !report.is_in_list) {
            tests.retain(|report| !report.is_in_list);
        }
        let mut found: Vec<(u64, Range<usize>)> =
            tests.into_iter().map(|report| (name_of(&lines[report.name]), report.details)).collect();
        if found.is_empty() {
            found = findings::errors(lines);
        }
        let is_miscounted = !tally::agrees(lines, found.len());
        let mut earlier = BTreeMap::<u64, u64>::new();
        let failure = |(name, details): (u64, Range<usize>)| {
            // Failures of one name are told apart by their order.
            let namesakes = earlier.entry(name).or_default();
            let name = name.wrapping_add(*namesakes);
            *namesakes += 1;
            let details = details.filter(|at| !lines[*at].is_blank());
            Failure { name, details: details.map(|at| (at, name ^ reports::lasting_text(&lines[at]))).collect() }
        };
        Self { found: found.into_iter().map(failure).collect(), is_miscounted }
    }

    /// Folds what `last` showed, and returns the line that compares the two runs, or nothing if its counts would be wrong.
    pub fn fold_shown(&self, lines: &mut [Line], last: &LastRun) -> String {
        let mut new = 0;
        let mut changed = 0;
        let mut same = 0;
        for failure in &self.found {
            let shown = failure.details.iter().filter(|(at, _)| lines[*at].is_shown());
            let (known, fresh): (Vec<&(usize, u64)>, Vec<_>) = shown.partition(|(_, key)| last.details.contains(key));
            if !last.names.contains(&failure.name) {
                new += 1;
            } else if fresh.iter().all(|(at, _)| only_gives_place(&lines[*at])) {
                same += 1;
                for (at, _) in known {
                    lines[*at].fold = (!lines[*at].is_kept_by_user).then_some(Reason::ShownBefore);
                }
            } else {
                changed += 1;
            }
        }
        if self.is_miscounted || last.details.contains(&MISCOUNTED) {
            return String::new();
        }
        let changed_part = if changed > 0 { format!(" {changed} changed,") } else { String::new() };
        let gone = last.names.len().saturating_sub(same + changed);
        format!("[failures since the last run: {new} new,{changed_part} {same} the same, {gone} gone]\n")
    }

    pub fn remembered(&self, lines: &[Line]) -> LastRun {
        let details = self.found.iter().flat_map(|failure| &failure.details);
        let seen = details.filter(|(at, _)| matches!(lines[*at].fold, None | Some(Reason::ShownBefore)));
        LastRun {
            names: self.found.iter().map(|failure| failure.name).collect(),
            details: seen.map(|(_, key)| *key).chain(self.is_miscounted.then_some(MISCOUNTED)).collect(),
        }
    }
}

/// go and GoogleTest announce a test before they know how it ends.
fn has_failed(lines: &[Line], report: &reports::Report) -> bool {
    let title = lines[report.name.start].trimmed();
    let end = lines.get(report.details.end).map_or("", Line::trimmed);
    let is_announcement = title.starts_with("=== ") || title.starts_with("[ RUN ");
    !report.is_pending && (!is_announcement || end.contains("FAIL"))
}

/// Without the failure's place in the run, and the time that it took.
fn name_of(title: &[Line]) -> u64 {
    let words = title.iter().flat_map(|line| {
        let text = line.trimmed().trim_start_matches("not ok ");
        let text = after_number(text).unwrap_or(text);
        let is_timed = text.ends_with("s)") || text.ends_with("s]");
        let text = if is_timed { text.rsplit_once(['(', '[']).map_or(text, |(name, _)| name) } else { text };
        tokens(text).filter(|word| !(word.contains('.') && word.starts_with(|c: char| c.is_ascii_digit())))
    });
    hash_words(0, words)
}

/// An edit moves lines about, and the failure is still the same. Such a line stays, since it is new.
fn only_gives_place(line: &Line) -> bool {
    let message = line.text.rsplit_once(": ").map_or("", |(_, message)| message.trim());
    line.has_gutter() || (line.traits().has_location && (!message.contains(' ') || message.starts_with("in ")))
}
