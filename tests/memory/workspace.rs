//! Which folders share their memory.

use super::*;

fn git(sandbox: &Sandbox, args: &str) {
    let identity = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"];
    sandbox.ok(&identity.into_iter().chain(args.split(' ')).collect::<Vec<_>>(), "");
}

fn knows(sandbox: &Sandbox, dir: &str, more: &[&str]) -> bool {
    sandbox.run(&[&["jiyi-index", "-C", dir, "search", "pnpm"], more].concat(), "").code == 0
}

#[test]
fn clones_worktrees_and_subfolders_share_and_other_repositories_do_not() {
    let sandbox = Sandbox::new();
    for args in [
        "init",
        "commit --allow-empty -m first",
        &format!("remote add origin {WIDGET}"),
        "worktree add ../tree",
        "clone . ../local",
        "init ../https",
        "-C ../https remote add origin https://GitHub.com/Acme/Widget",
        "init ../other",
        "-C ../other remote add origin git@gitlab.com:acme/widget.git",
    ] {
        git(&sandbox, args);
    }
    fs::create_dir_all(sandbox.project().join("a/b")).unwrap();
    index(&sandbox, &["add", "We use pnpm."]);
    for dir in ["a/b", "../tree", "../local", "../https"] {
        assert!(knows(&sandbox, dir, &[]), "{dir}");
    }
    assert!(!knows(&sandbox, "../other", &[]));
    assert!(knows(&sandbox, "../other", &["--all"]));
    index(&sandbox, &["add", "--scope", "global", "I like pnpm."]);
    assert!(knows(&sandbox, "../other", &[]));
}

#[test]
fn memory_follows_a_repository_that_gains_a_remote() {
    let sandbox = Sandbox::new();
    git(&sandbox, "init");
    index(&sandbox, &["add", "We use pnpm."]);
    git(&sandbox, &format!("remote add origin {WIDGET}"));
    assert_eq!(index_json(&sandbox, &["search", "pnpm"])["hits"][0]["workspace"], "widget-8ac5bc08");
}

#[test]
fn a_scratch_folder_has_only_global_memory() {
    let (sandbox, scratch) = (Sandbox::new(), tempfile::tempdir().unwrap());
    let scratch = scratch.path().to_str().unwrap();
    assert_eq!(index_json(&sandbox, &["-C", scratch, "add", "A fact."])["scope"], "global");
    let run = sandbox.run(&["jiyi-index", "-C", scratch, "add", "--scope", "workspace", "A fact."], "");
    assert!(run.code == 2 && run.stderr.contains("no workspace"));
}
