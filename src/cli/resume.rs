//! `ctxkit resume`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::exit::{Exit, warn};
use super::terminal::one_line;
use crate::base::home::Home;
use crate::base::{At, Error, ErrorKind, files};
use crate::history::{self, Filter};
use crate::session::{self, Card, SessionId};
use crate::transcript::{HOSTS, Host, Launch};

const PROGRAM: &str = "ctxkit";
const EXAMPLES: &str = "Examples:
  ctxkit resume
  ctxkit resume t3fa9
  ctxkit resume --with codex";

/// About 8,000 tokens, and short enough for every host to read in one call.
const BRIEF_BYTES: usize = 24_000;
/// The conversation's own text goes only into the file, so that no command line holds any of it.
const PROMPT: &str =
    "This is the brief of a conversation that I had with a coding agent. Carry on from where it stopped.";

/// Reopen a conversation in its own agent and folder, or carry it on in another agent
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct ResumeArgs {
    /// Its id, the start of that, or the agent's own id of the session; without it, this project's latest
    conversation: Option<String>,
    /// Start a new session of this agent from the conversation's brief
    #[arg(long, value_name = "HOST")]
    #[arg(value_parser = PossibleValuesParser::new(HOSTS.map(|host| host.name)).try_map(|name| host_named(&name)))]
    with: Option<&'static Host>,
    /// Print the command, and run nothing
    #[arg(long)]
    print: bool,
}

/// An agent's command, and where to run it.
struct Start {
    host: &'static Host,
    launch: Launch,
    folder: PathBuf,
}

pub fn run(args: ResumeArgs) -> Result<Exit> {
    let start = match choose_start(&Home::locate()?, &args) {
        Err(err) if ErrorKind::of(&err) == Some(ErrorKind::NotFound) => {
            warn(PROGRAM, err);
            return Ok(Exit::Nothing);
        }
        start => start?,
    };
    if !args.print {
        return start.run();
    }
    let folder = shlex::Quoter::new().quote(&start.folder.to_string_lossy())?.into_owned();
    writeln!(io::stdout(), "cd {folder} && {}", start.launch)?;
    Ok(Exit::Success)
}

/// Hands the terminal over to the conversation's own host.
pub fn reopen(home: &Home, id: SessionId) -> Result<Exit> {
    in_own_host(home, id, true)?.run()
}

fn choose_start(home: &Home, args: &ResumeArgs) -> Result<Start> {
    let id = match &args.conversation {
        Some(name) => history::resolve(home, name)?,
        None => latest_in_this_project(home)?,
    };
    match args.with {
        Some(host) => from_brief(home, id, host),
        None => in_own_host(home, id, !args.print),
    }
}

fn host_named(name: &str) -> Result<&'static Host, Error> {
    Host::named(name).ok_or_else(|| Error::invalid(format!("{name:?} is no agent that ctxkit knows")))
}

fn latest_in_this_project(home: &Home) -> Result<SessionId> {
    let folder = std::env::current_dir()?;
    let listing = history::list(home, &Filter { project: Some(folder), ..Filter::default() })?;
    let Some(id) = listing.sessions.iter().find_map(|session| session.conversation) else {
        let hint = "`ctxkit search` finds those of all projects, and `ctxkit import conversations` brings in old ones";
        return Err(Error::not_found("this project has no saved conversation").with_hint(hint).into());
    };
    Ok(id)
}

/// Where the host cannot reopen the session, a person is offered a new one from the brief.
fn in_own_host(home: &Home, id: SessionId, may_ask: bool) -> Result<Start> {
    let Some(card) = Card::load(home, id) else {
        return Err(Error::not_found(format!("there is no conversation {id}")).with_hint("vctx-page sessions").into());
    };
    let host = host_named(&card.host)?;
    let Some(obstacle) = obstacle_to_reopening(host, &card) else {
        return Ok(Start { host, launch: host.resume(&card.session), folder: card.cwd.into() });
    };
    if may_ask && io::stdin().is_terminal() && io::stderr().is_terminal() {
        write!(io::stderr(), "{obstacle}. Start a new session from its brief? [Y/n] ")?;
        let mut answer = String::new();
        if io::stdin().read_line(&mut answer)? > 0 && ["", "y", "yes"].contains(&answer.trim().to_lowercase().as_str())
        {
            return from_brief(home, id, host);
        }
    }
    let hint = format!("`ctxkit resume {id} --with {}` starts a new session from its brief", host.name);
    Err(Error::invalid(obstacle).with_hint(hint).into())
}

fn obstacle_to_reopening(host: &Host, card: &Card) -> Option<String> {
    // The id comes from a log, which may be someone else's. A host must not take it for an option or a path.
    let is_plain_id = card.session.starts_with(|first: char| first.is_ascii_alphanumeric())
        && card.session.chars().all(|character| character.is_ascii_alphanumeric() || "-_".contains(character));
    if !is_plain_id {
        Some(format!("{} has no session called {:?}", host.title, card.session))
    } else if card.log.as_ref().is_some_and(|log| !log.exists()) {
        Some(format!("{} no longer has the log of this conversation", host.title))
    } else if own_folder(card).is_none() {
        Some(format!("The folder of this conversation is gone ({})", one_line(&card.cwd)))
    } else {
        None
    }
}

/// `None` if it is gone, or is a path of another system.
fn own_folder(card: &Card) -> Option<PathBuf> {
    Some(PathBuf::from(&card.cwd)).filter(|folder| folder.is_absolute() && folder.is_dir())
}

/// The brief is kept in the session's folder, where a deletion finds it.
fn from_brief(home: &Home, id: SessionId, host: &'static Host) -> Result<Start> {
    let conversation = history::open(home, id)?;
    let file = session::folder(home, id).join(session::BRIEF);
    let file = std::path::absolute(&file).at(&file)?;
    files::replace_unsynced(&file, conversation.brief(BRIEF_BYTES)?.as_bytes()).at(&file)?;
    let folder = own_folder(conversation.card()).map_or_else(std::env::current_dir, Ok)?;
    Ok(Start { host, launch: host.start(PROMPT, &file), folder })
}

impl Start {
    /// Runs the agent without a shell. On Unix it takes the place of this process.
    fn run(self) -> Result<Exit> {
        let (program, arguments) = self.launch.words.split_first().context("the agent has no command")?;
        let Ok(path) = which::which(program) else {
            let error =
                Error::not_found(format!("{} is not installed: there is no `{program}` on PATH", self.host.title));
            return Err(error.with_hint("--with HOST carries the conversation on in another agent").into());
        };
        if !self.launch.is_interactive {
            warn(PROGRAM, format_args!("{} takes only one turn from a terminal; go on in its window", self.host.title));
        }
        let mut command = Command::new(std::path::absolute(path)?);
        // Some hosts take their folder from PWD.
        command.args(arguments).current_dir(&self.folder).env("PWD", &self.folder);
        hand_over(command).with_context(|| format!("cannot start {}", self.host.title))
    }
}

#[cfg(unix)]
fn hand_over(mut command: Command) -> io::Result<Exit> {
    Err(std::os::unix::process::CommandExt::exec(&mut command))
}

#[cfg(not(unix))]
fn hand_over(mut command: Command) -> io::Result<Exit> {
    // Ctrl-C is meant for the agent, and must not give the terminal back to the shell.
    signal_hook::flag::register(signal_hook::consts::SIGINT, std::sync::Arc::default())?;
    let code = command.status()?.code();
    Ok(code.and_then(|code| u8::try_from(code).ok()).map_or(Exit::Failure, Exit::Status))
}
