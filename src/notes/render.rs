//! The text that a model reads. Its bytes are those of the old plugin.

use serde_json::json;

use super::page::{Page, Tier};

const OPENING: &str = r#"{"format":"vcontext-data-v1","pages":["#;
const CLOSING: &str = "]}";

#[derive(Clone, Debug, PartialEq)]
pub struct Render {
    pub text: String,
    /// Up to the end of the last core or outline row: what moving a working page leaves as it is.
    pub stable_prefix_bytes: usize,
}

impl Render {
    /// `pages` are resident, and sorted.
    pub fn of(pages: &[Page]) -> Self {
        let (mut text, mut stable_prefix_bytes) = (OPENING.to_owned(), OPENING.len());
        for (index, page) in pages.iter().enumerate() {
            if index > 0 {
                text.push(',');
            }
            text.push_str(&row(page));
            if page.tier == Tier::Core {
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

/// Full core pages, then outline rows, then working pages.
pub fn sort(pages: &mut [Page]) {
    pages.sort_by(|a, b| (a.tier, a.outline, a.seq, &a.id).cmp(&(b.tier, b.outline, b.seq, &b.id)));
}

/// The size of a render with rows of these sizes.
pub fn size(rows: impl IntoIterator<Item = usize>) -> usize {
    let with_commas: usize = rows.into_iter().map(|bytes| bytes + 1).sum();
    OPENING.len() + with_commas.saturating_sub(1) + CLOSING.len()
}

pub fn row(page: &Page) -> String {
    let revision = &page.revision;
    let (id, summary, title) = (json!(page.id), json!(revision.summary), json!(revision.title));
    let (seq, version) = (page.seq, page.version);
    if page.outline {
        return format!(
            r#"{{"id":{id},"mode":"index","seq":{seq},"summary":{summary},"title":{title},"version":{version}}}"#
        );
    }
    let (content, links, source) = (json!(revision.content), json!(revision.links), json!(revision.source));
    let (tags, tier, importance) = (json!(revision.tags), json!(page.tier), python_float(revision.importance));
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
