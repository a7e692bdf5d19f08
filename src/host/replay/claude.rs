//! The transcript of Claude Code: a line for each block of a message.

use std::collections::HashMap;

use serde_json::Value;

use super::log::{Entry, Outcome, text_of};

#[derive(Default)]
pub struct Reader {
    /// The tool and arguments of each call that has no result yet.
    calls: HashMap<String, (String, Value)>,
    /// The lines of one reply share its id.
    last_reply: Option<String>,
    /// Whether the file is a subagent's. The lines of any other thread had a context of their own.
    is_sidechain: Option<bool>,
}

impl Reader {
    /// A compaction drops everything, so positions need not differ.
    pub fn entries(&mut self, line: &Value) -> Vec<Entry> {
        let message = &line["message"];
        let is_compaction = line["subtype"] == "compact_boundary";
        let is_sidechain = line["isSidechain"] == true;
        if !(is_compaction || message.is_object()) || *self.is_sidechain.get_or_insert(is_sidechain) != is_sidechain {
            return Vec::new();
        }
        if is_compaction {
            return vec![Entry::Compaction { through: 0 }];
        }
        let mut entries = Vec::new();
        if line["type"] == "assistant" {
            let id = message["id"].as_str().map(String::from);
            if id.is_none() || id != self.last_reply {
                entries.push(Entry::Request);
            }
            self.last_reply = id;
        }
        let mut bytes = text_of(&message["content"]).len();
        for block in message["content"].as_array().into_iter().flatten() {
            if block["type"] == "tool_use" {
                let [id, name] = ["id", "name"].map(|key| block[key].as_str().unwrap_or_default());
                self.calls.insert(id.into(), (name.into(), block["input"].clone()));
                bytes += block["input"].to_string().len();
            } else if block["type"] == "tool_result" {
                entries.push(Entry::Result(self.outcome(line, block)));
            }
        }
        entries.push(Entry::Text { position: 0, bytes: bytes as u64 });
        entries
    }

    fn outcome(&mut self, line: &Value, block: &Value) -> Outcome {
        let call = block["tool_use_id"].as_str().and_then(|id| self.calls.remove(id));
        let (tool, arguments) = call.unwrap_or_else(|| ("unknown".into(), Value::Null));
        let text = text_of(&block["content"]);
        let (exit_code, output) =
            if block["is_error"] == true { split_exit_code(&text).unwrap_or((1, &text)) } else { (0, text.as_str()) };
        let cwd = line["cwd"].as_str().unwrap_or_default().into();
        let bytes = text.len() as u64;
        Outcome { position: 0, tool, arguments, cwd, bytes, output: output.into(), exit_code: Some(exit_code) }
    }
}

fn split_exit_code(text: &str) -> Option<(i32, &str)> {
    let (code, output) = text.strip_prefix("Exit code ")?.split_once('\n')?;
    Some((code.parse().ok()?, output))
}
