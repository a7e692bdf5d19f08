//! The line that says how one test or step ended: a verdict before or after a name, in words or as a symbol.

use crate::compress::line::{Line, after_number};
use crate::compress::traits::denies_pass;

/// What draws the branches of a tree of tests.
const BRANCHES: &[char] = &[' ', '\t', '│', '├', '└', '─', '╷'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Pass,
    Fail,
    Skip,
}

impl Verdict {
    pub fn of(line: &Line) -> Option<Self> {
        split(line).map(|(verdict, _)| verdict)
    }

    fn of_symbol(word: &str) -> Option<Self> {
        match word.trim_end_matches('\u{fe0f}') {
            "✓" | "✔" | "√" | "✅" | "[+]" => Some(Self::Pass),
            "✗" | "✘" | "✕" | "✖" | "×" | "❌" | "[-]" | "[X]" => Some(Self::Fail),
            _ => None,
        }
    }

    fn of_word(word: &str) -> Option<Self> {
        let mut buffer = [0; "succeeded".len()];
        let lower = buffer.get_mut(..word.len())?;
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();
        match &*lower {
            b"ok" | b"pass" | b"passed" | b"success" | b"succeeded" => Some(Self::Pass),
            b"fail" | b"failed" | b"failure" | b"error" | b"timeout" => Some(Self::Fail),
            b"skip" | b"skipped" | b"skipping" | b"ignored" | b"pending" => Some(Self::Skip),
            _ => None,
        }
    }
}

/// The verdict of a line, and the name beside it. A verdict on a line of its own has an empty name.
pub fn split<'a>(line: &'a Line) -> Option<(Verdict, &'a str)> {
    let text = line.text.trim_start_matches(BRANCHES);
    let (verdict, name) =
        before_name(without_counter(text)).or_else(|| after_name(text)).or_else(|| in_column(text))?;
    // `Passed: 12` counts tests.
    let is_count = after_number(name) == Some("");
    (!is_count).then_some((verdict, name))
}

/// How far a line is indented, by white space or by the branches of a tree.
pub fn depth(line: &Line) -> usize {
    line.text.chars().take_while(|c| BRANCHES.contains(c)).count()
}

/// Without a leading `3/40` or `[3/40]`.
fn without_counter(text: &str) -> &str {
    let count = text.trim_start_matches(['[', ' ']);
    let rest = after_number(count).and_then(|rest| after_number(rest.strip_prefix('/')?.trim_ascii_start()));
    rest.map_or(text, |rest| rest.trim_start_matches([']', ' ']))
}

fn before_name(text: &str) -> Option<(Verdict, &str)> {
    let (first, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    let name = without_measures(rest.trim_ascii_start());
    if let Some(verdict) = Verdict::of_symbol(first) {
        return Some((verdict, name));
    }
    // As in a row of dots, where each stands for a test.
    if first == "." && rest.starts_with(' ') && !name.contains(' ') {
        return Some((Verdict::Pass, name));
    }
    if let Some((word, name)) = text.strip_prefix(['[', '(']).and_then(|rest| rest.split_once([']', ')'])) {
        // `[ERROR]` is the level of a line of a log.
        if word.trim() == "ERROR" {
            return None;
        }
        let verdict = Verdict::of_word(word.trim())?;
        return Some((verdict, without_measures(name.trim_start_matches([':', ' ']))));
    }
    let word = first.trim_end_matches(':');
    let is_set_off = word.bytes().all(|byte| byte.is_ascii_uppercase())
        || (word.len() < first.len() && word.starts_with(char::is_lowercase))
        || rest.is_empty()
        || (word == "Passed" && rest.ends_with("s]"));
    let is_level = word.eq_ignore_ascii_case("error") || word.eq_ignore_ascii_case("timeout");
    (is_set_off && !is_level).then_some((Verdict::of_word(word)?, name))
}

fn after_name(text: &str) -> Option<(Verdict, &str)> {
    let text = without_measures(text);
    let bare = text.trim_end_matches([']', ')', '|', ' ', ':']);
    let start = bare.rfind([' ', '\t', '[', '(', '*']).map_or(0, |at| at + 1);
    let (before, word) = bare.split_at(start);
    // Dots may lead right up to the word.
    let (before, word) = match word.rfind("..") {
        Some(at) => bare.split_at(start + at + 2),
        None => (before, word),
    };
    let name = before.trim_end_matches([' ', '\t', '.', ':', '[', '(', '|', '*', '=', '-']);
    let gap = &before[name.len()..];
    let verdict = match word {
        // As in a row of dots, where each stands for a test.
        "." if gap.contains(['=', ':']) => Verdict::Pass,
        "F" | "E" if gap.contains(['=', ':']) && name.ends_with(" s") => Verdict::Fail,
        _ => match Verdict::of_symbol(word) {
            Some(verdict) => verdict,
            None if gap != " " || word.starts_with("PASS") || word.starts_with("FAIL") || name.ends_with('\'') => {
                Verdict::of_word(word)?
            }
            None => return None,
        },
    };
    let is_denied = verdict == Verdict::Pass && denies_pass(bare);
    // `expected: ok` is one side of a comparison, and `Result: PASS` is about the whole run.
    let is_field = gap.starts_with(':') && name.bytes().all(|byte| byte.is_ascii_alphabetic()) && word != ".";
    (!is_denied && !is_field && !name.is_empty()).then_some((verdict, name))
}

/// `name    FAIL    0.01s   exit status 1`
fn in_column(text: &str) -> Option<(Verdict, &str)> {
    let (name, _) = [" FAIL  ", " FAILED  ", " ERROR  ", " TIMEOUT  "].iter().find_map(|cell| text.split_once(cell))?;
    (without_counter(text).len() < text.len()).then_some((Verdict::Fail, name.trim_ascii_end()))
}

/// Without the time, count or percentage at its end: `(12 ms)`, `[ 40%]`, `0.01s` or `0.01 sec`.
fn without_measures(text: &str) -> &str {
    let starts_with_digit = |text: &str| text.trim_start_matches([' ', '<']).starts_with(|c: char| c.is_ascii_digit());
    let bracketed = text.trim_end_matches('.').strip_suffix([')', ']']).and_then(|text| text.rsplit_once(['(', '[']));
    if let Some((before, inside)) = bracketed {
        return if starts_with_digit(inside) { before.trim_ascii_end() } else { text };
    }
    let Some(figure) = ["sec", "ms", "s"].iter().find_map(|unit| text.strip_suffix(unit)) else { return text };
    match figure.trim_ascii_end().rsplit_once(' ') {
        Some((before, figure)) if figure.parse::<f64>().is_ok() && starts_with_digit(figure) => before.trim_ascii_end(),
        _ => text,
    }
}
