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
    let before = files(&sandbox.home().join("memory/workspaces"));
    assert_eq!(found(&sandbox, "pnpm"), ["We use pnpm."]);
    assert_eq!(files(&sandbox.home().join("memory/workspaces")), before, "a search moved facts");
    index(&sandbox, &["add", "Releases are signed."]);
    assert_eq!(index_json(&sandbox, &["search", "pnpm"])["hits"][0]["workspace"], "widget-8ac5bc08");
}

#[test]
fn a_temporary_folder_is_a_project_of_its_own() {
    let sandbox = widget();
    let scratch = tempfile::tempdir().unwrap();
    let scratch = scratch.path().to_str().unwrap();
    assert_eq!(index_json(&sandbox, &["-C", scratch, "add", "We use pnpm."])["scope"], "workspace");
    assert!(knows(&sandbox, scratch, &[]) && !knows(&sandbox, ".", &[]));

    let event = |name: &str, prompt: &str| {
        let event = json!({ "session_id": "s", "cwd": scratch, "hook_event_name": name, "prompt": prompt });
        sandbox.ok(&["ctxkit", "hook", "claude"], event.to_string())
    };
    event("UserPromptSubmit", "Remember: staging is on port 7012.");
    assert!(event("Stop", "").contains("Remembered: staging"));
}

#[test]
fn a_repository_above_several_projects_does_not_pool_their_memory() {
    // In the home folder, and in a folder of projects that it tracks nothing of.
    for top in ["..", "../code"] {
        let sandbox = Sandbox::new();
        let [alpha, beta] = ["alpha", "beta"].map(|name| format!("{top}/{name}"));
        for project in [&alpha, &beta] {
            write(&sandbox.project().join(project).join("package.json"), "{}");
        }
        index(&sandbox, &["-C", &alpha, "add", "We use pnpm."]);
        git(&sandbox, &format!("init {top}"));
        assert!(knows(&sandbox, &alpha, &[]) && !knows(&sandbox, &beta, &[]), "{top}");
        index(&sandbox, &["-C", &alpha, "add", "And pnpm alone."]);
        assert!(!knows(&sandbox, &beta, &[]), "{top}");
        fs::remove_dir_all(sandbox.project().join(top).join(".git")).unwrap();
        assert!(knows(&sandbox, &alpha, &[]), "{top}");
    }
}

#[test]
fn memory_follows_a_renamed_remote_but_not_another_clone_in_the_same_place() {
    let sandbox = Sandbox::new();
    for args in [
        "init",
        &format!("remote add origin {WIDGET}"),
        "init ../old",
        &format!("-C ../old remote add origin {WIDGET}"),
    ] {
        git(&sandbox, args);
    }
    index(&sandbox, &["add", "We use pnpm."]);
    assert!(knows(&sandbox, "../old", &[]));
    git(&sandbox, "remote set-url origin git@github.com:acme/gadget.git");
    assert!(knows(&sandbox, ".", &[]) && knows(&sandbox, "../old", &[]));

    fs::rename(sandbox.project().join(".git"), sandbox.root().join("moved")).unwrap();
    git(&sandbox, "init");
    git(&sandbox, "remote add origin git@github.com:other/thing.git");
    assert!(!knows(&sandbox, ".", &[]));
}

#[test]
fn a_remote_is_known_through_instead_of_an_include_and_an_ssh_alias() {
    let sandbox = widget();
    index(&sandbox, &["add", "We use pnpm."]);
    write(&sandbox.root().join(".gitconfig"), "[url \"git@github.com:\"]\n\tinsteadOf = gh:\n");
    write(&sandbox.root().join(".ssh/config"), "Host work\n  HostName github.com\n");
    write(&sandbox.root().join("shared"), format!("[remote \"origin\"]\n\turl = {WIDGET}\n"));
    for (name, config) in [
        ("short", "[remote \"origin\"]\n\turl = gh:acme/widget\n"),
        ("alias", "[remote \"origin\"]\n\turl = git@work:acme/widget.git\n"),
        ("included", "[include]\n\tpath = ../../shared\n"),
    ] {
        write(&sandbox.root().join(name).join(".git/config"), config);
        assert!(knows(&sandbox, &format!("../{name}"), &[]), "{name}");
    }
}

#[test]
fn a_submodule_and_a_plain_subfolder_read_their_parents_memory() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.project().join("figures")).unwrap();
    index(&sandbox, &["add", "We use pnpm."]);
    assert!(knows(&sandbox, "figures", &[]));
    for args in [
        "init ../lib",
        "-C ../lib commit --allow-empty -m first",
        "init",
        "-c protocol.file.allow=always submodule add ../lib lib",
    ] {
        git(&sandbox, args);
    }
    assert!(knows(&sandbox, "lib", &[]) && !knows(&sandbox, "../lib", &[]));
}

#[test]
fn workspaces_are_listed_with_their_origins_and_merged_for_good() {
    let sandbox = widget();
    write(&sandbox.root().join("fork/.git/config"), "[remote \"origin\"]\n\turl = https://example.com/me/fork\n");
    index(&sandbox, &["add", "Ours."]);
    index(&sandbox, &["-C", "../fork", "add", "We use pnpm."]);
    let rows = || sandbox.run(&["jiyi-index", "workspace", "--json"], "").json_lines();
    assert_eq!([&rows()[0]["origin"], &rows()[1]["origin"]], ["github.com/acme/widget", "example.com/me/fork"]);
    index(&sandbox, &["workspace", "merge", "example.com/me/fork"]);
    index(&sandbox, &["-C", "../fork", "add", "Later."]);
    assert_eq!((shown(&sandbox).len(), rows().len()), (3, 1));
    assert_eq!(sandbox.run(&["jiyi-index", "workspace", "merge", "../global"], "").code, 2);
}

#[test]
fn memory_can_be_switched_off_for_one_project() {
    let sandbox = widget();
    index(&sandbox, &["add", "--scope", "global", "I like tea."]);
    let start = || hook(&sandbox, "s", "SessionStart", json!({ "source": "startup" })).to_string();
    index(&sandbox, &["workspace", "off"]);
    converse(&sandbox, "s", "We use pnpm here.");
    assert!(!start().contains("tea") && traces(&sandbox, "pnpm").is_empty());
    assert_eq!(index_json(&sandbox, &["-C", "..", "status"])["enabled"], true);
    index(&sandbox, &["workspace", "on"]);
    assert!(start().contains("tea"));
}
