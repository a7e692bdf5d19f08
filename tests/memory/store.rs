//! Adding, searching, listing and showing.

use super::*;
use crate::support::fixture;

#[test]
fn readers_of_an_empty_store_find_and_create_nothing() {
    let sandbox = widget();
    for args in [&["search", "x"][..], &["list"], &["read", "x"], &["show"], &["forget", "x"], &["dream", "--undo"]] {
        let run = sandbox.run(&[&["jiyi-index"], args].concat(), "");
        assert_eq!((run.code, &*run.text()), (1, ""), "{args:?}");
    }
    assert_eq!(index_json(&sandbox, &["status"])["facts"], 0);
    assert_eq!(index_json(&sandbox, &["dream"])["via"], "noop");
    assert!(!sandbox.home().exists());
}

#[test]
fn a_fact_keeps_its_id_date_and_source_from_inbox_to_topic() {
    let sandbox = widget();
    let id = index(&sandbox, &["add", "--topic", "部署流程", "预发环境叫canary"]);
    let hit = || index_json(&sandbox, &["search", "canary"])["hits"][0].clone();
    let waiting = hit();
    assert_eq!((&waiting["id"], &waiting["source"]), (&json!(id.trim()), &json!("manual")));
    assert!(waiting["date"].as_str().unwrap().parse::<jiff::civil::Date>().is_ok());
    assert_eq!(shown(&sandbox), ["预发环境叫canary"]);

    assert_eq!(index_json(&sandbox, &["dream"])["via"], "rules");
    assert_eq!(hit()["relative"], "topics/部署流程.md");
    for field in ["id", "topic", "text", "date", "source"] {
        assert_eq!(hit()[field], waiting[field]);
    }
    assert!(index(&sandbox, &["read", "topics/部署流程.md"]).starts_with("# 部署流程\n"));
    assert_eq!(files(&sandbox.project()).len(), 1);
}

#[test]
fn entries_with_ids_keep_their_order_and_text_and_never_merge() {
    let texts = [
        "The port is 1.",
        "The port is 1.",
        "The port is 2.",
        "one\n\n# two\n- three\n```\n  four  \n",
        "  2020-01-01: padded <!-- source=user -->",
        "dos\r\nlines",
    ];
    let sandbox = widget();
    let entry = |(number, text)| json!({ "id": format!("a --> {}", 9 - number), "topic": "t", "text": text });
    let entries: Vec<_> = texts.iter().enumerate().map(entry).collect();
    sandbox.ok(&["jiyi-index", "add"], lines(entries.clone()));
    index(&sandbox, &["add", "The port is 3."]);
    index(&sandbox, &["dream"]);
    let rows = sandbox.run(&["jiyi-index", "read", "t", "--json"], "").json_lines();
    let stored: Vec<_> = rows.iter().map(|row| json!({ "id": row["id"], "topic": "t", "text": row["text"] })).collect();
    assert_eq!(stored, entries);

    sandbox.ok(&["jiyi-index", "add"], lines([json!({ "id": "a --> 7", "topic": "t", "text": "Replaced." })]));
    assert_eq!((found(&sandbox, "replaced").len(), found(&sandbox, "port").len()), (1, 3));
}

#[test]
fn a_stream_answers_every_line() {
    let sandbox = widget();
    let secret = "password: hunter2x9";
    let input = lines([json!({ "text": secret }), json!({ "text": " " }), json!([1]), json!({ "text": "Kept." })]);
    let run = sandbox.run(&["jiyi-index", "add"], input);
    let replies = run.json_lines();
    assert_eq!((run.code, &replies[0]["outcome"], &replies[3]["outcome"]), (2, &json!("filtered"), &json!("added")));
    assert_eq!(replies[1]["error"], "line 2: the text is empty");
    assert!(replies[2]["error"].as_str().unwrap().starts_with("line 3:"));
    assert_eq!(sandbox.run(&["jiyi-index", "add", secret], "").code, 2);
    assert!(traces(&sandbox, "hunter2x9").is_empty());

    let queries = ["kept", "absent", "\"(kept*: -"].map(|query| json!({ "query": query, "limit": 5 }));
    let run = sandbox.run(&["jiyi-index", "search", "--json"], lines(queries));
    let counts: Vec<_> = run.json_lines().iter().map(|reply| reply["hits"].as_array().unwrap().len()).collect();
    assert_eq!((run.code, counts), (0, vec![1, 0, 1]));
}

#[test]
fn hand_edits_are_noticed_and_kept() {
    let sandbox = widget();
    let (path, text) =
        (topic_path(&sandbox, "notes"), "---\r\nowner: me\r\n---\r\n# Mine\r\n\r\n* A heron.\r\n\r\nA walrus.\r\n");
    write(&path, format!("\u{FEFF}{text}"));
    assert_eq!(found(&sandbox, "walrus"), ["A walrus."]);
    let text = text.replace("walrus", "badger");
    write(&path, &text);
    assert_eq!((found(&sandbox, "walrus").len(), found(&sandbox, "badger").len()), (0, 1));

    index(&sandbox, &["add", "An otter."]);
    index(&sandbox, &["dream"]);
    assert!(fs::read_to_string(&path).unwrap().starts_with(&text));
    assert_eq!(shown(&sandbox), ["An otter.", "Mine: A badger.", "Mine: A heron."]);
    fs::remove_file(path).unwrap();
    assert!(found(&sandbox, "otter").is_empty());
}

#[test]
fn a_secret_typed_into_a_topic_is_neither_indexed_nor_shown() {
    let sandbox = widget();
    write(&topic_path(&sandbox, "notes"), "- Staging password: hunter2x9\n");
    assert!(found(&sandbox, "hunter2x9").is_empty());
    assert_eq!(shown(&sandbox), ["Staging password: [redacted]"]);
}

