//! The seat of rtk.

use anyhow::Result;

use super::Hook;
use super::reply::Reply;

pub(super) fn handle(_hook: &Hook, _reply: &mut Reply) -> Result<()> {
    Ok(())
}

pub(super) fn watched_tools(_hook: &Hook) -> Result<(Vec<&'static str>, Vec<&'static str>)> {
    Ok(Default::default())
}
