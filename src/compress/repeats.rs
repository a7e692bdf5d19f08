//! Folding by repetition alone, for the many tools that have no filter.

use foldhash::{HashMap, HashSet};

use super::line::{Detail, Line, Reason, unit_of};
use super::outliers::odd_ones;
use super::shapes::comparison::is_hunk_header;
use super::traits::{Cue, hash_words, is_variable, tokens};
use super::{series, sniff, tables};

/// A shape seen this often is routine.
const COMMON: usize = 6;
const SHORTEST_RUN: usize = 10;
/// A smaller run may be the very table that was asked for, and reading it back would cost more than it does.
const SMALLEST_RUN_BYTES: usize = 1500;
/// The same for lines with several measures each, and for what tests print: someone printed those to read them.
const SMALLEST_FIGURES_BYTES: usize = 4000;
const SMALLEST_PRINTS_BYTES: usize = 8000;
/// A log with this much of routine lines, and little else, is a trace.
const SMALLEST_TRACE_BYTES: usize = 16_000;
/// How many lines stay at each end of a run: the last ones show how far the work got.
const RUN_ENDS: usize = 2;
/// How many lines of one shape stay when they speak of trouble.
const KEPT_FAILURES: usize = 20;
const KEPT_WARNINGS: usize = 5;
const SHORTEST_BLOCK: usize = 3;
/// A line with fewer words is a label and its value, not a message.
const LEAST_MESSAGE_WORDS: usize = 3;
/// How many lines between two gaps may go to join them, once this many like them are shown.
const LONGEST_ISLAND: usize = 2;
const KEPT_ISLANDS: usize = 3;

/// Folds the middle of each run of lines that differ only in their values.
pub fn fold_similar(lines: &mut [Line], is_test_run: bool) {
    let open: Vec<usize> = (0..lines.len()).filter(|index| lines[*index].is_shown()).collect();
    if open.len() < SHORTEST_RUN {
        return;
    }
    tables::protect(lines);
    let roles = roles(lines, &open);
    let routine_bytes: usize = open.iter().filter(|at| roles[**at] != Role::Rare).map(|at| lines[*at].bytes()).sum();
    let all_bytes: usize = open.iter().map(|at| lines[*at].bytes()).sum();
    // In a long trace, a rare line is no break in the work. Only one that speaks of failure is.
    let is_trace = routine_bytes >= SMALLEST_TRACE_BYTES && routine_bytes * 10 >= all_bytes * 9;
    let ends_run = |at: &usize| roles[*at] == Role::Rare && (!is_trace || lines[*at].traits().is_failure());
    let runs: Vec<&[usize]> = open.split(ends_run).filter(|run| run.len() >= SHORTEST_RUN).collect();
    for run in runs {
        let texts: Vec<&str> = run.iter().map(|index| &*lines[*index].text).collect();
        let bytes: usize = texts.iter().map(|text| text.len() + 1).sum();
        let is_log = texts.iter().any(|text| sniff::is_stamped(text));
        let is_wanted = (is_test_run && bytes < SMALLEST_PRINTS_BYTES)
            || (bytes < SMALLEST_FIGURES_BYTES && series::count_measures(&texts) >= 2);
        let folds = bytes >= SMALLEST_RUN_BYTES && (is_log || !is_wanted);
        for (position, &index) in run.iter().enumerate() {
            if folds && roles[index] == Role::Routine && (RUN_ENDS..run.len() - RUN_ENDS).contains(&position) {
                lines[index].fold_as(Reason::Similar);
            }
            lines[index].is_judged = true;
        }
    }
}

/// What a line is among those of its shape.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Few lines have its shape.
    Rare,
    /// It is one of the first, the last, or has an odd value.
    Example,
    Routine,
}

