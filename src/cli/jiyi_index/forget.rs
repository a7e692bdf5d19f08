//! `jiyi-index forget`

use std::io::{self, Write};

use anyhow::Result;

use super::{PROGRAM, reach, scope_parser};
use crate::base::ErrorKind;
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines;
use crate::cli::terminal::one_line;
use crate::memory::Scope;
use crate::memory::{Memory, Selection};

/// Remove a fact for good: from its topic, the inbox, the archive and the search index
#[derive(Debug, clap::Args)]
pub struct ForgetArgs {
    /// The fact's id, its text, or words that no other fact has
    #[arg(required_unless_present = "undo")]
    what: Vec<String>,

    /// Forget every fact that has the words
    #[arg(long)]
    matching: bool,

    /// Forget the whole topic of that name
    #[arg(long, conflicts_with_all = ["matching", "all"])]
    topic: bool,

    /// Look only in this scope
    #[arg(long, value_parser = scope_parser())]
    scope: Option<Scope>,

    /// Look in every workspace
    #[arg(long)]
    all: bool,

    /// Bring back a fact that a conversation, an agent or a review set aside: the last, unless WHAT names one
    #[arg(long, conflicts_with_all = ["matching", "topic", "scope", "all"])]
    undo: bool,

    /// Print what was forgotten as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: ForgetArgs, memory: &Memory) -> Result<Exit> {
    let what = args.what.join(" ");
    if args.undo {
        let restored = memory.restore(Some(&*what).filter(|what| !what.is_empty()))?;
        match &restored {
            None => warn(PROGRAM, "no such fact was set aside, and what `forget` itself removes is gone for good"),
            Some(fact) if args.json => json_lines::write_line(&mut io::stdout(), fact)?,
            Some(fact) => writeln!(io::stdout(), "restored {}  {:.100}", one_line(&fact.id), one_line(&fact.text))?,
        }
        return Ok(Exit::found(restored.is_some()));
    }
    let selection = match (args.topic, args.matching) {
        (true, _) => Selection::Topic(&what),
        (_, true) => Selection::Matching(&what),
        _ => Selection::Fact(&what),
    };
    let forgotten = match memory.forget(selection, args.scope, args.all) {
        Err(err) if ErrorKind::of(&err) == Some(ErrorKind::NotFound) => {
            warn(PROGRAM, err);
            return Ok(Exit::Nothing);
        }
        forgotten => forgotten?,
    };
    let mut out = io::stdout().lock();
    let found = args.topic || !forgotten.facts.is_empty() || forgotten.records > 0;
    if args.json {
        json_lines::write_line(&mut out, &forgotten)?;
    } else if !found {
        warn(PROGRAM, format_args!("no such fact in {}", reach(memory, args.all)));
    } else if forgotten.facts.is_empty() {
        writeln!(out, "forgot {} archived record(s)", forgotten.records)?;
    } else {
        for fact in &forgotten.facts {
            writeln!(out, "forgot {}  {:.100}", one_line(&fact.id), one_line(&fact.text))?;
        }
    }
    Ok(Exit::found(found))
}
