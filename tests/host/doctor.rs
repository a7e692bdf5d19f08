//! `ctxkit doctor`. A full disk and a read-only home need a mount, and are in `tests/dsh/doctor.test.mjs`.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::dsh::{DESKTOP_PATCH, PATCH, read, test_log, tree, write};
use crate::support::{Run, Sandbox};

const DOCTOR: &[&str] = &["ctxkit", "doctor", "--json"];
const HIDDEN: &str = " is in the temporary folder";

/// The warnings and problems, one a line. Each has a remedy, and looking changed nothing.
fn complaints_of(sandbox: &Sandbox, command: Command) -> String {
    let before = tree(sandbox.root());
    let run = Run::of(command, "");
    assert!(tree(sandbox.root()) == before, "doctor changed a file");
    let mut findings = run.json_lines();
    findings.retain(|finding| finding["status"] == "warning" || finding["status"] == "problem");
    assert_eq!(run.code, if findings.iter().any(|finding| finding["status"] == "problem") { 2 } else { 0 });
    findings.retain(|finding| !is_about_the_place_of_the_clone(finding["message"].as_str().unwrap()));
    let line = |finding: &Value| {
        ["status", "check", "message", "remedy"].map(|key| finding[key].as_str().expect(key)).join(": ")
    };
    findings.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// In a clone under `/tmp`, the doctor rightly says that a sandbox would hide the tests' own files.
fn is_about_the_place_of_the_clone(message: &str) -> bool {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    message.split_once(HIDDEN).is_some_and(|(path, _)| Path::new(path).starts_with(target))
}

pub fn complaints(sandbox: &Sandbox) -> String {
    complaints_of(sandbox, sandbox.command(DOCTOR))
}

#[track_caller]
fn assert_finds(sandbox: &Sandbox, start: &str, words: &str) {
    let found = complaints(sandbox);
    assert!(found.starts_with(start) && found.contains(words), "{found}");
}

fn installed() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&["ctxkit", "install", "dsh"], "");
    sandbox
}

#[test]
fn a_new_machine_and_a_fresh_install_are_healthy() {
    assert_eq!(complaints(&Sandbox::new()), "");
    let sandbox = installed();
    assert_eq!(complaints(&sandbox), "");
    assert!(sandbox.ok(&["ctxkit", "doctor"], "").contains("ok       dsh       wired in "));
    write(&sandbox, ".dsh/settings.yaml", "");
    sandbox.ok(&["ctxkit", "uninstall", "dsh"], "");
    assert!(sandbox.ok(&["ctxkit", "doctor"], "").contains("hint: ctxkit install dsh"));
}

#[test]
fn finds_a_broken_settings_file() {
    let sandbox = Sandbox::new();
    for (config, cause) in [
        ("[hook\n", "line 1"),
        ("[hook]\nmod = 'off'\n", "unknown field `mod`"),
        ("[paging]\nkeep_recent = 1\n", "keep_recent must be"),
        ("[pagin]\nenabled = false\n", "pagin"),
    ] {
        sandbox.write_config(config);
        assert_finds(&sandbox, "problem: settings", cause);
    }
}

#[test]
fn finds_a_home_that_is_a_file() {
    let sandbox = Sandbox::new();
    write(&sandbox, "home", "");
    assert_finds(&sandbox, "problem: home", "it is not a folder");
}

#[test]
fn finds_a_damaged_output() {
    let sandbox = Sandbox::new();
    let folded = sandbox.ok(&["rtk-compress", "--command", "cargo test"], test_log(400));
    assert_eq!(complaints(&sandbox), "");
    let id = &folded.split_once("vctx-page read ").unwrap().1[..13];
    write(&sandbox, &format!("home/outputs/{id}.zst"), "rubbish");
    assert_finds(&sandbox, "problem: outputs", id);
}

