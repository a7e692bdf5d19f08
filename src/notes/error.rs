//! The errors that are particular to notes. Whatever the cause, the operation changed nothing.

use rusqlite::ErrorCode;

use super::store::{DAMAGED, NOT_WRITABLE};
use crate::base::{Error, ErrorKind, Result};

pub(super) fn conflict(id: &str, current: u32, expected: u32) -> Error {
    Error::new(ErrorKind::Conflict, format!("version conflict: note {id} is at version {current}, not {expected}"))
        .with_hint(format!("read it again, then pass expected_version {current}"))
}

pub(super) fn over_budget(needed: usize, budget: usize) -> Error {
    let message =
        format!("over budget: the notes that must stay would render as {needed} bytes, and the budget is {budget}");
    Error::new(ErrorKind::OverBudget, message)
        .with_hint("use the archive tier, or unpin, compact or fold other notes, or raise pages.budget")
}

pub(super) fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(otherwise())) }
}

/// The store adds the name of its file when the transaction ends.
impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        let hint = match cause.sqlite_error_code() {
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => NOT_WRITABLE,
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => "free some disk space, then try again",
            Some(ErrorCode::DatabaseBusy) => "another process keeps it locked: end that one",
            _ => DAMAGED,
        };
        Self::new(ErrorKind::Storage, cause).with_hint(hint)
    }
}
