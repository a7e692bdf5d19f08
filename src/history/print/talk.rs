//! A conversation as Markdown that a colleague could read.

use std::fmt::Write;

use foldhash::HashMap;

use crate::base::Result;
use crate::history::brief::{detail_of, status_of, words_of_user_in};
use crate::history::title::shortened;
use crate::history::{Conversation, Entry, EntryKind};
use crate::transcript::LineRange;

const SUBJECT_CHARS: usize = 160;
const NOTE_CHARS: usize = 300;

/// The prompts and replies on `lines` in full, and a line for each call with its outcome.
pub fn markdown(conversation: &Conversation, lines: LineRange) -> Result<String> {
    let mut blocks: Vec<String> = Vec::new();
    let mut blocks_of_calls = HashMap::default();
    let mut turn = 0;
    for entry in conversation.entries_from(lines.first)? {
        let entry = entry?;
        if entry.lines.first > lines.last {
            break;
        }
        if entry.turn != turn && entry.turn > 0 {
            turn = entry.turn;
            blocks.push(heading_of_turn(&entry));
        }
        match entry.kind {
            EntryKind::Prompt => blocks.push(format!("**User:**\n\n{}", quoted(&entry.text))),
            EntryKind::Reply => blocks.push(format!("**Assistant:**\n\n{}", as_block(&entry.text))),
            EntryKind::Call => {
                blocks_of_calls.insert(entry.call, blocks.len());
                let subject = code(&shortened(&entry.subject, SUBJECT_CHARS));
                blocks.push(format!("- Call {}, {}{subject}", entry.call.unwrap_or_default(), entry.tool));
            }
            EntryKind::Result => {
                if let Some(index) = blocks_of_calls.remove(&entry.call) {
                    let status = status_of(&entry);
                    let detail = detail_of(&entry);
                    let _ = write!(blocks[index], " → {status}{}", code(&detail));
                }
                blocks.extend(words_of_user_in(&entry).map(|words| format!("**User:**\n\n{}", quoted(words))));
            }
            EntryKind::Note => {
                let from = if entry.tool.is_empty() { String::new() } else { format!(" from {}", entry.tool) };
                blocks.push(format!("*Note{from}:*{}", code(&shortened(&entry.text, NOTE_CHARS))));
            }
            EntryKind::Compaction => blocks.push("*The context was compacted here.*".into()),
        }
    }
    let mut markdown = heading(conversation);
    let mut is_in_list = false;
    for block in blocks {
        let is_item = block.starts_with("- Call ");
        let _ = writeln!(markdown, "{}{block}", if is_item && is_in_list { "" } else { "\n" });
        is_in_list = is_item;
    }
    Ok(markdown)
}

fn heading(conversation: &Conversation) -> String {
    let card = conversation.card();
    let id = conversation.id();
    let title = if card.title.is_empty() { "Conversation" } else { &card.title };
    format!(
        "# {title}\n\n{} in{}. `vctx-page read {id} --call N` prints a call in full.\n",
        card.host,
        code(&card.cwd.replace(char::is_control, " "))
    )
}

fn heading_of_turn(first: &Entry) -> String {
    let time = first.time.map(|time| time.strftime(", %F %R UTC").to_string()).unwrap_or_default();
    format!("## Turn {}{time}{}", first.turn, if first.is_taken_back { " (taken back)" } else { "" })
}

fn quoted(text: &str) -> String {
    Vec::from_iter(text.lines().map(|line| format!("> {line}").trim_end().to_owned())).join("\n")
}

/// A reply's own Markdown, with its headings below that of a turn and with no fence left open.
fn as_block(reply: &str) -> String {
    let mut lines = Vec::new();
    let mut open_fence: Option<&str> = None;
    for line in reply.lines() {
        let content = line.trim_start();
        let fence = &content[..content.len() - content.trim_start_matches(['`', '~']).len()];
        match open_fence {
            Some(open) if fence.starts_with(open) && fence == content.trim_end() => open_fence = None,
            None if fence.len() >= 3 && !content[fence.len()..].contains('`') => open_fence = Some(fence),
            _ => {}
        }
        let is_heading = open_fence.is_none() && ["# ", "## ", "### ", "#### "].iter().any(|it| line.starts_with(it));
        lines.push(format!("{}{line}", if is_heading { "##" } else { "" }));
    }
    lines.extend(open_fence.map(String::from));
    lines.join("\n")
}

/// One line as a span of code, with a space before it. Nothing for an empty line.
fn code(line: &str) -> String {
    if line.is_empty() {
        return String::new();
    }
    let longest_run = line.split(|letter| letter != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    format!(" {fence}{padding}{line}{padding}{fence}")
}
