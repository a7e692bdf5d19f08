//! Running a command and folding what it prints, and reading a pipe that may stall.

mod child;
mod feed;
mod helpers;
mod screen;
mod signals;
mod stream;

use std::cell::RefCell;
use std::ffi::{OsStr, OsString};
use std::io::{self, PipeReader};
use std::sync::Mutex;

use self::child::Child;
use self::feed::Feed;
pub use self::feed::{Piped, file_of};
use self::screen::{Channel, Screen};
use self::stream::Stream;
use super::compressor::{CompressRequest, Compressor, Report};
use super::markup::Format;
use crate::shell::{self, Invocation, Mode, Prints};

/// What a wrapped command's caller may want to tell a person.
pub enum Progress {
    StillRunning { seconds: u64, bytes: u64 },
    Folded(anyhow::Result<Report>),
}

/// A command that runs under `rtk-compress --`.
pub struct Wrapped {
    child: Mutex<Child>,
    output: Pipe,
    /// Its stderr, if that leads to a file of its own. It is then folded by itself, into that file.
    errors: Option<Pipe>,
}

/// One stream of the command.
struct Pipe {
    feed: Feed,
    /// What `feed` reads, for a service that outlives the command.
    reader: PipeReader,
}

impl Pipe {
    fn open() -> io::Result<(Self, io::PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        Ok((Self { feed: Feed::new(reader.try_clone()?)?, reader }, writer))
    }
}

impl Wrapped {
    /// A published result takes in stderr wherever that leads: it holds the failure, and must be masked.
    pub fn start(program: &OsStr, arguments: &[OsString], format: Format) -> io::Result<Self> {
        let (output, stdout) = Pipe::open()?;
        let target = if format == Format::Text { stderr_target() } else { StderrTarget::Caller };
        let (errors, stderr) = match target {
            StderrTarget::Caller => (None, Some(stdout.try_clone()?)),
            StderrTarget::Discarded => (None, None),
            StderrTarget::OwnFile => {
                let (errors, stderr) = Pipe::open()?;
                (Some(errors), Some(stderr))
            }
        };
        let child = Child::start(program, arguments, stdout, stderr)?;
        Ok(Self { child: Mutex::new(child), output, errors })
    }

    /// Prints the result, and gives the command's status, whatever becomes of its output.
    pub fn fold(self, compressor: &Compressor, request: &CompressRequest, tell: &(dyn Fn(Progress) + Sync)) -> u8 {
        let Self { child, output, errors } = self;
        let is_exact = |producer: &Invocation| {
            producer.mode() == Mode::MachineReadable || matches!(producer.prints(), Prints::Content | Prints::Page)
        };
        let is_exact = shell::producers(&request.command).iter().any(is_exact);
        let fold = |pipe: Pipe, channel: Channel, request: &CompressRequest| {
            let screen = RefCell::new(Screen::new(channel, is_exact));
            Stream::new(&child, pipe, &screen, compressor, request, tell).fold()
        };
        std::thread::scope(|scope| {
            if let Some(errors) = errors {
                let request = CompressRequest { is_stderr: true, omits_exit_code: true, ..request.clone() };
                scope.spawn(move || fold(errors, Channel::Stderr, &request));
            }
            fold(output, Channel::Stdout, request)
        })
    }
}

/// Where the caller has sent stderr.
#[cfg_attr(not(unix), expect(dead_code))]
enum StderrTarget {
    /// A terminal, a pipe or the file of stdout. The two streams are joined, which keeps their order.
    Caller,
    Discarded,
    OwnFile,
}

#[cfg(unix)]
fn stderr_target() -> StderrTarget {
    use std::io::IsTerminal;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let metadata = |file: io::Result<std::fs::File>| file?.metadata();
    match (metadata(file_of(io::stdout())), metadata(file_of(io::stderr()))) {
        (Ok(out), Ok(err)) if (out.dev(), out.ino()) == (err.dev(), err.ino()) => StderrTarget::Caller,
        (_, Ok(err)) if err.is_file() => StderrTarget::OwnFile,
        (_, Ok(err)) if err.file_type().is_char_device() && !io::stderr().is_terminal() => StderrTarget::Discarded,
        _ => StderrTarget::Caller,
    }
}

#[cfg(not(unix))]
fn stderr_target() -> StderrTarget {
    StderrTarget::Caller
}
