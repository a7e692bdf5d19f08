//! What kind of output a call gave, as far as its tool and command tell.

use std::cell::OnceCell;

use super::search::{self, Rows};
use super::traits::hash_words;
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
pub(super) enum OutputKind {
    Log,
    /// A log with content before or after it, as from `cat x && pytest`.
    Mixed,
    /// Matches, paths or a tree.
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

/// What gave an output: the host's tool, its command, and the programs in that command whose lines it holds.
#[derive(Debug)]
pub struct Subject {
    tool: Tool,
    command: String,
    producers: Vec<Invocation>,
    path_parts: OnceCell<Vec<String>>,
}

impl Subject {
    pub fn new(tool: &Tool, command: &str) -> Self {
        let producers = match tool {
            _ if command.is_empty() => Vec::new(),
            Tool::Bash => shell::producers(command),
            Tool::PowerShell => shell::producers_of_plain_words(command),
            Tool::Grep | Tool::Read | Tool::Other(_) => Vec::new(),
        };
        Self { tool: tool.clone(), command: command.into(), producers, path_parts: OnceCell::new() }
    }

    /// The name for statistics. It comes from the catalogue, never from a user's own words.
    pub fn name(&self) -> &str {
        let known = self.producers.iter().rev().find(|producer| producer.prints() != Prints::Unknown);
        known.map_or(self.tool.name(), |producer| &producer.program)
    }

    /// Whether this is folded text being read back, which must never be folded again.
    pub fn is_page(&self) -> bool {
        self.kind() == Some(OutputKind::Page)
    }

    /// The same for two runs of one command in one folder, whatever edits come before it in the line.
    ///
    /// `None` if runs cannot be compared: there is no command, or the wrapper within it has compared them.
    pub fn run_key(&self, folder: &str) -> Option<u64> {
        let is_log = matches!(self.kind(), None | Some(OutputKind::Log | OutputKind::Mixed));
        let is_wrapped =
            |tool: &Invocation| tool.is_wrapped || tool.outer.as_ref().is_some_and(|outer| outer.is_wrapped);
        if !is_log || self.producers.iter().any(is_wrapped) {
            return None;
        }
        let main = self.producers.iter().find(|tool| !tool.is_brief())?;
        let main = main.outer.as_deref().unwrap_or(main);
        let commands =
            if self.producers.len() == 1 { shell::parse(&self.command).unwrap_or_default() } else { Vec::new() };
        let Some(at) = commands.iter().rposition(|command| Invocation::of(&command.words).program == main.program)
        else {
            return Some(hash_words(0, [folder, self.command.trim()]));
        };
        let moves = commands[..at].iter().filter(|command| command.words[0] == "cd").flat_map(|command| &command.words);
        let words = moves.chain(&commands[at].assignments).map(String::as_str);
        Some(hash_words(0, words.chain([folder, self.command[commands[at].offset..].trim_end()])))
    }

    /// `None` leaves it to the content.
    pub(super) fn kind(&self) -> Option<OutputKind> {
        let kinds: Vec<_> = self.producers.iter().map(kind_of).collect();
        let main = self.producers.iter().zip(&kinds).filter(|(producer, _)| !producer.is_brief());
        let main: Vec<Option<OutputKind>> = main.map(|(_, kind)| *kind).collect();
        let are_all =
            |allowed: &[Option<OutputKind>]| !main.is_empty() && main.iter().all(|kind| allowed.contains(kind));
        match (&self.tool, kinds.first()) {
            (Tool::Grep, _) => Some(OutputKind::Listing),
            (Tool::Read, _) => Some(OutputKind::FileRead),
            (Tool::Other(name), _) if name.starts_with("mcp_") => Some(OutputKind::Content),
            (_, None) => None,
            (_, Some(first)) if kinds.iter().all(|kind| kind == first) => *first,
            _ if kinds.contains(&Some(OutputKind::Page)) => Some(OutputKind::Page),
            _ if are_all(&[Some(OutputKind::Log)]) => Some(OutputKind::Log),
            _ if are_all(&[Some(OutputKind::Log), None]) => None,
            _ if are_all(&[Some(OutputKind::Diff)]) => Some(OutputKind::Diff),
            // Where one tool's output ends is not known, so only lines that a filter knows for sure may go.
            _ if kinds.contains(&Some(OutputKind::Log)) => Some(OutputKind::Mixed),
            _ => Some(OutputKind::Content),
        }
    }

    /// The names of files and folders in the command's words.
    pub(super) fn path_parts(&self) -> &[String] {
        self.path_parts.get_or_init(|| {
            let words = shell::all_words(&self.command.replace('\\', "/"));
            words.iter().flat_map(|word| word.split('/')).map(String::from).collect()
        })
    }

