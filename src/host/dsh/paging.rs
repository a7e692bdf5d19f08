//! The seat of paging.

use anyhow::Result;

use super::Hook;
use super::reply::Reply;

pub(super) fn handle(_hook: &Hook, _reply: &mut Reply) -> Result<()> {
    Ok(())
}

pub(super) fn results_wanted(_hook: &Hook) -> usize {
    0
}
