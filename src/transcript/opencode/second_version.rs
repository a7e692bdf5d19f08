//! The messages of OpenCode 2, which have a type each and hold their own content.

use serde_json::Value;

use super::{record, usage};
use crate::transcript::log::json::{self, string};
use crate::transcript::log::{Item, Record};
use crate::transcript::{Compaction, Event, ToolResult};

pub fn decode(id: &str, kind: &str, message: &Value, content: &[Value]) -> Record {
    let has_ended = message["time"]["completed"].is_number() || message["error"].is_object();
    let items = match kind {
        "user" => vec![Event::Prompt(string(&message["text"])).into()],
        "synthetic" | "system" | "skill" => vec![Event::Injected(string(&message["text"])).into()],
        "assistant" if has_ended => assistant(message, content),
        // A command that the user ran.
        "shell" if has_ended => {
            let output = message["output"].get("output").unwrap_or(&message["output"]);
            vec![Item::Aside(format!("$ {}\n{}", string(&message["command"]), string(output)))]
        }
        "compaction" if message["status"] == "completed" => {
            let compaction = Compaction {
                summary: Some(string(&message["summary"])),
                usage: usage(&message["tokens"]),
                is_manual: message["reason"] == "manual",
                ..Compaction::default()
            };
            vec![Event::Compaction(compaction).into()]
        }
        _ => Vec::new(),
    };
    record(id.into(), &message["time"]["created"], items)
}

fn assistant(message: &Value, content: &[Value]) -> Vec<Item> {
    let model = json::optional_string(&message["model"]["id"]);
    let mut events = vec![Event::Request { model, usage: usage(&message["tokens"]) }];
    events.extend(content.iter().filter_map(model_output));
    events.extend(content.iter().filter_map(result).map(Event::Result));
    events.into_iter().map(Item::from).collect()
}

fn model_output(part: &Value) -> Option<Event> {
    match part["type"].as_str()? {
        "text" => Some(Event::Reply(string(&part["text"]))),
        "reasoning" => Some(Event::Thinking(string(&part["text"]))),
        "tool" => Some(json::call(&part["id"], &part["name"], &part["state"]["input"])),
        _ => None,
    }
}

fn result(part: &Value) -> Option<ToolResult> {
    let state = &part["state"];
    let mut result = json::result(&part["id"], &state["content"], &Value::Null);
    result.exit_code = state["metadata"]["exit"].as_i64().and_then(|code| code.try_into().ok());
    match state["status"].as_str()? {
        "completed" => Some(result),
        "error" => {
            let text = [string(&state["error"]["message"]), result.text].join("\n").trim_end().into();
            Some(ToolResult { text, is_error: true, ..result })
        }
        _ => None,
    }
}