    /// The one tool that wrote all of the output.
    pub(super) fn only_producer(&self) -> Option<&Invocation> {
        match &self.producers[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// Whether it reads files whose names leave open that they are logs.
    pub(super) fn may_read_log(&self) -> bool {
        let is_open = |file: &&str| file.ends_with(".txt") || !file.rsplit('/').next().unwrap_or(file).contains('.');
        self.only_producer().is_some_and(|tool| tool.prints_files() && files_of(tool).iter().all(is_open))
    }

    pub(super) fn has_brief_producer(&self) -> bool {
        self.producers.iter().any(Invocation::is_brief)
    }

    pub(super) fn rows(&self) -> Rows {
        let mut rows = self.producers.iter().map(search::rows_of);
        match rows.next() {
            None => Rows::Unknown,
            Some(first) if first == Rows::Plain || rows.all(|other| other == first) => first,
            Some(_) => Rows::Plain,
        }
    }

    /// The plain words of what was searched for.
    pub(super) fn searched_words(&self) -> Vec<String> {
        if self.tool == Tool::Grep {
            return search::words_in(&self.command);
        }
        self.producers.iter().filter(|tool| tool.prints() == Prints::Matches).flat_map(search::words_of).collect()
    }

    /// Whether a flag asks a test runner to let the tests' own prints through.
    pub(super) fn asks_for_prints(&self) -> bool {
        self.producers.iter().any(|tool| match tool.prints() {
            Prints::Log(Family::Pytest) => {
                let is_uncaptured = |arg: &String| {
                    let is_bundle = arg.starts_with('-') && !arg.starts_with("--") && !arg.starts_with("-r");
                    (is_bundle && arg.contains('s') && arg.len() <= "-xvvs".len()) || arg == "--capture=no"
                };
                tool.args.iter().any(is_uncaptured) || tool.has(&["-rP", "-rA", "--log-cli-level"])
            }
            Prints::Log(Family::Cargo) => tool.has(&["--nocapture", "--no-capture", "--show-output"]),
            _ => false,
        })
    }

    /// Whether a flag asks a build to print the commands that it runs.
    pub(super) fn asks_for_commands(&self) -> bool {
        self.producers.iter().any(|tool| match tool.program.as_str() {
            "make" | "gmake" | "cmake" | "ninja" | "cargo" => {
                tool.has(&["--verbose", "-v", "-vv"])
                    || shell::all_words(&self.command).iter().any(|word| word == "V=1" || word == "VERBOSE=1")
            }
            "go" => tool.has(&["-x"]),
            _ => false,
        })
    }

    pub(super) fn asks_for_whole_hashes(&self) -> bool {
        let asks =
            |arg: &String| arg.starts_with("--no-abbrev") || arg.starts_with("--abbrev=") || arg == "--pretty=raw";
        self.producers.iter().any(|tool| tool.args.iter().any(asks) || tool.has(&["--parents", "--full-index"]))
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

fn kind_of(producer: &Invocation) -> Option<OutputKind> {
    Some(match producer.prints() {
        Prints::Page => OutputKind::Page,
        _ if producer.mode() == Mode::MachineReadable => OutputKind::Content,
        Prints::Log(_) => OutputKind::Log,
        Prints::Matches => OutputKind::Listing,
        Prints::Content if matches!(producer.program.as_str(), "ls" | "tree") || lists_packages(producer) => {
            OutputKind::Listing
        }
        Prints::Content if reads_logs(producer) => return None,
        Prints::Content if producer.program == "gh" && producer.subcommands() == ("pr", "diff") => OutputKind::Diff,
        Prints::GitStatus => OutputKind::GitStatus,
        Prints::GitLog => OutputKind::GitLog,
        Prints::GitDiff => OutputKind::Diff,
        Prints::Content => OutputKind::Content,
        Prints::Little | Prints::Unknown => return None,
    })
}

/// `npm ls` of the whole project. With a package's name it shows only the paths to that one.
pub(super) fn lists_packages(producer: &Invocation) -> bool {
    let (subcommand, package) = producer.subcommands();
    matches!(producer.program.as_str(), "npm" | "pnpm" | "yarn" | "bun")
        && matches!(subcommand, "ls" | "list")
        && (package.is_empty() || package.parse::<u32>().is_ok())
}

fn files_of(reader: &Invocation) -> Vec<&str> {
    let valued: &[&str] = if reader.program == "cat" { &[] } else { &["-n", "-c", "-Tail"] };
    reader.operands(valued)
}

/// Whether it prints only files that are named as logs are: `app.log.1`, `nohup.out`, `test-output.txt`.
fn reads_logs(producer: &Invocation) -> bool {
    let is_log = |path: &&str| {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path).trim_end_matches(".gz");
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-').trim_end_matches(".txt");
        let last_word = name.rsplit(['.', '-', '_']).next().unwrap_or(name);
        matches!(last_word, "log" | "logs" | "output" | "stderr" | "stdout")
            || name == "nohup.out"
            || path.starts_with("/var/log/")
    };
    let files = if producer.prints_files() { files_of(producer) } else { Vec::new() };
    !files.is_empty() && files.iter().all(is_log)
}