#[test]
fn finds_each_broken_part_of_an_installation() {
    let sandbox = installed();
    let patch = read(&sandbox, PATCH);
    write(&sandbox, PATCH, patch.replace(r#""executable":""#, r#""executable":"/gone"#));
    assert_finds(&sandbox, "problem: dsh", "missing or another version: ctxkit install dsh");
    write(&sandbox, PATCH, patch.replace(r#""commands":""#, r#""commands":"/gone"#));
    assert_finds(&sandbox, "problem: dsh", "has no vctx-page");
    write(&sandbox, PATCH, patch.replace(r#""home":""#, r#""home":"/other"#));
    assert_finds(&sandbox, "warning: dsh", "but this shell uses");
    write(&sandbox, PATCH, format!("{patch}- id: ctxkit\n  disabled: true\n"));
    assert_finds(&sandbox, "warning: dsh", "switched off");
    write(&sandbox, PATCH, format!("{patch}oops\n"));
    assert_finds(&sandbox, "problem: dsh", "cordis.patch.yml");
    write(&sandbox, PATCH, patch);
    sandbox.write_config("[hook]\nrtk = 'no-such-rtk'\n");
    assert_finds(&sandbox, "warning: dsh", "no-such-rtk is not on PATH");
    fs::remove_file(sandbox.root().join(".dsh/ctxkit/bridge.mjs")).unwrap();
    assert_finds(&sandbox, "problem: dsh", "the hook script is missing");
}

#[test]
fn warns_of_an_original_only_while_it_is_on() {
    let sandbox = installed();
    let jiyi = "- insert:\n    - id: notes\n      name: ../../plugins/jiyi/lib/index.js\n";
    write(&sandbox, DESKTOP_PATCH, jiyi);
    assert_finds(&sandbox, "warning: dsh: jiyi is still on", "ctxkit migrate");
    let lookalikes = "# - insert: [{id: jiyi}]\n- insert: [{id: mine, name: /home/jiyi/mine.mjs}]\n";
    write(&sandbox, DESKTOP_PATCH, format!("{jiyi}- {{id: notes, disabled: true}}\n{lookalikes}"));
    assert_eq!(complaints(&sandbox), "");
    write(&sandbox, ".dsh/profiles/web/package.json", r#"{"dsh":{"profile":{"bundles":["dsh-virtual-context"]}}}"#);
    assert_finds(&sandbox, "warning: dsh: dsh-vcontext is still on", "web");
}

fn searched() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&["vctx-page", "write", "--title", "Ports"], "The gateway listens on 8443.");
    sandbox.ok(&["jiyi-index", "add", "The gateway is written in Go."], "");
    sandbox.ok(&["rtk-compress", "--command", "cargo test"], test_log(400));
    sandbox.ok(&["vctx-page", "search", "gateway"], "");
    sandbox.ok(&["jiyi-index", "search", "gateway"], "");
    assert_eq!(complaints(&sandbox), "");
    sandbox
}

#[test]
fn finds_a_deleted_index() {
    let sandbox = searched();
    let notes = || sandbox.ok(&["ctxkit", "doctor"], "").matches("was deleted").count();
    assert_eq!(notes(), 0);
    fs::remove_dir_all(sandbox.home().join("index")).unwrap();
    assert_eq!(notes(), 3);
}

#[test]
fn finds_any_damaged_file_of_an_index() {
    let sandbox = searched();
    let mut files = tree(&sandbox.home().join("index"));
    files.retain(|path, bytes| !bytes.is_empty() && !path.ends_with(".managed.json"));
    assert!(files.len() >= 9);
    for (path, bytes) in files {
        let mut damaged = bytes.clone();
        damaged[0] ^= 0x40;
        fs::write(&path, damaged).unwrap();
        assert_finds(&sandbox, "warning: index", path.parent().unwrap().to_str().unwrap());
        fs::write(&path, bytes).unwrap();
    }
}

#[test]
fn finds_a_damaged_database() {
    let sandbox = searched();
    let (path, bytes) = tree(&sandbox.home()).into_iter().find(|(_, bytes)| bytes.starts_with(b"SQLite")).unwrap();
    let scribbled = [&bytes[..4096], &vec![0x55; bytes.len() - 4096]].concat();
    for damaged in [&b"not a database at all"[..], &bytes[..bytes.len() / 2], &scribbled] {
        fs::write(&path, damaged).unwrap();
        assert_finds(&sandbox, "problem: pages", "restore a backup");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn warns_of_a_home_that_the_sandbox_hides() {
    let sandbox = Sandbox::new();
    let home = tempfile::TempDir::new_in("/tmp").unwrap();
    let in_that_home = |arguments| {
        let mut command = sandbox.command(arguments);
        command.env("CTXKIT_HOME", home.path());
        command
    };
    assert_eq!(Run::of(in_that_home(&["ctxkit", "install", "dsh"]), "").code, 0);
    let found = complaints_of(&sandbox, in_that_home(DOCTOR));
    assert!(found.starts_with(&format!("warning: dsh: {}{HIDDEN}", home.path().display())), "{found}");
}
