//! `ctxkit migrate`. That the Harness heeds its rows is tested in `tests/dsh/migrate.test.mjs`.

use std::fs;

use crate::doctor::complaints;
use crate::dsh::{DESKTOP_PATCH, PATCH, read, tree, write};
use crate::support::{Sandbox, fixture};

const MIGRATE: &[&str] = &["ctxkit", "migrate"];
const UNDO: &[&str] = &["ctxkit", "migrate", "--undo"];
const ROWS: &str = "\
# my plugins
- insert:
    - id: jiyi
      name: ../../plugins/jiyi/lib/index.js
    - id: mine
      name: ./mine.js
- id: dsh-virtual-context
  config:
    budget: 20000 # roomy
    ui: {defaultEnabled: true}
";

fn write_database(sandbox: &Sandbox, name: &str) {
    let database = rusqlite::Connection::open(write(sandbox, name, "")).unwrap();
    database.execute_batch(&fs::read_to_string(fixture("pages/vcontext.sql")).unwrap()).unwrap();
    database.execute_batch("DROP TABLE vc_files").unwrap();
}

fn vcontext_database(sandbox: &Sandbox) -> rusqlite::Connection {
    rusqlite::Connection::open(sandbox.root().join(".dsh/dsh-vcontext/context.db")).unwrap()
}

/// jiyi as a row, the other two as bundles.
fn user_of_all_three() -> Sandbox {
    let sandbox = Sandbox::new();
    write(&sandbox, DESKTOP_PATCH, ROWS);
    let bundles = r#"{"dsh":{"profile":{"bundles":["base","dsh-virtual-context","dsh-rtk-optimizer"]}}}"#;
    write(&sandbox, ".dsh/profiles/desktop/package.json", bundles);
    write(&sandbox, ".dsh/jiyi/global/topics/style.md", "# Style\n\n- Indent with tabs.\n");
    write(&sandbox, ".dsh/jiyi/settings.json", r#"{"enabled":true,"extractPrimary":"my-model"}"#);
    write_database(&sandbox, ".dsh/dsh-vcontext/context.db");
    sandbox
}

fn page_count(sandbox: &Sandbox) -> String {
    let findings = sandbox.run(&["ctxkit", "doctor", "--json"], "").json_lines();
    findings.iter().find(|finding| finding["check"] == "pages").unwrap()["message"].as_str().unwrap().into()
}

#[test]
fn moves_everything_over_and_back() {
    let sandbox = user_of_all_three();
    let before = tree(&sandbox.root().join(".dsh"));
    let report = sandbox.ok(MIGRATE, "");
    for name in ["jiyi", "dsh-vcontext", "dsh-rtk-optimizer"] {
        assert!(report.contains(&format!("{name}: off in ")), "{report}");
    }
    assert_eq!(complaints(&sandbox), "");
    assert!(sandbox.ok(&["ctxkit", "doctor"], "").contains("wired in "));
    assert!(read(&sandbox, DESKTOP_PATCH).starts_with(ROWS) && !sandbox.root().join(PATCH).exists());
    assert_ne!(page_count(&sandbox), "0 page(s)");
    assert!(sandbox.ok(&["jiyi-index", "search", "tabs"], "").contains("Indent with tabs."));
    let config = read(&sandbox, "home/config.toml");
    assert!(["budget = 20000", "panel = true", "my-model"].iter().all(|line| config.contains(line)), "{config}");

    sandbox.ok(UNDO, "");
    assert!(tree(&sandbox.root().join(".dsh")) == before);
    assert!(sandbox.ok(&["jiyi-index", "search", "tabs"], "").contains("Indent with tabs."));
    assert_eq!(sandbox.run(UNDO, "").code, 1);
}

#[test]
fn a_second_run_brings_only_what_is_new() {
    let sandbox = user_of_all_three();
    sandbox.ok(MIGRATE, "");
    let (patch, pages) = (read(&sandbox, DESKTOP_PATCH), page_count(&sandbox));
    write(&sandbox, ".dsh/jiyi/global/topics/ports.md", "# Ports\n\n- The gateway listens on 8443.\n");
    sandbox.ok(MIGRATE, "");
    assert_eq!((read(&sandbox, DESKTOP_PATCH), page_count(&sandbox)), (patch, pages));
    assert!(sandbox.ok(&["jiyi-index", "search", "gateway"], "").contains("8443"));
}

#[test]
fn a_dry_run_reports_and_changes_nothing() {
    let sandbox = user_of_all_three();
    for (command, words) in [(MIGRATE, "pages.budget = 20000"), (UNDO, "jiyi: on in ")] {
        let before = tree(sandbox.root());
        let report = sandbox.ok(&[command, &["--dry-run"]].concat(), "");
        assert!(report.contains(words) && report.contains("would write"), "{report}");
        assert!(tree(sandbox.root()) == before);
        sandbox.ok(command, "");
    }
}

#[test]
fn a_store_that_cannot_be_read_leaves_the_originals_on() {
    for broken in [".dsh/dsh-vcontext/context.db", ".dsh/jiyi/settings.json"] {
        let sandbox = user_of_all_three();
        write(&sandbox, broken, "this is rubbish, and long enough to be taken for a header");
        let run = sandbox.run(MIGRATE, "");
        assert!(run.code == 2 && run.stderr.contains(broken.rsplit('/').next().unwrap()), "{}", run.stderr);
        assert_eq!(read(&sandbox, DESKTOP_PATCH), ROWS);
    }
}

#[test]
fn follows_a_database_that_was_moved() {
    for command in [MIGRATE, &["ctxkit", "import", "vcontext"]] {
        let sandbox = Sandbox::new();
        write_database(&sandbox, "elsewhere/pages.db");
        let config = serde_json::json!({ "dbPath": sandbox.root().join("elsewhere/pages.db") });
        write(&sandbox, PATCH, format!("- insert: [{{id: cache, name: dsh-virtual-context, config: {config}}}]\n"));
        sandbox.ok(command, "");
        assert_ne!(page_count(&sandbox), "0 page(s)");
    }
}

#[test]
fn undo_leaves_off_what_the_user_had_switched_off() {
    let sandbox = user_of_all_three();
    let rows = format!("{ROWS}- {{id: jiyi, disabled: true}}\n");
    write(&sandbox, DESKTOP_PATCH, &rows);
    assert!(!sandbox.ok(MIGRATE, "").contains("jiyi: off"));
    sandbox.ok(UNDO, "");
    assert_eq!(read(&sandbox, DESKTOP_PATCH), rows);
}

#[test]
fn an_original_that_the_home_switches_on_is_switched_off_there() {
    let sandbox = user_of_all_three();
    write(&sandbox, PATCH, "- {id: jiyi, disabled: false}\n");
    sandbox.ok(MIGRATE, "");
    assert_eq!(complaints(&sandbox), "");
}

#[test]
fn with_nothing_to_move_nothing_is_installed() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(MIGRATE, "");
    assert!(run.code == 1 && run.stderr.contains("found none of the three plugins"), "{}", run.stderr);
    assert!(!sandbox.root().join(".dsh").exists());
}

