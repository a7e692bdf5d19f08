//! Which lines of content to show first when not all fit.

use super::line::Line;
use super::outliers::odd_rows;
use super::select::Ranking;

/// Rows like their neighbours get only this part of a large budget: a few show the form.
const ORDINARY_SHARE: usize = 4;
const LEAST_ORDINARY_BYTES: usize = 6000;
/// The first and last lines, which hold the headings and the total, come before the odd ones.
const END_LINES: usize = 6;
/// An odd line shorter than this is a field, and the lines around it say of which record.
const FIELD_BYTES: usize = 40;
const FIELD_CONTEXT: usize = 4;

/// For a table, a dump or a list: its ends, then the odd rows. Other content ranks by its ends alone.
pub fn by_oddness(lines: &[Line], budget: usize) -> Ranking {
    let ends = by_ends(lines);
    let rows: Vec<usize> = (0..lines.len()).filter(|at| lines[*at].is_shown()).collect();
    let Some(odd) = odd_rows(&rows.iter().map(|at| &lines[*at]).collect::<Vec<_>>()) else { return ends };
    let with_context = odd.into_iter().flat_map(|row| {
        let context = if lines[rows[row]].text.len() < FIELD_BYTES { FIELD_CONTEXT } else { 0 };
        rows[row.saturating_sub(context)..rows.len().min(row + context + 1)].iter().copied()
    });
    let ordinary = up_to(LEAST_ORDINARY_BYTES.max(budget / ORDINARY_SHARE), lines, ends.order.iter().copied());
    let (first, rest) = ordinary.split_at(ordinary.len().min(END_LINES));
    Ranking { order: [first, &up_to(budget / 2, lines, with_context), rest].concat(), is_strict: true }
}

fn up_to(mut bytes: usize, lines: &[Line], order: impl Iterator<Item = usize>) -> Vec<usize> {
    let has_room = |at: &usize| {
        let left = bytes.saturating_sub(lines[*at].bytes());
        std::mem::replace(&mut bytes, left) > 0
    };
    order.take_while(has_room).collect()
}

/// For a file's content: three bytes from the start for each two from the end.
pub fn by_ends(lines: &[Line]) -> Ranking {
    let total: usize = lines.iter().map(|line| line.text.len() + 1).sum();
    let mut offset = 0;
    strictly_by(lines, |line| {
        let before = offset;
        offset += line.text.len() + 1;
        (before * 2).min((total - offset) * 3)
    })
}

/// For a diff, a history or a search: the start of every group before the rest of any.
pub fn by_groups(lines: &[Line], starts_group: impl Fn(&Line, Option<&Line>) -> bool) -> Ranking {
    let mut depth = 0;
    let mut previous = None;
    strictly_by(lines, |line| {
        if starts_group(line, previous.replace(line)) {
            depth = 0;
        }
        // A pinned line ranks with the start of its group.
        if line.is_pinned || line.is_blank() {
            return 0;
        }
        depth += 1;
        depth - 1
    })
}

fn strictly_by<'a, 'b>(lines: &'a [Line<'b>], key: impl FnMut(&'a Line<'b>) -> usize) -> Ranking {
    let keys: Vec<usize> = lines.iter().map(key).collect();
    let mut order: Vec<usize> = (0..lines.len()).filter(|index| lines[*index].is_shown()).collect();
    order.sort_by_key(|index| keys[*index]);
    Ranking { order, is_strict: true }
}
