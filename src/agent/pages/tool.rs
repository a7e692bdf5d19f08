//! The `vctx` tool: what a model is told, and what it may call.

use anyhow::Result;
use serde_json::{Value, json};

use super::json::without;
use super::{Operation, Pages};
use crate::base::Error;
use crate::search::PARTIAL_NOTE;

pub const NAME: &str = "vctx";

/// Every request pays for this. An error teaches the rest, since it names the fields and their ranges.
pub const DESCRIPTION: &str = "Notes that outlive compaction. Core notes stay in your context, working ones until \
room is needed, archive ones until recalled. write {content,title,tier}, plus {page_id,expected_version} to edit; \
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

/// The JSON Schema of the tool's arguments.
pub fn parameters() -> Value {
    let input = json!({ "type": "string", "description": "JSON object" });
    let properties = json!({ "operation": { "type": "string" }, "input": input });
    json!({ "type": "object", "properties": properties, "required": ["operation"] })
}

/// Runs an operation for a model, which cannot set the policy, record usage or leave its session.
pub fn call(pages: &Pages, name: &str, input: Value) -> Result<Value> {
    if !OPERATIONS.contains(&name) {
        let known = OPERATIONS.join(", ");
        return Err(Error::invalid(format!("{name:?} is not an operation of this tool, which has {known}")).into());
    }
    let refuse = |field: &str| Err(Error::invalid(format!("{field} is not available through this tool")).into());
    match Operation::from_json(name, input)? {
        Operation::Delete(delete) if delete.all => refuse("all"),
        Operation::Search(search) if search.all_sessions => refuse("all_sessions"),
        Operation::Search(search) if search.all_workspaces => refuse("all_workspaces"),
        Operation::Search(search) => {
            let (hits, is_partial) = pages.search(&search)?;
            Ok(if is_partial { json!({ "hits": hits, "partial": PARTIAL_NOTE }) } else { json!(hits) })
        }
        Operation::Read(read) => pages.read(read, true),
        operation => pages.run(operation),
    }
}

/// Drops the render's text from a reply, for a host that injects it before the next step anyway.
///
/// If the policy will archive notes before that, the text stays: the model must get to see what it recalled.
pub fn without_render(pages: &Pages, mut reply: Value) -> Result<Value> {
    let Some(context) = reply.get_mut("context") else { return Ok(reply) };
    let bytes = |name: &str| context[name].as_u64().unwrap_or_default() as usize;
    let policy = pages.notes.inspect(|notes| notes.policy())?;
    if policy.trigger(0, bytes("cost"), bytes("budget")).is_none() {
        *context = without(context.take(), &["text", "sha", "core_sha", "unit", "text_bytes"]);
    }
    Ok(reply)
}
