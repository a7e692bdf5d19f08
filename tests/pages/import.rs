//! `ctxkit import vcontext`

use std::fs;
use std::path::PathBuf;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::client::{Client, files};
use crate::support::{Sandbox, fixture};

const FIRST: &str = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa";

fn folder(sandbox: &Sandbox) -> PathBuf {
    sandbox.root().join(".dsh/dsh-vcontext")
}

/// The original's database where it keeps it. While the connection lives, all its rows are in the `-wal` file.
fn original(sandbox: &Sandbox) -> Connection {
    fs::create_dir_all(folder(sandbox)).unwrap();
    let db = Connection::open(folder(sandbox).join("context.db")).unwrap();
    db.pragma_update(None, "journal_mode", "wal").unwrap();
    db.execute_batch(&fs::read_to_string(fixture("pages/vcontext.sql")).unwrap()).unwrap();
    db
}

fn import(sandbox: &Sandbox, args: &[&str]) -> Value {
    serde_json::from_str(&sandbox.ok(&[&["ctxkit", "import", "vcontext", "--json"], args].concat(), "")).unwrap()
}

fn revise(db: &Connection, version: u32) {
    let insert = "INSERT INTO revisions VALUES (?1, ?2, '{\"content\":\"newer there\"}', '[]', 1700000009.0 + ?2)";
    db.execute(insert, (FIRST, version)).unwrap();
    db.execute("UPDATE pages SET version = ?2 WHERE id = ?1", (FIRST, version)).unwrap();
}

#[test]
fn brings_everything_over_and_leaves_the_original_as_it_is() {
    let sandbox = Sandbox::new();
    let _running = original(&sandbox);
    let before = files(&folder(&sandbox));
    let report = json!({
        "sessions": 2, "pages": 3, "revisions": 4, "checkpoints": 1, "policies": 1, "unchanged_pages": 0,
        "tool_results": 0,
        "skipped": ["table vc_files (1 rows): it holds no pages"],
    });
    assert_eq!(import(&sandbox, &["--dry-run"]), report);
    assert!(!sandbox.home().exists());
    assert_eq!(import(&sandbox, &[]), report);
    assert!(files(&folder(&sandbox)) == before);

    let mut pages = Client::new(&sandbox, &["--session", "s1"]);
    let row = format!(r#"{{"content":"8443\u0000","id":"{FIRST}","importance":1.0,"links":["{}"],"#, "b".repeat(32))
        + r#""source":"","summary":"","tags":["api"],"tier":"core","title":"端口","version":2}"#;
    assert_eq!(pages.render(), format!(r#"{{"format":"vcontext-data-v1","pages":[{row}]}}"#));
    assert_eq!(pages.ok("history", json!({ "page_id": FIRST }))[0]["created"], 1_700_000_000.25);
    assert_eq!(pages.search("lexer"), ["b".repeat(32)]);
    assert_eq!(pages.ok("session_state", json!({}))["params"], json!({ "compact": true }));
    assert_eq!(pages.ok("policy_tick", json!({ "turn_id": "14" }))["turns"], 2);
    let overview = pages.ok("dashboard", json!({}));
    let figures =
        ["/usage/totals/hit_ratio", "/replacement/policy/every_n", "/residency/0/title", "/renders/0/text_bytes"];
    assert_eq!(json!(figures.map(|path| overview.pointer(path))), json!([0.75, 4, "端口", 210]));
    pages.ok("restore", json!({ "checkpoint_id": "dddd" }));
    assert_eq!(pages.read(FIRST)["content"], "8080");
    assert_eq!(Client::new(&sandbox, &["--session", "plain"]).rendered(), ["c".repeat(32)]);
}

#[test]
fn a_second_run_adds_only_what_is_new_and_undoes_nothing() {
    let sandbox = Sandbox::new();
    let db = original(&sandbox);
    import(&sandbox, &[]);
    let before = files(&sandbox.home());
    assert_eq!(import(&sandbox, &[])["unchanged_pages"], 3);
    revise(&db, 3);
    assert_eq!(import(&sandbox, &["--dry-run"])["revisions"], 1);
    assert!(files(&sandbox.home()) == before);
    import(&sandbox, &[]);
    let mut pages = Client::new(&sandbox, &["--session", "s1"]);
    assert_eq!(pages.read(FIRST)["content"], "newer there");

    pages.write(json!({ "page_id": FIRST, "expected_version": 3, "content": "newer here" }));
    pages.ok("delete", json!({ "page_id": "bbbb" }));
    pages.ok("delete", json!({ "checkpoint_id": "dddd" }));
    revise(&db, 4);
    let skipped = import(&sandbox, &[])["skipped"].to_string();
    assert!(skipped.contains("changed both here and there") && skipped.contains("deleted here"), "{skipped}");
    assert_eq!(json!([pages.read(FIRST)["content"], pages.ok("list", json!({}))["total"]]), json!(["newer here", 1]));
    assert_eq!(pages.ok("checkpoints", json!({})), json!([]));
    assert_eq!(pages.ok("usage", json!({}))["totals"]["calls"], 1);
}

#[test]
fn reads_schema_1_and_reports_rows_that_it_cannot() {
    let sandbox = Sandbox::new();
    let db = original(&sandbox);
    let later =
        "residency_events prefix_events usage_events session_settings replacement_policies replacement_state vc_files";
    later.split(' ').for_each(|table| db.execute_batch(&format!("DROP TABLE {table}")).unwrap());
    db.execute_batch("ALTER TABLE pages DROP seq; ALTER TABLE pages DROP outline; UPDATE metadata SET value = '1'")
        .unwrap();
    db.execute_batch("UPDATE revisions SET data = '{' WHERE id LIKE 'c%'").unwrap();
    drop(db);
    let report = import(&sandbox, &[folder(&sandbox).to_str().unwrap()]);
    assert_eq!(report["pages"], 2);
    assert_eq!(report["skipped"][1], format!("note {}: its current revision cannot be read", "c".repeat(32)));
    assert_eq!(Client::new(&sandbox, &["--session", "s1"]).ok("list", json!({}))["pages"][0]["seq"], 2);
    assert_eq!(files(&folder(&sandbox)).len(), 1);
}

#[test]
fn refuses_a_newer_schema_and_what_is_no_such_database() {
    let sandbox = Sandbox::new();
    original(&sandbox).execute_batch("UPDATE metadata SET value = '10'").unwrap();
    fs::write(sandbox.project().join("notes.txt"), "text ".repeat(99)).unwrap();
    fs::write(sandbox.project().join("empty.db"), "").unwrap();
    let cases = [
        (&[][..], "schema 10"),
        (&["notes.txt"], "not a database"),
        (&["empty.db"], "no table"),
        (&["absent"], "absent"),
    ];
    for (args, cause) in cases {
        let run = sandbox.run(&[&["ctxkit", "import", "vcontext"], args].concat(), "");
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
    }
    assert!(!sandbox.home().exists());
}
