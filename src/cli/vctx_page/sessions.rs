//! `vctx-page sessions`

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use console::Term;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use crate::base::config;
use crate::base::home::Home;
use crate::cli::exit::Exit;
use crate::cli::json_lines::write_line;
use crate::cli::terminal::{FAINT, HEADING, one_line, styled_stdout};
use crate::history::{self, Filter, Project, Session};
use crate::notes::Settings;
use crate::search;
use crate::session::SessionId;

/// The rows of a screen that the list leaves to its last line and to the prompts before and after it.
const SPARE_ROWS: usize = 4;
const PROJECT_COLUMNS: usize = 16;

#[derive(Debug, Args)]
pub struct SessionsArgs {
    /// Only the sessions of this folder's project
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// Only those active since then: a date such as 2026-03-01, or an age such as 3d
    #[arg(long, value_name = "WHEN", value_parser = search::parse_since)]
    since: Option<Timestamp>,
    /// Only those that had begun by then
    #[arg(long, value_name = "WHEN", value_parser = search::parse_until)]
    until: Option<Timestamp>,
    /// List at most N [default: a screenful at a terminal, else all]
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<usize>,
}

/// A line of `--json`. Times are Unix seconds.
#[derive(Serialize)]
struct Row<'a> {
    scope: String,
    namespace: &'a str,
    session: &'a str,
    updated: f64,
    pages: u32,
    host: Option<&'a str>,
    project: &'a str,
    title: &'a str,
    started: f64,
    conversation: Option<SessionId>,
    turns: u64,
}

pub fn run(SessionsArgs { project, since, until, limit }: SessionsArgs, json: bool) -> Result<Exit> {
    let home = Home::locate()?;
    let mut sessions = history::list(&home, &Filter { project, since, until, ..Filter::default() })?.sessions;
    let is_for_person = !json && io::stdout().is_terminal();
    let (rows, columns) = Term::stdout().size();
    let total = sessions.len();
    if is_for_person {
        let project = Project::of(&std::env::current_dir().unwrap_or_default());
        sessions.sort_by_cached_key(|session| !project.has(session));
    }
    let screenful = usize::from(rows).saturating_sub(SPARE_ROWS).max(1);
    sessions.truncate(limit.unwrap_or(if is_for_person { screenful } else { total }));

    if json {
        let settings: Settings = config::load(&home)?;
        for session in &sessions {
            write_line(&mut io::stdout(), &row(session, &settings))?;
        }
        return Ok(Exit::found(total > 0));
    }
    let mut out = BufWriter::new(styled_stdout());
    for session in &sessions {
        if is_for_person {
            writeln!(out, "{}", console::truncate_str(&line_for_person(session), columns.into(), "…"))?;
        } else {
            writeln!(out, "{}", line_for_pipe(session))?;
        }
    }
    if is_for_person && sessions.len() < total {
        writeln!(out, "{FAINT}{} more: vctx-page sessions -n {total}{FAINT:#}", total - sessions.len())?;
    }
    out.flush()?;
    Ok(Exit::found(total > 0))
}

fn row<'a>(session: &'a Session, settings: &'a Settings) -> Row<'a> {
    let seconds = |time: Timestamp| time.as_duration().as_secs_f64();
    let namespace = session.namespace.as_deref().unwrap_or(&settings.namespace);
    Row {
        scope: session.scope.clone().unwrap_or_else(|| serde_json::json!([namespace, session.id]).to_string()),
        namespace,
        session: &session.id,
        updated: seconds(session.updated),
        pages: session.pages,
        host: session.host.as_deref(),
        project: &session.project,
        title: &session.title,
        started: seconds(session.started),
        conversation: session.conversation,
        turns: session.turns,
    }
}

/// Short enough for the title to show in a narrow window.
fn line_for_person(session: &Session) -> String {
    let start = id_and_time(session, "%F");
    let Some(host) = &session.host else { return format!("{start}  {}", notes_alone(session)) };
    let project = one_line(session.project.rsplit(['/', '\\']).find(|name| !name.is_empty()).unwrap_or_default());
    let project = console::pad_str(&project, PROJECT_COLUMNS, console::Alignment::Left, Some("…"));
    format!("{start}  {:8}  {project}  {}", one_line(host), one_line(&session.title))
}

fn line_for_pipe(session: &Session) -> String {
    let start = id_and_time(session, "%F %T");
    let Some(host) = &session.host else { return format!("{start}  {}", notes_alone(session)) };
    let [host, project, title, id] = [host, &session.project, &session.title, &session.id].map(|text| one_line(text));
    format!("{start}  {host}  {project}  {title}  (session {id}, {})", count_of_notes(session))
}

fn id_and_time(session: &Session, format: &str) -> String {
    let id = session.conversation.map_or_else(|| "-".into(), |id| id.to_string());
    let time = session.updated.to_zoned_datetime(TimeZone::system());
    format!("{HEADING}{id:13}{HEADING:#}  {FAINT}{}{FAINT:#}", time.strftime(format))
}

fn notes_alone(session: &Session) -> String {
    format!("{}, {}", one_line(session.scope.as_ref().unwrap_or(&session.id)), count_of_notes(session))
}

fn count_of_notes(session: &Session) -> String {
    format!("{} note{}", session.pages, if session.pages == 1 { "" } else { "s" })
}