fn roles(lines: &[Line], open: &[usize]) -> Vec<Role> {
    let has_removals = open.iter().any(|index| lines[*index].indent() == 0 && is_removal(&lines[*index]));
    let mut by_shape = HashMap::<u64, Vec<usize>>::default();
    for &index in open.iter().filter(|index| can_be_routine(&lines[**index], has_removals)) {
        by_shape.entry(lines[index].traits().shape).or_default().push(index);
    }
    let mut roles = vec![Role::Rare; lines.len()];
    for group in by_shape.values().filter(|group| group.len() >= COMMON) {
        let examples = match lines[group[0]].traits().cue {
            Cue::None => 1,
            Cue::Trouble if group.len() > KEPT_FAILURES => RUN_ENDS,
            Cue::Warning | Cue::Trouble => KEPT_WARNINGS,
            Cue::Failure => KEPT_FAILURES,
        };
        let texts: Vec<&str> = group.iter().map(|index| &*lines[*index].text).collect();
        let mut odd = odd_ones(&texts);
        odd.extend(series::turning_points(&texts));
        let mut odd_texts = HashSet::default();
        for (position, &index) in group.iter().enumerate() {
            let is_news = odd.contains(&position) && odd_texts.insert(texts[position]);
            let is_example = position < examples || position + 1 == group.len() || is_news;
            roles[index] = if is_example { Role::Example } else { Role::Routine };
        }
    }
    roles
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

/// Code under test logs the same steps in test after test. Folds each later round of several known messages.
pub fn fold_rounds(lines: &mut [Line]) {
    let open: Vec<usize> = (0..lines.len()).filter(|index| lines[*index].is_shown()).collect();
    let is_chatter = |line: &Line| {
        let is_in_test = || line.text.split(':').next().is_some_and(|file| file.contains("test"));
        // Loggers write `file:3`. It is an interpreter's own errors that say `at file line 3`.
        let is_assertion = line.traits().has_location && (is_in_test() || line.text.contains(" line "));
        !line.is_pinned && !line.is_judged && !line.has_gutter() && !is_assertion && line.traits().cue <= Cue::Warning
    };
    let is_message =
        |line: &Line| tokens(&line.text).filter(|token| !is_variable(token)).count() >= LEAST_MESSAGE_WORDS;
    let mut by_shape = HashMap::<u64, Vec<usize>>::default();
    for &index in open.iter().filter(|index| is_chatter(&lines[**index])) {
        by_shape.entry(lines[index].traits().shape).or_default().push(index);
    }
    let mut is_known = vec![false; lines.len()];
    for group in by_shape.values().filter(|group| group.len() > 1) {
        let texts: Vec<&str> = group.iter().map(|index| &*lines[*index].text).collect();
        let odd = if group.len() >= COMMON { odd_ones(&texts) } else { HashSet::default() };
        for at in (1..group.len()).filter(|at| !odd.contains(at)) {
            is_known[group[at]] = true;
        }
    }
    for run in open.split(|index| !is_known[*index]) {
        let messages: Vec<usize> = (0..run.len()).filter(|at| is_message(&lines[run[*at]])).collect();
        let shapes: HashSet<u64> = messages.iter().map(|at| lines[run[*at]].traits().shape).collect();
        if let [first, .., last] = messages[..]
            && shapes.len() > 1
        {
            for index in &run[first..=last] {
                lines[*index].fold_as(Reason::Similar);
            }
        }
    }
}

/// Folds blocks that repeat earlier shown lines word for word.
pub fn fold_exact(lines: &mut [Line]) {
    let open: Vec<usize> = (0..lines.len()).filter(|index| lines[*index].is_shown()).collect();
    let mut first_seen = HashMap::<[&str; SHORTEST_BLOCK], usize>::default();
    let mut repeats = Vec::new();
    let mut at = 0;
    while at + SHORTEST_BLOCK <= open.len() {
        // The same difference may come at another line of a file.
        let text = |position: usize| match &*lines[open[position]].text {
            text if is_hunk_header(text) => "@@",
            text => text,
        };
        let earlier = *first_seen.entry(std::array::from_fn(|offset| text(at + offset))).or_insert(at);
        if earlier == at {
            at += 1;
            continue;
        }
        let length = (0..open.len() - at).take_while(|offset| text(earlier + offset) == text(at + offset)).count();
        // A block that repeats itself over and over is a copy of its first round.
        repeats.extend((0..length).map(|offset| (open[at + offset], open[earlier + offset % (at - earlier)])));
        at += length;
    }
    let copies: HashMap<usize, usize> = repeats.iter().copied().collect();
    let mut folds = Vec::new();
    for block in repeats.chunk_by(|a, b| lines[a.0].unit.is_some() && lines[a.0].unit == lines[b.0].unit) {
        if unit_of(lines, block[0].0).all(|at| !lines[at].is_shown() || copies.contains_key(&at)) {
            let is_same = block.iter().all(|(copy, source)| lines[*copy].text == lines[*source].text);
            let reason = if is_same { Reason::Repeat } else { Reason::LikeFailure };
            folds.extend(block.iter().map(|(copy, source)| (*copy, *source, reason)));
        }
    }
    for (copy, source, reason) in folds {
        lines[copy].fold_as(reason);
        if !lines[copy].is_shown() && lines[copy].detail.is_none() {
            lines[copy].detail = Some(Detail::CopyOf(lines[source].number).into());
        }
    }
}

/// Folds each rule beside a gap, since what it divides is gone.
pub fn fold_rules(lines: &mut [Line]) {
    let with_text: Vec<usize> = (0..lines.len()).filter(|index| !lines[*index].is_blank()).collect();
    for pair in with_text.windows(2) {
        for (at, neighbour) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            if let Some(reason) = lines[neighbour].fold
                && lines[at].is_rule()
            {
                lines[at].fold_as(if matches!(reason, Reason::Pass | Reason::PassedStep | Reason::Skip) {
                    Reason::PassDetail
                } else {
                    reason
                });
            }
        }
    }
}

/// Joins two gaps with only a routine line or two between them, such as the command before each folded warning.
pub fn join_gaps(lines: &mut [Line]) {
    fold_rules(lines);
    let with_text: Vec<usize> = (0..lines.len()).filter(|index| !lines[*index].is_blank()).collect();
    let is_routine = |line: &Line| !line.is_pinned && !line.is_judged && line.traits().cue == Cue::None;
    let mut seen = HashMap::<u64, usize>::default();
    let mut joined = Vec::new();
    for island in with_text.split(|index| !lines[*index].is_shown()).skip(1) {
        // What a test prints between two passes was printed to be read.
        let is_print = |first: &usize| matches!(lines[first - 1].fold, Some(Reason::Pass | Reason::PassDetail));
        if island.len() <= LONGEST_ISLAND
            && !island.first().is_none_or(is_print)
            && island.iter().all(|index| is_routine(&lines[*index]))
        {
            // Names count, or the marker would hide which file or test it is about.
            let texts: Vec<String> =
                island.iter().map(|at| lines[*at].text.replace(|c: char| c.is_ascii_digit(), "")).collect();
            let count = seen.entry(hash_words(0, texts.iter().map(String::as_str))).or_default();
            *count += 1;
            if *count > KEPT_ISLANDS {
                joined.extend_from_slice(island);
            }
        }
    }
    for index in joined {
        lines[index].fold_as(Reason::Similar);
    }
}
