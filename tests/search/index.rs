//! How the index follows what is saved and deleted.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::PathBuf;

use crate::log::{Log, hits, passages, sessions};
use crate::support::Sandbox;

/// It is its own term.
const RARE_WORD: &str = "zq7xj4kw9v";

fn index_files(sandbox: &Sandbox, name: &str) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(sandbox.home().join("index").join(name)).unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "term")).collect()
}

/// Reads the dictionaries, which also list the terms of documents that are only marked as deleted.
fn index_has_rare_word(sandbox: &Sandbox) -> bool {
    let index = tantivy::Index::open_in_dir(sandbox.home().join("index/conversations")).unwrap();
    let segments = index.searchable_segments().unwrap();
    assert_eq!(segments.len(), index_files(sandbox, "conversations").len(), "an old segment is left");
    segments.iter().any(|segment| {
        let field = index.schema().get_field("terms").unwrap();
        let terms = tantivy::SegmentReader::open(segment).unwrap().inverted_index(field).unwrap();
        terms.doc_freq(&tantivy::Term::from_field_text(field, RARE_WORD)).unwrap() > 0
    })
}

fn hold(sandbox: &Sandbox, lock: &str) -> File {
    fs::create_dir_all(sandbox.home().join("index")).unwrap();
    let file = File::create(sandbox.home().join("index").join(lock)).unwrap();
    file.lock().unwrap();
    file
}

#[test]
fn a_conversation_that_grows_is_only_added_to() {
    let sandbox = Sandbox::new();
    let log = Log::new(&sandbox, "s").user("Go.").reply("quokka one").bash("make", "walrus one");
    log.save();
    sandbox.ok(&["ctxkit", "index"], "");
    let before = index_files(&sandbox, "conversations");
    log.user("Again.").reply("quokka two").bash("make", "walrus two").save();
    for word in ["quokka", "walrus"] {
        assert_eq!(passages(&hits(&sandbox, &[word])[0]).len(), 2, "{word}");
    }
    assert!(index_files(&sandbox, "conversations").is_superset(&before));
}

#[test]
fn a_deletion_takes_its_words_off_the_disk_and_leaves_other_files_alone() {
    let sandbox = Sandbox::new();
    Log::new(&sandbox, "earlier").user("The walrus.").save();
    sandbox.ok(&["ctxkit", "index"], "");
    let untouched = index_files(&sandbox, "conversations");
    let mut beside = Log::new(&sandbox, "beside");
    for number in 0..20 {
        beside = beside.user(&format!("Quokka {number}."));
    }
    beside.save();
    let id = Log::new(&sandbox, "gone").user(RARE_WORD).read("a.txt", RARE_WORD).save();
    sandbox.ok(&["ctxkit", "index"], "");
    assert!(index_has_rare_word(&sandbox));

    sandbox.ok(&["vctx-page", "delete", &id], "");
    assert!(!index_has_rare_word(&sandbox));
    assert!(index_files(&sandbox, "conversations").is_superset(&untouched));
    assert_eq!(sessions(&sandbox, &["walrus", "quokka", RARE_WORD]).len(), 2);
}

#[test]
fn a_deletion_does_not_wait_for_a_busy_index_and_its_words_go_later() {
    let sandbox = Sandbox::new();
    let id = Log::new(&sandbox, "gone").user(RARE_WORD).save();
    sandbox.ok(&["ctxkit", "index"], "");
    let locks = [hold(&sandbox, "background.lock"), hold(&sandbox, "conversations.lock")];
    let deleted = sandbox.run(&["vctx-page", "delete", &id], "");
    assert!(deleted.code == 0 && deleted.stderr.contains("index is busy"), "{deleted:?}");
    drop(locks);
    sandbox.ok(&["ctxkit", "index", "--background"], "");
    assert!(!index_has_rare_word(&sandbox));
}

#[test]
fn a_second_background_indexer_leaves_at_once_and_none_makes_a_home() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["ctxkit", "index", "--background"], "");
    assert!(!sandbox.home().exists());
    Log::new(&sandbox, "s").user("Hello.").save();
    let _first = hold(&sandbox, "background.lock");
    sandbox.ok(&["ctxkit", "index", "--background"], "");
    assert!(!sandbox.home().join("index/conversations").exists());
}

#[test]
fn the_talk_of_all_conversations_is_searchable_before_the_files_of_any() {
    let sandbox = Sandbox::new();
    for (day, session) in [(1, "old"), (2, "new")] {
        let mut log = Log::new(&sandbox, session).on_day(day).user("Go.");
        for file in 0..20 {
            log = log
                .read("a.txt", &String::from_iter((0..1000).map(|line| format!("line {line} of the file {file}\n"))));
        }
        log.read("b.txt", "walrus").reply("The quokka.").save();
    }
    // With the index held, a search gets one batch.
    let locks = [hold(&sandbox, "background.lock"), hold(&sandbox, "conversations.lock")];
    let early = sandbox.run(&["ctxkit", "search", "--json", "quokka", "walrus"], "");
    assert!(early.json_lines().len() == 2 && early.stderr.contains("partial"), "{early:?}");
    assert!(!early.text().contains("walrus"));
    drop(locks);
    assert_eq!(sessions(&sandbox, &["walrus"]).len(), 2);
}
