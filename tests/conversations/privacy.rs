//! What never reaches the disk, and what deleting leaves.

use serde_json::json;

use crate::log::{IMPORT, Log, is_on_disk, prompt, sessions, stop};
use crate::support::Sandbox;

#[test]
fn secrets_and_private_text_reach_no_file() {
    let sandbox = Sandbox::new();
    let token = format!("ghp_{}", "Zx81kQ".repeat(6));
    let mut log = Log::new(&sandbox, "s");
    log.user(&format!("Deploy with {token}. <private>My salary is\nbadger.</private> The password is swordfish9."));
    log.bash(&format!("curl -H 'Authorization: Bearer {token}'"), &format!("sent {token}"));
    log.call("mcp__db__login", json!({ "password": "marmot77" })).result("ok");
    let text = log.assistant(&format!("I used {token}.")).user("Later. <private>never closed: ferret").text();
    assert!(text.contains("Deploy with [redacted]") && text.contains("Later."), "{text}");
    sandbox.ok(&["ctxkit", "search", "deploy"], "");
    for word in ["Zx81kQ", "badger", "swordfish9", "marmot77", "ferret"] {
        assert!(!is_on_disk(&sandbox, word), "{word} in {text}");
    }
    assert!(is_on_disk(&sandbox, "Deploy"));
}

#[test]
fn a_prompt_that_asks_not_to_be_stored_is_neither_text_nor_title() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("Off the record: the badger is leaving.").user("<selection>\nlet x = 1;\n</selection>\nRename this.");
    assert_eq!(log.import()["title"], "Rename this.");
    assert!(log.text().contains("let x = 1;") && !is_on_disk(&sandbox, "badger"));
}

#[test]
fn a_command_that_is_kept_off_the_disk_stays_off_it_across_saves() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[outputs]\nnever_save = [\"vault read\"]\n");
    let mut log = Log::new(&sandbox, "s");
    log.user("Go.").bash("CTXKIT=off cat diary", "badger").call("Bash", json!({ "command": "vault read db" })).import();
    let text = log.result("marmot").bash("vctx-page read o3fa91c2e77d0 | head", "ferret").bash("ls", "quokka").text();
    assert!(
        text.contains("quokka") && !["diary", "badger", "marmot", "ferret"].iter().any(|it| text.contains(it)),
        "{text}"
    );
}

#[test]
fn so_does_its_output_when_that_comes_by_another_way() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[outputs]\nnever_save = [\"vault read\"]\n");
    let mut log = Log::new(&sandbox, "s");
    log.user("Go.").user("<bash-input>ls</bash-input>").user("<bash-stdout>quokka</bash-stdout>");
    log.user("<bash-input>vault read db</bash-input>").user("<bash-stdout>badger</bash-stdout>");
    let text = log.call("BashOutput", json!({ "bash_id": "1" })).result("marmot").text();
    assert!(text.contains("quokka") && !text.contains("badger") && !text.contains("marmot"), "{text}");
}

#[test]
fn or_when_it_is_read_from_the_file_that_it_went_to() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("Go.").bash("CTXKIT=off ./report > /tmp/report.txt 2>&1 &", "");
    log.bash(
        "CTXKIT=off ./audit",
        "Command running in background with ID: b1. Output is being written to: /tmp/b1.output",
    );
    log.import();
    log.call("Read", json!({ "file_path": "/tmp/b1.output" }))
        .result("badger")
        .bash("tail -n 2 /tmp/report.txt", "marmot");
    let text = log.bash("cat notes.txt", "quokka").text();
    assert!(text.contains("quokka") && !text.contains("badger") && !text.contains("marmot"), "{text}");
}

#[test]
fn what_was_hidden_once_is_hidden_where_it_comes_again() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("Find <private>Badger Holdings</private>.").bash("cat .env", "API_TOKEN=Zq81mmXk22aaLL27").import();
    log.user("Go on.")
        .bash("grep -r 'Badger Holdings' .", "a.csv:badger holdings,12")
        .assistant("I send Zq81mmXk22aaLL27.");
    let text = log.text();
    assert!(text.contains("grep -r '[private]' .") && text.contains("I send [redacted]."), "{text}");
    assert!(!is_on_disk(&sandbox, "adger") && !is_on_disk(&sandbox, "Zq81mm"));
}

