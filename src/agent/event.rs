//! What happens in a host, in terms that are the same for all of them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

use crate::memory::extract::Turn;
use crate::notes::ModelCall;
use crate::paging::{LiveResult, Situation};
use crate::transcript;

/// The session that an event is about, as its host names it.
#[derive(Debug, Deserialize)]
pub struct Subject {
    pub id: String,
    pub cwd: Option<PathBuf>,
    /// A model wrote its prompts, so it has no part in memory or in saved conversations.
    pub subagent: bool,
}

/// Something that has happened in a host, or is about to.
pub enum Event {
    /// A plugin is loading, and waits: declare things, and leave work to a continuation.
    Start,
    /// The host's own record of the conversation has grown.
    Logged(Log),
    /// The model's context may lack what ctxkit tells it at the start.
    Opening(Opening),
    Prompt(Prompt),
    BeforeTool(ToolCall),
    /// A call has run without an error of the host's.
    Ran(ToolCall),
    /// A tool has finished, and its output could be folded.
    AfterTool(Output),
    /// A request is about to be made, in a host that first tells the sizes of its results.
    Step(Step),
    /// A request is about to be made, in a host that hands over its whole history.
    History(History),
    /// The context is full, and the host is about to have it summarised.
    Compacting(Compacting),
    TurnEnd(TurnEnd),
    /// The host could have a small model answer a question now. Nothing waits for the answer.
    ModelOffer(Lender),
    /// Model calls that no step has reported.
    Usage(Vec<ModelCall>),
    /// The model called one of ctxkit's tools.
    Tool(ToolCall),
    /// A declared slash command was run. `input` is trimmed.
    Command {
        name: String,
        input: String,
    },
    /// A declared route was requested.
    Route(Route),
    /// A continuation's need was met. Only the feature that asked gets this.
    Resume(Resume),
}

/// The host's own record of a conversation.
pub enum Log {
    File {
        path: PathBuf,
        /// The reply that ended the turn, which the host may not have written yet.
        last_reply: Option<String>,
    },
    /// In the host's own form, oldest first. Those that are saved already are skipped.
    Records(Vec<Value>),
}

/// The start of a context, or the return to one.
pub struct Opening {
    /// `None` where the conversation simply goes on.
    pub occasion: Option<Occasion>,
    /// Whether the model can still see the memory that it was given earlier.
    pub holds_memory: bool,
}

/// Why a context starts with little in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    NewSession,
    Compaction,
}

/// What a person, or a script in a person's place, said to the agent.
pub struct Prompt {
    pub text: String,
    /// The host's name for the turn, which several prompts can share.
    pub turn: Option<String>,
    /// Whether to keep it until the turn ends, for a host that does not repeat it then.
    pub is_held: bool,
}

#[derive(Debug, Deserialize)]
pub struct ToolCall {
    pub name: String,
    /// As the model wrote them: a host need not check them against the schema.
    #[serde(default)]
    pub arguments: Value,
}

/// What a tool printed, and how the host shows it.
#[derive(Default)]
pub struct Output {
    /// The tool's common name.
    pub tool: String,
    pub command: String,
    pub exit_code: Option<i32>,
    /// All that the tool printed, also what the host would not show.
    pub pieces: Vec<Piece>,
    /// How much of that the model would see without ctxkit.
    pub shown_bytes: usize,
    /// The host's lines before and after the output, which stay as they are.
    pub header: String,
    pub footer: String,
    /// The longest replacement that the host takes. Output that does not fold to this size stays.
    pub max_bytes: Option<usize>,
}

/// A part of a tool's output.
pub enum Piece {
    Text(String),
    /// The first `bytes` of a file, since a job that is still running goes on writing.
    File {
        file: File,
        bytes: u64,
    },
}

/// An outline of the live context before a request.
pub struct Step {
    /// The ids of the prompts that enter with this step.
    pub prompt_ids: Vec<String>,
    /// The model calls since the last event that carried usage.
    pub usage: Vec<ModelCall>,
    /// Oldest first. What was compacted away or retired is not here.
    pub injected: Vec<Injected>,
    /// The newest live tool results, oldest first.
    pub results: Vec<LiveResult>,
    pub situation: Situation,
}

/// A live message that ctxkit added earlier.
#[derive(Clone, Debug, Deserialize)]
pub struct Injected {
    pub id: u64,
    pub source: String,
    pub text: String,
    /// What the provider would have to read again, uncached, if this message changed.
    pub bytes_after: u64,
}

/// All the live messages as the model would see them, oldest first.
pub struct History {
    pub events: Vec<transcript::Event>,
    /// For each event, the index of the host's message that holds it.
    pub messages: Vec<usize>,
    pub situation: Situation,
}

/// A compaction that the host started by itself.
pub struct Compacting {
    /// What the saved conversation may still lack.
    pub log: Log,
    pub history: History,
    /// Texts that the host would bring back after its own summary, such as a skill in use.
    pub restored: Vec<String>,
}

/// The way to a host's model.
#[derive(Clone, Copy, PartialEq)]
pub enum Lender {
    /// The plugin meets a need for a model.
    Plugin,
    /// The host has only command hooks, so its own executable is run in the background.
    Executable,
}

/// A request to a path that was declared at the start.
#[derive(Debug, Deserialize)]
pub struct Route {
    pub path: String,
    /// `GET` or `POST`.
    pub method: String,
    pub query: BTreeMap<String, String>,
    pub body: String,
    pub lookup: Lookup,
}

