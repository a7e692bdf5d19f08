//! `vctx-page read`

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use clap::Args;
use regex::bytes::Regex;
use serde_json::json;

use super::Options;
use crate::base::config::size;
use crate::base::home::Home;
use crate::base::{Error, ErrorKind};
use crate::cli::exit::Exit;
use crate::cli::json_lines::write_line;
use crate::history::{self, Form, View};
use crate::outputs::read::{LineRange, LineRanges, MAX_AROUND_BYTES, Selection, print_output};
use crate::session::SessionId;

/// As much as a folded output may take.
const BRIEF_BYTES: usize = 30_000;
const MIN_BRIEF_BYTES: usize = 1000;

#[derive(Debug, Args)]
pub struct ReadArgs {
    /// The id of a saved output, a note or a conversation; the start of the last two; or a host's own session id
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
    /// Print a conversation as Markdown: its prompts, its replies and a line for each call
    #[arg(long, conflicts_with_all = ["brief", "lines", "grep", "call"])]
    talk: bool,
    /// Print what someone needs to carry on from a conversation, within --budget [default: 30000]
    #[arg(long, conflicts_with_all = ["lines", "grep", "call"])]
    brief: bool,
    /// Print only these turns of a conversation: A-B, A or A-
    #[arg(long, value_name = "A-B", conflicts_with_all = ["lines", "call"])]
    turns: Option<LineRange>,
    /// Print only this call of a conversation, with its result
    #[arg(long, value_name = "N", conflicts_with = "lines")]
    call: Option<u64>,
}

pub fn run(args: ReadArgs, options: &Options) -> Result<Exit> {
    let home = Home::locate()?;
    let selection = Selection {
        lines: LineRanges::of(args.lines.clone()),
        grep: args.grep.clone(),
        before: args.before_context.or(args.context).unwrap_or_default(),
        after: args.after_context.or(args.context).unwrap_or_default(),
        around: args.around,
        is_for_model: false,
    };
    if let Some(view) = view_of(&args, options)? {
        ensure!(args.version.is_none(), "--version is for notes, and a conversation has no revisions");
        return print_view(&home, history::resolve(&home, &args.id)?, &view, &selection, options.json);
    }
    let print = |id: &str| print(&home, id, args.version, &selection, options);
    let names_nothing =
        |err: &anyhow::Error| matches!(ErrorKind::of(err), Some(ErrorKind::NotFound | ErrorKind::Invalid));
    // No note's id starts with this letter.
    if args.id.starts_with('t') {
        return print(&history::resolve(&home, &args.id)?.to_string());
    }
    match print(&args.id) {
        Err(err) if names_nothing(&err) => match history::resolve(&home, &args.id) {
            Err(unknown) if unknown.kind() == ErrorKind::NotFound => Err(err),
            conversation => print(&conversation?.to_string()),
        },
        result => result,
    }
}

/// `None` if no option for conversations alone is given.
fn view_of(args: &ReadArgs, options: &Options) -> Result<Option<View>> {
    let budget = options.budget.unwrap_or(BRIEF_BYTES);
    ensure!(!args.brief || budget >= MIN_BRIEF_BYTES, "a brief needs a --budget of at least {MIN_BRIEF_BYTES} bytes");
    let form = match (args.talk, args.brief) {
        (true, _) => Form::Talk,
        (_, true) => Form::Brief(budget),
        _ if args.turns.is_some() || args.call.is_some() => Form::Text,
        _ => return Ok(None),
    };
    Ok(Some(View { form, turns: args.turns, call: args.call }))
}

fn print_view(home: &Home, id: SessionId, view: &View, selection: &Selection, json: bool) -> Result<Exit> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut content = Vec::new();
    let printed = history::read_view(home, id, view, selection, if json { &mut content } else { &mut out })?;
    if json {
        write_line(&mut out, &json!({ "id": id, "content": String::from_utf8_lossy(&content) }))?;
    }
    out.flush()?;
    Ok(Exit::found(printed > 0))
}

fn print(home: &Home, id: &str, version: Option<u32>, selection: &Selection, options: &Options) -> Result<Exit> {
    let pages = || options.pages_of(options.session.as_deref());
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if options.json {
        let Selection { lines, grep, before, after, around, .. } = selection;
        let input = json!({
            "page_id": id, "version": version, "lines": lines.as_ref().map(LineRanges::to_string),
            "grep": grep.as_ref().map(Regex::as_str), "before": before, "after": after, "around": around,
        });
        let page = pages()?.call("read", input)?;
        write_line(&mut out, &page)?;
        return Ok(Exit::found(page["content"] != "" || grep.is_none()));
    }
    let is_saved = id.starts_with(['o', 't']);
    ensure!(!is_saved || version.is_none(), "--version is for pages that someone wrote, and {id} has no revisions");
    let printed = if let Ok(conversation) = id.parse() {
        history::read(home, conversation, selection, &mut out)?
    } else if is_saved {
        let output = id.parse().map_err(Error::invalid)?;
        // This only says more, should the output have expired.
        history::open_output(home, output)?;
        print_output(home, output, selection, &mut out)?
    } else {
        pages()?.print(id, version, selection, &mut out)?
    };
    out.flush()?;
    Ok(Exit::found(printed > 0 || selection.grep.is_none()))
}
