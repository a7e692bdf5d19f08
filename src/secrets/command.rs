//! Secrets that a command takes by their position, with no name beside them.

use std::ops::Range;

use super::name::Name;
use super::word::{is_among, is_placeholder};
use super::{NEAR_BYTES, first_line, tail};

/// Where a command takes its secret.
#[derive(Clone, Copy)]
pub enum Takes {
    /// As the word after one of these flags, or after its `=`.
    Option(&'static [&'static str]),
    /// As the last of exactly this many words that are not flags.
    Operand(usize),
    /// As the word after a secret's name: `aws configure set aws_secret_access_key …`.
    AfterName,
    /// As the value of each `name=value`.
    Pairs,
    /// On stdin, from an `echo` before it.
    Piped,
    /// As `user`, this sign and the password, in one word.
    Login(char),
}

/// The secrets of the command whose first words are `anchor`.
pub fn secrets(text: &str, anchor: Range<usize>, rules: &[Takes]) -> Vec<Range<usize>> {
    let words = words(text, anchor.end);
    let mut found = Vec::new();
    for rule in rules {
        match *rule {
            Takes::Option(flags) => found.extend(option(text, &words, flags)),
            Takes::Operand(count) => {
                let operands: Vec<_> = words.iter().filter(|word| !text[word.start..].starts_with('-')).collect();
                if operands.len() == count {
                    found.push(operands[count - 1].clone());
                }
            }
            Takes::AfterName => found.extend(after_name(text, &words)),
            Takes::Pairs => found.extend(words.iter().filter_map(|word| value_of_pair(text, word))),
            Takes::Piped => found.extend(echoed(text, anchor.start)),
            Takes::Login(sign) => found.extend(words.iter().find_map(|word| password_of_login(text, word, sign))),
        }
    }
    found.retain(|value| may_be_secret(&text[value.clone()]));
    found
}

fn may_be_secret(value: &str) -> bool {
    // A sentence can also start with a command's words.
    let is_capitals = value.bytes().all(|byte| byte.is_ascii_uppercase());
    value.len() >= 4 && !is_placeholder(value) && !is_capitals && !value.starts_with(['-', '$', '@', '<'])
}

/// The words from `start` to the end of the command, without their quotes.
fn words(text: &str, start: usize) -> Vec<Range<usize>> {
    let end = text.floor_char_boundary(start + 4 * NEAR_BYTES);
    let mut words = Vec::new();
    let mut at = start;
    loop {
        let mut rest = text[at..end].trim_start_matches([' ', '\t']);
        while let Some(next_line) = rest.strip_prefix("\\\n").or_else(|| rest.strip_prefix("\\\r\n")) {
            rest = next_line.trim_start_matches([' ', '\t']);
        }
        at = end - rest.len();
        let line = first_line(rest);
        let length = word_length(line);
        if length == 0 || line.starts_with(['>', '<', '#']) {
            return words;
        }
        words.push(unquoted(text, at..at + length));
        at += length;
    }
}

/// A quote that is not closed on its line belongs to whatever holds the command.
fn word_length(line: &str) -> usize {
    let mut at = 0;
    while let Some(c) = line[at..].chars().next() {
        match c {
            '"' | '\'' => match line[at + 1..].find(c) {
                Some(length) if at == 0 || line[..at].ends_with(['=', '\\']) => at += length + 2,
                _ => break,
            },
            _ if c.is_whitespace() || "|;&`".contains(c) => break,
            _ => at += c.len_utf8(),
        }
    }
    at
}

fn unquoted(text: &str, word: Range<usize>) -> Range<usize> {
    let is_wrapped_in = |quote: &&str| {
        word.len() >= 2 * quote.len() && text[word.clone()].starts_with(quote) && text[word.clone()].ends_with(quote)
    };
    let width = ["\\\"", "\"", "'"].into_iter().find(is_wrapped_in).map_or(0, str::len);
    word.start + width..word.end - width
}

fn option(text: &str, words: &[Range<usize>], flags: &[&str]) -> Option<Range<usize>> {
    words.iter().enumerate().find_map(|(index, word)| {
        let rest = flags.iter().find_map(|flag| text[word.clone()].strip_prefix(flag))?;
        match rest.strip_prefix('=') {
            Some(value) => Some(unquoted(text, word.end - value.len()..word.end)),
            None if rest.is_empty() => words.get(index + 1).cloned(),
            None => None,
        }
    })
}

fn after_name(text: &str, words: &[Range<usize>]) -> Option<Range<usize>> {
    let mut operands = words.iter().filter(|word| !text[word.start..].starts_with('-'));
    let name = Name::parse(text[operands.next()?.clone()].rsplit([':', '.', '/']).next()?)?;
    let value = operands.next()?;
    super::assigned::is_secret_setting(&name, &text[value.clone()]).then(|| value.clone())
}

fn value_of_pair(text: &str, word: &Range<usize>) -> Option<Range<usize>> {
    let pair = match text[word.clone()].strip_prefix("--from-literal=") {
        Some(pair) => unquoted(text, word.end - pair.len()..word.end),
        None => word.clone(),
    };
    let (name, value) = text[pair.clone()].split_once('=')?;
    let is_harmless = name.starts_with('-') || is_among(name, "user username host port");
    (!is_harmless).then(|| unquoted(text, pair.end - value.len()..pair.end))
}

fn password_of_login(text: &str, word: &Range<usize>, sign: char) -> Option<Range<usize>> {
    let (user, rest) = text[word.clone()].split_once(sign)?;
    let password = rest.rsplit_once('@').map_or(rest, |(password, _)| password);
    let start = word.start + user.len() + sign.len_utf8();
    let is_user = user.starts_with(|c: char| c.is_ascii_alphabetic()) && !password.contains('/');
    is_user.then_some(start..start + password.len())
}

/// The last word of the `echo` or `printf` that is piped into the command at `start`.
fn echoed(text: &str, start: usize) -> Option<Range<usize>> {
    let line = tail(&text[..start], NEAR_BYTES).rsplit('\n').next()?;
    let (producer, _) = line.rsplit_once('|')?;
    let echo = ["echo ", "printf "].iter().filter_map(|name| Some(producer.rfind(name)? + name.len())).max()?;
    if producer[echo..].contains('|') {
        return None;
    }
    words(text, start - line.len() + echo).pop()
}
