//! What kind of output a call gave, as far as its tool and command tell.

use crate::shell::{self, Family, Invocation, Mode, Prints};

/// The host's tool that gave an output.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Bash,
    /// Its commands never reach the bash parser.
    PowerShell,
    Grep,
    Read,
    Other(String),
}

impl Tool {
    pub fn named(name: &str) -> Self {
        match name.to_ascii_lowercase().as_str() {
            "" | "bash" | "sh" | "shell" | "job_output" => Self::Bash,
            "pwsh" | "powershell" => Self::PowerShell,
            "grep" | "glob" => Self::Grep,
            "read" => Self::Read,
            other => Self::Other(other.into()),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Bash => "bash",
            Self::PowerShell => "pwsh",
            Self::Grep => "grep",
            Self::Read => "read",
            Self::Other(name) => name,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Log,
    /// Matches or paths.
    Listing,
    GitStatus,
    GitLog,
    Diff,
    /// What was asked for, where every line may matter.
    Content,
    /// A file from the host's read tool.
    FileRead,
    Page,
}

#[derive(Debug)]
pub struct Subject {
    tool: Tool,
    producers: Vec<Invocation>,
}

impl Subject {
    pub fn new(tool: &Tool, command: &str) -> Self {
        let producers = match tool {
            _ if command.is_empty() => Vec::new(),
            Tool::Bash => shell::producers(command),
            Tool::PowerShell => shell::producers_of_plain_words(command),
            Tool::Grep | Tool::Read | Tool::Other(_) => Vec::new(),
        };
        Self { tool: tool.clone(), producers }
    }

    /// The name for statistics. It comes from the catalogue, never from a user's own words.
    pub fn name(&self) -> &str {
        let known = self.producers.iter().rev().find(|producer| producer.prints() != Prints::Unknown);
        known.map_or(self.tool.name(), |producer| &producer.program)
    }

    /// Whether this is folded text being read back, which must never be folded again.
    pub fn is_page(&self) -> bool {
        self.kind() == Some(Kind::Page)
    }

    /// `None` leaves it to the content.
    pub(super) fn kind(&self) -> Option<Kind> {
        let kinds: Vec<_> = self.producers.iter().map(kind_of).collect();
        match (&self.tool, kinds.first()) {
            (Tool::Grep, _) => Some(Kind::Listing),
            (Tool::Read, _) => Some(Kind::FileRead),
            (_, None) => None,
            (_, Some(first)) if kinds.iter().all(|kind| kind == first) => *first,
            _ if kinds.contains(&Some(Kind::Page)) => Some(Kind::Page),
            // The log filters know a status or a history for neither noise nor repeats.
            _ if kinds.iter().flatten().all(|kind| matches!(kind, Kind::Log | Kind::GitStatus)) => None,
            // Where one tool's output ends is not known, so the most careful treatment goes for all.
            _ => Some(Kind::Content),
        }
    }

    pub(super) fn families(&self) -> impl Iterator<Item = Family> {
        self.producers.iter().filter_map(|producer| match producer.prints() {
            Prints::Log(family) => Some(family),
            _ => None,
        })
    }

    pub(super) fn runs(&self, pattern: &str) -> bool {
        self.producers.iter().any(|producer| producer.matches(pattern))
    }
}

fn kind_of(producer: &Invocation) -> Option<Kind> {
    Some(match producer.prints() {
        Prints::Page => Kind::Page,
        _ if producer.mode() == Mode::MachineReadable => Kind::Content,
        Prints::Log(_) => Kind::Log,
        Prints::Matches => Kind::Listing,
        Prints::Content if producer.program == "ls" => Kind::Listing,
        Prints::GitStatus => Kind::GitStatus,
        Prints::GitLog => Kind::GitLog,
        Prints::GitDiff => Kind::Diff,
        Prints::Content => Kind::Content,
        Prints::Little | Prints::Unknown => return None,
    })
}
