//! The line in which a tool counts its own tests or failures.

use crate::compress::line::Line;

const TEST_NOUNS: &[&str] = &[
    "test",
    "tests",
    "example",
    "examples",
    "spec",
    "specs",
    "scenario",
    "scenarios",
    "steps",
    "cases",
    "checks",
    "runs",
    "assertions",
    "passed",
    "passing",
    "pass",
    "successes",
];
const FAILURE_NOUNS: &[&str] = &["failed", "failing", "fail", "failure", "failures", "error", "errors", "errored"];

/// A number, and the word that says what it counts.
pub struct Count<'a> {
    pub number: u64,
    pub noun: &'a str,
}

impl Count<'_> {
    pub fn is_of_tests(&self) -> bool {
        TEST_NOUNS.iter().any(|noun| noun.eq_ignore_ascii_case(self.noun))
    }

    fn is_of_failures(&self) -> bool {
        FAILURE_NOUNS.iter().any(|noun| noun.eq_ignore_ascii_case(self.noun))
    }
}

/// The counts of tests and failures in `text`, written as `3 failed`, `2 tests failed`, `Failures: 3` or `# fail 3`.
pub fn counts(text: &str) -> Vec<Count<'_>> {
    let mut counts = Vec::new();
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return counts;
    }
    let words: Vec<&str> = text.split([' ', '\t', ',', ';', '(', ')', '=', '|']).filter(|it| !it.is_empty()).collect();
    let bare = |at: usize| words.get(at).map_or("", |word| word.trim_end_matches([':', '.', '!']));
    for at in 0..words.len() {
        let Ok(number) = bare(at).parse() else { continue };
        let label = Count { number, noun: if at == 0 { "" } else { bare(at - 1) } };
        let is_labelled = at > 0
            && (words[at - 1].ends_with(':') || text.contains('=') && !text.contains("==") || at + 1 == words.len());
        let next = Count { number, noun: bare(at + 1) };
        let verb = Count { number, noun: bare(at + 2) };
        let is_known = |count: &Count| count.is_of_tests() || count.is_of_failures();
        if next.is_of_tests() && verb.is_of_failures() && !words[at + 2].ends_with(':') {
            counts.push(verb);
        } else if is_known(&next) && !words[at + 1].ends_with(':') && !text.contains(&format!("{}=", next.noun)) {
            counts.push(next);
        } else if is_labelled && is_known(&label) {
            counts.push(label);
        }
    }
    counts
}

pub fn is_tally(text: &str) -> bool {
    !counts(text).is_empty()
}

/// Whether the tool that printed `lines` says that `found` things failed, or says nothing of how many did.
pub fn agrees(lines: &[Line], found: usize) -> bool {
    let failures = |line: &Line| {
        counts(&line.text).iter().filter(|it| it.is_of_failures()).map(|it| it.number).fold(0, u64::saturating_add)
    };
    let mut tallies = lines.iter().rev().filter(|line| line.is_shown() && line.detail.is_none() && failures(line) > 0);
    let Some(last) = tallies.next() else { return true };
    // A run of several programs ends each with a tally of the same form.
    let opening = |line: &Line| line.trimmed().split(' ').next().map(String::from);
    let earlier = tallies.filter(|line| line.traits().shape == last.traits().shape && opening(line) == opening(last));
    earlier.map(failures).fold(failures(last), u64::saturating_add) == found as u64
}
