//! `/rtk`

use serde_json::{Value, json};

use crate::dsh::{after, read, rtk, test_log};
use crate::support::Sandbox;

#[test]
fn shows_the_defaults() {
    insta::assert_snapshot!(rtk(&Sandbox::new(), "show").unwrap().replace(env!("CARGO_PKG_VERSION"), "VERSION"), @r"
    rtk-optimizer:
      enabled: true
      mode: suggest
      guardWhenRtkMissing: true
      rtk binary: built-in (ctxkit VERSION)
      compaction: true (stripAnsi=true, git=true, tests=true, build=true, search=true, read=false, maxChars=30000)
      stats: 0 call(s), 0 compacted, 0 byte(s) saved
    ");
}

#[test]
fn reset_undoes_set_and_leaves_the_rest_of_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write_config("# mine\n[hook]\ntimeout_ms = 5000 # slow disk\n");
    let defaults = rtk(&sandbox, "show").unwrap();
    assert_eq!(rtk(&sandbox, "set  mode rewrite").unwrap(), "rtk-optimizer mode set to rewrite.");
    assert_eq!(rtk(&sandbox, "set readCompaction true").unwrap(), "rtk-optimizer readCompaction=true.");
    rtk(&sandbox, "set maxOutputChars 9000").unwrap();
    let shown = rtk(&sandbox, "show").unwrap();
    assert!(shown.contains("mode: rewrite") && shown.contains("read=true, maxChars=9000"), "{shown}");
    assert_eq!(rtk(&sandbox, "reset").unwrap(), "rtk-optimizer config reset to defaults.");
    assert_eq!(rtk(&sandbox, "show").unwrap(), defaults);
    assert!(read(&sandbox, "home/config.toml").starts_with("# mine\n[hook]\ntimeout_ms = 5000 # slow disk\n"));
}

#[test]
fn every_key_in_the_help_can_be_set() {
    let sandbox = Sandbox::new();
    let help = rtk(&sandbox, "").unwrap();
    let keys: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  ")?.split_once(' ')).collect();
    assert!(keys.len() > 10);
    for (key, usage) in keys {
        let value = usage.rsplit('|').next().unwrap().replace("NUMBER", "1000");
        rtk(&sandbox, &format!("set {key} {value}")).unwrap();
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write_config("");
    for (input, cause) in [
        ("frob", "unknown /rtk subcommand \"frob\" (try /rtk help)"),
        ("set", "usage: /rtk set KEY VALUE"),
        ("set enabled yes", "usage: /rtk set enabled true|false"),
        ("set mode loud", "`suggest`, `rewrite`, `off`"),
        ("set maxOutputChars 5", "must be from 256"),
    ] {
        let error = rtk(&sandbox, input).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(read(&sandbox, "home/config.toml"), "");
}

#[test]
fn statistics_count_unchanged_calls_too_until_cleared() {
    let (sandbox, log) = (Sandbox::new(), test_log(400));
    after(&sandbox, "s", "bash", json!({ "command": "ls" }), "a\n", Value::Null);
    let folded = after(&sandbox, "s", "bash", json!({ "command": "cargo test" }), &log, Value::Null);
    let saved = log.len() - folded["text"].as_str().unwrap().len();
    let stats = rtk(&sandbox, "stats").unwrap();
    assert!(stats.starts_with(&format!("calls observed: 2\ncompacted: 1\ntotal saved: {saved} byte(s)\n")), "{stats}");
    assert_eq!(rtk(&sandbox, "clear-stats").unwrap(), "rtk-optimizer stats cleared.");
    assert!(rtk(&sandbox, "stats").unwrap().starts_with("calls observed: 0\n"));
}
