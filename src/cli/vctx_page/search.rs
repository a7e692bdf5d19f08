//! `vctx-page search`

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::Args;

use super::{Options, PROGRAM};
use crate::agent::pages::{Pages, hit_as_json};
use crate::cli::exit::{Exit, warn};
use crate::cli::index::progress_line;
use crate::cli::json_lines::write_line;
use crate::cli::terminal::{FAINT, HEADING, highlighted, one_line, styled_stdout};
use crate::search::{Elsewhere, Hit, Kind, NoteReach, SearchRequest, Searcher};

#[derive(Debug, Args)]
pub struct SearchArgs {
    /// Words, or "a phrase"; put -- before one that starts with a dash
    #[arg(required = true)]
    query: Vec<String>,
    /// The most hits, 1 to 100 [default: 5]
    #[arg(long, short = 'n', value_name = "N")]
    limit: Option<usize>,
    /// Leave out notes that are only linked from a hit
    #[arg(long)]
    no_links: bool,
    /// Leave out saved outputs
    #[arg(long)]
    no_outputs: bool,
    /// Search the notes of every session
    #[arg(long)]
    all_sessions: bool,
    /// Search the saved outputs of every workspace
    #[arg(long)]
    all_workspaces: bool,
}

pub fn run(args: SearchArgs, options: &Options) -> Result<Exit> {
    let pages = options.pages()?;
    let query = args.query.join(" ");
    ensure!(!query.trim().is_empty(), "the query is empty");
    let mut request = pages.search_request(&query)?;
    request.is_plain = false;
    request.limit = args.limit.unwrap_or(request.limit);
    request.follows_links = !args.no_links;
    request.other_projects = args.all_workspaces;
    if args.no_outputs {
        request.kinds = vec![Kind::Note];
    }
    if args.all_sessions {
        request.notes = NoteReach::AllSessions;
    }
    let mut searcher = Searcher::new(pages.home(), pages.index_wait()).reporting(progress_line());
    let results = searcher.search(&request)?;
    let elsewhere = searcher.elsewhere(&request)?;
    // That clears the line of progress.
    drop(searcher);

    for remark in results.remarks() {
        warn(PROGRAM, remark);
    }
    for hit in &results.hits {
        if options.json {
            write_line(&mut io::stdout(), &hit_as_json(hit, args.all_sessions))?;
        } else {
            show(hit, args.all_sessions)?;
        }
    }
    if results.hits.is_empty() {
        warn(PROGRAM, args.nothing_found(pages.notes().name()));
    }
    tell_of_hits_elsewhere(&elsewhere, results.hits.is_empty());
    Ok(Exit::found(!results.hits.is_empty()))
}

impl SearchArgs {
    fn nothing_found(&self, session: &str) -> String {
        let sessions = if self.all_sessions { "any session".into() } else { format!("session {}", one_line(session)) };
        let outputs = match (self.no_outputs, self.all_workspaces) {
            (true, _) => "",
            (_, true) => " or in any saved output",
            _ => " or in this workspace's saved outputs",
        };
        format!("nothing found in the notes of {sessions}{outputs}")
    }
}

/// For after a `recall`, which has brought the index up to date.
pub fn tell_of_notes_elsewhere(pages: &Pages, query: &str, found_nothing: bool) -> Result<()> {
    let request = SearchRequest { kinds: vec![Kind::Note], ..pages.search_request(query)? };
    tell_of_hits_elsewhere(&Searcher::new(pages.home(), pages.index_wait()).elsewhere(&request)?, found_nothing);
    Ok(())
}

fn tell_of_hits_elsewhere(elsewhere: &Elsewhere, found_nothing: bool) {
    if elsewhere.other_sessions {
        warn(PROGRAM, "other sessions have hits: see `vctx-page search --all-sessions`");
    }
    if elsewhere.other_workspaces {
        warn(PROGRAM, "other workspaces have hits: see `vctx-page search --all-workspaces`");
    }
    if elsewhere.conversations {
        warn(PROGRAM, "conversations have hits: see `ctxkit search`");
    }
    if found_nothing {
        warn(PROGRAM, "`ctxkit search` also looks in memory, conversations and other projects");
    }
}

fn show(hit: &Hit, names_session: bool) -> io::Result<()> {
    let place = match (&hit.note, &hit.session) {
        (Some(note), Some(scope)) if names_session => format!("{} of {}", note.tier.name(), one_line(scope)),
        (Some(note), _) => note.tier.name().into(),
        (None, _) => {
            let ranges = hit.passages.iter().map(|passage| format!("{}-{}", passage.first_line, passage.last_line));
            format!("--lines {}", Vec::from_iter(ranges).join(", "))
        }
    };
    let mut text = format!("{HEADING}{}{HEADING:#} {FAINT}{place}{FAINT:#}  {}\n", hit.id, one_line(&hit.title));
    for line in &hit.lines {
        text += &format!("{FAINT}{:>6}:{FAINT:#} {}\n", line.number, highlighted(line));
    }
    styled_stdout().write_all(text.as_bytes())
}
