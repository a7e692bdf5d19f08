//! Saved outputs, and what a model was sent of each. Looking at one counts neither as use nor as reading back.

use std::cmp::Reverse;
use std::sync::LazyLock;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::lines::plain;
use super::{Call, MAX_ROWS};
use crate::base::Error;
use crate::outputs::{Listing, OutputId, Store};

/// What stands for folded lines, such as `[44 similar lines: lines 50-93]`. In JSON, it is a string within a line.
static MARKER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\[(?:(?:[^\[\]]|\[[^\[\]]*\])*?[ -])?lines ([0-9]{1,18})-([0-9]{1,18})\]").unwrap());
/// The part of a marker that names the lines which the folded ones repeat.
static SOURCE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?:same as|like) lines? (\d{1,18})(?:-\d+)?").unwrap());

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    /// Part of a command or an id.
    #[serde(default)]
    filter: String,
    /// A host's id of a session, to list only what was folded or paged out in it.
    of_session: Option<String>,
    #[serde(default)]
    offset: usize,
    limit: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    id: String,
}

/// What a model was sent, line by line.
#[derive(Serialize)]
struct Sent {
    bytes: usize,
    lines: Vec<Vec<Piece>>,
    folds: Vec<Fold>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Piece {
    Text(String),
    /// Words that lead to a line of the original.
    Link {
        text: String,
        line: u64,
    },
}

#[derive(Serialize)]
struct Fold {
    first: u64,
    last: u64,
}

/// A part of the list of outputs, the last used first.
pub fn list(call: &Call) -> Result<Value> {
    let Part { filter, of_session, offset, limit } = call.input()?;
    let store = Store::new(call.home);
    let mut listings = match of_session {
        Some(session) => store.of_session(&session).into_iter().filter_map(|id| store.listing(id)).collect(),
        None => store.list().context("cannot list the saved outputs")?,
    };
    let filter = filter.trim().to_lowercase();
    if !filter.is_empty() {
        let has_command = |id| store.origins(id).iter().any(|origin| origin.command.to_lowercase().contains(&filter));
        listings.retain(|listing| listing.id.to_string().starts_with(&filter) || has_command(listing.id));
    }
    listings.sort_by_key(|listing| Reverse((listing.last_used, listing.id)));
    let describe = |listing: &Listing| {
        let origin = store.origins(listing.id).pop().unwrap_or_default();
        // A damaged one is listed without its size, and says what is wrong when it is opened.
        let bytes = store.open(listing.id).ok().map(|output| output.bytes());
        let last_used = listing.last_used.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        json!({ "id": listing.id, "title": origin.title(), "bytes": bytes, "last_used": last_used })
    };
    let rows: Vec<_> = listings.iter().skip(offset).take(limit.min(MAX_ROWS)).map(describe).collect();
    Ok(json!({ "total": listings.len(), "outputs": rows }))
}

/// One output with what was sent of it: in the request's session, or else the last time.
pub fn one(call: &Call) -> Result<Value> {
    let Named { id } = call.input()?;
    let id: OutputId = id.parse().map_err(Error::invalid)?;
    let store = Store::new(call.home);
    let output = store.open(id)?;
    let session = call.fields.session.as_deref();
    let origins = store.origins(id);
    let own = origins.iter().rfind(|origin| session.is_some() && origin.session.as_deref() == session);
    let origin = own.or(origins.last()).cloned().unwrap_or_default();
    let sent = output.sent(session).map(|text| Sent::of(&call.masking.text(text), text.len()));
    Ok(json!({ "id": id, "title": origin.title(), "bytes": output.bytes(), "session": origin.session, "sent": sent }))
}

impl Sent {
    fn of(text: &str, bytes: usize) -> Self {
        let mut sent = Self { bytes, lines: Vec::new(), folds: Vec::new() };
        for line in text.lines() {
            sent.push(&plain(line));
        }
        sent
    }

    fn push(&mut self, line: &str) {
        let mut pieces = Vec::new();
        let mut done = 0;
        for marker in MARKER.captures_iter(line) {
            let fold = Fold { first: number(&marker[1]), last: number(&marker[2]) };
            pieces.push(Piece::Text(line[done..marker.get_match().start()].into()));
            pieces.extend(links(&marker[0], &fold));
            done = marker.get_match().end();
            self.folds.push(fold);
        }
        pieces.push(Piece::Text(line[done..].into()));
        self.lines.push(pieces);
    }
}

/// A marker leads to its fold, except for the words that name the lines which the fold repeats.
fn links(marker: &str, fold: &Fold) -> Vec<Piece> {
    let link = |text: &str, line| Piece::Link { text: text.into(), line };
    let mut links = Vec::new();
    let mut done = 0;
    for source in SOURCE.captures_iter(marker) {
        links.push(link(&marker[done..source.get_match().start()], fold.first));
        links.push(link(&source[0], number(&source[1])));
        done = source.get_match().end();
    }
    links.push(link(&marker[done..], fold.first));
    links
}

fn number(digits: &str) -> u64 {
    digits.parse().unwrap_or_default()
}
