//! What ctxkit knows of a coding agent. Each host has one file beside this one, which fills in a [`Host`].

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::log::LogFormat;
use super::tools::ToolNames;
use super::{CLAUDE, CODEX, DSH, OPENCODE, PI};
use crate::base::{At, Error, Result};

/// Every host that ctxkit knows.
pub static HOSTS: [&Host; 5] = [&DSH, &CLAUDE, &CODEX, &OPENCODE, &PI];

/// The plain facts of each host. Naming [`HOSTS`] at run time links every reader of logs, which makes a filter 1.8 MB
/// larger and slower to start.
pub const HOST_FACTS: [HostFacts; HOST_COUNT] = {
    let mut facts = [HOSTS[0].facts(); HOST_COUNT];
    let mut at = 0;
    while at < HOST_COUNT {
        facts[at] = HOSTS[at].facts();
        at += 1;
    }
    facts
};
const HOST_COUNT: usize = HOSTS.len();

/// The fields of a [`Host`] that a filter needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HostFacts {
    pub name: &'static str,
    pub shown_bytes: u64,
    session_variable: Option<&'static str>,
    marker_variable: Option<&'static str>,
}

/// A coding agent: its names, its tools, its logs and how it is started.
pub struct Host {
    /// The name in commands and stored files: `dsh`, `claude`, `codex`, `opencode` or `pi`.
    pub name: &'static str,
    /// The name for people.
    pub title: &'static str,
    /// The variable that moves the folder of the user's settings.
    pub folder_variable: &'static str,
    /// What that variable stands for when it is not set, below the user's home.
    pub(super) default_folder: &'static str,
    /// The host's own part of that folder, where other programs share it.
    pub(super) subfolder: Option<&'static str>,
    /// The most of one command's output that the model is shown, with the host's default settings.
    pub shown_bytes: u64,
    /// The variable that gives the session's id to the commands that the model runs.
    pub(super) session_variable: Option<&'static str>,
    /// A variable that those commands get even where they get no id.
    pub(super) marker_variable: Option<&'static str>,
    pub(super) tools: ToolNames,
    pub(super) log: LogFormat,
    pub(super) resume: fn(session: &str) -> Launch,
    pub(super) start: fn(prompt: &str, file: &str) -> Launch,
}

impl Host {
    const fn facts(&self) -> HostFacts {
        let Self { name, shown_bytes, session_variable, marker_variable, .. } = *self;
        HostFacts { name, shown_bytes, session_variable, marker_variable }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        HOSTS.into_iter().find(|host| host.name == name)
    }

    /// The folder of the user's settings. It need not exist.
    pub fn folder(&self) -> Result<PathBuf> {
        let Some(mut folder) = folder_named_by(self.folder_variable, self.default_folder) else {
            let error = Error::not_found(format!("cannot find the settings of {}", self.title));
            return Err(error.with_hint(format!("set {}", self.folder_variable)));
        };
        folder.extend(self.subfolder);
        std::path::absolute(&folder).at(&folder)
    }

    /// The folders and databases in which this user's logs are, wherever the host was told to keep them.
    pub fn log_places(&self) -> Vec<PathBuf> {
        let mut places = (self.log.places)();
        places.retain(|place| place.exists());
        places
    }

    /// The command that reopens a session. Run it in the session's folder.
    pub fn resume(&self, session: &str) -> Launch {
        (self.resume)(session)
    }

    /// The command that starts a new session from `prompt` and the text in `file`.
    ///
    /// The file must outlive the start: some hosts cannot attach it, and their model is asked to read it.
    pub fn start(&self, prompt: &str, file: &Path) -> Launch {
        (self.start)(prompt, &file.to_string_lossy())
    }
}

impl PartialEq for Host {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Host {}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Serialize for Host {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for &'static Host {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Host::named(&name).ok_or_else(|| serde::de::Error::custom(format!("{name:?} is not the name of a host")))
    }
}

/// A command that starts a host. It is displayed as a line for a POSIX shell.
#[derive(Clone, Debug, PartialEq)]
pub struct Launch {
    /// The program, then its arguments.
    pub words: Vec<String>,
    /// False where the host only takes one turn, and then exits.
    pub is_interactive: bool,
}

impl Launch {
    pub(super) fn interactive(words: &[&str]) -> Self {
        Self { words: words.iter().map(|word| word.to_string()).collect(), is_interactive: true }
    }

    pub(super) fn one_turn(words: &[&str]) -> Self {
        Self { is_interactive: false, ..Self::interactive(words) }
    }
}

impl fmt::Display for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoter = shlex::Quoter::new().allow_nul(true);
        f.write_str(&quoter.join(self.words.iter().map(String::as_str)).unwrap_or_default())
    }
}

/// The agent whose model ran this process.
#[derive(Clone, Debug, PartialEq)]
pub struct Caller {
    pub host: HostFacts,
    /// The host's id of the session, if it tells its commands.
    pub session: Option<String>,
}

impl Caller {
    /// `None` where a person or a script ran it.
    pub fn of_this_process() -> Option<Self> {
        let value = |variable: Option<&str>| std::env::var(variable?).ok().filter(|value| !value.is_empty());
        for host in HOST_FACTS {
            if let Some(session) = value(host.session_variable) {
                return Some(Self { host, session: Some(session) });
            }
        }
        let host = HOST_FACTS.into_iter().find(|host| value(host.marker_variable).is_some())?;
        Some(Self { host, session: None })
    }
}

/// A prompt for a host that cannot attach a file.
pub(super) fn asking_to_read(prompt: &str, file: &str) -> String {
    format!("First read the whole of the file {file} . {prompt}")
}

/// The folder that `variable` names, else `default` in the user's home.
pub(super) fn folder_named_by(variable: &str, default: &str) -> Option<PathBuf> {
    path_in(variable).or_else(|| Some(std::env::home_dir()?.join(default)))
}

/// The path in an environment variable. An empty one counts as not set.
pub(super) fn path_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_launch_keeps_each_word_whole_in_a_shell() {
        for host in HOSTS {
            let launch = host.start("Carry on; it's $HOME", Path::new("/my files/brief.md"));
            assert_eq!(launch.words[0], host.name);
            assert!(launch.words.iter().any(|word| word.contains("/my files/brief.md")), "{launch}");
            assert_eq!(shlex::split(&launch.to_string()).unwrap(), launch.words);
            assert!(host.resume("s-1").words.contains(&"s-1".to_owned()));
        }
    }
}
