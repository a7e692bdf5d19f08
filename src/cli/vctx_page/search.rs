//! `vctx-page search`

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::{Options, PROGRAM};
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines::write_line;
use crate::cli::terminal::{FAINT, HEADING, one_line, styled_stdout};
use crate::ops::pages::{Hit, HitKind};

const MATCH: Style = AnsiColor::Red.on_default().bold();

#[derive(Debug, Args)]
pub struct SearchArgs {
    /// Plain text; put -- before one that starts with a dash
    #[arg(required = true)]
    query: Vec<String>,
    /// The most hits, 1 to 100 [default: 5]
    #[arg(long, short = 'n', value_name = "N")]
    limit: Option<u64>,
    /// Leave out pages that are only linked from a hit
    #[arg(long)]
    no_links: bool,
    /// Leave out saved outputs
    #[arg(long)]
    no_outputs: bool,
    /// Search the pages of every session
    #[arg(long)]
    all_sessions: bool,
    /// Search the saved outputs of every workspace
    #[arg(long)]
    all_workspaces: bool,
}

pub fn run(args: SearchArgs, options: &Options) -> Result<Exit> {
    let pages = options.pages()?;
    let hits = pages.search(json!({
        "query": args.query.join(" "), "limit": args.limit, "expand_links": !args.no_links, "outputs": !args.no_outputs,
        "all_sessions": args.all_sessions, "all_workspaces": args.all_workspaces,
    }))?;
    for hit in &hits {
        if options.json { write_line(&mut io::stdout(), hit)? } else { show(hit)? }
    }
    if hits.is_empty() {
        let sessions = if args.all_sessions { "any session".into() } else { format!("session {}", pages.session()) };
        let outputs = match (args.no_outputs, args.all_workspaces) {
            (true, _) => "",
            (_, true) => " or in any saved output",
            _ => " or in this workspace's saved outputs",
        };
        warn(PROGRAM, format_args!("nothing found in the pages of {}{outputs}", one_line(&sessions)));
    }
    Ok(Exit::found(!hits.is_empty()))
}

fn show(hit: &Hit) -> io::Result<()> {
    let place = match &hit.kind {
        HitKind::Page { tier, scope: None, .. } => tier.name().into(),
        HitKind::Page { tier, scope: Some(scope), .. } => format!("{} of {}", tier.name(), one_line(scope)),
        HitKind::Output { ranges } => format!("--lines {}", ranges.join(", ")),
    };
    let mut text = format!("{HEADING}{}{HEADING:#} {FAINT}{place}{FAINT:#}  {}\n", hit.id, one_line(&hit.title));
    for line in &hit.lines {
        let styled = |(piece, matches)| match matches {
            true => format!("{MATCH}{}{MATCH:#}", one_line(piece)),
            false => one_line(piece),
        };
        let pieces: String = line.pieces().into_iter().map(styled).collect();
        text += &format!("{FAINT}{:>6}:{FAINT:#} {pieces}\n", line.number);
    }
    styled_stdout().write_all(text.as_bytes())
}
