//! The lines of a hit that show why it is one.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use super::Query;
use super::analysis::{Detail, Kind, with_analyzer};

const LINE_BYTES: usize = 240;
/// How much of a long line is shown before the first match of its best stretch.
const LEAD_BYTES: usize = 60;
/// A shorter piece of a line is not worth showing.
const MIN_PIECE_BYTES: usize = 80;
/// What a term counts for in a line, once another line shows it.
const SHOWN_SHARE: f32 = 0.3;
/// More than any words can score, so that a line with a phrase comes first.
const PHRASE_SCORE: f32 = 1e4;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchedLine {
    /// Counted from 1.
    #[serde(rename = "line")]
    pub number: u64,
    /// A long line is cut around its best matches, with `…` at each cut.
    pub text: String,
    /// The matching words in `text`, in order and apart.
    #[serde(skip)]
    spans: Vec<Range<usize>>,
}

impl MatchedLine {
    /// About how much room it takes, with its number and indent.
    pub fn printed_bytes(&self) -> usize {
        self.text.len() + 9
    }

    /// The text in pieces, each with whether it matches.
    pub fn pieces(&self) -> Vec<(&str, bool)> {
        let mut pieces = Vec::new();
        let mut done = 0;
        for span in &self.spans {
            pieces.extend([(&self.text[done..span.start], false), (&self.text[span.clone()], true)]);
            done = span.end;
        }
        pieces.push((&self.text[done..], false));
        pieces
    }
}

/// One occurrence of a term of the query.
struct Occurrence<'a> {
    term: &'a str,
    weight: f32,
    span: Range<usize>,
    /// Pairs and prefixes only help to choose.
    is_marked: bool,
}

struct Line<'a> {
    number: u64,
    text: &'a str,
    /// In the order of their starts.
    occurrences: Vec<Occurrence<'a>>,
    has_phrase: bool,
}

/// The sum of the weights of the different terms, in which those that are `shown` count for less.
fn score(occurrences: &[Occurrence], shown: &[&str]) -> f32 {
    let weights: BTreeMap<_, _> = occurrences.iter().map(|it| (it.term, it.weight)).collect();
    weights.iter().map(|(term, weight)| if shown.contains(term) { weight * SHOWN_SHARE } else { *weight }).sum()
}

impl Line<'_> {
    fn matches(&self) -> bool {
        self.occurrences.iter().any(|occurrence| occurrence.is_marked)
    }

    /// The stretch of about `bytes` that matches best.
    fn best_stretch(&self, bytes: usize) -> Range<usize> {
        if self.text.len() <= bytes + MIN_PIECE_BYTES / 4 {
            return 0..self.text.len();
        }
        let lead = LEAD_BYTES.min(bytes / 4);
        let mut best_score = 0.0;
        let mut first_match = 0;
        for (index, first) in self.occurrences.iter().enumerate() {
            let rest = &self.occurrences[index..];
            let within = rest.iter().take_while(|it| it.span.start < first.span.start + bytes - lead).count();
            let score = score(&rest[..within], &[]);
            if score > best_score {
                best_score = score;
                first_match = first.span.start;
            }
        }
        let start = first_match.saturating_sub(lead).min(self.text.len() - bytes);
        self.text.floor_char_boundary(start)..self.text.ceil_char_boundary(start + bytes)
    }

    fn cut(&self, bytes: usize) -> MatchedLine {
        let Range { start, end } = self.best_stretch(bytes);
        let before = if start > 0 { "…" } else { "" };
        let after = if end < self.text.len() { "…" } else { "" };
        let moved = |at: usize| at.clamp(start, end) - start + before.len();
        let marked = self.occurrences.iter().filter(|it| it.is_marked && it.span.start < end && it.span.end > start);
        let spans = merged(marked.map(|it| moved(it.span.start)..moved(it.span.end)).collect());
        MatchedLine { number: self.number, text: [before, &self.text[start..end], after].concat(), spans }
    }
}

impl Query {
    /// As [`Self::matching_lines`], but the first line stands in where a text was found by its title or its meaning.
    pub fn excerpt(&self, text: &str, limit: usize) -> Vec<MatchedLine> {
        let mut lines = self.matching_lines(text, limit);
        if lines.is_empty() {
            let first = (1..).zip(text.lines()).find(|(_, line)| !line.trim().is_empty());
            lines.extend(first.map(|(number, line)| self.read_line(number, line).cut(LINE_BYTES)));
        }
        lines
    }

