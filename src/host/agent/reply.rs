//! What goes back to the agent.

use serde_json::{Map, Value, json};

#[derive(Default)]
pub struct Reply {
    fields: Map<String, Value>,
    /// Shown to the user, and not to the model.
    pub warnings: Vec<String>,
}

impl Reply {
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.fields.insert(key.into(), value.into());
    }

    /// Sets a field that only `event` has.
    pub fn set_for(&mut self, event: &str, key: &str, value: impl Into<Value>) {
        self.fields.entry("hookSpecificOutput").or_insert(json!({ "hookEventName": event }))[key] = value.into();
    }

    /// `None` if there is nothing to say.
    pub fn into_json(mut self) -> Option<Value> {
        if !self.warnings.is_empty() {
            self.set("systemMessage", format!("ctxkit: {}", self.warnings.join("\n")));
        }
        (!self.fields.is_empty()).then(|| self.fields.into())
    }
}