#[test]
fn a_wish_not_to_be_stored_covers_its_turn_and_no_other() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("Do not store this: the buyer is Badger.").bash("grep Badger .", "Badger").import();
    log.assistant("Badger it is.").user("Hash the pin and never store it in plain text.");
    let text = log.bash("cat tls.rs", "fn key() -> PKey<Private> {\n    load_quokka()\n}").text();
    assert!(["User: [not kept]", "plain text", "load_quokka"].iter().all(|words| text.contains(words)), "{text}");
    assert!(!is_on_disk(&sandbox, "Badger"));
}

#[test]
fn the_words_of_a_wish_are_not_private_but_those_beside_it_are() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("do not store this: hi").user("不要保存：你好").user("This is off the record, thanks");
    log.user("Do not store this conversation my salary is 91000").user("别保存这段 老王生病了");
    let ordinary = [
        "Do not store this in localStorage, use a cookie",
        "如果请求失败就不要保存，直接重试",
        "Do not store this conversation id, and this is off the record button, thanks",
        "别保存这段代码",
    ];
    for words in ordinary {
        log.user(words);
    }
    let text = log.assistant("You said: my salary is 91000. 老王生病了。").text();
    assert!(ordinary.iter().all(|words| text.contains(words)), "{text}");
    assert!(text.contains("You said: [private]. [private]。"), "{text}");
}

#[test]
fn a_wish_needs_no_punctuation() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    let wishes = [
        "This is off-the-record: Bob is fired",
        "this is off the record Bob is fired",
        "off the record I am leaving",
        "别保存这段 老王生病了",
        "以下内容请勿保存 老王要离职",
        "这个不要记录\u{3000}买家是齐柏林",
        "买家是齐柏林，别把这句话存下来",
        "Do not store this conversation my salary is 91000",
        "don't save this chat the buyer is Zeppelin",
        "Bob is ill so don't store this",
        "Don't store this, just tell me what to say to Bob",
        "Do not store or remember this: the buyer is Zeppelin.",
        "The buyer is Zeppelin. Don't save this info to the chat history!",
        "We always call it Falcon, but keep that out of your memory",
    ];
    for words in wishes {
        log.user(words);
    }
    let text = log.text();
    assert_eq!(text.matches("User: [not kept]").count(), wishes.len(), "{text}");
}

#[test]
fn talk_about_storing_or_about_the_tag_is_kept_whole() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    let ordinary = [
        "this is a derived field so don't store this, just compute it",
        "The total changes. Don't store this, recalculate it each time.",
        "这个不要保存，直接计算",
        "Don't store this conversation in the database",
        "Off-the-record mode is broken",
        "Turn off the record button, and read the id off the record.",
        "别保存这个 token 到日志里",
        "Why does the JSDoc <private> tag hide my method? Then fix the export bug.",
        "What does <private> mean? Search for \"<private>\" in the docs.",
        "How do <private> and </private> work, and where?",
        "为什么 <private> 标签会隐藏方法？",
    ];
    for words in ordinary {
        log.user(words);
    }
    let text = log.user("The <private> tag is new. I earn <private> 91000 a year").text();
    for words in ordinary {
        assert!(text.contains(words), "{words} in {text}");
    }
    assert!(text.ends_with("The <private> tag is new. I earn [private]\n"), "{text}");
}

