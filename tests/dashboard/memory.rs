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
    let workspaces = server.ok("workspaces", json!({}));
    assert_eq!((&own["topics"], &workspaces["own"]), (&json!([]), &own["status"]["workspace"]));
    let there = |action, input| {
        server.post(json!({ "action": action, "workspace": workspaces["all"][1]["id"], "input": input })).json()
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
    for text in [" ", "password: hunter2x9"] {
        server.refused(400, "correct", json!({ "scope": "global", "id": id, "text": text }));
    }
    for action in ["set_aside", "erase"] {
        server.refused(400, action, json!({ "scope": "global" }));
        server.refused(404, action, json!({ "scope": "workspace", "ids": [id] }));
        server.refused(404, action, json!({ "scope": "global", "ids": ["tea"] }));
    }

    server.ok("configure", json!({ "section": "memory", "values": { "enabled": false } }));
    server.refused(409, "remember", json!({ "text": "I like coffee." }));
    server.refused(409, "dream", json!({}));
    assert_eq!(server.ok("memory", json!({}))["status"]["facts"], 1);
    server.ok("erase", json!({ "scope": "global", "ids": [id] }));
    assert_eq!(server.ok("memory", json!({}))["status"]["facts"], 0);
}

#[test]
fn undo_takes_back_only_the_dream_that_was_shown() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let dream_of = |text: &str| {
        sandbox.ok(&["jiyi-index", "add", text], "");
        sandbox.ok(&["jiyi-index", "dream", "--offline"], "");
        server.ok("review", json!({}))["last_dreams"][0]["id"].take()
    };
    let first = dream_of("The port is 8443.");
    let second = dream_of("The gateway is slow.");
    assert!(server.refused(400, "undo_dream", json!({ "id": first })).contains("no longer the last"));
    server.ok("undo_dream", json!({ "id": second }));
    assert_eq!(server.ok("memory", json!({}))["inbox"][0]["text"], "The gateway is slow.");
}

#[test]
fn a_write_that_is_sent_twice_is_made_once_even_by_another_process() {
    let sandbox = Sandbox::new();
    let send = |server: &Server, request_id: &str, label: &str| {
        server.post(json!({ "action": "checkpoint", "request_id": request_id, "input": { "label": label } }))
    };
    let servers = [Server::start(&sandbox), Server::start(&sandbox)];
    assert_eq!(send(&servers[0], "../one", &"too long".repeat(200)).status, 400, "a failure leaves no receipt");
    let replies = std::thread::scope(|scope| {
        let sending = servers.each_ref().map(|server| scope.spawn(|| send(server, "../one", "first").json()));
        sending.map(|thread| thread.join().unwrap())
    });
    assert_eq!(replies.iter().filter(|reply| reply["repeated"] == true).count(), 1);
    send(&servers[0], "two", "second");
    assert_eq!(servers[1].ok("checkpoints", json!({})).as_array().unwrap().len(), 2);
}
