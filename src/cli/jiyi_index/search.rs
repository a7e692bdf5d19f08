//! `jiyi-index search`

use std::io::{self, Write};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{PROGRAM, reach};
use crate::base::home::Home;
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines;
use crate::cli::terminal::{FAINT, HEADING, highlighted, one_line, styled_stdout};
use crate::index::Query;
use crate::memory::{DEFAULT_LIMIT, Found, Memory};
use crate::search::{self, Kind, SearchRequest};

/// Find facts in this workspace and global memory, best first
///
/// With --json and no QUERY it reads {"query","limit"?} lines, and answers each with {"hits":[...]}.
#[derive(Debug, clap::Args)]
pub struct SearchArgs {
    /// Words in English or Chinese, "a phrase", or a fact's id, which also shows what it said before corrections
    #[arg(required_unless_present = "json")]
    query: Vec<String>,

    /// The most hits to print
    #[arg(long, short = 'n', default_value_t = DEFAULT_LIMIT, value_name = "N")]
    limit: usize,

    /// Search every workspace
    #[arg(long)]
    all: bool,

    /// Print {"hits":[...]}
    #[arg(long)]
    json: bool,
}

#[derive(Deserialize)]
struct QueryLine {
    query: String,
    limit: Option<usize>,
}

#[derive(Serialize)]
struct Reply {
    hits: Vec<Found>,
}

pub fn run(args: SearchArgs, memory: &Memory) -> Result<Exit> {
    if args.query.is_empty() {
        let catalog = memory.catalog();
        let mut search = memory.searching(&catalog, args.all);
        return json_lines::serve(|it: QueryLine| {
            Ok(Reply { hits: search.find(&it.query, it.limit.unwrap_or(args.limit))? })
        });
    }
    let query = args.query.join(" ");
    anyhow::ensure!(!query.trim().is_empty(), "the query is empty");
    let request = SearchRequest {
        query,
        kinds: vec![Kind::Memory],
        project: memory.project(),
        other_projects: args.all,
        limit: args.limit,
        ..SearchRequest::default()
    };
    let results = search::search(&Home::locate()?, &request, None)?;
    for remark in results.remarks() {
        warn(PROGRAM, remark);
    }
    let query = results.corrected.unwrap_or(request.query);
    let hits: Vec<_> = results.hits.into_iter().filter_map(|hit| hit.fact).collect();
    let exit = Exit::found(!hits.is_empty());
    if args.json {
        json_lines::write_line(&mut io::stdout(), &Reply { hits })?;
    } else if hits.is_empty() {
        warn(PROGRAM, format_args!("no match in {}", reach(memory, args.all)));
    } else {
        let query = Query::new(&query);
        let mut text = Vec::new();
        for hit in &hits {
            print(&mut text, hit, &query)?;
            if args.query.len() == 1 && hit.id.starts_with(&args.query[0]) {
                for earlier in memory.earlier_texts(&hit.id)? {
                    writeln!(text, "  {FAINT}earlier: {}{FAINT:#}", one_line(&crate::secrets::mask_prose(&earlier)))?;
                }
            }
        }
        styled_stdout().write_all(&text)?;
    }
    Ok(exit)
}

fn print(out: &mut impl Write, hit: &Found, query: &Query) -> io::Result<()> {
    let place = one_line(hit.workspace.as_deref().unwrap_or("global"));
    let topic = one_line(&hit.topic);
    let source = if hit.guess { "guess" } else { hit.source.name() };
    let details: String = [hit.date.as_deref(), Some(source), hit.host.as_deref()]
        .into_iter()
        .flatten()
        .map(|it| format!("  {it}"))
        .collect();
    writeln!(out, "{HEADING}{topic}{HEADING:#}  {FAINT}{}  {place}{details}{FAINT:#}", one_line(&hit.id))?;
    for line in query.excerpt(&hit.text, 3) {
        writeln!(out, "  {}", highlighted(&line))?;
    }
    Ok(())
}
