//! One stream of a running command, on its way through the compressor to the caller.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::child::{Child, State};
use super::screen::Screen;
use super::{Pipe, Progress, helpers};
use crate::compress::compressor::{CompressRequest, Compressor, Source};
use crate::compress::markup::Format;
use crate::outputs::RunningCopy;

/// How long others may go on writing once the child has ended. A daemon would hold the pipe for ever.
const GRACE: Duration = Duration::from_millis(100);
const FIRST_NOTICE: Duration = Duration::from_secs(3);

pub struct Stream<'a> {
    child: &'a Mutex<Child>,
    state: State,
    pipe: Pipe,
    screen: &'a RefCell<Screen>,
    compressor: &'a Compressor,
    request: &'a CompressRequest,
    tell: &'a dyn Fn(Progress),
    copy: Option<RunningCopy>,
    started: Instant,
    next_notice: Duration,
    bytes: u64,
}

impl<'a> Stream<'a> {
    pub fn new(
        child: &'a Mutex<Child>,
        pipe: Pipe,
        screen: &'a RefCell<Screen>,
        compressor: &'a Compressor,
        request: &'a CompressRequest,
        tell: &'a dyn Fn(Progress),
    ) -> Self {
        Self {
            child,
            state: State::Running,
            pipe,
            screen,
            compressor,
            request,
            tell,
            copy: None,
            started: Instant::now(),
            next_notice: FIRST_NOTICE,
            bytes: 0,
        }
    }

    /// Prints the result and whatever the command still prints after it, and gives the command's status.
    pub fn fold(mut self) -> u8 {
        let mut out = ResultOn(self.screen);
        let result = self.compressor.run(self.request, &mut self, &mut out);
        (self.tell)(Progress::Folded(result));
        self.copy = None;
        let mut buffer = [0; 8192];
        let status = loop {
            self.attend();
            match (self.pipe.feed.poll(&mut buffer), self.state) {
                (Some(Ok(0) | Err(_)), State::Ended(status)) => break status,
                (Some(Ok(0) | Err(_)), _) => std::thread::sleep(Duration::from_millis(5)),
                (Some(Ok(length)), _) if self.may_show_raw_lines() => drop(out.write_all(&buffer[..length])),
                _ => {}
            }
        };
        if self.pipe.feed.has_writers() {
            let _ = helpers::drain(self.pipe.reader);
        }
        status
    }

    /// What is published must not get lines that were never masked.
    fn may_show_raw_lines(&self) -> bool {
        self.request.format == Format::Text
    }

    fn attend(&mut self) {
        self.state = self.child.lock().unwrap_or_else(PoisonError::into_inner).attend();
        if let State::Ended(_) = self.state {
            self.pipe.feed.close_after(GRACE);
        }
    }

    fn tell_that_it_runs(&mut self) {
        if self.started.elapsed() < self.next_notice {
            return;
        }
        if !self.screen.borrow().is_mid_line() {
            (self.tell)(Progress::StillRunning { seconds: self.next_notice.as_secs(), bytes: self.bytes });
        }
        self.next_notice += self.next_notice.min(Duration::from_secs(30));
    }

    fn receive(&mut self, chunk: &[u8]) {
        if self.bytes == 0 && !chunk.is_empty() {
            self.copy = self.compressor.running_copy(self.request);
        }
        self.bytes += chunk.len() as u64;
        self.screen.borrow_mut().receive(chunk);
        // A copy that cannot be written goes, and leaves its room to the real save.
        self.copy.take_if(|copy| copy.append(chunk).is_err());
    }

    /// A closed stdout is noticed when the result is printed.
    fn show_if_stalled(&self) {
        if self.state == State::Running && self.may_show_raw_lines() {
            let _ = self.screen.borrow_mut().show_if_stalled();
        }
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut pause = Duration::from_micros(100);
        loop {
            self.attend();
            if self.state == State::Overdue {
                return Ok(0);
            }
            self.tell_that_it_runs();
            match self.pipe.feed.poll(buffer).transpose()? {
                // The pipe closes a moment before the child can be waited for, or long before if the child closed it.
                Some(0) if self.state == State::Running => {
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

impl Source for Stream<'_> {
    fn exit_code(&mut self) -> Option<i32> {
        match self.state {
            State::Ended(status) => Some(status.into()),
            State::Running | State::Overdue => None,
        }
    }
}

struct ResultOn<'a>(&'a RefCell<Screen>);

impl Write for ResultOn<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().print_result(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
