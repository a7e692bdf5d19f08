//! From a finished turn to what is worth remembering. Pure: the caller reaches the model and the disk.

mod digest;
mod reply;
mod rules;

use serde::{Deserialize, Serialize};

pub use self::reply::INSTRUCTIONS;
pub use self::rules::names_its_scope;
use super::fact::{Scope, Source};
use super::observation::Kind;
use crate::secrets;

#[derive(Debug, Deserialize)]
pub struct Turn {
    /// `completed`, `aborted` or `max-tokens`. Anything else is a failure.
    pub status: String,
    #[serde(default)]
    pub messages: Vec<Message>,
}

#[derive(Debug, Default, Deserialize)]
pub struct Message {
    /// `user`, `assistant` or `tool`.
    pub role: String,
    /// Who wrote a user message, if not the person: a plugin, say.
    pub source: Option<String>,
    /// Absent for a tool call that was never answered.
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Captured,
    Nothing,
    /// A secret was in the way.
    Filtered,
    Cancelled,
    Failed,
    Skipped,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Note {
    pub text: String,
    pub topic: String,
    pub scope: Scope,
    #[serde(default, rename = "type")]
    pub kind: Kind,
    #[serde(default)]
    pub source: Source,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Extraction {
    pub outcome: Outcome,
    /// Not empty exactly when the outcome is `captured`.
    pub observations: Vec<Note>,
}

/// A turn that may hold something lasting. It holds no secret, so it can be stored and sent.
#[derive(Debug, Serialize, Deserialize)]
pub struct Candidate {
    /// The person's own words.
    pub said: String,
    /// The turn as a model is shown it.
    pub digest: String,
    /// What the rules make of it.
    pub by_rules: Vec<Note>,
}

impl Extraction {
    pub fn of(observations: Vec<Note>) -> Self {
        Self { outcome: if observations.is_empty() { Outcome::Nothing } else { Outcome::Captured }, observations }
    }

    pub fn ending(outcome: Outcome) -> Self {
        Self { outcome, observations: Vec::new() }
    }
}

impl Turn {
    pub fn extract_by_rules(&self) -> Extraction {
        self.screen().map_or_else(Extraction::ending, |candidate| Extraction::of(candidate.by_rules))
    }

    /// The candidate, or the outcome that no model could change.
    pub fn screen(&self) -> Result<Candidate, Outcome> {
        match &*self.status {
            "completed" => {}
            "aborted" => return Err(Outcome::Cancelled),
            "max-tokens" => return Err(Outcome::Skipped),
            _ => return Err(Outcome::Failed),
        }
        let is_human = |it: &&Message| it.role == "user" && it.source.as_ref().is_none_or(|source| source == "user");
        let texts = self.messages.iter().filter(is_human).filter_map(|message| message.text.as_deref());
        let said = texts.map(without_reminders).collect::<Vec<_>>().join("\n\n");
        if secrets::contains(&said) {
            return Err(Outcome::Filtered);
        }
        let reading = rules::read(&said);
        if reading.notes.is_empty() && !reading.has_statement {
            return Err(Outcome::Nothing);
        }
        let digest = digest::of(&said, &self.messages);
        Ok(Candidate { said: digest::head(&said, digest::MAX_CHARS).into(), digest, by_rules: reading.notes })
    }
}

/// Some hosts put what they inject, memory included, inside the user's message.
fn without_reminders(text: &str) -> String {
    let mut pieces = text.split("<system-reminder>");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |kept, piece| kept + piece.split_once("</system-reminder>").map_or("", |(_, after)| after))
}
