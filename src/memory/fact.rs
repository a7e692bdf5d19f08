//! The unit of memory.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::provenance::Provenance;

pub const DEFAULT_TOPIC: &str = "notes";
pub const MAX_SLUG_CHARS: usize = 40;

/// Where a fact holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// About the person: holds in every project.
    Global,
    /// About one project.
    Workspace,
}

impl Scope {
    pub fn name(self) -> &'static str {
        match self {
            Self::Global => "global",
            Self::Workspace => "workspace",
        }
    }
}

impl std::str::FromStr for Scope {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        [Self::Global, Self::Workspace].into_iter().find(|scope| scope.name() == name).ok_or("not global or workspace")
    }
}

/// Whose words a fact is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// The user's own words in a conversation.
    User,
    /// A model's wording.
    Derived,
    /// Added on purpose.
    Manual,
    /// Saved by an agent through its tool.
    Agent,
    #[default]
    Unknown,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Derived => "derived",
            Self::Manual => "manual",
            Self::Agent => "agent",
            Self::Unknown => "unknown",
        }
    }

    pub fn named(name: &str) -> Self {
        [Self::User, Self::Derived, Self::Manual, Self::Agent]
            .into_iter()
            .find(|source| source.name() == name)
            .unwrap_or_default()
    }
}

/// How far a fact is believed, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Trust {
    /// Never injected. No [`Fact`] in a topic or the inbox is one.
    Guess,
    /// Captured by the rules of version 0.1.0 or of jiyi, which mostly kept junk, and not reviewed since.
    OldRules,
    /// An agent's save that the user has not confirmed. A tool's output can steer an agent.
    Agent,
    Trusted,
}

/// One thing that memory holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fact {
    pub text: String,
    /// The caller's id. A fact that has one is never merged, superseded or reworded.
    pub given_id: Option<String>,
    /// `YYYY-MM-DD`, in the user's time zone.
    pub date: Option<String>,
    pub source: Source,
    pub provenance: Provenance,
    /// For a fact that a hand wrote into a topic: the topic's title, which may be "Never do this".
    pub title: Option<String>,
}

impl Fact {
    /// The given id, else one made from the text, which holds when the fact leaves the inbox.
    pub fn id(&self) -> String {
        self.given_id.clone().unwrap_or_else(|| format!("m{}", hex::encode(&Sha256::digest(self.text.trim())[..6])))
    }

    pub fn trust(&self) -> Trust {
        match self.source {
            _ if self.provenance.reviewed => Trust::Trusted,
            Source::Agent => Trust::Agent,
            Source::User if self.provenance.host.is_none() => Trust::OldRules,
            _ => Trust::Trusted,
        }
    }

    /// Whether no model may reword it. That could drop a heading, or pass off an agent's save as a model's extraction.
    pub fn keeps_its_words(&self) -> bool {
        self.given_id.is_some() || self.provenance.qualified || self.trust() == Trust::Agent
    }

    /// Whether someone typed it into a topic's file.
    pub fn is_handwritten(&self) -> bool {
        self.date.is_none() && self.source == Source::Unknown && self.given_id.is_none()
    }

    /// The text as it must read outside its topic.
    pub fn statement(&self) -> String {
        qualified(self.title.as_deref().as_slice(), &self.text)
    }

    /// Greater for a newer fact, and `None` for an undated one.
    pub fn recency(&self) -> Option<u64> {
        // The day begins first in the easternmost time zone.
        let start_of_day = || format!("{}T00:00+14:00", self.date.as_ref()?).parse::<jiff::Timestamp>().ok();
        self.provenance.order.or_else(|| start_of_day()?.as_millisecond().try_into().ok())
    }
}

/// `text` after the headings and lead-ins that it stood under, outermost first.
pub fn qualified(qualifiers: &[&str], text: &str) -> String {
    let mut whole = String::new();
    for qualifier in qualifiers.iter().filter(|qualifier| !qualifier.is_empty()) {
        whole += qualifier;
        match qualifier.trim_end_matches(['*', '_']).chars().next_back() {
            Some('：' | '。' | '！' | '？') => {}
            Some(':' | '.' | '!' | '?') => whole += " ",
            _ => whole += ": ",
        }
    }
    if !whole.is_empty() && text.starts_with(['`', '~', '|', '>']) && text.contains('\n') {
        whole = format!("{}\n", whole.trim_end());
    }
    whole + text
}

/// The file stem of a topic. It keeps what tells names apart: letters of any script, and the signs in `C++` and `C#`.
pub fn topic_slug(name: &str) -> String {
    let lower = name.nfc().collect::<String>().to_lowercase();
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || (c.is_ascii_punctuation() && !"+#".contains(c));
    let slug = lower.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if slug.chars().count() <= MAX_SLUG_CHARS {
        return if slug.is_empty() { DEFAULT_TOPIC.into() } else { slug };
    }
    let hash = hex::encode(&Sha256::digest(&slug)[..4]);
    format!("{}-{hash}", slug.chars().take(MAX_SLUG_CHARS - 1 - hash.len()).collect::<String>().trim_end_matches('-'))
}
