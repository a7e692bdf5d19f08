//! Making one hit of the runs of a command.

use super::Match;
use crate::index::MatchedLine;

/// A later run is shown in place of the best one if it has this share of its score.
const AS_GOOD: f64 = 0.97;
/// How many outputs without a command are opened to see whether they repeat another.
const MOST_COMPARED: usize = 40;

pub(super) struct Runs {
    pub shown: Match,
    pub count: usize,
    likeness: Likeness,
    best_score: f64,
}

/// What the runs of one hit have in common.
#[derive(PartialEq)]
enum Likeness {
    Command(String),
    /// A piped log names no command, so its matching lines stand for one.
    Lines(Vec<String>),
}

/// The first `limit` groups of `matches`, which come best first.
pub(super) fn group(
    matches: Vec<Match>,
    limit: usize,
    lines_of: impl Fn(&Match) -> Option<Vec<MatchedLine>>,
) -> Vec<Runs> {
    let mut groups: Vec<Runs> = Vec::new();
    let mut compared = 0;
    for found in matches {
        let likeness = if !found.origin.command.is_empty() {
            Likeness::Command(found.origin.command.clone())
        } else if compared < MOST_COMPARED + groups.len() {
            compared += 1;
            let Some(lines) = lines_of(&found) else { continue };
            Likeness::Lines(lines.iter().map(without_figures).collect())
        } else {
            continue;
        };
        match groups.iter().position(|runs| runs.likeness == likeness && runs.shown.workspace == found.workspace) {
            Some(index) => groups[index].add(found),
            None if groups.len() == limit => {}
            None => groups.push(Runs { likeness, ..Runs::alone(found) }),
        }
    }
    groups
}

impl Runs {
    pub fn alone(found: Match) -> Self {
        Self { count: found.saves, best_score: found.score, likeness: Likeness::Lines(Vec::new()), shown: found }
    }

    fn add(&mut self, run: Match) {
        self.count += run.saves;
        if run.score >= AS_GOOD * self.best_score && run.origin.time() > self.shown.origin.time() {
            self.shown = Match { score: self.best_score, ..run };
        }
    }
}

/// Times and counts differ between runs. A figure that was searched for stays.
fn without_figures(line: &MatchedLine) -> String {
    let plain = |(piece, matches): (&str, bool)| piece.replace(|c: char| !matches && c.is_ascii_digit(), "");
    line.pieces().into_iter().map(plain).collect()
}
