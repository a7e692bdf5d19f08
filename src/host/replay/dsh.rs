//! The session log of DeepSeek Harness: a header, then numbered events.

use std::collections::HashMap;
use std::path::PathBuf;

use serde_json::Value;

use super::log::{Entry, Outcome, text_of};
use crate::host::dsh::output;

#[derive(Default)]
pub struct Reader {
    cwd: PathBuf,
    /// The tool and arguments of each call that has no result yet.
    calls: HashMap<String, (String, Value)>,
    /// The position that each replacing event took over.
    replaced: HashMap<u64, u64>,
}

pub fn is_event(line: &Value) -> bool {
    line["type"] == "session" || (line["seq"].is_u64() && line["data"].is_object())
}

impl Reader {
    pub fn entries(&mut self, event: &Value) -> Vec<Entry> {
        let (kind, data) = (event["type"].as_str().unwrap_or_default(), &event["data"]);
        let position = event["seq"].as_u64().unwrap_or_default();
        let message = data.get("message").unwrap_or(data);
        let text = text_of(&message["content"]);
        if let Some(end) = event["surfaceOp"]["endSeq"].as_u64() {
            let through = self.replaced.get(&end).copied().unwrap_or(end);
            self.replaced.insert(position, through);
            // Any other replacement is a plugin's, ctxkit's perhaps, and the session is replayed without it.
            let is_compaction = message["source"]["kind"] == "compact-checkpoint";
            let summary = Entry::Text { position: through, bytes: text.len() as u64 };
            return if is_compaction { vec![Entry::Compaction { through }, summary] } else { Vec::new() };
        }
        match kind {
            "session" => {
                self.cwd = event["cwd"].as_str().unwrap_or_default().into();
                Vec::new()
            }
            "user/message" | "system/message" => vec![Entry::Text { position, bytes: text.len() as u64 }],
            "assistant/message" => {
                let bytes = (text.len() + self.note_calls(&message["content"])) as u64;
                vec![Entry::Request, Entry::Text { position, bytes }]
            }
            "tool/result" => vec![Entry::Result(self.outcome(position, message, &text))],
            _ => Vec::new(),
        }
    }

    /// Returns the size of the calls' arguments.
    fn note_calls(&mut self, content: &Value) -> usize {
        let mut bytes = 0;
        for block in content.as_array().into_iter().flatten().filter(|block| block["type"] == "tool-call") {
            let [id, name, arguments] = ["id", "name", "arguments"].map(|key| block[key].as_str().unwrap_or_default());
            self.calls.insert(id.into(), (name.into(), serde_json::from_str(arguments).unwrap_or_default()));
            bytes += arguments.len();
        }
        bytes
    }

    fn outcome(&mut self, position: u64, message: &Value, text: &str) -> Outcome {
        let call = message["toolCallId"].as_str().and_then(|id| self.calls.remove(id));
        let (tool, arguments) = call.unwrap_or_else(|| ("unknown".into(), Value::Null));
        let (shown, status) = output::split_status(text);
        let exit_code = if message["isError"] == true { Some(1) } else { output::exit_code(status) };
        let bytes = text.len() as u64;
        Outcome { position, tool, arguments, cwd: self.cwd.clone(), bytes, output: shown.into(), exit_code }
    }
}
