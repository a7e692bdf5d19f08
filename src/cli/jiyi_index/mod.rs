//! `jiyi-index`

mod add;
mod browse;
mod dream;
mod forget;
mod learn;
mod review;
mod search;
mod status;
mod workspace;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};

use super::exit::Exit;
use crate::base::home::Home;
use crate::memory::{Memory, Scope};
use crate::project::Workspace;

const PROGRAM: &str = "jiyi-index";
const EXAMPLES: &str = "Examples:
  jiyi-index add 'We use pnpm here.'
  jiyi-index search pnpm
  jiyi-index learn
  jiyi-index review
  jiyi-index export >> AGENTS.md";

/// Keep memory across sessions in Markdown: add, consolidate, search, and print what to inject
///
/// There is one global memory, and one for each workspace. The clones, worktrees and subfolders of a repository share
/// a workspace.
#[derive(Debug, Parser)]
#[command(name = PROGRAM, version, after_help = EXAMPLES)]
pub struct JiyiIndexArgs {
    /// Use the workspace of this folder
    #[arg(short = 'C', long, global = true, value_name = "DIR")]
    directory: Option<PathBuf>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Add(add::AddArgs),
    Search(search::SearchArgs),
    List(browse::ListArgs),
    Read(browse::ReadArgs),
    Show(browse::ShowArgs),
    Forget(forget::ForgetArgs),
    Learn(learn::LearnArgs),
    Review(review::ReviewArgs),
    Dream(dream::DreamArgs),
    Export(browse::ExportArgs),
    Workspace(workspace::WorkspaceArgs),
    Status(status::StatusArgs),
}

pub fn run(args: JiyiIndexArgs) -> Result<Exit> {
    let home = Home::locate()?;
    let folder = match &args.directory {
        Some(dir) => {
            ensure!(dir.is_dir(), "{} is no folder", dir.display());
            std::path::absolute(dir)?
        }
        // A folder that has been removed is in no workspace.
        None => std::env::current_dir().unwrap_or_default(),
    };
    let memory = Memory::open(&home, Workspace::of(&folder));
    match args.command {
        Command::Add(args) => add::run(args, &home, &memory),
        Command::Search(args) => search::run(args, &memory),
        Command::List(args) => browse::list(args, &memory),
        Command::Read(args) => browse::read(args, &memory),
        Command::Show(args) => browse::show(args, &home, &memory),
        Command::Forget(args) => forget::run(args, &memory),
        Command::Learn(args) => learn::run(args, &home, &memory, &folder),
        Command::Review(args) => review::run(args, &memory),
        Command::Export(_) => browse::export(&memory),
        Command::Workspace(args) => workspace::run(args, &memory),
        Command::Dream(args) => dream::run(args, &home, &memory),
        Command::Status(args) => status::run(args, &home, &memory),
    }
}

fn scope_parser() -> impl TypedValueParser<Value = Scope> {
    PossibleValuesParser::new(["global", "workspace"]).try_map(|name| name.parse::<Scope>())
}

/// What a command looked through, for when it found nothing.
fn reach(memory: &Memory, all_workspaces: bool) -> String {
    match memory.workspace_id() {
        _ if all_workspaces => "any workspace or global memory".into(),
        Some(id) => format!("workspace {id} or global memory\nhint: --all looks in every workspace"),
        None => "global memory\nhint: --all looks in every workspace".into(),
    }
}
