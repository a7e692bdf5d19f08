//! Typos, phrases and ids.

use crate::log::{Log, hits, passages, run, sessions};
use crate::support::Sandbox;

#[test]
fn a_typo_is_forgiven_and_the_mended_query_is_named() {
    let sandbox = Sandbox::new();
    Log::new(&sandbox, "s").user("The configuration of handleSessionStart broke the checkpoint test.").save();
    for (typed, meant) in [
        ("chekcpoint", "checkpoint"),
        ("checkpont test", "checkpoint test"),
        ("checkpoiint", "checkpoint"),
        ("configuretion", "configuration"),
        ("tset", "test"),
        ("handleSesionStart", "handleSessionStart"),
        ("修复chekcpoint", "修复checkpoint"),
    ] {
        let run = run(&sandbox, &[typed]);
        assert_eq!((run.code, run.stderr), (0, format!("ctxkit: searched for: {meant}\n")));
    }
    for (query, code) in [("checkpoint", 0), ("checkp", 0), ("best", 1), ("elephant", 1)] {
        let run = run(&sandbox, &[query]);
        assert!(run.code == code && !run.stderr.contains("searched for"), "{query}: {run:?}");
    }
}

#[test]
fn a_word_that_one_kind_has_is_no_typo_in_another() {
    let sandbox = Sandbox::new();
    Log::new(&sandbox, "s").user("The button is blue.").save();
    sandbox.ok(&["jiyi-index", "add", "The team uses bottom margins."], "");
    sandbox.ok(&["vctx-page", "write"], "Order more butter.");
    for word in ["button", "bottom", "butter"] {
        assert_eq!(hits(&sandbox, &[word]).len(), 1, "{word}");
    }
    assert_eq!(hits(&sandbox, &["margnis"])[0]["kind"], "memory");
    assert!(sandbox.run(&["jiyi-index", "search", "margnis"], "").stderr.contains("searched for: margins"));
}

#[test]
fn a_phrase_must_match_as_written() {
    let sandbox = Sandbox::new();
    Log::new(&sandbox, "exact").user("Go.").read("a.log", "Connection reset by peer\n连接池已满").save();
    Log::new(&sandbox, "words").user("The peer reset the connection by mistake. 连接已满，连接池已空，池已满。").save();
    for query in ["\"connection reset by peer\"", "“连接池已满”", "mistake \"reset by peer\""] {
        assert_eq!(sessions(&sandbox, &[query]), ["exact"], "{query}");
    }
    let run = run(&sandbox, &["--json", "\"peer connection reset\""]);
    assert_eq!(run.json_lines().len(), 2);
    assert!(run.stderr.contains("nothing has the exact phrase"), "{run:?}");
}

#[test]
fn a_phrase_is_found_wherever_the_text_was_cut_into_passages() {
    let sandbox = Sandbox::new();
    let words = Vec::from_iter((0..160).map(|number| format!("w{number}x")));
    Log::new(&sandbox, "s").user("Go.").reply(&words.join(" ")).save();
    for phrase in words.windows(20).step_by(15).map(|some| some.join(" ")) {
        let run = run(&sandbox, &[&format!("\"{phrase}\"")]);
        assert_eq!((run.code, &*run.stderr), (0, ""), "{phrase}");
    }
}

#[test]
fn a_phrase_narrows_facts_notes_and_outputs_too() {
    let sandbox = Sandbox::new();
    for words in ["The blue pool is full.", "The pool is blue."] {
        sandbox.ok(&["jiyi-index", "add", words], "");
        sandbox.ok(&["vctx-page", "write"], words);
        sandbox.ok(&["rtk-compress", "--budget", "2000"], format!("{}{words}\n", "step done\n".repeat(900)));
    }
    let found = hits(&sandbox, &["\"blue pool\""]);
    assert_eq!(found.len(), 3);
    assert!(found.iter().all(|hit| hit["lines"][0]["text"] == "The blue pool is full."), "{found:?}");
}

#[test]
fn a_question_for_a_command_puts_commands_first() {
    let sandbox = Sandbox::new();
    Log::new(&sandbox, "s")
        .user("Go.")
        .reply("The ledger tests pass.")
        .bash("pytest tests/ledger -x -q --ff", "ok")
        .save();
    for query in ["command for the ledger tests", "运行 ledger tests"] {
        assert_eq!(passages(&hits(&sandbox, &[query])[0])[0], "command: pytest tests/ledger -x -q --ff");
    }
}

#[test]
fn an_error_message_finds_the_result_that_has_it_before_talk_with_its_words() {
    let sandbox = Sandbox::new();
    let log = Log::new(&sandbox, "s").user("Go.").bash("make | tail", "error: cannot run linker for target ledger");
    log.bash("run linker --target ledger", "ok").reply("The linker cannot be the error.").save();
    let found = hits(&sandbox, &["error: cannot run linker for target ledger"]);
    assert_eq!(passages(&found[0])[0], "result: error: cannot run linker for target ledger");
}

#[test]
fn a_conversation_is_found_by_our_id_or_its_hosts() {
    let sandbox = Sandbox::new();
    let session = "419f42f0-2fa1-44cc-8b4d-babf59901513";
    let id = Log::new(&sandbox, session).user("Hello.").save();
    for name in [&id, &id[..7], session, &session[..8]] {
        assert_eq!(sessions(&sandbox, &[name]), [session], "{name}");
    }
}
