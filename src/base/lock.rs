//! The one lock between processes. No wait for it is endless.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use super::{At, Error, ErrorKind, Result, deadline, files};

const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(5);

/// A held lock on a file. It ends when it is dropped, or with the process.
#[derive(Debug)]
pub struct Lock(File);

impl Lock {
    /// Waits at most `max_wait`, and never past the process's deadline. The error is then of the kind `Busy`.
    pub fn exclusive(path: &Path, max_wait: Duration) -> Result<Self> {
        Self::acquire(path, max_wait, File::try_lock)
    }

    /// As [`Lock::exclusive`], but its holders do not wait for each other.
    pub fn shared(path: &Path, max_wait: Duration) -> Result<Self> {
        Self::acquire(path, max_wait, File::try_lock_shared)
    }

    /// Does not wait. `None` if another process holds it.
    pub fn if_free(path: &Path) -> Result<Option<Self>> {
        match Self::exclusive(path, Duration::ZERO) {
            Err(err) if err.kind() == ErrorKind::Busy => Ok(None),
            result => result.map(Some),
        }
    }

    /// The locked file, open for reading and appending.
    pub fn file(&self) -> &File {
        &self.0
    }

    fn acquire(path: &Path, max_wait: Duration, try_lock: fn(&File) -> Result<(), TryLockError>) -> Result<Self> {
        let file = files::open_private_append(path).at(path)?;
        let max_wait = deadline::time_left().unwrap_or(max_wait).min(max_wait);
        let start = Instant::now();
        loop {
            match try_lock(&file) {
                Ok(()) => return Ok(Self(file)),
                Err(TryLockError::Error(cause)) => return Err(cause).at(path),
                Err(TryLockError::WouldBlock) if start.elapsed() < max_wait => std::thread::sleep(PAUSE_BETWEEN_TRIES),
                Err(TryLockError::WouldBlock) => {
                    let busy = Error::new(ErrorKind::Busy, format!("another process holds {}", path.display()));
                    return Err(busy.with_hint("try again, or end the stalled ctxkit process"));
                }
            }
        }
    }
}
