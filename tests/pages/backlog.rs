//! An index that is behind, and locks that are held.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::client::text;
use crate::support::Sandbox;

/// Together they are several times the first batch of a catch-up.
const OUTPUTS: usize = 12;

fn save_outputs(sandbox: &Sandbox) -> Vec<String> {
    let request = |run: usize| {
        let log = "test the_parser_reads_a_long_and_ordinary_line_of_input ... ok\n".repeat(1500);
        format!("{}\n", json!({ "command": "cargo test", "exit_code": 0, "output": format!("{log}walrus {run}\n") }))
    };
    let replies = sandbox.run(&["rtk-compress", "--json"], String::from_iter((0..OUTPUTS).map(request))).json_lines();
    replies.iter().map(|reply| text(&reply["page"])).collect()
}

/// The envelope of one call of the `vctx` tool in DeepSeek Harness.
fn call_tool(sandbox: &Sandbox, timeout_ms: u64, operation: &str, input: Value) -> Value {
    let tool = json!({ "name": "vctx", "arguments": { "operation": operation, "input": input } });
    let session = json!({ "id": "s", "cwd": sandbox.project(), "subagent": false });
    let event = json!({ "protocol": 2, "timeout_ms": timeout_ms, "session": session, "event": { "tool": tool } });
    let reply = sandbox.run(&["ctxkit", "hook", "dsh"], event.to_string()).json_lines().remove(0);
    serde_json::from_str(reply["answer"]["text"].as_str().unwrap_or("null")).unwrap()
}

#[test]
fn a_search_that_cannot_catch_up_answers_from_what_it_has_and_says_so() {
    let sandbox = Sandbox::new();
    save_outputs(&sandbox);
    // As if another search were at work for longer than this one may wait.
    fs::create_dir(sandbox.home().join("index")).unwrap();
    let lock = File::create(sandbox.home().join("index/outputs.lock")).unwrap();
    lock.lock().unwrap();
    let result = call_tool(&sandbox, 120_000, "search", json!({ "query": "walrus", "limit": 100 }))["result"].take();
    assert!(text(&result["partial"]).contains("search again"), "{result}");
    assert!((1..OUTPUTS).contains(&result["hits"].as_array().unwrap().len()), "{result}");

    drop(lock);
    let run = sandbox.run(&["ctxkit", "search", "--wait", "--json", "walrus"], "");
    assert_eq!((&run.json_lines()[0]["count"], &*run.stderr), (&json!(OUTPUTS), ""));
}

#[test]
fn a_search_after_a_save_rereads_nothing() {
    let sandbox = Sandbox::new();
    let ids = save_outputs(&sandbox);
    sandbox.ok(&["ctxkit", "search", "--wait", "walrus"], "");
    // Indexing one of these again would lose its words.
    let paths = Vec::from_iter(ids.iter().map(|id| sandbox.home().join(format!("outputs/{id}.zst"))));
    let originals = Vec::from_iter(paths.iter().map(|path| fs::read(path).unwrap()));
    paths.iter().for_each(|path| fs::write(path, "unreadable").unwrap());
    sandbox.ok(&["rtk-compress"], "narwhal\n".repeat(9000));
    sandbox.ok(&["ctxkit", "search", "--wait", "narwhal"], "");
    paths.iter().zip(originals).for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
    assert_eq!(sandbox.run(&["ctxkit", "search", "--json", "walrus"], "").json_lines()[0]["count"], OUTPUTS);
}

#[test]
fn pages_and_facts_that_take_several_batches_are_all_indexed() {
    let sandbox = Sandbox::new();
    let text = |number: usize| format!("walrus {number} {}", "and so it goes on for a long while ".repeat(200));
    let write = |number| format!("{}\n", json!({ "operation": "write", "input": { "content": text(number) } }));
    sandbox.ok(&["vctx-page"], String::from_iter((0..60).map(write)));
    let fact = |number| {
        format!("{}\n", json!({ "id": format!("f{number}"), "topic": format!("t{number}"), "text": text(number) }))
    };
    sandbox.ok(&["jiyi-index", "add"], String::from_iter((0..60).map(fact)));
    for kind in ["page", "memory"] {
        let run = sandbox.run(&["ctxkit", "search", "--wait", "--json", "-n", "100", "--kind", kind, "walrus"], "");
        assert_eq!(run.json_lines().len(), 60, "{kind}");
    }
}

#[test]
fn a_hook_gives_up_on_a_locked_database_before_its_host_does() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["vctx-page", "write", "--session", "s"], "apple");
    let holder = rusqlite::Connection::open(sandbox.home().join("pages.db")).unwrap();
    holder.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let reply = call_tool(&sandbox, 15_000, "write", json!({ "content": "banana" }));
    assert!(reply["error"]["message"].as_str().is_some_and(|message| message.contains("keeps it locked")), "{reply}");
}
