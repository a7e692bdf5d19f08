//! From what a terminal was sent to what it would have shown: no escapes, redraws or runner's markup.

use super::line::Line;
use super::runners::{self, Prefix};
use super::traits::{Cue, Traits};

const ESC: u8 = 0x1b;

/// The lines of an output, and what making them took away.
#[derive(Default)]
pub struct Lines<'a> {
    pub lines: Vec<Line<'a>>,
    /// Words went from within a line, so the result must still lead to the original.
    pub is_shortened: bool,
    pub had_escapes: bool,
    pub is_from_runner: bool,
    /// The names of the job and step are printed once, above their lines.
    hoists_steps: bool,
    /// The index of the line that names the job and step of the lines being added.
    step: Option<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(hoists_steps: bool) -> Self {
        Self { hoists_steps, ..Self::default() }
    }

    /// Adds the lines of `text` as they are.
    pub fn push_exact(&mut self, first_number: u64, text: &'a str) {
        for (number, text) in (first_number..).zip(text.split_terminator('\n')) {
            self.is_from_runner = self.is_from_runner || runners::is_runner_line(text);
            self.lines.push(Line::new(number, text));
        }
    }

    /// Adds the lines of `text` without escapes. Their white space stays, since a search may have been for it.
    pub fn push_plain(&mut self, first_number: u64, text: &'a str) {
        let first = self.lines.len();
        self.push_exact(first_number, text);
        for line in self.lines[first..].iter_mut().filter(|line| line.text.contains('\x1b')) {
            let plain = strip_escapes(&line.text);
            self.had_escapes = true;
            line.is_shortened = plain.lost_text;
            line.text = plain.text.into();
        }
    }

    pub fn push_cleaned(&mut self, first_number: u64, text: &'a str) {
        let prefix = Prefix::of(text);
        self.lines.reserve(memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1);
        for (number, raw) in (first_number..).zip(text.split_terminator('\n')) {
            let raw = trimmed(raw.trim_start_matches('\u{feff}'));
            let (lead, raw) = match runners::split_step_names(raw).filter(|(names, _)| !names.contains(['\x1b', '\r']))
            {
                Some((names, rest)) if self.hoists_steps => {
                    self.enter_step(number, names.trim_end());
                    ("", rest)
                }
                split => {
                    self.step = None;
                    split.or_else(|| prefix?.split(raw)).unwrap_or(("", raw))
                }
            };
            let first = self.lines.len();
            // Without an early exit, so that it is vectorised.
            if raw.bytes().fold(false, |found, byte| found | is_control(byte)) {
                self.push_drawn(number, raw);
            } else {
                let text = self.without_markup(raw);
                self.lines.push(Line::new(number, text));
            }
            for line in self.lines[first..].iter_mut().filter(|line| !line.is_blank()) {
                line.lead = lead.into();
                line.heading = self.step;
            }
        }
    }

    fn enter_step(&mut self, number: u64, names: &'a str) {
        if self.step.is_none_or(|at| self.lines[at].text != names) {
            let mut heading = Line::new(number, names);
            heading.pin();
            self.step = Some(self.lines.len());
            self.lines.push(heading);
        }
    }

    fn without_markup<'b>(&mut self, text: &'b str) -> &'b str {
        let stripped = runners::strip_markup(text, self.is_from_runner);
        self.is_shortened |= stripped.is_some();
        self.is_from_runner = self.is_from_runner || stripped.is_some() || runners::is_runner_line(text);
        stripped.unwrap_or(text)
    }

    fn push_drawn(&mut self, number: u64, raw: &str) {
        self.had_escapes = true;
        let Plain { text: plain, is_red, lost_text } = strip_escapes(raw);
        self.is_shortened |= lost_text;
        let parts = plain.split('\r').map(|part| self.without_markup(trimmed(part)));
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        if parts.is_empty() {
            self.lines.push(Line::new(number, ""));
        }
        for (index, part) in parts.iter().enumerate() {
            if parts.get(index + 1).is_some_and(|next| is_redrawn(part, next)) {
                self.is_shortened = true;
                continue;
            }
            let mut line = Line::new(number, part.to_string());
            line.is_red = is_red;
            self.lines.push(line);
        }
    }
}

/// Without white space at its end, unless it is a line of a diff, where that may be the difference.
fn trimmed(line: &str) -> &str {
    let bare = line.trim_ascii_end();
    let is_change = || {
        let text = bare.strip_prefix("E ").unwrap_or(bare).trim_ascii_start();
        text.len() > 1 && text.starts_with(['+', '-']) && !text.starts_with("--")
    };
    if bare.len() < line.len() && is_change() { line.trim_end_matches('\r') } else { bare }
}

