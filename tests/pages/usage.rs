use serde_json::json;

use crate::client::Client;
use crate::support::Sandbox;

#[test]
fn totals_cover_every_real_call_and_no_simulated_one() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    assert_eq!(pages.ok("usage", json!({}))["totals"]["hit_ratio"], json!(null));
    pages.ok("record_usage", json!({ "input_tokens": 100, "cache_write_tokens": 300, "output_tokens": 7, "turn": 1 }));
    pages.ok("record_usage", json!({ "cache_read_tokens": 9000, "source": "simulated" }));
    pages.ok("record_usage", json!({ "cache_read_tokens": 200, "turn": 2 }));
    let usage = pages.ok("usage", json!({ "limit": 2 }));
    let totals = json!({
        "calls": 2, "billed_input": 600, "uncached_input": 100, "cache_read": 200, "cache_write": 300, "output": 7,
        "hit_ratio": 0.3333, "simulated": 1,
    });
    assert_eq!(usage["totals"], totals);
    assert_eq!(json!([usage["steps"][0]["source"], usage["steps"][1]["turn"]]), json!(["simulated", 2]));
}

#[test]
fn a_log_keeps_its_newest_2000_events() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    pages.ok("ingest", json!({ "content": "x".repeat(32 * 2100), "page_bytes": 32 }));
    let db = rusqlite::Connection::open(sandbox.home().join("pages.db")).unwrap();
    assert_eq!(db.query_row("SELECT count(*) FROM logs", [], |row| row.get(0)), Ok(2000));
    let overview = pages.ok("dashboard", json!({ "events": 1 }));
    assert_eq!(
        json!([overview["residency"][0]["title"], overview["composition"]["archive_pages"]]),
        json!([" [2100/2100]", 2100])
    );
}

#[test]
fn the_panel_is_off_until_it_is_switched() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    assert_eq!(
        pages.ok("session_state", json!({})),
        json!({ "enabled": false, "configured": false, "params": {}, "updated": null })
    );
    assert_eq!(pages.ok("session_state", json!({ "default_enabled": true }))["enabled"], true);
    pages.ok("set_session_enabled", json!({ "enabled": true, "params": { "compact": true } }));
    pages.ok("set_session_enabled", json!({ "enabled": false }));
    let state = pages.ok("session_state", json!({ "default_enabled": true }));
    assert_eq!(
        json!([state["enabled"], state["configured"], state["params"]]),
        json!([false, true, { "compact": true }])
    );
}
