//! Decides which commands of a script get the `rtk-compress -- ` prefix. No other byte changes.

mod configured;

use serde::{Deserialize, Serialize};

pub use self::configured::rewrite_as_configured;
use crate::base::config::{self, Section};
use crate::shell::{self, Destination, Invocation, Mode, Prints, SimpleCommand, Unparsed};

pub const PREFIX: &str = "rtk-compress -- ";
/// Set to `off`, it stops rewriting alone, where [`config::SWITCH_VARIABLE`] stops everything.
pub const SWITCH_VARIABLE: &str = "CTXKIT_REWRITE";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub enabled: bool,
    /// More commands to wrap, each a program and its first arguments.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { enabled: true, include: Vec::new(), exclude: Vec::new() }
    }
}

impl Section for Settings {
    const NAME: &'static str = "rewrite";
}

/// Why a command is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    SwitchedOff,
    TooLong,
    TooDeep,
    Syntax,
    NoCommand,
    Excluded,
    UnknownTool,
    AlreadyWrapped,
    Launcher,
    Piped,
    Redirected,
    Background,
    Interactive,
    MachineReadable,
}

#[derive(Debug, Serialize)]
pub struct Rewrite {
    pub rewritten: Option<String>,
    /// Why nothing was rewritten, if so.
    pub reason: Option<Reason>,
    pub commands: Vec<Decision>,
}

#[derive(Debug, Serialize)]
pub struct Decision {
    pub program: String,
    /// `None` if it was wrapped.
    pub reason: Option<Reason>,
}

impl Rewrite {
    pub fn left_alone(reason: Reason) -> Self {
        Self { rewritten: None, reason: Some(reason), commands: Vec::new() }
    }
}

pub fn rewrite(script: &str, settings: &Settings) -> Rewrite {
    if !settings.enabled {
        return Rewrite::left_alone(Reason::SwitchedOff);
    }
    let commands = match shell::parse(script) {
        Ok(commands) => commands,
        Err(Unparsed::TooLong) => return Rewrite::left_alone(Reason::TooLong),
        Err(Unparsed::TooDeep) => return Rewrite::left_alone(Reason::TooDeep),
        Err(Unparsed::Syntax) => return Rewrite::left_alone(Reason::Syntax),
    };
    let mut offsets = Vec::new();
    let mut decisions = Vec::new();
    let mut exported_off = false;
    for command in &commands {
        let invocation = Invocation::of(&command.words);
        let switched_off = command.assignments.iter().chain(&command.words).any(|word| switches_off(word));
        exported_off |= switched_off && invocation.program == "export";
        let decision = if switched_off || exported_off {
            Err(Reason::SwitchedOff)
        } else {
            decide(command, &invocation, settings)
        };
        offsets.extend(decision.ok());
        decisions.push(Decision { program: invocation.program, reason: decision.err() });
    }
    if offsets.is_empty() {
        // `cd app && cargo test | tail` is left alone for its pipe, not for its `cd`.
        let reasons = decisions.iter().filter_map(|decision| decision.reason);
        let reason = reasons.min_by_key(|reason| *reason == Reason::UnknownTool).unwrap_or(Reason::NoCommand);
        return Rewrite { rewritten: None, reason: Some(reason), commands: decisions };
    }
    let mut rewritten = script.to_owned();
    offsets.sort_unstable();
    for offset in offsets.into_iter().rev() {
        rewritten.insert_str(offset, PREFIX);
    }
    Rewrite { rewritten: Some(rewritten), reason: None, commands: decisions }
}

/// Where the prefix goes, or why it does not.
fn decide(command: &SimpleCommand, invocation: &Invocation, settings: &Settings) -> Result<usize, Reason> {
    let listed = |patterns: &[String]| patterns.iter().any(|pattern| invocation.matches(pattern));
    let is_noisy = matches!(
        invocation.prints(),
        Prints::Log(_) | Prints::Matches | Prints::GitStatus | Prints::GitLog | Prints::GitDiff
    );
    Err(match (command.stdout, invocation.mode()) {
        _ if invocation.is_wrapped => Reason::AlreadyWrapped,
        _ if listed(&settings.exclude) => Reason::Excluded,
        _ if command.is_function || !(is_noisy || listed(&settings.include)) => Reason::UnknownTool,
        // With another PATH the shell may not find the wrapper.
        _ if invocation.has_fixed_launcher || command.has_other_path => Reason::Launcher,
        (Destination::Pipe, _) => Reason::Piped,
        // The end of a pipeline is the user's own filter.
        _ if command.reads_pipe && invocation.passes_lines_on() => Reason::Piped,
        (Destination::File, _) => Reason::Redirected,
        // The wrapper would fold what goes into the file, where the line may search it next.
        _ if command.keeps_stderr => Reason::Redirected,
        (Destination::Background, _) => Reason::Background,
        (_, Mode::Live) => Reason::Interactive,
        (_, Mode::MachineReadable) => Reason::MachineReadable,
        (Destination::Caller, Mode::Plain) => return Ok(command.offset),
    })
}

fn switches_off(word: &str) -> bool {
    let is_switch = |name| [SWITCH_VARIABLE, config::SWITCH_VARIABLE].contains(&name);
    word.split_once('=').is_some_and(|(name, value)| is_switch(name) && config::means_off(value))
}
