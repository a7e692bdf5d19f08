//! The `vctx` tool: what a model is told, and what it may call.

use anyhow::Result;
use serde_json::{Value, json};

use super::input::Input;
use super::queries::{read_for, without};
use super::{Pages, find, invalid};
use crate::search::PARTIAL_NOTE;

pub const NAME: &str = "vctx";

/// Every request pays for this. An error teaches the rest, since it names the fields and their ranges.
pub const DESCRIPTION: &str = "Notes that outlive compaction. Core pages stay in your context, working pages until \
room is needed, archive pages until recalled. write {content,title,tier}, update with {page_id,expected_version}; \
read {page_id,lines,grep}; search {query}, also in saved tool output; recall {query} pages hits in; \
page_in, page_out, unpin {page_id}; list; ingest; compact; fold; checkpoint; restore.";

const OPERATIONS: [&str; 24] = [
    "write",
    "ingest",
    "read",
    "history",
    "list",
    "search",
    "recall",
    "page_in",
    "page_out",
    "unpin",
    "compact",
    "fold",
    "organize",
    "delete",
    "checkpoint",
    "checkpoints",
    "restore",
    "render",
    "snapshot",
    "prefix",
    "status",
    "metrics",
    "usage",
    "dashboard",
];
/// These would reach beyond the session, or wipe it.
const USERS_FIELDS: [&str; 3] = ["all_sessions", "all_workspaces", "all"];

/// The JSON Schema of the tool's arguments.
pub fn parameters() -> Value {
    let input = json!({ "type": "string", "description": "JSON object" });
    let properties = json!({ "operation": { "type": "string" }, "input": input });
    json!({ "type": "object", "properties": properties, "required": ["operation"] })
}

/// Runs an operation for a model, which cannot set the policy, record usage or leave its session.
pub fn call(pages: &Pages, operation: &str, input: Value) -> Result<Value> {
    if !OPERATIONS.contains(&operation) {
        let known = OPERATIONS.join(", ");
        return Err(invalid(format!("{operation:?} is not an operation of this tool, which has {known}")));
    }
    if operation == "read" {
        return read_for(pages, Input::new("read", input)?, true);
    }
    if operation != "search" {
        return pages.run(operation, input, &USERS_FIELDS);
    }
    let found = find::search(pages, Input::new("search", input)?.forbidding(&USERS_FIELDS)?)?;
    Ok(if found.partial { json!({ "hits": found.hits, "partial": PARTIAL_NOTE }) } else { json!(found.hits) })
}

/// Drops the render's text from a reply, for a host that injects it before the next step anyway.
///
/// If the policy will archive pages before that, the text stays: the model must get to see what it recalled.
pub fn without_render(pages: &Pages, mut reply: Value) -> Result<Value> {
    let Some(context) = reply.get_mut("context") else { return Ok(reply) };
    let [cost, budget] = ["cost", "budget"].map(|name| context[name].as_u64().unwrap_or_default() as usize);
    if pages.policy()?.trigger(0, cost, budget).is_none() {
        *context = without(context.take(), &["text", "sha", "core_sha", "unit", "text_bytes"]);
    }
    Ok(reply)
}
