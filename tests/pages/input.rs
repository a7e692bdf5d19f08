use serde_json::json;

use crate::client::{Client, files};
use crate::support::Sandbox;

#[test]
fn bad_input_names_the_field_and_its_range_and_changes_nothing() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    let id = pages.write(json!({ "content": "字".repeat(333_333) + "x", "title": "字".repeat(4096) }));
    let before = files(&sandbox.home());
    #[rustfmt::skip]
    let cases = [
        ("write", json!({}), "content is required: a string of 1 to 1000000 bytes"),
        ("write", json!({ "content": "" }), "content must be a string of 1 to 1000000 bytes"),
        ("write", json!({ "content": "字".repeat(333_334) }), "(1000002 bytes)"),
        ("write", json!({ "content": "x", "title": "x".repeat(4097) }), "title must be a string of 0 to 4096"),
        ("write", json!({ "content": "x", "tags": vec!["t"; 65] }), "tags must be a list of at most 64"),
        ("write", json!({ "content": "x", "links": ["beef"] }), "links: unknown note"),
        ("write", json!({ "content": "x", "importance": 1.5 }), "importance must be a number from 0 to 1, not 1.5"),
        ("write", json!({ "content": "x", "tier": "hot" }), "tier: unknown variant `hot`, expected one of `core`, `working`, `archive`"),
        ("write", json!({ "content": "x", "titel": "t" }), "write: unknown field `titel`, expected one of `content`, "),
        ("write", json!({ "content": "x", "page_id": id }), "expected_version is required"),
        ("write", json!({ "content": "x", "expected_version": 1 }), "expected_version needs a page_id"),
        ("write", json!({ "content": "x", "outline": true, "summary": "s" }), "title is required"),
        ("write", json!({ "content": "x", "outline": true, "title": "t", "summary": "字".repeat(81) }), "1 to 240 bytes"),
        ("write", json!({ "content": "x", "outline": true, "tier": "working" }), "tier must be core or unset"),
        ("ingest", json!({ "content": "x", "page_bytes": 31 }), "page_bytes must be an integer from 32 to 65536"),
        ("read", json!({ "page_id": id, "lines": "2-3" }), "has only 1 line\n"),
        ("read", json!({ "page_id": id, "grep": "(" }), "grep must be a regular expression"),
        ("search", json!({ "query": " " }), "query must be a string of 1 to 8192 characters, not blank"),
        ("recall", json!({ "query": "x", "limit": "5" }), "limit must be an integer from 1 to 100"),
        ("page_in", json!({ "page_id": id, "tier": "archive" }), "tier: unknown variant `archive`, expected `working` or `core`"),
        ("organize", json!({ "page_id": id, "threshold": 0 }), "threshold must be a number above 0"),
        ("delete", json!({ "page_id": id, "all": true }), "exactly one of"),
        ("record_usage", json!({ "input_tokens": -1 }), "input_tokens must be an integer from 0 to"),
        ("set_policy", json!({ "mode": "turns", "every_n": 101 }), "every_n must be an integer from 1 to 100"),
        ("set_policy", json!({ "threshold_pct": 9 }), "from 10 to 100"),
        ("set_policy", json!({ "keep_recent": 21 }), "from 0 to 20"),
        ("set_policy", json!({ "mode": "turns", "target_pct": 80 }), "target_pct (80) must be below threshold_pct (80)"),
        ("set_session_enabled", json!({ "enabled": true, "params": { "a": [] } }), "at most 32 scalars"),
        ("render", json!([]), "input must be an object"),
        ("render", json!("{"), "input is not JSON"),
        ("schedule", json!({}), "unknown operation `schedule`, expected one of `write`, "),
        ("render", json!({ "all": true }), "render: unknown field `all`"),
        ("history", json!({ "page_id": null }), "history: missing field `page_id`"),
        ("write", json!({ "content": "x", "tags": ["a", ""] }), "tags[1] must be a string of 1 to 128 characters"),
        ("policy_tick", json!({ "force": "yes" }), "force: invalid type: string \"yes\", expected a boolean"),
    ];
    for (operation, input, expected) in cases {
        let message = pages.fails("invalid", operation, input);
        assert!(message.contains(expected), "{operation}: {message}");
    }
    pages.fails("not_found", "delete", json!({ "page_ids": [id, "absent"] }));
    assert!(files(&sandbox.home()) == before);
}

#[test]
fn each_line_gets_one_reply_and_a_bad_one_stops_nothing() {
    let sandbox = Sandbox::new();
    let write = json!({ "operation": "write", "input": json!({ "content": "as a string" }).to_string() });
    let search = json!({ "operation": "search", "input": { "query": "absent" } });
    let run = sandbox.run(&["vctx-page"], format!("\u{feff}{write}\r\n\r\nnot json\r\n{{\"operation\":\"list\"}}"));
    let replies = run.json_lines();
    assert_eq!((run.code, replies.len(), &replies[2]["result"]["total"]), (2, 3, &json!(1)));
    assert_eq!(replies[1]["error"]["type"], "ContextError");
    assert!(replies[1]["error"]["message"].as_str().unwrap().starts_with("line 3: "));
    assert_eq!(sandbox.ok(&["vctx-page"], search.to_string()), "{\"ok\":true,\"result\":[]}\n");
}

#[test]
fn null_is_a_field_left_out_and_a_line_may_be_a_number() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    let id = pages.write(json!({ "content": "one\ntwo\n", "title": null, "tier": null, "tags": null }));
    assert_eq!(pages.ok("read", json!({ "page_id": id, "lines": 2, "grep": null }))["content"], "two\n");
    for nothing in [json!(null), json!(""), json!("null"), json!({ "tier": null })] {
        assert_eq!(pages.ok("list", nothing)["total"], 1);
    }
}

#[test]
fn the_command_holds_its_arguments_to_the_same_ranges() {
    let sandbox = Sandbox::new();
    for (argv, expected) in [
        (&["vctx-page", "write", "--importance", "NaN"][..], "must be a number from 0 to 1"),
        (&["vctx-page", "ingest", "--page-bytes", "31"], "must be an integer from 32 to 65536"),
        (&["vctx-page", "recall", " "], "not blank"),
        (&["vctx-page", "set-policy", "--every-n", "101"], "every_n must be an integer from 1 to 100"),
    ] {
        let run = sandbox.run(argv, "text");
        assert!(run.code == 2 && run.stderr.contains(expected), "{run:?}");
    }
}
