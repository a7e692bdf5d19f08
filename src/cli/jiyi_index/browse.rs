//! `jiyi-index list`, `read`, `show` and `export`

use std::io::{self, Write};

use anyhow::Result;

use super::{PROGRAM, reach, scope_parser};
use crate::base::ErrorKind;
use crate::base::config;
use crate::base::home::Home;
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines;
use crate::cli::terminal::{FAINT, HEADING, one_line, styled_stdout};
use crate::memory::Scope;
use crate::memory::{FactRow, Memory, tools};
use crate::memory::{MIN_INJECT_BUDGET, MemorySettings};

/// List the topics of this workspace and of global memory
#[derive(Debug, clap::Args)]
pub struct ListArgs {
    /// List every workspace
    #[arg(long)]
    all: bool,

    /// Print a line of JSON for each topic, with the path of its file
    #[arg(long)]
    json: bool,
}

/// Print a topic as Markdown, with the facts that wait to join it
#[derive(Debug, clap::Args)]
pub struct ReadArgs {
    /// Its name or title, after global: or workspace: if both have it
    topic: String,

    /// Look only in this scope
    #[arg(long, value_parser = scope_parser())]
    scope: Option<Scope>,

    /// Print a line of JSON for each fact, with its id, date and source
    #[arg(long)]
    json: bool,
}

/// Print what to inject: the trusted facts that fit the budget, then the other topics by title
#[derive(Debug, clap::Args)]
pub struct ShowArgs {
    /// The most bytes to print [default: the setting inject_budget, 8192]
    #[arg(long, value_name = "BYTES", value_parser = clap::value_parser!(u32).range(MIN_INJECT_BUDGET as i64..))]
    budget: Option<u32>,
}

/// Print this project's facts as Markdown, for AGENTS.md. `jiyi-index add` reads it back
#[derive(Debug, clap::Args)]
pub struct ExportArgs {}

pub fn list(args: ListArgs, memory: &Memory) -> Result<Exit> {
    let topics = memory.topics(args.all)?;
    if topics.is_empty() {
        warn(PROGRAM, format_args!("no topic in {}", reach(memory, args.all)));
    } else if args.json {
        for topic in &topics {
            json_lines::write_line(&mut io::stdout(), topic)?;
        }
    } else {
        let mut out = styled_stdout();
        for scope in topics.chunk_by(|a, b| a.workspace == b.workspace) {
            writeln!(out, "{HEADING}{}{HEADING:#}", one_line(scope[0].workspace.as_deref().unwrap_or("global")))?;
            for topic in scope {
                let name = one_line(&topic.topic);
                let description = one_line(&topic.description);
                writeln!(out, "  {name} ({})  {FAINT}{description:.80}{FAINT:#}", topic.facts)?;
            }
        }
    }
    Ok(Exit::found(!topics.is_empty()))
}

pub fn read(args: ReadArgs, memory: &Memory) -> Result<Exit> {
    let topic = match memory.topic(&args.topic, args.scope) {
        Err(err) if err.kind() == ErrorKind::NotFound => {
            warn(PROGRAM, err);
            return Ok(Exit::Nothing);
        }
        topic => topic?,
    };
    let mut out = io::stdout().lock();
    if args.json {
        for (_, fact) in topic.content.facts() {
            json_lines::write_line(&mut out, &FactRow::new(topic.scope, &topic.topic, fact))?;
        }
    } else {
        out.write_all(topic.content.render().as_bytes())?;
    }
    Ok(Exit::Success)
}

pub fn show(args: ShowArgs, home: &Home, memory: &Memory) -> Result<Exit> {
    let budget = match args.budget {
        Some(bytes) => bytes as usize,
        None => config::load::<MemorySettings>(home)?.inject_budget,
    };
    let snapshot = memory.snapshot(budget, tools::SHELL_ADVICE)?;
    io::stdout().write_all(snapshot.as_ref().map_or("", |it| &it.text).as_bytes())?;
    Ok(Exit::found(snapshot.is_some()))
}

pub fn export(memory: &Memory) -> Result<Exit> {
    let (markdown, unconfirmed) = memory.export()?;
    io::stdout().write_all(markdown.as_bytes())?;
    if unconfirmed > 0 {
        warn(PROGRAM, format_args!("left out {unconfirmed} unconfirmed save(s) of agents\nhint: jiyi-index review"));
    } else if markdown.is_empty() {
        warn(PROGRAM, "this project has no facts");
    }
    Ok(Exit::found(!markdown.is_empty()))
}
