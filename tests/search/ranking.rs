//! Which conversation comes first, and what a hit shows.

use serde_json::json;

use crate::log::{Log, hits, passages, run, sessions, text};
use crate::support::Sandbox;

fn source_file(word: &str) -> String {
    String::from_iter((1..=200).map(|number| format!("{number:>6}→fn step_{number}() {{ {word}(); }}\n")))
}

#[test]
fn what_was_said_ranks_before_the_contents_of_files() {
    let sandbox = Sandbox::new();
    for (word, prompt) in [("zeppelin", "Why is the zeppelin slow?"), ("飞艇", "为什么飞艇这么慢？")] {
        Log::new(&sandbox, &format!("asked {word}")).user("Hello.").user(prompt).save();
        Log::new(&sandbox, &format!("read {word}")).user("Look.").read("a.rs", &source_file(word)).save();
        Log::new(&sandbox, &format!("cat {word}")).user("Look.").bash("cat a.rs", &source_file(word)).save();
        let found = sessions(&sandbox, &[word]);
        assert_eq!((found.len(), &found[0]), (3, &format!("asked {word}")));
    }
}

#[test]
fn both_words_far_apart_rank_before_one_word_several_times() {
    let sandbox = Sandbox::new();
    for (session, words) in [("both", ["walrus", "sleeps", "quokka"]), ("one", ["walrus"; 3]), ("other", ["quokka"; 3])]
    {
        let mut log = Log::new(&sandbox, session).user("Go.");
        for (number, word) in words.iter().enumerate() {
            log = log.reply(&format!("Finding {number}: {word}.")).user("Go on.").reply("Yes.");
        }
        log.save();
    }
    assert_eq!(sessions(&sandbox, &["walrus", "quokka"])[0], "both");
}

#[test]
fn a_repeated_passage_counts_and_shows_once() {
    let sandbox = Sandbox::new();
    let mut repeated = Log::new(&sandbox, "repeated").user("Go.");
    for _ in 0..20 {
        repeated = repeated.reply("The gateway is up.");
    }
    repeated.save();
    Log::new(&sandbox, "varied").user("Go.").reply("The gateway is down.").reply("The gateway is back.").save();
    let found = hits(&sandbox, &["gateway"]);
    assert_eq!(found[0]["session"], "varied");
    assert_eq!(passages(&found[1]), ["reply: The gateway is up."]);
}

#[test]
fn a_hit_names_the_speaker_turn_and_date_of_each_passage_and_the_command_of_a_result() {
    let sandbox = Sandbox::new();
    let id = Log::new(&sandbox, "s")
        .user("The export hangs.")
        .on_day(2)
        .user("Run it again.")
        .call("Bash", json!({ "command": "cargo test export" }), "running 1 test\nzeppelin lock timed out", true)
        .reply("The zeppelin holds the lock across the retry, so the second worker waits for it without end.")
        .save();
    let shown = run(&sandbox, &["zeppelin", "lock", "timed"]).text().replace(&id, "ID");
    insta::assert_snapshot!(shown, @r"
    conversation  The export hangs.  (project, 2026-03-02)
      failure of `cargo test export`, turn 2, 2026-03-02
        10: zeppelin lock timed out
      reply, turn 2, 2026-03-02
        11: The zeppelin holds the lock across the retry, so the second worker waits for it without end.
          $ vctx-page read ID --lines 5-11
    ");

    for passage in hits(&sandbox, &["zeppelin"])[0]["passages"].as_array().unwrap() {
        let line = &passage["lines"][0];
        let stored = sandbox.ok(&["vctx-page", "read", &id, "--lines", &line["line"].to_string()], "");
        assert!(stored.contains(&text(&line["text"])), "{stored} lacks {line}");
    }
}

#[test]
fn the_best_conversation_shows_several_passages_within_the_first_2000_bytes() {
    let sandbox = Sandbox::new();
    for (session, words) in [("best", "ledger rounding"), ("other", "ledger")] {
        let mut log = Log::new(&sandbox, session).user("Go.");
        for number in 0..30 {
            log = log.reply(&format!("Finding {number} on the {words}: {}", "and so on ".repeat(15)));
        }
        log.save();
    }
    let found = hits(&sandbox, &["ledger", "rounding"]);
    assert!(passages(&found[0]).len() >= 5 && passages(&found[1]).len() <= 2, "{found:?}");
    assert!(run(&sandbox, &["ledger", "rounding"]).text().find("$ vctx-page read").unwrap() < 2000);
}

#[test]
fn the_answer_is_shown_from_the_middle_of_a_long_line() {
    let sandbox = Sandbox::new();
    let english = format!("{0}The port is 8443 now. {0}", "Some words on other things. ".repeat(200));
    let chinese = format!("{0}数据库端口改成了5433。{0}", "这里说的是别的事情。".repeat(200));
    Log::new(&sandbox, "s").user("Go.").reply(&english).reply(&chinese).save();
    for (query, answer) in [("port", "is 8443"), ("数据库的端口是多少", "改成了5433")] {
        let shown = run(&sandbox, &[query]).text();
        assert!(shown.contains(answer) && shown.len() < 1000, "{shown}");
    }
}

#[test]
fn the_turns_that_a_fork_shares_are_found_once_and_also_within_the_fork() {
    let sandbox = Sandbox::new();
    let shared = Log::new(&sandbox, "parent").user("Why is the zeppelin slow?").reply("It holds a lock.");
    shared.clone().on_day(2).user("And the quokka?").save();
    let mut fork = shared.on_day(3);
    fork.session = "fork";
    fork.user("And the walrus?").save();
    assert_eq!(sessions(&sandbox, &["lock"]), ["parent"]);
    assert_eq!(sessions(&sandbox, &["walrus"]), ["fork"]);
    assert_eq!(sessions(&sandbox, &["lock", "--session", "fork"]), ["parent"]);
    assert!(sessions(&sandbox, &["quokka", "--session", "fork"]).is_empty());
}
