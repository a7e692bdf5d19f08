use serde_json::{Value, json};

use crate::client::{Client, ids};
use crate::support::Sandbox;

/// Four working pages that fill 84% of the budget, the oldest the most important.
fn filled(sandbox: &Sandbox, policy: Value) -> (Client, [String; 4]) {
    let mut pages = Client::new(sandbox, &["--budget", "1000"]);
    pages.ok("set_policy", policy);
    let ids = [0.9, 0.2, 0.1, 0.0].map(|importance| pages.write_sized("working", 200, importance));
    (pages, ids)
}

fn turn(pages: &mut Client, id: &str) -> Value {
    pages.ok("policy_tick", json!({ "turn_id": id }))
}

#[test]
fn manual_waits_to_be_forced_and_value_spares_the_important() {
    let sandbox = Sandbox::new();
    let (mut pages, [_, second, third, _]) = filled(&sandbox, json!({ "every_n": 1 }));
    let idle = turn(&mut pages, "a");
    assert_eq!(json!([idle["triggered"], idle["turns"], idle["noop_reason"]]), json!([false, 0, "not_triggered"]));
    let run = pages.ok("policy_tick", json!({ "force": true }));
    assert_eq!(ids(&run["evicted"]), [third, second]);
    let figures =
        json!([run["reason"], run["before"], run["after"], run["target"], run["target_reached"], run["runs"]]);
    assert_eq!(figures, json!(["manual", 843, 441, 500, true, 1]));
}

#[test]
fn turns_counts_each_turn_once_and_lru_takes_the_oldest() {
    let sandbox = Sandbox::new();
    let (mut pages, [first, second, third, _]) =
        filled(&sandbox, json!({ "mode": "turns", "every_n": 3, "strategy": "lru" }));
    pages.ok("page_in", json!({ "page_id": first }));
    assert_eq!(["a", "b", "a", "b"].map(|id| turn(&mut pages, id)["turns"].take()), [1, 2, 2, 2]);
    let run = turn(&mut pages, "c");
    assert_eq!(
        (ids(&run["evicted"]), json!([run["reason"], run["turns"]])),
        (vec![second, third], json!(["turns", 0]))
    );
}

#[test]
fn a_threshold_triggers_from_its_exact_share_on() {
    for mode in ["threshold", "either"] {
        let sandbox = Sandbox::new();
        let (mut pages, _) = filled(&sandbox, json!({ "mode": mode, "threshold_pct": 85 }));
        assert_eq!(pages.ok("policy_tick", json!({}))["triggered"], false);
        pages.ok("set_policy", json!({ "threshold_pct": 100 }));
        let mut full = Client::new(&sandbox, &["--budget", "843"]);
        assert_eq!(full.ok("policy_tick", json!({}))["reason"], "threshold");
    }
}

#[test]
fn either_also_triggers_on_turns_and_threshold_does_not() {
    for (mode, triggered) in [("either", true), ("threshold", false)] {
        let sandbox = Sandbox::new();
        let (mut pages, _) = filled(&sandbox, json!({ "mode": mode, "every_n": 1, "threshold_pct": 90 }));
        assert_eq!(turn(&mut pages, "a")["triggered"], triggered);
    }
}

#[test]
fn a_run_that_evicts_nothing_says_why_and_is_not_counted_or_repeated() {
    let sandbox = Sandbox::new();
    let (mut pages, all) = filled(&sandbox, json!({ "mode": "threshold", "keep_recent": 4 }));
    let why = |run: Value| json!([run["noop_reason"], run["missed_reason"], run["runs"]]);
    assert_eq!(why(pages.ok("policy_tick", json!({}))), json!(["protected_pages", "protected_pages", 0]));
    assert_eq!(pages.ok("policy_tick", json!({}))["triggered"], false);
    pages.ok("set_policy", json!({ "keep_recent": 0, "threshold_pct": 100, "target_pct": 95 }));
    assert_eq!(why(pages.ok("policy_tick", json!({ "force": true }))), json!(["below_target", null, 0]));
    for id in all {
        pages.ok("page_in", json!({ "page_id": id, "tier": "core" }));
    }
    pages.ok("set_policy", json!({ "target_pct": 50 }));
    assert_eq!(why(pages.ok("policy_tick", json!({ "force": true }))), json!(["no_working_pages", "core_pages", 0]));
}

#[test]
fn a_namespace_shares_its_policy() {
    let sandbox = Sandbox::new();
    let policy = Client::new(&sandbox, &["--session", "a"]).ok("set_policy", json!({ "mode": "turns" }));
    let expected = json!({
        "mode": "turns", "every_n": 5, "threshold_pct": 80, "target_pct": 50, "keep_recent": 1, "strategy": "value",
    });
    assert_eq!(policy, expected);
    let of = |session| Client::new(&sandbox, &["--session", session]).ok("replacement_policy", json!({}));
    assert_eq!((of("b"), of(r#"["team","a"]"#)["mode"].take()), (expected, json!("manual")));
}
