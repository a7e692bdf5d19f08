//! Lists of tests or steps, flat or as a tree. Passes fold, and a failure keeps the headings above it.

use super::tally::is_tally;
use super::verdict::{self, Verdict, depth};
use crate::compress::cut;
use crate::compress::line::{Line, Reason, contains_any};
use crate::compress::traits::Cue;

/// Fewer are more likely the results of a script, or a summary.
const LEAST_PASSES: usize = 8;
/// Of more skipped tests than this, only the first few stay.
const MANY_SKIPS: usize = 12;
const KEPT_SKIPS: usize = 3;
/// The most lines that a verdict on a line of its own may close.
const LONGEST_RECORD: usize = 8;
/// A line of more words that only shares one with a pass does not announce it.
const ANNOUNCING_WORDS: usize = 4;
const LEAST_MARKS: usize = 12;
/// More marks than this are cut from a line that must stay for what follows them.
const LONGEST_ROW: usize = 200;

/// Folds the passes, and says whether there were enough of them to make a list.
pub fn fold(lines: &mut [Line]) -> bool {
    let verdicts: Vec<Option<Verdict>> =
        lines.iter().map(|line| if line.is_shown() { Verdict::of(line) } else { None }).collect();
    let passes: Vec<usize> = (0..lines.len()).filter(|at| verdicts[*at] == Some(Verdict::Pass)).collect();
    if passes.len() < LEAST_PASSES {
        return false;
    }
    let are_tests = mentions_tests(lines);
    let is_announced = |at: &usize| *at > 0 && verdicts[at - 1].is_none() && announces(&lines[at - 1], &lines[*at]);
    let announced: Vec<usize> = passes.iter().copied().filter(is_announced).collect();
    // A few lone verdicts end whole runs or files, not single tests.
    let is_lone = |at: &&usize| verdict::split(&lines[**at]).is_some_and(|(_, name)| name.is_empty());
    let has_records = passes.iter().filter(is_lone).count() >= LEAST_PASSES;
    for &at in &passes {
        let name = verdict::split(&lines[at]).map_or("", |(_, name)| name);
        let line = &lines[at];
        if name.is_empty() {
            if has_records {
                fold_record(&mut lines[..=at], &verdicts[..at]);
            }
        } else if is_passed_file(line) {
            fold_quoted(&mut lines[at], Reason::PassDetail);
        } else if name.ends_with('{') || (is_tally(name) && !line.text.starts_with(' ')) {
            // It opens a block, or sums the run up.
        } else if are_tests {
            lines[at].fold_as(Reason::Pass);
        } else if line.traits().cue == Cue::None {
            // The name of a test may say anything, but a step that speaks of trouble has had some.
            lines[at].fold_as(Reason::PassedStep);
        }
    }
    for &at in &announced {
        let is_habit = announced.len() * 2 >= passes.len()
            || lines[at - 1].text.starts_with("test")
            || lines[at - 1].number == lines[at].number;
        if is_habit && !lines[at].is_shown() {
            fold_quoted(&mut lines[at - 1], Reason::PassDetail);
        }
    }
    let skips: Vec<usize> = (0..lines.len()).filter(|at| verdicts[*at] == Some(Verdict::Skip)).collect();
    if skips.len() > MANY_SKIPS {
        for at in &skips[KEPT_SKIPS..] {
            lines[*at].fold_as(Reason::Skip);
        }
    }
    fold_headings(lines, &verdicts);
    true
}

/// Folds rows such as `....F..E.  63 / 204`, which give each test one mark, if a tally says the same.
pub fn fold_rows_of_marks(lines: &mut [Line]) {
    let Some(tally) = lines.iter().rposition(|line| line.is_shown() && is_tally(&line.text)) else { return };
    for line in &mut lines[..tally] {
        let rest = line.text.trim_start_matches(['.', 'F', 'E', 'S', 's', 'x', '*']);
        let marks = &line.text[..line.text.len() - rest.len()];
        if marks.len() < LEAST_MARKS || !marks.contains("...") || line.is_pinned {
            continue;
        }
        if !rest.contains(char::is_alphabetic) {
            let reason = if marks.contains(['F', 'E']) { Reason::Marks } else { Reason::Progress };
            line.fold_as(reason);
        } else if let Some(last_dot) = marks.rfind('.').filter(|at| *at > LONGEST_ROW) {
            // A test printed something, and its first letter may look like a mark.
            line.text = format!("{}{}", cut::mark(line.number), &line.text[last_dot..]).into();
            line.is_shortened = true;
        }
    }
}

