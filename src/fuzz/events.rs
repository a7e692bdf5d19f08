//! The events of every host. An input is a byte that picks a sample event, and a change to it.

use serde_json::{Value, json};

use super::{changed, passing_tests, scratch_home};
use crate::hosts::ADAPTERS;
use crate::outputs::Store;

/// Each line is a host's name and an event, in which `LOG` stands for output that folds.
pub(super) const SAMPLES: &str = include_str!("events.jsonl");

pub fn events(data: &[u8]) {
    let Some((&choice, change)) = data.split_first() else { return };
    let sample = SAMPLES.lines().cycle().nth(choice.into()).unwrap();
    let sample = sample.replace("LOG", &passing_tests().replace('\n', "\\n"));
    let (name, sample): (String, Value) = serde_json::from_str(&sample).unwrap();
    let (dir, home) = scratch_home();
    let request = match (sample.get("hook_event_name").is_some(), changed(sample, change)) {
        (true, Value::Object(mut event)) => {
            let log = dir.path().join("log.jsonl");
            std::fs::write(&log, super::conversations::log_of(&name)).unwrap();
            let about = [("session_id", json!("s")), ("cwd", json!(dir.path())), ("transcript_path", json!(log))];
            event.extend(about.map(|(name, value)| (name.into(), value)));
            Value::from(event).to_string()
        }
        (_, event) => {
            format!(
                r#"{{"protocol":2,"session":{},"event":{event}}}"#,
                json!({ "id": "s", "cwd": dir.path(), "subagent": false })
            )
        }
    };
    let host = ADAPTERS.iter().find(|adapter| adapter.host().name == name).unwrap();
    let reply = host.respond(home.clone(), request.as_bytes());
    assert!(reply.is_ok() || !change.is_empty(), "the sample is no event of {name} any more: {reply:?}");
    let reply = json!(reply.ok()).to_string();
    for id in reply.split("vctx-page read ").skip(1).filter_map(|rest| rest.get(..13)) {
        let is_lost = id.parse().is_ok_and(|id| Store::new(&home).open(id).is_err());
        assert!(!is_lost || request.contains(id), "{id} is named and not saved");
    }
}
