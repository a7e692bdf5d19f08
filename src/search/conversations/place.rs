//! Cutting an entry into passages, and finding one again.

use std::fmt;
use std::ops::Range;

/// Where a passage is: the first line of its entry, and its bytes in the entry's text.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub entry_line: u64,
    pub bytes: Range<usize>,
}

impl Place {
    pub fn parse(text: &str) -> Option<Self> {
        let (line, bytes) = text.split_once(' ')?;
        let (start, end) = bytes.split_once(' ')?;
        Some(Self { entry_line: line.parse().ok()?, bytes: start.parse().ok()?..end.parse().ok()? })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.entry_line, self.bytes.start, self.bytes.end)
    }
}

/// Cuts `text` into stretches of about `size` bytes: at the end of a line if one is near, else between words.
pub fn cut(text: &str, size: usize) -> Vec<Range<usize>> {
    let mut passages = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let end = start + length_of_first(&text[start..], size);
        passages.push(start..end);
        start = end;
    }
    passages
}

fn length_of_first(text: &str, size: usize) -> usize {
    let longest = text.floor_char_boundary(size * 3 / 2);
    if longest == text.len() {
        return longest;
    }
    let shortest = text.floor_char_boundary(size / 2);
    let usual = text.floor_char_boundary(size);
    if let Some(at) = text[usual..longest].find('\n') {
        return usual + at + 1;
    }
    let before = &text[shortest..usual];
    let gap = before
        .rfind('\n')
        .or_else(|| before.rfind(['。', ' ']))
        .or_else(|| before.rfind(|c: char| !c.is_alphanumeric()));
    gap.map_or(usual, |at| text.ceil_char_boundary(shortest + at + 1))
}

/// A line of a file without the number that a host's reader puts before it, as in `  12→`, `12: ` or `12<tab>`.
pub fn without_line_number(line: &str) -> &str {
    let line = line.trim_start();
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    match rest.strip_prefix(['→', '\t', ':', '|']) {
        Some(text) if rest.len() < line.len() => text,
        _ => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passages_cover_the_text_and_end_between_lines_or_words() {
        for (text, end) in
            [("one line\n".repeat(90), "\n"), ("word ".repeat(200), " "), ("连接池满了。".repeat(60), "。")]
        {
            let passages = Vec::from_iter(cut(&text, 100).into_iter().map(|bytes| &text[bytes]));
            assert_eq!(passages.concat(), text);
            assert!(passages.iter().all(|passage| passage.ends_with(end) && passage.len() <= 150), "{passages:?}");
        }
    }
}
