//! `vctx-page read`

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use clap::Args;
use regex::bytes::Regex;
use serde_json::json;

use super::Options;
use crate::base::config::size;
use crate::base::home::Home;
use crate::cli::exit::Exit;
use crate::cli::json_lines::write_line;
use crate::history::{self, ConversationId};
use crate::outputs::read::{LineRange, LineRanges, MAX_AROUND_BYTES, Selection, read_output};

#[derive(Debug, Args)]
pub struct ReadArgs {
    /// The id of a saved output or a conversation, or a page's id or its start; without --session, of any session
    id: String,
    /// Print only these lines, counted from 1: A-B, A or A-, or several with commas between them
    #[arg(long, value_name = "A-B", value_delimiter = ',')]
    lines: Vec<LineRange>,
    /// Print only the lines that match this regular expression, with their numbers. (?i) before it ignores case
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    grep: Option<Regex>,
    /// Also print N lines before and after each line that matches
    #[arg(short = 'C', long, value_name = "N", requires = "grep")]
    context: Option<u16>,
    /// Also print N lines before each line that matches
    #[arg(short = 'B', long, value_name = "N", requires = "grep")]
    before_context: Option<u16>,
    /// Also print N lines after each line that matches
    #[arg(short = 'A', long, value_name = "N", requires = "grep")]
    after_context: Option<u16>,
    /// Of a long line, print only this much on each side of a match, such as 200 or 2k
    #[arg(long, value_name = "BYTES", requires = "grep", value_parser = size::within(0..=MAX_AROUND_BYTES))]
    around: Option<usize>,
    /// Print this revision of a page
    #[arg(long, value_name = "N")]
    version: Option<u32>,
}

pub fn run(args: ReadArgs, options: &Options) -> Result<Exit> {
    let ReadArgs { id, version, .. } = args;
    let selection = Selection {
        lines: LineRanges::of(args.lines),
        grep: args.grep,
        before: args.before_context.or(args.context).unwrap_or_default(),
        after: args.after_context.or(args.context).unwrap_or_default(),
        around: args.around,
        is_for_model: false,
    };
    let pages = || options.pages_of(options.session.as_deref());
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if options.json {
        let Selection { lines, grep, before, after, around, .. } = &selection;
        let input = json!({
            "page_id": id, "version": version, "lines": lines.as_ref().map(LineRanges::to_string),
            "grep": grep.as_ref().map(Regex::as_str), "before": before, "after": after, "around": around,
        });
        let page = pages()?.call("read", input)?;
        write_line(&mut out, &page)?;
        return Ok(Exit::found(page["content"] != "" || grep.is_none()));
    }
    let is_saved = id.starts_with('o') || id.parse::<ConversationId>().is_ok();
    ensure!(!is_saved || version.is_none(), "--version is for pages that someone wrote, and {id} has no revisions");
    let printed = if let Ok(conversation) = id.parse() {
        history::read(&Home::locate()?, conversation, &selection, &mut out)?
    } else if is_saved {
        read_output(&Home::locate()?, id.parse()?, &selection, &mut out)?
    } else {
        pages()?.print(&id, version, &selection, &mut out)?
    };
    out.flush()?;
    Ok(Exit::found(printed > 0 || selection.grep.is_none()))
}
