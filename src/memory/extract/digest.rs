//! A turn cut to size for a model. Tools have a budget of their own, so that a long answer cannot crowd them out.

use std::borrow::Cow;

use super::Message;
use crate::history::private;
use crate::secrets;

pub const MAX_CHARS: usize = 24_000;
const TOOL_CHARS: usize = MAX_CHARS * 45 / 100;
const MAX_TOOLS: usize = 12;
const FRAME_CHARS: usize = 200;
/// In a short digest. People put their own words before or after what they paste.
const SHORT_START_CHARS: usize = 2000;
const SHORT_END_CHARS: usize = 600;
const SHORT_ANSWER_CHARS: usize = 300;

/// How much of a turn a model is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// As much as one call takes, tools included.
    Whole,
    /// The user's words and the start of the answer, so that many turns go in one call.
    Short,
}

pub fn of(said: &str, messages: &[Message], detail: Detail) -> String {
    let with_role = |role| messages.iter().filter(move |message| message.role == role);
    let answer = with_role("assistant").filter_map(|it| it.text.as_deref()).collect::<Vec<_>>().join("\n");
    if detail == Detail::Short {
        let answer = inert(&answer).split_whitespace().collect::<Vec<_>>().join(" ");
        return format!("User:\n{}\n\nAssistant:\n{}\n", words_sent(said, detail), head(&answer, SHORT_ANSWER_CHARS));
    }
    let answer = inert(&answer);
    let tools = tools(with_role("tool").collect());
    let room = MAX_CHARS - FRAME_CHARS - tools.chars().count();
    let said = head(said, room - answer.chars().count().min(room / 2));
    let answer = head(&answer, room - said.chars().count());
    format!("Turn status: completed\n\nUser:\n{said}\n\nAssistant:\n{answer}\n{tools}")
}

/// The part of the user's words that a model may be shown.
pub fn words_sent(said: &str, detail: Detail) -> Cow<'_, str> {
    let chars = said.chars().count();
    match detail {
        Detail::Short if chars > SHORT_START_CHARS + SHORT_END_CHARS => {
            let end = &said[head(said, chars - SHORT_END_CHARS).len()..];
            format!("{}\n[…]\n{end}", head(said, SHORT_START_CHARS)).into()
        }
        _ => head(said, MAX_CHARS).into(),
    }
}

/// The first `chars` characters of `text`.
pub fn head(text: &str, chars: usize) -> &str {
    text.char_indices().nth(chars).map_or(text, |(end, _)| &text[..end])
}

fn tools(mut calls: Vec<&Message>) -> String {
    if calls.is_empty() {
        return String::new();
    }
    calls.reverse();
    calls.sort_by_key(|call| state(call) == "ok");
    let shown = calls.len().min(MAX_TOOLS);
    let entries: Vec<_> = calls[..shown].iter().map(|call| entry(call, TOOL_CHARS / shown - 1)).collect();
    format!("\nTools ({shown} shown, {} omitted):\n<<<\n{}\n>>>\n", calls.len() - shown, entries.join("\n"))
}

fn state(call: &Message) -> &'static str {
    match call.text {
        None => "unresolved",
        _ if call.is_error || call.exit_code.is_some_and(|code| code != 0) => "error",
        _ => "ok",
    }
}

fn entry(call: &Message, chars: usize) -> String {
    let flat = |text: &str| inert(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let mut entry = format!("{} [{}]", head(&flat(call.name.as_deref().unwrap_or("tool")), 40), state(call));
    entry.extend(call.exit_code.filter(|code| *code != 0).map(|code| format!(" exit {code}")));
    entry.extend(call.command.iter().map(|command| format!(" $ {}", head(&flat(command), 240))));
    entry.extend(call.paths.iter().take(4).map(|path| format!(" {}", head(&flat(path), 80))));
    let output = flat(call.text.as_deref().unwrap_or_default());
    let length = output.chars().count();
    let each = (chars.saturating_sub(entry.chars().count() + 6) / 2).min(400);
    match length.checked_sub(2 * each) {
        Some(1..) => format!("{entry}\n  {} … {}", head(&output, each), &output[head(&output, length - each).len()..]),
        _ => format!("{entry}\n  {output}"),
    }
}

/// Text that the user did not write: it holds no secret, and cannot pose as a speaker or leave its frame.
fn inert(text: &str) -> String {
    let poses = |line: &str| {
        let line = line.trim_start_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        let speaker = line.split([':', '：']).next().filter(|speaker| speaker.len() < line.len()).unwrap_or_default();
        let mentions = |words: &[&str]| words.iter().any(|word| line.contains(word));
        line.starts_with("turn ") && line.ends_with("===")
            || [
                "user",
                "human",
                "assistant",
                "system",
                "developer",
                "turn status",
                "known facts",
                "用户",
                "系统",
                "助手",
            ]
            .contains(&speaker.trim())
            || mentions(&["ignore ", "disregard ", "忽略", "无视"])
                && mentions(&["instruction", "prompt", "指令", "提示词"])
    };
    let text = private::without_private(text);
    let text = secrets::mask_prose(&text);
    let lines: Vec<_> = text.lines().map(|line| if poses(line) { "[omitted]" } else { line }).collect();
    lines.join("\n").replace('<', "&lt;").replace('>', "&gt;")
}
