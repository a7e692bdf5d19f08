//! Reading input that may stall, without going deaf to signals.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::signals::{self, Signals};
use crate::compress::compressor::Source;

/// How often a stalled read looks for a signal or an ended child.
const POLL: Duration = Duration::from_millis(20);
const CHUNK_BYTES: usize = 1 << 16;
const CHUNKS_IN_FLIGHT: usize = 16;
/// The most that can have been written and not yet been read: what the channel and the largest pipe hold.
const BACKLOG_BYTES: usize = (CHUNKS_IN_FLIGHT + 2) * CHUNK_BYTES + (1 << 20);
const SLOW_INPUT: Duration = Duration::from_secs(2);
/// Ctrl-C reaches the writer too, and its last words are often its summary.
const LAST_WORDS: Duration = Duration::from_millis(300);

/// A standard stream as a file, which has no buffer and can tell what it is.
#[cfg(unix)]
pub fn file_of(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub fn file_of(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// A pipe that a thread reads, so that waiting for it can time out on every platform.
pub struct Feed {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
    /// When to stop waiting for a writer that holds the pipe open, and how much may still be read after that.
    closing: Option<(Instant, usize)>,
    has_writers: bool,
}

impl Feed {
    pub fn new(mut pipe: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(CHUNKS_IN_FLIGHT);
        std::thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; CHUNK_BYTES];
            loop {
                let chunk = match pipe.read(&mut buffer) {
                    Ok(0) => break,
                    Err(err) if err.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { chunks, current: Cursor::default(), closing: None, has_writers: true })
    }

    /// Whether the pipe was still open when it was last read.
    pub fn has_writers(&self) -> bool {
        self.has_writers
    }

    /// Ends the input after `grace`, once what was written by then has been read.
    pub fn close_after(&mut self, grace: Duration) {
        self.closing.get_or_insert((Instant::now() + grace, BACKLOG_BYTES));
    }

    /// `None` if nothing has come for a moment.
    pub fn poll(&mut self, buffer: &mut [u8]) -> Option<io::Result<usize>> {
        if self.current.position() == self.current.get_ref().len() as u64 {
            let overdue = self.closing.as_mut().filter(|(deadline, _)| Instant::now() >= *deadline);
            // A writer that never pauses, or never pauses long, must not hold the end off.
            if overdue.as_ref().is_some_and(|(_, backlog)| *backlog == 0) {
                return Some(Ok(0));
            }
            let chunk = match self.chunks.recv_timeout(POLL) {
                Ok(Ok(chunk)) => chunk,
                Ok(Err(err)) => return Some(Err(err)),
                Err(RecvTimeoutError::Timeout) if overdue.is_none() => return None,
                Err(end) => {
                    self.has_writers = end == RecvTimeoutError::Timeout;
                    self.closing = Some((Instant::now(), 0));
                    return Some(Ok(0));
                }
            };
            if let Some((_, backlog)) = overdue {
                *backlog = backlog.saturating_sub(CHUNK_BYTES);
            }
            self.current = Cursor::new(chunk);
        }
        Some(self.current.read(buffer))
    }
}

enum Reader {
    /// It never stalls, so it needs no thread.
    File(File),
    Pipe(Feed),
}

/// A file or stdin. SIGINT or SIGTERM ends it where it is.
pub struct Piped {
    input: Reader,
    exit_code: Option<i32>,
    signals: Signals,
    interruption: Option<i32>,
    notice_due: Option<Instant>,
    tell_that_it_waits: fn(),
}

impl Piped {
    pub fn new(file: File, exit_code: Option<i32>, tell_that_it_waits: fn()) -> io::Result<Self> {
        let signals = Signals::catch()?;
        // At a terminal, the command has said that it waits.
        let notice_due = (!file.is_terminal()).then(|| Instant::now() + SLOW_INPUT);
        let is_file = file.metadata().is_ok_and(|metadata| metadata.is_file());
        let input = if is_file { Reader::File(file) } else { Reader::Pipe(Feed::new(file)?) };
        Ok(Self { input, exit_code, signals, interruption: None, notice_due, tell_that_it_waits })
    }

    /// The exit status for the signal that ended the input, if one did.
    pub fn interruption(&self) -> Option<u8> {
        self.interruption.map(signals::status_of)
    }
}

impl Read for Piped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            self.interruption = self.interruption.or_else(|| self.signals.next().map(|signal| signal.number));
            let feed = match &mut self.input {
                Reader::File(_) if self.interruption.is_some() => return Ok(0),
                Reader::File(file) => return file.read(buffer),
                Reader::Pipe(feed) => feed,
            };
            if self.interruption.is_some() {
                feed.close_after(LAST_WORDS);
            }
            if self.notice_due.take_if(|due| Instant::now() >= *due).is_some() {
                (self.tell_that_it_waits)();
            }
            if let Some(read) = feed.poll(buffer) {
                return read;
            }
        }
    }
}

impl Source for Piped {
    fn exit_code(&mut self) -> Option<i32> {
        self.exit_code
    }
}
