//! The unit of memory.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::workspace::slug;

pub const DEFAULT_TOPIC: &str = "notes";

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// The user's own words in a conversation.
    User,
    /// A model's wording.
    Derived,
    /// Added on purpose.
    Manual,
    #[default]
    Unknown,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Derived => "derived",
            Self::Manual => "manual",
            Self::Unknown => "unknown",
        }
    }

    pub fn named(name: &str) -> Self {
        [Self::User, Self::Derived, Self::Manual].into_iter().find(|source| source.name() == name).unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fact {
    pub text: String,
    /// The caller's id. A fact that has one is never merged, superseded or reworded.
    pub given_id: Option<String>,
    /// `YYYY-MM-DD`, in UTC.
    pub date: Option<String>,
    pub source: Source,
}

impl Fact {
    /// The given id, else one made from the text, which holds when the fact leaves the inbox.
    pub fn id(&self) -> String {
        self.given_id.clone().unwrap_or_else(|| format!("m{}", hex::encode(&Sha256::digest(self.text.trim())[..6])))
    }
}

/// The file stem of a topic.
pub fn topic_slug(name: &str) -> String {
    slug(name, 40)
}
