//! `jiyi-index learn`

use super::*;

/// Saves a conversation of Claude Code in which the user says `prompts`. Each call may only add to the last.
pub fn save_conversation(sandbox: &Sandbox, session: &str, prompts: &[&str]) {
    let mut records = Vec::new();
    for prompt in prompts {
        for (role, text) in [("user", *prompt), ("assistant", "Done.")] {
            records.push(json!({
                "type": role, "uuid": format!("{session}{}", records.len()), "sessionId": session, "cwd": sandbox.project(),
                "timestamp": "2026-03-01T12:00:00Z", "message": { "role": role, "content": [{ "type": "text", "text": text }] },
            }));
        }
    }
    let log = sandbox.root().join(format!("{session}.jsonl"));
    write(&log, lines(records));
    sandbox.ok(&["ctxkit", "import", "conversations", log.to_str().unwrap()], "");
}

fn waiting(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.run(&["jiyi-index", "review", "--json"], "").json_lines()
}

#[test]
fn the_rules_find_guesses_the_most_often_said_first_and_nothing_twice() {
    let sandbox = widget();
    index(&sandbox, &["add", "We deploy on Mondays."]);
    let private = "<private>We always call it Falcon.</private> Fix the build.";
    save_conversation(&sandbox, "a", &["We use pnpm here.", "We deploy on Mondays.", private]);
    save_conversation(&sandbox, "b", &["Never push to main.", "we use pnpm here"]);
    assert!(index(&sandbox, &["learn"]).contains("2 conversation(s) to read, by the rules"));

    let list = waiting(&sandbox);
    assert_eq!(json!([list[0]["repeats"], list[0]["reason"], list[0]["date"]]), json!([1, "learned", "2026-03-01"]));
    assert_eq!((list.len(), &list[1]["quote"]), (2, &json!("Never push to main.")));
    let source: Vec<_> = list[1]["source_command"].as_str().unwrap().split(' ').collect();
    assert!(sandbox.ok(&source, "").contains("Never push to main."));
    assert_eq!(shown(&sandbox), ["We deploy on Mondays."]);
    let again = sandbox.run(&["jiyi-index", "learn"], "");
    assert!(again.code == 1 && again.stderr.contains("only this project's conversations"), "{again:?}");

    // What the user has dropped is not offered again, and a deleted conversation takes its guesses along.
    index(&sandbox, &["review", "--drop", list[1]["id"].as_str().unwrap()]);
    save_conversation(&sandbox, "b", &["Never push to main.", "we use pnpm here", "Never push to main."]);
    assert!(index(&sandbox, &["learn"]).starts_with("1 turn(s) of 1 conversation(s)"));
    assert_eq!(waiting(&sandbox).len(), 1);
    sandbox.ok(&["vctx-page", "delete", list[0]["session"].as_str().unwrap()], "");
    assert_eq!(waiting(&sandbox).len(), 0);
}

#[cfg(unix)]
#[test]
fn a_model_is_called_as_often_as_announced_and_a_stopped_run_goes_on() {
    let sandbox = widget();
    let mut prompts: Vec<_> =
        (0..20).map(|n| format!("The importer fails on row {n}, please look into that")).collect();
    for position in [1, 2, 18] {
        prompts[position] += " and keep your answers brief";
    }
    save_conversation(&sandbox, "a", &Vec::from_iter(prompts.iter().map(String::as_str)));
    let item = json!({ "type": "user", "statement": "Keep answers brief.", "quote": "keep your answers brief" });
    let model =
        format!("cat >> asked; [ -e stop ] && exit 1; touch stop; echo '{}'", json!({ "observations": [item] }));
    let asked =
        |words: &str| fs::read_to_string(sandbox.project().join("asked")).unwrap_or_default().matches(words).count();

    let plan = index(&sandbox, &["learn", "--dry-run", "--llm", &model]);
    assert!(plan.starts_with("20 turn(s) of 1 conversation(s) to read, in 2 call(s)") && asked("Turn") == 0, "{plan}");
    let stopped = sandbox.run(&["jiyi-index", "learn", "--llm", &model], "");
    assert!(
        stopped.code == 2 && stopped.stderr.contains("call 1 of 2") && stopped.stderr.contains("go on"),
        "{stopped:?}"
    );
    fs::remove_file(sandbox.project().join("stop")).unwrap();
    assert!(index(&sandbox, &["learn", "--llm", &model]).starts_with("4 turn(s)"));
    assert_eq!([asked("row 0,"), asked("(workspace): Keep answers brief.")], [1, 2]);

    let [guess] = &waiting(&sandbox)[..] else { panic!("not one guess") };
    assert_eq!(json!([guess["repeats"], guess["quote"]]), json!([2, "keep your answers brief"]));
    assert_eq!(index_json(&sandbox, &["review", "--keep", guess["id"].as_str().unwrap()])["scope"], "global");
    assert_eq!(shown(&sandbox), ["Keep answers brief."]);
}
