//! Operations and their results as JSON.

use serde_json::{Map, Value, json};

use super::field::refusal;
use super::{Operation, Pages};
use crate::base::{Error, ErrorKind, Result};

const MAX_ENCODED_BYTES: usize = 2_000_000;
/// serde quotes an unknown name, or a value of the wrong type, whole.
const MAX_REASON_BYTES: usize = 1000;

impl Operation {
    /// `input` is an object, a string that holds one, or null. A field that is null counts as left out.
    pub fn from_json(name: &str, input: Value) -> Result<Self> {
        let mut fields = fields_of(input)?;
        fields.retain(|_, value| !value.is_null());
        let tagged = Value::Object(Map::from_iter([(name.to_owned(), Value::Object(fields))]));
        serde_path_to_error::deserialize(tagged).map_err(|err| {
            let mut reason = err.inner().to_string();
            reason.truncate(reason.floor_char_boundary(MAX_REASON_BYTES));
            let path = err.path().to_string();
            Error::invalid(match path.strip_prefix(name).and_then(|rest| rest.strip_prefix('.')) {
                _ if err.path().iter().len() == 0 => reason.replacen("variant", "operation", 1),
                Some(field) if reason.starts_with("must be") => format!("{field} {reason}"),
                Some(field) if !reason.starts_with("unknown field") => format!("{field}: {reason}"),
                _ => format!("{name}: {reason}"),
            })
        })
    }
}

impl Pages {
    /// Runs the operation that arrives as JSON.
    pub fn call(&self, name: &str, input: Value) -> anyhow::Result<Value> {
        self.run(Operation::from_json(name, input)?)
    }
}

fn fields_of(input: Value) -> Result<Map<String, Value>> {
    let decoded = match input {
        Value::String(text) if text.len() > MAX_ENCODED_BYTES => {
            let bytes = text.len();
            return Err(Error::invalid(format!("input must have at most {MAX_ENCODED_BYTES} bytes, not {bytes}")));
        }
        Value::String(text) if text.trim().is_empty() => Value::Null,
        Value::String(text) => {
            serde_json::from_str(&text).map_err(|err| Error::invalid(format!("input is not JSON: {err}")))?
        }
        other => other,
    };
    match decoded {
        Value::Null => Ok(Map::new()),
        Value::Object(fields) => Ok(fields),
        other => Err(Error::invalid(format!("input {}", refusal("an object, or a string that holds one", &other)))),
    }
}

/// A result as a reply carries it.
pub fn envelope(result: anyhow::Result<Value>) -> Value {
    let err = match result {
        Ok(result) => return json!({ "ok": true, "result": result }),
        Err(err) => err,
    };
    let code = match ErrorKind::of(&err) {
        Some(ErrorKind::Invalid) => "invalid",
        Some(ErrorKind::NotFound) => "not_found",
        Some(ErrorKind::Conflict) => "conflict",
        Some(ErrorKind::OverBudget) => "over_budget",
        Some(ErrorKind::Pinned) => "pinned",
        _ => "store",
    };
    json!({ "ok": false, "error": { "type": "ContextError", "code": code, "message": format!("{err:#}") } })
}

pub(super) fn without(mut reply: Value, names: &[&str]) -> Value {
    if let Some(fields) = reply.as_object_mut() {
        fields.retain(|name, _| !names.contains(&name.as_str()));
    }
    reply
}
