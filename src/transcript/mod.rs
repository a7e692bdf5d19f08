//! One typed form of a conversation, whichever host held it.
//!
//! Each host is described once, as a [`Host`] in a file of its name: its tools, its log and how it is started.

mod claude;
mod codex;
mod definition;
mod dsh;
mod host;
mod line_range;
pub mod log;
mod opencode;
mod pi;
mod status;
mod tools;

use std::path::PathBuf;

use jiff::Timestamp;
use serde_json::Value;

pub use self::claude::CLAUDE;
pub use self::codex::CODEX;
pub use self::definition::{Definition, Removal};
pub use self::dsh::DSH;
pub use self::host::{Caller, HOST_FACTS, HOSTS, Host, Launch};
pub use self::line_range::LineRange;
pub use self::opencode::OPENCODE;
pub use self::pi::PI;
pub use self::status::Outcome;
pub use self::tools::{ToolKind, ToolUse};

/// How the text starts that ctxkit gives a host in place of a summary.
pub const BRIEF_START: &str = "<conversation-brief>";

/// All that went through one model context, oldest first, each thing once.
#[derive(Debug)]
pub struct Transcript {
    pub host: &'static Host,
    pub cwd: PathBuf,
    pub side_requests: Vec<SideRequest>,
    pub entries: Vec<Entry>,
    /// The tools and skills that its requests declared, where the log holds them. Each is listed once.
    pub definitions: Vec<Definition>,
}

/// A paid request that added nothing to the context.
#[derive(Clone, Debug)]
pub struct SideRequest {
    /// The number of entries before it.
    pub after: usize,
    pub time: Option<Timestamp>,
    pub model: Option<String>,
    pub usage: Usage,
}

/// An event, and when it happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub time: Option<Timestamp>,
    /// That of its record. A fork's copy of the entry has the same.
    pub fingerprint: Option<u64>,
    pub event: Event,
}

/// Something that entered a model's context, or changed it.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The user's own words.
    Prompt(String),
    /// Text that the host or a plugin put before the model: reminders, memory, instructions.
    Injected(String),
    /// The model was asked. Its thinking, reply and calls follow.
    Request {
        model: Option<String>,
        usage: Option<Usage>,
    },
    /// Empty where the provider hides the words.
    Thinking(String),
    Reply(String),
    Call(Call),
    Result(ToolResult),
    /// From here on the model saw `text` in place of an earlier result.
    Replaced {
        call_id: String,
        text: String,
    },
    Compaction(Compaction),
}

/// A model's call of a tool.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    pub id: String,
    /// As the host spells it.
    pub name: String,
    /// A string where the tool takes free text, or where the model wrote no valid JSON.
    pub arguments: Value,
}

/// A tool's answer to a call.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ToolResult {
    pub call_id: String,
    /// As the model first saw it, with the host's status lines.
    pub text: String,
    pub is_error: bool,
    /// Where the host records it apart from the text. Otherwise [`Host::outcome`] finds it.
    pub exit_code: Option<i32>,
    /// It also holds a picture or a document, which no page can stand for.
    pub has_media: bool,
}

/// The host shortened the context.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Compaction {
    /// `None` where no summary was asked for, as when ctxkit's brief took its place.
    pub summary: Option<String>,
    /// The index of the oldest entry that stayed in the context, with all after it. `None` if none stayed.
    pub first_kept: Option<usize>,
    /// Of the request that wrote the summary.
    pub usage: Option<Usage>,
    /// The user asked for it. Only Claude Code's log says so.
    pub is_manual: bool,
}

/// The tokens of one request, as the provider counted them. The four kinds of input do not overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub uncached: u64,
    pub cache_read: u64,
    pub cache_write: u64,
    /// Written to a cache that lasts an hour, at a higher price.
    pub cache_write_hour: u64,
    /// Thinking included.
    pub output: u64,
}

impl Usage {
    pub fn input(&self) -> u64 {
        [self.uncached, self.cache_read, self.cache_write, self.cache_write_hour]
            .into_iter()
            .fold(0, u64::saturating_add)
    }
}
