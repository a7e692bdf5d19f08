//! `ctxkit replay`

mod chart;
mod notes;
mod report;

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use super::exit::{Exit, warn};
use super::json_lines::write_line;
use super::terminal::styled_stdout;
use crate::base::home::Home;
use crate::base::{self, Error, ErrorKind};
use crate::replay::{ReplayedSession, Replayer, Spending, Totals};
use crate::transcript::log;

/// Show what past sessions cost, where the bill went, and what would lower it; changes nothing
///
/// The logged cost is the usage that each log recorded, at its model's list prices. The savings come from a cost model
/// of the provider's cache. They count what ctxkit adds to a request, and only what the log's host lets it do.
#[derive(Debug, clap::Parser)]
pub struct ReplayArgs {
    /// Session logs, or folders of them [default: those of the Harness, Claude Code, Codex, OpenCode and pi]
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Print one JSON line for each session
    #[arg(long)]
    json: bool,
}

/// What the report needs of all sessions.
#[derive(Default)]
struct Overview {
    sessions: u64,
    totals: Totals,
    by_project: BTreeMap<String, Spending>,
    longest: ReplayedSession,
}

impl Overview {
    fn add(&mut self, session: ReplayedSession) {
        self.sessions += 1;
        self.totals.add(&session.totals);
        self.by_project.entry(session.project.clone()).or_default().add(&session.totals.spending());
        if session.totals.requests > self.longest.totals.requests {
            self.longest = session;
        }
    }
}

pub fn run(args: ReplayArgs) -> Result<Exit> {
    let mut replayer = Replayer::new(Home::locate().ok())?;
    let roots = if args.paths.is_empty() { log::usual_places() } else { args.paths.clone() };
    let mut files: Vec<_> = roots.iter().flat_map(|root| log::find(root)).collect();
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));

    let style = ProgressStyle::with_template("{bar:30} {pos} of {len} logs")?;
    let progress = ProgressBar::new(files.len() as u64).with_style(style);
    let mut overview = Overview::default();
    let mut exit = Exit::Success;
    for file in files {
        let was_named = args.paths.contains(&file);
        let warn_of = |problem: &dyn std::fmt::Display| {
            progress.suspend(|| warn("ctxkit", format_args!("{}: {problem}", file.display())));
        };
        let sessions = replay_file(&mut replayer, &file, was_named).unwrap_or_else(|err| {
            warn_of(&err);
            // A folder may hold other files beside the logs.
            if was_named || err.kind() != ErrorKind::Invalid {
                exit = Exit::Failure;
            }
            Vec::new()
        });
        for session in sessions {
            for warning in &session.warnings {
                warn_of(warning);
            }
            if args.json {
                progress.suspend(|| write_line(&mut io::stdout().lock(), &session))?;
            }
            overview.add(session);
        }
        progress.inc(1);
    }
    progress.finish_and_clear();

    if overview.sessions == 0 && exit == Exit::Success {
        let error = Error::invalid("found no session log of DeepSeek Harness, Claude Code, Codex, OpenCode or pi");
        return Err(error.with_hint("name a log, or a folder of logs").into());
    }
    if overview.sessions > 0 && !args.json {
        report::print(&mut styled_stdout(), &overview, &replayer)?;
    }
    Ok(exit)
}

/// The sessions of a file that made a request of their own.
fn replay_file(replayer: &mut Replayer, file: &Path, was_named: bool) -> base::Result<Vec<ReplayedSession>> {
    let mut sessions = Vec::new();
    for logged in log::sessions(file)? {
        sessions.extend(replayer.replay(file, &logged)?);
    }
    if sessions.is_empty() && was_named {
        return Err(Error::invalid("it holds no model request"));
    }
    sessions.retain(|session| session.totals.requests > 0);
    Ok(sessions)
}
