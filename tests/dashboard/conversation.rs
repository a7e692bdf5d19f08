use serde_json::{Value, json};

use crate::server::Server;
use crate::support::Sandbox;

/// Imports a session of Claude Code in which the user and the agent take turns, and returns its conversation's id.
fn import(sandbox: &Sandbox, server: &Server, said: &[String]) -> Value {
    let mut log = String::new();
    for (index, text) in said.iter().enumerate() {
        let role = ["user", "assistant"][index % 2];
        let record = json!({
            "type": role, "uuid": format!("u{index}"), "parentUuid": index.checked_sub(1).map(|it| format!("u{it}")),
            "sessionId": "one", "cwd": sandbox.root(), "timestamp": "2026-03-01T12:00:00Z",
            "message": { "role": role, "id": format!("m{index}"), "content": [{ "type": "text", "text": text }] },
        });
        log += &format!("{record}\n");
    }
    let path = sandbox.root().join("one.jsonl");
    std::fs::write(&path, log).unwrap();
    sandbox.ok(&["ctxkit", "import", "conversations", path.to_str().unwrap()], "");
    server.ok("sessions", json!({ "limit": 1 }))["sessions"][0]["conversation"].take()
}

#[test]
fn stepping_to_later_messages_passes_over_none() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let said: Vec<_> = (0..900).map(|n| format!("message {n}")).collect();
    let id = import(&sandbox, &server, &said);
    let mut seen = std::collections::BTreeSet::new();
    let mut line = json!(0);
    while !line.is_null() {
        let mut chat = server.ok("conversation", json!({ "id": id, "line": line }));
        let messages = chat["messages"].as_array().unwrap();
        assert_eq!((messages.len(), chat["prompts"].as_array().unwrap().len()), (300, 450));
        seen.extend(messages.iter().map(|message| message["lines"]["first"].as_u64().unwrap()));
        line = chat["later"]["line"].take();
    }
    assert_eq!(seen.len(), said.len());
    assert!(server.ok("conversation", json!({ "id": id, "line": u64::MAX }))["later"].is_null());
}

#[test]
fn a_block_of_markdown_and_the_rest_of_a_long_prompt_name_their_stored_lines() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let prompt: String = (0..3000).map(|n| format!("第 {n} 行\n")).collect();
    let deep_quote = format!("{} deep", ">".repeat(5000));
    let id = import(&sandbox, &server, &[prompt, format!("First.\n\n<b>Second</b> *part*\n\n{deep_quote}")]);
    let messages = server.ok("conversation", json!({ "id": id }))["messages"].take();
    let stored = |line: &Value| server.ok("lines", json!({ "id": id, "first": line, "count": 1 }))["lines"][0].take();

    let shown_lines = messages[0]["text"].as_str().unwrap().lines().count();
    assert_eq!(stored(&messages[0]["rest"]["first"]), format!("  第 {shown_lines} 行"));
    let second = &messages[1]["markdown"][1];
    assert_eq!(second["children"], json!(["<b>Second</b> ", { "kind": "emphasis", "children": ["part"] }]));
    assert_eq!(stored(&second["line"]), "  <b>Second</b> *part*");
    assert!(messages[1]["markdown"][2].to_string().contains("deep"));
}
