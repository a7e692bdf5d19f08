//! `ctxkit config`, the switches, users' own filters and `ctxkit stats`.

use serde_json::json;

use crate::support::Sandbox;
use crate::tools::Recording;
use crate::{assert_shows, compress, page_id, prose, pytest_log};

#[test]
fn each_stage_has_its_switch() {
    let stages =
        [("tests", "go-test"), ("build", "cargo-build"), ("git", "git-log"), ("search", "grep"), ("enabled", "jest")];
    for (switch, name) in stages {
        let (sandbox, recording) = (Sandbox::new(), Recording::named(name));
        sandbox.ok(&["ctxkit", "config", "set", "compress.generic", "false"], "");
        assert_ne!(compress(&sandbox, &recording.hints(), &recording.output), recording.output);
        sandbox.ok(&["ctxkit", "config", "set", &format!("compress.{switch}"), "false"], "");
        assert_eq!(compress(&sandbox, &recording.hints(), &recording.output), recording.output, "{switch}");
    }
    let (sandbox, coloured) = (Sandbox::new(), prose(2000).replace("depot", "\x1b[1mdepot\x1b[0m"));
    sandbox.write_config("[compress]\nansi = false\ntruncate = false\ngeneric = false\n");
    assert_eq!(compress(&sandbox, &[], &coloured), coloured);
}

#[test]
fn read_compaction_is_off_by_default_and_keeps_line_numbers() {
    let sandbox = Sandbox::new();
    let file: String =
        (1..=400).map(|n| if n % 10 == 1 { format!("{n}: code\n") } else { format!("{n}: \n") }).collect();
    let read = || sandbox.run(&["rtk-compress", "--json"], json!({ "tool": "read", "output": file }).to_string());
    assert_eq!(read().json_lines()[0]["output"], file);
    sandbox.write_config("[compress]\nread = true\n");
    assert!(read().json_lines()[0]["output"].as_str().unwrap().starts_with("1: code\n2: \n\n11: code\n"));
}

#[test]
fn config_changes_keep_comments_and_refuse_bad_values() {
    let sandbox = Sandbox::new();
    let config = |args: &[&str]| sandbox.run(&[&["ctxkit", "config"], args].concat(), "");
    sandbox.write_config("\u{feff}# mine\r\n[compress]\r\nbudget = 9000 # small\r\n");
    for (key, value) in [("compress.budget", "500"), ("hook.mode", "off"), ("rewrite.exclude", "['make']")] {
        assert_eq!(config(&["set", key, value]).code, 0);
    }
    for (key, value, cause) in
        [("compress.budget", "1", "256"), ("compress.bugdet", "1", "budget"), ("x", "1", "compress")]
    {
        let run = config(&["set", key, value]);
        assert_eq!(run.code, 2);
        assert_shows(&run.stderr, &[cause]);
    }
    assert_shows(
        &std::fs::read_to_string(config(&["path"]).text().trim()).unwrap(),
        &["# mine", "budget = 500 # small"],
    );
    assert_eq!(config(&["--json"]).json_lines()[0]["rewrite"]["exclude"], json!(["make"]));
    assert!(compress(&sandbox, &[], prose(100)).len() <= 500);
    config(&["unset", "compress.budget"]);
    assert_eq!(config(&["get", "compress.budget"]).text(), "30000\n");
}

#[test]
fn broken_settings_cost_no_output_and_are_not_overwritten() {
    let (sandbox, log) = (Sandbox::new(), pytest_log(100));
    sandbox.write_config("[compress\n");
    let run = sandbox.run(&["rtk-compress"], &log);
    assert!(run.code == 0 && run.text() == log);
    assert_shows(&run.stderr, &["config.toml", "line 1"]);
    assert_eq!(sandbox.run(&["ctxkit", "config", "set", "compress.git", "false"], "").code, 2);
    assert_eq!(std::fs::read_to_string(sandbox.home().join("config.toml")).unwrap(), "[compress\n");
}

