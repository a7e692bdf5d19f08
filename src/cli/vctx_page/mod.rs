//! `vctx-page`

mod evict;
mod layout;
mod operation;
mod outputs;
mod read;
mod search;
mod sessions;
mod stream;

use std::io::{self, IsTerminal};

use anyhow::Result;
use clap::{Args, CommandFactory, Parser, Subcommand};

use super::exit::{Exit, warn};
use super::terminal::one_line;
use crate::agent::pages::{Operation, Pages};
use crate::base::config::{self, Section};
use crate::base::home::Home;
use crate::base::{Error, ErrorKind};
use crate::notes::{self, Settings};
use crate::search::COMMAND_INDEX_WAIT;

const PROGRAM: &str = "vctx-page";
/// The second is set by DeepSeek Harness in its model's shell.
const SESSION_VARIABLES: [&str; 2] = ["CTXKIT_SESSION", "DSH_SESSION_ID"];

const EXAMPLES: &str = "Examples:
  vctx-page read o3fa91c2e77d0 --lines 9-40    # the lines that a marker names
  echo 'The API listens on 8443.' | vctx-page write --title 'API port'
  vctx-page search which port";

/// Read, write, search and evict the pages that hold what left the context
///
/// With no command, each line of stdin is {"operation","input"},
/// and is answered {"ok":true,"result"} or {"ok":false,"error"}.
#[derive(Debug, Parser)]
#[command(name = "vctx-page", version, help_template = include_str!("help.txt"), after_help = EXAMPLES)]
pub struct VctxPageArgs {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Args)]
struct Options {
    /// The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]
    #[arg(long, global = true, value_name = "S")]
    session: Option<String>,
    /// The most that the session's render may take [default: pages.budget, which is 8192]
    #[arg(long, global = true, value_name = "BYTES")]
    budget: Option<usize>,
    /// Print JSON Lines
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Print a saved output, a conversation or a note
    Read(read::ReadArgs),
    /// Find notes and saved outputs; changes nothing
    Search(search::SearchArgs),
    #[command(flatten)]
    Operation(Operation),
    /// List the sessions of every host, the last changed first
    Sessions(sessions::SessionsArgs),
    /// List and purge the originals that rtk-compress saved
    Outputs(outputs::OutputsArgs),
    Evict(evict::EvictArgs),
}

pub fn run(VctxPageArgs { options, command }: VctxPageArgs) -> Result<Exit> {
    let result = match command {
        Some(Command::Read(args)) => read::run(args, &options),
        Some(Command::Search(args)) => search::run(args, &options),
        Some(Command::Operation(operation)) => operation::run(operation, &options),
        Some(Command::Sessions(args)) => sessions::run(args, options.json),
        Some(Command::Outputs(args)) => outputs::run(args, options.json),
        Some(Command::Evict(args)) => evict::run(args),
        None if io::stdin().is_terminal() => Ok(VctxPageArgs::command().print_help().map(|()| Exit::Failure)?),
        None => stream::run(&options.pages_named_in_full()?.with_index_wait(None)),
    };
    result.or_else(|err| {
        if ErrorKind::of(&err) != Some(ErrorKind::NotFound) {
            return Err(err);
        }
        warn(PROGRAM, err);
        Ok(Exit::Nothing)
    })
}

impl Options {
    fn pages(&self) -> Result<Pages> {
        self.pages_abbreviated(false)
    }

    fn pages_abbreviated(&self, may_create: bool) -> Result<Pages> {
        match self.abbreviated_session(may_create)? {
            Some(scope) => self.open(Some(&scope)),
            None => self.pages_named_in_full(),
        }
    }

    fn pages_named_in_full(&self) -> Result<Pages> {
        let inherited =
            || SESSION_VARIABLES.iter().find_map(|name| std::env::var(name).ok().filter(|id| !id.is_empty()));
        self.open(self.session.clone().or_else(inherited).as_deref())
    }

    /// With no session, `read` looks in all.
    fn pages_of(&self, session: Option<&str>) -> Result<Pages> {
        self.open(self.abbreviated_session(false)?.as_deref().or(session))
    }

    fn abbreviated_session(&self, may_create: bool) -> Result<Option<String>> {
        let Some(name) = &self.session else { return Ok(None) };
        let scope = notes::abbreviated_session(&Home::locate()?, name, may_create)?;
        Ok(scope.inspect(|scope| warn(PROGRAM, format_args!("in session {}", one_line(scope)))))
    }

    fn open(&self, session: Option<&str>) -> Result<Pages> {
        let home = Home::locate()?;
        let mut settings: Settings = config::load(&home)?;
        settings.budget = self.budget.unwrap_or(settings.budget);
        settings.validate().map_err(Error::invalid)?;
        Ok(Pages::new(&home, session, settings)?.with_index_wait(Some(COMMAND_INDEX_WAIT)))
    }
}
