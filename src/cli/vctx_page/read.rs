//! `vctx-page read`

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use clap::Args;
use regex::bytes::Regex;
use serde_json::json;

use super::Options;
use crate::cli::exit::Exit;
use crate::cli::json_lines::write_line;
use crate::home::Home;
use crate::ops::read_output::{LineRange, Selection, read_output};

#[derive(Debug, Args)]
pub struct ReadArgs {
    /// The id that a marker names, or a page's id or its start; without --session, of any session
    id: String,
    /// Print only these lines, counted from 1: A-B, A or A-
    #[arg(long, value_name = "A-B")]
    lines: Option<LineRange>,
    /// Print only the lines that match this regular expression, with their numbers
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    grep: Option<Regex>,
    /// Print this revision of a page
    #[arg(long, value_name = "N")]
    version: Option<u32>,
}

pub fn run(ReadArgs { id, lines, grep, version }: ReadArgs, options: &Options) -> Result<Exit> {
    let pages = || options.pages_of(options.session.as_deref());
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if options.json {
        let lines = lines.map(|range| format!("{}-{}", range.first, range.last));
        let input =
            json!({ "page_id": id, "version": version, "lines": lines, "grep": grep.as_ref().map(Regex::as_str) });
        let page = pages()?.call("read", input)?;
        write_line(&mut out, &page)?;
        return Ok(Exit::found(page["content"] != "" || grep.is_none()));
    }
    let selection = Selection { lines, grep };
    let printed = if id.starts_with('o') {
        ensure!(version.is_none(), "--version is for pages: a saved output never changes");
        read_output(&Home::locate()?, id.parse()?, &selection, &mut out)?
    } else {
        pages()?.print(&id, version, &selection, &mut out)?
    };
    out.flush()?;
    Ok(Exit::found(printed > 0 || selection.grep.is_none()))
}
