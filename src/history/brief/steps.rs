//! A conversation as the steps that a brief can tell of: a call and its result are one step.

use foldhash::{HashMap, HashSet};

use super::excerpt::{ends_of, one_line};
use crate::base::Result;
use crate::compress::states_failure;
use crate::history::{Conversation, Entry, EntryKind};
use crate::transcript::{LineRange, ToolKind};

/// What is held of a text while the brief is made. No brief shows more of one.
const MAX_TALK_BYTES: usize = 40_000;
const MAX_RESULT_BYTES: usize = 3000;
const MAX_DETAIL_BYTES: usize = 160;
/// Claude Code and the Harness put these before what the user typed in answer to a call.
const BEFORE_USERS_WORDS: [&str; 3] = ["the user said:\n", "has answered your questions: ", "the following feedback: "];
const AFTER_USERS_WORDS: &str = ". You can now continue";
/// How near the end of its output a command says how it went.
const VERDICT_LINES: usize = 10;
const WORDS_OF_FAILURE: [&str; 8] = ["error", "fail", "fatal", "panic", "exception", "not found", "denied", "cannot"];

/// An entry, with its result if it is a call.
pub struct Step {
    pub entry: Entry,
    pub result: Option<Entry>,
}

impl Step {
    pub fn has_failed(&self) -> bool {
        self.result.as_ref().is_some_and(|result| result.failed)
    }

    pub fn was_refused(&self) -> bool {
        self.result.as_ref().is_some_and(is_refusal)
    }

    pub fn is_call_of(&self, kind: ToolKind) -> bool {
        self.entry.kind == EntryKind::Call && self.entry.tool_kind() == kind
    }

    pub fn result_text(&self) -> &str {
        self.result.as_ref().map_or("", |result| &result.text)
    }

    /// The value of one of a call's arguments, which are saved a line each, as `name: value`.
    pub fn argument(&self, name: &str) -> Option<&str> {
        self.entry.text.split_once(&format!("\n{name}: ")).map(|(_, rest)| rest)
    }
}

/// The steps on `lines`, without those that were taken back.
pub fn steps_of(conversation: &Conversation, lines: LineRange) -> Result<Vec<Step>> {
    let mut steps: Vec<Step> = Vec::new();
    let mut steps_of_calls = HashMap::<_, usize>::default();
    let into_own_folder = format!("cd {} && ", conversation.card().cwd);
    for entry in conversation.entries_from(lines.first)? {
        let mut entry = entry?;
        if entry.lines.first > lines.last {
            break;
        }
        let is_bulk = entry.kind == EntryKind::Result && words_of_user_in(&entry).is_none();
        entry.text = ends_of(&entry.text, if is_bulk { MAX_RESULT_BYTES } else { MAX_TALK_BYTES });
        if entry.kind == EntryKind::Call && entry.text.starts_with(&into_own_folder) {
            entry.text.drain(..into_own_folder.len());
        }
        match entry.kind {
            _ if entry.is_taken_back => {}
            EntryKind::Result => {
                if let Some(index) = steps_of_calls.remove(&entry.call) {
                    steps[index].entry.failed = entry.failed;
                    steps[index].result = Some(entry);
                }
            }
            kind => {
                if kind == EntryKind::Call {
                    steps_of_calls.insert(entry.call, steps.len());
                }
                steps.push(Step { entry, result: None });
            }
        }
    }
    Ok(steps)
}

/// What the user typed in answer to a question, or in refusing a call.
pub fn words_of_user_in(result: &Entry) -> Option<&str> {
    let text = &result.text;
    // The same words in a file or in a command's output are only quoted.
    if !text.starts_with("The user ") && !text.starts_with("User ") {
        return None;
    }
    let (_, words) = BEFORE_USERS_WORDS.iter().find_map(|lead| text.split_once(lead))?;
    Some(words.rsplit_once(AFTER_USERS_WORDS).map_or(words, |(words, _)| words))
}

/// How a call ended, in a word or two.
pub fn status_of(result: &Entry) -> String {
    let ends_in_failure = || telling_lines(&result.text).rev().take(VERDICT_LINES).any(states_failure);
    match result.exit_code {
        _ if is_refusal(result) => "refused by the user".into(),
        Some(code) if code != 0 => format!("exit {code}"),
        _ if result.failed => "failed".into(),
        _ if result.text.starts_with("Command running in background") => "started".into(),
        // `make test | tail` ends with the status of `tail`.
        _ if is_of_command(result) && ends_in_failure() => "exit 0".into(),
        _ => "ok".into(),
    }
}

/// The line of a result that says most about how its call ended. It may be empty.
pub fn detail_of(result: &Entry) -> String {
    let line = if is_refusal(result) {
        None
    } else if result.failed {
        lines_of_failure(&result.text).next()
    } else if is_of_command(result) {
        telling_lines(&result.text).next_back()
    } else {
        None
    };
    one_line(line.unwrap_or_default(), MAX_DETAIL_BYTES)
}

fn is_of_command(result: &Entry) -> bool {
    matches!(result.tool_kind(), ToolKind::Shell | ToolKind::JobOutput)
}

fn is_refusal(result: &Entry) -> bool {
    result.failed && result.text.starts_with("The user ")
}

/// The lines of a failed result that name the failure, or else its last line.
pub fn lines_of_failure(result: &str) -> impl Iterator<Item = &str> {
    let mut seen = HashSet::default();
    // A script runner echoes its command, which may have a flag such as `--fail-fast`.
    let is_echo = |line: &str| line.starts_with("$ ") || line.starts_with("> ");
    let mut lines = Vec::from_iter(telling_lines(result));
    lines.retain(|line| names_failure(line) && !is_echo(line) && seen.insert(*line));
    if lines.is_empty() {
        lines.extend(telling_lines(result).next_back());
    }
    lines.into_iter()
}

fn names_failure(line: &str) -> bool {
    let line = line.to_lowercase();
    WORDS_OF_FAILURE.iter().any(|word| line.contains(word))
}

/// The lines of a result that have words, without the host's status and the frames of stack traces.
pub fn telling_lines(result: &str) -> impl DoubleEndedIterator<Item = &str> {
    const NOISE: [&str; 8] = [
        "Exit code ",
        "[exit code",
        "Command exited",
        "Process exited",
        "Wall time",
        "at ",
        "Shell cwd was",
        "Chunk ID",
    ];
    // A line of progress is written over, so only its last state was ever seen.
    let lines = result.lines().filter_map(|line| line.trim().rsplit('\r').next());
    let lines = lines.map(|line| line.trim_start_matches("<tool_use_error>").trim_end_matches("</tool_use_error>"));
    lines.filter(|line| line.contains(char::is_alphanumeric) && !NOISE.iter().any(|start| line.starts_with(start)))
}
