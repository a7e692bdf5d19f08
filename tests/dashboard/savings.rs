use serde_json::{Value, json};

use crate::server::Server;
use crate::support::{Run, Sandbox};

pub fn test_log(passes: usize) -> String {
    let passed: String = (0..passes).map(|n| format!("test case_{n} ... ok\n")).collect();
    format!("running tests\n{passed}test broken ... FAILED\n{passed}test result: FAILED. 1 failed\n")
}

pub fn id_in(compressed: &str) -> &str {
    &compressed.split_once("vctx-page read ").unwrap().1[..13]
}

/// Reads two lines back as an agent's shell does, which is when the statistics count it.
pub fn read_as_agent(sandbox: &Sandbox, id: &str) -> String {
    let mut read = sandbox.command(&["vctx-page", "read", id, "--lines", "1-2"]);
    read.env("CLAUDECODE", "1");
    Run::of(read, "").text()
}

/// What an output's reply says that a model was sent.
fn sent_text(output: &Value) -> String {
    let mut text = String::new();
    for line in output["sent"]["lines"].as_array().unwrap() {
        text.extend(line.as_array().unwrap().iter().map(|piece| piece.as_str().or(piece["text"].as_str()).unwrap()));
        text.push('\n');
    }
    text
}

#[test]
fn an_output_comes_with_what_was_sent_whatever_the_settings_are_now() {
    let prose: String = (0..900).map(|n| format!("entry {} of the ledger\n", "abcdefghij".repeat(n % 7 + 1))).collect();
    let matches: String = (1..3000).map(|n| format!("src/file_{}.rs:{n}:let found = {n};\n", n / 100)).collect();
    let calls = [
        (&["--command", "cargo test", "--exit-code", "101"][..], test_log(300)),
        (&["--command", "./report", "--exit-code", "3", "--budget", "900"], prose),
        (&["--command", "grep -rn found src"], matches),
    ];
    for (options, input) in calls {
        let sandbox = Sandbox::new();
        let printed = sandbox.ok(&[&["rtk-compress"], options].concat(), input);
        sandbox.write_config("[compress]\nenabled = false\n");
        let output = Server::start(&sandbox).ok("output", json!({ "id": id_in(&printed) }));
        assert_eq!(sent_text(&output), printed, "{options:?}");
        let folds = output["sent"]["folds"].as_array().unwrap();
        assert_eq!(folds.len(), printed.lines().filter(|line| line.ends_with(']') && line.contains("lines ")).count());
        for fold in folds {
            assert!(printed.contains(&format!("lines {}-{}]", fold["first"], fold["last"])), "{fold}");
        }
    }
}

#[test]
fn looking_is_not_reading_back() {
    let sandbox = Sandbox::new();
    let log = test_log(300);
    let printed = sandbox.ok(&["rtk-compress", "--session", "s", "--command", "cargo test"], &log);
    let server = Server::start(&sandbox);
    let id = id_in(&printed);
    server.ok("output", json!({ "id": id }));
    server.ok("lines", json!({ "id": id }));
    assert_ne!(server.post(json!({ "action": "note", "input": { "page_id": id } })).status, 200);
    let read = read_as_agent(&sandbox, id);

    let savings = server.ok("savings", json!({}));
    let saved = log.len() - printed.len() - read.len();
    assert_eq!(json!([savings["total"]["calls"], savings["total"]["bytes_saved"]]), json!([1, saved]));
    assert_eq!(json!([savings["tools"][0]["name"], savings["tools"][0]["bytes_saved"]]), json!(["cargo", saved]));
    let days = savings["days"].as_array().unwrap();
    assert_eq!((days.len(), days.iter().map(|day| day["bytes_saved"].as_u64().unwrap()).sum()), (30, saved as u64));
}

#[test]
fn the_original_comes_in_windows_of_plain_lines() {
    let sandbox = Sandbox::new();
    let log = format!("\x1b[31mred\x1b[0m\r\n{}\n{}the end", "长".repeat(5000), test_log(300));
    let printed = sandbox.ok(&["rtk-compress", "--command", "cargo test"], log);
    let server = Server::start(&sandbox);
    let from = |first: u64| server.ok("lines", json!({ "id": id_in(&printed), "first": first }));
    let start = from(1);
    assert_eq!(json!([start["total"], start["lines"][0], start["lines"][2]]), json!([606, "red", "running tests"]));
    assert_eq!(start["lines"][1], format!("{}…", "长".repeat(666)));
    assert_eq!(start["cut"], json!([2]));
    assert_eq!(start["lines"].as_array().unwrap().len(), 500);
    assert_eq!(from(606)["lines"], json!(["the end"]));
    assert_eq!(from(u64::MAX)["lines"], json!([]));
    server.refused(400, "lines", json!({ "id": id_in(&printed), "first": 0 }));
}

#[test]
fn a_long_line_comes_in_pieces_that_join_up_and_one_is_around_the_rarest_word() {
    let sandbox = Sandbox::new();
    let line = format!("{}Marmoset{}", "长 pad ".repeat(4000), " 长 pad".repeat(4000));
    let printed = sandbox.ok(&["rtk-compress", "--command", "cargo test"], format!("{}{line}\n", test_log(1)));
    let server = Server::start(&sandbox);
    let around = server.ok("long_line", json!({ "id": id_in(&printed), "line": 6, "words": ["pad", "marmoset"] }));
    assert!(around["text"].as_str().unwrap().contains("Marmoset"));
    let mut joined = String::new();
    while joined.len() < line.len() {
        let piece = server.ok("long_line", json!({ "id": id_in(&printed), "line": 6, "start": joined.len() }));
        assert_ne!(piece["start"], piece["end"]);
        joined += piece["text"].as_str().unwrap();
    }
    assert_eq!(joined, line);
    server.refused(404, "long_line", json!({ "id": id_in(&printed), "line": 7 }));
}

#[test]
fn a_search_of_the_original_takes_the_query_as_text_and_counts_past_its_limit() {
    let sandbox = Sandbox::new();
    let printed = sandbox.ok(&["rtk-compress", "--command", "cargo test"], test_log(600));
    let server = Server::start(&sandbox);
    let find = |query: &str| server.ok("find_lines", json!({ "id": id_in(&printed), "query": query }));
    assert_eq!(find("failed"), json!({ "total": 2, "lines": [602, 1203] }));
    assert_eq!(find("case.*ok")["total"], 0);
    let passes = find("... ok");
    assert_eq!((&passes["total"], passes["lines"].as_array().unwrap().len()), (&json!(1200), 1000));
}

#[test]
fn outputs_are_found_by_command_and_a_purged_one_says_so() {
    let sandbox = Sandbox::new();
    let printed = sandbox.ok(&["rtk-compress", "--command", "cargo test"], test_log(300));
    let server = Server::start(&sandbox);
    let id = id_in(&printed);
    assert_eq!(server.ok("outputs", json!({ "filter": "CARGO", "limit": 5 }))["outputs"][0]["id"], id);
    assert_eq!(server.ok("outputs", json!({ "filter": "pytest", "limit": 5 }))["total"], 0);
    sandbox.ok(&["vctx-page", "outputs", "purge", id], "");
    assert!(server.refused(404, "output", json!({ "id": id })).contains("expired"));
}
