//! Holding on to the file that a command writes to, since Claude Code deletes it when the command fails.
//!
//! The client sends a command's output to `TMP/claude-UID/PROJECT/SESSION/tasks/ID.output`. That layout is no promised
//! interface. But watching it cannot change how a command runs, and if it changes, the client's own result stays.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::base::files;

/// Even a command that fails at once takes several times this to start its shell.
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);
/// The pause grows with the time since a file was last expected or found.
const PAUSE_SHARE: f64 = 0.005;

/// A thread that opens each new output file of some sessions.
pub struct Watch {
    stop: mpsc::Sender<()>,
    thread: JoinHandle<Vec<File>>,
}

/// Where the sessions' commands write.
struct Folders {
    /// The client may keep to the folder of a session that was cleared, so there can be several. The newest is last.
    sessions: Vec<String>,
    found: BTreeMap<String, PathBuf>,
}

impl Watch {
    /// Returns once it knows which files were there before.
    pub fn start(sessions: Vec<String>) -> std::io::Result<Self> {
        let mut folders = Folders { sessions, found: BTreeMap::new() };
        let mut seen: BTreeMap<_, Option<File>> = folders.files().into_iter().map(|path| (path, None)).collect();
        let (stop, stopped) = mpsc::channel();
        let thread = std::thread::Builder::new().spawn(move || {
            let mut last_news = Instant::now();
            while stopped.recv_timeout(pause_after(last_news)) == Err(RecvTimeoutError::Timeout) {
                for path in folders.files() {
                    seen.entry(path).or_insert_with_key(|path| {
                        last_news = Instant::now();
                        File::open(path).ok()
                    });
                }
            }
            seen.into_iter().filter(|(path, _)| !path.exists()).filter_map(|(_, file)| file).collect()
        })?;
        Ok(Self { stop, thread })
    }

    /// The files that came and were deleted again. Calls that ran side by side each have one.
    pub fn finish(self) -> Vec<File> {
        drop(self.stop);
        self.thread.join().unwrap_or_default()
    }
}

fn pause_after(last_news: Instant) -> Duration {
    last_news.elapsed().mul_f64(PAUSE_SHARE).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
}

impl Folders {
    /// The plain files in them now. A subagent's output is a link to its log.
    fn files(&mut self) -> Vec<PathBuf> {
        // A session gets its folder with its first command.
        if self.sessions.last().is_some_and(|newest| !self.found.contains_key(newest)) {
            self.find();
        }
        let entries = self.found.values().flat_map(|folder| entries(folder));
        entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file())).map(|entry| entry.path()).collect()
    }

    fn find(&mut self) {
        for project in clients_folders().iter().flat_map(|folder| entries(folder)) {
            for session in &self.sessions {
                let tasks = project.path().join(session).join("tasks");
                if tasks.is_dir() {
                    self.found.insert(session.clone(), tasks);
                }
            }
        }
    }
}

/// Where the client may keep its temporary files, by system and version.
fn clients_folders() -> Vec<PathBuf> {
    #[cfg(unix)]
    let name = format!("claude-{}", rustix::process::getuid().as_raw());
    #[cfg(not(unix))]
    let name = "claude".to_owned();
    let chosen = std::env::var_os("CLAUDE_CODE_TMPDIR").map(PathBuf::from);
    let mut folders: Vec<_> = chosen.into_iter().chain([std::env::temp_dir(), "/tmp".into()]).collect();
    folders.dedup();
    folders.into_iter().map(|folder| folder.join(&name)).collect()
}

fn entries(folder: &Path) -> impl Iterator<Item = std::fs::DirEntry> + use<> {
    files::entries(folder).into_iter().flatten()
}
