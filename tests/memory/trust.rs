//! Guesses, review, agents' saves, and forgetting that can be undone.

use super::*;

const GUESS: &str = "please use the british spelling";

fn waiting(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.run(&["jiyi-index", "review", "--json"], "").json_lines()
}

fn decide(sandbox: &Sandbox, flag: &str, item: &Value) {
    index(sandbox, &["review", flag, item["id"].as_str().unwrap()]);
}

#[test]
fn a_trusted_fact_is_announced_with_its_origin_on_record() {
    let sandbox = widget();
    assert_eq!(converse(&sandbox, "one", "We use pnpm here."), "Remembered: We use pnpm here.");
    let fact = index_json(&sandbox, &["read", "tooling"]);
    assert_eq!([&fact["host"], &fact["session"], &fact["trust"]], ["claude", "one", "trusted"]);
    assert_eq!(converse(&sandbox, "one", "fix the build"), "");
}

#[test]
fn a_guess_is_searched_but_not_injected_until_another_session_repeats_it() {
    let sandbox = widget();
    for _ in 0..2 {
        assert_eq!(converse(&sandbox, "one", GUESS), "");
    }
    assert_eq!(index_json(&sandbox, &["search", "british"])["hits"][0]["guess"], true);
    assert_eq!((shown(&sandbox).len(), waiting(&sandbox).len()), (0, 1));
    converse(&sandbox, "two", "use the american spelling");
    assert!(shown(&sandbox).is_empty());

    assert_eq!(converse(&sandbox, "three", "ok, use British spelling"), "Remembered: use British spelling");
    assert_eq!((shown(&sandbox), waiting(&sandbox).len()), (vec!["use British spelling".into()], 1));
}

#[test]
fn repeating_a_long_prompt_proves_nothing() {
    let sandbox = widget();
    let prompt = format!("{}Use agent teams.", "Look into the importer and tell me what you find there. ".repeat(8));
    for session in ["one", "two", "three"] {
        converse(&sandbox, session, &prompt);
    }
    assert_eq!((shown(&sandbox).len(), waiting(&sandbox).len()), (0, 1));
}

#[test]
fn a_guess_replaces_nothing_is_never_global_and_expires() {
    let sandbox = widget();
    index(&sandbox, &["add", "The API port is 8080."]);
    let note = json!({ "text": "The API port is 9090.", "topic": "notes", "scope": "global", "guess": true });
    let reply = json!({ "outcome": "captured", "observations": [note] });
    sandbox.ok(&["jiyi-index", "add", "--scope", "global"], lines([reply]));
    assert_eq!(shown(&sandbox), ["The API port is 8080."]);
    assert_eq!(waiting(&sandbox)[0]["scope"], "workspace");

    let guesses = sandbox.home().join(WIDGET_FOLDER).join("observations/_guesses");
    let name = files(&guesses).into_keys().next().unwrap();
    fs::rename(guesses.join(name), guesses.join("2020-01-01-00-00-00-0.md")).unwrap();
    assert_eq!((waiting(&sandbox).len(), found(&sandbox, "9090").len()), (0, 0));
    index(&sandbox, &["dream"]);
    assert!(files(&guesses).is_empty());
}

#[test]
fn a_review_keeps_or_drops_and_a_drop_can_be_undone() {
    let sandbox = widget();
    say(&sandbox, GUESS);
    say(&sandbox, "use subagents if you need");
    let [unwanted, wanted] = &waiting(&sandbox)[..] else { panic!("not two guesses") };
    decide(&sandbox, "--keep", wanted);
    decide(&sandbox, "--drop", unwanted);
    assert_eq!(shown(&sandbox), ["use the british spelling"]);
    assert!(waiting(&sandbox).is_empty() && found(&sandbox, "subagents").is_empty());

    index(&sandbox, &["forget", "--undo"]);
    assert_eq!((&waiting(&sandbox)[0], shown(&sandbox).len()), (unwanted, 1));
    assert_eq!(sandbox.run(&["jiyi-index", "review", "--keep", "absent"], "").code, 1);
}

#[test]
fn what_the_old_rules_stored_is_injected_until_it_is_reviewed() {
    let sandbox = widget();
    let facts = "- 2026-01-02: it only logs the total <!-- source=user -->\n\
                 - 2026-01-01: We use pnpm. <!-- source=user -->\n- 2026-01-01: By hand. <!-- source=manual -->\n";
    write(&topic_path(&sandbox, "notes"), facts);
    assert_eq!(injected(&sandbox), ["By hand.", "it only logs the total", "We use pnpm."]);
    let advises_review = || sandbox.run(&["ctxkit", "doctor"], "").text().contains("jiyi-index review");
    assert!(advises_review());
    let [junk, good] = &waiting(&sandbox)[..] else { panic!("not two facts") };
    decide(&sandbox, "--drop", junk);
    decide(&sandbox, "--keep", good);
    assert_eq!(shown(&sandbox), ["By hand.", "We use pnpm."]);
    assert!(waiting(&sandbox).is_empty() && !advises_review());
}

