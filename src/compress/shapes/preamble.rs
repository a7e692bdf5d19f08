//! The long line of variables or options that a tool prints before each test or step, nearly the same each time.

use foldhash::{HashMap, HashSet};

use crate::compress::cut;
use crate::compress::line::{Line, Reason, fold_all, span_in};

const SHORTEST_LINE: usize = 160;
const LEAST_LINES: usize = 3;
/// A shorter run of known words stays, since the mark of a cut would take much of its room.
const SHORTEST_CUT: usize = 70;

/// Folds each later line that sets variables and has a gap or a rule below it. From the others, it cuts the
/// variables and options that the first one shows.
pub fn fold(lines: &mut [Line]) {
    let mut by_program = HashMap::<&str, Vec<usize>>::default();
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| is_preamble(line)) {
        let opening = line.text.split(' ').find(|word| !word.starts_with('[') && !word.contains('='));
        by_program.entry(opening.unwrap_or_default()).or_default().push(at);
    }
    let mut shortened = Vec::new();
    for group in by_program.into_values().filter(|group| group.len() >= LEAST_LINES) {
        let known: HashSet<&str> = lines[group[0]].text.split(' ').filter(|word| is_setting(word)).collect();
        shortened.extend(group[1..].iter().filter_map(|at| Some((*at, without(&lines[*at], &known)?))));
    }
    for (at, text) in shortened {
        let sets_variables = lines[at].text.split(' ').take(2).any(is_variable);
        if sets_variables && lines.get(at + 1).is_some_and(|next| next.fold.is_some() || next.is_rule()) {
            fold_all(&mut lines[at..=at + 1], Reason::Preamble);
        } else {
            lines[at].text = text.into();
            lines[at].is_shortened = true;
        }
    }
}

fn is_preamble(line: &Line) -> bool {
    let settings = || line.text.split(' ').filter(|word| is_setting(word)).map(str::len).sum::<usize>();
    line.text.len() >= SHORTEST_LINE
        && line.is_shown()
        && !line.is_pinned
        && line.unit.is_none()
        && settings() * 3 >= line.text.len()
        && !line.traits().is_verdict
}

/// `NAME=value` or `-option`.
fn is_setting(word: &str) -> bool {
    (word.starts_with('-') && word.len() > 1) || is_variable(word)
}

fn is_variable(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| name.len() > 1 && !name.contains(char::is_lowercase))
}

/// The text of `line` with a mark for each long run of `known` words, if it has one.
fn without(line: &Line, known: &HashSet<&str>) -> Option<String> {
    let words: Vec<&str> = line.text.split(' ').collect();
    let mut text = String::new();
    let mut copied_to = 0;
    for run in words.split(|word| !known.contains(word)) {
        let (Some(first), Some(last)) = (run.first(), run.last()) else { continue };
        let span = span_in(&line.text, first).start..span_in(&line.text, last).end;
        if span.len() >= SHORTEST_CUT {
            text += &line.text[copied_to..span.start];
            text += &cut::mark(line.number);
            copied_to = span.end;
        }
    }
    (copied_to > 0).then(|| text + &line.text[copied_to..])
}
