//! Who wrote a text that Claude Code sends in the user's role. Much of it is the client's own, or another agent's.

use serde_json::Value;

use crate::transcript::Event;
use crate::transcript::log::Item;
use crate::transcript::log::markup::{Element, inside, starts_with_tag};

const REMINDER: &str = "system-reminder";
const ASIDE_TAGS: [&str; 6] =
    ["bash-input", "bash-stdout", "bash-stderr", "task-notification", "agent-notification", "bash-notification"];
const AGENT_TAGS: [&str; 3] = ["teammate-message", "agent-message", "cross-session-message"];
const INJECTED_TAGS: [&str; 8] = [
    REMINDER,
    "system_instruction",
    "local-command-stdout",
    "local-command-stderr",
    "local-command-caveat",
    "user-prompt-submit-hook",
    "ide_selection",
    "ide_opened_file",
];
const NOTICES: [&str; 4] =
    ["[Request interrupted by user", "Operation stopped by hook", "Stop hook feedback:", "{\"task_id\":"];
const TOOL_LOADED: &str = "Tool loaded.";
/// Newer versions put this line before another agent's message, and advice after it.
const FROM_ANOTHER_AGENT: &str = "Another Claude session sent a message";

/// The items of one text. `holder` is the record or attachment that it stands in.
pub fn items(text: &str, holder: &Value, is_within_turn: bool) -> Vec<Item> {
    let mut items = Vec::new();
    let mut rest = text;
    while let Some(element) = Element::opening(rest, &INJECTED_TAGS) {
        items.push(Event::Injected(element.whole.into()).into());
        rest = element.rest.trim_start();
    }
    if rest.trim().is_empty() {
        return items;
    }
    let origin = holder["origin"]["kind"].as_str();
    let is_notice = rest == TOOL_LOADED || NOTICES.iter().any(|start| rest.starts_with(start));
    if let Some(messages) = agent_messages(rest) {
        items.extend(messages);
    } else if holder["isMeta"] == true || is_notice {
        items.push(Event::Injected(rest.into()).into());
    } else if starts_with_tag(rest, &ASIDE_TAGS) || origin == Some("task-notification") {
        items.push(Item::Aside(rest.into()));
    } else if let Some(from @ ("peer" | "coordinator")) = origin {
        items.push(Item::AgentMessage { from: from.into(), text: rest.into() });
    } else if starts_with_tag(rest, &["command-name", "command-message"]) {
        items.push(slash_command(rest).map_or_else(|| Event::Injected(rest.into()), Event::Prompt).into());
    } else {
        let mut words = rest.to_owned();
        let reminders = take_reminders(&mut words);
        items.push(if is_within_turn { Item::Interjection(words) } else { Event::Prompt(words).into() });
        items.extend(reminders.into_iter().map(|text| Event::Injected(text).into()));
    }
    items
}

/// The user's words in a queued message. A slash command is left out: it waits for a turn of its own.
pub fn typed_while_working(text: &str) -> Option<String> {
    let first_word = text.split_whitespace().next()?;
    if first_word.strip_prefix('/').is_some_and(|name| !name.contains('/')) {
        return None;
    }
    items(text, &Value::Null, true).into_iter().find_map(|item| match item {
        Item::Interjection(words) => Some(words),
        _ => None,
    })
}

/// Takes out the reminders that the client put before and after a text. One that the text only quotes stays.
pub fn take_reminders(text: &mut String) -> Vec<String> {
    let mut reminders = Vec::new();
    let mut rest = text.as_str();
    while let Some(body) = rest.trim_end().strip_suffix("</system-reminder>")
        && let Some(start) = body.rfind("<system-reminder>")
        && body[..start].ends_with('\n')
    {
        reminders.insert(0, rest[start..].to_owned());
        rest = rest[..start].trim_end_matches('\n');
    }
    if rest.starts_with('<')
        && let Some(reminder) = Element::opening(rest, &[REMINDER])
        && reminder.whole.ends_with("</system-reminder>")
    {
        // The client's only answer to a read of an empty file, or past its end, has this form.
        if reminder.inside.starts_with("Warning: ") && reminder.rest.trim().is_empty() {
            rest = reminder.inside;
        } else {
            reminders.insert(0, reminder.whole.to_owned());
            rest = reminder.rest.trim_start_matches('\n');
        }
    }
    if rest.len() < text.len() {
        *text = rest.to_owned();
    }
    reminders
}

/// `None` if the text is no other agent's.
fn agent_messages(text: &str) -> Option<Vec<Item>> {
    let mut rest = if text.starts_with(FROM_ANOTHER_AGENT) { text.split_once('\n')?.1 } else { text };
    let mut items = Vec::new();
    while let Some(message) = Element::opening(rest, &AGENT_TAGS) {
        let from = message.attribute("teammate_id").or(message.attribute("from")).unwrap_or("agent");
        let words = message.inside.trim();
        if words.starts_with(r#"{"type":"idle_notification""#) {
            items.push(Event::Injected(message.whole.into()).into());
        } else {
            items.push(Item::AgentMessage { from: from.into(), text: words.into() });
        }
        rest = message.rest.trim_start();
    }
    if items.is_empty() {
        return None;
    }
    if !rest.is_empty() {
        items.push(Event::Injected(rest.into()).into());
    }
    Some(items)
}

/// A slash command as it was typed, unless it was a bare one that the client answered by itself.
fn slash_command(text: &str) -> Option<String> {
    let name = inside(text, "command-name")?;
    match inside(text, "command-args") {
        Some(words) if !words.is_empty() => Some(format!("{name} {words}")),
        // The client writes the message first for a command that sets the model to work, and the name first for its own.
        _ if starts_with_tag(text, &["command-message"]) => Some(name.into()),
        _ => None,
    }
}