#[test]
fn forget_that_sets_one_fact_aside() {
    let sandbox = widget();
    let said = ["We use pnpm here.", "Remember: pnpm needs Node 22 on the runners.", "Forget that we use pnpm."];
    sandbox.ok(&["jiyi-index", "add"], sandbox.ok(&["jiyi-extract", "--offline"], lines(said.map(turn))));
    assert_eq!(shown(&sandbox), ["pnpm needs Node 22 on the runners."]);
    for vague in ["forget that", "Forget about the runners for now, fix the build", "forget it"] {
        say(&sandbox, vague);
    }
    index(&sandbox, &["forget", "--undo"]);
    assert_eq!(shown(&sandbox).len(), 2);
    assert!(converse(&sandbox, "one", "forget that we use pnpm here").starts_with("Forgot: We use pnpm here."));
    index(&sandbox, &["forget", "We use pnpm here"]);
    assert_eq!(traces(&sandbox, "use pnpm").iter().find(|path| path.starts_with("memory")), None);
}

#[test]
fn an_agents_save_stays_in_the_workspace_and_beside_the_users_word_until_it_is_kept() {
    let sandbox = widget();
    index(&sandbox, &["add", "The API port is 8080."]);
    call_tool(&sandbox, "jiyi_add", json!({ "text": "The API port is 9090." }));
    call_tool(&sandbox, "jiyi_add", json!({ "text": "Likes terse answers.", "scope": "global" }));
    let replacing = json!({ "topics": [{ "slug": "notes", "content": "# Notes\n\n- The API port is 9090.\n" }] });
    index(&sandbox, &["dream", "--llm", &format!("echo '{replacing}'")]);
    assert_eq!(injected(&sandbox), ["The API port is 9090.", "The API port is 8080.", "Likes terse answers."]);
    assert!(index(&sandbox, &["show"]).contains("(saved by an agent): The API port is 9090."));
    assert!(!sandbox.home().join("memory/global/topics").exists());
    assert_eq!(index(&sandbox, &["export"]), "## notes <!-- topic -->\n\n- The API port is 8080.\n");

    waiting(&sandbox).iter().for_each(|item| decide(&sandbox, "--keep", item));
    assert_eq!(shown(&sandbox), ["Likes terse answers.", "The API port is 9090."]);
    assert_eq!(index_json(&sandbox, &["search", "terse"])["hits"][0]["scope"], "global");
    assert!(!index(&sandbox, &["show"]).contains("agent)"));
}

#[test]
fn an_agents_forgetting_can_be_undone() {
    let sandbox = widget();
    sandbox.ok(&["jiyi-index", "add"], lines([json!({ "id": "doc 1", "text": "Invoices are immutable." })]));
    let hit = &call_tool(&sandbox, "jiyi_search", json!({ "query": "invoices" }))["hits"][0];
    call_tool(&sandbox, "jiyi_forget", json!({ "fact": hit["id"] }));
    assert!(shown(&sandbox).is_empty());
    assert_eq!(index_json(&sandbox, &["forget", "--undo", "invoices"])["id"], "doc 1");
    assert_eq!(shown(&sandbox), ["Invoices are immutable."]);
}

#[test]
fn private_declined_and_added_text_never_reaches_the_disk() {
    let sandbox = widget();
    for said in [
        "We use pnpm here. <Private>We always call it <private>x</private> Falcon.</private>",
        "<private>\nWe always call it Falcon.",
        "Don't remember this: we always call it Falcon.",
        "We always call it Falcon, but keep that out of your memory",
        "别记这个：我们统一用 Falcon",
        "<ide_selection>\nWe always use Falcon.\n</ide_selection>\nWhat does this mean?",
        "# Context from my IDE setup:\nWe always use Falcon.\n## My request for Codex:\nexplain it",
    ] {
        hook(&sandbox, "one", "UserPromptSubmit", json!({ "prompt": said }));
        assert_eq!(traces(&sandbox, "Falcon"), [""; 0].map(PathBuf::from), "{said}");
        hook(&sandbox, "one", "Stop", json!({ "last_assistant_message": "Falcon it is." }));
    }
    assert!(traces(&sandbox, "Falcon").is_empty());
    assert_eq!(shown(&sandbox), ["We use pnpm here."]);
}
