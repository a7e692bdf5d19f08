use serde_json::{Value, json};

use crate::savings::{id_in, read_as_agent, test_log};
use crate::server::Server;
use crate::support::Sandbox;

const LOGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/logs");

fn sorted(listing: &Value, field: &str) -> Vec<String> {
    let sessions = listing["sessions"].as_array().unwrap().iter();
    let mut values = Vec::from_iter(sessions.map(|session| session[field].as_str().unwrap().to_owned()));
    values.sort();
    values
}

#[test]
fn the_sessions_of_every_host_come_in_parts_with_their_own_figures() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    sandbox.ok(&["ctxkit", "import", "conversations", LOGS], "");
    let list = |input| server.ok("sessions", input);
    let all = list(json!({ "limit": 25 }));
    for host in ["claude", "codex", "dsh", "pi"] {
        assert!(sorted(&all, "host").contains(&host.into()), "{host}: {all}");
    }
    let part = list(json!({ "offset": 1, "limit": 2 }));
    assert_eq!((&part["total"], &part["sessions"]), (&all["total"], &json!([all["sessions"][1], all["sessions"][2]])));

    let codex = list(json!({ "filter": " CODEX project", "limit": 25 }));
    assert_eq!(sorted(&codex, "host"), ["codex"]);
    let id = codex["sessions"][0]["id"].as_str().unwrap();
    let log = test_log(300);
    let printed = sandbox.ok(&["rtk-compress", "--session", id, "--command", "cargo test"], &log);
    sandbox.ok(&["rtk-compress", "--session", "another", "--command", "cargo test"], test_log(400));
    let read = read_as_agent(&sandbox, id_in(&printed));

    let session = server.post(json!({ "action": "session", "session": id })).json()["result"].take();
    let conversation = server.ok("lines", json!({ "id": session["conversation"] }));
    assert_eq!(conversation["total"], session["lines"]);
    let figures = ["bytes_in", "bytes_out", "bytes_read_back"].map(|name| &session["totals"][name]);
    assert_eq!(json!(figures), json!([log.len(), printed.len(), read.len()]));
    let outputs = server.ok("outputs", json!({ "of_session": id, "limit": 5 }));
    assert_eq!(json!([outputs["total"], outputs["outputs"][0]["id"]]), json!([1, id_in(&printed)]));
    server.refused(404, "lines", json!({ "id": "t000000000000" }));
}

#[test]
fn one_id_in_two_namespaces_is_two_sessions() {
    let sandbox = Sandbox::new();
    for session in ["main", r#"["team","main"]"#] {
        sandbox.ok(&["vctx-page", "write", "--session", session, "--title", "Note"], "x");
    }
    let server = Server::start(&sandbox);
    assert_eq!(sorted(&server.ok("sessions", json!({ "limit": 25 })), "name"), [r#"["team","main"]"#, "main"]);
    let policy = server.post(json!({ "action": "policy", "session": r#"["team","main"]"# })).json();
    assert_eq!(policy["result"]["namespace"], "team");
}
