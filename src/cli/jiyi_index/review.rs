//! `jiyi-index review`

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use console::{Key, Term};

use super::PROGRAM;
use crate::base::{self, ErrorKind};
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines;
use crate::cli::terminal::{FAINT, HEADING, one_line, styled_stdout};
use crate::memory::{FactRow, Memory, Reason, ToReview, Verdict};

/// Keep, correct or drop what memory is not sure of: guesses, agents' saves, and what `learn` found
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

    /// Give the fact or guess with this id a new text, and keep it. The old text goes to the archive
    #[arg(long, num_args = 2, value_names = ["ID", "TEXT"], conflicts_with_all = ["keep", "drop"])]
    correct: Option<Vec<String>>,

    /// Print a line of JSON for each, and ask nothing
    #[arg(long)]
    json: bool,
}

pub fn run(args: ReviewArgs, memory: &Memory) -> Result<Exit> {
    if let Some([id, text]) = args.correct.as_deref() {
        return report(memory.correct(id, None, text), "corrected", args.json);
    }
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
        if is_interactive && !ask(item, number, list.len(), memory)? {
            break;
        }
    }
    Ok(Exit::found(!list.is_empty()))
}

fn decide(args: &ReviewArgs, memory: &Memory) -> Result<Exit> {
    let mut exit = Exit::Success;
    for (ids, verdict, done) in [(&args.keep, Verdict::Keep, "kept"), (&args.drop, Verdict::Drop, "dropped")] {
        for id in ids {
            if report(memory.review(id, verdict), done, args.json)? != Exit::Success {
                exit = Exit::Nothing;
            }
        }
    }
    Ok(exit)
}

/// Prints a fact that was `done`, or that there is no such fact.
fn report(result: base::Result<FactRow>, done: &str, as_json: bool) -> Result<Exit> {
    match result {
        Ok(fact) if as_json => json_lines::write_line(&mut io::stdout(), &fact)?,
        Ok(fact) => writeln!(io::stdout(), "{done} {}  {:.100}", one_line(&fact.id), one_line(&fact.text))?,
        Err(err) if err.kind() == ErrorKind::NotFound => {
            warn(PROGRAM, err);
            return Ok(Exit::Nothing);
        }
        Err(err) => return Err(err.into()),
    }
    Ok(Exit::Success)
}

fn print(item: &ToReview) -> io::Result<()> {
    let fact = &item.fact;
    let mut reason = String::from(match item.reason {
        Reason::Guess => "a guess",
        Reason::Learned => "from a past conversation",
        Reason::Agent | Reason::AgentForAllProjects => "saved by an agent",
        Reason::OldRules => "captured by older rules",
        Reason::Similar => "may repeat a newer fact",
    });
    if fact.repeats > 0 {
        reason += &format!(", said {} times", fact.repeats + 1);
    }
    if item.for_all_projects {
        reason += ", for all projects if kept";
    }
    let mut details = vec![fact.id.clone(), fact.scope.name().into()];
    details.extend(fact.date.clone());
    details.extend(fact.host.clone());
    details.extend(fact.session.as_ref().map(|session| format!("session {session:.8}")));
    let mut out = styled_stdout();
    writeln!(out, "{HEADING}{}{HEADING:#}", one_line(&fact.text))?;
    writeln!(out, "  {FAINT}{reason}  {}{FAINT:#}", one_line(&details.join("  ")))?;
    if let Some(quote) = &item.quote {
        writeln!(out, "  you said: {}", one_line(quote))?;
    }
    if let Some(source) = &item.source_command {
        writeln!(out, "  {FAINT}{}{FAINT:#}", one_line(source))?;
    }
    if let Some(newer) = &item.similar {
        writeln!(out, "  the newer one: {}", one_line(newer))?;
    }
    out.flush()
}

/// Asks about one fact. Returns whether to go on.
fn ask(item: &ToReview, number: usize, total: usize, memory: &Memory) -> Result<bool> {
    let mut terminal = Term::stdout();
    let id = &item.fact.id;
    loop {
        terminal.clear_line()?;
        write!(terminal, "  {number}/{total}  [k]eep  [e]dit  [d]rop  [s]kip  [q]uit ")?;
        let (result, done) = match terminal.read_key()? {
            Key::Char('k' | 'y') => (memory.review(id, Verdict::Keep).map(drop), "kept"),
            Key::Char('d' | 'n') => (memory.review(id, Verdict::Drop).map(drop), "dropped"),
            Key::Char('e') => {
                terminal.clear_line()?;
                write!(terminal, "  new text: ")?;
                let mut text = String::new();
                io::stdin().read_line(&mut text)?;
                if text.trim().is_empty() {
                    continue;
                }
                (memory.correct(id, None, &text).map(drop), "corrected")
            }
            Key::Char('s' | ' ') | Key::Enter => (Ok(()), "skipped"),
            Key::Char('q' | '\u{4}') | Key::Escape | Key::CtrlC => {
                writeln!(terminal)?;
                return Ok(false);
            }
            _ => continue,
        };
        match result {
            Err(err) if err.kind() == ErrorKind::Invalid => warn(PROGRAM, err),
            // A fact is not found if an earlier answer has superseded it.
            Err(err) if err.kind() != ErrorKind::NotFound => return Err(err.into()),
            _ => {
                terminal.clear_line()?;
                writeln!(terminal, "  {done}\n")?;
                return Ok(true);
            }
        }
    }
}
