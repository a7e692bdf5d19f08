//! `jiyi-index review`

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use console::{Key, Term};

use super::PROGRAM;
use crate::base::ErrorKind;
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines;
use crate::cli::terminal::{FAINT, HEADING, one_line, styled_stdout};
use crate::memory::{Memory, Reason, ToReview, Verdict};

/// Keep or drop what memory is not sure of: guesses, agents' saves, and what older rules captured
///
/// At a terminal it asks about each, with one key. Otherwise it lists them. `jiyi-index forget --undo` takes a drop back.
#[derive(Debug, clap::Args)]
pub struct ReviewArgs {
    /// Keep the one with this id, without asking
    #[arg(long, value_name = "ID")]
    keep: Vec<String>,

    /// Drop the one with this id, without asking
    #[arg(long, value_name = "ID")]
    drop: Vec<String>,

    /// Print a line of JSON for each, and ask nothing
    #[arg(long)]
    json: bool,
}

pub fn run(args: ReviewArgs, memory: &Memory) -> Result<Exit> {
    if !args.keep.is_empty() || !args.drop.is_empty() {
        return decide(&args, memory);
    }
    let list = memory.review_list()?;
    let is_interactive = !args.json && io::stdin().is_terminal() && io::stdout().is_terminal();
    if list.is_empty() {
        warn(PROGRAM, "there is nothing to review");
    }
    for (number, item) in (1..).zip(&list) {
        if args.json {
            json_lines::write_line(&mut io::stdout(), item)?;
            continue;
        }
        print(item)?;
        if is_interactive && !ask(item, (number, list.len()), memory)? {
            break;
        }
    }
    Ok(Exit::found(!list.is_empty()))
}

fn decide(args: &ReviewArgs, memory: &Memory) -> Result<Exit> {
    let mut exit = Exit::Success;
    for (ids, verdict, done) in [(&args.keep, Verdict::Keep, "kept"), (&args.drop, Verdict::Drop, "dropped")] {
        for id in ids {
            match memory.review(id, verdict) {
                Ok(fact) if args.json => json_lines::write_line(&mut io::stdout(), &fact)?,
                Ok(fact) => writeln!(io::stdout(), "{done} {}  {:.100}", one_line(id), one_line(&fact.text))?,
                Err(err) if err.kind() == ErrorKind::NotFound => {
                    warn(PROGRAM, err);
                    exit = Exit::Nothing;
                }
                Err(err) => return Err(err.into()),
            }
        }
    }
    Ok(exit)
}

fn print(ToReview { fact, reason, twin }: &ToReview) -> io::Result<()> {
    let reason = match reason {
        Reason::Guess => "a guess",
        Reason::Agent => "saved by an agent",
        Reason::AgentForAllProjects => "saved by an agent, for all projects if kept",
        Reason::OldRules => "captured by older rules",
        Reason::Twin => "may repeat a newer fact",
    };
    let session = fact.session.as_ref().map(|session| format!("session {session:.8}"));
    let details =
        [Some(fact.id.clone()), Some(fact.scope.name().into()), fact.date.clone(), fact.host.clone(), session];
    let details = one_line(&details.into_iter().flatten().collect::<Vec<_>>().join("  "));
    let mut out = styled_stdout();
    writeln!(out, "{HEADING}{}{HEADING:#}\n  {FAINT}{reason}  {details}{FAINT:#}", one_line(&fact.text))?;
    twin.iter().try_for_each(|twin| writeln!(out, "  the newer one: {}", one_line(twin)))?;
    out.flush()
}

/// Returns whether to go on.
fn ask(item: &ToReview, (number, total): (usize, usize), memory: &Memory) -> Result<bool> {
    let mut terminal = Term::stdout();
    write!(terminal, "  {number}/{total}  [k]eep  [d]rop  [s]kip  [q]uit ")?;
    let (verdict, done) = loop {
        match terminal.read_key()? {
            Key::Char('k' | 'y') => break (Some(Verdict::Keep), "kept"),
            Key::Char('d' | 'n') => break (Some(Verdict::Drop), "dropped"),
            Key::Char('s' | ' ') | Key::Enter => break (None, "skipped"),
            Key::Char('q' | '\u{4}') | Key::Escape | Key::CtrlC => return Ok(writeln!(terminal).map(|()| false)?),
            _ => {}
        }
    };
    match verdict.map(|verdict| memory.review(&item.fact.id, verdict)) {
        // An earlier answer superseded it.
        Some(Err(err)) if err.kind() != ErrorKind::NotFound => return Err(err.into()),
        _ => {}
    }
    terminal.clear_line()?;
    Ok(writeln!(terminal, "  {done}\n").map(|()| true)?)
}