#[test]
fn the_report_leads_with_the_outcome_and_a_second_run_has_nothing_new() {
    let sandbox = user_of_all_three();
    let report = sandbox.ok(MIGRATE, "");
    assert!(report.starts_with("Moved over. Restart") && report.contains("jiyi: global: 1 fact(s)"), "{report}");
    assert_eq!(sandbox.ok(MIGRATE, ""), "Moved over already, and there is nothing new.\n");
    assert_eq!(sandbox.ok(&["ctxkit", "import", "vcontext"], ""), "Nothing new.\n");
}

#[test]
fn brings_the_tool_results_of_a_later_vcontext_once() {
    let sandbox = user_of_all_three();
    let database = vcontext_database(&sandbox);
    let tables = r#"
        CREATE TABLE vcr_schema AS SELECT 1 AS version;
        CREATE TABLE vc_sessions AS SELECT 's' AS session_id, 'p' AS project_id;
        CREATE TABLE vc_projects(project_id, root_path);
        CREATE TABLE vc_objects AS SELECT 'sha256:0' AS content_hash, '{"message":{"content":[{"text":"The zeppelin log"}]}}' AS content;
        CREATE TABLE vcr_results AS SELECT 's' AS session_id, 'r1' AS result_id, 'read' AS tool_name, 'sha256:0' AS content_hash, 1780000000.5 AS created_at;"#;
    database.execute_batch(tables).unwrap();
    database.execute("INSERT INTO vc_projects VALUES ('p', ?)", [sandbox.project().to_str()]).unwrap();
    let report = sandbox.ok(MIGRATE, "");
    assert!(report.starts_with("Moved over. ") && report.contains("1 tool result(s)"), "{report}");
    assert!(sandbox.ok(&["ctxkit", "search", "zeppelin"], "").contains("vctx://result/r1"));
    assert_eq!(sandbox.ok(&["ctxkit", "import", "vcontext"], ""), "Nothing new.\n");
}

