use serde_json::json;

use crate::client::{Client, ids};
use crate::support::Sandbox;

#[test]
fn the_budget_is_exact_and_the_least_worth_leaves() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &["--budget", "642"]);
    let [high, low, middle] = [0.9, 0.1, 0.5].map(|importance| pages.write_sized("working", 200, importance));
    assert_eq!(pages.render().len(), 642);
    let newest = pages.write_sized("working", 200, 0.0);
    assert_eq!(pages.rendered(), [&*high, &middle, &newest]);
    assert_eq!(ids(&pages.ok("page_in", json!({ "page_id": low }))["evicted"]), [newest]);
}

#[test]
fn what_cannot_fit_changes_nothing() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &["--budget", "600"]);
    pages.write_sized("core", 300, 0.5);
    pages.write_sized("working", 200, 0.5);
    let large = pages.write_sized("archive", 260, 0.5);
    let before = pages.ok("export", json!({}));
    assert!(pages.fails("over_budget", "page_in", json!({ "page_id": large })).contains("601 bytes"));
    pages.fails("over_budget", "write", json!({ "content": "x".repeat(300), "tier": "core" }));
    assert_eq!(pages.ok("export", json!({})), before);
}

#[test]
fn a_core_page_leaves_only_after_it_is_unpinned() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    let page = json!({ "page_id": pages.write(json!({ "content": "x", "tier": "core" })) });
    pages.fails("pinned", "page_out", page.clone());
    assert_eq!(pages.ok("page_in", page.clone())["page"]["tier"], "core");
    assert_eq!(pages.ok("unpin", page.clone())["tier"], "working");
    assert_eq!(pages.ok("page_out", page)["tier"], "archive");
    let moves = pages.ok("dashboard", json!({}))["residency"].take();
    let reasons: Vec<_> = moves.as_array().unwrap().iter().map(|entry| &entry["reason"]).collect();
    assert_eq!(reasons, ["created", "unpinned", "archived"]);
}

#[test]
fn recall_keeps_better_hits_and_skips_what_does_not_fit() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &["--budget", "600"]);
    let unrelated = pages.write_sized("working", 400, 1.0);
    let best = pages.write(json!({ "content": "lease timeout retry" }));
    let large = pages.write(json!({ "content": format!("lease timeout {}", "-".repeat(300)) }));
    let least = pages.write(json!({ "content": "lease" }));
    let recalled = pages.ok("recall", json!({ "query": "lease timeout retry" }));
    assert_eq!(
        (ids(&recalled["admitted"]), ids(&recalled["skipped"])),
        (vec![best.clone(), least.clone()], vec![large])
    );
    assert_eq!(ids(&recalled["admitted"][0]["evicted"]), [unrelated]);
    assert_eq!(recalled["context"]["text"], pages.render());
    assert_eq!(pages.rendered(), [best, least]);
}

#[test]
fn a_lowered_budget_blocks_nothing_but_growth() {
    let sandbox = Sandbox::new();
    let mut roomy = Client::new(&sandbox, &[]);
    let [core, working] = ["core", "working"].map(|tier| roomy.write_sized(tier, 400, 0.5));
    let mut pages = Client::new(&sandbox, &["--budget", "300"]);
    assert_eq!(ids(&pages.ok("status", json!({}))["context"]["omitted"]), [&*working]);
    assert!(sandbox.run(&["vctx-page", "status", "--budget", "300"], "").stderr.contains("left out of the render"));
    pages.write(json!({ "content": "archived" }));
    assert_eq!(pages.rendered(), [&*core]);
    assert_eq!(roomy.rendered(), [&*core, &working], "looking evicted nothing");
    pages.fails("over_budget", "write", json!({ "content": "more", "tier": "core" }));
    assert_eq!(ids(&pages.ok("policy_tick", json!({}))["over_budget"]), [working]);
    pages.ok("compact", json!({ "page_id": core, "expected_version": 1, "summary": "short" }));
    assert!(pages.render().len() <= 300);
}

#[test]
fn each_new_render_records_what_it_invalidated() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    let core = pages.write_sized("core", 200, 0.5);
    assert_eq!(pages.ok("snapshot", json!({}))["generation"], 1);
    pages.write(json!({ "content": "archived" }));
    let same = pages.ok("snapshot", json!({ "since": 1 }));
    assert_eq!((&same["changed"], same.get("text")), (&json!(false), None));
    pages.write_sized("working", 200, 0.5);
    assert_eq!(pages.ok("snapshot", json!({ "since": 1 }))["text"], pages.render());
    pages.write_sized("core", 200, 0.5);
    pages.render();
    pages.write(json!({ "page_id": core, "expected_version": 1, "content": "changed" }));
    pages.render();
    let events = pages.ok("metrics", json!({}))["events"].take();
    let column = |name: &str| json!(Vec::from_iter(events.as_array().unwrap().iter().rev().map(|event| &event[name])));
    assert_eq!(column("prefix_intact"), json!([true, true, true, false]));
    assert_eq!((&column("invalidated_bytes")[1], &column("stable_prefix_bytes")[1]), (&json!(203), &json!(238)));
    assert_eq!(pages.ok("dashboard", json!({}))["totals"]["prefix_intact_ratio"], 0.75);
}
