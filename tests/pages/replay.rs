//! A long session through every mode, after which every original must read back whole.

use serde_json::json;

use crate::client::{Client, ids, text};
use crate::support::Sandbox;

const BUDGET: usize = 3000;
const PAGES_PER_POLICY: usize = 640;
const PHRASES: [&str; 6] = [
    "The gateway retries twice. ",
    "数据库迁移之后重启网关。",
    "fn parse_header(input: &[u8]) {}\n",
    "\"quoted\" \\ \t\0 🙂 ",
    "回滚时使用上一个镜像标签，",
    "line\r\n",
];

/// A small generator, so that every run is the same.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }
}

#[test]
fn five_thousand_pages_through_all_modes_read_back_whole() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &["--budget", &BUDGET.to_string()]);
    let core = pages.write(json!({ "content": "离线优先", "tier": "core" }));
    let mut dice = Dice(7);
    let mut originals = Vec::<(String, String)>::new();
    for mode in ["manual", "turns", "threshold", "either"] {
        for strategy in ["value", "lru"] {
            pages.ok(
                "set_policy",
                json!({ "mode": mode, "strategy": strategy, "every_n": 3, "keep_recent": dice.below(3) }),
            );
            let mut replaced = 0;
            for step in 1..=PAGES_PER_POLICY {
                let number = originals.len();
                let phrases: String = (0..=dice.below(12)).map(|_| PHRASES[dice.below(PHRASES.len())]).collect();
                let content = format!("note{number} {phrases}");
                let importance = dice.below(11) as f64 / 10.0;
                let id = pages.write(json!({ "content": content, "tier": "working", "importance": importance }));
                if step % 50 == 0 {
                    pages.ok(
                        "compact",
                        json!({ "page_id": id, "expected_version": 1, "summary": format!("note{number}") }),
                    );
                }
                originals.push((id, content));
                if step % 4 == 0 {
                    let force = mode == "manual" && step % 40 == 0;
                    let tick = pages.ok("policy_tick", json!({ "turn_id": number.to_string(), "force": force }));
                    assert!(tick["before"].as_u64().unwrap() <= BUDGET as u64 && tick["over_budget"] == json!([]));
                    replaced += ids(&tick["evicted"]).len();
                }
                if step % 320 == 0 {
                    let wanted = dice.below(number);
                    let recalled = pages.ok("recall", json!({ "query": format!("note{wanted}") }));
                    assert_eq!(ids(&recalled["admitted"]), [&*originals[wanted].0]);
                    assert!(text(&recalled["context"]["text"]).len() <= BUDGET && pages.rendered()[0] == core);
                }
            }
            assert!(replaced > 0, "{mode} with {strategy} never replaced a page");
        }
    }
    assert!(originals.len() >= 5000);
    for (id, content) in originals {
        assert_eq!(pages.ok("read", json!({ "page_id": id, "version": 1 }))["content"], content);
    }
}
