//! `rtk-rewrite`

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read, Write};

use anyhow::{Context, Result};
use clap::Parser;

use super::exit::{Exit, say_if_waiting, warn};
use super::json_lines::write_line;
use crate::base::Error;
use crate::base::home::Home;
use crate::rewrite::{Reason, Rewrite};
use crate::shell::{self, MAX_COMMAND_BYTES};

/// Route the noisy commands of a shell line through rtk-compress
///
/// Prints the line with `rtk-compress -- ` before each known, noisy tool whose output goes straight to the caller.
/// Nothing else changes and nothing is run. With no such tool it prints nothing and exits with 1.
#[derive(Debug, Parser)]
#[command(name = "rtk-rewrite", version, after_help = EXAMPLES)]
pub struct RtkRewriteArgs {
    /// The shell line, as one argument [default: stdin]
    command: Option<OsString>,
    /// Taken only to say that the line needs quotes.
    #[arg(hide = true, allow_hyphen_values = true)]
    more_words: Vec<OsString>,
    /// Print the decision on each command as JSON, with the reason if it was left alone
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "Examples:
  rtk-rewrite 'cd app && cargo test'
  rtk-rewrite --json 'npm run dev'

CTXKIT=off, in the environment or before a command, leaves that command alone.";

pub fn run(args: RtkRewriteArgs) -> Result<Exit> {
    if !args.more_words.is_empty() {
        let line = shell::join(args.command.iter().chain(&args.more_words));
        let hint = format!("rtk-rewrite {}", shell::join([line]));
        return Err(Error::invalid("the shell line must be one argument").with_hint(hint).into());
    }
    let bytes = match args.command {
        Some(command) => command.into_encoded_bytes(),
        None => read_stdin().context("cannot read the command")?,
    };
    let rewrite = match std::str::from_utf8(&bytes) {
        _ if bytes.len() > MAX_COMMAND_BYTES => Rewrite::left_alone(Reason::TooLong),
        Err(_) => Rewrite::left_alone(Reason::Syntax),
        // Broken settings may hide an exclusion, so the command stays as it is.
        Ok(script) => {
            crate::rewrite::rewrite_as_configured(Home::locate().ok().as_ref(), script).unwrap_or_else(|err| {
                warn("rtk-rewrite", err);
                Rewrite::left_alone(Reason::SwitchedOff)
            })
        }
    };
    let mut out = io::stdout().lock();
    if args.json {
        write_line(&mut out, &rewrite)?;
    } else if let Some(rewritten) = &rewrite.rewritten {
        let end = if out.is_terminal() && !rewritten.ends_with('\n') { "\n" } else { "" };
        write!(out, "{rewritten}{end}")?;
        out.flush()?;
    }
    Ok(Exit::found(rewrite.rewritten.is_some()))
}

fn read_stdin() -> io::Result<Vec<u8>> {
    say_if_waiting("rtk-rewrite", "a shell line");
    let mut bytes = Vec::new();
    io::stdin().take(MAX_COMMAND_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
