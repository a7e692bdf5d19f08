//! Search over the originals that `rtk-compress` saved.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::client::{Client, files, text};
use crate::support::{Run, Sandbox};

/// Saves a run of 400 passing tests that printed `middle` from line 201 on. Returns its id.
fn save(sandbox: &Sandbox, folder: &Path, middle: &str) -> String {
    let passes = |from: u32| String::from_iter((from..from + 200).map(|number| format!("test case_{number} ... ok\n")));
    let log = format!("{}{middle}\n{}test result: ok. 400 passed; 0 failed\n", passes(0), passes(200));
    let mut command = sandbox.command(&["rtk-compress", "--json", "--budget", "2000"]);
    command.current_dir(folder);
    let request = json!({ "tool": "bash", "command": "cargo test", "output": log, "exit_code": 0 });
    text(&Run::of(command, request.to_string()).json_lines()[0]["page"])
}

fn search(sandbox: &Sandbox, args: &[&str]) -> Vec<Value> {
    sandbox.run(&[&["vctx-page", "search", "--json"], args].concat(), "").json_lines()
}

#[test]
fn a_hit_gives_the_range_that_reads_it_back() {
    let sandbox = Sandbox::new();
    let id = save(&sandbox, &sandbox.project(), "\x1b[33mwarning\x1b[0m: 连接超时 after handshake");
    assert!(!sandbox.home().join("index").exists() && !sandbox.home().join("pages.db").exists());
    let hit = search(&sandbox, &["超时"]).remove(0);
    assert_eq!(json!([hit["id"], hit["kind"], hit["title"]]), json!([id, "output", "cargo test"]));
    assert_eq!(hit["lines"], json!([{ "line": 201, "text": "warning: 连接超时 after handshake" }]));
    assert!(sandbox.ok(&["vctx-page", "read", &id, "--lines", &text(&hit["ranges"][0])], "").contains("连接超时"));
    let read = Client::new(&sandbox, &[]).ok("read", json!({ "page_id": id, "lines": "1" }));
    assert_eq!(read, json!({ "id": id, "total_lines": 402, "content": "test case_0 ... ok\n" }));

    let second = save(&sandbox, &sandbox.project(), "handshake handshake");
    let page = sandbox.ok(&["vctx-page", "write"], "a note about the handshake");
    let mut found: Vec<_> = search(&sandbox, &["handshake"]).iter().map(|hit| text(&hit["id"])).collect();
    found.retain(|other| ![&*id, &second, page.trim()].contains(&&**other));
    assert_eq!((found.len(), search(&sandbox, &["handshake"]).len()), (0, 3));
    assert_eq!(search(&sandbox, &["handshake", "--no-outputs"]).len(), 1);
}

#[test]
fn only_this_workspace_is_searched_unless_all_are_asked_for() {
    let sandbox = Sandbox::new();
    let (inner, other) = (sandbox.project().join("src"), sandbox.root().join("other"));
    [&inner, &other].iter().for_each(|folder| fs::create_dir(folder).unwrap());
    sandbox.ok(&["git", "init", "-q"], "");
    save(&sandbox, &inner, "apple");
    save(&sandbox, &other, "banana");
    assert_eq!(
        [&["apple"][..], &["banana"], &["banana", "--all-workspaces"]].map(|args| search(&sandbox, args).len()),
        [1, 0, 1]
    );
    save(&sandbox, &sandbox.project(), "banana");
    assert_eq!(search(&sandbox, &["banana"]).len(), 1, "the same bytes, saved here too");
}

#[test]
fn secrets_are_neither_found_nor_shown() {
    let sandbox = Sandbox::new();
    let token = format!("ghp_{}", "a1B2".repeat(9));
    let body = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";
    let key =
        format!("-----BEGIN {0}-----\n{1}-----END {0}----- handshake", "PRIVATE KEY", format!("{body}\n").repeat(25));
    let id = save(&sandbox, &sandbox.project(), &format!("login with {token}\n{key}"));
    sandbox.ok(&["vctx-page", "write"], format!("login with {token}"));
    assert!(search(&sandbox, &[&token]).is_empty() && search(&sandbox, &[body]).is_empty());
    let lines: Vec<_> = search(&sandbox, &["login"]).iter().map(|hit| text(&hit["lines"][0]["text"])).collect();
    assert_eq!(lines, ["login with [redacted]"; 2]);
    assert!(!json!(search(&sandbox, &["handshake", body])).to_string().contains(body));
    assert!(sandbox.ok(&["vctx-page", "read", &id], "").contains(&token));
}

#[test]
fn a_purged_output_leaves_every_index() {
    let sandbox = Sandbox::new();
    let id = save(&sandbox, &sandbox.project(), "apple");
    assert_eq!(search(&sandbox, &["apple"]).len() + search(&sandbox, &["apple", "--all-workspaces"]).len(), 2);
    sandbox.ok(&["vctx-page", "outputs", "purge", &id], "");
    assert!(files(&sandbox.home().join("index")).iter().all(|(path, _)| !path.to_string_lossy().ends_with(".term")));
    assert!(search(&sandbox, &["apple"]).is_empty());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs bubblewrap; .ci/run runs it"]
fn a_read_only_store_is_searched_whether_its_index_is_missing_or_behind() {
    let sandbox = Sandbox::new();
    for (count, word) in [(2, "apple"), (4, "apple again")] {
        save(&sandbox, &sandbox.project(), word);
        sandbox.ok(&["vctx-page", "write"], word);
        let run = crate::client::read_only(&sandbox, &["vctx-page", "search", "--json", "apple"]);
        assert_eq!((run.json_lines().len(), &*run.stderr), (count, ""));
        search(&sandbox, &["apple"]);
    }
}
