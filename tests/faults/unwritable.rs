//! A home that is read-only, full or absent. File modes would not stop root, so these use bubblewrap.

use super::*;

const WRITERS: [&[&str]; 4] = [
    &["vctx-page", "write"],
    &["jiyi-index", "add", "-"],
    &["jiyi-index", "dream"],
    &["ctxkit", "config", "set", "compress.budget", "9000"],
];

fn run_inside(sandbox: &Sandbox, setup: &[&str], argv: &[&str], stdin: &str) -> Run {
    sandbox.run(&[&["bwrap", "--dev-bind", "/", "/"], setup, argv].concat(), stdin)
}

/// Runs `script` on a copy of the home, on a disk with `free` bytes left.
fn run_on_small_disk(sandbox: &Sandbox, free: usize, script: &str, argv: &[&str], stdin: &str) -> Run {
    let disk = sandbox.root().join("disk");
    let fill = "cp -a ~/home/. ~/disk; cat /dev/zero > ~/disk/filler 2> /dev/null";
    let script = format!("export CTXKIT_HOME=~/disk; {fill}; truncate -s -{free} ~/disk/filler; {script}");
    run_inside(
        sandbox,
        &["--size", "2000000", "--tmpfs", disk.to_str().unwrap(), "sh", "-c", &script, "sh"],
        argv,
        stdin,
    )
}

#[test]
#[ignore = "needs bubblewrap; .ci/run runs it"]
fn a_read_only_home_is_read_and_refuses_writes() {
    let (sandbox, output) = used_home();
    let home = sandbox.home().to_str().unwrap().to_owned();
    let run = |argv: &[&str], stdin: &str| run_inside(&sandbox, &["--ro-bind", &home, &home], argv, stdin);
    assert_filters_work(&run, "Read-only");
    assert_readers_work(&run, &output);
    let removers: [&[&str]; 3] = [
        &["jiyi-index", "forget", "An apple cake."],
        &["vctx-page", "outputs", "purge", "--all"],
        &["ctxkit", "stats", "--clear"],
    ];
    for argv in WRITERS.into_iter().chain(removers) {
        assert_refused(&run(argv, "A pear."), "only", "CTXKIT_HOME");
    }
}

#[test]
#[ignore = "needs bubblewrap; .ci/run runs it"]
fn a_full_disk_is_read_and_refuses_writes() {
    let (sandbox, output) = used_home();
    let run = |argv: &[&str], stdin: &str| run_on_small_disk(&sandbox, 0, r#""$@""#, argv, stdin);
    assert_filters_work(&run, "No space");
    assert_readers_work(&run, &output);
    for argv in WRITERS {
        assert_refused(&run(argv, "A pear."), "cannot use", "free some");
    }
    assert_eq!(run(&["vctx-page", "outputs", "purge", "--all"], "").code, 0);
}

#[test]
#[ignore = "needs bubblewrap; .ci/run runs it"]
fn a_disk_that_fills_at_any_point_of_a_dream_loses_no_fact() {
    let (sandbox, _) = used_home();
    for topic in ["one", "two", "three"] {
        sandbox.ok(&["jiyi-index", "add", "--topic", topic, &format!("Topic {topic} matters.")], "");
    }
    let script = "jiyi-index dream > /dev/null; status=$?; jiyi-index show; rm ~/disk/filler;
        jiyi-index dream > /dev/null && jiyi-index show && exit $status";
    let statuses = [0, 1, 2, 3, 4, 5, 16].map(|blocks| {
        let run = run_on_small_disk(&sandbox, blocks * 4096, script, &[], "");
        for fact in ["cake", "jam", "one matters", "two matters", "three matters"] {
            assert_eq!(run.text().matches(fact).count(), 2, "{blocks} blocks: {}{}", run.text(), run.stderr);
        }
        run.code
    });
    assert!(matches!(statuses, [2, .., 0]), "{statuses:?}");
}

#[test]
#[ignore = "needs bubblewrap; .ci/run runs it"]
fn without_a_home_the_filters_work_and_the_stores_ask_for_one() {
    let sandbox = Sandbox::new();
    // A user whom the system does not know, or its record would name a home.
    let nobody = ["--unshare-user", "--uid", "54321", "--unsetenv", "HOME", "--unsetenv", "CTXKIT_HOME"];
    let run = |argv: &[&str], stdin: &str| run_inside(&sandbox, &nobody, argv, stdin);
    assert_filters_work(&run, "CTXKIT_HOME");
    assert_eq!(run(&["rtk-rewrite", "make"], "").text(), "rtk-compress -- make");
    for argv in WRITERS {
        assert_refused(&run(argv, "A pear."), "cannot find a folder", "CTXKIT_HOME");
    }
}
