//! What a session is called in a list.

use crate::session::{Card, TitleSource};

const TITLE_CHARS: usize = 80;
/// A shorter title, such as "hi" or "/review", fits many sessions, so the next prompt is added to it.
const TELLING_BYTES: usize = 12;
const LINES_BEFORE_HEADING: usize = 4;
/// Codex's editor extension puts the open files and the selection before this.
const CODEX_REQUEST: &str = "## My request for Codex:";

/// Gives the card a title from `text`, unless it has a better one. The text holds nothing private.
pub fn offer(card: &mut Card, text: &str, source: TitleSource) {
    let words = if source <= TitleSource::Prompt { telling_part(text) } else { text };
    if words.trim().is_empty() || source < card.title_source {
        return;
    }
    if source > card.title_source || source > TitleSource::Prompt || card.title.is_empty() {
        card.title = shortened(words, TITLE_CHARS);
        card.title_source = source;
    } else if source == TitleSource::Prompt && !is_telling(&card.title) && is_telling(words) {
        card.title = shortened(&format!("{} · {words}", card.title), TITLE_CHARS);
    }
}

/// The start of `text` on one line, with `…` if more follows.
pub fn shortened(text: &str, chars: usize) -> String {
    let mut letters = text.split_whitespace().flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    let start: String = letters.by_ref().take(chars).collect();
    if letters.next().is_some() { format!("{}…", start.trim_end()) } else { start }
}

/// A prompt without what many others start with too.
fn telling_part(prompt: &str) -> &str {
    let mut prompt = prompt.split_once(CODEX_REQUEST).map_or(prompt, |(_, request)| request).trim();
    while let Some(rest) = after_element(prompt) {
        prompt = rest;
    }
    heading_of_document(prompt).unwrap_or(prompt)
}

/// The heading of a document in Markdown, which says more than a lead-in such as "Implement the following plan:".
fn heading_of_document(prompt: &str) -> Option<&str> {
    let mut first_lines = prompt.lines().filter(|line| !line.trim().is_empty()).take(LINES_BEFORE_HEADING);
    // A comment in a script starts like a heading too, but a script has no sections.
    let has_sections = prompt.contains("\n## ") || prompt.lines().next()?.trim_end().ends_with([':', '：']);
    let heading = first_lines.find_map(|line| line.strip_prefix("# "))?;
    (has_sections && is_telling(heading)).then_some(heading)
}

fn is_telling(title: &str) -> bool {
    let is_bare_command = title.starts_with('/') && !title.contains(' ');
    title.len() >= TELLING_BYTES && !is_bare_command
}

/// What follows an element that opens the text, such as an editor's selection.
fn after_element(text: &str) -> Option<&str> {
    let name = text.strip_prefix('<')?.split(['>', ' ']).next()?;
    let (_, rest) = text.split_once(&format!("</{name}>"))?;
    Some(rest.trim_start()).filter(|rest| !rest.is_empty())
}
