//! The command that `rtk-compress --` runs.

use std::ffi::{OsStr, OsString};
use std::io::{self, PipeWriter};
use std::process::{self, Command, ExitStatus};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::helpers::Watchdog;
use super::signals::{Signal, Signals};

/// A child that outlasts a request to stop may be killed next, and this process with it, so the output is printed first.
const TIME_TO_STOP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Running,
    /// It was asked to stop, and its time for that is over.
    Overdue,
    Ended(u8),
}

pub struct Child {
    process: process::Child,
    watchdog: Option<Watchdog>,
    signals: Signals,
    status: Option<u8>,
    stop_by: Option<Instant>,
}

impl Child {
    /// Without `stderr`, the child has this process's.
    pub fn start(
        program: &OsStr,
        arguments: &[OsString],
        stdout: PipeWriter,
        stderr: Option<PipeWriter>,
    ) -> io::Result<Self> {
        let signals = Signals::catch()?;
        let (process, watchdog) = Watchdog::over(|| spawn(program, arguments, stdout, stderr))?;
        // The child runs already, and must not be lost over a signal that keeps its default.
        let _ = signals.catch_the_rest();
        Ok(Self { process, watchdog, signals, status: None, stop_by: None })
    }

    /// Forwards signals, and notices the child's end.
    pub fn attend(&mut self) -> State {
        if self.status.is_none() {
            while let Some(signal) = self.signals.next() {
                forward(signal, &self.process);
                if [SIGINT, SIGTERM].contains(&signal.number) {
                    self.stop_by.get_or_insert(Instant::now() + TIME_TO_STOP);
                }
            }
            self.status = self.process.try_wait().map_or(Some(1), |status| status.map(status_byte));
        }
        match self.status {
            Some(status) => {
                self.watchdog = None;
                State::Ended(status)
            }
            None if self.stop_by.is_some_and(|deadline| Instant::now() >= deadline) => State::Overdue,
            None => State::Running,
        }
    }
}

fn spawn(
    program: &OsStr,
    arguments: &[OsString],
    stdout: PipeWriter,
    stderr: Option<PipeWriter>,
) -> io::Result<process::Child> {
    let start = |command: &mut Command| {
        if let Some(stderr) = &stderr {
            command.stderr(stderr.try_clone()?);
        }
        command.args(arguments).stdout(stdout.try_clone()?).spawn()
    };
    // Windows finds `npm.cmd` only by its whole name.
    let path = cfg!(windows).then(|| which::which(program).ok()).flatten();
    match start(&mut Command::new(path.as_ref().map_or(program, |path| path.as_os_str()))) {
        // A shell runs a script that has no `#!` line by itself.
        #[cfg(unix)]
        Err(err) if err.raw_os_error() == Some(rustix::io::Errno::NOEXEC.raw_os_error()) => {
            let is_path = program.as_encoded_bytes().contains(&b'/');
            let script = if is_path { program.into() } else { which::which(program).map_err(|_| err)? };
            start(Command::new(which::which("bash").unwrap_or_else(|_| "/bin/sh".into())).arg(script))
        }
        started => started,
    }
}

fn status_byte(status: ExitStatus) -> u8 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return super::signals::status_of(signal);
    }
    // Windows has wider codes, and none of them may wrap around to success.
    status.code().and_then(|code| code.try_into().ok()).unwrap_or(1)
}

/// A second copy of a terminal's Ctrl-C would make many tools skip their summary.
fn forward(signal: Signal, child: &process::Child) {
    if signal.is_from_terminal {
        return;
    }
    #[cfg(unix)]
    if let Some(signal) = rustix::process::Signal::from_named_raw(signal.number) {
        let _ = rustix::process::kill_process(rustix::process::Pid::from_child(child), signal);
    }
    #[cfg(not(unix))]
    let _ = child;
}
