//! `vctx-page sessions`

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use crate::base::config;
use crate::base::home::Home;
use crate::cli::exit::Exit;
use crate::cli::json_lines::write_line;
use crate::cli::terminal::{FAINT, HEADING, one_line, styled_stdout};
use crate::notes::Settings;
use crate::session::{self, ConversationId, Session};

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
    conversation: Option<ConversationId>,
    turns: u64,
}

pub fn run(json: bool) -> Result<Exit> {
    let home = Home::locate()?;
    let sessions = session::list(&home, 0, usize::MAX)?.sessions;
    if json {
        let settings: Settings = config::load(&home)?;
        sessions.iter().try_for_each(|session| write_line(&mut io::stdout(), &row(session, &settings)))?;
    } else {
        let mut out = BufWriter::new(styled_stdout());
        sessions.iter().try_for_each(|session| show(&mut out, session))?;
        out.flush()?;
    }
    Ok(Exit::found(!sessions.is_empty()))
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

fn show(out: &mut impl Write, session: &Session) -> io::Result<()> {
    let time = session.updated.to_zoned_datetime(TimeZone::system()).strftime("%F %T");
    let pages = format!("{} page{}", session.pages, if session.pages == 1 { "" } else { "s" });
    let Some(host) = &session.host else {
        let name = one_line(session.scope.as_ref().unwrap_or(&session.id));
        return writeln!(out, "{FAINT}{time}{FAINT:#}  {name}, {pages}");
    };
    let [host, project, title, id] = [host, &session.project, &session.title, &session.id].map(|text| one_line(text));
    writeln!(out, "{FAINT}{time}{FAINT:#}  {host}  {project}  {HEADING}{title}{HEADING:#}")?;
    let conversation = session.conversation.map(|id| format!(", vctx-page read {id}")).unwrap_or_default();
    writeln!(out, "{FAINT}    session {id}, {pages}{conversation}{FAINT:#}")
}
