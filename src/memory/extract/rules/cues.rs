//! The marks of form that a clause can bear, in English and Chinese. Their patterns are in `cues.tsv`.

use std::sync::LazyLock;

use regex::{Regex, RegexSet, RegexSetBuilder};
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::sentences::enclosed_len;

/// One mark of form.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Cue {
    /// Opens a request to remember.
    Remember,
    /// Only looks like one: it asks, recalls an event, or names a feature.
    NoRequest,
    /// Opens a request to forget.
    Forget,
    /// Words that lead in to a clause and are no part of it.
    LeadIn,
    /// Says nothing: "ok", "hold on".
    Chatter,
    Question,
    /// Asks for a piece of work.
    Task,
    /// Turns from what was said to a piece of work: "now fix the build".
    NextTask,
    /// Says outright that it holds from now on.
    Standing,
    /// Only says that the next clause lasts, or when it holds: "house rule", "before every commit".
    Frame,
    /// Only says where: "in this repo".
    Place,
    /// Is a rule if it is all that the turn says: "Use pnpm, not npm."
    Maxim,
    /// Points at one thing, or names a fault, as a maxim does not.
    Particular,
    /// Has the form of a standing rule or a lasting fact.
    Rule,
    /// Tells of a change to a rule, in words that otherwise mark something passing: "we use yarn now".
    Correction,
    /// Says how something is. That lasts if nothing around it is passing, and it names a [`Fixture`].
    Statement,
    /// A part that most projects have, or a way of working.
    Fixture,
    /// May be one, though most clauses of this form are not.
    Hint,
    /// Is about the work in hand: it points at something, or tells of a fault or an event.
    Passing,
    /// Is about the speaker, the listener, or something unnamed.
    Conversing,
    /// Is not sure, or only a proposal.
    Hedge,
    /// Is limited to this once, or only supposed.
    OneOff,
    /// Is someone else's words.
    Reported,
    /// Marks a whole turn as pasted, scripted, or a text to work on.
    Foreign,
    /// Speaks of the project or its team.
    Project,
    /// Says what the speaker is or likes.
    Person,
    /// Says how the speaker is to be answered.
    Manners,
    /// Speaks of every project.
    Everywhere,
}

/// With the default, a long stream of turns keeps the matcher relearning its states.
const MATCHER_CACHE_BYTES: usize = 64 << 20;

/// Each cue with all its patterns as one.
static PATTERNS: LazyLock<Vec<(Cue, String)>> = LazyLock::new(|| {
    let rows: Vec<_> = rows().collect();
    let join = |rows: &[Row]| rows.iter().map(Row::regex).collect::<Vec<_>>().join("|");
    rows.chunk_by(|row, next| row.cue == next.cue).map(|rows| (rows[0].cue, join(rows))).collect()
});

/// A line of `cues.tsv`, after its cue.
struct Row {
    cue: Cue,
    example_and_pattern: &'static str,
}

/// The cues that a clause bears.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cues(u32);

impl Cues {
    pub fn of(clause: &str) -> Self {
        let outline = outline(clause);
        let outline = outline.trim_matches(|c: char| super::MARKS.contains(&c) || ".。！".contains(c));
        Self::of_outline(after(Cue::LeadIn, outline).unwrap_or(outline))
    }

    pub fn of_turn(said: &str) -> Self {
        Self::of_outline(&said[..said.floor_char_boundary(4 * super::MAX_TYPED_BYTES)].to_lowercase())
    }

    fn of_outline(outline: &str) -> Self {
        static MATCHER: LazyLock<RegexSet> = LazyLock::new(|| {
            let patterns = PATTERNS.iter().map(|(_, pattern)| pattern);
            RegexSetBuilder::new(patterns).dfa_size_limit(MATCHER_CACHE_BYTES).build().expect("the cues are valid")
        });
        Self(MATCHER.matches(outline).iter().fold(0, |bits, number| bits | 1 << PATTERNS[number].0 as u32))
    }

    pub fn has(self, cue: Cue) -> bool {
        self.0 & (1 << cue as u32) != 0
    }

    pub fn has_any(self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }

    pub fn without(self, cue: Cue) -> Self {
        Self(self.0 & !(1 << cue as u32))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What follows `cue`, if `text` opens with it.
pub fn after(cue: Cue, text: &str) -> Option<&str> {
    static OPENINGS: LazyLock<Vec<(Cue, Regex)>> = LazyLock::new(|| {
        let openings =
            PATTERNS.iter().filter(|(cue, _)| matches!(cue, Cue::Remember | Cue::Forget | Cue::LeadIn | Cue::Standing));
        openings.map(|(cue, pattern)| (*cue, Regex::new(pattern).expect("the cues are valid"))).collect()
    });
    let lower = text.to_ascii_lowercase();
    let found = OPENINGS.iter().find(|(known, _)| *known == cue)?.1.captures(&lower)?;
    let whole = found.get(0).filter(|whole| whole.start() == 0)?;
    Some(&text[found.name("rest").map_or(whole.end(), |rest| rest.start())..])
}

fn rows() -> impl Iterator<Item = Row> {
    let lines = include_str!("cues.tsv").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once('\t')).map(|(name, example_and_pattern)| {
        let cue = Cue::deserialize(StrDeserializer::<Error>::new(name)).expect("the table names only cues");
        Row { cue, example_and_pattern }
    })
}

impl Row {
    /// The pattern with ASCII word classes: they compile many times faster, and Chinese has no word boundaries.
    fn regex(&self) -> String {
        let pattern = self.example_and_pattern.rsplit('\t').next().unwrap_or_default();
        format!("(?:{pattern})")
            .replace(r"\b", r"(?-u:\b)")
            .replace(r"\w", "[a-z0-9_]")
            .replace(r"\d", "[0-9]")
            .replace(r"\S", "[^ ]")
    }
}

/// The clause in lower case with `q` for each quotation, so that no cue is found inside one.
fn outline(clause: &str) -> String {
    let mut outline = String::new();
    let mut rest = clause;
    while let Some(c) = rest.chars().next() {
        let mut len = c.len_utf8();
        match enclosed_len(rest) {
            Some(quoted) if !"(（".contains(c) => {
                outline.push('q');
                len = quoted;
            }
            _ if c == '’' => outline.push('\''),
            _ => outline.extend(c.to_lowercase()),
        }
        rest = &rest[len..];
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pattern_matches_its_example() {
        for row in rows() {
            let (example, pattern) = row.example_and_pattern.split_once('\t').unwrap();
            let whole = outline(&example.replace(r"\n", "\n"));
            let regex = Regex::new(&row.regex()).unwrap();
            let is_match =
                regex.is_match(&whole) || after(Cue::LeadIn, &whole).is_some_and(|rest| regex.is_match(rest));
            assert!(is_match, "{example:?} does not match {pattern}");
        }
    }
}
