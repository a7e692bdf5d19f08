//! `ctxkit search`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use jiff::Timestamp;

use super::exit::{Exit, warn};
use super::index::progress_line;
use super::json_lines::write_line;
use super::terminal::{FAINT, HEADING, highlighted, one_line, styled_stdout};
use crate::base::home::Home;
use crate::project::Workspace;
use crate::search::{self, COMMAND_INDEX_WAIT, DEFAULT_HITS, Hit, Kind, SearchRequest, Searcher, Speaker};

const PROGRAM: &str = "ctxkit";
const EXAMPLES: &str = "Examples:
  ctxkit search connection timeout
  ctxkit search '\"connection reset by peer\"' --in failure --since 7d
  ctxkit search --file src/main.rs";

/// Search conversations, saved outputs, notes and memory at once
///
/// Hits of this project come first. Each ends with the command that prints more. Without a query, it opens the finder
/// at a terminal, and lists the latest conversations elsewhere.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct SearchArgs {
    /// Words, the start of a word, "a phrase" or an id; put -- before one that starts with a dash
    query: Vec<String>,
    /// Only these kinds, separated by commas
    #[arg(long, short, value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(Kind::ALL.map(Kind::name)).try_map(|name| name.parse::<Kind>()))]
    kind: Vec<Kind>,
    /// Only these parts of conversations, separated by commas
    #[arg(long = "in", value_name = "PART", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(Speaker::ALL.map(Speaker::name)).try_map(|name| name.parse::<Speaker>()))]
    speakers: Vec<Speaker>,
    /// Only conversations that edited this file; without a query, the newest first
    #[arg(long, value_name = "PATH")]
    file: Option<String>,
    /// Only this session: a conversation's id, the start of it, or the host's own id
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// Only the project of this folder
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// Only what is no older than this: an age such as 12h, 7d or 2w, or a date
    #[arg(long, value_name = "WHEN", value_parser = search::parse_since)]
    since: Option<Timestamp>,
    /// Only what is no newer than this; a date counts in full
    #[arg(long, value_name = "WHEN", value_parser = search::parse_until)]
    until: Option<Timestamp>,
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

pub fn run(args: SearchArgs) -> Result<Exit> {
    let home = Home::locate()?;
    let request = args.request()?;
    let is_at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    if is_at_terminal && args.query.is_empty() && args.file.is_none() && !args.json {
        return super::finder::run(&home, request);
    }
    let index_wait = if args.wait { None } else { Some(COMMAND_INDEX_WAIT) };
    let results = Searcher::new(&home, index_wait).reporting(progress_line()).search(&request)?;
    for remark in results.remarks() {
        warn(PROGRAM, remark);
    }
    if args.json {
        for hit in &results.hits {
            write_line(&mut io::stdout(), hit)?;
        }
    } else {
        styled_stdout().write_all(Vec::from_iter(results.hits.iter().map(laid_out)).join("\n").as_bytes())?;
    }
    if results.partial {
        search::start_indexer(&home);
    } else if results.hits.is_empty() {
        warn(PROGRAM, args.nothing_found());
    }
    Ok(Exit::found(!results.hits.is_empty()))
}

impl SearchArgs {
    fn request(&self) -> Result<SearchRequest> {
        let query = self.query.join(" ");
        ensure!(self.query.is_empty() || !query.trim().is_empty(), "the query is empty");
        let cwd = std::env::current_dir().ok();
        let folder = self.project.as_ref().map(std::path::absolute).transpose()?.or(cwd.clone());
        Ok(SearchRequest {
            query,
            kinds: self.kind.clone(),
            speakers: self.speakers.clone(),
            file: self.file.as_ref().map(|name| search::named_file(name, folder.as_deref())),
            session: self.session.clone(),
            project: folder.as_deref().and_then(Workspace::of),
            other_projects: self.project.is_none(),
            since: self.since,
            until: self.until,
            limit: self.limit,
            ..SearchRequest::default()
        })
    }

    fn nothing_found(&self) -> String {
        if let Some(folder) = &self.project
            && !folder.is_dir()
        {
            return format!("nothing found, and {} is no folder", folder.display());
        }
        let has_period = self.since.is_some() || self.until.is_some();
        let has_place = self.session.is_some() || self.project.is_some();
        let is_narrowed = has_period || has_place || !self.kind.is_empty() || !self.speakers.is_empty();
        let within = if is_narrowed { " within those filters" } else { "" };
        match (&self.file, self.query.is_empty()) {
            (Some(file), true) => format!("no conversation{within} edited {}", one_line(file)),
            (Some(file), false) => format!("nothing found{within} in the conversations that edited {}", one_line(file)),
            (None, true) => format!("no saved conversation{within}"),
            (None, false) if is_narrowed => format!("nothing found{within}"),
            (None, false) => "nothing found in conversations, saved outputs, notes or memory".into(),
        }
    }
}

fn laid_out(hit: &Hit) -> String {
    let project = hit.project.as_deref().or((hit.kind == Kind::Memory).then_some("global"));
    let count = hit.count_in_words();
    let facts = [project, hit.date.as_deref(), count.as_deref(), hit.guess.then_some("unconfirmed")];
    let facts = one_line(&Vec::from_iter(facts.into_iter().flatten()).join(", "));
    let title = if hit.title.is_empty() { "untitled".into() } else { one_line(&hit.title) };
    let mut text = format!("{}  {HEADING}{title}{HEADING:#}  {FAINT}({facts}){FAINT:#}\n", hit.kind);
    for passage in &hit.passages {
        if hit.kind == Kind::Conversation {
            text += &format!("  {FAINT}{}{FAINT:#}\n", one_line(&passage.label()));
        }
        for line in &passage.lines {
            let number = if hit.kind == Kind::Memory { String::new() } else { format!("{}:", line.number) };
            text += &format!("{FAINT}{number:>7}{FAINT:#} {}\n", highlighted(line));
        }
    }
    text + &format!("{FAINT}      $ {}{FAINT:#}\n", one_line(&hit.command))
}
