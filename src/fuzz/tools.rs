//! The tools that a model calls over MCP. An input is a byte that picks a sample call, and a change to it.

use encoding_rs::UTF_8;
use serde_json::{Value, json};

use super::{changed, passing_tests, scratch_home};
use crate::agent::tools::{Caller, READ};
use crate::outputs::{Origin, Store};

/// The bound on a model's read, and its note.
const MAX_READ_BYTES: usize = 31_000;

pub fn tools(data: &[u8]) {
    let Some((&choice, change)) = data.split_first() else { return };
    let (dir, home) = scratch_home();
    let output = passing_tests().repeat(10) + &"包".repeat(20_000);
    let id = Store::new(&home).save(output.as_bytes(), UTF_8, &Origin::default()).unwrap();
    let operation = |name: &str, input: Value| ("vctx", json!({ "operation": name, "input": input }));
    let samples = [
        (READ, json!({ "page_id": id, "lines": "2-9,400-" })),
        (READ, json!({ "page_id": id, "lines": "1-", "grep": "case_7|包$", "before": 1, "after": 1, "around": 9 })),
        operation("write", json!({ "content": "a", "title": "b", "tier": "core" })),
        operation("ingest", json!({ "content": "a" })),
        operation("search", json!({ "query": "case_7", "limit": 3 })),
        operation("list", json!({ "tier": "core", "limit": 3, "offset": 1 })),
        ("jiyi_add", json!({ "text": "We use pnpm here.", "topic": "tooling", "scope": "global" })),
        ("jiyi_forget", json!({ "fact": "We use pnpm here." })),
        ("jiyi_search", json!({ "query": "pnpm" })),
        ("jiyi_read", json!({ "path": "tooling", "scope": "global" })),
        (crate::search::tool::NAME, json!({ "query": "case_7", "kind": "output", "since": "7d" })),
    ];
    let (name, arguments) = samples[usize::from(choice) % samples.len()].clone();
    let caller = Caller { home: &home, host: "mcp", session: Some("s"), cwd: Some(dir.path()) };
    if let Ok(answer) = caller.call(name, &changed(arguments, change)) {
        assert!(!answer.is_empty(), "a model cannot tell an empty answer from a failure");
        assert!(name != READ || answer.len() <= MAX_READ_BYTES + change.len(), "a read is not bounded");
    }
}
