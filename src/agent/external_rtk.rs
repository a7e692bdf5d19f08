//! Asking an external `rtk` for a rewrite, in place of the built-in rewriter.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

use super::stamps::Stamp;
use crate::base::home::Home;

const PROBE_LIFE: Duration = Duration::from_secs(60);
const MAX_REWRITE_BYTES: u64 = 8192;

#[derive(Debug)]
pub enum Verdict {
    LeaveAlone,
    Rewrite(String),
    /// No rule of rtk allows the command, so whoever runs the rewrite must be asked as usual.
    RewriteAndAsk(String),
    /// A deny rule of rtk matches.
    Deny,
}

/// Where `name` was within the last minute, found or not.
pub fn locate(home: &Home, name: &str) -> Option<PathBuf> {
    match probe_stamp(home, name).read(PROBE_LIFE) {
        Some(path) => (!path.is_empty()).then(|| path.into()),
        None => probe(home, name),
    }
}

pub fn find(name: &str) -> Option<PathBuf> {
    which::which(name).ok().and_then(|path| std::path::absolute(path).ok())
}

/// Looks for `name` now, and remembers the result.
pub fn probe(home: &Home, name: &str) -> Option<PathBuf> {
    let found = find(name);
    let _ = probe_stamp(home, name).write(&found.as_deref().unwrap_or(Path::new("")).to_string_lossy());
    found
}

fn probe_stamp(home: &Home, name: &str) -> Stamp {
    // A terminal and a desktop app have different search paths.
    Stamp::new(home, &["probe", name, &std::env::var("PATH").unwrap_or_default()])
}

/// Runs `rtk rewrite COMMAND`. Whatever goes wrong leaves the command alone.
pub fn ask(rtk: &Path, command: &str, cwd: &Path, timeout: Duration) -> Verdict {
    let Ok(Some(Printed { code, stdout, stderr })) = run(rtk, command, cwd, timeout) else {
        return Verdict::LeaveAlone;
    };
    let rewritten = stdout.trim();
    // A rewrite that was cut short would be another command.
    let is_usable = !rewritten.is_empty() && rewritten != command.trim() && stdout.len() as u64 <= MAX_REWRITE_BYTES;
    match code {
        Some(0) if is_usable => Verdict::Rewrite(rewritten.into()),
        Some(3) if is_usable => Verdict::RewriteAndAsk(rewritten.into()),
        // An rtk too old to have `rewrite` exits 2 as well, with its usage.
        Some(2) if !stderr.contains("Usage:") => Verdict::Deny,
        _ => Verdict::LeaveAlone,
    }
}

struct Printed {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

fn run(rtk: &Path, command: &str, cwd: &Path, timeout: Duration) -> io::Result<Option<Printed>> {
    let started = Instant::now();
    let mut child = Command::new(rtk)
        .args(["rewrite", command])
        .current_dir(cwd)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let (stdout, stderr) = (child.stdout.take().map(collect), child.stderr.take().map(collect));
    let Some(status) = child.wait_timeout(timeout)? else {
        return child.kill().and_then(|()| child.wait()).map(|_| None);
    };
    let text =
        |pipe: Option<mpsc::Receiver<String>>| pipe?.recv_timeout(timeout.saturating_sub(started.elapsed())).ok();
    Ok(text(stdout).map(|stdout| Printed { code: status.code(), stdout, stderr: text(stderr).unwrap_or_default() }))
}

/// In a thread, since a process that rtk left behind can hold the pipe open.
fn collect(pipe: impl Read + Send + 'static) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.take(MAX_REWRITE_BYTES + 1).read_to_end(&mut bytes);
        sender.send(String::from_utf8(bytes).unwrap_or_default())
    });
    receiver
}
