//! `ctxkit import jiyi`

use super::*;

const OBSERVATION: &str = "---\ntype: project\ntopic: ports\ncreated: 2026-04-13T03:27:45.871Z\n---\n\n";

/// A store of the original plugin, in its default place.
fn original(sandbox: &Sandbox, workspace: &str) -> PathBuf {
    let root = sandbox.root().join(".dsh/jiyi");
    let folder = root.join("workspaces").join(workspace);
    write(&root.join("settings.json"), r#"{"enabled":false,"extractPrimary":"a","extractFallbacks":["b"]}"#);
    write(&root.join("global/topics/偏好.md"), "回答要简短。\n");
    write(&folder.join("topics/ports.md"), "# Ports\n\n- 2026-03-01: The port is 8443.\n- Two\n  lines.\n");
    write(&folder.join("observations/_inbox/2026-04-13-03-27-45-aa.md"), format!("{OBSERVATION}We use pnpm.\n"));
    write(&folder.join("observations/_conflicts/bb-2026.md"), format!("{OBSERVATION}The port is 9443, not 8443.\n"));
    root
}

#[test]
fn copies_everything_once_and_leaves_the_original() {
    let sandbox = widget();
    let root = original(&sandbox, "widget-8ac5bc08");
    let before = files(&root);
    let counted = sandbox.ok(&["ctxkit", "import", "jiyi", "--dry-run"], "");
    assert!(!sandbox.home().exists());
    assert_eq!(sandbox.ok(&["ctxkit", "import", "jiyi"], ""), counted);
    assert!(counted.contains("widget-8ac5bc08: topics 1, facts 2, inbox 1, conflicts 1"));
    assert_eq!(index_json(&sandbox, &["search", "pnpm"])["hits"][0]["date"], "2026-04-13");
    let config = fs::read_to_string(sandbox.home().join("config.toml")).unwrap();
    assert!(config.contains("enabled = false") && config.contains(r#"models = ["a", "b"]"#));

    assert_eq!(index_json(&sandbox, &["dream"])["conflicts"], 1);
    assert_eq!(sandbox.ok(&["ctxkit", "import", "jiyi"], ""), "Nothing new.\n");
    assert_eq!(shown(&sandbox), ["Ports: Two", "The port is 9443, not 8443.", "We use pnpm.", "回答要简短。"]);
    assert_eq!(files(&root), before);
}

#[test]
fn a_workspace_under_another_spelling_of_its_remote_stays_attached() {
    let sandbox = Sandbox::new();
    write(&sandbox.project().join(".git/config"), "[remote \"origin\"]\nurl = https://github.com/Acme/Widget\n");
    original(&sandbox, "widget-21815652");
    sandbox.ok(&["ctxkit", "import", "jiyi"], "");
    assert_eq!(found(&sandbox, "pnpm"), ["We use pnpm."]);
}

#[test]
fn a_legacy_folder_moves_only_when_its_repository_is_named() {
    let sandbox = widget();
    original(&sandbox, "widget-b9d71e86");
    sandbox.ok(&["ctxkit", "import", "jiyi"], "");
    assert!(found(&sandbox, "pnpm").is_empty());
    assert!(index(&sandbox, &["status"]).contains("--attach widget-b9d71e86=."));
    sandbox.ok(&["ctxkit", "import", "jiyi", "--attach", "widget-b9d71e86=."], "");
    assert_eq!(index_json(&sandbox, &["search", "--all", "pnpm"])["hits"].as_array().unwrap().len(), 1);
    assert_eq!(found(&sandbox, "pnpm"), ["We use pnpm."]);
}

#[test]
fn damaged_settings_stop_it_before_any_write() {
    let sandbox = widget();
    write(&original(&sandbox, "widget-8ac5bc08").join("settings.json"), "{");
    let run = sandbox.run(&["ctxkit", "import", "jiyi"], "");
    assert!(run.code == 2 && run.stderr.contains("settings.json is damaged"));
    assert!(!sandbox.home().exists());
}

#[test]
fn another_import_adds_what_is_new_and_not_what_was_forgotten() {
    // Under the second id, the folder moves once it is imported.
    for workspace in ["widget-8ac5bc08", "widget-21815652"] {
        let sandbox = Sandbox::new();
        write(&sandbox.project().join(".git/config"), "[remote \"origin\"]\nurl = https://github.com/Acme/Widget\n");
        let topic = original(&sandbox, workspace).join("workspaces").join(workspace).join("topics/ports.md");
        sandbox.ok(&["ctxkit", "import", "jiyi"], "");
        for words in ["pnpm", "8443", "简短"] {
            index(&sandbox, &["forget", "--matching", words]);
        }
        write(&topic, fs::read_to_string(&topic).unwrap() + "- We use pnpm.\n- Added since.\n");
        sandbox.ok(&["ctxkit", "import", "jiyi"], "");
        assert_eq!(shown(&sandbox), ["Ports: Added since.", "Ports: Two"], "{workspace}");
        assert!(traces(&sandbox, "pnpm").is_empty());
    }
}

#[test]
fn reads_the_first_ledger_and_refuses_a_newer_one() {
    let sandbox = widget();
    original(&sandbox, "widget-8ac5bc08");
    let path = sandbox.home().join("memory/imported.json");
    let first = fs::read_to_string(support::fixture("memory/imported-v1.json")).unwrap();
    let newer = first.replace(r#""version":1"#, r#""version":2"#);
    write(&path, &newer);
    let run = sandbox.run(&["ctxkit", "import", "jiyi"], "");
    assert!(run.code == 2 && run.stderr.contains("its version is 2"), "{run:?}");
    assert_eq!((fs::read_to_string(&path).unwrap(), shown(&sandbox).len()), (newer, 0));

    write(&path, first);
    sandbox.ok(&["ctxkit", "import", "jiyi"], "");
    assert_eq!((found(&sandbox, "pnpm").len(), found(&sandbox, "9443").len()), (0, 1));
}

#[test]
fn a_later_version_brings_what_it_would_recall_with_its_switch() {
    let sandbox = widget();
    let folder = sandbox.root().join(".dsh/storages/jiyi-v2");
    write(&folder.join("settings.json"), r#"{"enabled":true,"extraction":{"model":"my-model"}}"#);
    // It stays open, so that its rows are in the write-ahead log alone.
    let database = rusqlite::Connection::open(folder.join("memory.sqlite")).unwrap();
    let sql = fs::read_to_string(support::fixture("memory/jiyi-v2.sql")).unwrap();
    let sql = sql.replace("'PROJECT'", &format!("'{}'", sandbox.project().display()));
    database.execute_batch(&format!("PRAGMA journal_mode = WAL; {sql}")).unwrap();
    let import = || sandbox.run(&["ctxkit", "import", "jiyi"], "");

    assert!(import().text().contains("widget-8ac5bc08: topics 2, facts 2, inbox 0, conflicts 2, archived 2"));
    assert_eq!(shown(&sandbox), ["Tests need DB_PASSWORD=[redacted]", "We use pnpm.", "回答先给结论"]);
    let waiting = sandbox.run(&["jiyi-index", "review", "--json"], "").json_lines();
    assert_eq!(Vec::from_iter(waiting.iter().map(|fact| &fact["reason"])), ["agent", "learned", "learned"]);
    assert!(traces(&sandbox, "hunter2x9").is_empty() && traces(&sandbox, "my-model").len() == 1);
    assert_eq!(index_json(&sandbox, &["status"])["enabled"], true);

    index(&sandbox, &["forget", "We use pnpm."]);
    write(&folder.join("settings.json"), r#"{"enabled":false}"#);
    let again = import();
    assert!(again.text() == "Nothing new.\n" && again.stderr.contains("memory.enabled = false"), "{again:?}");
    database.execute_batch("PRAGMA user_version = 5").unwrap();
    assert!(import().stderr.contains("upgrade ctxkit"));
}