    /// The `limit` lines of `text` that match best, in their order.
    pub fn matching_lines(&self, text: &str, limit: usize) -> Vec<MatchedLine> {
        let lines = (1..).zip(text.lines()).map(|(number, line)| self.read_line(number, line));
        let mut lines: Vec<_> = lines.filter(Line::matches).collect();
        let mut shown = Vec::new();
        let mut chosen = Vec::new();
        while chosen.len() < limit
            && let Some(line) = take_best(&mut lines, &mut shown)
        {
            chosen.push(line.cut(LINE_BYTES));
        }
        chosen.sort_by_key(|line| line.number);
        chosen
    }

    /// The best of these numbered lines that fit in about `bytes`, in their order. Room that the matching ones leave
    /// goes to the lines that follow them.
    pub fn lines_within(&self, lines: &[(u64, &str)], bytes: usize) -> Vec<MatchedLine> {
        let lines = lines.iter().map(|(number, line)| self.read_line(*number, line));
        let (mut matching, mut others): (Vec<_>, Vec<_>) = lines.partition(Line::matches);
        let mut shown = Vec::new();
        let mut chosen: Vec<MatchedLine> = Vec::new();
        let mut room = bytes;
        while room >= MIN_PIECE_BYTES / 2 {
            let line = match take_best(&mut matching, &mut shown) {
                Some(line) => line,
                None => {
                    let best = chosen.first().map_or(0, |line| line.number);
                    let Some(next) = others.iter().position(|line| line.number > best) else { break };
                    others.remove(next)
                }
            };
            if line.text.len() > room && room < MIN_PIECE_BYTES {
                break;
            }
            let line = line.cut(room);
            room = room.saturating_sub(line.printed_bytes());
            chosen.push(line);
        }
        chosen.sort_by_key(|line| line.number);
        chosen
    }

    pub fn matches_any(&self, lines: &[(u64, &str)]) -> bool {
        lines.iter().any(|(number, line)| self.read_line(*number, line).matches())
    }

    fn read_line<'a>(&'a self, number: u64, text: &'a str) -> Line<'a> {
        let mut occurrences = Vec::new();
        with_analyzer(|analyzer| {
            analyzer.analyze(text, Detail::Full, |found| {
                let is_word = matches!(found.kind, Kind::Word | Kind::Part | Kind::Identifier);
                if let Some((term, role)) = self.terms.get_key_value(found.text) {
                    let is_marked = role.admits || is_word;
                    occurrences.push(Occurrence { term, weight: role.weight, span: found.span, is_marked });
                } else if is_word && let Some(start) = self.starts.iter().find(|it| it.is_completed_by(found.text)) {
                    let weight = start.weight;
                    occurrences.push(Occurrence { term: &start.text, weight, span: found.span, is_marked: true });
                }
            });
        });
        occurrences.sort_by_key(|occurrence| occurrence.span.start);
        let has_phrase = !occurrences.is_empty() && self.phrases.iter().any(|phrase| phrase.find(text).is_some());
        Line { number, text, occurrences, has_phrase }
    }
}

/// Removes the line that adds most to what is `shown`, and adds its terms to that. Of equal lines, it is the first.
fn take_best<'a>(lines: &mut Vec<Line<'a>>, shown: &mut Vec<&'a str>) -> Option<Line<'a>> {
    let value = |line: &Line| score(&line.occurrences, shown) + if line.has_phrase { PHRASE_SCORE } else { 0.0 };
    let (best, _) = lines.iter().map(value).enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let line = lines.remove(best);
    shown.extend(line.occurrences.iter().map(|occurrence| occurrence.term));
    shown.sort_unstable();
    shown.dedup();
    Some(line)
}

fn merged(mut spans: Vec<Range<usize>>) -> Vec<Range<usize>> {
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    spans
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(query: &str, text: &str, limit: usize) -> Vec<String> {
        let mark = |(piece, matches): (&str, bool)| if matches { format!("[{piece}]") } else { piece.into() };
        let show =
            |line: MatchedLine| format!("{}:{}", line.number, String::from_iter(line.pieces().into_iter().map(mark)));
        Query::new(query).matching_lines(text, limit).into_iter().map(show).collect()
    }

    #[test]
    fn marks_the_best_lines_in_their_own_spelling() {
        let text = "ports\r\nnothing\r\n数据库的Port：８４４３\r\n";
        assert_eq!(marked("数据库 port 8443", text, 1), ["3:[数据库]的[Port]：[８４４３]"]);
        assert_eq!(marked("port", text, 5), ["1:[ports]", "3:数据库的[Port]：８４４３"]);
    }

    #[test]
    fn cuts_a_long_line_around_its_match() {
        let line = marked("needle", &format!("{0} needle {0}", "草".repeat(500)), 1).remove(0);
        assert!(line.starts_with("1:…草") && line.contains(" [needle] ") && line.ends_with("草…") && line.len() < 270);
    }
}
