//! What goes back to the host.

use serde_json::{Map, Value, json};

pub struct Response {
    event: String,
    fields: Map<String, Value>,
}

impl Response {
    pub fn new(event: &str) -> Self {
        Self { event: event.into(), fields: Map::new() }
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.fields.insert(key.into(), value.into());
    }

    /// Sets a field that only this kind of event has.
    pub fn set_for_event(&mut self, key: &str, value: impl Into<Value>) {
        self.fields.entry("hookSpecificOutput").or_insert(json!({ "hookEventName": self.event }))[key] = value.into();
    }

    /// The response, with lines `for_user` that the model is not shown. `None` if there is nothing to say.
    pub fn into_json(mut self, for_user: Vec<String>) -> Option<Value> {
        if !for_user.is_empty() {
            self.set("systemMessage", for_user.join("\n"));
        }
        (!self.fields.is_empty()).then(|| self.fields.into())
    }
}
