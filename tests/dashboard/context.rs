use serde_json::{Value, json};

use crate::server::Server;
use crate::support::Sandbox;

fn operate(sandbox: &Sandbox, operation: &str, input: Value) -> Value {
    let line = json!({ "operation": operation, "input": input }).to_string();
    sandbox.run(&["vctx-page"], line).json_lines().remove(0)["result"].take()
}

/// What the hook replies once the Harness has handed it these messages.
fn live(messages: Value) -> Value {
    let outcome =
        json!({ "type": "context", "current": { "model": "m", "messages": messages, "tools": [{ "name": "t" }] } });
    let event = json!({ "resume": { "feature": "dashboard", "state": null, "outcome": outcome } });
    let request = json!({ "protocol": 2, "timeout_ms": 60_000, "event": event });
    let reply = Sandbox::new().run(&["ctxkit", "hook", "dsh"], request.to_string()).json_lines().remove(0);
    serde_json::from_str::<Value>(reply["answer"]["text"].as_str().unwrap()).unwrap()["result"]["current"].take()
}

#[test]
fn a_replacement_is_marked_on_the_next_call_only() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    for _ in 0..3 {
        operate(&sandbox, "write", json!({ "content": "x".repeat(2200), "tier": "working" }));
    }
    let call = |source| operate(&sandbox, "record_usage", json!({ "input_tokens": 10, "source": source }));
    call("provider");
    assert_eq!(server.ok("policy_tick", json!({ "force": true }))["evicted"].as_array().unwrap().len(), 2);
    for source in ["simulated", "provider", "provider"] {
        call(source);
    }
    let steps = server.ok("context", json!({}))["usage"]["steps"].take();
    let marks: Value = steps.as_array().unwrap().iter().map(|step| step["paged"]["pages"].clone()).collect();
    assert_eq!(marks, json!([0, null, 2, 0]));
}

#[test]
fn a_note_comes_with_its_history_and_only_in_its_session() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let id = operate(&sandbox, "write", json!({ "content": "first", "tier": "core" }))["page"]["id"].take();
    operate(&sandbox, "write", json!({ "content": "second", "page_id": id, "expected_version": 1 }));
    let old = server.ok("note", json!({ "page_id": id, "version": 1 }));
    let text = server.ok("lines", json!({ "id": id, "version": 1 }));
    assert_eq!(
        json!([text["lines"][0], old["tier"], old["outline"], old["history"][1]["version"]]),
        json!(["first", "core", false, 2])
    );
    assert_eq!(server.post(json!({ "action": "note", "session": "other", "input": { "page_id": id } })).status, 404);
    server.refused(409, "page_out", json!({ "page_id": id }));

    let row = operate(&sandbox, "write", json!({ "content": "c", "title": "t", "summary": "s", "outline": true }));
    assert_eq!(server.ok("note", json!({ "page_id": row["page"]["id"] }))["outline"], true);
}

#[test]
fn a_damaged_store_is_an_error_and_stays_as_it_is() {
    let sandbox = Sandbox::new();
    operate(&sandbox, "write", json!({ "content": "x" }));
    let (database, damage) = (sandbox.home().join("pages.db"), "no database ".repeat(100));
    assert!(database.exists());
    std::fs::write(&database, &damage).unwrap();
    let server = Server::start(&sandbox);
    assert!(server.refused(500, "context", json!({})).contains("pages.db"));
    server.refused(500, "checkpoint", json!({}));
    server.ok("savings", json!({}));
    assert_eq!(std::fs::read_to_string(database).unwrap(), damage);
}

#[test]
fn the_live_context_drops_private_keys_at_any_depth() {
    let source = json!({ "kind": "model", "replayState": 1, "deep": [{ "apiKey": "k", "headers": {}, "authorization": 1, "replay": 1 }] });
    let view = live(json!([{ "role": "user", "content": "你好" }, { "role": "assistant", "source": source }]));
    let kept = json!({
        "messages": [{ "role": "user", "content": "你好" }, { "role": "assistant", "source": { "kind": "model", "deep": [{}] } }],
        "tools": [{ "name": "t" }],
    });
    assert_eq!(serde_json::from_str::<Value>(view["preview"].as_str().unwrap()).unwrap(), kept);
    assert_eq!(view["bytes"], kept.to_string().len());
    assert_eq!(
        json!([view["roles"], view["tool_count"], view["truncated"]]),
        json!([{ "user": 1, "assistant": 1 }, 1, false])
    );
}

#[test]
fn the_figures_cover_what_the_preview_leaves_out() {
    let with_middle =
        |middle| live(json!([{ "role": "user", "content": format!("{0}{middle}{0}", "汉".repeat(40_000)) }]));
    let (one, other) = (with_middle('1'), with_middle('2'));
    assert_eq!(one["preview"].as_str().unwrap().chars().count(), 2 * 32_768 + "\n…\n".chars().count());
    assert_eq!((&one["truncated"], &one["preview"]), (&json!(true), &other["preview"]));
    assert_ne!(one["fingerprint"], other["fingerprint"]);
    assert!(one["bytes"].as_u64().unwrap() > 240_000);
}
