//! What Claude Code's hooks save, and tell the model. The real clients are in `tests/hosts` and `tests/dsh`.

use std::fs;

use serde_json::{Value, json};

use crate::log::{Log, hook, is_on_disk, prompt, sessions, stop};
use crate::support::Sandbox;

fn start(source: &str) -> Value {
    json!({ "hook_event_name": "SessionStart", "source": source })
}

fn before_compaction() -> Value {
    json!({ "hook_event_name": "PreCompact", "trigger": "auto" })
}

#[test]
fn after_a_compaction_the_model_is_told_where_the_rest_is() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("Why does it hang?").bash("ls", "queue.py").bash("make test", "ok").edit("queue.py", "a", "b");
    log.call("Bash", json!({ "command": "make docs" })).failure("Exit code 2");
    log.assistant("The zeppelin queue holds a lock.").hook(before_compaction());
    fs::remove_file(&log.path).unwrap();
    let note = log.hook(start("compact"));
    let id = sessions(&sandbox)[0]["conversation"].as_str().unwrap().to_owned();
    assert!(note.contains(&format!("vctx-page read {id}")) && note.contains("ctxkit_search"), "{note}");
    assert!(
        note.contains(r"Commands that worked:\n$ make test\nFiles changed") && note.contains("- queue.py"),
        "{note}"
    );
    assert!(sandbox.ok(&["vctx-page", "read", &id], "").contains("zeppelin"));
}

#[test]
fn a_new_session_hears_of_earlier_conversations_only_where_its_project_has_some() {
    let sandbox = Sandbox::new();
    let is_told = |event: String| hook(&sandbox, event).contains("Earlier conversations");
    let mut first = Log::new(&sandbox, "first");
    let second = Log::new(&sandbox, "second");
    assert!(!is_told(first.event(start("startup"))) && !is_told(second.event(start("startup"))));
    first.user("Hello.").hook(json!({ "hook_event_name": "SessionEnd" }));
    assert!(is_told(second.event(start("startup"))));
    let mut elsewhere: Value = serde_json::from_str(&second.event(start("startup"))).unwrap();
    elsewhere["cwd"] = json!(sandbox.root());
    assert!(!is_told(elsewhere.to_string()));
}

#[test]
fn the_list_has_a_session_from_its_first_prompt_on_beside_those_that_only_have_pages() {
    let sandbox = Sandbox::new();
    for session in ["by-hand", "s"] {
        sandbox.ok(&["vctx-page", "write", "--session", session], "A note.");
    }
    for prompt in ["Fix the\nexport. <private>badger</private>", "And the import."] {
        Log::new(&sandbox, "s").hook(json!({ "hook_event_name": "UserPromptSubmit", "prompt": prompt }));
    }
    let listed = sessions(&sandbox);
    let rows: Vec<_> = listed.iter().map(|row| json!([row["host"], row["title"], row["pages"]])).collect();
    assert_eq!(rows, [json!(["claude", "Fix the export. [private]", 1]), json!([null, "", 1])]);
}

#[test]
fn what_was_said_while_saving_was_off_is_never_saved() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("The wombat is red.").hook(before_compaction());
    sandbox.write_config("[conversations]\nenabled = false\n");
    log.user("The quokka is blue.").hook(before_compaction());
    assert!(!log.hook(start("compact")).contains("vctx-page read t"));
    sandbox.write_config("");
    let text = log.user("The emu is green.").text();
    assert!(text.contains("wombat") && text.contains("emu") && !is_on_disk(&sandbox, "quokka"), "{text}");
}

#[test]
fn a_session_gets_no_title_while_conversations_are_off() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[conversations]\nenabled = false\n[memory]\nenabled = false\n");
    let mut log = Log::new(&sandbox, "s");
    log.user("The quokka is blue.").hook(json!({ "hook_event_name": "UserPromptSubmit", "prompt": "quokka" }));
    log.hook(before_compaction());
    assert!(sessions(&sandbox).len() == 1 && !is_on_disk(&sandbox, "quokka"));
}

#[test]
fn the_variable_and_a_project_s_switch_leave_no_trace_of_a_session() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("The quokka is blue.");
    let events =
        [start("startup"), json!({ "hook_event_name": "UserPromptSubmit", "prompt": "quokka" }), before_compaction()];
    for event in &events {
        sandbox.ok(&["env", "CTXKIT=off", "ctxkit", "hook", "claude"], log.event(event.clone()));
    }
    sandbox.ok(&["jiyi-index", "workspace", "off"], "");
    for event in events {
        log.hook(event);
    }
    assert!(sessions(&sandbox).is_empty() && !is_on_disk(&sandbox, "quokka"));
}

#[test]
fn no_resume_fork_or_import_saves_what_was_said_under_the_variable() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("The quokka is blue.").assistant("A blue quokka.");
    sandbox.ok(&["env", "CTXKIT=off", "ctxkit", "hook", "claude"], log.event(stop()));
    assert!(log.fork("fork").user("The wombat is red.").text().contains("wombat"));
    log.user("The emu is green.").hook(stop());
    let text = log.text();
    assert!(text.contains("while saving was off") && text.contains("emu") && !is_on_disk(&sandbox, "quokka"), "{text}");
}

#[test]
fn nor_what_was_said_in_a_turn_whose_host_was_killed() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("The wombat is red.").hook(stop());
    sandbox.ok(&["env", "CTXKIT=off", "ctxkit", "hook", "claude"], log.event(prompt("The quokka is blue.")));
    log.user("The quokka is blue.").bash("ls", "quokka.txt").import();
    log.hook(start("resume"));
    log.hook(prompt("The emu is green."));
    log.user("The emu is green.").hook(stop());
    assert!(log.text().contains("emu") && !is_on_disk(&sandbox, "quokka"));
}
