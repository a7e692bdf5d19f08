//! What the user has asked to keep out of every store: text between `<private>` tags, and "do not store this".

mod declining;
mod repeats;

use std::borrow::Cow;
use std::ops::Range;

pub use self::declining::declines_storing;
pub(super) use self::repeats::PrivateWords;

/// What stands in place of private text.
pub const PRIVATE_MARK: &str = "[private]";
const OPENING_TAG: &str = "<private>";
const CLOSING_TAG: &str = "</private>";

/// A prompt with [`PRIVATE_MARK`] in place of its private parts. A tag that is not closed runs to the end,
/// unless the prompt only speaks of it.
pub fn without_private(prompt: &str) -> Cow<'_, str> {
    replaced(prompt, &marked_spans(prompt, true), PRIVATE_MARK)
}

/// A text with its private parts cut out. Only a closed tag counts, since a stray one would take the rest of a file.
pub fn cut_private(text: &str) -> String {
    replaced(text, &marked_spans(text, false), "").into_owned()
}

/// The private parts of a text, tags included. Outside a prompt, only a closed tag in lower case counts.
fn marked_spans(text: &str, is_prompt: bool) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut open_tags = Vec::new();
    for at in memchr::memchr_iter(b'<', text.as_bytes()) {
        let is_tag = |tag: &str| {
            let Some(written) = text.get(at..at + tag.len()) else { return false };
            let is_quoted = || text[..at].ends_with('`') && text[at + tag.len()..].starts_with('`');
            (written == tag || (is_prompt && written.eq_ignore_ascii_case(tag))) && !is_quoted()
        };
        if is_tag(OPENING_TAG) && (text[at..].starts_with(OPENING_TAG) || !follows_name(text, at)) {
            open_tags.push(at);
        } else if is_tag(CLOSING_TAG)
            && let Some(start) = open_tags.pop()
            && !["and", "or", "和"].contains(&text[start + OPENING_TAG.len()..at].trim())
        {
            spans.push(start..at + CLOSING_TAG.len());
        }
    }
    if is_prompt {
        let runs_to_end =
            |at: &usize| text[*at..].starts_with(OPENING_TAG) && !follows_name(text, *at) && !is_spoken_of(text, *at);
        spans.extend(open_tags.into_iter().find(runs_to_end).map(|start| start..text.len()));
    }
    spans.sort_by_key(|span| span.start);
    // Nested tags are one part.
    spans.dedup_by(|inner, outer| inner.end <= outer.end);
    spans
}

/// Whether a `<` is that of a type argument, as in `PKey<Private>`.
fn follows_name(text: &str, at: usize) -> bool {
    text[..at].ends_with(|letter: char| letter.is_ascii_alphanumeric() || letter == '_') || text[..at].ends_with("::")
}

/// Whether the opening tag at `at` is what a sentence is about, as in `the <private> tag` or `what is <private>?`.
fn is_spoken_of(text: &str, at: usize) -> bool {
    const NOUNS: [&str; 8] = ["tag", "marker", "element", "annotation", "modifier", "keyword", "block", "section"];
    let before = &text[..at];
    let after = &text[at + OPENING_TAG.len()..];
    let next_words = after.trim_start_matches(' ');
    let next_word = next_words.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_named = after.starts_with(' ') && NOUNS.contains(&next_word.trim_end_matches('s'));
    let is_named_in_chinese = ["标签", "标记", "注解", "是什么"].iter().any(|words| next_words.starts_with(words));
    let is_quoted = before.ends_with(['"', '\'', '“']) && after.starts_with(['"', '\'', '”']);
    let is_asked_about = after.starts_with(['?', '？']) || (before.ends_with(" does ") && after.starts_with(' '));
    is_named || is_named_in_chinese || is_quoted || is_asked_about
}

/// `text` with one mark for each stretch that the spans cover. They are sorted by their starts.
fn replaced<'a>(text: &'a str, spans: &[Range<usize>], mark: &str) -> Cow<'a, str> {
    if spans.is_empty() {
        return text.into();
    }
    let mut kept = String::new();
    let mut done = 0;
    for span in spans {
        if span.start >= done {
            kept += &text[done..span.start];
            kept += mark;
        }
        done = done.max(span.end);
    }
    (kept + &text[done..]).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_tag_hides_text() {
        for (prompt, kept) in [
            ("a <private>b</private> c", "a [private] c"),
            ("a <Private>b <private>c</private> d</private> e", "a [private] e"),
            ("a <private>b", "a [private]"),
            ("PKey<Private> a <private>b</private> c", "PKey<Private> a [private] c"),
            ("Use `<private>` and `</private>` here", "Use `<private>` and `</private>` here"),
            ("Key<private> and <Private> routes", "Key<private> and <Private> routes"),
        ] {
            assert_eq!(without_private(prompt), kept);
        }
    }
}