#[test]
fn no_plugin_is_switched_off_while_data_stays_behind_unless_the_user_says_so() {
    let damages: [fn(&Sandbox); 3] = [
        |sandbox| vcontext_database(sandbox).execute_batch("CREATE TABLE vct_tasks AS SELECT 'a task' AS ref").unwrap(),
        |sandbox| drop(write(sandbox, ".dsh/storages/jiyi/unknown.json", "{}")),
        |sandbox| drop(write(sandbox, PATCH, "- {id: jiyi, config: {dataDir: absent}}\n")),
    ];
    for damage in damages {
        let sandbox = user_of_all_three();
        damage(&sandbox);
        let run = sandbox.run(MIGRATE, "");
        assert!(run.code == 2 && run.text().starts_with("Not moved over") && run.stderr.contains("--force"), "{run:?}");
        assert_eq!(read(&sandbox, DESKTOP_PATCH), ROWS);
        let report = sandbox.ok(&["ctxkit", "migrate", "--force"], "");
        assert!(report.starts_with("Moved over in part") && report.contains("jiyi: off in "), "{report}");
    }
}

#[test]
fn brings_the_database_of_a_later_jiyi_and_not_the_folder_that_it_left() {
    let sandbox = user_of_all_three();
    let database = rusqlite::Connection::open(write(&sandbox, ".dsh/storages/jiyi-v2/memory.sqlite", "")).unwrap();
    let sql = fs::read_to_string(fixture("memory/jiyi-v2.sql")).unwrap();
    database.execute_batch(&sql.replace("'PROJECT'", &format!("'{}'", sandbox.project().display()))).unwrap();
    assert!(sandbox.ok(MIGRATE, "").starts_with("Moved over. "));
    let shown = sandbox.ok(&["jiyi-index", "show"], "");
    assert!(shown.contains("We use pnpm.") && !shown.contains("tabs"), "{shown}");
}

#[test]
fn warns_of_a_workspace_that_no_project_will_find() {
    let sandbox = Sandbox::new();
    write(&sandbox, "widget/.git/config", "[remote \"origin\"]\nurl = git@github.com:acme/widget.git\n");
    let project = sandbox.root().join("widget");
    let header = serde_json::json!({ "type": "session", "id": "s", "createdAt": 1, "cwd": project });
    write(&sandbox, ".dsh/sessions/widget/s/session.v4.jsonl", format!("{header}\n"));
    // Today's id of that repository, the one that an early jiyi gave it, and some other project's.
    for id in ["widget-8ac5bc08", "widget-b9d71e86", "gadget-00000000"] {
        write(&sandbox, &format!(".dsh/jiyi/workspaces/{id}/topics/notes.md"), format!("# Notes\n\n- It is {id}.\n"));
    }
    let report = sandbox.ok(MIGRATE, "");
    let hints: Vec<_> = report.lines().filter(|line| line.starts_with("hint: ctxkit import jiyi --attach")).collect();
    assert_eq!(hints.len(), 2, "{report}");
    assert!(hints[0].contains("gadget-00000000=PROJECT_FOLDER"), "{report}");
    assert!(hints[1].contains(&format!("widget-b9d71e86={}", project.display())), "{report}");
}

#[test]
fn undo_unplugs_ctxkit_where_no_plugin_was_on_and_speaks_of_the_stubs() {
    let sandbox = Sandbox::new();
    write(&sandbox, ".dsh/jiyi/global/topics/style.md", "# Style\n\n- Indent with tabs.\n");
    sandbox.ok(MIGRATE, "");
    assert!(read(&sandbox, PATCH).contains("ctxkit"));
    let report = sandbox.ok(UNDO, "");
    assert!(report.contains("stubs") && report.contains("vctx-page read"), "{report}");
    assert!(!fs::read_to_string(sandbox.root().join(PATCH)).unwrap_or_default().contains("ctxkit"));
}

#[test]
fn install_refuses_beside_a_plugin_that_is_on() {
    let sandbox = user_of_all_three();
    let before = tree(&sandbox.root().join(".dsh"));
    for profile in [&[][..], &["--profile", "desktop"]] {
        let run = sandbox.run(&[&["ctxkit", "install", "dsh"], profile].concat(), "");
        assert!(
            run.code == 2 && run.stderr.contains("ctxkit migrate") && run.stderr.contains("jiyi"),
            "{}",
            run.stderr
        );
        assert!(tree(&sandbox.root().join(".dsh")) == before);
    }
    sandbox.ok(&["ctxkit", "install", "dsh", "--profile", "web"], "");
    sandbox.ok(MIGRATE, "");
    sandbox.ok(&["ctxkit", "install", "dsh"], "");
}

#[test]
fn uninstall_says_which_plugins_stay_off_and_undo_still_brings_them_back() {
    let sandbox = user_of_all_three();
    sandbox.ok(MIGRATE, "");
    let run = sandbox.run(&["ctxkit", "uninstall", "dsh"], "");
    assert!(run.code == 0 && run.stderr.contains("jiyi") && run.stderr.contains("migrate --undo"), "{}", run.stderr);
    sandbox.ok(UNDO, "");
    assert_eq!(read(&sandbox, DESKTOP_PATCH), ROWS);
}
