use serde_json::json;

use crate::client::{Client, ids};
use crate::support::Sandbox;

#[test]
fn restore_brings_back_text_and_tiers_as_new_revisions() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    let [edited, moved, deleted] =
        ["plan apple", "b", "c"].map(|text| pages.write(json!({ "content": text, "tier": "working" })));
    let checkpoint = pages.ok("checkpoint", json!({ "label": "重构之前" }))["checkpoint_id"].take();
    pages.write(json!({ "page_id": edited, "expected_version": 1, "content": "plan banana" }));
    pages.ok("page_out", json!({ "page_id": moved }));
    pages.ok("delete", json!({ "page_id": deleted }));
    let newer = pages.write(json!({ "content": "d", "tier": "core" }));

    assert_eq!(ids(&pages.ok("restore", json!({ "checkpoint_id": checkpoint }))["deleted"]), [deleted]);
    assert_eq!(pages.rendered(), [&*edited, &moved]);
    assert_eq!(json!([pages.read(&edited)["version"], pages.read(&moved)["version"]]), json!([3, 1]));
    assert_eq!(pages.ok("read", json!({ "page_id": edited, "version": 2 }))["content"], "plan banana");
    assert_eq!(pages.read(&newer)["tier"], "archive");
    assert_eq!((pages.search("apple"), pages.search("banana")), (vec![edited], vec![]));

    assert_eq!(pages.ok("checkpoints", json!({}))[0]["label"], "重构之前");
    Client::new(&sandbox, &["--session", "other"]).fails(
        "not_found",
        "restore",
        json!({ "checkpoint_id": checkpoint }),
    );
    pages.ok("delete", json!({ "checkpoint_id": checkpoint }));
    pages.fails("not_found", "restore", json!({ "checkpoint_id": checkpoint }));
}

#[test]
fn a_checkpoint_over_the_budget_is_not_restored() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    let id = pages.write_sized("working", 500, 0.5);
    let checkpoint = pages.ok("checkpoint", json!({}))["checkpoint_id"].take();
    pages.ok("compact", json!({ "page_id": id, "expected_version": 1, "summary": "short" }));
    Client::new(&sandbox, &["--budget", "400"]).fails("over_budget", "restore", json!({ "checkpoint_id": checkpoint }));
    assert_eq!(pages.read(&id)["version"], 2);
}
