//! From a finished turn to what is worth remembering. Pure: the caller reaches the model and the disk.

mod digest;
mod own_words;
mod prompt;
mod reply;
mod rules;
mod support;
mod turn;

use std::ops::Not;

use serde::{Deserialize, Serialize};

pub use self::digest::{Detail, MAX_CHARS as MAX_DIGEST_CHARS};
use self::own_words::has_private;
pub use self::own_words::own_words;
pub use self::prompt::{INSTRUCTIONS, KnownFact, prompt};
pub use self::reply::accept;
pub use self::rules::{MAX_FOUND, names_its_scope};
pub use self::turn::{Message, Turn};
use super::fact::{Scope, Source};
use super::observation::{FactType, Observation};
use super::provenance::Provenance;
use crate::history::Hidden;
use crate::history::private::{PRIVATE_MARK, declines_storing};
use crate::secrets;

/// What came of a turn.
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

/// One thing that the rules or a model found in a turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Extracted {
    pub text: String,
    pub topic: String,
    pub scope: Scope,
    #[serde(default, rename = "type")]
    pub fact_type: FactType,
    #[serde(default)]
    pub source: Source,
    /// Not to be trusted until the user confirms or repeats it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub guess: bool,
    /// The user asked for it to be remembered.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub requested: bool,
    /// The user's words that support a model's statement.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quote: Option<String>,
    /// The id of a known fact that says the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeats: Option<String>,
    /// The id of a known fact that this one makes untrue.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<String>,
}

/// All that was found in a turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Extraction {
    pub outcome: Outcome,
    /// Not empty exactly when the outcome is `captured`.
    pub observations: Vec<Extracted>,
    /// What the user asked to have forgotten, in their words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forget: Vec<String>,
}

/// A turn that may hold something lasting. It holds no secret, so it can be stored and sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Candidate {
    /// The person's own words.
    pub said: String,
    /// The turn as a model is shown it.
    pub digest: String,
    /// What the rules make of it.
    pub by_rules: Vec<Extracted>,
    #[serde(default)]
    pub forget: Vec<String>,
}

/// Whether the user's words in `turn` support what a model found in another turn.
pub fn is_said_in(found: &Extracted, turn: &Candidate) -> bool {
    support::find(&found.text, found.quote.as_deref(), &turn.said).is_some()
}

impl Extracted {
    pub fn observation(&self, created: jiff::Timestamp, from: &Provenance) -> Observation {
        let Self { text, topic, fact_type, source, requested, quote, .. } = self.clone();
        let provenance = Provenance { requested, ..from.clone() };
        Observation { fact_type, source, topic, created: Some(created), text, provenance, given_id: None, quote }
    }
}

impl Extraction {
    pub fn of(observations: Vec<Extracted>, forget: Vec<String>) -> Self {
        let outcome = if observations.is_empty() { Outcome::Nothing } else { Outcome::Captured };
        Self { outcome, observations, forget }
    }

    pub fn ending(outcome: Outcome) -> Self {
        Self { outcome, observations: Vec::new(), forget: Vec::new() }
    }

    /// Whether it holds more than guesses, so that the turn need not wait for a model.
    pub fn is_decisive(&self) -> bool {
        !self.forget.is_empty() || self.observations.iter().any(|found| !found.guess)
    }
}

impl Candidate {
    pub fn by_rules(&self) -> Extraction {
        Extraction::of(self.by_rules.clone(), self.forget.clone())
    }

    /// Whether the prompt is too long to be sure that the user typed it.
    pub fn is_long(&self) -> bool {
        self.said.len() > rules::MAX_SHORT_BYTES
    }
}

/// The part of a prompt that may be kept on disk until its turn ends, or why no part may. Any reason but
/// `Nothing` holds for the whole turn.
pub fn storable(prompt: &str) -> Result<String, Outcome> {
    let said = own_words(prompt);
    if secrets::contains(&said) {
        Err(Outcome::Filtered)
    } else if declines_storing(&said) {
        Err(Outcome::Cancelled)
    } else if said.is_empty() {
        Err(Outcome::Nothing)
    } else if has_private(prompt) {
        // The mark says that the answer may quote private text.
        Ok(format!("{said}\n{PRIVATE_MARK}"))
    } else {
        Ok(said)
    }
}

/// Whether the user's own words in `prompt` hold a secret or a private text, by now without its name or its tags.
pub fn gives_away(prompt: &str, hidden: &mut Hidden) -> bool {
    // This learns the prompt's own private parts, which its other words may repeat.
    hidden.hide(prompt, true);
    let said = own_words(prompt);
    hidden.hide(&said, true) != said
}

impl Turn {
    /// The turn without what its session hides. A prompt with a gap could mean anything, so that drops the turn.
    pub fn without(&self, mut hidden: Hidden) -> Result<Self, Outcome> {
        let mut turn = self.clone();
        for message in &mut turn.messages {
            if !message.is_human() {
                for text in message.text.iter_mut().chain(&mut message.command).chain(&mut message.paths) {
                    *text = hidden.hide(text, false);
                }
            } else if self.status == "completed" && gives_away(message.text.as_deref().unwrap_or_default(), &mut hidden)
            {
                return Err(Outcome::Filtered);
            }
        }
        Ok(turn)
    }

    /// What the rules alone find in it.
    pub fn extract_by_rules(&self) -> Extraction {
        self.screen(Detail::Short).map_or_else(Extraction::ending, |candidate| candidate.by_rules())
    }

    /// The candidate, or the outcome that no model could change.
    pub fn screen(&self, detail: Detail) -> Result<Candidate, Outcome> {
        match &*self.status {
            "completed" => {}
            "aborted" => return Err(Outcome::Cancelled),
            "max-tokens" => return Err(Outcome::Skipped),
            _ => return Err(Outcome::Failed),
        }
        let prompts = || self.messages.iter().filter(|it| it.is_human()).filter_map(|message| message.text.as_deref());
        let said = prompts().map(own_words).collect::<Vec<_>>().join("\n\n");
        if secrets::contains(&said) {
            return Err(Outcome::Filtered);
        }
        if declines_storing(&said) {
            return Err(Outcome::Nothing);
        }
        let reading = rules::read(&said);
        if !reading.is_worth_a_model {
            return Err(Outcome::Nothing);
        }
        // The answer may quote what was private.
        let digest = digest::of(&said, if prompts().any(has_private) { &[] } else { &self.messages }, detail);
        let said = digest::words_sent(&said, detail).into();
        Ok(Candidate { said, digest, by_rules: reading.found, forget: reading.forget })
    }
}
