//! The line that stands for a result or an argument that has been paged out.

use serde_json::Value;

use crate::transcript::{ToolKind, ToolUse};

/// The most that a stub takes, unless its tool has a very long name.
pub const STUB_BYTES: u64 = 120;
/// Anything this small saves too little to be worth a trip to read it back.
pub(super) const SMALL_BYTES: u64 = 200;
const START: &str = "[paged out: ";
const ARGUMENT_STUB_BYTES: u64 = 60;

pub fn is_stub(text: &str) -> bool {
    text.starts_with(START) && text.ends_with(']') && !text.contains('\n')
}

/// `[paged out: read src/a.rs:1-80, 8212 bytes: vctx-page read o3fa91c2e77d0]`
pub fn of_result(tool_use: &ToolUse, failed: bool, page: &str, bytes: u64) -> String {
    let detail = match tool_use.lines {
        _ if failed => " (failed)".into(),
        Some(lines) if tool_use.is_partial => format!(":{}-{}", lines.first, lines.last),
        _ => String::new(),
    };
    let around = |what: &str| format!("{START}{}{what}{detail}, {bytes} bytes: vctx-page read {page}]", tool_use.tool);
    let room = (STUB_BYTES as usize).saturating_sub(around(" …").len());
    let words = tool_use.subject.split_whitespace().collect::<Vec<_>>().join(" ");
    around(&match tool_use.kind() {
        _ if words.is_empty() || is_stub(&words) => String::new(),
        _ if words.len() <= room => format!(" {words}"),
        // A path says most at its end, a command at its start.
        ToolKind::Read | ToolKind::Edit => format!(" …{}", &words[words.ceil_char_boundary(words.len() - room)..]),
        _ => format!(" {}…", &words[..words.floor_char_boundary(room)]),
    })
}

pub fn of_argument(page: &str, bytes: u64) -> String {
    format!("{START}{bytes} bytes: vctx-page read {page}]")
}

/// The strings in a call's arguments that become stubs. The rest stays, so the arguments keep their shape.
pub fn long_strings(arguments: &mut Value) -> Vec<&mut String> {
    match arguments {
        Value::String(text) if text.len() as u64 > SMALL_BYTES => vec![text],
        Value::Array(items) => items.iter_mut().flat_map(long_strings).collect(),
        Value::Object(fields) => {
            fields.iter_mut().filter(|(key, _)| !is_path(key)).flat_map(|(_, value)| long_strings(value)).collect()
        }
        _ => Vec::new(),
    }
}

/// About what stubs for its [`long_strings`] would free. Arguments that are no object cannot be replaced.
pub(super) fn bytes_freed_of(arguments: &Value) -> u64 {
    fn freed(value: &Value) -> u64 {
        match value {
            Value::String(text) if text.len() as u64 > SMALL_BYTES => text.len() as u64 - ARGUMENT_STUB_BYTES,
            Value::Array(items) => items.iter().map(freed).sum(),
            Value::Object(fields) => {
                fields.iter().filter(|(key, _)| !is_path(key)).map(|(_, value)| freed(value)).sum()
            }
            _ => 0,
        }
    }
    if arguments.is_object() { freed(arguments) } else { 0 }
}

fn is_path(key: &str) -> bool {
    key.ends_with("path") || key.ends_with("Path")
}
