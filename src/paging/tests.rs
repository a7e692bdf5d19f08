//! The whole job against a real store, as a host that hands over its history would ask for it.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::resent::edited;
use super::{Paged, Pager, Replacement};
use crate::base::home::Home;
use crate::base::stats;
use crate::compress::{CompressRequest, Compressor};
use crate::outputs::Store;
use crate::paging::Situation;
use crate::transcript::{CLAUDE, Call, DSH, Event, HostTools, OPENCODE, ToolResult};

struct Session {
    folder: TempDir,
    events: Vec<Event>,
}

impl Session {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), events: vec![Event::Prompt("Go.".into())] }
    }

    fn home(&self) -> Home {
        Home::at(self.folder.path())
    }

    /// A new one for each step, as each is a process of its own.
    fn pager(&self, host: &'static HostTools) -> Pager {
        Pager::new(&self.home(), host, "session", Path::new("/project")).unwrap()
    }

    fn step(&mut self, id: &str, name: &str, arguments: Value, text: &str) {
        self.events.push(Event::Call(Call { id: id.into(), name: name.into(), arguments }));
        self.events.push(Event::Result(ToolResult { call_id: id.into(), text: text.into(), ..ToolResult::default() }));
    }

    /// Enough of a large log to start a batch, then the five results that always stay.
    fn move_on(&mut self) {
        self.step("log", "bash", json!({ "command": "make" }), &lines("log", 3000));
        (0..5).for_each(|n| self.step(&format!("small {n}"), "bash", json!({ "command": format!("ls {n}") }), "ok"));
    }

    fn read_back(&self, stub: &str) -> String {
        let id = stub.rsplit_once("vctx-page read ").unwrap().1.trim_end_matches(']').parse().unwrap();
        let mut text = String::new();
        Store::new(&self.home()).open(id).unwrap().original().unwrap().read_to_string(&mut text).unwrap();
        text
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let files = walkdir::WalkDir::new(self.folder.path()).into_iter().map(Result::unwrap);
        files.filter_map(|file| Some((file.path().into(), std::fs::read(file.path()).ok()?))).collect()
    }

    fn totals(&self) -> stats::Totals {
        stats::totals_by(&self.home(), |event| event.session.clone()).unwrap().remove("session").unwrap_or_default()
    }
}

fn lines(word: &str, count: usize) -> String {
    (0..count).map(|n| format!("{word} line {n}\n")).collect()
}

fn cold_cache() -> Situation {
    Situation { idle_seconds: Some(2), cache_seconds: Some(1), ..Situation::default() }
}

fn stub_of<'a>(paged: &'a Paged, id: &str) -> &'a str {
    let of_result = paged.stubs.iter().find_map(|stub| match &stub.replacement {
        Replacement::Result(text) if stub.id == id => Some(text),
        _ => None,
    });
    of_result.unwrap()
}

#[test]
fn arguments_keep_their_shape_and_each_long_string_reads_back() {
    let (mut session, old, new) = (Session::new(), lines("old", 40), lines("new", 50));
    let path = "deep/".repeat(50);
    let edits = json!([{ "old_string": old, "new_string": new, "replace_all": true }, { "old_string": "a", "new_string": "b" }]);
    session.step("edit", "multiedit", json!({ "filePath": path, "edits": edits }), "Done.");
    session.move_on();
    let paged = session.pager(&OPENCODE).page_history(&session.events, &cold_cache()).unwrap();
    let Event::Call(Call { mut arguments, .. }) = edited(&session.events, &paged).remove(1) else { panic!() };
    for key in ["old_string", "new_string"] {
        let stub = &mut arguments["edits"][0][key];
        *stub = session.read_back(stub.as_str().unwrap()).into();
    }
    assert_eq!(arguments, json!({ "filePath": path, "edits": edits }));
}

#[test]
fn a_folded_result_leads_to_its_original_unless_it_holds_more() {
    let mut session = Session::new();
    let passes: String = (0..400).map(|n| format!("test case_{n} ... ok\n")).collect();
    let original = format!("running 401 tests\n{passes}test x ... FAILED\n\nfailures:\n{}", "because ".repeat(30));
    let request = CompressRequest { command: "cargo test".into(), omits_exit_code: true, ..CompressRequest::default() };
    let (folded, report) = Compressor::new(Some(session.home())).run_on_text(&request, &original, Some(1));
    assert!(report.page.is_some());
    let with_more = format!("On branch main\n{folded}");
    session.step("hook", "bash", json!({ "command": "cargo test" }), &format!("{folded}\n[exit code: 1]"));
    session.step("wrapper", "bash", json!({ "command": "rtk-compress -- cargo test" }), &folded);
    session.step("more", "bash", json!({ "command": "git status; rtk-compress -- cargo test" }), &with_more);
    session.step("failure", "bash", json!({ "command": "false" }), "[exit code: 1]");
    session.move_on();
    let paged = session.pager(&DSH).page_history(&session.events, &cold_cache()).unwrap();
    assert_eq!(session.read_back(stub_of(&paged, "hook")), original);
    assert_eq!(session.read_back(stub_of(&paged, "wrapper")), original);
    assert_eq!(session.read_back(stub_of(&paged, "more")), with_more);
    assert_eq!(Store::new(&session.home()).list().unwrap().len(), 3);
}

