//! `jiyi-index dream`

use std::io::{self, Write};

use anyhow::Result;

use super::PROGRAM;
use crate::base::config;
use crate::base::home::Home;
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines;
use crate::cli::terminal::one_line;
use crate::memory::{self, Dreamt, Job, Memory, Pool};

/// Consolidate: file every inbox into topics, merging repeats and applying corrections
///
/// Turns whose extraction failed are tried again first.
#[derive(Debug, clap::Args)]
pub struct DreamArgs {
    /// Use the rules alone, even if the settings name a model
    #[arg(long, conflicts_with = "llm")]
    offline: bool,

    /// Ask a model: a shell command that reads a prompt and prints the reply. Repeat it for fallbacks
    #[arg(long, value_name = "CMD")]
    llm: Vec<String>,

    /// Take back the last pass made in this workspace or global memory, keeping later edits
    #[arg(long, conflicts_with_all = ["offline", "llm"])]
    undo: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    /// Read only the turns that a session of this host has claimed, with the host's executable. Hooks pass this
    #[arg(long, hide = true, requires = "session")]
    lent_by: Option<String>,

    #[arg(long, hide = true, requires = "lent_by")]
    session: Option<String>,
}

pub fn run(args: DreamArgs, home: &Home, memory: &Memory) -> Result<Exit> {
    let mut out = io::stdout();
    if args.undo {
        let restored = memory.undo_dream()?;
        match restored {
            None => warn(PROGRAM, "there is no dream to undo"),
            Some(count) if args.json => json_lines::write_line(&mut out, &serde_json::json!({ "restored": count }))?,
            Some(count) => writeln!(out, "undone: {count} observation(s) are back in the inbox")?,
        }
        return Ok(Exit::found(restored.is_some()));
    }
    let dreamt = match (&args.lent_by, &args.session) {
        (Some(host), Some(session)) => memory::learn_with_recipe(home, host, session)?,
        _ if args.offline => Job::dream(home, Pool::rules_only())?.run(home),
        _ => Job::dream(home, Pool::of_commands(&args.llm, &config::load(home)?))?.run(home),
    };
    report_trouble(&dreamt);
    if args.json {
        json_lines::write_line(&mut out, &dreamt)?;
    } else if dreamt.processed > 0 || dreamt.error.is_none() {
        writeln!(out, "{}", summary(&dreamt))?;
        let waiting = if dreamt.similar > 0 { memory.review_list()? } else { Vec::new() };
        for (older, newer) in waiting.iter().filter_map(|it| Some((&it.fact.text, it.similar.as_ref()?))) {
            writeln!(out, "may say the same, for `jiyi-index review`:\n  {}\n  {}", one_line(newer), one_line(older))?;
        }
    }
    Ok(if dreamt.error.is_some() { Exit::Failure } else { Exit::Success })
}

pub fn report_trouble(dreamt: &Dreamt) {
    for warning in &dreamt.warnings {
        if dreamt.error.as_ref().is_none_or(|error| !error.contains(warning)) {
            warn(PROGRAM, warning);
        }
    }
    if let Some(error) = &dreamt.error {
        warn(PROGRAM, error);
    }
}

fn summary(dreamt: &Dreamt) -> String {
    let Dreamt { processed, merged, superseded, restored, discarded, .. } = dreamt;
    match &dreamt.coverage {
        _ if *processed == 0 => "nothing to consolidate".into(),
        None => format!("filed {processed} by rules: {merged} merged, {superseded} superseded"),
        Some(coverage) => format!(
            "filed {processed} with a model: {superseded} superseded, {restored} put back, {discarded} unsupported\n\
             coverage: {coverage} (jiyi-index dream --undo takes it back)"
        ),
    }
}
