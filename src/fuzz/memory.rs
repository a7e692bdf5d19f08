//! Markdown, extraction and model replies. An input is a byte that picks one, then up to three texts.

use super::{file_holding, parts};
use crate::memory::extract::{self, Candidate, Message, Turn};
use crate::memory::parsers::{Assignment, Claim, Draft, Fact, INBOX, Observation, Pending, Plan, Source, Store, Topic};
use crate::secrets;

pub fn memory(data: &[u8]) {
    let Some((choice, data)) = data.split_first() else { return };
    let input = String::from_utf8_lossy(data);
    let [first, second, third] = parts(&input);
    match choice % 5 {
        0 => check_topic(first, second),
        1 => check_observation(first),
        2 => check_extraction(first, second),
        3 => check_correction(first, second),
        _ => check_plan(first, second, third),
    }
}

/// A file is written back as it was read, and a new fact neither swallows an old one nor is swallowed.
fn check_topic(file: &str, added: &str) {
    let mut topic = Topic::parse(file);
    assert_eq!(topic.render().replace('\r', ""), file.replace('\r', ""));
    let _ = (topic.render_bare(), topic.title(), topic.description());
    // Closing an open fence adds a line to its fact, which then starts on the line below its lead-in.
    let unspaced = |fact: &Fact| fact.text.replace(char::is_whitespace, "");
    let texts = |topic: &Topic| topic.facts().map(|(_, fact)| unspaced(fact)).collect::<Vec<_>>();
    if added.trim().is_empty() {
        return;
    }
    let old = texts(&topic);
    let date = Some("2026-01-02".into());
    topic.push(Fact {
        text: added.into(),
        given_id: Some(added.into()),
        date,
        source: Source::Manual,
        ..Fact::default()
    });
    let reread = Topic::parse(&topic.render());
    let (_, last) = reread.facts().last().expect("the new fact is lost");
    assert_eq!((last.given_id.as_deref(), last.text.replace('\r', "")), (Some(added), added.replace('\r', "")));
    let new = texts(&reread);
    assert!(new.len() == old.len() + 1 && old.iter().zip(&new).all(|(old, new)| new.starts_with(old)), "{new:?}");
}

fn check_observation(file: &str) {
    let read = Observation::parse(file);
    let reread = Observation::parse(&read.render());
    assert_eq!(reread.text.replace('\r', ""), read.text.replace('\r', ""));
    assert_eq!((reread.fact_type, reread.source), (read.fact_type, read.source));
}

fn check_extraction(said: &str, reply: &str) {
    let message = |role: &str| Message { role: role.into(), text: Some(said.into()), ..Message::default() };
    let turn = Turn { status: "completed".into(), messages: vec![message("user"), message("assistant")] };
    let by_rules = turn.extract_by_rules().observations;
    let candidate = Candidate { said: said.into(), digest: String::new(), by_rules: Vec::new(), forget: Vec::new() };
    let by_model = extract::accept(&[&candidate], reply).map(|mut all| all.remove(0).observations).unwrap_or_default();
    assert!(by_rules.iter().chain(&by_model).all(|note| !note.text.trim().is_empty()), "an empty note");
    assert!(by_rules.is_empty() || said.contains('<') || !secrets::contains(said));
}

fn check_correction(old: &str, new: &str) {
    let old_claim = Claim::of(old);
    let new_claim = Claim::of(new);
    let _ = (new_claim.keys(), new_claim.corrects(&old_claim, old));
}

/// Whatever a model plans, a fact with an id stays.
fn check_plan(topic: &str, observed: &str, reply: &str) {
    let (dir, _) = file_holding("global/topics/notes.md", topic.as_bytes());
    let store = Store::at(dir.path().into());
    let lock = store.lock().unwrap();
    let folder = store.folder(None);
    let mut draft = Draft::open(&lock, &folder).unwrap();
    let with_ids = |draft: &Draft| draft.facts().filter(|(_, fact)| fact.given_id.is_some()).count();
    let before = with_ids(&draft);
    let observation = Observation::parse(observed);
    let pending = Pending { dir: INBOX, name: "a.md".into(), file: observed.into(), observation };
    let assignment = Assignment { batch: vec![pending], shown: vec!["notes".into()], prompt: String::new() };
    if let Ok(plan) = Plan::parse(reply, &assignment, &draft) {
        plan.apply(&assignment, &mut draft);
    }
    assert!(with_ids(&draft) >= before, "a fact with an id is gone");
}
