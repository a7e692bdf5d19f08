//! The database under stress: other processes, kills, damage and other versions.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::client::{Client, files, text};
use crate::support::{Sandbox, fixture};

#[test]
fn opens_format_1() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.home()).unwrap();
    fs::copy(fixture("pages/format-1.db"), sandbox.home().join("pages.db")).unwrap();
    let mut pages = Client::new(&sandbox, &[]);
    assert_eq!(pages.render() + "\n", fs::read_to_string(fixture("pages/format-1.render.json")).unwrap());
    let overview = pages.ok("dashboard", json!({}));
    let figures =
        ["/usage/totals/hit_ratio", "/replacement/policy/mode", "/replacement/state/turns", "/now/generation"];
    assert_eq!(json!(figures.map(|path| overview.pointer(path))), json!([0.75, "turns", 1, 1]));
    let checkpoint = pages.ok("checkpoints", json!({}))[0]["id"].take();
    pages.ok("restore", json!({ "checkpoint_id": checkpoint }));
    assert_eq!(pages.search("8080").len(), 1);
}

#[test]
fn a_newer_foreign_or_damaged_database_is_refused_untouched() {
    type Spoil = fn(&std::path::Path);
    let cases: [(Spoil, &str); 3] = [
        (|path| Connection::open(path).unwrap().execute_batch("PRAGMA user_version = 2").unwrap(), "upgrade ctxkit"),
        (|path| Connection::open(path).unwrap().execute_batch("PRAGMA application_id = 7").unwrap(), "another program"),
        (|path| fs::write(path, "not a database ".repeat(99)).unwrap(), "restore a backup"),
    ];
    for (spoil, remedy) in cases {
        let sandbox = Sandbox::new();
        sandbox.ok(&["vctx-page", "write"], "apple");
        spoil(&sandbox.home().join("pages.db"));
        let before = files(&sandbox.home());
        for args in [&["write"][..], &["search", "apple"], &["render"], &["read", "a"]] {
            let run = sandbox.run(&[&["vctx-page"], args].concat(), "banana");
            assert!(run.code == 2 && run.stderr.contains(remedy) && run.stderr.contains("pages.db"), "{run:?}");
        }
        assert!(files(&sandbox.home()) == before);
    }
}

#[test]
fn thirty_two_processes_lose_nothing_and_one_update_wins() {
    let sandbox = Sandbox::new();
    let at_once = |work: &(dyn Fn(usize) -> bool + Sync)| {
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..32).map(|number| scope.spawn(move || work(number))).collect();
            threads.into_iter().map(|thread| usize::from(thread.join().unwrap())).sum::<usize>()
        })
    };
    let found = at_once(&|number| {
        let mut pages = Client::new(&sandbox, &["--budget", "1000"]);
        let id = pages.write(json!({ "content": format!("note{number}"), "tier": "working" }));
        pages.render().len() <= 1000 && pages.search(&format!("note{number}")) == [id]
    });
    assert_eq!(found, 32);
    let id = sandbox.ok(&["vctx-page", "write"], "contested");
    let update = ["vctx-page", "write", "--page-id", id.trim(), "--expected-version", "1"];
    assert_eq!(at_once(&|_| sandbox.run(&update, "mine").code == 0), 1);
}

#[test]
fn a_kill_at_any_moment_loses_nothing_acknowledged() {
    let sandbox = Sandbox::new();
    let requests = json!({ "operation": "write", "input": { "content": "apple", "tier": "working" } }).to_string()
        + "\n{\"operation\":\"search\",\"input\":{\"query\":\"apple\"}}\n";
    let mut acknowledged = Vec::new();
    for round in 0..12 {
        let mut child = sandbox.command(&["vctx-page"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(requests.repeat(20).as_bytes()).unwrap();
        let mut replies = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut seen: Vec<_> = replies.by_ref().take(1 + round % 4).collect();
        std::thread::sleep(std::time::Duration::from_micros(400 * (round * round) as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        seen.extend(replies);
        let replies = seen.iter().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        acknowledged.extend(replies.filter_map(|reply| reply.pointer("/result/page/id").map(text)));
    }
    let found = crate::client::ids(&Client::new(&sandbox, &[]).ok("search", json!({ "query": "apple", "limit": 100 })));
    assert!(acknowledged.len() >= 12 && acknowledged.iter().all(|id| found.contains(id)));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs bubblewrap; .ci/run runs it"]
fn a_read_only_store_is_read_even_with_a_killed_writers_journal() {
    use crate::client::read_only;

    let sandbox = Sandbox::new();
    let id = sandbox.ok(&["vctx-page", "write", "--tier", "core"], "apple");
    let check = || {
        assert_eq!(read_only(&sandbox, &["vctx-page", "read", id.trim()]).text(), "apple");
        assert!(read_only(&sandbox, &["vctx-page", "render"]).text().contains("apple"));
        assert_eq!(read_only(&sandbox, &["vctx-page", "search", "apple"]).code, 0);
        let refused = read_only(&sandbox, &["vctx-page", "unpin", id.trim()]);
        assert!(refused.code == 2 && refused.stderr.contains("writable"), "{refused:?}");
    };
    check();

    // What the files hold halfway through a transaction is what a kill leaves.
    let db = Connection::open(sandbox.home().join("pages.db")).unwrap();
    db.execute_batch("BEGIN; UPDATE revisions SET content = 'torn'").unwrap();
    db.cache_flush().unwrap();
    let halfway = files(&sandbox.home());
    drop(db);
    assert_eq!(halfway.len(), 2);
    halfway.into_iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
    check();
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs bubblewrap; .ci/run runs it"]
fn a_full_disk_is_named_and_loses_nothing() {
    let sandbox = Sandbox::new();
    let home = sandbox.home();
    let script = "id=$(echo apple | vctx-page write); vctx-page write; vctx-page read $id";
    let small =
        ["bwrap", "--dev-bind", "/", "/", "--size", "300000", "--tmpfs", home.to_str().unwrap(), "sh", "-c", script];
    let run = sandbox.run(&small, "x".repeat(900_000));
    assert!(run.text() == "apple\n" && run.stderr.contains("free some disk space"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn every_file_is_the_owners_alone() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    sandbox.ok(&["vctx-page", "write"], "apple");
    sandbox.ok(&["vctx-page", "search", "apple"], "");
    for (path, _) in files(&sandbox.home()) {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}