#[test]
fn a_users_filter_folds_for_its_command_alone_and_cannot_hide_a_failure() {
    let sandbox = Sandbox::new();
    let filter = "[[compress.filters]]\ncommand = './deploy.sh'\nkeep = ['at hh ']\nfold = ['depot']\n";
    let log = format!("{}error: the depot is closed\n{}done\n", prose(50), prose(20).replace("sends", "ships"));
    std::fs::write(sandbox.project().join("config.toml"), filter).unwrap();
    assert_eq!(compress(&sandbox, &["--command", "./deploy.sh"], &log), log);
    sandbox.write_config(filter);
    assert_eq!(compress(&sandbox, &["--command", "./other.sh"], &log), log);
    let result = compress(&sandbox, &["--command", "cd ops && ./deploy.sh prod"], &log);
    assert_shows(&result, &["[11 filtered lines folded", "at hh sends", "error: the depot is closed"]);
    assert_eq!(sandbox.ok(&["vctx-page", "read", page_id(&result)], ""), log);

    sandbox.write_config(&filter.replace("'depot'", "'('"));
    let run = sandbox.run(&["rtk-compress", "--command", "./deploy.sh"], &log);
    assert!(run.text() == log && run.stderr.contains("bad pattern"));
    assert_shows(&sandbox.run(&["ctxkit", "config"], "").stderr, &["bad pattern"]);
}

#[test]
fn statistics_are_net_of_what_was_read_back_and_hold_no_arguments() {
    let (sandbox, log) = (Sandbox::new(), pytest_log(100));
    let result = in_codex(&sandbox, &["rtk-compress", "--command", "pytest -k hunter"], &log);
    in_codex(&sandbox, &["rtk-compress", "--command", "./hunter.sh"], "small\n");
    let read_back = in_codex(&sandbox, &["vctx-page", "read", page_id(&result), "--lines", "1-10"], "").len();
    let rows = sandbox.run(&["ctxkit", "stats", "--json"], "").json_lines();
    assert_eq!((&rows[0]["tool"], &rows[1]["tool"]), (&json!("pytest"), &json!("bash")));
    assert_eq!(rows[0]["bytes_saved"], log.len() - result.len() - read_back);
    assert_eq!(
        sandbox.run(&["ctxkit", "stats", "--json", "--by", "day", "--days", "1"], "").json_lines()[0]["calls"],
        2
    );
    assert_shows(&sandbox.ok(&["ctxkit", "stats"], ""), &["pytest", "████", "total"]);
    assert!(!std::fs::read_to_string(sandbox.home().join("stats.jsonl")).unwrap().contains("hunter"));
    sandbox.ok(&["ctxkit", "stats", "--clear"], "");
    assert_eq!(sandbox.ok(&["ctxkit", "stats", "--json"], ""), "");
}

#[test]
fn statistics_count_only_what_a_model_would_have_seen() {
    let (sandbox, log) = (Sandbox::new(), pytest_log(5000));
    let for_a_person = compress(&sandbox, &[], &log);
    sandbox.ok(&["vctx-page", "read", page_id(&for_a_person)], "");
    in_codex(&sandbox, &["rtk-compress", "--format", "markdown"], &log);
    assert_eq!(sandbox.ok(&["ctxkit", "stats", "--json"], ""), "");
    in_codex(&sandbox, &["rtk-compress"], &log);
    assert_eq!(sandbox.run(&["ctxkit", "stats", "--json"], "").json_lines()[0]["bytes_in"], 40_000);
}

/// The stdout of a command that Codex runs for its model.
fn in_codex(sandbox: &Sandbox, argv: &[&str], stdin: &str) -> String {
    let mut command = sandbox.command(argv);
    command.env("CODEX_THREAD_ID", "thread");
    crate::support::Run::of(command, stdin).text()
}