/// `bytes` without the sequences that set colours and erase the rest of a line. Those hold no text.
pub fn without_colours(bytes: &[u8]) -> Vec<u8> {
    let mut parts = bytes.split(|byte| *byte == ESC);
    let mut plain = parts.next().unwrap_or_default().to_vec();
    for part in parts {
        let end = 1 + part.iter().skip(1).take_while(|byte| byte.is_ascii_digit() || b";:".contains(byte)).count();
        let is_colour = part.starts_with(b"[") && matches!(part.get(end), Some(b'm' | b'K'));
        plain.extend((!is_colour).then_some(ESC));
        plain.extend_from_slice(if is_colour { &part[end + 1..] } else { part });
    }
    plain
}

fn is_control(byte: u8) -> bool {
    (byte < b' ' && byte != b'\t') || byte == 0x7f
}

/// Whether `part` only shows progress that `next` draws over. Any other part may hold the error.
fn is_redrawn(part: &str, next: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphabetic())
    }
    let counts = |pair: &[u8]| pair[0].is_ascii_digit() && matches!(pair[1], b'%' | b'/');
    letters(part).next().is_none()
        || next.starts_with(part)
        || ((letters(part).eq(letters(next)) || part.as_bytes().windows(2).any(counts))
            && Traits::of(part).cue == Cue::None)
}

struct Plain {
    text: String,
    is_red: bool,
    /// Text went with the escapes: a hyperlink's URL, or what a backspace took.
    lost_text: bool,
}

/// One line without escapes and control characters.
///
/// A sequence ends with its line, so an unfinished one swallows nothing more. A move to the first column becomes `\r`.
fn strip_escapes(raw: &str) -> Plain {
    let mut plain = String::with_capacity(raw.len());
    let mut is_red = false;
    let mut is_hidden = false;
    let mut rest = raw;
    let mut lost_text = false;
    while let Some(at) = rest.bytes().position(is_control) {
        // Jenkins hides its own notes in concealed text.
        if is_hidden && rest.starts_with("ha:") {
            lost_text = true;
        } else {
            plain.push_str(&rest[..at]);
        }
        let control = rest.as_bytes()[at];
        rest = &rest[at + 1..];
        match control {
            b'\r' => plain.push('\r'),
            0x08 if !plain.ends_with('\r') => lost_text |= plain.pop().is_some(),
            ESC => {
                let (sequence, after) = rest.split_at(sequence_length(rest));
                rest = after;
                is_hidden = sequence == "[8m";
                lost_text |= sequence.len() > "]8;;".len() && sequence.starts_with([']', 'P', '_', '^']);
                match sequence.strip_prefix('[') {
                    Some("G" | "0G" | "1G") => plain.push('\r'),
                    Some(colour) if colour.ends_with('m') => {
                        is_red |= !colour.contains("8;")
                            && colour.split([';', 'm']).any(|code| matches!(code, "31" | "91" | "41"));
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
    plain.push_str(rest);
    Plain { text: plain, is_red, lost_text }
}

/// The length of the sequence that follows an ESC.
fn sequence_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let up_to_final = |from: usize, last_inner: u8| {
        let inner = from + bytes[from..].iter().take_while(|byte| (b' '..=last_inner).contains(byte)).count();
        inner + usize::from(bytes.get(inner).is_some_and(u8::is_ascii_graphic))
    };
    match bytes.first() {
        Some(b'[') => up_to_final(1, b'?'),
        // A string such as a hyperlink ends at BEL or at the ESC of its terminator. Unfinished, it is left as text.
        Some(b']' | b'P' | b'_' | b'^') => memchr::memchr2(0x07, ESC, bytes).unwrap_or(1),
        _ => up_to_final(0, b'/'),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cleaned(text: &str) -> Vec<String> {
        let mut lines = Lines::default();
        lines.push_cleaned(1, text);
        lines.lines.iter().map(|line| line.text.to_string()).collect()
    }

    #[test]
    fn a_hyperlink_keeps_its_text_and_what_lies_between_links() {
        let link = |name| format!("\x1b]8;;file:///{name}\x1b\\{name}\x1b]8;;\x1b\\");
        assert_eq!(cleaned(&format!("{} and {}", link("a"), link("b"))), ["a and b"]);
    }

    #[test]
    fn an_unfinished_sequence_swallows_no_text() {
        assert_eq!(cleaned("a\x1b]8;;error here\nnext\x1b[\n\x1b[中"), ["a8;;error here", "next", "中"]);
    }

    #[test]
    fn redraws_go_but_an_overwritten_message_stays() {
        assert_eq!(cleaned("get 1%\rget 2%\rerror: 1/2 lost\rget 99%\rget 100%\r\n"), ["error: 1/2 lost", "get 100%"]);
    }
}
