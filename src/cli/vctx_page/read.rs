//! `vctx-page read`

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::Args;
use regex::bytes::Regex;

use crate::cli::exit::{Exit, warn};
use crate::home::Home;
use crate::ops::read_output::{LineRange, Selection, read_output};
use crate::outputs::OutputError;

#[derive(Debug, Args)]
pub struct ReadArgs {
    /// The id that a marker names
    id: String,
    /// Print only these lines, counted from 1: A-B, A or A-
    #[arg(long, value_name = "A-B")]
    lines: Option<LineRange>,
    /// Print only the lines that match this regular expression, with their numbers
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    grep: Option<Regex>,
}

pub fn run(args: ReadArgs) -> Result<Exit> {
    let selection = Selection { lines: args.lines, grep: args.grep };
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let printed = match read_output(&Home::locate()?, args.id.parse()?, &selection, &mut out) {
        Err(err) if err.downcast_ref().is_some_and(OutputError::is_absent) => {
            warn("vctx-page", err);
            return Ok(Exit::Nothing);
        }
        printed => printed?,
    };
    out.flush()?;
    Ok(Exit::found(printed > 0 || selection.grep.is_none()))
}
