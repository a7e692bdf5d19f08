//! The text that a model reads. Its bytes are those of the old plugin.

use serde_json::json;

use super::note::{Note, Tier};

const OPENING: &str = r#"{"format":"vcontext-data-v1","pages":["#;
const CLOSING: &str = "]}";

#[derive(Clone, Debug, PartialEq)]
pub struct Render {
    pub text: String,
    /// Up to the end of the last core or outline row: what moving a working note leaves as it is.
    pub stable_prefix_bytes: usize,
}

impl Render {
    /// `notes` are resident, and sorted.
    pub fn of(notes: &[Note]) -> Self {
        let mut text = OPENING.to_owned();
        let mut stable_prefix_bytes = OPENING.len();
        for (index, note) in notes.iter().enumerate() {
            if index > 0 {
                text.push(',');
            }
            text.push_str(&row(note));
            if note.tier == Tier::Core {
                stable_prefix_bytes = text.len();
            }
        }
        Self { text: text + CLOSING, stable_prefix_bytes }
    }

    pub fn is_empty(&self) -> bool {
        self.text.len() == size([])
    }

    pub fn stable_prefix(&self) -> &str {
        &self.text[..self.stable_prefix_bytes]
    }
}

/// Full core notes, then outline rows, then working notes.
pub fn sort(notes: &mut [Note]) {
    notes.sort_by(|a, b| (a.tier, a.outline, a.seq, &a.id).cmp(&(b.tier, b.outline, b.seq, &b.id)));
}

/// The size of a render with rows of these sizes.
pub fn size(rows: impl IntoIterator<Item = usize>) -> usize {
    let with_commas: usize = rows.into_iter().map(|bytes| bytes + 1).sum();
    OPENING.len() + with_commas.saturating_sub(1) + CLOSING.len()
}

pub fn row(note: &Note) -> String {
    let revision = &note.revision;
    let id = json!(note.id);
    let summary = json!(revision.summary);
    let title = json!(revision.title);
    let seq = note.seq;
    let version = note.version;
    if note.outline {
        return format!(
            r#"{{"id":{id},"mode":"index","seq":{seq},"summary":{summary},"title":{title},"version":{version}}}"#
        );
    }
    let content = json!(revision.content);
    let links = json!(revision.links);
    let source = json!(revision.source);
    let tags = json!(revision.tags);
    let tier = json!(note.tier);
    let importance = python_float(revision.importance);
    let start =
        format!(r#"{{"content":{content},"id":{id},"importance":{importance},"links":{links},"source":{source}"#);
    format!(r#"{start},"summary":{summary},"tags":{tags},"tier":{tier},"title":{title},"version":{version}}}"#)
}

/// Rust's debug form differs from Python's only in not padding the exponent.
fn python_float(value: f64) -> String {
    let text = format!("{value:?}");
    match text.split_once("e-") {
        Some((digits, exponent)) => format!("{digits}e-{exponent:0>2}"),
        None => text,
    }
}
