//! One search over memory, written pages, saved outputs and conversations.

mod indexer;
mod passages;
mod project;
mod runs;
pub mod saved;
mod saved_index;
mod sources;
pub mod tool;

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};
use serde::{Deserialize, Serialize};

#[allow(unused_imports)]
pub use self::indexer::{index_bytes, purge, start_indexer};
pub use self::saved_index::discard_output_indexes;
use self::sources::Sources;
use crate::base::home::Home;
use crate::index::MatchedLine;

pub const MAX_QUERY_CHARS: usize = 8192;
pub const MAX_HITS: usize = 100;
pub const DEFAULT_HITS: usize = 10;
pub(super) const LINES_PER_HIT: usize = 3;
/// How long a search indexes before it answers from what it has: for a model or the dashboard, and for a command.
pub const TOOL_PATIENCE: Duration = Duration::from_secs(3);
pub const COMMAND_PATIENCE: Duration = Duration::from_secs(10);
pub const PARTIAL_NOTE: &str = "these hits are partial, since some text is not indexed yet: search again for more";
/// Up to one place in this many goes to a better hit of another project, when this one could fill them all.
const PLACES_PER_GUEST: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Memory,
    Page,
    Conversation,
    Output,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Memory, Self::Page, Self::Conversation, Self::Output];

    pub fn name(self) -> &'static str {
        match self {
            Self::Memory => "memory",
            Self::Page => "page",
            Self::Conversation => "conversation",
            Self::Output => "output",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kind {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let kind = Self::ALL.into_iter().find(|kind| kind.name() == text);
        kind.ok_or_else(|| anyhow!("the kinds are memory, page, conversation and output, not {text:?}"))
    }
}

#[derive(Clone, Debug)]
pub struct SearchRequest<'a> {
    pub query: &'a str,
    /// A folder of the project that comes first.
    pub cwd: Option<&'a Path>,
    /// Empty for all.
    pub kinds: &'a [Kind],
    pub since: Option<Timestamp>,
    pub limit: usize,
    pub other_projects: bool,
    /// How long it may index what is new. `None` is as long as that takes.
    pub patience: Option<Duration>,
}

impl<'a> SearchRequest<'a> {
    pub fn new(query: &'a str, cwd: Option<&'a Path>) -> Self {
        let patience = Some(TOOL_PATIENCE);
        Self { query, cwd, kinds: &[], since: None, limit: DEFAULT_HITS, other_projects: true, patience }
    }
}

#[derive(Debug, Serialize)]
pub struct Results {
    /// This project's first, then the best first.
    pub hits: Vec<Hit>,
    /// Whether time ran out before everything was indexed.
    pub partial: bool,
}

/// Its texts are masked.
#[derive(Debug, Serialize)]
pub struct Hit {
    pub kind: Kind,
    pub id: String,
    /// A fact's topic, a page's title, a conversation's first prompt, or an output's command or file.
    pub title: String,
    pub project: Option<String>,
    pub workspace: Option<String>,
    /// Also for what belongs to no project, such as global memory.
    pub this_project: bool,
    /// `YYYY-MM-DD`, in local time.
    pub date: Option<String>,
    /// How many runs of one command it stands for.
    pub count: usize,
    pub score: f64,
    pub lines: Vec<MatchedLine>,
    /// The shell command that prints more.
    pub command: String,
    /// A page's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// A fact's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// Whether it is a fact that nobody has confirmed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub guess: bool,
}

pub fn search(home: &Home, request: &SearchRequest) -> Result<Results> {
    ensure!(!request.query.trim().is_empty(), "the query is empty");
    ensure!(request.query.chars().count() <= MAX_QUERY_CHARS, "the query has over {MAX_QUERY_CHARS} characters");
    ensure!((1..=MAX_HITS).contains(&request.limit), "the limit must be from 1 to {MAX_HITS}, not {}", request.limit);
    let Results { hits, partial } = Sources::new(home, request).search()?;
    Ok(Results { hits: best(hits, request.limit), partial })
}

/// The start of a date such as `2026-03-01`, or the time that lies an age such as `7d` back.
pub fn parse_since(text: &str) -> Result<Timestamp> {
    let zone = TimeZone::system();
    let time = match text.parse::<Span>() {
        Ok(age) => Timestamp::now().to_zoned_datetime(zone).checked_sub(age.abs()),
        Err(_) => text.parse::<jiff::civil::DateTime>().and_then(|time| time.to_zoned_datetime(zone)),
    };
    let time = text.parse().or(time.map(|time| time.timestamp()));
    time.map_err(|_| anyhow!("{text:?} is neither an age such as 12h, 7d or 2w, nor a date such as 2026-03-01"))
}

pub(super) fn local_date(time: Timestamp) -> String {
    time.to_zoned_datetime(TimeZone::system()).date().to_string()
}

fn best(mut hits: Vec<Hit>, limit: usize) -> Vec<Hit> {
    hits.sort_by(|a, b| {
        b.score.total_cmp(&a.score).then_with(|| (a.kind, &b.date, &a.id).cmp(&(b.kind, &a.date, &b.id)))
    });
    let better_elsewhere = hits.iter().take(limit).filter(|hit| !hit.this_project).count();
    let (mut own, others): (Vec<_>, Vec<_>) = hits.into_iter().partition(|hit| hit.this_project);
    own.truncate(limit - better_elsewhere.min(limit / PLACES_PER_GUEST));
    own.into_iter().chain(others).take(limit).collect()
}
