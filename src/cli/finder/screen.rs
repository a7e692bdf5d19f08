//! The terminal while the finder owns it. It is given back on a return, an error, a panic or a signal.

use std::io::{self, Write};

use ratatui::crossterm::{cursor, execute};
use ratatui::{DefaultTerminal, Frame};

pub struct Screen(DefaultTerminal);

impl Screen {
    pub fn open() -> io::Result<Self> {
        #[cfg(unix)]
        restore_on_signals()?;
        ratatui::try_init().map(Self).inspect_err(|_| restore())
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        // Held so that a signal's thread cannot restore the terminal in the middle of a frame.
        let _stdout = io::stdout().lock();
        self.0.draw(render).map(drop)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// A terminal that has gone away cannot be restored, and that is no error.
fn restore() {
    let _ = ratatui::try_restore();
    let _ = execute!(io::stdout(), cursor::Show);
}

#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let mut stdout = io::stdout().lock();
            restore();
            let _ = stdout.flush();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}