/// Migrations, builds and deployments tick off their steps just as test runners do.
fn mentions_tests(lines: &[Line]) -> bool {
    lines.iter().rev().any(|line| contains_any(&line.text, &["test", "Test", " pass", "PASS", " spec"]))
}

/// `PASS a.test.js` or `✓ a.test.js (12 tests)`, which is not one test.
fn is_passed_file(line: &Line) -> bool {
    let text = line.trimmed();
    (text.starts_with("PASS ") && contains_any(text, &[".test.", ".spec.", "__tests__"]))
        || (!text.is_ascii() && contains_any(text, &[" tests)", " test)"]))
}

/// Whether `line` says that the test of `pass` starts.
fn announces(line: &Line, pass: &Line) -> bool {
    let Some((_, name)) = verdict::split(pass).filter(|(_, name)| !name.is_empty()) else { return false };
    let words: Vec<&str> = line.text.split_ascii_whitespace().collect();
    let shares_word = name.split(' ').any(|word| word.contains(char::is_alphanumeric) && words.contains(&word));
    // A line that opens as the pass does is another step, which ended in some other way.
    let is_other_step = words.first().copied() == pass.text.split_ascii_whitespace().next();
    line.text.contains(name)
        || (words.len() <= ANNOUNCING_WORDS && shares_word && !is_other_step)
        // unittest puts the name of a test with a docstring on a line of its own.
        || (line.text.starts_with("test") && line.text.ends_with(')'))
}

/// Folds what a lone `ok` closes, back to the verdict before it, if that is a few lines with no failure and no tally.
fn fold_record(lines: &mut [Line], verdicts: &[Option<Verdict>]) {
    let start = verdicts.iter().rposition(Option::is_some).map_or(0, |at| at + 1);
    let Some((pass, record)) = lines[start..].split_last_mut() else { return };
    let follows_pass = start == 0 || verdicts[start - 1] == Some(Verdict::Pass);
    if follows_pass
        && record.len() <= LONGEST_RECORD
        && !record.iter().any(|line| line.traits().is_verdict || is_tally(&line.text))
    {
        for line in record {
            fold_quoted(line, Reason::PassDetail);
        }
        pass.fold_as(Reason::Pass);
    }
}

/// What lies under a line of a tree.
#[derive(Clone, Copy, Default)]
struct Below {
    has_pass: bool,
    has_shown: bool,
    has_failure: bool,
}

/// Folds each heading with only passes under it, and brings back a passing suite that has a failure under it.
fn fold_headings(lines: &mut [Line], verdicts: &[Option<Verdict>]) {
    // The later lines that are under no line seen so far, the nearest last, each with its depth.
    let mut branches: Vec<(usize, Below)> = Vec::new();
    for at in (0..lines.len()).rev() {
        if lines[at].is_blank() {
            continue;
        }
        let own_depth = depth(&lines[at]);
        let mut below = Below::default();
        while let Some((_, branch)) = branches.pop_if(|(depth, _)| *depth > own_depth) {
            below.has_pass |= branch.has_pass;
            below.has_shown |= branch.has_shown;
            below.has_failure |= branch.has_failure;
        }
        if below.has_failure && verdicts[at] == Some(Verdict::Pass) {
            lines[at].fold = None;
        } else if below.has_pass && !below.has_shown && verdicts[at].is_none() && is_heading(lines, at) {
            fold_quoted(&mut lines[at], Reason::PassDetail);
        }
        below.has_pass |= lines[at].fold.is_some_and(Reason::is_routine);
        below.has_shown |= lines[at].is_shown();
        below.has_failure |= verdicts[at] == Some(Verdict::Fail);
        branches.push((own_depth, below));
    }
}

/// What tests print starts at the margin too, but amid the passes.
fn is_heading(lines: &[Line], at: usize) -> bool {
    let line = &lines[at];
    let opens_paragraph = at > 0 && lines[at - 1].is_blank() && !lines[at + 1].is_blank();
    let is_file = !line.text.contains(' ') && line.text.contains(['.', '/']);
    (depth(line) > 0 || opens_paragraph || is_file || line.text.starts_with("▶ ") || line.text.ends_with(':'))
        && !line.traits().is_verdict
        && !is_tally(&line.text)
}

/// For a line that holds a test's name, where a word of failure reports none.
pub fn fold_quoted(line: &mut Line, reason: Reason) {
    line.fold_as(reason);
    line.is_quoted = true;
}
