//! Making one hit of the runs of a command, and of the parts of a conversation.

use super::saved::{Match, SavedSearcher};
use crate::index::{MatchedLine, Query};

/// A later run is shown in place of the best one if it has this share of its score.
const AS_GOOD: f64 = 0.97;
/// How many outputs without a command are opened to see whether they repeat another.
const MOST_COMPARED: usize = 40;

pub struct Runs {
    pub shown: Match,
    pub count: usize,
    likeness: Likeness,
    best_score: f64,
}

#[derive(PartialEq)]
enum Likeness {
    Conversation(String),
    Command(String),
    /// A piped log names no command, so its matching lines stand for one.
    Lines(Vec<String>),
}

/// The first `limit` groups of `matches`, which come best first.
pub fn group(matches: Vec<Match>, searcher: &SavedSearcher, query: &Query, limit: usize) -> Vec<Runs> {
    let (mut groups, mut compared) = (Vec::<Runs>::new(), 0);
    for found in matches {
        let likeness = match (&found.origin.part_of, &found.origin.command) {
            (Some(part), _) => Likeness::Conversation(part.conversation.clone()),
            (None, command) if !command.is_empty() => Likeness::Command(command.clone()),
            _ if compared >= MOST_COMPARED + groups.len() => continue,
            _ => {
                compared += 1;
                let Some(lines) = searcher.lines(&found, query) else { continue };
                Likeness::Lines(lines.iter().map(without_figures).collect())
            }
        };
        match groups.iter().position(|runs| runs.likeness == likeness && runs.shown.project == found.project) {
            Some(_) if matches!(likeness, Likeness::Conversation(_)) => {}
            Some(index) => groups[index].add(found),
            None if groups.len() == limit => {}
            None => groups.push(Runs { count: found.saves, best_score: found.score, shown: found, likeness }),
        }
    }
    groups
}

impl Runs {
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
