//! Short hashes that tell records apart. They are stored, so they must never change.

use sha2::{Digest, Sha256};

use super::Item;
use crate::transcript::Event;

/// The start of a text is enough beside the record's origin, and keeps a long one cheap.
const HASHED_BYTES: usize = 256;

/// `None` if the items hold no talk.
pub fn of_talk(origin: &[u8], items: &[Item]) -> Option<u64> {
    let mut marks = items.iter().filter_map(mark_of).peekable();
    marks.peek()?;
    let mut hasher = Sha256::new_with_prefix(origin);
    for (kind, mark) in marks {
        hasher.update([0, kind]);
        hasher.update(&mark.as_bytes()[..mark.len().min(HASHED_BYTES)]);
    }
    Some(first_number(&hasher.finalize()))
}

/// A letter for the kind of item, and its text. A result is marked by its call, since folding and paging change its text.
fn mark_of(item: &Item) -> Option<(u8, &str)> {
    match item {
        Item::Event(Event::Prompt(text)) | Item::Interjection(text) => Some((b'u', text)),
        Item::Event(Event::Reply(text)) => Some((b'm', text)),
        Item::Aside(text) | Item::AgentMessage { text, .. } => Some((b'a', text)),
        Item::Event(Event::Call(call)) => Some((b'c', &call.id)),
        Item::Event(Event::Result(result)) => Some((b'r', &result.call_id)),
        _ => None,
    }
}

pub fn hash(bytes: &[u8]) -> u64 {
    first_number(&Sha256::digest(bytes))
}

/// [`hash`] in 16 hex digits.
pub fn hex_hash(bytes: &[u8]) -> String {
    format!("{:016x}", hash(bytes))
}

fn first_number(digest: &[u8]) -> u64 {
    u64::from_be_bytes(std::array::from_fn(|index| digest[index]))
}
