//! What kind of text a passage is, which decides how much it counts and how finely it is indexed.

use crate::history::{Entry, EntryKind};
use crate::index::Detail;
use crate::search::Speaker;
use crate::transcript::ToolKind;

/// The tools by which a model lays a plan before the user.
const PLAN_TOOLS: [&str; 2] = ["exitplanmode", "exit_plan_mode"];
/// What these print is the contents of files.
const FILE_PRINTERS: [&str; 9] = ["cat ", "sed ", "head ", "tail ", "nl ", "grep ", "rg ", "git diff", "git show"];
/// A query with one of these asks for a command.
const ENGLISH_COMMAND_WORDS: [&str; 4] = ["run", "ran", "command", "commands"];
const CHINESE_COMMAND_WORDS: [&str; 3] = ["命令", "运行", "执行"];
const WEIGHT_OF_ASKED_COMMAND: f32 = 1.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Title,
    Prompt,
    Reply,
    Command,
    Failure,
    Edit,
    /// A call that is neither a command nor an edit.
    OtherCall,
    /// What a command, another tool or another agent gave back.
    Output,
    FileContents,
}

impl Class {
    /// In the order of their numbers.
    const ALL: [Self; 9] = [
        Self::Title,
        Self::Prompt,
        Self::Reply,
        Self::Command,
        Self::Failure,
        Self::Edit,
        Self::OtherCall,
        Self::Output,
        Self::FileContents,
    ];

    /// `None` for an entry that is not searched.
    pub fn of(entry: &Entry) -> Option<Self> {
        if entry.is_withheld || entry.shared_from.is_some() {
            return None;
        }
        Some(match (entry.kind, entry.tool_kind()) {
            (EntryKind::Compaction, _) => return None,
            (EntryKind::Prompt, _) => Self::Prompt,
            (EntryKind::Reply, _) => Self::Reply,
            (EntryKind::Call, ToolKind::Shell) => Self::Command,
            (EntryKind::Call, ToolKind::Edit) => Self::Edit,
            (EntryKind::Call, _) if PLAN_TOOLS.contains(&&*entry.tool) => Self::Reply,
            (EntryKind::Call, _) => Self::OtherCall,
            (EntryKind::Result, _) if entry.failed => Self::Failure,
            (EntryKind::Result, ToolKind::Read | ToolKind::Edit | ToolKind::Search) => Self::FileContents,
            (EntryKind::Result, ToolKind::Shell) if prints_files(&entry.subject) => Self::FileContents,
            (EntryKind::Result | EntryKind::Note, _) => Self::Output,
        })
    }

    /// Whether it is what people mostly look for. That is a tenth of the text, and is indexed before the rest.
    pub fn is_talk(self) -> bool {
        matches!(self, Self::Title | Self::Prompt | Self::Reply | Self::Command | Self::Failure)
    }

    pub fn speaker(self) -> Option<Speaker> {
        match self {
            Self::Title | Self::OtherCall => None,
            Self::Prompt => Some(Speaker::Prompt),
            Self::Reply => Some(Speaker::Reply),
            Self::Command => Some(Speaker::Command),
            Self::Failure => Some(Speaker::Failure),
            Self::Edit => Some(Speaker::Edit),
            Self::Output | Self::FileContents => Some(Speaker::Result),
        }
    }

    pub fn detail(self) -> Detail {
        match self {
            Self::Edit | Self::FileContents => Detail::Words,
            Self::OtherCall | Self::Output => Detail::Pairs,
            _ => Detail::Full,
        }
    }

    /// About how long a passage is.
    pub fn passage_bytes(self) -> usize {
        if self == Self::FileContents { 1200 } else { 450 }
    }

    fn weight(self) -> f32 {
        match self {
            Self::Title | Self::Prompt | Self::Reply | Self::Command => 1.0,
            Self::Failure => 0.9,
            Self::Output => 0.65,
            Self::Edit | Self::OtherCall => 0.6,
            Self::FileContents => 0.45,
        }
    }
}

fn prints_files(command: &str) -> bool {
    FILE_PRINTERS.iter().any(|printer| command.starts_with(printer))
}

/// A word within another, as in `--dry-run`, does not count.
fn asks_for_command(query: &str) -> bool {
    let query = query.to_lowercase();
    let mut words = query.split_whitespace().map(|word| word.trim_end_matches(['?', '.', ',']));
    words.any(|word| ENGLISH_COMMAND_WORDS.contains(&word))
        || CHINESE_COMMAND_WORDS.iter().any(|word| query.contains(word))
}

/// The weight of each class by its number. If any `speakers` are named, the others weigh nothing.
pub fn weights(query: &str, speakers: &[Speaker]) -> [f32; Class::ALL.len()] {
    let asks_for_command = asks_for_command(query);
    Class::ALL.map(|class| {
        if !speakers.is_empty() && !class.speaker().is_some_and(|speaker| speakers.contains(&speaker)) {
            0.0
        } else if class == Class::Command && asks_for_command {
            WEIGHT_OF_ASKED_COMMAND
        } else {
            class.weight()
        }
    })
}
