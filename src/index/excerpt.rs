//! The lines of a hit that show why it is one.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use super::Query;
use super::analysis::{Analyzer, Kind};
use super::ranking::COMPLETION_WEIGHT;

const LINE_BYTES: usize = 240;
const LEAD_BYTES: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchedLine {
    /// Counted from 1.
    #[serde(rename = "line")]
    pub number: u64,
    /// A long line is cut around its first match, with `…` at each cut.
    pub text: String,
    /// The matching words in `text`, in order and apart.
    #[serde(skip)]
    spans: Vec<Range<usize>>,
}

impl MatchedLine {
    /// The text in pieces, each with whether it matches.
    pub fn pieces(&self) -> Vec<(&str, bool)> {
        let (mut pieces, mut done) = (Vec::new(), 0);
        for span in &self.spans {
            pieces.extend([(&self.text[done..span.start], false), (&self.text[span.clone()], true)]);
            done = span.end;
        }
        pieces.push((&self.text[done..], false));
        pieces
    }

    fn cut(number: u64, line: &str, spans: &[Range<usize>]) -> Self {
        let first = spans.first().map_or(0, |span| span.start);
        let start =
            line.floor_char_boundary(first.saturating_sub(LEAD_BYTES).min(line.len().saturating_sub(LINE_BYTES)));
        let end = line.ceil_char_boundary(start + LINE_BYTES + 3);
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        let lead = ellipsis(start > 0);
        let moved = |at: usize| at.min(end) - start + lead.len();
        let spans = spans.iter().filter(|span| span.start < end).map(|span| moved(span.start)..moved(span.end));
        Self { number, text: [lead, &line[start..end], ellipsis(end < line.len())].concat(), spans: spans.collect() }
    }
}

impl Query {
    /// As [`Self::matching_lines`], but the first line stands in where a text was found by its title or its meaning.
    pub fn excerpt(&self, text: &str, limit: usize) -> Vec<MatchedLine> {
        let mut lines = self.matching_lines(text, limit);
        if lines.is_empty() {
            let first = (1..).zip(text.lines()).find(|(_, line)| !line.trim().is_empty());
            lines.extend(first.map(|(number, line)| MatchedLine::cut(number, line, &[])));
        }
        lines
    }

    /// The `limit` lines of `text` that match best, in their order.
    pub fn matching_lines(&self, text: &str, limit: usize) -> Vec<MatchedLine> {
        let mut analyzer = Analyzer::default();
        let mut matches = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let (mut weights, mut spans) = (BTreeMap::new(), Vec::new());
            analyzer.analyze(line, &mut |term| {
                let is_word = matches!(term.kind, Kind::Word | Kind::Part);
                if let Some((text, role)) = self.terms.get_key_value(term.text) {
                    weights.insert(text, role.weight);
                    spans.extend((role.admits || is_word).then_some(term.span));
                } else if let Some(start) = self.starts.iter().find(|start| is_word && start.is_completed_by(term.text))
                {
                    weights.entry(&start.text).or_insert(COMPLETION_WEIGHT);
                    spans.push(term.span);
                }
            });
            if !spans.is_empty() {
                matches.push((weights.values().sum::<f32>(), number, line, spans));
            }
        }
        matches.sort_by(|left, right| right.0.total_cmp(&left.0));
        matches.truncate(limit);
        matches.sort_by_key(|(_, number, ..)| *number);
        matches.into_iter().map(|(_, number, line, spans)| MatchedLine::cut(number, line, &merged(spans))).collect()
    }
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
