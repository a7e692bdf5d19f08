use serde_json::json;

use crate::server::Server;
use crate::support::Sandbox;

fn config_of(sandbox: &Sandbox) -> String {
    std::fs::read_to_string(sandbox.home().join("config.toml")).unwrap()
}

#[test]
fn a_change_keeps_the_comments() {
    let sandbox = Sandbox::new();
    sandbox.write_config("# mine\n[compress]\ngit = true # for now\n");
    let change = json!({ "section": "compress", "values": { "git": false, "budget": 9000 } });
    assert_eq!(Server::start(&sandbox).ok("configure", change)["compress"]["budget"], 9000);
    assert_eq!(config_of(&sandbox), "# mine\n[compress]\ngit = false # for now\nbudget = 9000\n");
}

#[test]
fn a_setting_that_names_a_program_is_neither_shown_nor_changed() {
    let sandbox = Sandbox::new();
    let config = "[memory]\nllm_commands = ['my-model']\n[hook]\nrtk = 'my-rtk'\n";
    sandbox.write_config(config);
    let server = Server::start(&sandbox);
    assert!(!server.ok("settings", json!({})).to_string().contains("my-"));
    for (section, key) in [("memory", "llm_commands"), ("hook", "rtk")] {
        let change = json!({ "section": section, "values": { "enabled": false, key: "true" } });
        assert!(server.refused(400, "configure", change).contains(key));
    }
    assert_eq!(config_of(&sandbox), config);
}

#[test]
fn a_value_out_of_range_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write_config("");
    let server = Server::start(&sandbox);
    let values = [
        json!({ "events": 19 }),
        json!({ "events": 2001, "compact": true }),
        json!({ "events": 20.5 }),
        json!({ "refresh_ms": 999 }),
        json!({ "refresh_ms": -1 }),
        json!({ "theme": "blue" }),
        json!({ "colour": "blue" }),
    ];
    for values in values {
        server.refused(400, "configure", json!({ "section": "dashboard", "values": values }));
    }
    assert_eq!(config_of(&sandbox), "");
    server.refused(400, "set_policy", json!({ "mode": "turns", "target_pct": 80 }));
    assert_eq!(server.ok("policy", json!({}))["policy"]["mode"], "manual");
}

#[test]
fn a_broken_file_is_named_and_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[dashboard\n");
    let server = Server::start(&sandbox);
    let shown = server.ok("settings", json!({}));
    assert!(shown["is_unreadable"] == true && shown["faults"][0]["message"].to_string().contains("config.toml"));
    server.refused(409, "configure", json!({ "section": "dashboard", "values": { "compact": true } }));
    assert_eq!(config_of(&sandbox), "[dashboard\n");
}

#[test]
fn a_bad_value_that_the_page_does_not_offer_is_named_and_left_alone() {
    let sandbox = Sandbox::new();
    let config = "[outputs]\nnever_save = 7\n";
    sandbox.write_config(config);
    let server = Server::start(&sandbox);
    let fault = server.ok("settings", json!({}))["faults"][0].take();
    assert!(fault["message"].to_string().contains("outputs.never_save") && fault["resets"].is_null(), "{fault}");
    server.refused(400, "reset_settings", json!({ "section": "outputs" }));
    assert_eq!(config_of(&sandbox), config);
}
