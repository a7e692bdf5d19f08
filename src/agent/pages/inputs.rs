//! The inputs of the operations that have many fields. A field that is left out is `None`.

use clap::{ArgGroup, Args, ValueEnum};
use regex::bytes::Regex;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::field::{Content, Integer, Label, Name, Share, Version, Words, refusal};
use crate::notes::{Mode, Strategy, Tier, UsageSource};
use crate::outputs::read::{LineRanges, MAX_AROUND_BYTES};
use crate::search::{MAX_HITS, MAX_QUERY_CHARS};

const MAX_PARAMS: usize = 32;
const MAX_PARAMS_BYTES: usize = 16_384;

type Count = Integer<0, 1_000_000_000_000>;
type Hits = Integer<1, { MAX_HITS as u64 }>;
type ContextLines = Integer<0, { u16::MAX as u64 }>;

#[derive(Clone, Debug, Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Write {
    #[arg(skip)]
    pub content: Option<Content>,
    /// What the note is about
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<Label>,
    /// A tag; repeat for more
    #[arg(long = "tag", value_name = "TAG")]
    pub tags: Option<Vec<Name>>,
    /// Where the text came from
    #[arg(long, value_name = "TEXT")]
    pub source: Option<Label>,
    /// Where it goes [default: archive, or where it is]
    #[arg(long)]
    pub tier: Option<Tier>,
    /// One line about it; an outline row shows this
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub summary: Option<Label>,
    /// From 0 to 1; the less important leaves first [default: 0.5]
    #[arg(long, value_name = "SHARE")]
    pub importance: Option<Share>,
    /// A note that it links to; repeat for more
    #[arg(long = "link", value_name = "ID")]
    pub links: Option<Vec<Name>>,
    /// Pin only its title and summary, as an index row
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub outline: Option<bool>,
    /// Update this note; what is not given stays as it is
    #[arg(long, value_name = "ID", requires = "expected_version")]
    pub page_id: Option<Name>,
    /// The version that the update is based on
    #[arg(long, value_name = "N", requires = "page_id")]
    pub expected_version: Option<Version>,
}

#[derive(Clone, Debug, Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ingest {
    #[arg(skip)]
    pub content: Option<Content>,
    /// What the document is about
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<Label>,
    /// A tag; repeat for more
    #[arg(long = "tag", value_name = "TAG")]
    pub tags: Option<Vec<Name>>,
    /// Where the text came from
    #[arg(long, value_name = "TEXT")]
    pub source: Option<Label>,
    /// The most bytes in a note, 32 to 65536 [default: 2048]
    #[arg(long, value_name = "BYTES")]
    pub page_bytes: Option<Integer<32, 65_536>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Read {
    pub page_id: Name,
    pub version: Option<Version>,
    #[serde(default, deserialize_with = "line_ranges")]
    pub lines: Option<LineRanges>,
    #[serde(default, deserialize_with = "pattern")]
    pub grep: Option<Regex>,
    pub before: Option<ContextLines>,
    pub after: Option<ContextLines>,
    pub around: Option<Integer<0, { MAX_AROUND_BYTES as u64 }>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Search {
    pub query: Words<MAX_QUERY_CHARS>,
    pub limit: Option<Hits>,
    pub expand_links: Option<bool>,
    pub outputs: Option<bool>,
    #[serde(default)]
    pub all_sessions: bool,
    #[serde(default)]
    pub all_workspaces: bool,
}

#[derive(Clone, Debug, Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Query {
    /// Plain text; put -- before one that starts with a dash
    #[arg(required = true)]
    #[serde(deserialize_with = "one_phrase")]
    query: Vec<String>,
    /// The most hits, 1 to 100 [default: 5]
    #[arg(long, short = 'n', value_name = "N")]
    pub limit: Option<Hits>,
}

impl Query {
    /// The words, which a shell hands over one by one.
    pub fn text(&self) -> String {
        self.query.join(" ")
    }
}

