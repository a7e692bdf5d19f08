//! Why an operation on pages failed. Whatever the cause, it changed nothing.

use std::path::PathBuf;

pub type Result<T, E = PageError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    NotFound(String),
    #[error(
        "version conflict: page {id} is at version {current}, not {expected}\n\
         hint: read it again, then pass expected_version {current}"
    )]
    Conflict { id: String, current: u32, expected: u32 },
    #[error(
        "over budget: the pages that must stay would render as {needed} bytes, and the budget is {budget}\n\
         hint: use the archive tier, or unpin, compact or fold other pages, or raise pages.budget"
    )]
    OverBudget { needed: usize, budget: usize },
    #[error("{0}")]
    Pinned(String),
    #[error("cannot use {}: {cause}\nhint: {hint}", path.display())]
    Store { path: PathBuf, cause: String, hint: &'static str },
    /// Becomes [`Self::Store`] when its transaction ends.
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
}

impl PageError {
    /// A stable name for programs to tell the causes apart.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Invalid(_) => "invalid",
            Self::NotFound(_) => "not_found",
            Self::Conflict { .. } => "conflict",
            Self::OverBudget { .. } => "over_budget",
            Self::Pinned(_) => "pinned",
            Self::Store { .. } | Self::Sql(_) => "store",
        }
    }
}

pub(super) fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(PageError::Invalid(otherwise())) }
}
