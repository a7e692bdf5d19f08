//! A finished turn, read from ctxkit's own form or from the usual chat form.

use serde::Deserialize;
use serde_json::Value;

/// All that was said and done from a prompt to its answer.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct Turn {
    /// `completed`, `aborted` or `max-tokens`. Anything else is a failure.
    pub status: String,
    pub messages: Vec<Message>,
}

/// A prompt, an answer, or a tool call with its result.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Message {
    /// `user`, `assistant` or `tool`.
    pub role: String,
    /// Who wrote a user message, if not the person: a plugin, say.
    pub source: Option<String>,
    /// Absent for a tool call that was never answered.
    #[serde(skip)]
    pub text: Option<String>,
    /// This and the rest describe a tool call.
    pub name: Option<String>,
    pub command: Option<String>,
    #[serde(default)]
    pub paths: Vec<String>,
    #[serde(default)]
    pub is_error: bool,
    pub exit_code: Option<i64>,
}

impl Turn {
    /// A completed turn in which the user said `prompts`.
    pub fn completed(prompts: Vec<String>, answer: Option<String>) -> Self {
        let message = |role: &str, text| Message { role: role.into(), text: Some(text), ..Message::default() };
        let mut messages: Vec<_> = prompts.into_iter().map(|text| message("user", text)).collect();
        messages.extend(answer.map(|text| message("assistant", text)));
        Self { status: "completed".into(), messages }
    }
}

impl TryFrom<Value> for Turn {
    type Error = String;

    fn try_from(turn: Value) -> Result<Self, String> {
        let status = match &turn["status"] {
            Value::Null => None,
            status => Some(status.as_str().ok_or("\"status\" is not text")?),
        };
        let messages = match (&turn, &turn["messages"]) {
            (Value::Array(messages), _) | (_, Value::Array(messages)) => &messages[..],
            (_, Value::Null) if turn.get("role").is_some() => std::slice::from_ref(&turn),
            (_, Value::Null) if status.is_some() => &[],
            _ => return Err("a turn needs a list of \"messages\"".into()),
        };
        let read = |(number, message)| Message::read(message).map_err(|cause| format!("message {number}: {cause}"));
        let messages = (1..).zip(messages).map(read).collect::<Result<_, _>>()?;
        Ok(Self { status: status.unwrap_or("completed").into(), messages })
    }
}

impl Message {
    pub(super) fn is_human(&self) -> bool {
        self.role == "user" && self.source.as_ref().is_none_or(|source| source == "user")
    }

    fn read(json: &Value) -> Result<Self, String> {
        if !json.is_object() {
            return Err("it is no object".into());
        }
        let mut message = Self::deserialize(json).map_err(|err| err.to_string())?;
        message.role = message.role.trim().to_lowercase().replace("human", "user");
        message.text = match [&json["text"], &json["content"]].into_iter().find(|it| !it.is_null()) {
            None if message.role == "user" => return Err("it has neither \"text\" nor \"content\"".into()),
            None => None,
            Some(Value::Array(blocks)) => {
                let texts = blocks.iter().map(text_of).collect::<Result<Vec<_>, _>>()?;
                Some(texts.into_iter().flatten().collect::<Vec<_>>().join("\n"))
            }
            Some(block) => Some(text_of(block)?.unwrap_or_default().into()),
        };
        Ok(message)
    }
}

/// `None` for a block of another kind, such as an image or a tool's result.
fn text_of(block: &Value) -> Result<Option<&str>, String> {
    match (block.as_str(), block["type"].as_str()) {
        (Some(text), _) => Ok(Some(text)),
        (_, None | Some("text" | "input_text" | "output_text")) => {
            block["text"].as_str().map(Some).ok_or_else(|| "its content is neither text nor blocks of text".into())
        }
        _ => Ok(None),
    }
}
