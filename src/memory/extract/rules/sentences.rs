//! The sentences that a person wrote, as against those they pasted, and the clauses of each.

use std::ops::Range;

use crate::memory::claim::is_han;

/// Nobody types a sentence this long.
const MAX_SENTENCE_CHARS: usize = 600;
const PAIRS: [(char, char); 9] =
    [('`', '`'), ('"', '"'), ('“', '”'), ('「', '」'), ('『', '』'), ('(', ')'), ('（', '）'), ('{', '}'), ('[', ']')];

pub struct Sentence<'a> {
    pub text: &'a str,
    pub is_list_item: bool,
    pub opens_paragraph: bool,
}

/// The first `limit` of them.
pub fn of(text: &str, limit: usize) -> Vec<Sentence<'_>> {
    let mut sentences = Vec::new();
    let mut in_fence = false;
    let mut in_diff = false;
    let mut opens_paragraph = true;
    for line in text.trim_start_matches('\u{FEFF}').lines() {
        if sentences.len() >= limit {
            break;
        }
        let trimmed = line.trim();
        let is_fence = trimmed.starts_with("```") || trimmed.starts_with("~~~") || trimmed == r#"""""#;
        in_fence ^= is_fence && trimmed.matches("```").count() != 2;
        in_diff = line.starts_with("@@ ") || (in_diff && line.starts_with(['+', '-', ' ']));
        let item = list_item(trimmed);
        if is_fence || in_fence || in_diff || (item.is_none() && is_pasted(line)) {
            continue;
        }
        let line = item.unwrap_or(trimmed);
        for span in split(line, ends_sentence) {
            let opens_line = span.start == 0;
            let text = line[span].trim();
            let is_aside = text.starts_with('(') && enclosed_len(text) == Some(text.len());
            let text = if is_aside { &text[1..text.len() - 1] } else { text };
            if text.chars().count() <= MAX_SENTENCE_CHARS && text.contains(char::is_alphanumeric) {
                let opens_paragraph = opens_paragraph && opens_line;
                sentences.push(Sentence { text, is_list_item: item.is_some(), opens_paragraph });
            }
        }
        opens_paragraph = line.is_empty();
    }
    sentences.truncate(limit);
    sentences
}

/// Each with the mark that ends it.
pub fn clauses(sentence: &str) -> Vec<Range<usize>> {
    split(sentence, ends_clause)
}

/// The length of the quotation or bracket that `text` starts with.
pub fn enclosed_len(text: &str) -> Option<usize> {
    let &(open, close) = PAIRS.iter().find(|(open, _)| text.starts_with(*open))?;
    let mut inside = text.char_indices().skip(1).take(MAX_SENTENCE_CHARS);
    inside.find(|(_, c)| *c == close).map(|(at, _)| at.max(open.len_utf8()) + close.len_utf8())
}

fn list_item(line: &str) -> Option<&str> {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[&str] =
        if unnumbered.len() < line.len() { &[". ", ") ", "、", "）"] } else { &["- ", "* ", "• "] };
    marks.iter().find_map(|mark| unnumbered.strip_prefix(mark)).map(str::trim)
}

/// Whether a line has the look of a quotation, a diff, a log or code.
fn is_pasted(line: &str) -> bool {
    const LEVELS: &str =
        "error warning warn info debug fatal panic traceback exception failed fail hint help todo fixme";
    let trimmed = line.trim();
    let label = trimmed.split([':', '[']).next().filter(|label| label.len() < trimmed.len()).unwrap_or_default();
    let first_word = trimmed.split(' ').next().unwrap_or_default();
    let is_level = |word: &str| LEVELS.split(' ').any(|level| word.eq_ignore_ascii_case(level));
    let is_time = first_word.len() >= 8 && first_word.chars().all(|c| c.is_ascii_digit() || "-:/.TZ".contains(c));
    line.starts_with("    ")
        || line.starts_with('\t')
        || trimmed.starts_with(['>', '+', '#', '$', '|', '[', '{', '}', '<'])
        || ["//", "/*", "-->", "---", "npm ERR", "npm WARN"].iter().any(|mark| trimmed.starts_with(mark))
        || (trimmed.starts_with('-') && !trimmed.starts_with("--"))
        || trimmed.ends_with(['{', ';'])
        || is_time
        || is_level(label)
        || (is_level(first_word) && !first_word.contains(char::is_lowercase))
        || (!label.contains(' ') && (label.ends_with("Error") || label.ends_with("Exception")))
}

/// Cuts after each character that `is_end` picks, outside quotations and brackets.
fn split(text: &str, is_end: fn(&str, char, &str) -> bool) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut start = 0;
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        let enclosed = enclosed_len(&text[at..]);
        let next = at + enclosed.unwrap_or(c.len_utf8());
        if next == text.len() || (enclosed.is_none() && is_end(&text[start..at], c, &text[next..])) {
            spans.push(start..next);
            start = next;
        }
        at = next;
    }
    spans
}

fn ends_sentence(before: &str, c: char, after: &str) -> bool {
    let is_abbreviation = ["e.g", "i.e", " vs", " etc"].iter().any(|short| before.ends_with(short));
    match c {
        '。' | '！' | '？' => !after.starts_with(['。', '！', '？']),
        '.' | '!' | '?' => (after.starts_with(' ') && !is_abbreviation) || after.starts_with(is_han),
        _ => false,
    }
}

fn ends_clause(before: &str, c: char, after: &str) -> bool {
    const JOINTS: [&str; 6] = ["so ", "but ", "because ", "and from now ", "and always ", "and never "];
    match c {
        '，' | '；' | '：' | '—' => true,
        ',' | ';' => after.starts_with(' ') || after.starts_with(is_han),
        ':' => after.starts_with(' ') || before.ends_with(is_han),
        '-' | '–' => before.ends_with([' ', '-']) && after.starts_with(' '),
        // Chinese is often typed with a space for a comma.
        ' ' if before.ends_with(is_han) => after.starts_with(is_han),
        ' ' if after.starts_with("so that ") || before.ends_with("make it") => false,
        ' ' => before.trim().contains(' ') && JOINTS.iter().any(|joint| after.starts_with(joint)),
        _ => false,
    }
}
