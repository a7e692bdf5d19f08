//! The shapes that the hosts' records share. A field that is missing or of another type reads as empty.

use std::sync::LazyLock;

use jiff::Timestamp;
use regex::{Captures, Regex};
use serde_json::Value;

use crate::transcript::{Call, Definition, Event, ToolResult};

/// A host that cuts text by UTF-16 units can leave half an emoji, which is read as U+FFFD.
pub fn parse(json: &[u8]) -> serde_json::Result<Value> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)\\\\|\\ud[89ab]..\\ud[c-f]..|(?<lone>\\ud[89a-f]..)").expect("the pattern is valid")
    });
    let mend = |escape: &Captures| escape.name("lone").map_or(&escape[0], |_| r"\ufffd").to_owned();
    serde_json::from_slice(json)
        .or_else(|_| serde_json::from_str(&ESCAPE.replace_all(&String::from_utf8_lossy(json), mend)))
}

pub fn string(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

pub fn optional_string(value: &Value) -> Option<String> {
    value.as_str().map(String::from)
}

pub fn count(value: &Value) -> u64 {
    value.as_u64().unwrap_or_default()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// From RFC 3339, or from Unix milliseconds.
pub fn time(value: &Value) -> Option<Timestamp> {
    match value {
        Value::String(text) => text.parse().ok(),
        _ => Timestamp::from_millisecond(value.as_i64()?).ok(),
    }
}

/// The texts of a message's content, which is a string or a list of blocks.
pub fn texts(content: &Value) -> impl Iterator<Item = &str> {
    content.as_str().into_iter().chain(list(content).iter().filter_map(|block| block["text"].as_str()))
}

pub fn text(content: &Value) -> String {
    texts(content).collect::<Vec<_>>().join("\n")
}

/// `arguments` is an object, or text that may hold one.
pub fn call(id: &Value, name: &Value, arguments: &Value) -> Event {
    let parsed = arguments.as_str().and_then(|json| serde_json::from_str(json).ok()).filter(Value::is_object);
    Event::Call(Call { id: string(id), name: string(name), arguments: parsed.unwrap_or_else(|| arguments.clone()) })
}

pub fn result(call_id: &Value, content: &Value, is_error: &Value) -> ToolResult {
    ToolResult {
        call_id: string(call_id),
        text: text(content),
        is_error: *is_error == true,
        exit_code: None,
        has_media: list(content).iter().any(|block| !block["text"].is_string()),
    }
}

/// The tools in a list of their definitions. One that is loaded only on demand adds nothing to a request.
pub fn tool_definitions(tools: &Value) -> Vec<Definition> {
    let declared = list(tools).iter().filter(|tool| tool["defer_loading"] != true);
    let definition = |tool: &Value| {
        Some(Definition {
            name: optional_string(&tool["name"])?,
            is_skill: false,
            bytes: tool.to_string().len() as u64,
        })
    };
    declared.filter_map(definition).collect()
}
