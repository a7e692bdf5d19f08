//! The seat of pages.

use anyhow::Result;

use super::Hook;
use super::reply::Reply;

pub(super) fn handle(_hook: &Hook, _reply: &mut Reply) -> Result<()> {
    Ok(())
}
