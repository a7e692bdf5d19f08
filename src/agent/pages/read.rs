//! Reading any kind of page by its id: a note, a saved output or a conversation.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Value, json};

use super::Pages;
use super::inputs::Read;
use super::json::without;
use crate::base::Error;
use crate::history;
use crate::notes::MAX_CONTENT_BYTES;
use crate::outputs::read::{Selection, read_output};

impl Pages {
    /// The `read` operation. A model gets a bounded part, and is told how to go on.
    pub(super) fn read(&self, read: Read, is_for_model: bool) -> Result<Value> {
        let selection = Selection {
            lines: read.lines,
            grep: read.grep,
            before: read.before.map_or(0, |lines| lines.0 as u16),
            after: read.after.map_or(0, |lines| lines.0 as u16),
            around: read.around.map(|bytes| bytes.0 as usize),
            is_for_model,
        };
        self.read_as_json(&read.page_id.0, read.version.map(|version| version.0 as u32), selection)
    }

    /// The selected part of any page, as the `read` operation replies with it.
    pub fn read_as_json(&self, id: &str, version: Option<u32>, selection: Selection) -> Result<Value> {
        let home = &self.home;
        if let Ok(conversation) = id.parse() {
            let lines = history::open(home, conversation)?.lines();
            return saved_text(id, lines, selection, |part, out| history::read(home, conversation, part, out));
        }
        if id.starts_with('o') {
            let output = id.parse().map_err(Error::invalid)?;
            let lines = history::open_output(home, output)?.lines();
            return saved_text(id, lines, selection, |part, out| read_output(home, output, part, out));
        }
        let mut note = self.notes.view(id, version)?;
        let mut selected = Vec::new();
        print_part(id, &note.revision.content, &selection, &mut selected)?;
        note.revision.content = String::from_utf8_lossy(&selected).into();
        // Only the current revision has a tier.
        let left_out: &[_] = if version.is_some() { &["outline", "history", "tier"] } else { &["outline", "history"] };
        Ok(without(json!(note), left_out))
    }

    /// Prints the selected part of a note, and returns its size.
    pub fn print(&self, id: &str, version: Option<u32>, selection: &Selection, out: &mut dyn Write) -> Result<u64> {
        print_part(id, &self.notes.view(id, version)?.revision.content, selection, out)
    }
}

fn print_part(id: &str, text: &str, selection: &Selection, out: &mut dyn Write) -> Result<u64> {
    let lines = || text.split_inclusive('\n');
    selection.ensure_within(id, lines().count() as u64).map_err(Error::invalid)?;
    let start: usize = lines().take(selection.first_line() as usize - 1).map(str::len).sum();
    Ok(selection.print(&text.as_bytes()[start..], out)?)
}

/// The reply for a saved output or a conversation of so many `lines`.
fn saved_text(
    id: &str,
    lines: u64,
    mut selection: Selection,
    print: impl FnOnce(&Selection, &mut dyn Write) -> Result<u64>,
) -> Result<Value> {
    selection.ensure_within(id, lines).map_err(Error::invalid)?;
    if selection.lines.is_none() && lines > 0 {
        // A range of lines is decoded, while the whole is the original's bytes, which may be UTF-16.
        selection.lines = "1-".parse().ok();
    }
    let mut text = io::Cursor::new(vec![0; MAX_CONTENT_BYTES].into_boxed_slice());
    let is_full = |err: &anyhow::Error| err.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::WriteZero);
    let bytes = match print(&selection, &mut text) {
        Err(err) if is_full(&err) => {
            let too_long = Error::invalid(format!("that much of {id} is over {MAX_CONTENT_BYTES} bytes"));
            return Err(too_long.with_hint(format!("ask for some of its {lines} lines, with lines or grep")).into());
        }
        bytes => bytes? as usize,
    };
    Ok(json!({ "id": id, "total_lines": lines, "content": String::from_utf8_lossy(&text.get_ref()[..bytes]) }))
}
