//! The part of a prompt that the user wrote, and lets memory see.

use std::borrow::Cow;

use crate::history::private::{self, PRIVATE_MARK};

/// Hosts put tags with these names anywhere in a prompt. Any other element counts as a host's if it opens a line.
const HOST_TAGS: [&str; 6] = ["system", "ide_", "command-", "local-command", "bash-", "task-"];
/// Codex's editor extension puts the open files and the selection before this.
const CODEX_REQUEST: &str = "## My request for Codex:";
const MAX_TAG_BYTES: usize = 64;

/// Whether a part of `prompt` is private, or was so before the prompt was saved.
pub fn has_private(prompt: &str) -> bool {
    private::without_private(prompt).contains(PRIVATE_MARK)
}

/// `prompt` without private text, and without what a host has added: a selection, a command's output, a reminder.
pub fn own_words(prompt: &str) -> String {
    let prompt = private::without_private(prompt).replace(PRIVATE_MARK, "");
    let prompt = prompt.split_once(CODEX_REQUEST).map_or(&*prompt, |(_, request)| request);
    let is_hosts = |name: &str, opens_line: bool, is_closed: &dyn Fn() -> bool| {
        let is_known = HOST_TAGS.iter().any(|tag| name.starts_with(tag));
        name == "system-reminder" || (is_known && opens_line) || ((is_known || opens_line) && is_closed())
    };
    without_elements(prompt, is_hosts).trim().into()
}

/// Drops the elements that `is_unwanted` picks by name, by whether they open a line, and by whether they are closed.
fn without_elements(text: &str, is_unwanted: impl Fn(&str, bool, &dyn Fn() -> bool) -> bool) -> Cow<'_, str> {
    if !text.contains('<') {
        return text.into();
    }
    let lower = text.to_ascii_lowercase();
    let closings: foldhash::HashMap<_, _> =
        lower.match_indices("</").map(|(at, _)| (name_at(&lower, at + 2), at)).collect();
    let mut kept = String::new();
    let mut done = 0;
    for (at, _) in lower.match_indices('<') {
        let name = name_at(&lower, at + 1);
        let opens_line =
            || text[done..at].trim_end_matches([' ', '\t']).bytes().next_back().is_none_or(|last| last == b'\n');
        let is_closed = || closings.get(name).is_some_and(|last| *last > at);
        if at >= done && !name.is_empty() && is_unwanted(name, opens_line(), &is_closed) {
            kept += &text[done..at];
            done = end_of_element(&lower, at, name);
        }
    }
    if done == 0 { text.into() } else { (kept + &text[done..]).into() }
}

/// The name of the tag whose `<` or `</` ends at `at`, or nothing if that is no tag.
fn name_at(lower: &str, at: usize) -> &str {
    let rest = &lower[at..];
    let len = rest
        .bytes()
        .take(MAX_TAG_BYTES)
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte))
        .count();
    if rest[len..].starts_with(['>', ' ', '\n', '\r']) { &rest[..len] } else { "" }
}

fn end_of_element(lower: &str, start: usize, name: &str) -> usize {
    let mut depth = 0;
    for at in lower[start..].match_indices('<').map(|(at, _)| start + at) {
        let is_closing = lower[at..].starts_with("</");
        if name_at(lower, at + 1 + usize::from(is_closing)) == name {
            depth += if is_closing { -1 } else { 1 };
        }
        if depth == 0 {
            return lower[at..].find('>').map_or(lower.len(), |end| at + end + 1);
        }
    }
    lower.len()
}
