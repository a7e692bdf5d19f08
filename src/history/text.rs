//! A conversation as text to read, with nothing in it that must stay private.
//!
//! Only the first line of an entry starts at the margin, so no quoted text can pass for a turn or a speaker.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::config;
use crate::memory::extract::{Outcome, own_words, storable, without_private};
use crate::outputs;
use crate::secrets;
use crate::session::SessionRef;
use crate::transcript::log::{Item, Record};
use crate::transcript::{Call, Event, ToolKind, ToolResult, ToolUse};

const NOT_KEPT: &str = "[not kept]";
const TITLE_CHARS: usize = 80;
/// A call that was cancelled never gets a result.
const MAX_OPEN_CALLS: usize = 128;
/// What these print is stored already. A second copy would be found twice, and would outlive a deletion.
const OWN_COMMANDS: [&str; 3] = ["vctx-page ", "ctxkit search ", "jiyi-index "];
const OWN_TOOL_WORDS: [&str; 3] = ["vctx", "ctxkit", "jiyi_"];

/// What one save hands to the next.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Numbering {
    pub turns: u64,
    calls: u64,
    open_calls: VecDeque<OpenCall>,
    /// A command's output can also come later, from a background job or in a note, with nothing to say whose it is.
    has_run_private_command: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct OpenCall {
    id: String,
    number: u64,
    keeps_result: bool,
}

pub struct TextWriter<'a> {
    session: SessionRef<'a>,
    outputs: outputs::Settings,
    pub numbering: Numbering,
    pub text: String,
    /// Of the first prompt written.
    pub title: String,
}

impl<'a> TextWriter<'a> {
    pub fn new(session: SessionRef<'a>, outputs: outputs::Settings, numbering: Numbering) -> Self {
        Self { session, outputs, numbering, text: String::new(), title: String::new() }
    }

    /// Thinking, injected text and summaries are left out: they repeat the rest, and its private parts with no mark.
    pub fn write(&mut self, record: &Record) {
        let mut starts_turn = true;
        for item in &record.items {
            match item {
                Item::Event(Event::Prompt(words)) => {
                    if std::mem::take(&mut starts_turn) {
                        self.start_turn(record);
                    }
                    self.write_prompt(words);
                }
                Item::Event(Event::Reply(words)) if !words.trim().is_empty() => {
                    self.write_entry("Assistant", &cleaned(words, secrets::mask_prose));
                }
                Item::Event(Event::Call(call)) => self.write_call(call),
                Item::Event(Event::Result(result)) => self.write_result(result),
                Item::Event(Event::Compaction(_)) => self.text.push_str("[The context was compacted here.]\n"),
                Item::Aside(text) => self.write_note(text),
                _ => {}
            }
        }
    }

    fn start_turn(&mut self, record: &Record) {
        self.numbering.turns = self.numbering.turns.saturating_add(1);
        let time = record.time.map(|time| time.strftime(", %F %R UTC").to_string()).unwrap_or_default();
        let _ = write!(self.text, "\n## Turn {}{time}\n", self.numbering.turns);
    }

    fn write_prompt(&mut self, words: &str) {
        if self.title.is_empty() {
            self.title = title_of(words);
        }
        self.write_entry("User", kept_of_prompt(words).as_deref().unwrap_or(NOT_KEPT));
    }

    fn write_note(&mut self, text: &str) {
        self.numbering.has_run_private_command |= self.is_kept_off_disk(text);
        let text = if self.numbering.has_run_private_command { NOT_KEPT.into() } else { cleaned(text, secrets::mask) };
        self.write_entry("Note", &text);
    }

    fn write_call(&mut self, call: &Call) {
        let tool_use = self.session.host.classify(&call.name, &call.arguments, self.session.cwd);
        let is_private = match &call.arguments {
            // A script quotes the commands that it runs.
            Value::String(script) if tool_use.kind() != ToolKind::Edit => self.is_kept_off_disk(script),
            _ => tool_use.kind() == ToolKind::Shell && self.is_kept_off_disk(&tool_use.subject),
        };
        let Numbering { calls, open_calls, has_run_private_command, .. } = &mut self.numbering;
        *has_run_private_command |= is_private;
        let may_be_private = is_private || (*has_run_private_command && tool_use.kind() == ToolKind::JobOutput);
        *calls = calls.saturating_add(1);
        open_calls.retain(|open| open.id != call.id);
        open_calls.drain(..open_calls.len().saturating_sub(MAX_OPEN_CALLS - 1));
        open_calls.push_back(OpenCall {
            id: call.id.clone(),
            number: *calls,
            keeps_result: !may_be_private && !is_own(&tool_use),
        });
        let label = format!("Call {calls} ({})", call.name.replace(char::is_control, " "));
        let mask = if tool_use.kind() == ToolKind::Edit { secrets::mask } else { secrets::mask_prose };
        let arguments = if is_private { NOT_KEPT.into() } else { cleaned(&arguments_of(call, &tool_use), mask) };
        self.write_entry(&label, &arguments);
    }

