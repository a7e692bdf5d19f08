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

fn step_in(situation: Value) -> Value {
    let step = json!({
        "turn": 1, "input": [], "usage": [], "injected": [], "results": results(), "situation": situation,
        "has_summary": false,
    });
    json!({ "step": step })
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
fn each_stub_reads_back() {
    let sandbox = Sandbox::new();
    let reply = page(&sandbox, step_in(json!({})));
    assert!(stubs(&reply).len() > 10);
    for (id, stub) in stubs(&reply) {
        assert_ne!(id, 1, "it holds a picture");
        let page = stub.strip_prefix(&format!("[paged out: read {id}.rs, 9000 bytes: vctx-page read ")).unwrap();
        assert_eq!(sandbox.ok(&["vctx-page", "read", page.trim_end_matches(']')], ""), text_of(id));
    }
}

#[test]
fn a_cold_context_is_paged_unless_a_model_binds_its_thinking() {
    let stubs_with = |model: &str, thinking_models: &[&str]| {
        let situation = json!({ "model": model, "thinking_models": thinking_models, "idle_seconds": 1_000_000 });
        stubs(&page(&Sandbox::new(), step_in(situation))).len()
    };
    assert!(stubs_with("deepseek-flash", &["deepseek-flash"]) > 10);
    assert_eq!(stubs_with("claude-opus-5-5", &[]), 0);
    assert_eq!(stubs_with("deepseek-flash", &["claude-opus-5-5"]), 0);
}

#[test]
fn nothing_is_replaced_if_it_cannot_be_saved() {
    let sandbox = Sandbox::new();
    sandbox.write_config("");
    std::fs::write(sandbox.home().join("outputs"), "not a folder").unwrap();
    let reply = page(&sandbox, step_in(json!({})));
    assert!(stubs(&reply).is_empty() && reply["warnings"].to_string().contains("old results stay in the context"));
}