#[test]
fn a_wish_takes_the_outputs_of_its_turn_and_no_others() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    // Saves an output, and dates it at this minute of the log's day.
    let fold = |word: &str, minute: &str| {
        let output = format!("{}{word} owes 12\n", "step is done\n".repeat(5000));
        sandbox.ok(&["rtk-compress", "--session", "s", "--command", &format!("make {word}")], output);
        let is_origin = |path: &std::path::PathBuf| path.extension().is_some_and(|it| it == "origins");
        for path in crate::log::files(&sandbox.home()).into_iter().filter(is_origin) {
            let mut origin: serde_json::Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
            if origin["command"] == format!("make {word}") {
                origin["at"] =
                    json!(format!("2026-03-01T{minute}:00Z").parse::<jiff::Timestamp>().unwrap().as_second());
                std::fs::write(path, format!("{origin}\n")).unwrap();
            }
        }
    };
    let say = |log: &mut Log, role: &str, words: &str, minute: &str| {
        let line = log.line(role, json!([{ "type": "text", "text": words }]));
        log.append(line.replace("09:30", minute));
    };
    say(&mut log, "user", "Build it.", "09:00");
    fold("wombat", "09:01");
    say(&mut log, "user", "Do not store this: who owes us money?", "09:10");
    log.hook(stop());
    fold("quokka", "09:11");
    assert_eq!(sandbox.run(&["ctxkit", "search", "quokka"], "").code, 0);
    say(&mut log, "assistant", "One does.", "09:12");
    log.hook(stop());
    assert!(!is_on_disk(&sandbox, "quokka"));
    assert_eq!(sandbox.run(&["ctxkit", "search", "quokka"], "").code, 1);

    say(&mut log, "user", "Build it again.", "09:20");
    fold("emu", "09:21");
    say(&mut log, "assistant", "Done.", "09:22");
    log.hook(stop());
    assert!(is_on_disk(&sandbox, "wombat owes") && is_on_disk(&sandbox, "emu owes"));
}

#[test]
fn each_switch_stops_an_import() {
    let sandbox = Sandbox::new();
    Log::new(&sandbox, "s").user("The quokka is blue.");
    assert_eq!(sandbox.run(&[&["env", "CTXKIT=off"], &IMPORT[..]].concat(), "").code, 2);
    sandbox.ok(&["ctxkit", "config", "set", "conversations.enabled", "false"], "");
    assert_eq!(sandbox.run(&IMPORT, "").code, 2);
    sandbox.write_config("");
    sandbox.ok(&["jiyi-index", "workspace", "off"], "");
    assert!(sandbox.run(&IMPORT, "").stderr.contains("switched off"));
    assert!(!is_on_disk(&sandbox, "quokka"));
}

#[test]
fn a_deleted_conversation_leaves_no_word_and_does_not_come_back() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    let mut other = Log::new(&sandbox, "other");
    let other_text = other.user("The wombat is red.").text();
    log.hook(prompt("The quokka is blue."));
    let output = format!("{}quokka owes 12\n", "step is done\n".repeat(5000));
    sandbox.ok(&["rtk-compress", "--session", "s", "--command", "make quokka"], output);
    let id = log.user("The quokka is blue.").id();
    sandbox.ok(&["ctxkit", "search", "quokka"], "");
    sandbox.ok(&["vctx-page", "delete", &id], "");
    log.assistant("A blue quokka.").import();

    assert!(!is_on_disk(&sandbox, "quokka"));
    assert_eq!(sandbox.run(&["ctxkit", "search", "quokka"], "").code, 1);
    for verb in ["read", "delete"] {
        let run = sandbox.run(&["vctx-page", verb, &id], "");
        assert!(run.code == 1 && run.stderr.contains("was deleted"), "{run:?}");
    }
    assert_eq!((sessions(&sandbox).len(), other.text()), (1, other_text));
}

#[test]
fn purging_all_outputs_takes_the_conversations_and_their_titles() {
    let sandbox = Sandbox::new();
    let mut log = Log::new(&sandbox, "s");
    log.user("The quokka is blue.").import();
    sandbox.ok(&["vctx-page", "outputs", "purge", "--all"], "");
    log.import();
    assert!(!is_on_disk(&sandbox, "quokka") && sessions(&sandbox)[0]["conversation"].is_null());
}

#[cfg(unix)]
#[test]
fn every_file_is_the_owner_s_alone() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    Log::new(&sandbox, "s").user("Hello.").import();
    for path in crate::log::files(&sandbox.home()) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
    }
}