/// What became of the session that a request names.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lookup {
    NotAsked,
    /// It is the hook's session.
    Found,
    Unknown,
    /// The host cannot look sessions up.
    Unavailable,
}

/// How a turn ended.
pub enum TurnEnd {
    /// The prompts are those that were held.
    Answered { answer: Option<String> },
    /// It was cancelled, it failed, or a script started it.
    NotToCapture,
    /// From a host that also lends its models.
    Whole { turn: Turn, number: u64 },
}

/// A continuation that has come back, with what the host made of its need.
#[derive(Debug, Deserialize)]
pub struct Resume {
    pub feature: String,
    pub state: Value,
    pub outcome: Outcome,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Outcome {
    Time,
    /// The model's reply.
    Text {
        text: String,
    },
    /// The host does not have the model, or there is no session to take one from.
    NoModel,
    /// The model call failed, timed out or was cut short.
    Failed {
        error: String,
    },
    Results {
        texts: Vec<String>,
    },
    /// Both are absent for a session that is not open.
    Context {
        current: Option<ContextView>,
        last_request: Option<ContextView>,
    },
}

/// A context as its model gets it.
#[derive(Debug, Deserialize)]
pub struct ContextView {
    pub provider: Option<String>,
    pub model: Option<String>,
    pub messages: Vec<Value>,
    #[serde(default)]
    pub tools: Vec<Value>,
}

impl Event {
    /// For the debug log.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Logged(_) => "logged",
            Self::Opening(_) => "opening",
            Self::Prompt(_) => "prompt",
            Self::BeforeTool(_) => "before_tool",
            Self::Ran(_) => "ran",
            Self::AfterTool(_) => "after_tool",
            Self::Step(_) => "step",
            Self::Compacting(_) => "compacting",
            Self::History(_) => "history",
            Self::TurnEnd(_) => "turn_end",
            Self::ModelOffer(_) => "model_offer",
            Self::Usage(_) => "usage",
            Self::Tool(_) => "tool",
            Self::Command { .. } => "command",
            Self::Route(_) => "route",
            Self::Resume(_) => "resume",
        }
    }
}

impl Occasion {
    /// The source of the text that is injected for it.
    pub fn source(self) -> &'static str {
        match self {
            Self::NewSession => "conversations",
            Self::Compaction => "compaction",
        }
    }
}

impl Opening {
    pub const NEW: Self = Self { occasion: Some(Occasion::NewSession), holds_memory: false };
    pub const RESUMED: Self = Self { occasion: None, holds_memory: true };
    /// After the brief has taken the place of a summary.
    pub const BRIEFED: Self = Self { occasion: None, holds_memory: false };
    pub const COMPACTED: Self = Self { occasion: Some(Occasion::Compaction), holds_memory: false };
}

impl Output {
    /// Of a result that the host shows whole, with its own lines around it.
    pub fn shown(tool: &str, command: &str, outcome: &transcript::Outcome) -> Self {
        Self {
            tool: tool.into(),
            command: command.into(),
            exit_code: outcome.exit_code,
            pieces: vec![Piece::Text(outcome.output.into())],
            shown_bytes: outcome.output.len(),
            header: outcome.header.into(),
            footer: outcome.footer.into(),
            max_bytes: None,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.pieces.iter().map(Piece::bytes).sum()
    }

    /// From the start, each time.
    pub fn reader(&self) -> io::Result<Box<dyn Read + '_>> {
        let mut whole: Box<dyn Read> = Box::new(io::empty());
        for piece in &self.pieces {
            whole = match piece {
                Piece::Text(text) => Box::new(whole.chain(text.as_bytes())),
                Piece::File { file, bytes } => {
                    io::Seek::rewind(&mut &*file)?;
                    Box::new(whole.chain(file.take(*bytes)))
                }
            };
        }
        Ok(whole)
    }
}

impl Piece {
    pub fn open(path: &str) -> io::Result<Self> {
        let file = File::open(path)?;
        Ok(Self::File { bytes: file.metadata()?.len(), file })
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Self::Text(text) => text.len() as u64,
            Self::File { bytes, .. } => *bytes,
        }
    }

    pub fn ends_with(&self, ending: &str) -> io::Result<bool> {
        match self {
            Self::Text(text) => Ok(text.ends_with(ending)),
            Self::File { file, bytes } => {
                let mut end = Vec::new();
                io::Seek::seek(&mut &*file, io::SeekFrom::Start(bytes.saturating_sub(ending.len() as u64)))?;
                file.take(ending.len() as u64).read_to_end(&mut end)?;
                Ok(end == ending.as_bytes())
            }
        }
    }
}

impl History {
    /// `decode` gives the events of one of the host's messages.
    pub fn of(messages: &[Value], situation: Situation, decode: impl Fn(&Value) -> Vec<transcript::Event>) -> Self {
        let mut history = Self { events: Vec::new(), messages: Vec::new(), situation };
        for (at, message) in messages.iter().enumerate() {
            history.events.extend(decode(message));
            history.messages.resize(history.events.len(), at);
        }
        history
    }

    /// The events up to the model's last reply or result. Only what it has yet to answer comes after.
    pub fn answered(&self) -> &[transcript::Event] {
        use transcript::Event::{Call, Reply, Result, Thinking};
        let last = self.events.iter().rposition(|event| matches!(event, Reply(_) | Call(_) | Result(_) | Thinking(_)));
        &self.events[..last.map_or(0, |last| last + 1)]
    }
}
