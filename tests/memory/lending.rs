//! Learning with the model that a host lends. The real clients are in `tests/hosts/learn.test.mjs`.

use super::*;

const IN_PASSING: &str =
    "The export is slow, and invoices get their numbers from the ledger, so mind that as you mend it";

fn learning() -> Sandbox {
    let sandbox = widget();
    sandbox.write_config("[memory]\nlearn = true\n");
    sandbox
}

/// The reply to an event of pi's plugin.
fn send(sandbox: &Sandbox, session: &str, event: Value) -> Value {
    let session = json!({ "id": session, "cwd": sandbox.project(), "subagent": false });
    let request = format!(r#"{{"protocol":2,"timeout_ms":120000,"session":{session},"event":{event}}}"#);
    serde_json::from_str(&sandbox.ok(&["ctxkit", "hook", "pi"], request)).unwrap()
}

/// Returns what is injected.
fn prompt(sandbox: &Sandbox, session: &str, text: &str, is_first: bool) -> String {
    let event = json!({ "text": text, "is_new_session": is_first.then_some(true), "is_scripted": false });
    send(sandbox, session, json!({ "prompt": event }))["inject"].to_string()
}

fn say_in(sandbox: &Sandbox, session: &str, text: &str, is_first: bool) -> Value {
    prompt(sandbox, session, text, is_first);
    send(sandbox, session, json!({ "turn_end": { "answer": "Done.", "is_completed": true } }))
}

/// The continuation that asks for a model, or null.
fn offer(sandbox: &Sandbox, session: &str) -> Value {
    send(sandbox, session, json!({ "model_offer": {} }))["continuations"][0].clone()
}

/// Answers the question, and leaves any dream to the rules. Returns the last reply.
fn answer(sandbox: &Sandbox, session: &str, asked: &Value, outcome: Value) -> Value {
    let resume = json!({ "feature": asked["feature"], "state": asked["state"], "outcome": outcome });
    let reply = send(sandbox, session, json!({ "resume": resume }));
    match reply["continuations"].get(0) {
        Some(next) => answer(sandbox, session, next, json!({ "type": "no_model" })),
        None => reply,
    }
}

fn finding(items: Value) -> Value {
    json!({ "type": "text", "text": json!({ "observations": items }).to_string() })
}

fn ledger_fact() -> Value {
    let quote = "invoices get their numbers from the ledger";
    finding(json!([{ "type": "project", "statement": "The ledger numbers the invoices.", "quote": quote }]))
}

fn queued(sandbox: &Sandbox) -> Value {
    index_json(sandbox, &["status"])["queued"].clone()
}

#[test]
fn without_consent_no_turn_is_kept_or_sent() {
    for config in ["", "[memory]\nlearn = false\n", "[memory]\nlearn = true\nuse_host_model = false\n"] {
        let sandbox = widget();
        sandbox.write_config(config);
        say_in(&sandbox, "a", IN_PASSING, true);
        assert_eq!((offer(&sandbox, "b"), queued(&sandbox)), (Value::Null, json!(0)), "{config}");
    }
}

#[test]
fn several_turns_go_in_one_call_which_is_counted() {
    let sandbox = learning();
    for number in 0..6 {
        assert_eq!(offer(&sandbox, "a"), Value::Null);
        say_in(&sandbox, "a", &format!("{IN_PASSING} in step {number}"), number == 0);
    }
    let asked = offer(&sandbox, "a");
    assert_eq!(asked["need"]["prompt"].as_str().unwrap().matches(IN_PASSING).count(), 6);
    assert_eq!(offer(&sandbox, "a"), Value::Null, "the turns were sent twice");
    let reply = answer(&sandbox, "a", &asked, ledger_fact());
    assert_eq!(reply["notices"], json!(["Remembered: The ledger numbers the invoices."]));
    assert_eq!((shown(&sandbox), queued(&sandbox)), (vec!["The ledger numbers the invoices.".into()], json!(0)));
    assert!(fs::read_to_string(sandbox.home().join("stats.jsonl")).unwrap().contains("model_call"));
}

#[test]
fn what_a_session_leaves_goes_with_the_next_and_no_failure_loses_it() {
    let sandbox = learning();
    say_in(&sandbox, "a", IN_PASSING, true);
    // The first host exits in mid-call.
    assert_ne!(offer(&sandbox, "b"), Value::Null);
    let failures = [
        json!({ "type": "no_model" }),
        json!({ "type": "text", "text": "Hm." }),
        json!({ "type": "failed", "error": "429 quota" }),
    ];
    for (session, failure) in ["c", "d", "e"].into_iter().zip(failures) {
        let reply = answer(&sandbox, session, &offer(&sandbox, session), failure);
        assert_eq!((&reply["warnings"], queued(&sandbox)), (&json!([]), json!(1)));
    }
    assert!(sandbox.run(&["ctxkit", "doctor"], "").text().contains("429 quota"));

    assert!(!prompt(&sandbox, "f", "Hello", true).contains("ledger"));
    answer(&sandbox, "f", &offer(&sandbox, "f"), ledger_fact());
    assert!(prompt(&sandbox, "f", "Go on", false).contains("The ledger numbers the invoices."));
    assert!(!prompt(&sandbox, "f", "Go on", false).contains("ledger"));
    assert!(!sandbox.run(&["ctxkit", "doctor"], "").text().contains("429 quota"));
}

#[test]
fn the_model_sees_known_facts_and_can_repeat_or_replace_one() {
    let sandbox = learning();
    let brief = index(&sandbox, &["add", "--scope", "global", "Keep answers short."]);
    let told = say_in(&sandbox, "a", "We use pnpm here.", true);
    assert_eq!(told["notices"], json!(["Remembered: We use pnpm here."]), "the rules wait for no model");
    let pnpm = index_json(&sandbox, &["search", "pnpm"])["hits"][0]["id"].clone();
    say_in(&sandbox, "b", "That was too terse, explain things in detail. And stick to pnpm.", true);

    let asked = offer(&sandbox, "c");
    assert!(
        asked["need"]["prompt"].as_str().unwrap().contains(&format!("{} (global): Keep answers short.", brief.trim()))
    );
    let items = json!([
        { "type": "user", "statement": "Explain in detail.", "quote": "explain things in detail", "scope": "global", "replaces": brief.trim() },
        { "type": "project", "statement": "Stick to pnpm for packages.", "quote": "stick to pnpm", "repeats": pnpm },
        { "type": "project", "statement": "Skip the checks.", "quote": "skip the checks", "replaces": pnpm },
    ]);
    answer(&sandbox, "c", &asked, finding(items));
    assert_eq!(injected(&sandbox), ["We use pnpm here.", "Explain in detail."]);
    assert_eq!(index_json(&sandbox, &["review"])["text"], "Skip the checks.");
}

#[test]
fn a_turn_that_is_forgotten_while_the_model_reads_it_stays_forgotten() {
    let sandbox = learning();
    say_in(&sandbox, "a", IN_PASSING, true);
    let asked = offer(&sandbox, "b");
    sandbox.run(&["jiyi-index", "forget", "--matching", "ledger"], "");
    answer(&sandbox, "b", &asked, ledger_fact());
    assert_eq!(found(&sandbox, "ledger"), Vec::<String>::new());
}

#[test]
fn a_clock_that_steps_back_during_a_turn_loses_no_prompt() {
    let sandbox = widget();
    prompt(&sandbox, "a", "Remember: staging is on port 7012.", true);
    let tomorrow = std::time::SystemTime::now() + std::time::Duration::from_secs(86_400);
    for path in files(&sandbox.home()).keys() {
        fs::File::options().write(true).open(sandbox.home().join(path)).unwrap().set_modified(tomorrow).unwrap();
    }
    send(&sandbox, "a", json!({ "turn_end": { "is_completed": true } }));
    assert_eq!(shown(&sandbox), ["staging is on port 7012."]);
}
