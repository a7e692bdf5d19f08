//! The operations that change pages.

use anyhow::Result;
use serde_json::{Value, json};

use super::input::Input;
use super::{Pages, invalid, queries};
use crate::notes::{Draft, MAX_CONTENT_BYTES, MAX_LINKS, Tier, Update};

const MAX_FIELD_CHARS: usize = 4096;
const MAX_TAGS: usize = 64;
const MAX_DELETED_AT_ONCE: usize = 10_000;

pub fn write(pages: &Pages, mut input: Input) -> Result<Value> {
    let content = input.content("content", MAX_CONTENT_BYTES)?;
    let draft = Draft {
        summary: input.text("summary", 0..=MAX_FIELD_CHARS)?.optional(),
        links: input.names("links", MAX_LINKS)?.optional(),
        importance: input.share("importance", true)?.optional(),
        tier: input.choice("tier", &Tier::ALL)?.optional(),
        outline: input.flag("outline")?.optional(),
        ..labels(&mut input)?
    };
    let (page_id, expected_version) = (input.id("page_id")?, input.integer("expected_version", 1..=u32::MAX)?);
    let (content, update) = match page_id.optional() {
        Some(page_id) => (content.optional(), Some(Update { page_id, expected_version: expected_version.required()? })),
        None if expected_version.optional().is_some() => return Err(invalid("expected_version needs a page_id")),
        None => (Some(content.required()?), None),
    };
    pages.change(input, |session| {
        session.set_folder(pages.project_folder());
        session.write(Draft { content, ..draft }, update.as_ref())
    })
}

pub fn ingest(pages: &Pages, mut input: Input) -> Result<Value> {
    let content = Some(input.content("content", MAX_CONTENT_BYTES)?.required()?);
    let draft = Draft { content, ..labels(&mut input)? };
    let page_bytes = input.integer("page_bytes", 32..=65_536)?.or(2048);
    pages.change(input, |session| {
        session.set_folder(pages.project_folder());
        Ok(json!({ "pages": session.ingest(draft, page_bytes)? }))
    })
}

fn labels(input: &mut Input) -> Result<Draft> {
    Ok(Draft {
        title: input.text("title", 0..=MAX_FIELD_CHARS)?.optional(),
        tags: input.names("tags", MAX_TAGS)?.optional(),
        source: input.text("source", 0..=MAX_FIELD_CHARS)?.optional(),
        ..Draft::default()
    })
}

pub fn page_in(pages: &Pages, mut input: Input) -> Result<Value> {
    let id = input.id("page_id")?.required()?;
    let tier = input.choice("tier", &[Tier::Working, Tier::Core])?.or(Tier::Working);
    pages.change(input, |session| session.page_in(&id, tier))
}

pub fn page_out(pages: &Pages, mut input: Input) -> Result<Value> {
    let id = input.id("page_id")?.required()?;
    pages.change(input, |session| session.page_out(&id))
}

pub fn unpin(pages: &Pages, mut input: Input) -> Result<Value> {
    let id = input.id("page_id")?.required()?;
    pages.change(input, |session| session.unpin(&id))
}

pub fn compact(pages: &Pages, mut input: Input) -> Result<Value> {
    let page_id = input.id("page_id")?.required()?;
    let summary = input.words("summary", MAX_FIELD_CHARS)?.required()?;
    let expected_version = input.integer("expected_version", 1..=u32::MAX)?.required()?;
    pages.change(input, |session| session.compact(&Update { page_id, expected_version }, summary))
}

pub fn fold(pages: &Pages, mut input: Input) -> Result<Value> {
    let keep = input.integer("keep", 1..=31)?.or(12);
    pages.change(input, |session| session.fold(keep))
}

pub fn checkpoint(pages: &Pages, mut input: Input) -> Result<Value> {
    let label = input.text("label", 0..=1024)?.or(String::new());
    pages.change(input, |session| Ok(json!({ "checkpoint_id": session.checkpoint(&label)?, "label": label })))
}

pub fn restore(pages: &Pages, mut input: Input) -> Result<Value> {
    let id = input.id("checkpoint_id")?.required()?;
    let deleted = pages.change(input, |session| session.restore(&id))?;
    let mut status = queries::current_status(pages)?;
    status["deleted"] = deleted;
    Ok(status)
}

pub fn delete(pages: &Pages, mut input: Input) -> Result<Value> {
    let one = input.id("page_id")?.optional().map(|id| vec![id]);
    let many = input.names("page_ids", MAX_DELETED_AT_ONCE)?.optional();
    let checkpoint = input.id("checkpoint_id")?.optional();
    let deleted = match (one, many, checkpoint, input.flag("all")?.or(false)) {
        (Some(ids), None, None, false) | (None, Some(ids), None, false) => {
            pages.change(input, |session| session.delete_pages(&ids))?
        }
        (None, None, Some(id), false) => pages.change(input, |session| Ok([session.delete_checkpoint(&id)?]))?,
        (None, None, None, true) => pages.change(input, |session| session.delete_all())?,
        _ => return Err(invalid("delete takes exactly one of page_id, page_ids, checkpoint_id and all")),
    };
    let cleared = pages.index().purge().and(pages.store.scrub().map_err(Into::into));
    cleared.map_err(|err| err.context("deleted, but traces may be left until the next deletion"))?;
    Ok(json!({ "deleted": deleted }))
}
