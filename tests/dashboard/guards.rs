use serde_json::json;

use crate::server::Server;
use crate::support::Sandbox;

const CHECKPOINT: &str = r#"{"action":"checkpoint"}"#;

#[test]
fn every_request_needs_the_token_of_this_start() {
    let sandbox = Sandbox::new();
    let (server, other) = (Server::start(&sandbox), Server::start(&sandbox));
    assert!(server.host.starts_with("127.0.0.1:"));
    assert_eq!(server.token.len(), 32);
    let host = format!("Host: {}", server.host);
    for prefix in [String::new(), "/".into(), format!("/{}", other.token), format!("/{}", &server.token[..31])] {
        for name in ["", "app.js", "api?action=sessions"] {
            let response = server.send("GET", &format!("{prefix}/{name}"), &[&host], "");
            assert_eq!(response.status, 403, "{prefix}/{name}");
            assert!(!response.body.contains(&server.token));
            assert_eq!(response.head.contains("text/html"), !name.starts_with("api"), "{prefix}/{name}");
        }
        assert_eq!(server.send("POST", &format!("{prefix}/api"), &[&host], CHECKPOINT).status, 403);
    }
    assert!(!sandbox.home().exists());
}

#[test]
fn the_token_is_of_no_use_to_another_host_name_or_origin() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let port = server.host.rsplit(':').next().unwrap();
    let status = |headers: &[&str]| server.send("POST", &format!("/{}/api", server.token), headers, CHECKPOINT).status;
    for name in [&format!("example.test:{port}"), &format!("localhost.example.test:{port}"), "127.0.0.1", "127.0.0.1:1"]
    {
        assert_eq!(status(&[&format!("Host: {name}")]), 403, "{name}");
    }
    assert_eq!(status(&[]), 403);
    let host = format!("Host: {}", server.host);
    for origin in ["http://example.test", "null", "http://127.0.0.1:1", &format!("https://{}", server.host)] {
        assert_eq!(status(&[&host, &format!("Origin: {origin}")]), 403, "{origin}");
    }
    assert!(!sandbox.home().exists());
    assert_eq!(status(&[&host, &format!("Origin: http://{}", server.host)]), 200);
    assert_eq!(status(&[&format!("Host: localhost:{port}"), &format!("Origin: http://localhost:{port}")]), 200);
}

#[test]
fn get_writes_nothing() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let status = |action: &str| server.ask("GET", &format!("api?action={action}"), "").status;
    let writes = "page_in page_out unpin checkpoint restore policy_tick set_policy set_session_enabled remember correct \
                  dream configure reset_settings judge set_aside erase bring_back drop_turn undo_dream";
    for action in writes.split_whitespace() {
        assert_eq!(status(action), 405, "{action}");
    }
    for action in
        "projects context live list checkpoints session_state savings memory settings workspaces review policy"
            .split(' ')
    {
        assert_eq!(status(action), 200, "{action}");
    }
    assert!(!sandbox.home().exists());
    assert_eq!(server.ask("PUT", "api", CHECKPOINT).status, 405);
    assert_eq!(server.ask("POST", "index.html", "").status, 405);
}

#[test]
fn no_name_reaches_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write_config("");
    sandbox.ok(&["jiyi-index", "add", "A fact."], "");
    std::fs::create_dir(sandbox.root().join("topics")).unwrap();
    std::fs::write(sandbox.root().join("topics/outside.md"), "# Outside\n\n- Not memory.\n").unwrap();
    let server = Server::start(&sandbox);
    for name in ["../home/config.toml", "%2e%2e/home/config.toml", "config.toml", "/index.html", "types.d.ts"] {
        assert_eq!(server.ask("GET", name, "").status, 404, "{name}");
    }
    for workspace in ["../../..", sandbox.root().to_str().unwrap()] {
        assert_eq!(server.post(json!({ "action": "memory", "workspace": workspace })).status, 404);
    }
    server.refused(404, "topic", json!({ "scope": "global", "topic": "../../../../topics/outside" }));
    server.refused(404, "search", json!({ "query": "memory", "filters": { "project": "../../.." } }));
    server.refused(404, "lines", json!({ "id": "../config.toml" }));
    assert!(sandbox.root().join("topics/outside.md").exists());
}

#[test]
fn the_page_is_served_whole_and_cannot_be_framed() {
    let server = Server::start(&Sandbox::new());
    let page = server.ask("GET", "", "");
    assert!(page.head.contains("frame-ancestors 'none'") && page.head.contains("nosniff"), "{}", page.head);
    assert!(page.body.contains("default-src 'self'"));
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/dashboard/assets")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert_eq!(server.ask("GET", &name, "").status == 200, !name.ends_with(".d.ts"), "{name}");
    }
}

#[test]
fn a_bad_request_names_its_fault() {
    let server = Server::start(&Sandbox::new());
    for body in ["", "[", "7", r#"{"action":7}"#, r#"{"action":"list","input":[]}"#] {
        assert_eq!(server.ask("POST", "api", body).json()["code"], "bad_request", "{body}");
    }
    assert_eq!(server.ask("GET", "api?action=list&input=%7B", "").status, 400);
    assert!(server.refused(400, "write", json!({ "content": "x" })).contains("no action \"write\""));
    assert!(server.refused(400, "outputs", json!({ "limit": 1, "ofset": 1 })).contains("ofset"));
    assert_eq!(server.ask("POST", "api", &" ".repeat((1 << 20) + 1)).status, 413);
}

#[test]
fn a_taken_port_is_an_error_with_a_remedy() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let run = sandbox.run(&["ctxkit", "dashboard", "--port", server.host.rsplit(':').next().unwrap()], "");
    assert_eq!((run.code, run.text()), (2, String::new()));
    assert!(run.stderr.contains("hint: leave --port out"), "{}", run.stderr);
}
