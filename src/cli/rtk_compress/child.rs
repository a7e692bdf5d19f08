//! The command that `rtk-compress --` runs.

use std::cell::RefCell;
use std::ffi::{OsStr, OsString};
use std::io::{self, PipeReader, Read, Write};
use std::process::{self, Command, ExitStatus};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::feed::Feed;
use super::helpers::{self, Watchdog};
use super::notify;
use super::screen::Screen;
use super::signals::{Signal, Signals};
use crate::cli::terminal::human_bytes;
use crate::compress::Source;
use crate::outputs::RunningCopy;

/// How long others may go on writing once the child has ended. A daemon would hold the pipe for ever.
const GRACE: Duration = Duration::from_millis(100);
/// A child that outlasts a request to stop may be killed next, and this process with it, so the output is printed first.
const PATIENCE: Duration = Duration::from_secs(1);
const FIRST_NOTICE: Duration = Duration::from_secs(3);

/// The argv as a shell line, to choose a filter by.
pub fn shell_line(argv: &[OsString]) -> String {
    let words: Vec<_> = argv.iter().map(|word| word.to_string_lossy()).collect();
    match &words[..] {
        [shell, flag, script, ..] if shell.ends_with("sh") && flag.starts_with('-') && flag.ends_with('c') => {
            script.to_string()
        }
        _ => crate::shell::join(argv),
    }
}

pub struct Child<'a> {
    process: process::Child,
    watchdog: Option<Watchdog>,
    output: Feed,
    /// What `output` reads, for a service that outlives the command.
    pipe: PipeReader,
    signals: Signals,
    /// `None` if no lines may be shown before the result.
    pub screen: Option<&'a RefCell<Screen>>,
    pub copy: Option<RunningCopy>,
    status: Option<u8>,
    print_by: Option<Instant>,
    started: Instant,
    next_notice: Duration,
    bytes: i64,
}

impl Child<'_> {
    /// A published result takes in stderr wherever that leads: it holds the failure, and must be masked.
    pub fn start(program: &OsStr, arguments: &[OsString], is_published: bool) -> io::Result<Self> {
        let signals = Signals::catch()?;
        let (pipe, writer) = io::pipe()?;
        let output = Feed::new(pipe.try_clone()?)?;
        let process = spawn(program, arguments, writer, is_published || !is_stderr_set_aside())?;
        // The child runs already, and must not be lost over a signal that keeps its default.
        let _ = signals.catch_the_rest();
        Ok(Self {
            watchdog: Watchdog::over(&process).ok(),
            process,
            output,
            pipe,
            signals,
            screen: None,
            copy: None,
            status: None,
            print_by: None,
            started: Instant::now(),
            next_notice: FIRST_NOTICE,
            bytes: 0,
        })
    }

    /// Passes on whatever the child still prints, and gives its status.
    pub fn finish(mut self, out: &mut dyn Write) -> u8 {
        self.copy = None;
        let mut buffer = [0; 8192];
        let status = loop {
            self.attend();
            match (self.output.poll(&mut buffer), self.status) {
                (Some(Ok(0) | Err(_)), Some(status)) => break status,
                (Some(Ok(0) | Err(_)), None) => std::thread::sleep(Duration::from_millis(5)),
                (Some(Ok(length)), _) => drop(out.write_all(&buffer[..length]).and_then(|()| out.flush())),
                (None, _) => {}
            }
        };
        if self.output.has_writers() {
            let _ = helpers::drain(self.pipe);
        }
        status
    }

    /// Forwards signals, and notices the child's end.
    fn attend(&mut self) {
        while let Some(signal) = self.signals.next().filter(|_| self.status.is_none()) {
            forward(signal, &self.process);
            if [SIGINT, SIGTERM].contains(&signal.number) {
                self.print_by.get_or_insert(Instant::now() + PATIENCE);
            }
        }
        if self.status.is_none() {
            self.status = self.process.try_wait().map_or(Some(1), |status| status.map(status_byte));
        }
        if self.status.is_some() {
            self.watchdog = None;
            self.output.close_after(GRACE);
        }
    }

    fn tell_a_person_that_it_runs(&mut self) {
        if self.started.elapsed() < self.next_notice {
            return;
        }
        if !self.screen.is_some_and(|screen| screen.borrow().is_mid_line()) {
            let (seconds, bytes) = (self.next_notice.as_secs(), human_bytes(self.bytes));
            notify(format_args!("still running after {seconds} s, with {bytes} of output so far"));
        }
        self.next_notice += self.next_notice.min(Duration::from_secs(30));
    }

    fn receive(&mut self, chunk: &[u8]) {
        self.bytes += chunk.len() as i64;
        self.screen.inspect(|screen| screen.borrow_mut().receive(chunk));
        // A copy that cannot be written goes, and leaves its room to the real save.
        self.copy.take_if(|copy| copy.append(chunk).is_err());
    }

    /// A closed stdout is noticed when the result is printed.
    fn show_if_stalled(&self) {
        if let Some(screen) = self.screen.filter(|_| self.status.is_none()) {
            let _ = screen.borrow_mut().show_if_stalled();
        }
    }

    fn is_overdue(&self) -> bool {
        self.status.is_none() && self.print_by.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Read for Child<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut pause = Duration::from_micros(100);
        loop {
            self.attend();
            if self.is_overdue() {
                return Ok(0);
            }
            self.tell_a_person_that_it_runs();
            match self.output.poll(buffer).transpose()? {
                // The pipe closes a moment before the child can be waited for, or long before if the child closed it.
                Some(0) if self.status.is_none() => {
                    self.show_if_stalled();
                    std::thread::sleep(pause);
                    pause = (pause * 2).min(Duration::from_millis(20));
                }
                Some(length) => {
                    self.receive(&buffer[..length]);
                    return Ok(length);
                }
                None => self.show_if_stalled(),
            }
        }
    }
}

impl Source for Child<'_> {
    fn exit_code(&mut self) -> Option<i32> {
        self.status.map(i32::from)
    }
}

fn spawn(
    program: &OsStr,
    arguments: &[OsString],
    output: io::PipeWriter,
    joins_stderr: bool,
) -> io::Result<process::Child> {
    let start = |command: &mut Command| {
        if joins_stderr {
            command.stderr(output.try_clone()?);
        }
        command.args(arguments).stdout(output.try_clone()?).spawn()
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

/// Whether the caller sent stderr to a file of its own or to `/dev/null`. Otherwise it joins stdout, in order.
#[cfg(unix)]
fn is_stderr_set_aside() -> bool {
    use std::io::IsTerminal;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    use super::feed::file_of;

    let metadata = |file: io::Result<std::fs::File>| file?.metadata();
    let (Ok(out), Ok(err)) = (metadata(file_of(io::stdout())), metadata(file_of(io::stderr()))) else { return false };
    let is_file = err.is_file() || (err.file_type().is_char_device() && !io::stderr().is_terminal());
    is_file && (out.dev(), out.ino()) != (err.dev(), err.ino())
}

#[cfg(not(unix))]
fn is_stderr_set_aside() -> bool {
    false
}
