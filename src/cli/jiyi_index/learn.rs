//! `jiyi-index learn`

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use super::PROGRAM;
use crate::base::config;
use crate::base::home::Home;
use crate::cli::exit::{Exit, warn};
use crate::memory::{Memory, Pool};

/// Find lasting facts in this project's saved conversations, for review
///
/// It uses the commands in memory.llm_commands, else the model of Claude Code or Codex if you have agreed to learning,
/// else the rules. You can stop it at any time: the next run reads only what is left or new.
#[derive(Debug, clap::Args)]
pub struct LearnArgs {
    /// Use the rules alone, even if the settings allow a model
    #[arg(long, conflicts_with = "llm")]
    offline: bool,

    /// Ask a model: a shell command that reads a prompt and prints the reply. Repeat it for fallbacks
    #[arg(long, value_name = "CMD")]
    llm: Vec<String>,

    /// Say how many turns and calls it would take, and stop
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: LearnArgs, home: &Home, memory: &Memory, folder: &Path) -> Result<Exit> {
    let pool = if args.offline { Pool::rules_only() } else { Pool::for_learning(&args.llm, &config::load(home)?) };
    let mut learning = memory.plan_learning(folder, pool)?;
    for warning in &learning.warnings {
        warn(PROGRAM, warning);
    }
    let batches = learning.batches_left();
    if batches == 0 {
        warn(
            PROGRAM,
            "this project has no unread turns\nhint: only this project's conversations are read, so run it in the folder where you had them",
        );
        return Ok(Exit::Nothing);
    }
    let model = learning.model();
    let reader =
        model.as_ref().map_or("by the rules, with no model".into(), |model| format!("in {batches} call(s) to {model}"));
    let turns = learning.turns_left();
    writeln!(io::stdout(), "{turns} turn(s) of {} conversation(s) to read, {reader}.", learning.conversations)?;
    if args.dry_run {
        return Ok(Exit::Success);
    }

    let style = ProgressStyle::with_template("{bar:30} {pos} of {len} turns, {msg} found")?;
    let progress = ProgressBar::new(turns as u64).with_style(style).with_message("0");
    progress.tick();
    let mut found = 0;
    for done in 1..=batches {
        found += learning.read_batch().inspect_err(|_| progress.abandon())?;
        progress.set_message(found.to_string());
        progress.set_position((turns - learning.turns_left()) as u64);
        if model.is_some() && !io::stderr().is_terminal() {
            warn(PROGRAM, format_args!("call {done} of {batches}: {found} found so far"));
        }
    }
    progress.finish_and_clear();
    match found {
        0 => writeln!(io::stdout(), "Found nothing new.")?,
        _ => writeln!(io::stdout(), "Found {found}. Keep, correct or drop each with `jiyi-index review`.")?,
    }
    Ok(Exit::Success)
}
