//! `ctxkit search`

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use jiff::Timestamp;

use super::exit::{Exit, warn};
use super::json_lines::write_line;
use super::terminal::{FAINT, HEADING, highlighted, one_line, styled_stdout};
use crate::base::home::Home;
use crate::search::{self, COMMAND_PATIENCE, DEFAULT_HITS, Hit, Kind, PARTIAL_NOTE, SearchRequest};

const PROGRAM: &str = "ctxkit";

/// Search memory, pages, saved outputs and conversations at once
///
/// Hits of this project come first. Each ends with the command that prints more.
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  ctxkit search connection timeout\n  ctxkit search --kind conversation --since 7d retry"
)]
pub struct SearchArgs {
    /// Words, the start of a word, or an id; put -- before one that starts with a dash
    #[arg(required = true)]
    query: Vec<String>,
    /// Only these kinds, separated by commas
    #[arg(long, short, value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(Kind::ALL.map(Kind::name)).try_map(|name| name.parse::<Kind>()))]
    kind: Vec<Kind>,
    /// Only what is no older than this: an age such as 12h, 7d or 2w, or a date
    #[arg(long, value_name = "WHEN", value_parser = search::parse_since)]
    since: Option<Timestamp>,
    /// The most hits, 1 to 100
    #[arg(long, short = 'n', value_name = "N", default_value_t = DEFAULT_HITS)]
    limit: usize,
    /// Index all that is new first, however long it takes, instead of answering within 10 seconds
    #[arg(long)]
    wait: bool,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

pub fn run(SearchArgs { query, kind, since, limit, wait, json }: SearchArgs) -> Result<Exit> {
    let (query, cwd, patience) = (query.join(" "), std::env::current_dir().ok(), (!wait).then_some(COMMAND_PATIENCE));
    let request = SearchRequest { kinds: &kind, since, limit, patience, ..SearchRequest::new(&query, cwd.as_deref()) };
    let results = search::search(&Home::locate()?, &request)?;
    if json {
        results.hits.iter().try_for_each(|hit| write_line(&mut io::stdout(), hit))?;
    } else {
        styled_stdout().write_all(Vec::from_iter(results.hits.iter().map(laid_out)).join("\n").as_bytes())?;
    }
    if results.partial {
        warn(PROGRAM, format_args!("{PARTIAL_NOTE}, or add --wait"));
    } else if results.hits.is_empty() {
        let narrowed = if kind.is_empty() && since.is_none() { "" } else { " of that kind and age" };
        warn(PROGRAM, format_args!("nothing{narrowed} found in memory, pages, saved outputs or conversations"));
    }
    Ok(Exit::found(!results.hits.is_empty()))
}

fn laid_out(hit: &Hit) -> String {
    let project = hit.project.as_deref().or((hit.kind == Kind::Memory).then_some("global"));
    let runs = (hit.count > 1).then(|| format!("{} runs", hit.count));
    let facts = [project, hit.date.as_deref(), runs.as_deref(), hit.guess.then_some("unconfirmed")];
    let facts = one_line(&Vec::from_iter(facts.into_iter().flatten()).join(", "));
    let title = if hit.title.is_empty() { "untitled".into() } else { one_line(&hit.title) };
    let mut text = format!("{}  {HEADING}{title}{HEADING:#}  {FAINT}({facts}){FAINT:#}\n", hit.kind);
    for line in &hit.lines {
        let number = if hit.kind == Kind::Memory { String::new() } else { format!("{}:", line.number) };
        text += &format!("{FAINT}{number:>7}{FAINT:#} {}\n", highlighted(line));
    }
    text + &format!("{FAINT}      $ {}{FAINT:#}\n", one_line(&hit.command))
}
