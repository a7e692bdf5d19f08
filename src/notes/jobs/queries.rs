//! The operations that move and change no page.

use std::io::{self, Write};

use anyhow::Result;
use regex::bytes::Regex;
use serde_json::{Value, json};

use super::input::Input;
use super::view::select;
use super::{Pages, invalid};
use crate::history;
use crate::notes::{EVENTS_KEPT, MAX_CONTENT_BYTES, Tier};
use crate::outputs::Store;
use crate::outputs::read::{MAX_AROUND_BYTES, Selection, read_output};

pub fn read(pages: &Pages, input: Input) -> Result<Value> {
    read_for(pages, input, false)
}

/// A model gets a bounded part, with a note on how to go on.
pub fn read_for(pages: &Pages, mut input: Input, is_for_model: bool) -> Result<Value> {
    let id = input.id("page_id")?.required()?;
    let version = input.integer("version", 1..=u32::MAX)?.optional();
    let ranges = r#""A-B", "A" or "A-", counted from 1, or several with commas"#;
    let lines = input.field("lines", ranges.into(), |value| {
        value.as_str().map_or_else(|| value.to_string(), Into::into).parse().ok()
    })?;
    let grep = input.field("grep", "a regular expression".into(), |value| Regex::new(value.as_str()?).ok())?;
    let selection = Selection {
        lines: lines.optional(),
        grep: grep.optional(),
        before: input.integer("before", 0..=u16::MAX)?.or(0),
        after: input.integer("after", 0..=u16::MAX)?.or(0),
        around: input.integer("around", 0..=MAX_AROUND_BYTES)?.optional(),
        is_for_model,
    };
    input.finish()?;
    let home = &pages.home;
    if let Ok(conversation) = id.parse() {
        let lines = history::open(home, conversation)?.lines();
        return read_saved(&id, lines, selection, |part, out| history::read(home, conversation, part, out));
    }
    if id.starts_with('o') {
        let output = id.parse().map_err(invalid)?;
        let lines = Store::new(home).open(output)?.lines();
        return read_saved(&id, lines, selection, |part, out| read_output(home, output, part, out));
    }
    let mut page = pages.page(&id, version)?;
    let mut selected = Vec::new();
    select(&id, &page.revision.content, &selection, &mut selected)?;
    page.revision.content = String::from_utf8_lossy(&selected).into();
    // A tier is the current revision's.
    Ok(without(json!(page), if version.is_some() { &["outline", "history", "tier"] } else { &["outline", "history"] }))
}

/// The reply for a saved output or a conversation of so many `lines`.
fn read_saved(
    id: &str,
    lines: u64,
    selection: Selection,
    print: impl FnOnce(&Selection, &mut dyn Write) -> Result<u64>,
) -> Result<Value> {
    selection.ensure_within(id, lines).map_err(invalid)?;
    // A selection from line 1 on, since that is decoded and the original's bytes may be UTF-16.
    let selection = Selection { lines: selection.lines.or("1-".parse().ok()).filter(|_| lines > 0), ..selection };
    let mut text = io::Cursor::new(vec![0; MAX_CONTENT_BYTES].into_boxed_slice());
    let is_full = |err: &anyhow::Error| err.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::WriteZero);
    let bytes = match print(&selection, &mut text) {
        Err(err) if is_full(&err) => {
            let hint = format!("hint: ask for some of its {lines} lines, with lines or grep");
            return Err(invalid(format!("that much of {id} is over {MAX_CONTENT_BYTES} bytes\n{hint}")));
        }
        bytes => bytes? as usize,
    };
    Ok(json!({ "id": id, "total_lines": lines, "content": String::from_utf8_lossy(&text.get_ref()[..bytes]) }))
}

pub fn history(pages: &Pages, mut input: Input) -> Result<Value> {
    let id = input.id("page_id")?.required()?;
    pages.inspect(input, |session| {
        let versions = session.history(&session.page(&id)?)?.into_iter();
        Ok(Vec::from_iter(versions.map(|(version, created)| json!({ "version": version, "created": created }))))
    })
}

pub fn list(pages: &Pages, mut input: Input) -> Result<Value> {
    let tier = input.choice("tier", &Tier::ALL)?.optional();
    let limit = input.integer("limit", 1..=1_000_000)?.or(50);
    let offset = input.integer("offset", 0..=u32::MAX)?.or(0);
    pages.inspect(input, |session| {
        Ok(json!({ "total": session.count(tier)?, "pages": session.list(tier, limit, offset)? }))
    })
}

pub fn checkpoints(pages: &Pages, input: Input) -> Result<Value> {
    pages.inspect(input, |session| session.checkpoints())
}

pub fn export(pages: &Pages, input: Input) -> Result<Value> {
    pages.inspect(input, |session| session.export())
}

pub fn render(pages: &Pages, input: Input) -> Result<Value> {
    input.finish()?;
    Ok(json!(pages.store.context(&pages.session)?))
}

pub fn snapshot(pages: &Pages, mut input: Input) -> Result<Value> {
    let since = input.integer("since", 0..=u64::MAX)?.optional();
    let mut reply = render(pages, input)?;
    let changed = reply["generation"].as_u64() != since;
    reply["changed"] = changed.into();
    Ok(without(reply, if changed { &["cost"] } else { &["cost", "text"] }))
}

pub fn prefix(pages: &Pages, input: Input) -> Result<Value> {
    input.finish()?;
    let context = pages.store.context(&pages.session)?;
    let mut reply = without(json!(context), &["cost", "budget", "unit"]);
    let (stable_prefix, tail) = context.text.split_at(context.stable_prefix_bytes);
    (reply["stable_prefix"], reply["tail"]) = (stable_prefix.into(), tail.into());
    Ok(reply)
}

pub fn status(pages: &Pages, input: Input) -> Result<Value> {
    input.finish()?;
    current_status(pages)
}

pub fn current_status(pages: &Pages) -> Result<Value> {
    let references = pages.store.inspect(&pages.session, |session| session.references())?;
    let context = pages.store.context(&pages.session)?;
    Ok(pages.scoped(json!({ "embedding": pages.ranking()?, "pages": references, "context": context })))
}

pub fn metrics(pages: &Pages, mut input: Input) -> Result<Value> {
    let limit = input.integer("limit", 1..=1000)?.or(50);
    Ok(pages.scoped(pages.inspect(input, |session| session.metrics(limit))?))
}

pub fn usage(pages: &Pages, mut input: Input) -> Result<Value> {
    let limit = input.integer("limit", 1..=EVENTS_KEPT)?.or(200);
    pages.inspect(input, |session| session.usage(limit))
}

pub fn dashboard(pages: &Pages, mut input: Input) -> Result<Value> {
    let events = input.integer("events", 1..=EVENTS_KEPT)?.or(200);
    input.finish()?;
    pages.overview(events)
}

pub fn without(mut reply: Value, names: &[&str]) -> Value {
    if let Some(fields) = reply.as_object_mut() {
        fields.retain(|name, _| !names.contains(&name.as_str()));
    }
    reply
}
