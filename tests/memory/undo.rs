//! Undoing a dream takes back the dream alone, and a correction keeps its history.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// No fact here corrects another, so each is present exactly when the user last wanted it.
const FACTS: [&str; 3] = ["The mascot is a heron.", "Releases are signed.", "Invoices go out weekly."];
const GUESSES: [&str; 2] = ["use the british spelling", "use the blue logo"];

#[derive(Clone, Debug)]
enum Step {
    Add(&'static str),
    Guess(&'static str),
    Keep(&'static str),
    Drop(&'static str),
    Forget(&'static str),
    Dream,
    Undo,
}

fn step() -> impl Strategy<Value = Step> {
    let any_text = || proptest::sample::select([&FACTS[..], &GUESSES[..]].concat());
    prop_oneof![
        4 => proptest::sample::select(&FACTS[..]).prop_map(Step::Add),
        2 => proptest::sample::select(&GUESSES[..]).prop_map(Step::Guess),
        2 => proptest::sample::select(&GUESSES[..]).prop_map(Step::Keep),
        2 => any_text().prop_map(Step::Drop),
        1 => any_text().prop_map(Step::Forget),
        3 => Just(Step::Dream),
        3 => Just(Step::Undo),
    ]
}

fn id_of(text: &str) -> String {
    use sha2::Digest;
    format!("m{}", hex::encode(&sha2::Sha256::digest(text)[..6]))
}

proptest! {
    #![proptest_config(Config { cases: 16, max_shrink_iters: 8, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..Config::default() })]

    #[test]
    fn dreams_and_undos_never_change_what_the_user_decided(steps in proptest::collection::vec(step(), 10..20)) {
        let sandbox = widget();
        let run = |args: &[&str]| assert_ne!(sandbox.run(&[&["jiyi-index"], args].concat(), "").code, 2, "{args:?}");
        let mut facts = BTreeSet::new();
        let mut guesses = BTreeSet::new();
        for step in steps {
            match step {
                Step::Add(text) => {
                    run(&["add", text]);
                    facts.insert(text);
                }
                Step::Guess(text) => {
                    say(&sandbox, &format!("please {text}"));
                    if !facts.contains(text) {
                        guesses.insert(text);
                    }
                }
                Step::Keep(text) => {
                    run(&["review", "--keep", &id_of(text)]);
                    facts.extend(guesses.take(text));
                }
                Step::Drop(text) => {
                    run(&["review", "--drop", &id_of(text)]);
                    facts.remove(text);
                    guesses.remove(text);
                }
                Step::Forget(text) => {
                    run(&["forget", text]);
                    facts.remove(text);
                    guesses.remove(text);
                }
                Step::Dream => run(&["dream"]),
                Step::Undo => run(&["dream", "--undo"]),
            }
            prop_assert_eq!(shown(&sandbox), Vec::from_iter(facts.iter().copied()));
        }
        prop_assert_eq!(&index_json(&sandbox, &["status"])["guesses"], guesses.len());
    }
}

#[test]
fn a_fact_that_the_dream_replaced_comes_back_unless_it_was_set_aside_since() {
    let sandbox = widget();
    for text in ["Node 18 is required", "Node 22 is required"] {
        index(&sandbox, &["add", text]);
        index(&sandbox, &["dream"]);
    }
    index(&sandbox, &["review", "--drop", &id_of("Node 22 is required")]);
    index(&sandbox, &["dream", "--undo"]);
    assert_eq!(shown(&sandbox), ["Node 18 is required"]);

    index(&sandbox, &["add", "Node 24 is required"]);
    index(&sandbox, &["dream"]);
    index(&sandbox, &["add", "Node 18 is required"]);
    index(&sandbox, &["review", "--drop", &id_of("Node 18 is required")]);
    index(&sandbox, &["dream", "--undo"]);
    assert_eq!(shown(&sandbox), ["Node 24 is required"]);
}

#[test]
fn an_agents_save_that_was_kept_stays_kept() {
    let sandbox = widget();
    let saved = call_tool(&sandbox, "jiyi_add", json!({ "text": "Releases are signed." }));
    index(&sandbox, &["review", "--keep", saved["id"].as_str().unwrap()]);
    index(&sandbox, &["dream", "--undo"]);
    assert_eq!(shown(&sandbox), ["Releases are signed."]);
    assert_eq!(sandbox.run(&["jiyi-index", "review"], "").code, 1);
}

#[test]
fn a_correction_outlasts_an_undo_and_its_old_text_goes_only_with_the_fact() {
    let sandbox = widget();
    index(&sandbox, &["add", "The mascot is a herron."]);
    say(&sandbox, "please use the british spelling");
    index(&sandbox, &["review", "--correct", &id_of("The mascot is a herron."), FACTS[0]]);
    index(&sandbox, &["review", "--correct", &id_of(GUESSES[0]), "Write British English."]);
    index(&sandbox, &["dream", "--undo"]);
    assert_eq!(shown(&sandbox), [FACTS[0], "Write British English."]);
    assert_eq!(sandbox.run(&["jiyi-index", "review"], "").code, 1);
    assert!(index(&sandbox, &["search", &id_of(FACTS[0])]).contains("earlier: The mascot is a herron."));

    for (id, text, code) in
        [(&*id_of(FACTS[0]), " ", 2), (&id_of(FACTS[0]), "password: hunter2x9", 2), ("m0", "A fact.", 1)]
    {
        assert_eq!(sandbox.run(&["jiyi-index", "review", "--correct", id, text], "").code, code, "{text}");
    }
    index(&sandbox, &["forget", FACTS[0]]);
    assert_eq!(traces(&sandbox, "herron"), Vec::<PathBuf>::new());
}
