//! What the caller sees of a wrapped command: the result, and before it the last lines of a run that stalls.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use bstr::ByteSlice;

/// How long a run is quiet before its last lines are shown.
const STALL: Duration = Duration::from_secs(4);
/// The same at a terminal for an unfinished line, which may be a question.
const QUESTION_STALL: Duration = Duration::from_millis(500);
/// After this many stalls, each must last twice as long as the one before, so that a slow build costs few lines.
const PROMPTLY_SHOWN_STALLS: u32 = 3;
/// Up to this size a stalled output is printed as it is. The result would be the same bytes.
const VERBATIM_BYTES: usize = 1000;
const TAIL_LINES: usize = 8;
const TAIL_BYTES: usize = 600;
const TAIL_HEADING: &str = "[still running; the last lines so far:]\n";
const RESULT_HEADING: &str = "[the whole run:]\n";

#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    Stdout,
    Stderr,
}

pub struct Screen {
    channel: Channel,
    has_person: bool,
    /// The result may be read by a program, so last lines go to stderr.
    is_exact: bool,
    /// The end of what the command has printed since the last stall.
    unshown: Vec<u8>,
    received: usize,
    quiet_since: Instant,
    stalls: u32,
    /// The start of the output, which has been printed as it is, and how much of it the result has repeated.
    verbatim: Vec<u8>,
    repeated: usize,
    /// Whether the screen has last lines on it, which the result must be set apart from.
    has_tail: bool,
    is_mid_line: bool,
    is_result_begun: bool,
}

impl Screen {
    pub fn new(channel: Channel, is_exact: bool) -> Self {
        Self {
            channel,
            has_person: channel == Channel::Stdout && io::stdout().is_terminal(),
            is_exact: channel == Channel::Stdout && is_exact,
            unshown: Vec::new(),
            received: 0,
            quiet_since: Instant::now(),
            stalls: 0,
            verbatim: Vec::new(),
            repeated: 0,
            has_tail: false,
            is_mid_line: false,
            is_result_begun: false,
        }
    }

    /// Whether a notice would land in the middle of a line, such as a question.
    pub fn is_mid_line(&self) -> bool {
        self.is_mid_line
    }

    pub fn receive(&mut self, chunk: &[u8]) {
        self.unshown.extend(&chunk[chunk.len().saturating_sub(VERBATIM_BYTES)..]);
        self.unshown.drain(..self.unshown.len().saturating_sub(VERBATIM_BYTES));
        self.received = self.received.saturating_add(chunk.len());
        self.quiet_since = Instant::now();
    }

    /// Output that passes unfolded is on the screen already.
    pub fn show_if_stalled(&mut self) -> io::Result<()> {
        if self.unshown.is_empty() || self.is_result_begun || self.quiet_since.elapsed() < self.longest_silence() {
            return Ok(());
        }
        let unshown = std::mem::take(&mut self.unshown);
        if self.received <= VERBATIM_BYTES {
            self.verbatim.extend(&unshown);
            return self.print(&unshown);
        }
        self.stalls += 1;
        let tail = [TAIL_HEADING.as_bytes(), &last_lines(&unshown)].concat();
        if self.is_exact && !self.has_person {
            return io::stderr().write_all(&tail);
        }
        self.has_tail = true;
        self.print_on_new_line(&tail)
    }

    fn longest_silence(&self) -> Duration {
        match self.has_person {
            true if !self.unshown.ends_with(b"\n") => QUESTION_STALL,
            true => STALL,
            false => STALL.saturating_mul(2u32.saturating_pow((self.stalls + 1).saturating_sub(PROMPTLY_SHOWN_STALLS))),
        }
    }

    /// Prints the next bytes of the result, without what the caller has seen just so.
    pub fn print_result(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.is_result_begun = true;
        let expected = &self.verbatim[self.repeated..];
        let shared = expected.len().min(bytes.len());
        if !self.has_tail && expected[..shared] == bytes[..shared] {
            self.repeated += shared;
            return self.print(&bytes[shared..]);
        }
        let restart = [RESULT_HEADING.as_bytes(), &self.verbatim[..self.repeated], bytes].concat();
        self.has_tail = false;
        self.verbatim.clear();
        self.repeated = 0;
        self.print_on_new_line(&restart)
    }

    fn print_on_new_line(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.print(if self.is_mid_line { b"\n" } else { b"" })?;
        self.print(bytes)
    }

    fn print(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.is_mid_line = bytes.last().map_or(self.is_mid_line, |last| *last != b'\n');
        match self.channel {
            Channel::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Channel::Stderr => io::stderr().write_all(bytes),
        }
    }
}

/// As a terminal would show them: without escapes, and a line that was redrawn in its last form.
fn last_lines(text: &[u8]) -> Vec<u8> {
    let as_shown = |line: &[u8]| {
        let drawn = line.trim_end_with(|c| matches!(c, '\r' | '\n')).rsplit_str("\r").next().unwrap_or_default();
        let plain = if drawn.contains(&0x1b) { anstream::adapter::strip_bytes(drawn).into_vec() } else { drawn.into() };
        [&plain[..], if line.ends_with(b"\n") { &b"\n"[..] } else { b"" }].concat()
    };
    let mut tail = Vec::new();
    for line in text.lines_with_terminator().rev().take(TAIL_LINES).map(as_shown) {
        if tail.len() + line.len() <= TAIL_BYTES {
            tail = [line, tail].concat();
        } else if tail.trim_ascii().is_empty() {
            let end = line[line.len().saturating_sub(TAIL_BYTES)..].iter().skip_while(|byte| *byte & 0xC0 == 0x80);
            return "…".bytes().chain(end.copied()).collect();
        } else {
            break;
        }
    }
    tail
}
