//! Secrets are masked in every reply, unless its request asks to reveal them.

use std::borrow::Cow;
use std::cell::Cell;

use serde_json::{Value, json};

use crate::secrets;

/// Fields that name a thing. The page sends them back, so they must stay as they are.
const NAMING_FIELDS: [&str; 7] = ["id", "name", "own", "scope", "session", "topic", "workspace"];

/// Remembers whether it has masked anything, so that the page can offer to reveal it.
pub struct Masking {
    reveals: bool,
    has_masked: Cell<bool>,
}

impl Masking {
    pub fn new(reveals: bool) -> Self {
        Self { reveals, has_masked: Cell::new(false) }
    }

    /// The reply that carries `result`.
    pub fn reply(&self, mut result: Value) -> Value {
        self.all_strings(&mut result);
        let mut reply = json!({ "ok": true, "result": result });
        if self.has_masked.get() {
            reply["masked"] = true.into();
        }
        reply
    }

    /// The text as the page may have it. Call it before a text is cut: a part of a secret is not recognised.
    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let shown = if self.reveals { Cow::Borrowed(text) } else { secrets::mask(text) };
        self.has_masked.set(self.has_masked.get() || shown != text);
        shown
    }

    pub fn all_strings(&self, value: &mut Value) {
        match value {
            Value::String(text) => {
                if let Cow::Owned(masked) = self.text(text) {
                    *text = masked;
                }
            }
            Value::Array(items) => {
                for item in items {
                    self.all_strings(item);
                }
            }
            Value::Object(fields) => {
                for (key, field) in fields {
                    let is_name = field.is_string() && NAMING_FIELDS.contains(&key.as_str());
                    if !is_name {
                        self.all_strings(field);
                    }
                }
            }
            _ => {}
        }
    }
}
