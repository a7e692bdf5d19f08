//! `ctxkit install dsh` and `ctxkit uninstall dsh`

use std::fs;

use crate::dsh::{DESKTOP_PATCH, PATCH, read, tree, write};
use crate::support::{Run, Sandbox, bin_dir};

const INSTALL: &[&str] = &["ctxkit", "install", "dsh"];
const UNINSTALL: &[&str] = &["ctxkit", "uninstall", "dsh"];

fn with<'a>(command: &[&'a str], more: &[&'a str]) -> Vec<&'a str> {
    [command, more].concat()
}

fn own_rows(text: &str) -> usize {
    let rows = yaml_rust2::YamlLoader::load_from_str(text.trim_start_matches('\u{feff}')).unwrap().remove(0);
    rows.into_iter().filter(|row| row["insert"][0]["id"].as_str() == Some("ctxkit")).count()
}

#[test]
fn uninstalling_gives_back_the_users_bytes() {
    for patch in [
        "# mine\n- id: a # why\n  disabled: true\n\n# last word\n",
        "\u{feff}- id: a\r\n  config: {text: \"# no comment, ]\"}\r\n",
        "---\n  - insert:\n      - id: 工具\n        name: ./it's.js\n",
        "- id: a\n  disabled: !!js process.platform === 'win32'\n",
        "- id: a\n  config:\n    prompt: |\n      - id: ctxkit\n      don't\n",
        "# a list\n[]\n",
        "[{id: a, disabled: true}]",
        "[\n  # first\n  {\"id\": \"a\"},\n  {\"id\": \"b\"}\n]\n",
    ] {
        let sandbox = Sandbox::new();
        write(&sandbox, PATCH, patch);
        sandbox.ok(INSTALL, "");
        assert_eq!(own_rows(&read(&sandbox, PATCH)), 1, "{patch}");
        assert_eq!(sandbox.ok(INSTALL, ""), "Already installed.\n");
        sandbox.ok(UNINSTALL, "");
        assert_eq!(read(&sandbox, PATCH), patch);
        assert!(!sandbox.root().join(".dsh/ctxkit").exists());
        assert_eq!(sandbox.ok(UNINSTALL, ""), "Not installed.\n");
    }
}

#[test]
fn installs_where_there_is_no_list_yet() {
    for patch in ["", "# nothing yet", "---\n"] {
        let sandbox = Sandbox::new();
        write(&sandbox, PATCH, patch);
        sandbox.ok(INSTALL, "");
        assert!(read(&sandbox, PATCH).starts_with(patch));
        assert_eq!(own_rows(&read(&sandbox, PATCH)), 1);
    }
}

#[test]
fn a_dry_run_changes_nothing() {
    let sandbox = Sandbox::new();
    for command in [INSTALL, UNINSTALL] {
        let before = tree(sandbox.root());
        let plan = sandbox.ok(&with(command, &["--dry-run"]), "");
        assert!(plan.contains("would ") && plan.contains("cordis.patch.yml"), "{plan}");
        assert_eq!(tree(sandbox.root()), before);
        sandbox.ok(command, "");
    }
}

#[test]
fn a_file_that_cannot_be_edited_is_left_alone() {
    for (patch, cause) in [
        ("id: a\n", "not a YAML list"),
        ("- id: [a\n", "line 2"),
        ("- insert:\n    - {id: ctxkit, name: a}\n    - {id: other, name: b}\n", "shares an `insert` row"),
    ] {
        let sandbox = Sandbox::new();
        write(&sandbox, PATCH, patch);
        let before = tree(sandbox.root());
        let run = sandbox.run(INSTALL, "");
        assert_eq!(run.code, 2);
        assert!(run.stderr.contains(cause) && run.stderr.contains("hint: "), "{}", run.stderr);
        assert_eq!(tree(sandbox.root()), before);
    }
}

#[test]
fn no_profile_loads_the_plugin_twice() {
    let sandbox = Sandbox::new();
    sandbox.ok(&with(INSTALL, &["--profile", "desktop"]), "");
    assert_eq!(own_rows(&read(&sandbox, DESKTOP_PATCH)), 1);
    assert!(!sandbox.root().join(PATCH).exists());

    sandbox.ok(INSTALL, "");
    assert_eq!(own_rows(&read(&sandbox, PATCH)), 1);
    assert!(!sandbox.root().join(DESKTOP_PATCH).exists(), "the first install made this file, and its row has moved");
    assert_eq!(sandbox.ok(&with(INSTALL, &["--profile", "desktop"]), ""), "Already installed.\n");
    assert!(sandbox.run(&with(UNINSTALL, &["--profile", "desktop"]), "").stderr.contains("for every profile"));
}

#[test]
fn the_scripts_go_with_the_last_profile() {
    let sandbox = Sandbox::new();
    let script = sandbox.root().join(".dsh/ctxkit/plugin.mjs");
    for profile in ["desktop", "web"] {
        sandbox.ok(&with(INSTALL, &["--profile", profile]), "");
    }
    sandbox.ok(&with(UNINSTALL, &["--profile", "web"]), "");
    assert!(script.exists());
    sandbox.ok(&with(UNINSTALL, &["--profile", "desktop"]), "");
    assert!(!script.exists());
}

#[test]
fn a_profile_is_a_name_and_not_a_path() {
    let run = Sandbox::new().run(&with(INSTALL, &["--profile", "../elsewhere"]), "");
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("is not the name of a profile"));
}

#[test]
fn installing_again_follows_a_moved_store() {
    let sandbox = Sandbox::new();
    sandbox.ok(INSTALL, "");
    let mut command = sandbox.command(INSTALL);
    command.env("CTXKIT_HOME", sandbox.root().join("新 'store' #1"));
    assert_eq!(Run::of(command, "").code, 0);
    let patch = read(&sandbox, PATCH);
    assert!(own_rows(&patch) == 1 && patch.contains("新 'store' #1"), "{patch}");
}

#[test]
fn refuses_where_a_markers_command_would_not_run() {
    let sandbox = Sandbox::new();
    let name = format!("ctxkit{}", std::env::consts::EXE_SUFFIX);
    let alone = sandbox.root().join(&name);
    fs::hard_link(bin_dir().join(name), &alone).unwrap();
    let mut command = sandbox.command(&[alone.to_str().unwrap(), "install", "dsh"]);
    command.env("PATH", sandbox.project());
    let run = Run::of(command, "");
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("has no vctx-page"), "{}", run.stderr);
    assert!(!sandbox.root().join(".dsh").exists());
}

#[cfg(unix)]
#[test]
fn a_linked_patch_file_stays_linked() {
    let sandbox = Sandbox::new();
    let target = write(&sandbox, "dotfiles/patch.yml", "[]\n");
    fs::create_dir(sandbox.root().join(".dsh")).unwrap();
    std::os::unix::fs::symlink(target, sandbox.root().join(PATCH)).unwrap();
    sandbox.ok(INSTALL, "");
    assert_eq!(own_rows(&read(&sandbox, "dotfiles/patch.yml")), 1);
}
