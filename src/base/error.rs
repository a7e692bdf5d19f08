//! The one error type whose kind a caller can act on. It also travels inside an `anyhow::Error`.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, as far as it changes an exit status, an HTTP status or the decision to try again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The request is at fault, so trying it again cannot help.
    Invalid,
    /// There is no such thing, or it has expired or was deleted.
    NotFound,
    /// The thing has changed since the caller read it.
    Conflict,
    OverBudget,
    Pinned,
    /// The user has switched the feature off.
    Disabled,
    /// Another process held a lock for too long.
    Busy,
    /// A stored file cannot be understood, and was left as it is.
    Damaged,
    /// `config.toml` cannot be understood.
    BrokenSettings,
    /// A file cannot be read or written.
    Storage,
}

/// A cause, and perhaps a hint that tells the user what to do about it.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    file: Option<PathBuf>,
    hint: Option<String>,
}

impl ErrorKind {
    /// `None` for an error that has no [`Error`] among its causes.
    pub fn of(err: &anyhow::Error) -> Option<Self> {
        err.downcast_ref::<Error>().map(Error::kind)
    }
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), file: None, hint: None }
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub fn not_found(message: impl Display) -> Self {
        Self::new(ErrorKind::NotFound, message)
    }

    pub fn damaged(path: &Path, reason: impl Display) -> Self {
        Self::new(ErrorKind::Damaged, format!("{} is damaged, and was left as it is: {reason}", path.display()))
            .with_hint("mend the file, or move it away")
    }

    pub fn storage(path: &Path, cause: impl Display) -> Self {
        Self::new(ErrorKind::Storage, cause).in_file(path)
    }

    pub fn io(path: &Path, cause: &io::Error) -> Self {
        let hint = match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some space, then try again",
            _ => "check its permissions, or set CTXKIT_HOME to a folder that you can write",
        };
        Self::storage(path, cause).with_hint(hint)
    }

    pub fn with_hint(mut self, hint: impl Display) -> Self {
        self.hint = Some(hint.to_string());
        self
    }

    /// Names the file in an error of storage that does not name one yet.
    pub fn in_file(mut self, path: &Path) -> Self {
        if self.kind == ErrorKind::Storage && self.file.is_none() {
            self.file = Some(path.into());
        }
        self
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "cannot use {}: ", file.display())?;
        }
        f.write_str(&self.message)?;
        match &self.hint {
            Some(hint) => write!(f, "\nhint: {hint}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

impl From<Error> for io::Error {
    fn from(err: Error) -> Self {
        Self::other(err)
    }
}

/// Names the file in an I/O error.
pub trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
    /// `None` if there is no such file.
    fn if_present(self, path: &Path) -> Result<Option<T>>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::io(path, &cause))
    }

    fn if_present(self, path: &Path) -> Result<Option<T>> {
        match self {
            Err(err) if err.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result.map(Some).at(path),
        }
    }
}
