//! `ctxkit import conversations`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use walkdir::WalkDir;

use crate::base::config;
use crate::base::home::Home;
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines::write_line;
use crate::history::{self, Imported, Settings};

/// For each host: the variable that moves its folder, that folder's place in the user's home, and its logs in there.
const PLACES: [(&str, &str, &str); 6] = [
    ("DSH_HOME", ".dsh", "sessions"),
    ("CLAUDE_CONFIG_DIR", ".claude", "projects"),
    ("CODEX_HOME", ".codex", "sessions"),
    ("CODEX_HOME", ".codex", "archived_sessions"),
    ("PI_CODING_AGENT_DIR", ".pi/agent", "sessions"),
    ("XDG_DATA_HOME", ".local/share", "opencode/opencode.db"),
];
const LOG_NAME_ENDS: [&str; 4] = [".jsonl", ".jsonl.zst", ".jsonl.zstd", "opencode.db"];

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
}

pub fn run(args: ConversationsArgs) -> Result<Exit> {
    let home = Home::locate()?;
    ensure!(!config::is_switched_off(""), "CTXKIT=off is set, so nothing is saved");
    ensure!(
        config::load::<Settings>(&home)?.enabled,
        "saving conversations is switched off\nhint: ctxkit config set conversations.enabled true"
    );
    let roots = if args.paths.is_empty() { default_places() } else { args.paths.clone() };
    let logs: Vec<_> = roots.iter().flat_map(|root| logs_under(root)).collect();
    let style = ProgressStyle::with_template("{bar:30} {pos} of {len} logs")?;
    let (progress, mut totals) = (ProgressBar::new(logs.len() as u64).with_style(style), Totals::default());
    for log in logs {
        let mut imported = Vec::new();
        let outcome = history::import(&home, &log, &mut |one| imported.push(one));
        progress.suspend(|| -> Result<()> {
            let problem = match outcome {
                Ok(false) if roots.contains(&log) => {
                    Some("it holds no conversation of a host that ctxkit knows".into())
                }
                Ok(_) => None,
                Err(err) => Some(format!("{err:#}")),
            };
            totals.failed_files += u64::from(problem.is_some());
            for problem in problem.iter().chain(imported.iter().filter_map(|one| one.saved.failure.as_ref())) {
                warn("ctxkit", format_args!("{}: {problem}", log.display()));
            }
            imported.iter().try_for_each(|one| totals.report(one, args.json))
        })?;
        progress.inc(1);
    }
    progress.finish_and_clear();
    totals.conclude(args.json)
}

impl Totals {
    fn report(&mut self, imported: &Imported, json: bool) -> Result<()> {
        let Imported { conversation, host, title, saved } = imported;
        self.conversations += 1;
        self.grown += u64::from(saved.new_lines > 0);
        self.left_out += u64::from(saved.left_out);
        self.new_turns += saved.new_turns;
        self.skipped_lines += saved.skipped;
        if json {
            write_line(&mut io::stdout(), imported)?;
        } else if saved.new_lines > 0 {
            writeln!(io::stdout(), "{conversation}  {host:8}  {title}")?;
        }
        Ok(())
    }

    fn conclude(self, json: bool) -> Result<Exit> {
        let Self { conversations, grown, left_out, new_turns, skipped_lines, failed_files } = self;
        if skipped_lines > 0 {
            warn("ctxkit", format_args!("skipped {skipped_lines} damaged, cut or unknown line(s)"));
        }
        if left_out > 0 {
            warn(
                "ctxkit",
                format_args!("left out {left_out} conversation(s) that were deleted, or whose project is switched off"),
            );
        }
        match (conversations, grown) {
            (0, _) if failed_files == 0 => {
                warn("ctxkit", "found no conversation\nhint: name a log, or a folder of logs");
                return Ok(Exit::Nothing);
            }
            _ if json || conversations == 0 => {}
            (_, 0) => writeln!(io::stdout(), "Nothing new in {conversations} conversation(s).")?,
            _ => writeln!(
                io::stdout(),
                "Saved {new_turns} new turn(s) in {grown} conversation(s). Search them with `ctxkit search WORDS`."
            )?,
        }
        ensure!(failed_files == 0, "{failed_files} file(s) could not be imported");
        Ok(Exit::Success)
    }
}

fn default_places() -> Vec<PathBuf> {
    let place = |(variable, folder, logs): (&str, &str, &str)| {
        let moved = std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
        Some(moved.or_else(|| Some(std::env::home_dir()?.join(folder)))?.join(logs)).filter(|path| path.exists())
    };
    PLACES.into_iter().filter_map(place).collect()
}

/// A path that is no folder counts, whatever its name. So does one that cannot be listed, to have its error told.
fn logs_under(root: &Path) -> impl Iterator<Item = PathBuf> {
    let is_log = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.path().is_file() && (entry.depth() == 0 || LOG_NAME_ENDS.iter().any(|end| name.ends_with(end)))
    };
    WalkDir::new(root).sort_by_file_name().into_iter().filter_map(move |entry| match entry {
        Ok(entry) => is_log(&entry).then(|| entry.into_path()),
        Err(err) => err.path().map(PathBuf::from),
    })
}
