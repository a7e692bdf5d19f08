//! One fact as a list item: `- DATE: TEXT <!-- source=… -->`. The date and the comment are optional.

use std::fmt::Write;

use super::syntax;
use crate::memory::fact::{Fact, Source};

const DATE_BYTES: usize = "2026-01-02".len();

pub fn read(lines: &str) -> Fact {
    let Some(mut item) = syntax::item_text(lines.trim_start()) else {
        return Fact { text: lines.trim().into(), ..Fact::default() };
    };
    let mut fact = Fact::default();
    if let Some((date, rest)) = item.split_at_checked(DATE_BYTES)
        && let Some(rest) = rest.strip_prefix(": ")
        && date.parse::<jiff::civil::Date>().is_ok()
    {
        fact.date = Some(date.into());
        item = rest;
    }
    let text = with_comment_last(item.trim_end().replace("\n  ", "\n"));
    let Some((text, comment)) = split_comment(&text) else {
        return Fact { text: text.trim().into(), ..fact };
    };
    for (key, value) in comment.split(' ').filter_map(|field| field.split_once('=')) {
        match key {
            "source" => fact.source = Source::named(value),
            "id" => fact.given_id = serde_json::from_str(value).ok(),
            _ => fact.provenance.set(key, value),
        }
    }
    Fact { text: text.strip_suffix([' ', '\n']).unwrap_or(text).into(), ..fact }
}

pub fn write(fact: &Fact) -> String {
    let date = fact.date.as_ref().map(|date| format!("{date}: ")).unwrap_or_default();
    let gap = if fact.text.contains('\n') { "\n  " } else { " " };
    let mut item = format!("- {date}{}{gap}<!-- source={}", fact.text.replace('\n', "\n  "), fact.source.name());
    if let Some(id) = &fact.given_id {
        let quoted = serde_json::Value::from(&**id).to_string();
        let _ = write!(item, " id={}", quoted.replace(' ', r"\u0020").replace('>', r"\u003e"));
    }
    for (key, value) in fact.provenance.fields() {
        let _ = write!(item, " {key}={value}");
    }
    item + " -->\n"
}

/// The text before the closing `<!-- source=… -->`, and the fields in it.
pub fn split_comment(text: &str) -> Option<(&str, &str)> {
    let (text, comment) = text.strip_suffix(" -->")?.rsplit_once("<!-- ")?;
    comment.starts_with("source=").then_some((text, comment))
}

/// Moves the comment behind the words that a hand added at the end of the line, which belong to the fact.
fn with_comment_last(text: String) -> String {
    let Some((before, rest)) = text.rsplit_once(" <!-- source=") else { return text };
    match rest.split_once(" -->") {
        Some((comment, added)) if !rest.contains('\n') && split_comment(&text).is_none() => {
            format!("{before}{added} <!-- source={comment} -->")
        }
        _ => text,
    }
}
