//! The values of an operation's fields. Each is checked as it is read, from JSON or from a command line alike.

use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;

use crate::notes::MAX_CONTENT_BYTES;

const SHOWN_CHARS: usize = 40;

/// An id, the start of one, or a tag.
pub type Name = Text<1, 128>;
/// A title, a summary or a source.
pub type Label = Text<0, 4096>;
pub type Version = Integer<1, { u32::MAX as u64 }>;

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct Integer<const MIN: u64, const MAX: u64>(pub u64);

/// A number from 0 to 1.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct Share(pub f64);

/// A string of `MIN` to `MAX` characters.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct Text<const MIN: usize, const MAX: usize>(pub String);

/// A string of at most `MAX` characters that is not blank.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct Words<const MAX: usize>(pub String);

/// The text of a note.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct Content(pub String);

impl<const MIN: u64, const MAX: u64> TryFrom<Value> for Integer<MIN, MAX> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value.as_u64() {
            Some(number) if (MIN..=MAX).contains(&number) => Ok(Self(number)),
            _ => Err(refusal(&format!("an integer from {MIN} to {MAX}"), &value)),
        }
    }
}

impl TryFrom<Value> for Share {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value.as_f64() {
            // A render would show -0 with its sign.
            Some(share) if (0.0..=1.0).contains(&share) => Ok(Self(share.abs())),
            _ => Err(refusal("a number from 0 to 1", &value)),
        }
    }
}

impl<const MIN: usize, const MAX: usize> TryFrom<Value> for Text<MIN, MAX> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::String(text) if (MIN..=MAX).contains(&text.chars().count()) => Ok(Self(text)),
            other => Err(refusal(&format!("a string of {MIN} to {MAX} characters"), &other)),
        }
    }
}

impl<const MAX: usize> TryFrom<Value> for Words<MAX> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::String(text) if !text.trim().is_empty() && text.chars().count() <= MAX => Ok(Self(text)),
            other => Err(refusal(&format!("a string of 1 to {MAX} characters, not blank"), &other)),
        }
    }
}

impl TryFrom<Value> for Content {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::String(text) if (1..=MAX_CONTENT_BYTES).contains(&text.len()) => Ok(Self(text)),
            other => Err(refusal(&format!("a string of 1 to {MAX_CONTENT_BYTES} bytes"), &other)),
        }
    }
}

impl<const MIN: u64, const MAX: u64> FromStr for Integer<MIN, MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::try_from(text.parse::<u64>().map_or_else(|_| Value::from(text), Value::from))
    }
}

impl FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Self::try_from(Value::from(number)),
            _ => Self::try_from(Value::from(text)),
        }
    }
}

impl<const MIN: usize, const MAX: usize> FromStr for Text<MIN, MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::try_from(Value::from(text))
    }
}

impl<const MAX: usize> FromStr for Words<MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::try_from(Value::from(text))
    }
}

/// What follows a field's name in an error. A long value is described by its size.
pub fn refusal(allowed: &str, given: &Value) -> String {
    let shown = match (given, given.to_string()) {
        (_, text) if text.chars().count() <= SHOWN_CHARS => text,
        (Value::String(text), _) => format!("a string of {} characters ({} bytes)", text.chars().count(), text.len()),
        (Value::Array(items), _) => format!("this list of {}", items.len()),
        _ => "this object".into(),
    };
    format!("must be {allowed}, not {shown}")
}
