//! Printing a saved output, or the part of it that was asked for.

mod matches;
mod printer;
mod selection;

use std::io::{self, Write};

use anyhow::{Context, Result};

pub use self::selection::{LineRanges, MAX_AROUND_BYTES, Selection};
use crate::base::home::Home;
use crate::base::stats;
use crate::outputs::{OutputId, Store};
use crate::transcript::Caller;
pub use crate::transcript::LineRange;

/// Prints the selection for a model's tool, and returns its size, which the statistics count as read back.
pub fn read_output(home: &Home, id: OutputId, selection: &Selection, out: &mut dyn Write) -> Result<u64> {
    let printed = print(home, id, selection, out)?;
    count_read_back(home, id, printed);
    Ok(printed)
}

/// The same for a command. It counts only where an agent ran it, and only as much as that agent's host shows.
pub fn print_output(home: &Home, id: OutputId, selection: &Selection, out: &mut dyn Write) -> Result<u64> {
    let printed = print(home, id, selection, out)?;
    if let Some(caller) = Caller::of_this_process() {
        count_read_back(home, id, printed.min(caller.host.shown_bytes));
    }
    Ok(printed)
}

fn print(home: &Home, id: OutputId, selection: &Selection, out: &mut dyn Write) -> Result<u64> {
    let store = Store::new(home);
    let output = store.open(id)?;
    selection.ensure_within(&id.to_string(), output.lines())?;
    store.mark_used(id);
    let printed = if selection.is_everything() {
        output.original().and_then(|mut original| io::copy(&mut original, out))
    } else {
        output.text_from(selection.first_line()).and_then(|text| selection.print(text, out))
    };
    printed.with_context(|| format!("cannot print {id}"))
}

/// Counts `bytes` against the tool and the session that last saved `id`.
fn count_read_back(home: &Home, id: OutputId, bytes: u64) {
    let origin = Store::new(home).origins(id).pop().unwrap_or_default();
    stats::count(home, origin.session.as_deref(), stats::RowKind::ReadBack, &origin.tool, 0, bytes);
}
