//! What one record of a log says.

use std::path::PathBuf;

use jiff::Timestamp;

use super::{QueueChange, fingerprint};
use crate::transcript::{BRIEF_START, Definition, Event, Host, Usage};

/// One line of a log, or one message of a database.
#[derive(Debug)]
pub struct Record {
    pub host: &'static Host,
    /// Unique in its session, and the same each time that the record is read or sent.
    pub id: String,
    /// For a record that holds talk: the same in a fork's copy of it, and different in unrelated sessions.
    pub fingerprint: Option<u64>,
    /// Its number in its session, where a fork can refer to it by that.
    pub ordinal: Option<u64>,
    pub time: Option<Timestamp>,
    /// Most hosts give it once, at the start. Claude Code repeats it in each record.
    pub header: Option<Header>,
    /// The earlier record whose place in the context this one takes.
    pub stands_for: Option<String>,
    pub items: Vec<Item>,
    pub(in crate::transcript) link: Link,
    pub(in crate::transcript) cue: Option<Cue>,
}

/// Where a record stands in a log whose records form a tree.
#[derive(Debug, Default)]
pub(in crate::transcript) enum Link {
    /// It goes on from the record before it.
    #[default]
    Next,
    /// Nothing comes before it.
    Root,
    ChildOf(String),
}

/// Something that a record says, which means nothing without other records.
#[derive(Debug)]
pub(in crate::transcript) enum Cue {
    Queue(QueueChange),
    /// The user took back this many of the latest turns.
    RolledBack(usize),
    /// A title for whichever session holds the record `leaf`.
    TitleOf {
        leaf: String,
        text: String,
    },
    /// The name that a session shares with the forks that copy it. Their fingerprints start from it.
    Family(String),
}

/// Which session a log is of.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    pub session: String,
    pub cwd: PathBuf,
    pub is_subagent: bool,
    /// Where the log names the session that this one was forked from.
    pub parent: Option<Parent>,
}

/// The session that a fork was made from.
#[derive(Clone, Debug, PartialEq)]
pub struct Parent {
    pub session: String,
    /// Where the fork holds no copy: it goes on after the parent's records whose ordinal is less than this.
    pub ends_before: Option<u64>,
}

/// An event, or a fact about the events of other records.
#[derive(Debug)]
pub enum Item {
    Event(Event),
    /// News from neither the user nor the model, such as the report of a background task.
    Aside(String),
    /// The user's words, typed while the agent worked. They belong to the turn that was running.
    Interjection(String),
    /// The words of a teammate or a subagent.
    AgentMessage {
        from: String,
        text: String,
    },
    /// A name for the session. The latest holds, but the host's never replaces the user's.
    Title {
        text: String,
        is_by_user: bool,
    },
    /// The user rewound the turns that began with these records.
    TakenBack {
        prompts: Vec<String>,
    },
    /// A part of a reply that is spread over several records, each with the usage so far.
    RequestPart {
        reply: String,
        model: Option<String>,
        usage: Option<Usage>,
    },
    /// Of the latest request if that has none yet, else of the next request or summary.
    Usage {
        usage: Usage,
        /// The tokens of the session so far. It tells a repeated report from a new one.
        running_total: Option<u64>,
    },
    /// A paid request that added nothing to the context, such as one that kept the cache warm.
    SideRequest {
        model: Option<String>,
        usage: Usage,
    },
    /// Tools and skills that the requests from here on declare.
    Definitions(Vec<Definition>),
    /// The model of the requests from here on.
    Model(String),
    /// The summary of the latest compaction.
    Summary(String),
    /// The next compaction keeps this record and all after it.
    KeepsFrom(String),
    /// The next compaction keeps all after this record.
    KeepsAfter(String),
    /// From here on the model saw `text` in place of the result in that record.
    Replaces {
        record: String,
        text: String,
    },
}

impl Record {
    pub(in crate::transcript) fn new(
        host: &'static Host,
        id: String,
        time: Option<Timestamp>,
        items: Vec<Item>,
    ) -> Self {
        Self {
            host,
            id,
            time,
            fingerprint: None,
            ordinal: None,
            header: None,
            stands_for: None,
            items: without_own_brief(items),
            link: Link::Next,
            cue: None,
        }
    }

    /// Gives a record of talk its fingerprint. `origin` is something of it that a fork's copy keeps.
    pub(in crate::transcript) fn with_fingerprint(mut self, origin: &str) -> Self {
        self.fingerprint = fingerprint::of_talk(origin.as_bytes(), &self.items);
        self
    }

    pub(in crate::transcript) fn starts_turn(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Event(Event::Prompt(_))))
    }
}

/// Hosts log ctxkit's brief as a summary or as a message of the user, and it is neither.
fn without_own_brief(items: Vec<Item>) -> Vec<Item> {
    let is_brief = |text: &str| text.trim_start().starts_with(BRIEF_START);
    let mut mended = Vec::with_capacity(items.len());
    for item in items {
        match item {
            Item::Event(Event::Prompt(text)) | Item::Interjection(text) | Item::Summary(text) if is_brief(&text) => {
                mended.push(Event::Injected(text).into());
            }
            Item::Event(Event::Compaction(mut compaction)) => {
                let brief = compaction.summary.take_if(|summary| is_brief(summary));
                mended.push(Event::Compaction(compaction).into());
                mended.extend(brief.map(|text| Event::Injected(text).into()));
            }
            item => mended.push(item),
        }
    }
    mended
}

impl Item {
    /// `None` for a name that is missing or blank.
    pub(in crate::transcript) fn title(text: Option<&str>, is_by_user: bool) -> Option<Self> {
        let text = text?.trim();
        (!text.is_empty()).then(|| Self::Title { text: text.into(), is_by_user })
    }
}

impl From<Event> for Item {
    fn from(event: Event) -> Self {
        Self::Event(event)
    }
}
