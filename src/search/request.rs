//! What a search asks for.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::project::project_scope;
use crate::base::Error;
use crate::index::{Filter, Query};
use crate::project::Workspace;

pub const MAX_QUERY_CHARS: usize = 8192;
pub const MAX_HITS: usize = 100;
pub const DEFAULT_HITS: usize = 10;

/// A kind of thing that is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Memory,
    #[serde(rename = "page")]
    Note,
    Conversation,
    Output,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Memory, Self::Note, Self::Conversation, Self::Output];

    pub fn name(self) -> &'static str {
        match self {
            Self::Memory => "memory",
            Self::Note => "page",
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
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let kind = Self::ALL.into_iter().find(|kind| kind.name() == text);
        kind.ok_or_else(|| Error::invalid(format!("the kinds are memory, page, conversation and output, not {text:?}")))
    }
}

/// Who or what a passage of a conversation comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Speaker {
    Prompt,
    Reply,
    /// A shell command that the agent ran.
    Command,
    Edit,
    /// What a call that failed gave back.
    Failure,
    /// What any other call gave back.
    Result,
}

impl Speaker {
    pub const ALL: [Self; 6] = [Self::Prompt, Self::Reply, Self::Command, Self::Edit, Self::Failure, Self::Result];

    pub fn name(self) -> &'static str {
        match self {
            Self::Prompt => "prompt",
            Self::Reply => "reply",
            Self::Command => "command",
            Self::Edit => "edit",
            Self::Failure => "failure",
            Self::Result => "result",
        }
    }
}

impl FromStr for Speaker {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let speaker = Self::ALL.into_iter().find(|speaker| speaker.name() == text);
        speaker.ok_or_else(|| Error::invalid(format!("{text:?} is none of {}", Self::ALL.map(Self::name).join(", "))))
    }
}

/// Whose notes are searched.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum NoteReach {
    /// Those of the projects that the request covers.
    #[default]
    Projects,
    /// Those of the session with this scope, whatever its project.
    Session(String),
    AllSessions,
}

/// The default covers every kind in every project.
#[derive(Clone, Debug)]
pub struct SearchRequest {
    /// If it is empty, the hits are the latest conversations that pass the filters.
    pub query: String,
    /// Empty for all.
    pub kinds: Vec<Kind>,
    /// Only these parts of conversations. Empty for all.
    pub speakers: Vec<Speaker>,
    /// Only conversations that edited this file: an absolute path, or the end of a path. See [`super::named_file`].
    pub file: Option<String>,
    /// Only this session's conversation, notes and outputs: our id, its start, or the host's id.
    pub session: Option<String>,
    /// The project whose hits come first.
    pub project: Option<Workspace>,
    pub other_projects: bool,
    pub notes: NoteReach,
    pub since: Option<Timestamp>,
    pub until: Option<Timestamp>,
    pub limit: usize,
    /// Whether the last word may be unfinished.
    pub is_being_typed: bool,
    /// Whether quotes mean nothing and typos stay, for a caller that cannot pass on a remark about them.
    pub is_plain: bool,
    /// Whether the notes that a hit links to are hits too.
    pub follows_links: bool,
    /// Whether the outputs of one command are one hit.
    pub groups_runs: bool,
}

impl Default for SearchRequest {
    fn default() -> Self {
        Self {
            query: String::new(),
            kinds: Vec::new(),
            speakers: Vec::new(),
            file: None,
            session: None,
            project: None,
            other_projects: true,
            notes: NoteReach::Projects,
            since: None,
            until: None,
            limit: DEFAULT_HITS,
            is_being_typed: false,
            is_plain: false,
            follows_links: false,
            groups_runs: true,
        }
    }
}

/// The two are searched apart, so that no number of better hits elsewhere can hide this project's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    ThisProject,
    OtherProjects,
}

impl SearchRequest {
    pub(super) fn check(&self) -> Result<(), Error> {
        if self.query.chars().count() > MAX_QUERY_CHARS {
            return Err(Error::invalid(format!("the query has over {MAX_QUERY_CHARS} characters")));
        }
        // A fact is in the index whole, so any number of them is cheap.
        if self.limit == 0 || (self.limit > MAX_HITS && self.kinds != [Kind::Memory]) {
            return Err(Error::invalid(format!("the limit must be from 1 to {MAX_HITS}, not {}", self.limit)));
        }
        if [&self.file, &self.session].into_iter().flatten().any(|name| name.trim().is_empty()) {
            return Err(Error::invalid("the name of the file or the session is empty"));
        }
        if self.since.zip(self.until).is_some_and(|(since, until)| since > until) {
            return Err(Error::invalid("the time of `since` is after that of `until`, so nothing lies between them"));
        }
        if !Kind::ALL.into_iter().any(|kind| self.covers(kind)) {
            let cause = "nothing of that kind can match: without a query, and by speaker or file, only conversations \
                         are found, and a fact belongs to no session";
            return Err(Error::invalid(cause));
        }
        Ok(())
    }

    pub(super) fn has_query(&self) -> bool {
        !self.query.trim().is_empty()
    }

    /// Whether a thing of this kind can be a hit.
    pub(super) fn covers(&self, kind: Kind) -> bool {
        let is_for_conversations = !self.has_query() || !self.speakers.is_empty() || self.file.is_some();
        let can_pass = match kind {
            Kind::Conversation => true,
            Kind::Memory => !is_for_conversations && self.session.is_none(),
            Kind::Note | Kind::Output => !is_for_conversations,
        };
        can_pass && (self.kinds.is_empty() || self.kinds.contains(&kind))
    }

    pub(super) fn sides(&self) -> &'static [Side] {
        if self.other_projects { &[Side::ThisProject, Side::OtherProjects] } else { &[Side::ThisProject] }
    }

    /// The project's id, then those that it had before.
    pub(super) fn project_ids(&self) -> impl Iterator<Item = &str> {
        self.project.iter().flat_map(|project| [&project.id].into_iter().chain(&project.former_ids)).map(String::as_str)
    }

    pub(super) fn is_of_project(&self, workspace: &str) -> bool {
        self.project_ids().any(|id| id == workspace)
    }

    /// The index's filter for the request's period.
    pub(super) fn period(&self) -> Filter {
        let since = self.since.map(Timestamp::as_second);
        Filter { since, until: self.until.map(Timestamp::as_second), ..Filter::default() }
    }

    /// The same, for one side. What belongs to no project counts as this one's.
    pub(super) fn filter(&self, side: Side) -> Filter {
        let own = self.project_ids().map(Some).chain([None]).map(project_scope).collect();
        match side {
            Side::ThisProject => Filter { required: vec![own], ..self.period() },
            Side::OtherProjects => Filter { excluded: own, ..self.period() },
        }
    }

    /// `text` as this request has it read, without its phrases.
    pub(super) fn read(&self, text: &str) -> Query {
        if self.is_being_typed { Query::new(text).being_typed() } else { Query::new(text) }
    }
}
