//! Paging for a host that hands over its history. An input is three bytes a step, and after a 0xFF, the bytes of a
//! damaged ledger of version 0.1.

use std::io::{Read, Write};

use serde_json::json;

use super::scratch_home;
use crate::base::files::open_private_append;
use crate::outputs::Store;
use crate::paging::Situation;
use crate::paging::{OldLedger, Pager, Replacement};
use crate::transcript::{Call, Event, PI, ToolResult};

const MAX_STEPS: usize = 24;
const MODELS: [&str; 4] = ["deepseek-flash", "claude-opus-4-6", "claude-opus-5-5", "unknown"];

pub fn ledger(data: &[u8]) {
    let (steps, debris) = data.split_at(data.iter().position(|byte| *byte == 0xFF).unwrap_or(data.len()));
    let (dir, home) = scratch_home();
    let store = Store::new(&home);
    let pager = Pager::new(&home, &PI, "s", dir.path()).unwrap();
    let mut events = vec![Event::Prompt("Go.".into())];
    for (number, &[call, size, occasion]) in steps.as_chunks().0.iter().take(MAX_STEPS).enumerate() {
        events.extend(step(number, call, size));
        for stub in pager.page_history(&events, &situation(occasion)).unwrap().stubs {
            match (stub.replacement, &mut events[stub.at]) {
                (Replacement::Result(text), Event::Result(result)) => {
                    let id = text.rsplit_once("vctx-page read ").unwrap().1[..13].parse().unwrap();
                    let mut saved = String::new();
                    store.open(id).unwrap().original().unwrap().read_to_string(&mut saved).unwrap();
                    assert!(saved == result.text, "a stub stands for another text");
                    result.text = text;
                }
                (Replacement::Arguments(arguments), Event::Call(call)) => call.arguments = arguments,
                _ => panic!("a stub is for the wrong event"),
            }
        }
    }
    pager.quote_latest(&events, 10 * data.len()).unwrap();
    open_private_append(&store.session_file("s", "ledger")).unwrap().write_all(debris).unwrap();
    OldLedger::open(&home, "s").unwrap().unwrap().stubs(&events);
}

/// Some providers use a call's id again, and so does this.
fn step(number: usize, call: u8, size: u8) -> Vec<Event> {
    let id = if call & 0x80 == 0 { number } else { 0 }.to_string();
    let path = format!("file{}", call >> 2 & 3);
    let text = format!("a line of {path}\n").repeat(usize::from(size) * 20);
    let (name, arguments) = match call & 3 {
        0 => ("read", json!({ "path": path })),
        1 => ("write", json!({ "path": path, "content": text })),
        _ => ("bash", json!({ "command": format!("make {path}") })),
    };
    let result = ToolResult { call_id: id.clone(), text, is_error: call & 0x10 != 0, ..ToolResult::default() };
    let before = [(0x20, Event::Prompt("Go on.".into())), (0x40, Event::Thinking(format!("Step {number}.")))];
    let before = before.into_iter().filter(|(bit, _)| call & bit != 0).map(|(_, event)| event);
    before.chain([Event::Call(Call { id, name: name.into(), arguments }), Event::Result(result)]).collect()
}

fn situation(occasion: u8) -> Situation {
    Situation {
        model: Some(MODELS[usize::from(occasion & 3)].into()),
        idle_seconds: Some(if occasion & 4 == 0 { 1 } else { 100_000 }),
        limit_tokens: Some(u64::from(occasion >> 4) * 10_000),
        ..Situation::default()
    }
}
