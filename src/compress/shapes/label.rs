//! How a finding's message is labelled: with a severity, and with the name of a rule.

use crate::compress::line::after_number;

/// How many words of a message may come before its label.
const LEADING_WORDS: usize = 3;

/// The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    /// A matter of style.
    Advice,
    /// More about the finding before it.
    Note,
}

impl Severity {
    pub fn named(word: &str) -> Option<Self> {
        let mut buffer = [0; "portability".len()];
        let lower = buffer.get_mut(..word.len())?;
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();
        Some(match str::from_utf8(lower).ok()? {
            "error" | "fatal" | "critical" | "severe" | "错误" | "✖" | "×" | "✘" => Self::Error,
            "warning" | "warn" | "警告" | "⚠" | "‼" | "!" => Self::Warning,
            "style" | "info" | "information" | "notice" | "hint" | "convention" | "refactor" | "performance"
            | "portability" | "suggestion" | "ℹ" => Self::Advice,
            "note" | "help" | "附注" => Self::Note,
            _ => return None,
        })
    }

    /// The severity that `message` opens with, perhaps after its rule.
    pub fn of(message: &str) -> Option<Self> {
        let mut words = words(message);
        let first = words.next()?;
        if first.len() == 1 && message.get(1..).is_some_and(|rest| rest.starts_with(": ")) {
            return Self::of_letter(first);
        }
        if let Some(severity) = Self::named(first) {
            return Some(severity);
        }
        let second = words.next().and_then(Self::named);
        match first.split_at_checked(1) {
            _ if !is_code(first) => None,
            _ if second.is_some() => second,
            // pylint's codes start with their severity.
            Some((letter, _)) if message.get(first.len()..)?.starts_with(": ") => Self::of_letter(letter),
            _ => None,
        }
    }

    fn of_letter(letter: &str) -> Option<Self> {
        match letter {
            "E" | "F" | "e" => Some(Self::Error),
            "W" | "w" => Some(Self::Warning),
            "C" | "R" | "I" => Some(Self::Advice),
            _ => None,
        }
    }
}

/// The rule that opens `message`, as in `E501 …`, `error[E0308]: …` or `C: Style/Not: …`, or else that ends it.
pub fn rule_of(message: &str) -> Option<&str> {
    if let Some(code) = words(message).take(LEADING_WORDS).find(|word| is_code(word)) {
        return Some(code);
    }
    for word in message.split_ascii_whitespace().take(LEADING_WORDS) {
        let bare = word.trim_end_matches(':');
        let enclosed = bare.strip_suffix([']', ')']).and_then(|start| start.rsplit_once(['[', '(']));
        match enclosed {
            Some((_, name)) if is_name(name) && name.starts_with(char::is_lowercase) => return Some(name),
            Some(_) => {}
            None if is_name(bare) && bare.contains('/') && !bare.contains(['.', '=']) => return Some(bare),
            None if bare.len() > 1 && Severity::named(bare).is_none() => break,
            None => {}
        }
    }
    closing_rule(message)
}

/// The rule that ends `message`, in brackets or in a column of its own.
pub fn closing_rule(message: &str) -> Option<&str> {
    // A figure of confidence may follow it.
    let message = match message.rsplit_once(" [") {
        Some((before, last)) if after_number(last) == Some("]") => before,
        _ => message,
    };
    let (before, last) = message.rsplit_once(' ')?;
    let enclosed = |open, close| last.strip_prefix(open)?.strip_suffix(close);
    let in_column = (before.ends_with(' ') && last.starts_with(|c: char| c.is_lowercase() || c == '@')).then_some(last);
    enclosed('[', ']').or(enclosed('(', ')')).or(in_column).filter(|name| is_name(name))
}

/// How many words of `message` are no label.
pub fn count_plain_words(message: &str) -> usize {
    let rule = rule_of(message).unwrap_or_default();
    let is_plain = |word: &&str| {
        *word != rule
            && Severity::named(word).is_none()
            && word.contains(|c: char| c.is_alphabetic() && !c.is_uppercase())
    };
    words(message).filter(is_plain).count()
}

fn words(message: &str) -> impl Iterator<Item = &str> {
    message.split([' ', '\t', '[', ']', '(', ')', ':', '：', '|', ',']).filter(|word| !word.is_empty())
}

/// `E501`, `TS2339`, `LT05` or `MD013/line-length`.
fn is_code(word: &str) -> bool {
    let code = word.split('/').next().unwrap_or(word);
    let digits = code.trim_start_matches(|c: char| c.is_ascii_uppercase());
    let letters = code.len() - digits.len();
    (1..=5).contains(&letters) && code.len() >= 4 && digits.len() >= 2 && after_number(digits) == Some("")
}

fn is_name(word: &str) -> bool {
    word.len() > 2
        && !word.starts_with(|c: char| c.is_ascii_digit() || c == '/')
        && Severity::named(word).is_none()
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_/@=+.,".contains(&byte))
}
