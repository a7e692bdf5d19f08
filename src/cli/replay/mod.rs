//! `ctxkit replay`

mod chart;
mod report;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::exit::{Exit, warn};
use super::json_lines::write_line;
use super::terminal::styled_stdout;
use crate::base::home::Home;
use crate::replay::{Replayer, Session, Totals};

const LOG_ENDINGS: [&str; 2] = [".jsonl", ".jsonl.zstd"];

/// Show where the bill of past sessions went, and what ctxkit would have saved; changes nothing
///
/// The logged cost is the usage that the log recorded, at its model's prices. The savings come from a cost model of
/// the provider's cache, and count only what the log's host lets ctxkit do.
#[derive(Debug, clap::Parser)]
pub struct ReplayArgs {
    /// Session logs, or folders of them: ~/.dsh/sessions, ~/.claude/projects, ~/.codex/sessions, ~/.pi/agent/sessions
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Print one JSON line for each session
    #[arg(long)]
    json: bool,
}

pub fn run(args: ReplayArgs) -> Result<Exit> {
    let replayer = Replayer::new(Home::locate().ok())?;
    let (mut total, mut sessions, mut longest, mut exit) = (Totals::default(), 0, Session::default(), Exit::Success);
    for (path, was_named) in logs(&args.paths)? {
        let session = match replayer.replay(&path) {
            Ok(session) => session,
            // A folder also holds sessions that never reached the model.
            Err(err) if !was_named && !err.is::<io::Error>() => continue,
            Err(err) => {
                warn("ctxkit", format_args!("{}: {err:#}", path.display()));
                exit = Exit::Failure;
                continue;
            }
        };
        session.warnings.iter().for_each(|warning| warn("ctxkit", format_args!("{}: {warning}", path.display())));
        if args.json {
            write_line(&mut io::stdout().lock(), &session)?;
        }
        sessions += 1;
        total.add(&session.totals);
        if session.totals.requests > longest.totals.requests {
            longest = session;
        }
    }
    ensure!(
        sessions > 0 || exit == Exit::Failure,
        "found no session log of DeepSeek Harness, Claude Code, Codex or pi"
    );
    if sessions > 0 && !args.json {
        report::print(&mut styled_stdout(), sessions, &total, &longest, replayer.settings())?;
    }
    Ok(exit)
}

/// Each file, and whether the user named it.
fn logs(paths: &[PathBuf]) -> Result<Vec<(PathBuf, bool)>> {
    let is_log = |path: &Path| path.is_file() && LOG_ENDINGS.iter().any(|end| path.to_string_lossy().ends_with(end));
    let mut logs = Vec::new();
    for path in paths {
        if !path.is_dir() {
            logs.push((path.clone(), true));
            continue;
        }
        for entry in WalkDir::new(path).sort_by_file_name() {
            logs.extend(Some((entry?.into_path(), false)).filter(|(path, _)| is_log(path)));
        }
    }
    Ok(logs)
}
