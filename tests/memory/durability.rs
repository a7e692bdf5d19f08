//! Many processes, kills and damage.

use std::process::Stdio;

use super::*;

const TOPICS: usize = 40;

#[test]
fn thirty_two_writers_lose_nothing() {
    let sandbox = widget();
    let mut facts: Vec<_> = (0..32).map(|n| format!("Writer {n} was here.")).collect();
    std::thread::scope(|scope| {
        for fact in &facts {
            scope.spawn(|| {
                index(&sandbox, &["add", fact]);
                index(&sandbox, &["dream"]);
            });
        }
    });
    facts.sort();
    assert_eq!(shown(&sandbox), facts);
}

/// Each topic has a fact, and its correction waits in the inbox.
fn before_a_dream() -> Sandbox {
    let sandbox = widget();
    let fact = |n, port| json!({ "topic": format!("t{n:02}"), "text": format!("The s{n} port is {port}.") });
    sandbox.ok(&["jiyi-index", "add"], lines((0..TOPICS).map(|n| fact(n, 1))));
    index(&sandbox, &["dream"]);
    sandbox.ok(&["jiyi-index", "add"], lines((0..TOPICS).map(|n| fact(n, 2))));
    sandbox
}

#[test]
fn a_dream_that_is_killed_at_any_stage_is_all_or_nothing() {
    let template = before_a_dream();
    let (start, waiting) = (files(&template.home()), shown(&template));
    index(&template, &["dream"]);
    let done = shown(&template);
    assert_eq!((waiting.len(), done.len()), (2 * TOPICS, TOPICS));

    let has_topic = |sandbox: &Sandbox, n: usize| {
        fs::read_to_string(topic_path(sandbox, &format!("t{n:02}"))).is_ok_and(|text| text.contains("is 2."))
    };
    let inbox = |sandbox: &Sandbox| {
        fs::read_dir(sandbox.home().join(WIDGET_FOLDER).join("observations/_inbox")).unwrap().count()
    };
    let journal = |sandbox: &Sandbox| sandbox.home().join(WIDGET_FOLDER).join(".dream-transaction.json");
    let stages: [&dyn Fn(&Sandbox) -> bool; 7] = [
        &|_| true,
        &|it| journal(it).exists(),
        &|it| has_topic(it, 0),
        &|it| has_topic(it, TOPICS / 2),
        &|it| has_topic(it, TOPICS - 1),
        &|it| inbox(it) < TOPICS,
        &|it| inbox(it) == 0,
    ];
    let mut cut_short = 0;
    for is_reached in stages.iter().cycle().take(3 * stages.len()) {
        let sandbox = widget();
        start.iter().for_each(|(path, bytes)| write(&sandbox.home().join(path), bytes));
        let mut dream = sandbox.command(&["jiyi-index", "dream"]).stdout(Stdio::null()).spawn().unwrap();
        while !is_reached(&sandbox) && dream.try_wait().unwrap().is_none() {}
        dream.kill().unwrap();
        dream.wait().unwrap();
        cut_short += usize::from(journal(&sandbox).exists());
        assert!([&waiting, &done].contains(&&shown(&sandbox)));
        index(&sandbox, &["dream"]);
        assert_eq!(shown(&sandbox), done);
    }
    assert!(cut_short > 0, "no kill came in time");
}

#[test]
fn a_fact_that_is_filed_but_still_in_the_inbox_is_there_once() {
    let sandbox = widget();
    write(&topic_path(&sandbox, "banned"), "- Singletons.\n");
    let waiting = sandbox.home().join(WIDGET_FOLDER).join("observations/_inbox/typed.md");
    write(&waiting, "---\ntopic: banned\n---\nGlobal state.\n");
    let observation = fs::read(&waiting).unwrap();
    index(&sandbox, &["dream"]);
    // As a reader finds it in the middle of that dream.
    write(&waiting, observation);
    assert_eq!(index(&sandbox, &["read", "banned"]).matches("Global state.").count(), 1);
    assert_eq!(index(&sandbox, &["show"]).matches("Global state.").count(), 1);
}

#[test]
fn hooks_go_on_and_lose_nothing_while_the_lock_is_held() {
    let sandbox = widget();
    converse(&sandbox, "one", "Remember: the mascot is a heron.");
    let hold = |name| fs::File::open(sandbox.home().join("memory").join(name)).inspect(|file| file.lock().unwrap());
    let locks = [".lock", ".activity.lock"].map(|name| hold(name).unwrap());
    assert_eq!(converse(&sandbox, "one", "We use pnpm here."), "Remembered: We use pnpm here.");
    converse(&sandbox, "one", "Forget that the mascot is a heron.");
    assert!(hook(&sandbox, "two", "SessionStart", json!({ "source": "startup" })).to_string().contains("pnpm"));
    drop(locks);
    converse(&sandbox, "one", "We never deploy on Fridays.");
    assert_eq!(shown(&sandbox), ["We never deploy on Fridays.", "We use pnpm here."]);
}

#[test]
fn a_damaged_or_newer_journal_is_named_and_left() {
    for journal in ["{", r#"{"version":2,"id":"a","before":[],"inbox":[]}"#] {
        let sandbox = widget();
        index(&sandbox, &["add", "A fact."]);
        write(&sandbox.home().join(WIDGET_FOLDER).join(".dream-transaction.json"), journal);
        let before = files(&sandbox.home().join(WIDGET_FOLDER));
        for args in [&["jiyi-index", "dream"][..], &["jiyi-index", "add", "More."]] {
            let run = sandbox.run(args, "");
            assert!(run.code == 2 && run.stderr.contains(".dream-transaction.json is damaged"), "{run:?}");
        }
        assert_eq!(files(&sandbox.home().join(WIDGET_FOLDER)), before);
        assert_eq!(shown(&sandbox), ["A fact."]);
    }
}

#[test]
fn a_topic_that_is_not_utf8_is_never_overwritten() {
    let sandbox = widget();
    write(&topic_path(&sandbox, "notes"), b"- caf\xE9\n");
    index(&sandbox, &["add", "A fact."]);
    let run = sandbox.run(&["jiyi-index", "dream"], "");
    assert!(run.code == 2 && run.stderr.contains("not UTF-8"));
    assert!(sandbox.run(&["ctxkit", "doctor"], "").text().contains("notes.md"));
    assert_eq!(fs::read(topic_path(&sandbox, "notes")).unwrap(), b"- caf\xE9\n");
    assert_eq!(found(&sandbox, "fact"), ["A fact."]);
}

#[test]
fn a_home_that_cannot_be_written_is_named() {
    let sandbox = widget();
    write(&sandbox.home(), "a file");
    let run = sandbox.run(&["jiyi-index", "add", "A fact."], "");
    assert!(run.code == 2 && run.stderr.contains("CTXKIT_HOME"), "{run:?}");
}
