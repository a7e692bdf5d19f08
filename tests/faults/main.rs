//! All the commands on a home that is full, read-only, missing or damaged. `scripts/dev/soak.py` has crowds and kills.

#[path = "../support/mod.rs"]
mod support;

mod bounds;
mod damage;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod races;
mod settings;
mod stats;
#[cfg(target_os = "linux")]
mod unwritable;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use support::{Run, Sandbox};

const TURN: &str = r#"{"status":"completed","messages":[{"role":"user","text":"Always use pnpm."}]}"#;

fn passing_tests(suite: &str) -> String {
    (0..300).map(|number| format!("test {suite}::case_{number} ... ok\n")).collect()
}

/// The id of the saved output.
fn save(sandbox: &Sandbox, log: &str) -> String {
    sandbox.ok(&["rtk-compress"], log).split_once("vctx-page read ").unwrap().1[..13].into()
}

/// Each store holds something about apples, and each index is one write behind. Returns the saved output's id too.
fn used_home() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    let output = save(&sandbox, &passing_tests("apple"));
    sandbox.ok(&["vctx-page", "write"], "An apple pie.");
    sandbox.ok(&["jiyi-index", "add", "An apple cake."], "");
    for argv in [&["jiyi-index", "dream"][..], &["jiyi-index", "search", "apple"], &["vctx-page", "search", "apple"]] {
        sandbox.ok(argv, "");
    }
    sandbox.ok(&["vctx-page", "write"], "An apple tart.");
    sandbox.ok(&["jiyi-index", "add", "Apple jam is sweet."], "");
    sandbox.write_config("[compress]\nbudget = 20000\n");
    (sandbox, output)
}

/// Every file under `dir`.
fn files(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = walkdir::WalkDir::new(dir).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.is_file()).map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

/// Runs a command with its stdin, under some fault.
type Faulty<'a> = &'a dyn Fn(&[&str], &str) -> Run;

#[track_caller]
fn assert_filters_work(run: Faulty, cause: &str) {
    let log = passing_tests("pear");
    for argv in [&["rtk-compress"][..], &["rtk-compress", "--command", "cargo test", "--", "cat"]] {
        let passed = run(argv, &log);
        assert!(passed.code == 0 && passed.text() == log && passed.stderr.contains(cause), "{}", passed.stderr);
    }
    let request = serde_json::json!({ "output": log }).to_string();
    assert_eq!(run(&["rtk-compress", "--json"], &request).json_lines()[0]["output"], log);
    assert_eq!(run(&["jiyi-extract"], TURN).json_lines()[0]["observations"][0]["text"], "Always use pnpm.");
}

/// All that [`used_home`] stored is found.
#[track_caller]
fn assert_readers_work(run: Faulty, output: &str) {
    assert_eq!(run(&["vctx-page", "read", output], "").text(), passing_tests("apple"));
    for (program, wanted) in [("vctx-page", &["pie", "tart", output][..]), ("jiyi-index", &["cake", "jam"])] {
        let found = run(&[program, "search", "apple"], "");
        assert!(found.stderr.is_empty() && wanted.iter().all(|word| found.text().contains(word)), "{found:?}");
    }
}

#[track_caller]
fn assert_refused(run: &Run, cause: &str, remedy: &str) {
    let said = run.stderr.split_once("\nhint: ");
    let is_explained = said.is_some_and(|(what, hint)| what.contains(cause) && hint.contains(remedy));
    assert!(run.code == 2 && is_explained, "exit {}: {}", run.code, run.stderr);
}
