//! Finding the page that already holds a result. A second copy would outrank it in a search.

use std::collections::{BTreeSet, HashSet};
use std::io::Read;

use crate::outputs::{OutputId, Store};
use crate::transcript::ToolUse;

const READ_COMMAND: &str = "vctx-page read ";
const ID_CHARS: usize = 13;
/// Of a larger page, this much is compared.
const COMPARED_BYTES: u64 = 8 << 20;

/// The page that `output` was folded from or read back from, with its size. `output` is without the host's lines.
///
/// A marker alone proves nothing, since a command can print one among lines of its own.
pub(super) fn find(store: &Store, tool_use: &ToolUse, output: &str) -> Option<(OutputId, u64)> {
    let named: BTreeSet<_> = pages_named_in(output).chain(pages_named_in(&tool_use.subject)).collect();
    let [id] = Vec::from_iter(named)[..] else { return None };
    let page = store.open(id).ok()?;
    let bytes = page.bytes();
    let is_of_this_command = store.origins(id).iter().any(|origin| {
        origin.command == tool_use.subject && !origin.command.is_empty() && !origin.command.contains(READ_COMMAND)
    });
    if is_of_this_command {
        return Some((id, bytes));
    }
    let mut original = Vec::new();
    page.text_from(1).ok()?.take(COMPARED_BYTES).read_to_end(&mut original).ok()?;
    let original = anstream::adapter::strip_str(&String::from_utf8_lossy(&original)).to_string();
    let lines: HashSet<_> = original.lines().map(str::trim).collect();
    let adds_nothing = |line: &str| line.is_empty() || lines.contains(line) || is_marker(line);
    output.lines().map(str::trim).all(adds_nothing).then_some((id, bytes))
}

fn pages_named_in(text: &str) -> impl Iterator<Item = OutputId> {
    text.split(READ_COMMAND).skip(1).filter_map(|rest| rest.get(..ID_CHARS)?.parse().ok())
}

fn is_marker(line: &str) -> bool {
    let inside = line.strip_prefix('[').and_then(|line| line.strip_suffix(']'));
    inside.is_some_and(|inside| [READ_COMMAND, "lines ", "exit code"].iter().any(|words| inside.contains(words)))
}
