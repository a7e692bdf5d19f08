//! What narrows a search, and the lists that need no query.

use std::fs;

use serde_json::json;

use crate::log::{Log, hits, passages, run, sessions};
use crate::support::Sandbox;

#[test]
fn each_speaker_can_be_searched_alone() {
    let sandbox = Sandbox::new();
    Log::new(&sandbox, "s")
        .user("quokka asked")
        .reply("quokka answered")
        .bash("feed quokka", "quokka printed")
        .edit("a.rs", "quokka edited")
        .call("Bash", json!({ "command": "make" }), "quokka failed", true)
        .save();
    sandbox.ok(&["vctx-page", "write"], "quokka noted");
    for (speaker, words) in [
        ("prompt", "asked"),
        ("reply", "answered"),
        ("command", "feed"),
        ("result", "printed"),
        ("edit", "edited"),
        ("failure", "failed"),
    ] {
        let [hit] = &hits(&sandbox, &["quokka", "--in", speaker])[..] else { panic!("not one hit in {speaker}") };
        let [passage] = &passages(hit)[..] else { panic!("not one passage: {hit}") };
        assert!(passage.starts_with(speaker) && passage.contains(words), "{passage}");
    }
    assert_eq!(passages(&hits(&sandbox, &["quokka", "--in", "prompt,reply"])[0]).len(), 2);
    assert_eq!(passages(&hits(&sandbox, &["--in", "command"])[0]), ["command: make", "command: feed quokka"]);
}

#[test]
fn a_period_applies_to_each_passage_and_counts_its_last_day_in_full() {
    let sandbox = Sandbox::new();
    let log = Log::new(&sandbox, "s").user("Go.").reply("quokka one");
    log.on_day(5).reply("quokka five").on_day(9).reply("quokka nine").save();
    let found = hits(&sandbox, &["quokka", "--since", "2026-03-02", "--until", "2026-03-05"]);
    assert_eq!(passages(&found[0]), ["reply: quokka five"]);
    assert!(hits(&sandbox, &["quokka", "--until", "2026-02-28"]).is_empty());
}

#[test]
fn a_session_has_its_conversation_notes_and_outputs() {
    let sandbox = Sandbox::new();
    let mut ids = Vec::new();
    for session in ["first", "second"] {
        ids.push(Log::new(&sandbox, session).user(&format!("quokka {session}")).save());
        sandbox.ok(&["vctx-page", "write", "--session", session], format!("quokka {session}"));
        let log = format!("{}quokka {session}\n", "step done\n".repeat(900));
        sandbox.ok(&["rtk-compress", "--budget", "2000", "--session", session], log);
    }
    for name in ["first", &ids[0], &ids[0][..8]] {
        let found = hits(&sandbox, &["quokka", "--session", name]);
        assert_eq!(found.len(), 3, "{name}");
        assert!(found.iter().all(|hit| hit["lines"][0]["text"] == "quokka first"), "{found:?}");
    }
    assert!(run(&sandbox, &["quokka", "--session", "third"]).stderr.contains("no conversation \"third\""));
}

#[test]
fn filters_apply_before_the_best_are_picked() {
    let sandbox = Sandbox::new();
    let long = format!("{} and the gateway", "many other words ".repeat(20));
    Log::new(&sandbox, "mine").user("Go.").reply(&long).save();
    sandbox.ok(&["vctx-page", "write", "--session", "mine"], &long);
    let mut loud = Log::new(&sandbox, "loud").at("billing").on_day(9).user("Go.");
    for number in 0..600 {
        loud = loud.reply(&format!("gateway gateway {number}"));
    }
    loud.save();
    let write = |number| json!({ "operation": "write", "input": { "content": format!("gateway gateway {number}") } });
    let mut notes = sandbox.command(&["vctx-page", "--session", "loud"]);
    notes.current_dir(&loud.cwd);
    assert_eq!(
        crate::support::Run::of(notes, String::from_iter((0..110).map(|it| format!("{}\n", write(it))))).code,
        0
    );

    let found = hits(&sandbox, &["gateway"]);
    assert_eq!(found.iter().take_while(|hit| hit["this_project"] == true).count(), 2);
    assert_eq!(hits(&sandbox, &["gateway", "--project", "."]).len(), 2);
    assert_eq!(sessions(&sandbox, &["gateway", "--project", "../billing", "-k", "conversation"]), ["loud"]);
    assert_eq!(sessions(&sandbox, &["gateway", "--until", "2026-03-02", "-n", "1"]), ["mine"]);
}

#[test]
fn a_file_gives_the_sessions_that_edited_it_newest_first_with_their_requests() {
    let sandbox = Sandbox::new();
    let project = sandbox.project();
    sandbox.ok(&["git", "init", "-q"], "");
    fs::create_dir(project.join("src")).unwrap();
    fs::write(project.join("src/导出.rs"), "").unwrap();
    Log::new(&sandbox, "old").user("Make the export stream its rows.").edit("src/导出.rs", "stream()").save();
    let new = Log::new(&sandbox, "new").on_day(4).user("Hello.").user("Should the export retry after a timeout?");
    new.user("Yes.").edit("src/导出.rs", "retry()").edit("src/导出.rs", "retry(3)").user("Thanks.").save();
    Log::new(&sandbox, "namesake").on_day(3).user("Document it.").edit("docs/src/导出.rs", "text").save();
    let failing = json!({ "file_path": project.join("src/导出.rs"), "old_string": "a", "new_string": "b" });
    Log::new(&sandbox, "none").user("Try.").read("src/导出.rs", "a").call("Edit", failing, "No match.", true).save();

    for name in ["src/导出.rs", "./src/../src/导出.rs", project.join("src/导出.rs").to_str().unwrap()] {
        assert_eq!(sessions(&sandbox, &["--file", name]), ["new", "old"], "{name}");
    }
    assert_eq!(sessions(&sandbox, &["--file", "导出.rs"]), ["new", "namesake", "old"]);
    assert_eq!(sessions(&sandbox, &["--file", "src/导出.rs", "rows"]), ["old"]);
    let newest = &hits(&sandbox, &["--file", "src/导出.rs"])[0];
    let shown = passages(newest);
    assert_eq!(shown[..2], ["prompt: Should the export retry after a timeout?", "prompt: Yes."]);
    assert!(shown[2].contains("retry(3)") && newest["count"] == 2, "{newest}");
    assert_eq!(run(&sandbox, &["--file", "出.rs"]).code, 1);
}

#[test]
fn no_query_lists_the_latest_conversations_with_this_projects_first() {
    let sandbox = Sandbox::new();
    Log::new(&sandbox, "old").user("One.").save();
    Log::new(&sandbox, "new").on_day(2).user("Two.").save();
    Log::new(&sandbox, "elsewhere").at("billing").on_day(3).user("Three.").save();
    assert_eq!(sessions(&sandbox, &[]), ["new", "old", "elsewhere"]);
    assert_eq!(sessions(&sandbox, &["--since", "2026-03-02", "--project", "."]), ["new"]);
    assert!(!sandbox.home().join("index").exists());
}

#[test]
fn filters_that_nothing_can_pass_are_an_error() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        (&["a", "--in", "user"][..], "prompt"),
        (&["a", "--in", "prompt", "--kind", "memory"], "only conversations"),
        (&["a", "--since", "2026-03-02", "--until", "2026-03-01"], "is after"),
        (&["a", "--until", "soon"], "7d"),
        (&["--file", " "], "empty"),
    ] {
        let run = run(&sandbox, args);
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
    }
}
