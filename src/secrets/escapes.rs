//! Text as a terminal shows it. `grep --color` puts escapes inside a name, and a logger puts them around a value.

use std::borrow::Cow;
use std::ops::Range;

pub struct Visible<'a> {
    pub text: Cow<'a, str>,
    /// For each escape, where in `text` it stood, and how many bytes it and the earlier ones took.
    removed: Vec<(usize, usize)>,
}

impl<'a> Visible<'a> {
    pub fn of(raw: &'a str) -> Self {
        let Some((start, mut rest)) = raw.split_once("\x1b[").map(|(start, rest)| (start, rest.split("\x1b["))) else {
            return Self { text: raw.into(), removed: Vec::new() };
        };
        let mut text = String::from(start);
        let mut removed = Vec::new();
        let mut total = 0;
        for part in &mut rest {
            let parameters = part.bytes().take_while(|byte| (b'0'..=b'?').contains(byte)).count();
            let length = parameters + usize::from(part[parameters..].starts_with(|c: char| c.is_ascii_alphabetic()));
            total += "\x1b[".len() + length;
            removed.push((text.len(), total));
            text.push_str(&part[length..]);
        }
        Self { text: text.into(), removed }
    }

    /// Where ranges of the visible text lie in the raw one. Escapes at their edges stay outside.
    pub fn locate(&self, ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
        let raw = |at: usize| {
            let earlier = &self.removed[..self.removed.partition_point(|(place, _)| *place <= at)];
            at + earlier.last().map_or(0, |(_, total)| *total)
        };
        let filled = ranges.into_iter().filter(|range| !range.is_empty());
        filled.map(|range| raw(range.start)..raw(range.end - 1) + 1).collect()
    }
}
