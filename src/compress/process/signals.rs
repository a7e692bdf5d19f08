//! Catching the signals that would otherwise end the process with its output unprinted.

use std::io;

use signal_hook::consts::{SIGINT, SIGTERM};

/// A caught signal.
#[derive(Clone, Copy)]
pub struct Signal {
    pub number: i32,
    /// A terminal sends its signals to the child as well.
    pub is_from_terminal: bool,
}

/// As shells report a death by this signal.
pub fn status_of(signal: i32) -> u8 {
    (128 + signal) as u8
}

#[cfg(unix)]
pub struct Signals(signal_hook::iterator::SignalsInfo<signal_hook::iterator::exfiltrator::WithOrigin>);

#[cfg(unix)]
impl Signals {
    pub fn catch() -> io::Result<Self> {
        signal_hook::iterator::SignalsInfo::new([SIGINT, SIGTERM]).map(Self)
    }

    /// Only once the child has started, so that under `nohup` it still inherits an ignored SIGHUP.
    pub fn catch_the_rest(&self) -> io::Result<()> {
        use signal_hook::consts::{SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2};
        crate::base::files::survive_file_size_limit();
        [SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2].into_iter().try_for_each(|signal| self.0.add_signal(signal))
    }

    pub fn next(&mut self) -> Option<Signal> {
        let origin = self.0.pending().next()?;
        Some(Signal { number: origin.signal, is_from_terminal: origin.process.is_none() })
    }
}

#[cfg(not(unix))]
pub struct Signals(std::sync::Arc<std::sync::atomic::AtomicUsize>);

#[cfg(not(unix))]
impl Signals {
    pub fn catch() -> io::Result<Self> {
        let caught = std::sync::Arc::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(signal, std::sync::Arc::clone(&caught), signal as usize)?;
        }
        Ok(Self(caught))
    }

    pub fn catch_the_rest(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn next(&mut self) -> Option<Signal> {
        let number = self.0.swap(0, std::sync::atomic::Ordering::Relaxed) as i32;
        (number != 0).then_some(Signal { number, is_from_terminal: true })
    }
}
