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
pub use crate::transcript::LineRange;

/// Prints the selection and returns its size, which the statistics count as read back.
pub fn read_output(home: &Home, id: OutputId, selection: &Selection, out: &mut dyn Write) -> Result<u64> {
    let store = Store::new(home);
    let output = store.open(id)?;
    selection.ensure_within(&id.to_string(), output.lines())?;
    store.mark_used(id);
    let printed = if selection.is_everything() {
        output.original().and_then(|mut original| io::copy(&mut original, out))
    } else {
        output.text_from(selection.first_line()).and_then(|text| selection.print(text, out))
    };
    let printed = printed.with_context(|| format!("cannot print {id}"))?;
    record_read_back(home, id, printed);
    Ok(printed)
}

/// Counts `bytes` against the tool and the session that last saved `id`.
fn record_read_back(home: &Home, id: OutputId, bytes: u64) {
    let origin = Store::new(home).origins(id).pop().unwrap_or_default();
    stats::count(home, origin.session.as_deref(), stats::Kind::ReadBack, &origin.tool, 0, bytes);
}
