use serde_json::json;

use crate::server::Server;
use crate::support::{Run, Sandbox};

#[test]
fn another_workspace_can_be_read_and_written_by_its_id() {
    let sandbox = Sandbox::new();
    let elsewhere = sandbox.root().join("elsewhere");
    std::fs::create_dir(&elsewhere).unwrap();
    let mut add = sandbox.command(&["jiyi-index", "add", "The port is 8443."]);
    add.current_dir(&elsewhere);
    assert_eq!(Run::of(add, "").code, 0);

    let server = Server::start(&sandbox);
    let own = server.ok("memory", json!({}));
    assert_eq!((&own["topics"], &own["workspaces"][0]), (&json!([]), &own["status"]["workspace"]));
    let there = |action, input| {
        server.post(json!({ "action": action, "workspace": own["workspaces"][1], "input": input })).json()
    };
    there("remember", json!({ "text": "The gateway is slow." }));
    assert_eq!(there("memory", json!({}))["result"]["inbox"].as_array().unwrap().len(), 2);
    assert_eq!(there("search_memory", json!({ "query": "port" }))["result"][0]["text"], "The port is 8443.");
    assert_eq!(server.ok("search_memory", json!({ "query": "port gateway" })), json!([]));
}

#[test]
fn refusals_store_and_remove_nothing() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let id = server.ok("remember", json!({ "text": "I like tea.", "scope": "global" }))["id"].take();
    assert!(server.refused(400, "remember", json!({ "text": "password: hunter2x9" })).contains("secret"));
    server.refused(400, "remember", json!({ "text": "  " }));
    server.refused(400, "search_memory", json!({ "query": " " }));
    server.refused(400, "forget", json!({ "scope": "global" }));
    server.refused(404, "forget", json!({ "scope": "workspace", "id": id }));
    server.refused(404, "forget", json!({ "scope": "global", "id": "tea" }));

    server.ok("configure", json!({ "section": "memory", "values": { "enabled": false } }));
    server.refused(409, "remember", json!({ "text": "I like coffee." }));
    server.refused(409, "dream", json!({}));
    assert_eq!(server.ok("memory", json!({}))["status"]["facts"], 1);
    assert_eq!(server.ok("forget", json!({ "scope": "global", "id": id }))["facts"][0]["text"], "I like tea.");
}