/// A tier whose notes are in the render.
#[derive(Clone, Copy, Debug, ValueEnum, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ResidentTier {
    Working,
    Core,
}

#[derive(Clone, Debug, Args, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(group(ArgGroup::new("which").required(true)))]
pub struct Delete {
    #[arg(skip)]
    pub page_id: Option<Name>,
    /// The notes or conversations to delete
    #[arg(group = "which", value_name = "ID")]
    pub page_ids: Option<Vec<Name>>,
    /// Delete this checkpoint instead
    #[arg(long = "checkpoint", group = "which", value_name = "ID")]
    pub checkpoint_id: Option<Name>,
    /// Delete all notes and checkpoints of the session
    #[arg(long, group = "which")]
    #[serde(default)]
    pub all: bool,
}

#[derive(Clone, Debug, Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Usage {
    /// Input tokens that were neither read from the cache nor written to it
    #[arg(long, value_name = "N")]
    pub input_tokens: Option<Count>,
    /// Input tokens read from the cache
    #[arg(long, value_name = "N")]
    pub cache_read_tokens: Option<Count>,
    /// Input tokens written to the cache
    #[arg(long, value_name = "N")]
    pub cache_write_tokens: Option<Count>,
    /// Tokens of the reply
    #[arg(long, value_name = "N")]
    pub output_tokens: Option<Count>,
    /// The call's turn
    #[arg(long, value_name = "N")]
    pub turn: Option<Count>,
    /// Its step in that turn
    #[arg(long, value_name = "N")]
    pub step: Option<Count>,
    /// A simulated call enters no total [default: provider]
    #[arg(long)]
    pub source: Option<UsageSource>,
}

/// The policy checks the ranges, since its fields depend on each other.
#[derive(Clone, Debug, Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PolicyChange {
    /// What triggers a replacement
    #[arg(long)]
    pub mode: Option<Mode>,
    /// The turns between replacements, 1 to 100
    #[arg(long, value_name = "N")]
    pub every_n: Option<usize>,
    /// The share of the budget that triggers one, 10 to 100
    #[arg(long, value_name = "PERCENT")]
    pub threshold_pct: Option<usize>,
    /// The share of the budget to get down to, 5 to 95 and below the threshold
    #[arg(long, value_name = "PERCENT")]
    pub target_pct: Option<usize>,
    /// How many of the last touched working notes always stay, 0 to 20
    #[arg(long, value_name = "N")]
    pub keep_recent: Option<usize>,
    /// Which notes go first
    #[arg(long)]
    pub strategy: Option<Strategy>,
}

fn one_phrase<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(vec![Words::<MAX_QUERY_CHARS>::deserialize(deserializer)?.0])
}

/// A model often gives a single line as a number.
fn line_ranges<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<LineRanges>, D::Error> {
    let value = Value::deserialize(deserializer)?;
    let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
    let allowed = r#""A-B", "A" or "A-", counted from 1, or several with commas"#;
    text.parse().map(Some).map_err(|_| D::Error::custom(refusal(allowed, &value)))
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Regex>, D::Error> {
    let value = Value::deserialize(deserializer)?;
    match value.as_str().map(Regex::new) {
        Some(Ok(pattern)) => Ok(Some(pattern)),
        _ => Err(D::Error::custom(refusal("a regular expression", &value))),
    }
}

/// The panel's own preferences.
pub fn scalars<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Map<String, Value>>, D::Error> {
    let value = Value::deserialize(deserializer)?;
    if let Some(params) = value.as_object()
        && params.len() <= MAX_PARAMS
        && params.values().all(|param| !param.is_array() && !param.is_object())
        && value.to_string().len() <= MAX_PARAMS_BYTES
    {
        return Ok(Some(params.clone()));
    }
    let allowed = format!("an object of at most {MAX_PARAMS} scalars and {MAX_PARAMS_BYTES} bytes");
    Err(D::Error::custom(refusal(&allowed, &value)))
}
