//! An operation's input. Each error names the field and what it may hold.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::invalid;

const MAX_ENCODED_BYTES: usize = 2_000_000;
const SHOWN_CHARS: usize = 40;
const ID_CHARS: RangeInclusive<usize> = 1..=128;

pub struct Input {
    operation: &'static str,
    fields: Map<String, Value>,
    asked: Vec<&'static str>,
}

/// A field that may have been left out. Null counts as left out.
pub struct Field<T> {
    name: &'static str,
    allowed: String,
    value: Option<T>,
}

impl<T> Field<T> {
    pub fn optional(self) -> Option<T> {
        self.value
    }

    pub fn or(self, default: T) -> T {
        self.value.unwrap_or(default)
    }

    pub fn required(self) -> Result<T> {
        self.value.ok_or_else(|| invalid(format!("{} is required: {}", self.name, self.allowed)))
    }
}

impl Input {
    pub fn new(operation: &'static str, input: Value) -> Result<Self> {
        let input = match input {
            Value::String(text) if text.len() > MAX_ENCODED_BYTES => {
                return Err(invalid(format!("input must have at most {MAX_ENCODED_BYTES} bytes, not {}", text.len())));
            }
            Value::String(text) if text.trim().is_empty() => Value::Null,
            Value::String(text) => {
                serde_json::from_str(&text).map_err(|err| invalid(format!("input is not JSON: {err}")))?
            }
            input => input,
        };
        match input {
            Value::Null => Ok(Self { operation, fields: Map::new(), asked: Vec::new() }),
            Value::Object(fields) => Ok(Self { operation, fields, asked: Vec::new() }),
            other => {
                Err(invalid(format!("input must be an object, or a string that holds one, not {}", shown(&other))))
            }
        }
    }

    pub fn forbidding(self, names: &[&str]) -> Result<Self> {
        match names.iter().find(|name| self.fields.get(**name).is_some_and(|value| *value == true)) {
            Some(name) => Err(invalid(format!("{name} is not available through this tool"))),
            None => Ok(self),
        }
    }

    /// Fails if a field is left that nothing asked for. Returns the operation's name.
    pub fn finish(self) -> Result<&'static str> {
        let Some(unknown) = self.fields.keys().next() else { return Ok(self.operation) };
        let known = if self.asked.is_empty() { "none".into() } else { self.asked.join(", ") };
        Err(invalid(format!("unknown field {}; {} takes {known}", shown(&unknown.as_str().into()), self.operation)))
    }

    pub fn text(&mut self, name: &'static str, chars: RangeInclusive<usize>) -> Result<Field<String>> {
        self.field(name, format!("a string of {} characters", span(&chars)), |value| text_of(value, &chars))
    }

    /// Text that is not blank.
    pub fn words(&mut self, name: &'static str, max_chars: usize) -> Result<Field<String>> {
        self.field(name, format!("a string of 1 to {max_chars} characters, not blank"), |value| {
            text_of(value, &(1..=max_chars)).filter(|text| !text.trim().is_empty())
        })
    }

    pub fn content(&mut self, name: &'static str, max_bytes: usize) -> Result<Field<String>> {
        self.field(name, format!("a string of 1 to {max_bytes} bytes"), |value| {
            value.as_str().filter(|text| (1..=max_bytes).contains(&text.len())).map(Into::into)
        })
    }

    pub fn id(&mut self, name: &'static str) -> Result<Field<String>> {
        self.field(name, "an id, or the start of one".into(), |value| text_of(value, &ID_CHARS))
    }

    /// Tags or ids.
    pub fn names(&mut self, name: &'static str, max_items: usize) -> Result<Field<Vec<String>>> {
        self.field(name, format!("a list of at most {max_items} strings of {} characters", span(&ID_CHARS)), |value| {
            let items = value.as_array().filter(|items| items.len() <= max_items)?;
            items.iter().map(|item| text_of(item, &ID_CHARS)).collect()
        })
    }

    pub fn integer<T>(&mut self, name: &'static str, range: RangeInclusive<T>) -> Result<Field<T>>
    where
        T: TryFrom<u64> + PartialOrd + Display,
    {
        self.field(name, format!("an integer from {}", span(&range)), |value| {
            T::try_from(value.as_u64()?).ok().filter(|number| range.contains(number))
        })
    }

    /// From 0 to 1.
    pub fn share(&mut self, name: &'static str, allows_zero: bool) -> Result<Field<f64>> {
        let allowed = if allows_zero { "a number from 0 to 1" } else { "a number above 0 and at most 1" };
        self.field(name, allowed.into(), |value| {
            value.as_f64().filter(|share| (0.0..=1.0).contains(share) && (allows_zero || *share > 0.0)).map(f64::abs)
        })
    }

    pub fn flag(&mut self, name: &'static str) -> Result<Field<bool>> {
        self.field(name, "true or false".into(), Value::as_bool)
    }

    pub fn choice<T>(&mut self, name: &'static str, choices: &[T]) -> Result<Field<T>>
    where
        T: Serialize + DeserializeOwned + PartialEq,
    {
        self.field(name, format!("one of {}", json!(choices)), |value| {
            T::deserialize(value).ok().filter(|choice| choices.contains(choice))
        })
    }

    pub fn field<T>(
        &mut self,
        name: &'static str,
        allowed: String,
        parse: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<Field<T>> {
        self.asked.push(name);
        let Some(given) = self.fields.remove(name).filter(|value| !value.is_null()) else {
            return Ok(Field { name, allowed, value: None });
        };
        match parse(&given) {
            None => Err(invalid(format!("{name} must be {allowed}, not {}", shown(&given)))),
            value => Ok(Field { name, allowed, value }),
        }
    }
}

fn text_of(value: &Value, chars: &RangeInclusive<usize>) -> Option<String> {
    value.as_str().filter(|text| chars.contains(&text.chars().count())).map(Into::into)
}

fn span(range: &RangeInclusive<impl Display>) -> String {
    format!("{} to {}", range.start(), range.end())
}

/// A short value itself, else its size.
fn shown(value: &Value) -> String {
    match (value, value.to_string()) {
        (_, text) if text.chars().count() <= SHOWN_CHARS => text,
        (Value::String(text), _) => format!("a string of {} characters ({} bytes)", text.chars().count(), text.len()),
        (Value::Array(items), _) => format!("this list of {}", items.len()),
        _ => "this object".into(),
    }
}
