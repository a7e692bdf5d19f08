//! Folding by repetition alone, for the many tools that have no filter.

use foldhash::HashMap;

use super::line::{Line, Reason, fold_all};
use super::outliers::odd_ones;
use super::traits::Cue;

/// A shape seen this often is routine.
const COMMON: usize = 6;
const SHORTEST_RUN: usize = 10;
/// A smaller run may be the very table that was asked for, and reading it back would cost more than it does.
const SMALLEST_RUN_BYTES: usize = 1500;
/// How many lines stay at each end of a run: the last ones show how far the work got.
const RUN_ENDS: usize = 2;
/// How many lines of one shape stay when they speak of trouble.
const KEPT_FAILURES: usize = 20;
const KEPT_WARNINGS: usize = 5;
const SHORTEST_BLOCK: usize = 3;

/// Folds the middle of each run of lines that differ only in their values.
pub fn fold_similar(lines: &mut [Line]) {
    let open: Vec<usize> = (0..lines.len()).filter(|index| lines[*index].is_shown()).collect();
    let has_removals = open.iter().any(|index| lines[*index].indent() == 0 && is_removal(&lines[*index]));
    let mut by_shape = HashMap::<u64, Vec<usize>>::default();
    for &index in open.iter().filter(|index| can_be_routine(&lines[**index], has_removals)) {
        by_shape.entry(lines[index].traits().shape).or_default().push(index);
    }
    let (mut is_routine, mut stays) = (vec![false; lines.len()], vec![false; lines.len()]);
    for group in by_shape.values().filter(|group| group.len() >= COMMON) {
        let examples = match lines[group[0]].traits().cue {
            Cue::None => 1,
            Cue::Warning | Cue::Trouble => KEPT_WARNINGS,
            Cue::Failure => KEPT_FAILURES,
        };
        let texts: Vec<&str> = group.iter().map(|index| &*lines[*index].text).collect();
        let odd = odd_ones(&texts);
        for (position, &index) in group.iter().enumerate() {
            is_routine[index] = true;
            stays[index] = position < examples || position + 1 == group.len() || odd.contains(&position);
        }
    }
    for run in open.split(|index| !is_routine[*index]).filter(|run| run.len() >= SHORTEST_RUN) {
        if run.iter().map(|index| lines[*index].bytes()).sum::<usize>() < SMALLEST_RUN_BYTES {
            continue;
        }
        for &index in run[RUN_ENDS..run.len() - RUN_ENDS].iter().filter(|index| !stays[**index]) {
            lines[index].fold_as(Reason::Similar);
        }
    }
}

/// Each line of a diff or a code snippet counts, however like its neighbours it is.
fn can_be_routine(line: &Line, has_removals: bool) -> bool {
    let text = line.trimmed().trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let is_diff = is_removal(line) || (line.trimmed().starts_with('+') && (has_removals || !is_shell_trace(line)));
    !line.is_pinned && !line.is_judged && !is_diff && !text.starts_with(['|', '│'])
}

fn is_removal(line: &Line) -> bool {
    line.trimmed().starts_with('-') && !line.trimmed().starts_with("--")
}

/// `+ command`, as `set -x` prints it.
fn is_shell_trace(line: &Line) -> bool {
    let command = line.text.trim_start_matches('+').strip_prefix(' ');
    line.indent() == 0 && command.is_some_and(|command| !command.starts_with(' '))
}

/// Folds blocks that repeat earlier shown lines word for word.
pub fn fold_exact(lines: &mut [Line]) {
    let open: Vec<usize> = (0..lines.len()).filter(|index| lines[*index].is_shown()).collect();
    let mut first_seen = HashMap::<[&str; SHORTEST_BLOCK], usize>::default();
    let mut repeats = Vec::new();
    let mut at = 0;
    while at + SHORTEST_BLOCK <= open.len() {
        let text = |position: usize| &*lines[open[position]].text;
        let earlier = *first_seen.entry(std::array::from_fn(|offset| text(at + offset))).or_insert(at);
        if earlier == at {
            at += 1;
            continue;
        }
        let length = (0..open.len() - at).take_while(|offset| text(earlier + offset) == text(at + offset)).count();
        repeats.push(open[at]..open[at + length - 1] + 1);
        at += length;
    }
    for span in repeats {
        fold_all(&mut lines[span], Reason::Repeat);
    }
}
