//! JSON over the budget stays JSON: items are left out whole, and a string stands for them.

use std::fmt;
use std::ops::Range;

use foldhash::HashSet;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::line::span_in;
use super::marker::{Compressed, Fold};
use super::outliers::odd_items;

/// The most that a marker takes, with its quotes, key and comma.
const MARKER_BYTES: usize = 110;
const SHORT_MARKER_BYTES: usize = 56;
/// Each level is parsed anew, so this bounds the time.
const MAX_DEPTH: usize = 12;
/// Items like their neighbours get only this part of the room: a few show the form.
const ORDINARY_SHARE: usize = 4;
const LONG_LIST: usize = 16;

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[']) && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// `text` must be JSON. Kept items are its own bytes, so numbers keep their spelling.
pub fn prune(text: &str, budget: usize, has_page: bool) -> Compressed {
    let newlines = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let mut pruner = Pruner { source: text, newlines, has_page, result: Compressed::default() };
    pruner.value(span_in(text, text.trim()), budget.saturating_sub(MARKER_BYTES - SHORT_MARKER_BYTES + 1), 0);
    pruner.result.text.push('\n');
    pruner.result
}

struct Pruner<'a> {
    source: &'a str,
    newlines: Vec<usize>,
    has_page: bool,
    result: Compressed,
}

/// An item of an array, or a member of an object.
struct Item {
    /// From the white space after the comma before it.
    whole: Range<usize>,
    value: Range<usize>,
}

impl Pruner<'_> {
    /// Writes the value in at most `room` bytes, where that is enough for a marker.
    fn value(&mut self, span: Range<usize>, room: usize, depth: usize) {
        let text = &self.source[span.clone()];
        if text.len() <= room {
            self.result.text += text;
        } else if depth < MAX_DEPTH
            && room > 3 * SHORT_MARKER_BYTES
            && let Some(items) = self.items(&span)
        {
            self.container(span, &items, room, depth);
        } else {
            self.result.text.push('"');
            self.result.text += string_start(text, room.saturating_sub(SHORT_MARKER_BYTES));
            self.marker(span, format!("{} bytes", text.len()));
            self.result.text.push('"');
        }
    }

    fn items(&self, span: &Range<usize>) -> Option<Vec<Item>> {
        let Values(values) = serde_json::from_str(&self.source[span.clone()]).ok()?;
        let mut start = span.start + 1;
        let item = |value: &RawValue| {
            let value = span_in(self.source, value.get());
            let whole = start..value.end;
            start = value.end + self.source[value.end..span.end].find(',').map_or(0, |at| at + 1);
            Item { whole, value }
        };
        Some(values.into_iter().map(item).collect::<Vec<_>>()).filter(|items| !items.is_empty())
    }

    fn container(&mut self, span: Range<usize>, items: &[Item], room: usize, depth: usize) {
        let open = &self.source[span.start..=span.start];
        let close = &self.source[span.end - 1..span.end];
        let rooms = self.share(items, room.saturating_sub(2 + SHORT_MARKER_BYTES));
        self.result.text += open;
        let mut at = 0;
        for group in rooms.chunk_by(|a, b| a.is_none() && b.is_none()) {
            let item = &items[at];
            let last = &items[at + group.len() - 1];
            self.result.text += if at == 0 { "" } else { "," };
            if let Some(room) = group[0] {
                self.result.text += &self.source[item.whole.start..item.value.start];
                self.value(item.value.clone(), room, depth + 1);
            } else {
                let first = span_in(self.source, self.source[item.whole.clone()].trim_start()).start;
                self.result.text += &if open == "{" { format!("\"…{at}\":\"") } else { "\"".into() };
                self.marker(first..last.value.end, format!("{} items", group.len()));
                self.result.text.push('"');
            }
            at += group.len();
        }
        self.result.text += close;
    }

    /// The room for each item's value, or `None` for one that is left out.
    fn share(&self, items: &[Item], mut room: usize) -> Vec<Option<usize>> {
        let texts: Vec<&str> = items.iter().map(|item| &self.source[item.value.clone()]).collect();
        let mut rooms = vec![None; items.len()];
        let (order, notable) = if items.len() < LONG_LIST { smallest_first(&texts) } else { notable_first(&texts) };
        let reserve = if items.len() < LONG_LIST { 0 } else { room - room / ORDINARY_SHARE };
        for (taken, &index) in order.iter().enumerate() {
            let opens_gap = [index.wrapping_sub(1), index + 1].iter().all(|at| rooms.get(*at) == Some(&None));
            let overhead =
                items[index].whole.len() - texts[index].len() + 1 + usize::from(opens_gap) * SHORT_MARKER_BYTES;
            let left = room.saturating_sub(overhead);
            let wanted = texts[index].len();
            let granted = match notable.checked_sub(taken) {
                Some(waiting @ 1..) => wanted.min((left / waiting.min(LONG_LIST)).max(4 * SHORT_MARKER_BYTES)),
                _ if left < reserve + wanted => break,
                _ => wanted,
            };
            if granted + overhead <= room {
                rooms[index] = Some(granted);
                room -= granted + overhead;
            }
        }
        rooms
    }

    fn marker(&mut self, span: Range<usize>, what: String) {
        let line = |offset: usize| self.newlines.partition_point(|at| *at < offset) as u64 + 1;
        let fold = Fold { first: line(span.start), last: line(span.end - 1), what };
        if self.result.folds.is_empty() {
            self.result.push_marker(fold, self.has_page);
        } else {
            self.result.push_short_marker(fold);
        }
    }
}

/// All are notable. Small ones come first, so that the large ones share what is left.
fn smallest_first(texts: &[&str]) -> (Vec<usize>, usize) {
    let mut order: Vec<usize> = (0..texts.len()).collect();
    order.sort_by_key(|index| texts[*index].len());
    (order, texts.len())
}

/// The order in which to take the items of a long list, and how many of them are notable.
fn notable_first(texts: &[&str]) -> (Vec<usize>, usize) {
    let mut order = odd_items(texts);
    let odd: HashSet<usize> = order.iter().copied().collect();
    let is_end = |index: &usize| *index == 0 || index + 1 == texts.len();
    let (ends, ordinary): (Vec<_>, Vec<_>) = (0..texts.len()).filter(|index| !odd.contains(index)).partition(is_end);
    order.extend(ends);
    let notable = order.len();
    order.extend(ordinary);
    (order, notable)
}

/// Up to `bytes` of a string's content, ending outside any escape.
fn string_start(value: &str, bytes: usize) -> &str {
    let Some(content) = value.strip_prefix('"') else { return "" };
    let ends = (0..=content.floor_char_boundary(bytes)).rev().filter(|end| content.is_char_boundary(*end));
    let is_whole = |start: &&str| serde_json::from_str::<String>(&format!("\"{start}\"")).is_ok();
    // A surrogate pair, the longest escape, takes 12 bytes.
    ends.take(12).map(|end| &content[..end]).find(is_whole).unwrap_or_default()
}

/// The values of an array or an object, in their order.
struct Values<'a>(Vec<&'a RawValue>);

impl<'de> Deserialize<'de> for Values<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Values<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(value) = items.next_element()? {
            self.0.push(value);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some((IgnoredAny, value)) = members.next_entry()? {
            self.0.push(value);
        }
        Ok(self)
    }
}
