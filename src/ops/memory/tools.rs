//! The read-only tools that a host offers its model.

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::{DEFAULT_LIMIT, Memory};
use crate::memory::error::MemoryError;
use crate::memory::settings::MemorySettings;
use crate::secrets;

/// For the injected text of a host that has these tools.
pub const ADVICE: &str = "Use jiyi_search, jiyi_read and jiyi_list for more, never file tools.";
/// For one that has only a shell.
pub const SHELL_ADVICE: &str = "For more, run `jiyi-index search WORDS` or `jiyi-index read TOPIC`.";
pub const NAMES: [&str; 3] = ["jiyi_list", "jiyi_search", "jiyi_read"];

/// Each tool's name, description and JSON Schema.
pub fn definitions() -> [(&'static str, &'static str, Value); 3] {
    let object =
        |properties, required: &[&str]| json!({ "type": "object", "properties": properties, "required": required });
    let text = |description| json!({ "type": "string", "description": description });
    let scope = json!({ "type": "string", "enum": ["global", "workspace"] });
    [
        (
            NAMES[0],
            "List the topics remembered from earlier sessions, global and for this workspace.",
            object(json!({}), &[]),
        ),
        (
            NAMES[1],
            "Search the facts remembered from earlier sessions, best first.",
            object(json!({ "query": text("Plain words, in any language") }), &["query"]),
        ),
        (
            NAMES[2],
            "Read one topic remembered from earlier sessions.",
            object(json!({ "path": text("A topic's name or title"), "scope": scope }), &["path"]),
        ),
    ]
}

pub fn call(memory: &Memory, settings: &MemorySettings, name: &str, arguments: &Value) -> Result<Value> {
    if !settings.enabled {
        return Err(MemoryError::Disabled.into());
    }
    let text = |field: &str| arguments[field].as_str().with_context(|| format!("{name} needs the text {field:?}"));
    let relative = |topic: &str| format!("topics/{topic}.md");
    Ok(match name {
        "jiyi_list" => {
            let topics = memory.topics(false)?;
            let rows = topics.iter().map(|it| {
                let description = secrets::mask_prose(&it.description);
                json!({ "scope": it.scope, "label": it.title, "relative": relative(&it.topic), "description": description })
            });
            json!({
                "workspaceId": memory.workspace_id(),
                "origin": memory.origin(),
                "inbox": topics.iter().map(|topic| topic.inbox).sum::<usize>(),
                "topics": rows.collect::<Vec<_>>(),
            })
        }
        "jiyi_search" => {
            let hits = memory.search(text("query")?, DEFAULT_LIMIT, false)?.into_iter().map(|hit| {
                let snippet = snippet(text("query").unwrap_or_default(), hit.text);
                json!({ "scope": hit.scope, "label": hit.topic, "relative": relative(&hit.topic), "snippet": snippet, "date": hit.date })
            });
            json!({ "query": text("query")?, "hits": hits.collect::<Vec<_>>() })
        }
        "jiyi_read" => {
            let scope =
                serde_json::from_value(arguments["scope"].clone()).context("the scope is global or workspace")?;
            let topic = memory.topic(text("path")?, scope)?;
            let content = secrets::mask_prose(&topic.content.render()).into_owned();
            json!({ "scope": topic.scope, "label": topic.title, "relative": relative(&topic.topic), "content": content })
        }
        _ => bail!("there is no tool {name}"),
    })
}

/// A short fact whole, and of a long one the lines that match.
fn snippet(query: &str, text: String) -> String {
    if text.len() <= 600 {
        return text;
    }
    let lines = crate::recall::Query::new(query).matching_lines(&text, 3);
    lines.into_iter().map(|line| line.text).collect::<Vec<_>>().join("\n")
}
