//! The tools that a host offers its model.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use crate::memory::fact::Scope;
use crate::memory::job::Job;
use crate::memory::model::Pool;
use crate::memory::provenance::Provenance;
use crate::memory::review::Located;
use crate::memory::search::DEFAULT_LIMIT;
use crate::memory::settings::MemorySettings;
use crate::memory::view::Memory;
use crate::secrets;

/// For the injected text of a host that has these tools.
pub const ADVICE: &str = "Save the user's corrections and lasting decisions with jiyi_add. Try ctxkit_search before you guess at a convention.";
/// For one that has only a shell.
pub const SHELL_ADVICE: &str = "For more, run `jiyi-index search WORDS` or `jiyi-index read TOPIC`.";
const NAMES: [&str; 3] = ["jiyi_list", "jiyi_search", "jiyi_read"];
pub(super) const ADD: &str = "jiyi_add";
const FORGET: &str = "jiyi_forget";

pub fn has(name: &str) -> bool {
    NAMES.contains(&name) || [ADD, FORGET].contains(&name)
}

/// The tools that change memory, in the form of [`definitions`]. The user can undo what either does.
pub fn writing_definitions() -> [(&'static str, &'static str, Value); 2] {
    let scope = json!({ "type": "string", "enum": ["global", "workspace"] });
    let string = json!({ "type": "string" });
    [
        (
            ADD,
            "Remember a correction, decision or right command for later sessions. No status, guess or secret.",
            object(json!({ "text": string, "topic": string, "scope": scope }), &["text"]),
        ),
        (FORGET, "Forget a wrong or outdated fact, by its id or text.", object(json!({ "fact": string }), &["fact"])),
    ]
}

fn object(properties: Value, required: &[&str]) -> Value {
    json!({ "type": "object", "properties": properties, "required": required })
}

fn text(description: &str) -> Value {
    json!({ "type": "string", "description": description })
}

/// Each reading tool's name, description and JSON Schema.
pub fn definitions() -> [(&'static str, &'static str, Value); 3] {
    let scope = json!({ "type": "string", "enum": ["global", "workspace"] });
    [
        (
            NAMES[0],
            "List the topics remembered from earlier sessions, global and for this workspace.",
            object(json!({}), &[]),
        ),
        (
            NAMES[1],
            "Search the facts remembered from earlier sessions, best first.",
            object(json!({ "query": text("Plain words, in any language") }), &["query"]),
        ),
        (
            NAMES[2],
            "Read one topic remembered from earlier sessions.",
            object(json!({ "path": text("A topic's name or title"), "scope": scope }), &["path"]),
        ),
    ]
}

pub fn call(
    memory: &Memory,
    settings: &MemorySettings,
    caller: Provenance,
    name: &str,
    arguments: &Value,
) -> Result<Value> {
    if !settings.enabled {
        return Err(crate::memory::error::disabled().into());
    }
    let text = |field: &str| arguments[field].as_str().with_context(|| format!("{name} needs the text {field:?}"));
    let relative = |topic: &str| format!("topics/{topic}.md");
    let scope = || serde_json::from_value(arguments["scope"].clone()).context("the scope is global or workspace");
    Ok(match name {
        ADD => add(memory, text("text")?, text("topic").ok(), scope()?, caller)?,
        FORGET => forget(memory, text("fact").or_else(|missing| text("id").or(text("text")).map_err(|_| missing))?)?,
        "jiyi_list" => {
            let topics = memory.topics(false)?;
            let rows = topics.iter().map(|it| {
                let description = secrets::mask_prose(&it.description);
                json!({ "scope": it.scope, "label": it.title, "relative": relative(&it.topic), "description": description })
            });
            json!({
                "workspaceId": memory.workspace_id(),
                "origin": memory.origin(),
                "inbox": topics.iter().map(|topic| topic.inbox).sum::<usize>(),
                "topics": rows.collect::<Vec<_>>(),
            })
        }
        "jiyi_search" => {
            let hits = memory.search(text("query")?, DEFAULT_LIMIT, false)?.into_iter().map(|hit| {
                let snippet = snippet(text("query").unwrap_or_default(), hit.text);
                json!({
                    "id": hit.id,
                    "scope": hit.scope,
                    "label": hit.topic,
                    "relative": relative(&hit.topic),
                    "snippet": snippet,
                    "date": hit.date,
                    "source": hit.source,
                    "guess": hit.guess,
                })
            });
            json!({ "query": text("query")?, "hits": hits.collect::<Vec<_>>() })
        }
        "jiyi_read" => {
            let topic = memory.topic(text("path")?, scope()?)?;
            let content = secrets::mask_prose(&topic.content.render()).into_owned();
            json!({ "scope": topic.scope, "label": topic.title, "relative": relative(&topic.topic), "content": content })
        }
        _ => bail!("there is no tool {name}"),
    })
}

/// An agent's save stays in the workspace, and replaces only other saves of agents, until the user confirms it.
fn add(memory: &Memory, text: &str, topic: Option<&str>, scope: Option<Scope>, caller: Provenance) -> Result<Value> {
    ensure!(memory.workspace_id().is_some(), "this session is in no project, and an agent can save only to a project");
    let wants_global = scope == Some(Scope::Global);
    let entry = memory.entry(text.into(), topic.map(Into::into), None, Some(Scope::Workspace))?;
    let entry = entry.context("the text holds a secret, and was not saved")?;
    let mut reply = json!(memory.add(&[entry.by_agent(Provenance { wants_global, ..caller })])?.first());
    // So that it replaces an earlier save now. If this fails, the fact waits in the inbox.
    Job::consolidation(Pool::rules_in_host()).run(&memory.home);
    if wants_global {
        reply["note"] = "It applies to this project until the user keeps it in `jiyi-index review`.".into();
    }
    Ok(reply)
}

fn forget(memory: &Memory, words: &str) -> Result<Value> {
    let all = Located::all_in(&memory.visible())?;
    let named = Located::named(&all, words.trim());
    ensure!(!named.is_empty(), "that names no single fact\nhint: pass its whole text, or its id from ctxkit_search");
    for fact in &named {
        fact.set_aside(&memory.store.lock()?)?;
    }
    let forgotten: Vec<_> = named.iter().map(|it| secrets::mask_prose(&it.fact.text)).collect();
    Ok(json!({ "forgotten": forgotten, "note": "The user can bring it back with `jiyi-index forget --undo`." }))
}

/// A short fact whole, and of a long one the lines that match.
fn snippet(query: &str, text: String) -> String {
    if text.len() <= 600 {
        return text;
    }
    let lines = crate::index::Query::new(query).matching_lines(&text, 3);
    lines.into_iter().map(|line| line.text).collect::<Vec<_>>().join("\n")
}
