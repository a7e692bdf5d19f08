//! Saving and stubbing through `ctxkit hook dsh`, as the hook script asks for it.

use serde_json::{Value, json};

use crate::support::Sandbox;

const READS: u64 = 40;

fn send(sandbox: &Sandbox, event: Value) -> Value {
    let session = json!({ "id": "s", "cwd": sandbox.project(), "subagent": false });
    let request = json!({ "protocol": 2, "timeout_ms": 60_000, "session": session, "event": event });
    serde_json::from_str(&sandbox.ok(&["ctxkit", "hook", "dsh"], request.to_string())).unwrap()
}

fn text_of(id: u64) -> String {
    format!("a line of file {id:02}\n").repeat(500)
}

/// The outline of a read of each file.
fn results() -> Value {
    let bytes = text_of(0).len() as u64;
    let read = |id| {
        json!({
            "id": id, "tool": "read", "arguments": { "file_path": format!("{id}.rs") }, "bytes": bytes,
            "bytes_after": (READS - 1 - id) * (bytes + 50), "text_only": id != 1, "is_error": false, "ending": "\n",
        })
    };
    (0..READS).map(read).collect()
}

/// A step as the script of the first release reports it, with no model and no sizes.
fn old_step() -> Value {
    json!({ "step": { "turn": 1, "input": [], "usage": [], "injected": [], "results": results() } })
}

/// Sends `event`, then the texts that it asks for. Returns the last reply.
fn page(sandbox: &Sandbox, event: Value) -> Value {
    let reply = send(sandbox, event);
    let Some(next) = reply["continuations"].as_array().unwrap().iter().find(|next| next["need"]["type"] == "results")
    else {
        return reply;
    };
    let texts: Vec<_> =
        next["need"]["ids"].as_array().unwrap().iter().map(|id| text_of(id.as_u64().unwrap())).collect();
    let outcome = json!({ "type": "results", "texts": texts });
    send(sandbox, json!({ "resume": { "feature": next["feature"], "state": next["state"], "outcome": outcome } }))
}

fn stubs(reply: &Value) -> Vec<(u64, &str)> {
    let replacements = reply["replace"].as_array().unwrap().iter();
    replacements.map(|stub| (stub["id"].as_u64().unwrap(), stub["text"].as_str().unwrap())).collect()
}

#[test]
fn each_stub_reads_back_and_a_batch_asked_for_twice_counts_once() {
    let sandbox = Sandbox::new();
    let reply = page(&sandbox, old_step());
    let counted = sandbox.ok(&["ctxkit", "stats", "--json"], "");
    assert_eq!(page(&sandbox, old_step())["replace"], reply["replace"]);
    assert_eq!(sandbox.ok(&["ctxkit", "stats", "--json"], ""), counted);

    assert!(stubs(&reply).len() > 10);
    for (id, stub) in stubs(&reply) {
        assert_ne!(id, 1, "it holds a picture");
        let page = stub.strip_prefix(&format!("[paged out: read {id}.rs, 9000 bytes: vctx-page read ")).unwrap();
        assert_eq!(sandbox.ok(&["vctx-page", "read", page.trim_end_matches(']')], ""), text_of(id));
    }
}

#[test]
fn a_full_context_is_paged_unless_the_model_binds_its_thinking() {
    let full = |model: &str, thinking_models: &[&str]| {
        let situation = json!({ "model": model, "thinking_models": thinking_models, "used_tokens": 100_000, "limit_tokens": 99_000 });
        stubs(&page(&Sandbox::new(), json!({ "compacting": { "results": results(), "situation": situation } }))).len()
    };
    assert_eq!(full("deepseek-flash", &["deepseek-flash"]), 34);
    assert_eq!(full("claude-opus-5-5", &[]), 0);
    assert_eq!(full("deepseek-flash", &["claude-opus-5-5"]), 0);
}

#[test]
fn nothing_is_replaced_if_it_cannot_be_saved() {
    let sandbox = Sandbox::new();
    sandbox.write_config("");
    std::fs::write(sandbox.home().join("outputs"), "not a folder").unwrap();
    let reply = page(&sandbox, old_step());
    assert!(stubs(&reply).is_empty() && reply["warnings"].to_string().contains("old results stay in the context"));
}

#[test]
fn a_ledger_of_this_release_is_still_read() {
    let sandbox = Sandbox::new();
    page(&sandbox, old_step());
    let files = walkdir::WalkDir::new(sandbox.home()).into_iter().map(|entry| entry.unwrap().into_path());
    let ledger = files.into_iter().find(|path| path.extension().is_some_and(|end| end == "ledger")).unwrap();
    std::fs::copy(crate::support::fixture("paging/session.ledger"), ledger).unwrap();
    assert!(stubs(&page(&sandbox, old_step()))[0].1.starts_with("[paged out: as first recorded"));
}
