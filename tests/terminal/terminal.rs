//! A pseudo-terminal with a program in it, and the screen as a person would see it.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub const ENTER: &str = "\r";
pub const ESCAPE: &str = "\x1b";
pub const DOWN: &str = "\x1b[B";
pub const CONTROL_C: &str = "\x03";
pub const CONTROL_R: &str = "\x12";
pub const CONTROL_U: &str = "\x15";

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    printed: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    modes_at_start: String,
}

impl Terminal {
    pub fn start(command: &Command, rows: u16, cols: u16) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let modes_at_start = format!("{:?}", pair.master.get_termios().unwrap());
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        builder.env_clear();
        builder.env("TERM", "xterm");
        for (name, value) in command.get_envs() {
            builder.env(name, value.unwrap());
        }
        let child = pair.slave.spawn_command(builder).unwrap();
        let mut output = pair.master.try_clone_reader().unwrap();
        let (sender, printed) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self {
            master: pair.master,
            child,
            keyboard,
            printed,
            screen: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            modes_at_start,
        }
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&mut self, rows: u16, cols: u16) {
        self.screen.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn text(&self) -> String {
        self.screen.screen().contents()
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Waits until the screen has all of `present` and none of `absent`, and returns it.
    #[track_caller]
    pub fn shows(&mut self, present: &[&str], absent: &[&str]) -> String {
        let deadline = Instant::now() + LONGEST_WAIT;
        loop {
            let text = self.text();
            if present.iter().all(|part| text.contains(part)) && !absent.iter().any(|part| text.contains(part)) {
                return text;
            }
            match self.printed.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.screen.process(&bytes),
                Err(_) => panic!("wanted {present:?} without {absent:?}, but the screen has:\n{text}"),
            }
        }
    }

    /// Waits for the program to end, and checks that it left the terminal as it found it.
    #[track_caller]
    pub fn ends_restored(&mut self) -> ExitStatus {
        loop {
            match self.printed.recv_timeout(LONGEST_WAIT) {
                Ok(bytes) => self.screen.process(&bytes),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
                Err(mpsc::RecvTimeoutError::Timeout) => panic!("the program goes on:\n{}", self.text()),
            }
        }
        assert!(!self.screen.screen().alternate_screen(), "the alternate screen is still on");
        assert!(!self.screen.screen().hide_cursor(), "the cursor is still hidden");
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.modes_at_start);
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
