//! `vctx-page search`

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;

use super::{Options, PROGRAM};
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines::write_line;
use crate::cli::terminal::{FAINT, HEADING, highlighted, one_line, styled_stdout};
use crate::notes::{Elsewhere, Hit, HitKind, PageSearch, PageSearchResults};
use crate::search::PARTIAL_NOTE;

#[derive(Debug, Args)]
pub struct SearchArgs {
    /// Plain text; put -- before one that starts with a dash
    #[arg(required = true)]
    query: Vec<String>,
    /// The most hits, 1 to 100 [default: 5]
    #[arg(long, short = 'n', value_name = "N")]
    limit: Option<usize>,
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
    let query = args.query.join(" ");
    let search = PageSearch {
        query: &query,
        limit: args.limit.unwrap_or(PageSearch::new(&query).limit),
        links: !args.no_links,
        outputs: !args.no_outputs,
        all_sessions: args.all_sessions,
        all_workspaces: args.all_workspaces,
        looks_elsewhere: true,
    };
    let PageSearchResults { hits, partial, elsewhere } = pages.find(&search)?;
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
    if partial {
        warn(PROGRAM, PARTIAL_NOTE);
    }
    tell_of_hits_elsewhere(&elsewhere, hits.is_empty());
    Ok(Exit::found(!hits.is_empty()))
}

pub fn tell_of_hits_elsewhere(elsewhere: &Elsewhere, found_nothing: bool) {
    let hints = [
        (elsewhere.other_sessions, "other sessions have hits: see `vctx-page search --all-sessions`"),
        (elsewhere.other_workspaces, "other workspaces have hits: see `vctx-page search --all-workspaces`"),
        (elsewhere.conversations, "conversations have hits: see `ctxkit search`"),
        (found_nothing, "`ctxkit search` also looks in memory, conversations and other projects"),
    ];
    hints.into_iter().filter(|(applies, _)| *applies).for_each(|(_, hint)| warn(PROGRAM, hint));
}

fn show(hit: &Hit) -> io::Result<()> {
    let place = match &hit.kind {
        HitKind::Page { tier, scope: None, .. } => tier.name().into(),
        HitKind::Page { tier, scope: Some(scope), .. } => format!("{} of {}", tier.name(), one_line(scope)),
        HitKind::Output { ranges, .. } => format!("--lines {}", ranges.join(", ")),
    };
    let mut text = format!("{HEADING}{}{HEADING:#} {FAINT}{place}{FAINT:#}  {}\n", hit.id, one_line(&hit.title));
    for line in &hit.lines {
        text += &format!("{FAINT}{:>6}:{FAINT:#} {}\n", line.number, highlighted(line));
    }
    styled_stdout().write_all(text.as_bytes())
}