#[test]
fn bound_thinking_is_paged_only_where_the_host_drops_it_and_the_summary_counts_once() {
    let mut session = Session::new();
    session.move_on();
    let full = Situation { model: Some("claude-opus-5-5".into()), compacting: true, ..Situation::default() };
    assert_eq!(session.pager(&DSH).page_history(&session.events, &full).unwrap(), Paged::default());
    for _ in 0..2 {
        let paged = session.pager(&CLAUDE).page_history(&session.events, &full).unwrap();
        assert!(paged.replaces_summary && paged.drops_thinking && paged.stubs.len() == 1);
    }
    assert_eq!((session.totals().results_paged_out, session.totals().summaries_avoided), (1, 1));
}

#[test]
fn dropped_thinking_stays_dropped_and_newer_thinking_stays() {
    let mut session = Session::new();
    session.events.push(Event::Thinking(String::new()));
    session.move_on();
    session.events.extend([Event::Thinking(String::new()), Event::Prompt("Go on.".into())]);
    let situation = |compacting| Situation { model: Some("claude-opus-5-5".into()), compacting, ..cold_cache() };
    let first = session.pager(&OPENCODE).page_resent(&session.events, &situation(true)).unwrap();
    assert_eq!(first.dropped_thinking, [1, 14]);

    session.events.push(Event::Thinking(String::new()));
    session.move_on();
    std::fs::write(session.home().join("config.toml"), "[paging]\nenabled = false").unwrap();
    let later = session.pager(&OPENCODE).page_resent(&session.events, &situation(false)).unwrap();
    assert_eq!((later.stubs, later.dropped_thinking), (first.stubs, first.dropped_thinking));
}

#[test]
fn an_openai_model_keeps_its_open_turn() {
    let mut session = Session::new();
    session.move_on();
    let situation = Situation { model: Some("gpt-5.6".into()), ..cold_cache() };
    let count =
        |session: &Session| session.pager(&OPENCODE).page_resent(&session.events, &situation).unwrap().stubs.len();
    assert_eq!(count(&session), 0);
    session.events.push(Event::Prompt("Go on.".into()));
    assert_eq!(count(&session), 1);
}

#[test]
fn what_must_not_be_saved_stays() {
    let mut session = Session::new();
    std::fs::write(session.home().join("config.toml"), "[outputs]\nnever_save = ['vault']").unwrap();
    session.step("secret", "bash", json!({ "command": "vault read x" }), &lines("secret", 900));
    session.step("off", "bash", json!({ "command": "CTXKIT=off make all" }), &lines("off", 900));
    session.move_on();
    let paged = session.pager(&DSH).page_history(&session.events, &cold_cache()).unwrap();
    assert_eq!(Vec::from_iter(paged.stubs.iter().map(|stub| stub.id.as_str())), ["log"]);
}

#[test]
fn a_stub_whose_page_is_gone_gives_way_to_the_original() {
    let mut session = Session::new();
    session.move_on();
    assert_eq!(session.pager(&OPENCODE).page_resent(&session.events, &cold_cache()).unwrap().stubs.len(), 1);
    for page in session.files().keys().filter(|path| path.extension().is_some_and(|extension| extension == "zst")) {
        std::fs::remove_file(page).unwrap();
    }
    std::fs::write(session.home().join("config.toml"), "[paging]\nenabled = false").unwrap();
    assert_eq!(session.pager(&OPENCODE).page_resent(&session.events, &cold_cache()).unwrap(), Paged::default());
}

/// A call's id and file, which both repeat; its tool; the lines of its body and its result; whether the cache expired.
fn any_step() -> impl Strategy<Value = (String, String, &'static str, usize, bool)> {
    let tool = prop::sample::select(vec!["read", "read", "write", "bash", "grep", "question"]);
    ("[a-f]", "[p-w]", tool, prop::sample::select(vec![1, 30, 700]), prop::bool::weighted(0.15))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_resent_history_changes_only_at_a_batch(steps in prop::collection::vec(any_step(), 30..45)) {
        let (mut session, mut sent) = (Session::new(), Vec::new());
        for (id, file, tool, size, has_expired) in steps {
            let body = if tool == "write" { lines("body", size) } else { String::new() };
            session.step(&id, tool, json!({ "filePath": file, "command": file, "content": body }), &lines(&file, size));
            let situation = if has_expired { cold_cache() } else { Situation::default() };
            let counted = session.totals().results_paged_out;
            let paged = session.pager(&OPENCODE).page_resent(&session.events, &situation).unwrap();
            let (request, is_batch) = (edited(&session.events, &paged), session.totals().results_paged_out > counted);
            prop_assert_eq!(request.starts_with(&sent), !is_batch);
            prop_assert_eq!(paged.stubs.len() as u64, session.totals().results_paged_out);

            let files = session.files();
            prop_assert_eq!(&session.pager(&OPENCODE).page_resent(&session.events, &situation).unwrap(), &paged);
            prop_assert!(session.files() == files, "the same call wrote something");
            sent = request;
        }
        prop_assert!(sent != session.events, "nothing was paged");
        for (event, original) in sent.iter().zip(&session.events).filter(|(event, original)| event != original) {
            if let (Event::Result(stub), Event::Result(original)) = (event, original) {
                prop_assert_eq!(&session.read_back(&stub.text), &original.text);
            }
        }
    }
}
