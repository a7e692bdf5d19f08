//! The subcommands that are one operation each.

use std::io::{self, Read};

use anyhow::Result;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::{Value, json};

use super::search::tell_of_notes_elsewhere;
use super::{Options, PROGRAM, layout};
use crate::agent::pages::{Operation, Pages};
use crate::base::Error;
use crate::base::home::Home;
use crate::cli::exit::{Exit, say_if_waiting, warn};
use crate::history;
use crate::notes::MAX_CONTENT_BYTES;
use crate::session::SessionId;

pub fn run(mut operation: Operation, options: &Options) -> Result<Exit> {
    if let Operation::Delete(delete) = &operation {
        let ids = Vec::from_iter(delete.page_ids.iter().flatten().map(|id| id.0.as_str()));
        let home = Home::locate()?;
        // No note's id starts with `t`. The start of a host's id could be a note's too, so only a whole one counts.
        if ids.iter().any(|id| id.starts_with('t') || history::exists(&home, SessionId::named(&home, id))) {
            return layout::print(&operation, &delete_conversations(&home, &ids)?, options.json);
        }
    }
    let pages = options.pages_abbreviated(may_name_a_new_session(&operation))?;
    if let Operation::Write(_) | Operation::Ingest(_) = operation {
        operation.set_content(read_content()?)?;
    }
    let result = pages.run(operation.clone())?;
    let exit = layout::print(&operation, &result, options.json)?;
    tell_of_other_sessions(&operation, &pages, exit == Exit::Nothing)?;
    Ok(exit)
}

/// Whether it can be meant for a session that is not stored: to start one, or to make sure that one is gone.
fn may_name_a_new_session(operation: &Operation) -> bool {
    match operation {
        Operation::Write(_)
        | Operation::Ingest(_)
        | Operation::Checkpoint { .. }
        | Operation::RecordUsage(_)
        | Operation::PolicyTick { .. }
        | Operation::SetSessionEnabled { .. } => true,
        Operation::Delete(delete) => delete.all,
        _ => false,
    }
}

fn delete_conversations(home: &Home, ids: &[&str]) -> Result<Value> {
    let mut conversations = Vec::new();
    for id in ids {
        let is_other = |err: Error| if id.starts_with('t') { err } else { err.with_hint("delete notes separately") };
        conversations.push(history::resolve(home, id).map_err(is_other)?);
    }
    for id in &conversations {
        history::delete(home, *id)?;
    }
    crate::memory::forget_deleted_conversations(home)?;
    if let Some(remark) = crate::search::purge(home)?.remark() {
        warn(PROGRAM, remark);
    }
    Ok(json!({ "deleted": conversations }))
}

fn tell_of_other_sessions(operation: &Operation, pages: &Pages, found_nothing: bool) -> Result<()> {
    match operation {
        Operation::Recall(query) => tell_of_notes_elsewhere(pages, &query.text(), found_nothing)?,
        Operation::List { .. } if pages.notes().inspect(|notes| notes.others_have_notes())? => {
            warn(PROGRAM, "other sessions have notes: see `vctx-page sessions`, and name one with --session");
        }
        _ => {}
    }
    Ok(())
}

fn read_content() -> Result<String> {
    say_if_waiting(PROGRAM, "the note's text");
    let mut bytes = Vec::new();
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin());
    decoded.take(MAX_CONTENT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_CONTENT_BYTES {
        let too_long = Error::invalid(format!("content must have 1 to {MAX_CONTENT_BYTES} bytes, and stdin has more"));
        return Err(too_long.with_hint("store it in parts, with `split -C 1MB`").into());
    }
    let not_text =
        |err| Error::invalid(format!("content must be UTF-8 text: {err}")).with_hint("convert it with iconv");
    Ok(String::from_utf8(bytes).map_err(not_text)?)
}
