//! The rule under all filters: no fold hides a line of failure unless a line like it stays.

use foldhash::HashMap;

use super::line::{Line, Reason};
use super::traits::{hash_words, is_variable, unquoted_tokens};

/// How many failures of one kind come back from among routine lines, where no filter expected any.
const KEPT_AMONG_ROUTINE: usize = 20;

pub fn unfold_failures(lines: &mut [Line]) {
    let hidden: Vec<usize> = (0..lines.len()).filter(|at| hides_failure(&lines[*at])).collect();
    if hidden.is_empty() {
        return;
    }
    let mut shown = HashMap::<u64, usize>::default();
    for line in lines.iter().filter(|line| line.is_shown() && line.traits().is_failure()) {
        *shown.entry(kind_of(line)).or_default() += 1;
    }
    for at in hidden {
        let line = &mut lines[at];
        let is_unexpected = matches!(line.fold, Some(Reason::Progress | Reason::PassedStep));
        let count = shown.entry(kind_of(line)).or_default();
        if *count < if is_unexpected { KEPT_AMONG_ROUTINE } else { 1 } {
            *count += 1;
            line.fold = None;
            line.detail = None;
            if let Some(heading) = line.heading {
                lines[heading].fold = None;
            }
        }
    }
}

fn hides_failure(line: &Line) -> bool {
    match line.fold {
        None => false,
        // A passing test's name may say anything, but a script can add a verdict to a line that starts as a pass.
        Some(Reason::Pass) => line.text.contains(" FAILED") && line.traits().is_failure(),
        // A file may be named anything, and what a passing run prints too is no failure.
        Some(Reason::Paths | Reason::Skip | Reason::Baseline) => false,
        // These quote code and names, which mention errors all the time.
        Some(Reason::Frame | Reason::Finding | Reason::Context | Reason::PassDetail | Reason::LikeFailure) => {
            !line.is_quoted && !line.has_gutter() && line.traits().states_failure()
        }
        Some(_) => !line.is_quoted && line.traits().is_failure(),
    }
}

/// The same for lines that differ only in values and quoted names.
fn kind_of(line: &Line) -> u64 {
    hash_words(0, unquoted_tokens(&line.text).filter(|token| !is_variable(token) || token.ends_with("Error")))
}