    fn write_result(&mut self, result: &ToolResult) {
        let open_calls = &mut self.numbering.open_calls;
        let call =
            open_calls.iter().position(|open| open.id == result.call_id).and_then(|index| open_calls.remove(index));
        let number = call.as_ref().map(|call| format!(" {}", call.number)).unwrap_or_default();
        let status = match result.exit_code {
            Some(code) if code != 0 => format!(" (exit code {code})"),
            _ if result.is_error => " (failed)".into(),
            _ => String::new(),
        };
        let text = match call {
            Some(OpenCall { keeps_result: false, .. }) => NOT_KEPT.into(),
            // Its call was lost, and may have been one of those.
            None if !self.outputs.never_save.is_empty() => NOT_KEPT.into(),
            _ if result.has_media && result.text.is_empty() => "[not text]".into(),
            _ => cleaned(&result.text, secrets::mask),
        };
        self.write_entry(&format!("Result{number}{status}"), &text);
    }

    fn write_entry(&mut self, label: &str, text: &str) {
        let mut lines = text.trim_end().lines();
        let _ = writeln!(self.text, "{label}: {}", lines.next().unwrap_or_default());
        for line in lines {
            self.text.extend([if line.is_empty() { "" } else { "  " }, line, "\n"]);
        }
    }

    /// Whether `text` holds a command that the user ran with `CTXKIT=off`, or has listed in `never_save`.
    fn is_kept_off_disk(&self, text: &str) -> bool {
        let unquoted = text.replace(['"', '\'', '<', '>'], "\n");
        text.contains("CTXKIT=off")
            || config::is_switched_off(text)
            || [text, &unquoted].iter().any(|line| self.outputs.forbids_saving(line))
    }
}

/// `None` if the user asks in it that it not be stored.
fn kept_of_prompt(prompt: &str) -> Option<String> {
    let prompt = cleaned(prompt, secrets::mask_prose);
    let declines = matches!(storable(&prompt), Err(Outcome::Cancelled));
    (!declines).then_some(prompt)
}

/// The start of the user's own words in a prompt, on one line.
pub fn title_of(prompt: &str) -> String {
    let prompt = own_words(&kept_of_prompt(prompt).unwrap_or_default());
    let mut letters = prompt.split_whitespace().flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    let title: String = letters.by_ref().take(TITLE_CHARS).collect();
    if letters.next().is_some() { format!("{}…", title.trim_end()) } else { title }
}

/// Without terminal escapes, private parts and secrets.
fn cleaned(text: &str, mask: fn(&str) -> Cow<str>) -> String {
    mask(&without_private(&anstream::adapter::strip_str(text).to_string())).into_owned()
}

/// What the call is about, then a line for each other argument.
fn arguments_of(call: &Call, tool_use: &ToolUse) -> String {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    match &call.arguments {
        Value::Object(_) if tool_use.kind() == ToolKind::Shell => tool_use.subject.clone(),
        Value::Object(arguments) => {
            let others = arguments.iter().filter(|(_, value)| **value != tool_use.subject);
            others.fold(tool_use.subject.clone(), |text, (name, value)| text + &format!("\n{name}: {}", plain(value)))
        }
        Value::Null => String::new(),
        other => plain(other),
    }
}

/// Whether the call only asks ctxkit for something.
fn is_own(tool_use: &ToolUse) -> bool {
    let ToolUse { tool, subject, .. } = tool_use;
    match tool_use.kind() {
        ToolKind::Shell => {
            OWN_COMMANDS.iter().any(|command| subject.starts_with(command))
                && !subject.contains([';', '\n'])
                && !subject.contains("&&")
        }
        _ => OWN_TOOL_WORDS.iter().any(|word| tool.contains(word)),
    }
}
