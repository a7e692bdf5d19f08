//! The modes, with the built-in rewriter and an external rtk.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::dsh::{after, before, write};
use crate::support::Sandbox;

fn note(sandbox: &Sandbox, session: &str, command: &str) -> Option<String> {
    after(sandbox, session, "bash", json!({ "command": command }), "fine\n", Value::Null)["note"]
        .as_str()
        .map(String::from)
}

fn let_pass(sandbox: &Sandbox, seconds: u64) {
    let entries = walkdir::WalkDir::new(sandbox.home()).into_iter().map(Result::unwrap);
    for stamp in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("stamp-")) {
        let file = File::options().write(true).open(stamp.path()).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
    }
}

#[test]
fn suggests_once_a_session() {
    let sandbox = Sandbox::new();
    assert_eq!(note(&sandbox, "a", "ls"), None);
    assert_eq!(note(&sandbox, "a", "cargo test").unwrap(), "[rtk-optimizer] rtk suggests: rtk-compress -- cargo test");
    assert_eq!(note(&sandbox, "a", "git diff"), None);
    assert!(note(&sandbox, "b", "git diff").is_some());
}

#[test]
fn parallel_calls_share_one_suggestion() {
    let sandbox = Sandbox::new();
    let notes = std::thread::scope(|scope| {
        let calls: Vec<_> = (0..8).map(|_| scope.spawn(|| note(&sandbox, "a", "cargo test"))).collect();
        calls.into_iter().filter_map(|call| call.join().unwrap()).count()
    });
    assert_eq!(notes, 1);
}

#[test]
fn powershell_and_background_jobs_get_no_advice() {
    let sandbox = Sandbox::new();
    let arguments = json!({ "command": "cargo test", "run_in_background": true });
    assert_eq!(after(&sandbox, "a", "bash", arguments, "started", Value::Null), Value::Null);
    assert_eq!(after(&sandbox, "a", "pwsh", json!({ "command": "cargo test" }), "fine", Value::Null), Value::Null);
}

#[test]
fn denies_a_command_once_in_30_seconds_a_session() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[hook]\nmode = 'rewrite'\n");
    assert_eq!(
        before(&sandbox, "a", "cargo test").unwrap(),
        "[rtk-optimizer] Run this rtk-rewritten command instead (26 chars, was 10):\nrtk-compress -- cargo test"
    );
    assert_eq!(before(&sandbox, "a", "rtk-compress -- cargo test"), None);
    assert!(before(&sandbox, "b", "cargo test").is_some());
    let_pass(&sandbox, 5);
    assert_eq!(before(&sandbox, "a", "cargo test"), None);
    let_pass(&sandbox, 31);
    assert!(before(&sandbox, "a", "cargo test").is_some());
    assert_eq!(note(&sandbox, "a", "cargo test"), None);
}

#[test]
fn never_denies_what_it_could_not_remember() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[hook]\nmode = 'rewrite'\n");
    write(&sandbox, "home/sessions", "");
    assert_eq!(before(&sandbox, "a", "cargo test"), None);
}

#[cfg(unix)]
mod external {
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::dsh::rtk;

    fn configure(sandbox: &Sandbox, more: &str) {
        sandbox.write_config(&format!("[hook]\nrtk = {:?}\n{more}\n", sandbox.root().join("rtk")));
    }

    fn install_rtk(sandbox: &Sandbox) {
        let script = r#"#!/bin/sh
            case "$2" in
              allow*) echo "rtk $2 in ${PWD##*/}" ;;
              ask) echo "rtk $2"; exit 3 ;;
              deny) exit 2 ;;
              old) echo "Usage: rtk <COMMAND>" >&2; exit 2 ;;
              same) echo same ;;
              empty) ;;
              long) head -c 9000 /dev/zero | tr '\0' x ;;
              crash) echo "rtk $2"; exit 101 ;;
              hang) exec sleep 60 ;;
              *) exit 1 ;;
            esac"#;
        fs::set_permissions(write(sandbox, "rtk", script), fs::Permissions::from_mode(0o700)).unwrap();
    }

    #[test]
    fn each_exit_code_has_its_meaning() {
        let sandbox = Sandbox::new();
        configure(&sandbox, "mode = 'rewrite'");
        install_rtk(&sandbox);
        assert!(before(&sandbox, "a", "allow $(x) 'y'").unwrap().ends_with("):\nrtk allow $(x) 'y' in project"));
        assert!(before(&sandbox, "a", "ask").unwrap().ends_with("the same approval as the original):\nrtk ask"));
        for _ in 0..2 {
            assert!(before(&sandbox, "a", "deny").unwrap().contains("denies this command"));
        }
        for command in ["none", "old", "same", "empty", "long", "crash", "hang"] {
            assert_eq!(before(&sandbox, "a", command), None, "{command}");
        }
    }

    #[test]
    fn a_suggestion_keeps_its_words() {
        let sandbox = Sandbox::new();
        configure(&sandbox, "");
        install_rtk(&sandbox);
        assert_eq!(before(&sandbox, "a", "allow"), None);
        assert_eq!(note(&sandbox, "a", "allow").unwrap(), "[rtk-optimizer] rtk suggests: rtk allow in project");
    }

    #[test]
    fn a_missing_rtk_is_remembered_for_a_minute_or_until_verify() {
        let sandbox = Sandbox::new();
        configure(&sandbox, "");
        assert_eq!(before(&sandbox, "a", "ls"), None);
        configure(&sandbox, "guard_when_rtk_missing = false");
        install_rtk(&sandbox);
        assert!(before(&sandbox, "a", "ls").unwrap().ends_with("/rtk set guardWhenRtkMissing true"));
        let_pass(&sandbox, 61);
        assert_eq!(before(&sandbox, "a", "ls"), None);
        fs::remove_file(sandbox.root().join("rtk")).unwrap();
        assert!(rtk(&sandbox, "verify").unwrap().starts_with("rtk binary: NOT FOUND on PATH"));
        assert!(before(&sandbox, "a", "ls").is_some());
    }
}
