//! Where the rows of a YAML list lie in its text, so that an edit leaves every other byte as it is.

use std::ops::Range;
use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use regex::Regex;

/// A quoted string, a comment or a bracket. A quote opens a string only where a value can start.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)\B"(?:[^"\\]|\\.)*"|\B'(?:[^']|'')*'|(?:^|[ \t])#[^\r\n]*|[\[\]{},]"#).expect("a valid pattern")
});

/// The text of a YAML list, and the place of each row.
pub struct Layout<'a> {
    text: &'a str,
    /// `text` with its comments and BOM blanked, byte for byte.
    code: String,
    rows: Vec<Range<usize>>,
    /// The brackets, if the list is written as `[...]`.
    flow: Option<Range<usize>>,
}

impl<'a> Layout<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let code = blank_comments(text);
        let mut rows: Vec<Range<usize>> = Vec::new();
        let mut indent = None;
        let mut offset = 0;
        for line in code.split_inclusive('\n') {
            let content = line.trim();
            let range = offset..offset + line.len();
            let depth = text[range.clone()].trim_start_matches('\u{feff}').bytes().take_while(|b| *b == b' ').count();
            offset = range.end;
            let starts_row = (content == "-" || content.starts_with("- ")) && *indent.get_or_insert(depth) == depth;
            match rows.last_mut() {
                _ if content.is_empty() => {}
                None if content == "---" => {}
                _ if starts_row => rows.push(range),
                Some(row) if Some(depth) > indent || content.starts_with([']', '}']) => row.end = range.end,
                None if content.starts_with('[') => return Self::parse_flow(text, code.clone(), range.start),
                _ => bail!("line {} is not part of a YAML list", text[..range.start].matches('\n').count() + 1),
            }
        }
        Ok(Self { text, code, rows, flow: None })
    }

    fn parse_flow(text: &'a str, code: String, from: usize) -> Result<Self> {
        let mut rows = Vec::new();
        let mut depth = 0;
        let mut open = from;
        let mut row_start = from;
        for token in TOKEN.find_iter(&code).filter(|token| token.start() >= from) {
            match (token.as_str(), depth) {
                ("[", 0) => {
                    open = token.start();
                    row_start = token.end();
                    depth = 1;
                }
                ("[" | "{", _) => depth += 1,
                ("," | "]", 1) => {
                    let row = &code[row_start..token.start()];
                    let start = token.start() - row.trim_start().len();
                    rows.extend(Some(start..start + row.trim().len()).filter(|row| !row.is_empty()));
                    row_start = token.end();
                    if token.as_str() == "]" {
                        ensure!(
                            code[token.end()..].trim().is_empty(),
                            "there is text after the list's closing bracket"
                        );
                        let flow = Some(open..token.end());
                        return Ok(Self { text, code, rows, flow });
                    }
                }
                ("]" | "}", _) => depth -= 1,
                _ => {}
            }
        }
        bail!("the list's bracket is never closed")
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The file with `row`, one line of JSON, in place of the row at `index`, or else after the last.
    pub fn with_row(&self, row: &str, index: Option<usize>) -> String {
        let newline = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let first_line = self.rows.first().map_or("", |first| self.text[first.clone()].trim_start_matches('\u{feff}'));
        let indent = &first_line[..first_line.len() - first_line.trim_start().len()];
        let line = format!("{indent}- {row}{newline}");
        let end = self.text.len();
        match (index.map(|index| self.range(index)), &self.flow, self.rows.last()) {
            (Some(own), Some(_), _) => self.splice(own, row),
            (Some(own), None, _) => self.splice(own, &line),
            (None, Some(_), Some(last)) => self.splice(last.end..last.end, &format!(",{newline}  {row}")),
            (None, Some(brackets), None) if self.text[brackets.clone()].contains('#') => {
                self.splice(brackets.start + 1..brackets.start + 1, row)
            }
            (None, Some(brackets), None) => self.splice(brackets.clone(), &format!("- {row}")),
            (None, None, _) if self.text.is_empty() || self.text.ends_with('\n') => self.splice(end..end, &line),
            (None, None, _) => self.splice(end..end, &format!("{newline}{line}")),
        }
    }

    pub fn without_row(&self, index: usize) -> String {
        let own = self.range(index);
        if self.flow.is_none() {
            // The Harness refuses a file that holds no list.
            let last = own.start..own.start + self.code[own.clone()].trim_end().len();
            return if self.rows.len() == 1 { self.splice(last, "[]") } else { self.splice(own, "") };
        }
        // One comma goes with the row. Comments between the two stay.
        let before = self.code[..own.start].trim_end();
        let after = self.code[own.end..].trim_start();
        let (gone, between) = match (before.strip_suffix(','), after.strip_prefix(',')) {
            (Some(kept), _) => (kept.len()..own.end, &self.text[before.len()..own.start]),
            (_, Some(kept)) => {
                (own.start..self.code.len() - kept.len(), &self.text[own.end..self.code.len() - after.len()])
            }
            _ => (own, ""),
        };
        self.splice(gone, if between.trim().is_empty() { "" } else { between })
    }

    fn range(&self, index: usize) -> Range<usize> {
        let own = &self.rows[index];
        let bom = if own.start == 0 && self.text.starts_with('\u{feff}') { 3 } else { 0 };
        own.start + bom..own.end
    }

    fn splice(&self, range: Range<usize>, new: &str) -> String {
        [&self.text[..range.start], new, &self.text[range.end..]].concat()
    }
}

fn blank_comments(text: &str) -> String {
    let text = text.strip_prefix('\u{feff}').map_or_else(|| text.into(), |rest| format!("   {rest}"));
    // Line by line, so that a stray quote in a block of text cannot hide the rows after it.
    let blank = |found: &regex::Captures| match &found[0] {
        comment if comment.trim_start().starts_with('#') => " ".repeat(comment.len()),
        token => token.into(),
    };
    text.split_inclusive('\n').map(|line| TOKEN.replace_all(line, blank)).collect()
}
