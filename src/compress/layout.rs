//! From judged lines to the text of the result: shown lines, with a marker for each gap.

use std::ops::Range;

use super::describe::{Wording, all_findings, counted, describe};
use super::line::{Detail, Line, Reason};
use super::marker::{Compressed, Fold, short_marker};

/// Up to this many gaps, each names the command that prints it.
const FEW_GAPS: usize = 2;
/// Up to this many gaps with findings, each names their rules and files. Past it, the last counts the rules of all.
const FEW_GAPS_WITH_FINDINGS: usize = 4;
/// The counts of rules take at most one part in this many of the budget.
const COUNTS_SHARE: usize = 16;
/// A single line gets no marker, unless it is longer than this.
const LONGEST_LONE_LINE: usize = 400;

#[derive(Clone, Copy)]
pub struct Style {
    pub has_page: bool,
    /// Words went from within lines.
    pub is_shortened: bool,
    /// Part of a long line is shown.
    pub is_cut: bool,
    /// Markers name the files, codes and figures that they hold.
    pub has_details: bool,
    /// In a file or a diff, a word of failure reports none.
    pub is_log: bool,
    /// A run of blank lines becomes one.
    pub squeezes_blanks: bool,
    /// Markers are JSON strings, so that JSON Lines stay valid.
    pub quotes_markers: bool,
    /// A gap that saves no more than this is shown after all.
    pub least_saving: usize,
    pub budget: usize,
}

enum Piece {
    Shown(Range<usize>),
    Gap(Fold),
}

pub fn lay_out(lines: &[Line], style: Style) -> Compressed {
    let pieces = pieces(lines, style);
    let gaps = pieces.iter().filter(|piece| matches!(piece, Piece::Gap(_))).count();
    let quote = if style.quotes_markers { "\"" } else { "" };
    let mut result = Compressed::default();
    for piece in pieces {
        match piece {
            Piece::Shown(span) => push_lines(&mut result.text, &lines[span], style.squeezes_blanks),
            Piece::Gap(fold) => {
                result.text += quote;
                if gaps <= FEW_GAPS || result.folds.is_empty() {
                    result.push_marker(fold, style.has_page);
                } else {
                    result.push_short_marker(fold);
                }
                result.text.extend([quote, "\n"]);
            }
        }
    }
    if style.has_page && (style.is_cut || (gaps == 0 && style.is_shortened)) {
        result.text += quote;
        if style.is_cut {
            result.push_cut_marker()
        } else {
            result.push_shortened_marker()
        }
        result.text.extend([quote, "\n"]);
    }
    result
}

fn push_lines(text: &mut String, lines: &[Line], squeezes_blanks: bool) {
    for line in lines {
        if !(squeezes_blanks && line.is_blank() && (text.is_empty() || text.ends_with("\n\n"))) {
            text.extend([&line.lead, &line.text, "\n"]);
        }
    }
}

/// Blank lines go with a gap beside them. Lines that the sampler left out are a gap too.
fn pieces(lines: &[Line], style: Style) -> Vec<Piece> {
    let gaps_with_findings = lines.split(Line::is_shown).filter(|gap| gap.iter().any(is_finding)).count();
    let wording = Wording {
        has_details: style.has_details,
        is_log: style.is_log,
        names_rules: style.has_details && gaps_with_findings <= FEW_GAPS_WITH_FINDINGS,
    };
    let mut pieces = Vec::new();
    let mut folded_findings: Vec<&Line> = Vec::new();
    let mut last_with_findings = None;
    // The index after the last shown line.
    let mut start = 0;
    for end in (0..=lines.len()).filter(|index| lines.get(*index).is_none_or(Line::is_shown)) {
        let shown_end = lines.len().min(end + 1);
        let mut shown_start = start;
        if let Some(fold) = gap(lines, start..end, style, wording) {
            if lines[start..end].iter().any(is_finding) {
                folded_findings.extend(lines[start..end].iter().filter(|line| is_finding(line)));
                last_with_findings = Some(pieces.len());
            }
            pieces.push(Piece::Gap(fold));
            shown_start = end;
        }
        match pieces.last_mut() {
            Some(Piece::Shown(span)) => span.end = shown_end,
            _ => pieces.push(Piece::Shown(shown_start..shown_end)),
        }
        start = shown_end;
    }
    if !wording.names_rules
        && let Some(Piece::Gap(fold)) = last_with_findings.map(|at| &mut pieces[at])
    {
        fold.what += &all_findings(&folded_findings, style.budget / COUNTS_SHARE);
    }
    pieces
}

fn is_finding(line: &Line) -> bool {
    matches!(line.detail.as_deref(), Some(Detail::Finding { .. }))
}

/// The fold for the lines of `span`, or `None` if they are better shown.
fn gap(lines: &[Line], span: Range<usize>, style: Style, wording: Wording) -> Option<Fold> {
    let around = &lines[span.start.saturating_sub(1)..lines.len().min(span.end + 1)];
    let sampled =
        around.windows(2).map(|pair| (pair[0].number + 1, pair[1].number - 1)).filter(|(from, to)| from <= to);
    let folded = lines[span].iter().filter(|line| !line.is_blank());
    let ranges = sampled.clone().chain(folded.clone().map(|line| (line.number, line.number)));
    let (first, last) = ranges.reduce(|(first, last), (from, to)| (first.min(from), last.max(to)))?;
    if sampled.count() > 0 {
        return Some(Fold { first, last, what: counted(last - first + 1, Reason::Budget) });
    }
    let folded: Vec<&Line> = folded.collect();
    let bytes: usize = folded.iter().map(|line| line.bytes()).sum();
    if first == last && bytes <= LONGEST_LONE_LINE.min(style.budget / 4) && folded[0].fold != Some(Reason::User) {
        return None;
    }
    // A name and its marker read as one entry of a list, so that marker interrupts nothing.
    let least_saving = if folded[0].fold == Some(Reason::LikeFailure) { 0 } else { style.least_saving };
    let fold = Fold { first, last, what: describe(&folded, last - first + 1, wording) };
    (bytes > short_marker(&fold).len() + 1 + least_saving).then_some(fold)
}
