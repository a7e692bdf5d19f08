//! `ctxkit import conversations`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::base::config;
use crate::base::home::Home;
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines::write_line;
use crate::cli::terminal::one_line;
use crate::history::{self, Imported, Settings};
use crate::session::SessionId;
use crate::transcript::log;

/// Save the conversations in your agents' logs, so that they can be searched; running it again adds only what is new
#[derive(Debug, clap::Parser)]
pub struct ConversationsArgs {
    /// Logs, or folders of them [default: those of the Harness, Claude Code, Codex, pi and OpenCode]
    paths: Vec<PathBuf>,
    /// Print a line of JSON for each conversation
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Totals {
    conversations: u64,
    grown: u64,
    left_out: u64,
    new_turns: u64,
    skipped_lines: u64,
    failed_files: u64,
    /// The id and the title of the conversation that grew last.
    last: Option<(SessionId, String)>,
}

pub fn run(args: ConversationsArgs) -> Result<Exit> {
    let logs = if args.paths.is_empty() { usual_logs() } else { logs_in(&args.paths) };
    import_logs(&Home::locate()?, &logs, args.json)
}

/// The logs of every host that this user has.
pub fn usual_logs() -> Vec<PathBuf> {
    logs_in(&log::usual_places())
}

/// Imports the logs behind a progress bar, and prints a short total.
pub fn import_logs(home: &Home, logs: &[PathBuf], json: bool) -> Result<Exit> {
    ensure!(!config::is_switched_off(), "CTXKIT=off is set, so nothing is saved");
    ensure!(
        config::load::<Settings>(home)?.enabled,
        "saving conversations is switched off\nhint: ctxkit config set conversations.enabled true"
    );
    let style = ProgressStyle::with_template("{bar:30} {pos} of {len} logs")?;
    let progress = ProgressBar::new(logs.len() as u64).with_style(style);
    let mut totals = Totals::default();
    for log in logs {
        let mut imported = Vec::new();
        let outcome = history::import(home, log, &mut |one| imported.push(one));
        progress.suspend(|| totals.add(log, outcome, imported, json))?;
        progress.inc(1);
    }
    progress.finish_and_clear();
    totals.conclude(json)
}

/// Each root's logs are in the order in which they were begun, so that a fork comes after its parent.
fn logs_in(roots: &[PathBuf]) -> Vec<PathBuf> {
    let mut all = Vec::new();
    for root in roots {
        let mut logs = log::find(root);
        logs.sort_by_cached_key(|log| log.metadata().and_then(|it| it.created().or_else(|_| it.modified())).ok());
        all.extend(logs);
    }
    all
}

impl Totals {
    fn add(&mut self, log: &Path, outcome: Result<()>, imported: Vec<Imported>, json: bool) -> Result<()> {
        if let Err(err) = outcome {
            warn("ctxkit", format_args!("{}: {err:#}", log.display()));
            self.failed_files += 1;
        }
        for one in imported {
            if let Some(failure) = &one.saved.failure {
                warn("ctxkit", format_args!("{}: {failure}", log.display()));
            }
            if json {
                write_line(&mut io::stdout(), &one)?;
            }
            self.conversations += 1;
            self.left_out += u64::from(one.saved.left_out);
            self.new_turns += one.saved.new_turns;
            self.skipped_lines += one.saved.skipped;
            if one.saved.new_lines > 0 {
                self.grown += 1;
                self.last = Some((one.conversation, one.title));
            }
        }
        Ok(())
    }

    fn conclude(self, json: bool) -> Result<Exit> {
        let Self { conversations, grown, left_out, new_turns, skipped_lines, failed_files, last } = self;
        if skipped_lines > 0 {
            warn("ctxkit", format_args!("skipped {skipped_lines} damaged, cut or unknown line(s)"));
        }
        if left_out > 0 {
            let why = "that were deleted, or whose project is switched off";
            warn("ctxkit", format_args!("left out {left_out} conversation(s) {why}"));
        }
        if conversations == 0 && failed_files == 0 {
            warn("ctxkit", "found no conversation\nhint: name a log, or a folder of logs");
            return Ok(Exit::Nothing);
        }
        let mut out = io::stdout();
        match last {
            _ if json || conversations == 0 => {}
            None => writeln!(out, "Nothing new in {conversations} conversation(s).")?,
            Some((id, title)) => {
                let hint = "Search them with `ctxkit search WORDS`.";
                writeln!(out, "Saved {new_turns} new turn(s) in {grown} conversation(s). {hint}")?;
                writeln!(out, "Last saved: {id}  {}", one_line(&title))?;
            }
        }
        ensure!(failed_files == 0, "{failed_files} file(s) could not be imported");
        Ok(Exit::Success)
    }
}
