use serde_json::{Value, json};

use crate::savings::{id_in, test_log};
use crate::server::Server;
use crate::support::Sandbox;

const TOKEN_END: &str = "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6";

#[test]
fn every_reply_is_masked_until_a_request_reveals_it() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let token = format!("ghp_{TOKEN_END}");
    let printed =
        sandbox.ok(&["rtk-compress", "--command", "cargo test"], format!("error: {token}\n{}", test_log(300)));
    let page = json!({ "operation": "write", "input": { "title": token, "content": token, "summary": token } });
    let written: Value = serde_json::from_str(&sandbox.ok(&["vctx-page"], page.to_string())).unwrap();
    server.ok("checkpoint", json!({ "label": token }));

    let output = json!({ "id": id_in(&printed) });
    let requests = [
        ("lines", output.clone()),
        ("long_line", json!({ "id": id_in(&printed), "line": 1 })),
        ("output", output),
        ("lines", json!({ "id": written["result"]["page"]["id"] })),
        ("note", json!({ "page_id": written["result"]["page"]["id"] })),
        ("list", json!({})),
        ("context", json!({})),
        ("checkpoints", json!({})),
    ];
    for (action, input) in requests {
        let ask = |reveal| server.post(json!({ "action": action, "input": input, "reveal": reveal }));
        let masked = ask(false);
        let revealed = ask(true);
        assert!(!masked.body.contains(TOKEN_END) && masked.json()["masked"] == true, "{action}: {}", masked.body);
        assert!(revealed.body.contains(&token) && revealed.json()["masked"].is_null(), "{action}");
    }
}

#[test]
fn a_secret_is_masked_where_a_cut_goes_through_it() {
    let sandbox = Sandbox::new();
    let long_line = format!("{} ghp_{TOKEN_END}\n", "x".repeat(1985));
    let body = format!("{TOKEN_END}{}\n", &TOKEN_END[..28]).repeat(20);
    let [begin, end] = ["BEGIN", "END"].map(|word| format!("-----{word} RSA PRIVATE KEY-----\n"));
    let log = [long_line, "test passes ... ok\n".repeat(490), begin, body, end, test_log(300)].concat();
    let printed = sandbox.ok(&["rtk-compress", "--command", "cargo test"], log);
    let server = Server::start(&sandbox);
    for first in [1, 501] {
        let shown = server.ok("lines", json!({ "id": id_in(&printed), "first": first }));
        assert_eq!(shown["lines"].as_array().unwrap().len(), 500);
        assert!(!shown.to_string().contains(&TOKEN_END[..8]), "from line {first}");
    }
}