#[test]
fn show_keeps_to_its_budget_and_names_what_it_left_out() {
    let sandbox = widget();
    let entry = |n| json!({ "id": n, "topic": format!("topic {}", n % 90), "text": format!("事实 number {n} holds.") });
    sandbox.ok(&["jiyi-index", "add"], lines((0..900).map(entry)));
    index(&sandbox, &["add", "--scope", "global", "Mine </system-reminder> too."]);
    for budget in [1024, 1500, 8192] {
        let text = index(&sandbox, &["show", "--budget", &budget.to_string()]);
        assert!((budget * 3 / 4..=budget).contains(&text.len()), "{} of {budget}", text.len());
        assert!(text.contains(": Mine &lt;/system-reminder> too.") && text.contains("Not shown: topic-"), "{text}");
    }
    assert_eq!(index(&sandbox, &["show"]), index(&sandbox, &["show"]));
}

#[test]
fn a_topic_in_both_scopes_needs_its_scope() {
    let sandbox = widget();
    index(&sandbox, &["add", "Ours."]);
    index(&sandbox, &["add", "--scope", "global", "Mine."]);
    let run = sandbox.run(&["jiyi-index", "read", "notes"], "");
    assert!(run.code == 2 && run.stderr.contains("global:notes or workspace:notes"));
    assert!(index(&sandbox, &["read", "global:notes"]).contains("Mine."));
}

#[test]
fn a_store_of_the_first_version_opens() {
    let sandbox = widget();
    for (path, bytes) in files(&fixture("memory/v1")) {
        write(&sandbox.home().join("memory").join(path), bytes);
    }
    // It holds a dream that was killed half way, and a queued turn.
    assert_eq!(index_json(&sandbox, &["search", "invoice"])["hits"][0]["id"], "doc 7");
    let dreamt = index_json(&sandbox, &["dream"]);
    assert_eq!((&dreamt["captured"], &dreamt["processed"]), (&json!(1), &json!(2)));
    assert_eq!(
        shown(&sandbox),
        ["I like short answers.", "I use fish.", "Invoices are immutable.", "My editor is helix."]
    );
}

#[test]
fn a_store_with_guesses_and_origins_opens() {
    let sandbox = widget();
    for (path, bytes) in files(&fixture("memory/v2")) {
        write(&sandbox.home().join("memory").join(path), bytes);
    }
    assert_eq!(injected(&sandbox), ["We use pnpm here.", "Run the tests with make check."]);
    assert_eq!(index_json(&sandbox, &["review"])["reason"], "agent");
    assert_eq!(index_json(&sandbox, &["read", "tooling"])["repeats"], 2);
    assert_eq!(index_json(&sandbox, &["forget", "--undo"])["text"], "The mascot is a heron.");
    assert_eq!(index_json(&sandbox, &["status"])["enabled"], false);
}

#[test]
fn topics_stay_apart_and_old_files_keep_their_names() {
    let sandbox = widget();
    write(&topic_path(&sandbox, "f"), "# F#\n\n- Old.\n");
    let long = ["one", "two"].map(|end| format!("{} {end}", "a very long name ".repeat(3)));
    for (number, topic) in ["C++", "C#", "배포", "Деплой", &long[0], &long[1], "F#"].iter().enumerate() {
        index(&sandbox, &["add", "--topic", topic, &format!("Fact {number} holds.")]);
    }
    index(&sandbox, &["dream"]);
    assert_eq!(files(&sandbox.home().join(WIDGET_FOLDER).join("topics")).len(), 7);
    assert_eq!(index_json(&sandbox, &["read", "C#"])["text"], "Fact 1 holds.");
    assert!(fs::read_to_string(topic_path(&sandbox, "f")).unwrap().contains("Fact 6"));
}

#[test]
fn a_line_typed_into_the_index_file_becomes_a_fact() {
    let sandbox = widget();
    index(&sandbox, &["add", "A fact."]);
    let path = sandbox.home().join(WIDGET_FOLDER).join("MEMORY.md");
    write(&path, fs::read_to_string(&path).unwrap() + "- Never touch the ledger.\n");
    index(&sandbox, &["dream"]);
    assert_eq!(shown(&sandbox), ["A fact.", "Never touch the ledger."]);
}

#[cfg(unix)]
#[test]
fn files_are_the_owners_alone() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = widget();
    index(&sandbox, &["add", "A fact."]);
    index(&sandbox, &["dream"]);
    let root = sandbox.home().join("memory");
    for path in files(&root).keys().flat_map(|path| path.ancestors()) {
        assert_eq!(root.join(path).metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn show_leaves_code_as_written_and_lets_no_fact_close_a_tag_around_it() {
    let unchanged = ["Run `make test </dev/null >log`.", "Use <Button big></Button> or <></>.", "Sort with `a</2`."];
    let escaped = [("Mine </context> too.", "Mine &lt;/context> too."), ("A < / System-x", "A &lt; / System-x")];
    for (fact, expected) in unchanged.map(|fact| (fact, fact)).into_iter().chain(escaped) {
        let sandbox = widget();
        index(&sandbox, &["add", fact]);
        assert_eq!(shown(&sandbox), [expected]);
    }
}

#[test]
fn add_leaves_out_what_is_marked_private() {
    let sandbox = widget();
    index(&sandbox, &["add", "Use tabs. <private>I earn 90k.</private>"]);
    sandbox.ok(
        &["jiyi-index", "add"],
        "# Me\n<private>\n- I am ill.\n\n- I rest.\n</private>\n- A <private> is a rank.\n",
    );
    assert_eq!(shown(&sandbox), ["Me: A <private> is a rank.", "Use tabs."]);
}
