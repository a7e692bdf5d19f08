//! Memory through the hooks of Claude Code and Codex.

use bstr::ByteSlice;
use serde_json::{Value, json};

use crate::agent::{AGENTS, reply_of, request, send};
use crate::dsh::tree;
use crate::support::{Run, Sandbox};

const FACT: &str = "We always use pnpm in this project, never npm.";

fn start(sandbox: &Sandbox, agent: &str, source: &str) -> String {
    let reply = send(sandbox, agent, "SessionStart", json!({ "source": source }));
    reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default().into()
}

/// Submits each prompt, then ends the turn. Returns the reply to that.
fn converse(sandbox: &Sandbox, agent: &str, prompts: &[Value]) -> Value {
    for prompt in prompts {
        assert_eq!(send(sandbox, agent, "UserPromptSubmit", prompt.clone()), Value::Null);
    }
    send(sandbox, agent, "Stop", json!({ "last_assistant_message": "Done." }))
}

/// Anywhere but in the list of sessions, which names each by its first prompt.
fn is_on_disk(sandbox: &Sandbox, words: &str) -> bool {
    let is_listing = |path: &std::path::Path| path.ends_with("card.json");
    tree(sandbox.root()).iter().any(|(path, bytes)| !is_listing(path.as_ref()) && bytes.contains_str(words))
}

#[test]
fn a_fact_captured_through_one_agent_is_injected_through_the_other() {
    for (from, to) in [("claude", "codex"), ("codex", "claude")] {
        let sandbox = Sandbox::new();
        assert!(start(&sandbox, to, "startup").contains("jiyi_add"));
        let reply = converse(&sandbox, from, &[json!({ "prompt": FACT })]);
        assert_eq!(reply, json!({ "systemMessage": format!("Remembered: {FACT}") }));
        assert!(start(&sandbox, to, "startup").contains("pnpm"));
    }
}

#[test]
fn a_resumed_session_is_told_only_of_a_change() {
    for agent in AGENTS {
        let sandbox = Sandbox::new();
        let id = sandbox.ok(&["jiyi-index", "add", FACT], "");
        assert!(start(&sandbox, agent, "startup").contains(FACT));
        assert_eq!(start(&sandbox, agent, "resume"), "");
        assert!(start(&sandbox, agent, "compact").contains(FACT));
        sandbox.ok(&["jiyi-index", "forget", id.trim()], "");
        assert!(start(&sandbox, agent, "resume").contains("memory is now empty"));
        assert_eq!(start(&sandbox, agent, "resume"), "");
    }
}

#[test]
fn injects_no_more_than_the_agents_take() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[memory]\ninject_budget = 50000");
    let line =
        |n| format!("{}\n", json!({ "id": n, "topic": "t", "text": format!("Service {n} has an owner of its own.") }));
    sandbox.ok(&["jiyi-index", "add"], (0..600).map(line).collect::<String>());
    assert!((7000..=10_000).contains(&start(&sandbox, "codex", "startup").len()));
}

#[test]
fn captures_every_prompt_of_a_turn_and_none_of_a_cancelled_one() {
    let sandbox = Sandbox::new();
    let prompt = |turn, text| json!({ "turn_id": turn, "prompt": text });
    let prompts = [prompt("1", "We always indent with tabs."), prompt("2", FACT), prompt("2", "Run the tests too")];
    converse(&sandbox, "codex", &prompts);
    assert!(is_on_disk(&sandbox, "pnpm") && !is_on_disk(&sandbox, "tabs"));
}

#[test]
fn captures_nothing_that_no_person_said() {
    let sandbox = Sandbox::new();
    for prompt in [
        json!({ "prompt": FACT, "source": "schedule_wakeup" }),
        json!({ "prompt": format!("<task-notification>\n{FACT}\n</task-notification>") }),
        json!({ "prompt": FACT, "source": "sdk" }),
        json!({ "prompt": FACT, "agent_id": "a1" }),
    ] {
        converse(&sandbox, "claude", &[prompt]);
    }
    let mut nested = sandbox.command(&["ctxkit", "hook", "claude"]);
    nested.env("CTXKIT_MEMORY_LLM", "1");
    reply_of(Run::of(nested, request(&sandbox, "UserPromptSubmit", json!({ "prompt": FACT }))));
    assert!(!is_on_disk(&sandbox, "pnpm"));
}

#[test]
fn a_prompt_with_a_secret_never_reaches_the_disk() {
    let sandbox = Sandbox::new();
    let secret = format!("ghp_{}", "a1B2c3".repeat(6));
    let prompt = json!({ "turn_id": "1", "prompt": format!("Remember that our token is {secret}") });
    send(&sandbox, "codex", "UserPromptSubmit", prompt);
    assert!(!tree(sandbox.root()).values().any(|bytes| bytes.contains_str(&secret)));
    converse(&sandbox, "codex", &[json!({ "turn_id": "1", "prompt": FACT })]);
    assert!(!is_on_disk(&sandbox, "pnpm"));
}

#[test]
fn memory_can_be_switched_off() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["jiyi-index", "add", "Releases are cut on Mondays."], "");
    sandbox.write_config("[memory]\nenabled = false");
    converse(&sandbox, "claude", &[json!({ "prompt": FACT })]);
    assert!(!start(&sandbox, "claude", "startup").contains("Mondays") && !is_on_disk(&sandbox, "pnpm"));
}

#[cfg(unix)]
#[test]
fn a_model_is_asked_after_the_hook_has_returned() {
    use std::time::{Duration, Instant};

    use crate::dsh::{read, write};

    let sandbox = Sandbox::new();
    sandbox.write_config("[memory]\nllm_commands = ['cat >> asked; until [ -e go ]; do sleep 0.05; done; exit 1']");
    converse(&sandbox, "claude", &[json!({ "prompt": FACT })]);
    assert!(!start(&sandbox, "codex", "startup").contains("pnpm"));
    write(&sandbox, "project/go", "");
    let deadline = Instant::now() + Duration::from_secs(60);
    while !sandbox.ok(&["jiyi-index", "status", "--json"], "").contains("\"processed\":1") {
        assert!(Instant::now() < deadline, "the dream never ended");
        std::thread::sleep(Duration::from_millis(50));
    }
    assert!(start(&sandbox, "codex", "startup").contains("pnpm"));
    assert!(read(&sandbox, "project/asked").contains(FACT));
    let reply = send(&sandbox, "claude", "UserPromptSubmit", json!({ "prompt": "go on" }));
    assert_eq!(reply["systemMessage"], format!("Remembered: {FACT}"));
}
