//! What a search gives back.

use serde::Serialize;

use super::project::name_in;
use super::{Kind, Speaker};
use crate::index::MatchedLine;
use crate::memory;
use crate::notes::Note;

pub const PARTIAL_NOTE: &str = "these hits are partial, since some text is not indexed yet: search again for more";
/// Of a fact, a note or an output.
pub(super) const LINES_PER_HIT: usize = 3;
const TITLE_CHARS: usize = 200;
/// Up to one place in this many goes to a better hit of another project, when this one could fill them all.
const PLACES_PER_GUEST: usize = 4;

#[derive(Debug, Default, Serialize)]
pub struct Results {
    /// This project's first, then the best first.
    pub hits: Vec<Hit>,
    /// Whether time ran out before everything was indexed.
    pub partial: bool,
    /// The query as it was searched, if a typo in it was mended.
    pub corrected: Option<String>,
    /// Whether nothing has the query's phrase, so that the hits are those of its words.
    pub phrase_missing: bool,
}

impl Results {
    /// What a reader must know about the hits, in words.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.phrase_missing {
            remarks.push("nothing has the exact phrase, so its words were searched".into());
        }
        if let Some(corrected) = &self.corrected {
            remarks.push(format!("searched for: {}", corrected.replace(char::is_control, " ")));
        }
        if self.partial {
            remarks.push(PARTIAL_NOTE.into());
        }
        remarks
    }
}

/// One fact, note, conversation or output. Its texts are masked.
#[derive(Debug, Serialize)]
pub struct Hit {
    pub kind: Kind,
    pub id: String,
    /// A fact's topic, a note's or a conversation's title, or an output's command or file.
    pub title: String,
    /// The project's name, and its id.
    pub project: Option<String>,
    pub workspace: Option<String>,
    /// Also for what belongs to no project, such as global memory.
    pub this_project: bool,
    /// `YYYY-MM-DD`, in local time.
    pub date: Option<String>,
    /// How many runs of one command it stands for, or how many edits of the file that was asked for.
    pub count: usize,
    pub score: f64,
    /// Those of its best passage.
    pub lines: Vec<MatchedLine>,
    /// The best first.
    pub passages: Vec<Passage>,
    /// The shell command that prints more.
    pub command: String,
    /// The host's id of a conversation, or the scope of a note.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// A conversation's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    /// A fact's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// Whether it is a fact that nobody has confirmed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub guess: bool,
    /// A note as it is stored, which is not masked.
    #[serde(skip)]
    pub note: Option<Note>,
    /// All that memory knows of a fact.
    #[serde(skip)]
    pub fact: Option<memory::Found>,
}

/// A stretch of a hit's text. Only a conversation's has more than lines.
#[derive(Debug, Default, Serialize)]
pub struct Passage {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speaker: Option<Speaker>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// The command that a result answers, the file of an edit, or the tool of another call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    pub first_line: u64,
    pub last_line: u64,
    /// Those of its lines that show why it was found.
    pub lines: Vec<MatchedLine>,
}

impl Passage {
    /// The passage that these lines span.
    pub(super) fn of_lines(lines: Vec<MatchedLine>) -> Self {
        let mut passage = Self { first_line: 1, last_line: 1, ..Self::default() };
        passage.add_lines(lines);
        passage
    }

    /// Makes it span these lines too.
    pub(super) fn add_lines(&mut self, lines: Vec<MatchedLine>) {
        self.lines.extend(lines);
        self.lines.sort_by_key(|line| line.number);
        self.first_line = self.lines.first().map_or(self.first_line, |line| line.number);
        self.last_line = self.lines.last().map_or(self.last_line, |line| line.number);
    }

    /// Such as "result of `cargo test`, turn 3, 2026-03-01". It is empty outside a conversation.
    pub fn label(&self) -> String {
        let Some(turn) = self.turn else { return String::new() };
        let mut label = self.speaker.map_or("call", Speaker::name).to_owned();
        if let Some(subject) = &self.subject {
            label += &format!(" of `{subject}`");
        }
        label += &format!(", turn {turn}");
        if let Some(date) = &self.date {
            label += &format!(", {date}");
        }
        label
    }
}

impl Hit {
    /// `title` is masked already.
    pub(super) fn new(kind: Kind, id: String, title: &str, workspace: Option<String>, passages: Vec<Passage>) -> Self {
        Self {
            kind,
            id,
            title: title.chars().take(TITLE_CHARS).collect(),
            project: workspace.as_deref().map(|id| name_in(id).into()),
            workspace,
            this_project: true,
            date: None,
            count: 1,
            score: 0.0,
            lines: passages.first().map(|best| best.lines.clone()).unwrap_or_default(),
            passages,
            command: String::new(),
            session: None,
            host: None,
            topic: None,
            guess: false,
            note: None,
            fact: None,
        }
    }

    /// Such as "5 runs", if it stands for more than one.
    pub fn count_in_words(&self) -> Option<String> {
        let unit = if self.kind == Kind::Conversation { "edits" } else { "runs" };
        (self.count > 1).then(|| format!("{} {unit}", self.count))
    }
}

/// The first `limit` of `found`, which come best first, with this project's moved to the front.
pub(super) fn own_first<T>(found: Vec<T>, limit: usize, is_own: impl Fn(&T) -> bool) -> Vec<T> {
    let better_elsewhere = found.iter().take(limit).filter(|it| !is_own(it)).count();
    let (mut own, others): (Vec<_>, Vec<_>) = found.into_iter().partition(is_own);
    own.truncate(limit - better_elsewhere.min(limit / PLACES_PER_GUEST));
    own.into_iter().chain(others).take(limit).collect()
}
