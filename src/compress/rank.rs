//! Which lines of content to show first when not all fit.

use super::line::Line;
use super::select::Ranking;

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
    let (mut depth, mut previous) = (0, None);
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
