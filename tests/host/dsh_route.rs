//! The failures of `/api/jiyi` that a healthy Harness cannot be made to show.

use serde_json::{Value, json};

use crate::dsh::{send, write};
use crate::support::Sandbox;

fn post(sandbox: &Sandbox, lookup: &str, body: Value) -> (Value, Value) {
    let route =
        json!({ "path": "/api/jiyi", "method": "POST", "query": {}, "body": body.to_string(), "lookup": lookup });
    let answer = send(sandbox, "s", json!({ "route": route }))["answer"].take();
    (answer["status"].clone(), serde_json::from_str(answer["text"].as_str().unwrap()).unwrap())
}

#[test]
fn a_dream_that_fails_is_a_502_and_loses_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[memory]\nuse_host_model = false\n");
    sandbox.ok(&["jiyi-index", "add", "--scope", "global", "I like tea."], "");
    let obstacle = write(&sandbox, "home/memory/global/archive", "a file where the folder belongs");
    let (status, body) = post(&sandbox, "found", json!({ "action": "dream" }));
    assert_eq!(json!([status, body["ok"], body["code"], body["remaining"]]), json!([502, false, "dream_failed", 1]));

    std::fs::remove_file(obstacle).unwrap();
    let (status, body) = post(&sandbox, "found", json!({ "action": "dream" }));
    assert_eq!(json!([status, body["processed"]]), json!([200, 1]));
    assert!(sandbox.ok(&["jiyi-index", "show"], "").contains("I like tea."));
}

#[test]
fn with_no_session_service_a_note_gets_a_503_and_does_not_go_to_global_memory() {
    let sandbox = Sandbox::new();
    let note = json!({ "action": "remember", "sessionId": "s", "text": "We use pnpm." });
    let (status, body) = post(&sandbox, "unavailable", note);
    assert_eq!(json!([status, body["ok"], body["code"]]), json!([503, false, "unavailable"]));
    assert!(!sandbox.home().join("memory").exists());
}
