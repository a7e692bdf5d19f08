//! The whole job against a real store, as a host that hands over its history would ask for it.

use std::io::Read;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{OldLedger, Paged, Pager, Replacement};
use crate::base::home::Home;
use crate::base::stats;
use crate::compress::{CompressRequest, Compressor};
use crate::outputs::Store;
use crate::paging::Situation;
use crate::transcript::{Call, DSH, Event, Host, OPENCODE, ToolResult};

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
    fn pager(&self, host: &'static Host) -> Pager {
        Pager::new(&self.home(), host, "session", Path::new("/project")).unwrap()
    }

    fn step(&mut self, id: &str, name: &str, arguments: Value, text: &str) {
        self.events.push(Event::Call(Call { id: id.into(), name: name.into(), arguments }));
        self.events.push(Event::Result(ToolResult { call_id: id.into(), text: text.into(), ..ToolResult::default() }));
    }

    /// Enough of a large log to start a batch, then the five results that always stay.
    fn move_on(&mut self) {
        self.step("log", "bash", json!({ "command": "make" }), &lines("log", 3000));
        for n in 0..5 {
            self.step(&format!("small {n}"), "bash", json!({ "command": format!("ls {n}") }), "ok");
        }
    }

    fn read_back(&self, stub: &str) -> String {
        let id = stub.rsplit_once("vctx-page read ").unwrap().1.trim_end_matches(']').parse().unwrap();
        let mut text = String::new();
        Store::new(&self.home()).open(id).unwrap().original().unwrap().read_to_string(&mut text).unwrap();
        text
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

fn edited(events: &[Event], paged: &Paged) -> Vec<Event> {
    let mut events = events.to_vec();
    for stub in &paged.stubs {
        match (&mut events[stub.at], &stub.replacement) {
            (Event::Result(result), Replacement::Result(text)) => result.text.clone_from(text),
            (Event::Call(call), Replacement::Arguments(arguments)) => call.arguments.clone_from(arguments),
            (event, _) => panic!("a stub for {event:?}"),
        }
    }
    events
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
    let mut session = Session::new();
    let old = lines("old", 40);
    let new = lines("new", 50);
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
fn thinking_that_an_earlier_model_bound_to_the_history_stops_paging() {
    let stubs_after = |model: &str| {
        let mut session = Session::new();
        session.events.push(Event::Request { model: Some(model.into()), usage: None });
        session.events.push(Event::Thinking(String::new()));
        session.move_on();
        session.pager(&OPENCODE).page_history(&session.events, &cold_cache()).unwrap().stubs.len()
    };
    assert_eq!([stubs_after("claude-opus-5-5"), stubs_after("deepseek-flash")], [0, 1]);
}

#[test]
fn the_stubs_and_dropped_thinking_of_the_first_release_hold_and_newer_thinking_stays() {
    let mut session = Session::new();
    session.step("a", "bash", json!({ "command": "make" }), "abc");
    session.events.extend([Event::Thinking(String::new()), Event::Thinking(String::new())]);
    let batch = json!({
        "request": "4 thinking after result a 0 0", "replaces_summary": true, "drops_thinking": true,
        "dropped_thinking": ["thinking after result a 0 0 e3b0c44298fc1c14"],
        "entries": [{ "key": "result a 0 ba7816bf8f01cfea", "pages": ["o000000000000"], "result": "[paged out: a]" }],
    });
    let path = Store::new(&session.home()).session_file("session", "ledger");
    crate::base::files::append_line(&path, &format!("{batch}\n{{\"request\":\"cut sh")).unwrap();

    let ledger = OldLedger::open(&session.home(), "session").unwrap().unwrap();
    let paged = Paged { stubs: ledger.stubs(&session.events), warning: None };
    assert_eq!(stub_of(&paged, "a"), "[paged out: a]");
    assert_eq!(ledger.dropped_thinking(&session.events), [3]);
    assert_eq!(ledger.stubs(&edited(&session.events, &paged)), []);
}

#[test]
fn the_latest_messages_are_quoted_in_order_and_a_result_that_is_cut_reads_back() {
    let mut session = Session::new();
    session.step("old", "bash", json!({ "command": "make old" }), &lines("old", 900));
    session.events.extend([Event::Thinking("A private thought".into()), Event::Reply("Now the edit.".into())]);
    session.step("edit", "edit", json!({ "filePath": "a.rs", "newString": "let 名 = \"x\";\n名" }), "Edited.");
    session.step("new", "bash", json!({ "command": "make new" }), &lines("新", 900));
    let latest = session.pager(&OPENCODE).quote_latest(&session.events, 3000).unwrap();

    assert_eq!(latest.calls, 2);
    assert!(latest.text.len() <= 3100, "{}", latest.text.len());
    assert!(latest.text.starts_with("You: Now the edit.\n\nYou called edit:\n"), "{}", latest.text);
    for part in ["newString: let 名 = \"x\";\n名\n", "新 line 0\n", " bytes cut]\n新 line", "新 line 899\n"] {
        assert!(latest.text.contains(part), "{part:?} is not in {}", latest.text);
    }
    assert_eq!(session.read_back(latest.text.trim_end()), lines("新", 900));
}

#[test]
fn every_call_of_the_last_step_is_quoted_and_a_private_result_is_not_saved() {
    let mut session = Session::new();
    session.events.push(Event::Request { model: None, usage: None });
    for n in 0..30 {
        session.step(&n.to_string(), "bash", json!({ "command": format!("CTXKIT=off make {n}") }), &lines("off", 900));
    }
    assert_eq!(session.pager(&OPENCODE).quote_latest(&session.events, 2000).unwrap().calls, 30);
    assert!(Store::new(&session.home()).list().unwrap().is_empty());
}

#[test]
fn an_openai_model_keeps_its_open_turn() {
    let mut session = Session::new();
    session.move_on();
    let situation = Situation { model: Some("gpt-5.6".into()), ..cold_cache() };
    let count =
        |session: &Session| session.pager(&OPENCODE).page_history(&session.events, &situation).unwrap().stubs.len();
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
    fn a_history_changes_only_at_a_batch_and_every_stub_reads_back(steps in prop::collection::vec(any_step(), 30..45)) {
        let mut session = Session::new();
        let mut sent = session.events.clone();
        for (id, file, tool, size, has_expired) in steps {
            let body = if tool == "write" { lines("body", size) } else { String::new() };
            session.step(&id, tool, json!({ "filePath": file, "command": file, "content": body }), &lines(&file, size));
            sent.extend_from_slice(&session.events[sent.len()..]);
            let situation = if has_expired { cold_cache() } else { Situation::default() };
            let counted = session.totals().results_paged_out;
            let paged = session.pager(&OPENCODE).page_history(&sent, &situation).unwrap();
            prop_assert_eq!(counted + paged.stubs.len() as u64, session.totals().results_paged_out);
            sent = edited(&sent, &paged);
        }
        prop_assert!(sent != session.events, "nothing was paged");
        for (event, original) in sent.iter().zip(&session.events).filter(|(event, original)| event != original) {
            if let (Event::Result(stub), Event::Result(original)) = (event, original) {
                prop_assert_eq!(&session.read_back(&stub.text), &original.text);
            }
        }
    }
}
