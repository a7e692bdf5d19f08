//! A place in a source file, in the ways that tools write one.

use crate::compress::line::{after_number, starts_with_any};

/// What stands before the place of a finding that has a line to itself.
const LEAD_WORDS: &[&str] = &["In ", "Location: ", "Origin: ", "File ", "on "];
const POINTERS: &[&str] = &["--> ", ",-[", "╭─[", "╭─ ", "┌─ ", "╭▸ "];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place<'a> {
    /// Empty where the tool reads one file and does not name it.
    pub file: &'a str,
    /// 0 stands for the whole file.
    pub line: u32,
    pub column: Option<u32>,
}

impl<'a> Place<'a> {
    /// The place that `text` starts with, and what follows it.
    ///
    /// It may be `file:1:2`, `file(1,2)`, `file:[1,2]` or `file: line 1, col 2`, each with or without the column.
    pub fn split(text: &'a str) -> Option<(Self, &'a str)> {
        let text = text.strip_prefix('"').unwrap_or(text);
        // Past a drive letter.
        let end = 2 + text.get(2..)?.bytes().position(|byte| b":( \"".contains(&byte))?;
        let (file, rest) = text.split_at(end);
        if !is_file(file) {
            return None;
        }
        let (place, rest) = match rest.strip_prefix(":[").or_else(|| rest.strip_prefix([':', '('])).and_then(number) {
            Some((line, rest)) => in_figures(line, rest),
            None => in_words(rest.trim_start_matches(['"', ':', ',', ' ']))?,
        };
        Some((Self { file, ..place }, rest))
    }

    /// The place that `text` points to, as `--> file:1:2` and `╭─[file:1:2]` do.
    pub fn behind_pointer(text: &'a str) -> Option<Self> {
        let rest = POINTERS.iter().find_map(|pointer| text.strip_prefix(pointer))?;
        Some(Self::split(rest.trim_ascii_start())?.0)
    }

    /// The place that `text` gives and says nothing about, as in `In a.sh line 3:`.
    pub fn alone(text: &'a str) -> Option<Self> {
        let rest = LEAD_WORDS.iter().find_map(|word| text.strip_prefix(word)).unwrap_or(text);
        let (place, rest) = Self::split(rest)?;
        let names_scope = starts_with_any(rest, &[" in ", " at ", ", in "]) && rest.ends_with(':');
        (matches!(rest, "" | ":") || names_scope).then_some(place)
    }

    /// The line and column that start a row under a file's name, and what follows them.
    pub fn of_row(text: &'a str) -> Option<(Self, &'a str)> {
        let Some((line, rest)) = number(text) else { return in_words(text) };
        Some(in_figures(line, rest))
    }
}

/// The first word of `text` that names a file.
pub fn file_in(text: &str) -> Option<&str> {
    let is_only_word = !text.contains(' ');
    let mut words = text.split(' ').map(|word| word.trim_matches(['[', ']', '(', ')', '"', '\'', ':', ',']));
    words.find(|word| is_file(word) || (is_only_word && word.contains(char::is_alphabetic)))
}

fn is_file(word: &str) -> bool {
    match word.rsplit_once('.') {
        Some((_, extension)) => extension.starts_with(char::is_alphabetic) || extension.contains('/'),
        None => word.contains('/') || word.ends_with("file") || (word.starts_with('<') && word.ends_with('>')),
    }
}

/// What follows the line's number in `1:2`, `1,2)` or `1:2-5`.
fn in_figures(line: u32, rest: &str) -> (Place<'_>, &str) {
    let (column, rest) = match rest.strip_prefix([':', ',', '.']).and_then(number) {
        Some((column, rest)) => (Some(column), rest),
        None => (None, rest),
    };
    let rest = without_range(rest);
    (Place { file: "", line, column }, rest.strip_prefix([')', ']']).unwrap_or(rest))
}

/// `line 1, col 2`, `line 1 column 2` or `L: 1 | P: 2`.
fn in_words(text: &str) -> Option<(Place<'_>, &str)> {
    let (line, rest) = labelled_number(text, &["line", "Line", "L"])?;
    let labels = ["column", "Column", "col", "Col", "characters", "Pos", "P"];
    Some(match labelled_number(rest.trim_start_matches([',', ' ', '|']), &labels) {
        Some((column, rest)) => (Place { file: "", line, column: Some(column) }, without_range(rest)),
        None => (Place { file: "", line, column: None }, rest),
    })
}

fn labelled_number<'a>(text: &'a str, labels: &[&str]) -> Option<(u32, &'a str)> {
    let rest = labels.iter().find_map(|label| text.strip_prefix(label))?;
    number(rest.strip_prefix([':', ' '])?.trim_ascii_start())
}

/// Without the `-5` or `-3:5` that says where a range ends.
fn without_range(text: &str) -> &str {
    let Some(rest) = text.strip_prefix('-').and_then(after_number) else { return text };
    rest.strip_prefix(':').and_then(after_number).unwrap_or(rest)
}

fn number(text: &str) -> Option<(u32, &str)> {
    let rest = after_number(text)?;
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}
