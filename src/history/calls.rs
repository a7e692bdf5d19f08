//! What is saved of a tool call, and whether its result may be.

use std::path::Path;

use serde_json::Value;

use super::records;
use super::state::Privacy;
use crate::outputs;
use crate::transcript::{Call, ToolKind, ToolUse};

pub const MAX_SUBJECT_CHARS: usize = 300;
/// What these print is stored already. A second copy would be found twice, and would outlive a deletion.
const OWN_COMMANDS: [&str; 3] = ["vctx-page ", "ctxkit search ", "jiyi-index "];
const OWN_TOOL_WORDS: [&str; 3] = ["vctx", "ctxkit", "jiyi_"];
const PATCH_HEADERS: [&str; 4] = ["*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "];
/// A host's notice that a command now runs in the background is no longer than this.
const MAX_NOTICE_BYTES: usize = 600;

/// What the call is about, then a line for each other argument.
pub fn arguments_of(call: &Call, tool_use: &ToolUse) -> String {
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

/// The command, file or pattern in a call's saved text. It is taken from there because that has been masked.
pub fn subject_in<'a>(saved: &'a str, tool_use: &ToolUse) -> &'a str {
    let first_line = saved.lines().next().unwrap_or_default();
    match tool_use.kind() {
        ToolKind::Shell => saved,
        ToolKind::Edit => patched_files(saved).next().unwrap_or(first_line),
        _ => first_line,
    }
}

/// The files that an edit's saved text names.
pub fn edited_files(saved: &str, cwd: &Path) -> Vec<String> {
    let mut files = Vec::from_iter(patched_files(saved));
    if files.is_empty() {
        files.extend(saved.lines().next().filter(|path| !path.is_empty()));
    }
    let relative = |path: &str| Path::new(path).strip_prefix(cwd).unwrap_or(Path::new(path)).to_string_lossy().into();
    files.into_iter().map(relative).collect()
}

/// The files of a call of `apply_patch`. A file that is written may quote a patch, but not in its first two lines.
fn patched_files(saved: &str) -> impl Iterator<Item = &str> {
    let is_patch = saved.lines().take(2).any(|line| line.ends_with("*** Begin Patch"));
    let lines = if is_patch { saved } else { "" }.lines();
    lines.filter_map(|line| PATCH_HEADERS.iter().find_map(|header| line.strip_prefix(header)))
}

/// Whether the call only asks ctxkit for something.
pub fn is_own(tool_use: &ToolUse) -> bool {
    let ToolUse { tool, subject, .. } = tool_use;
    if tool_use.kind() != ToolKind::Shell {
        return OWN_TOOL_WORDS.iter().any(|word| tool.contains(word));
    }
    let is_one_command = !subject.contains([';', '\n']) && !subject.contains("&&");
    is_one_command && OWN_COMMANDS.iter().any(|command| subject.starts_with(command))
}

/// Whether `text` holds a command that the user ran with `CTXKIT=off`, or has listed in `never_save`.
pub fn is_kept_off_disk(text: &str, settings: &outputs::Settings) -> bool {
    text.contains("CTXKIT=off") || crate::shell::switches_off(text) || settings.forbids_saving(text)
}

/// Whether a call may fetch what an earlier private command printed, from its job or from a file.
pub fn may_show_private_output(tool_use: &ToolUse, arguments: &str, privacy: &Privacy) -> bool {
    let asks_job = tool_use.kind() == ToolKind::JobOutput || tool_use.tool == "taskoutput";
    if asks_job || privacy.output_files.is_empty() {
        return asks_job && privacy.has_run_private_command;
    }
    words(arguments).any(|word| privacy.output_files.contains(&hash_of_name(word)))
}

/// The hashes of the names of the files that a command sends its output to.
pub fn redirection_targets(command: &str) -> Vec<u64> {
    let starts = command.match_indices('>').chain(command.match_indices("tee "));
    let targets =
        starts.filter_map(|(at, sign)| words(&command[at + sign.len()..]).find(|word| !word.starts_with('-')));
    let is_file = |word: &&str| !word.starts_with("/dev/") && word.parse::<u8>().is_err();
    targets.filter(is_file).map(hash_of_name).collect()
}

/// The hashes of the names of the files in which a host says that it keeps a command's output.
pub fn background_files(result: &str) -> Vec<u64> {
    let notices = result.lines().filter(|line| line.len() <= MAX_NOTICE_BYTES);
    let notices = notices.filter(|line| line.contains("utput") && [" to", "file"].iter().any(|it| line.contains(it)));
    let paths = notices.flat_map(words).filter(|word| word.contains(['/', '\\']));
    paths.take(4).map(|path| hash_of_name(path.trim_end_matches(['.', ']']))).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || "\"'`;|&<>(),".contains(letter)).filter(|word| !word.is_empty())
}

fn hash_of_name(path: &str) -> u64 {
    records::hash(path.rsplit(['/', '\\']).next().unwrap_or(path))
}
