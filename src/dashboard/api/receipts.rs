//! Makes a write safe to send twice, as the page does when the first answer did not come.
//!
//! A receipt is a file, since a host starts a new process for each request. It holds nothing of the reply, which may
//! quote what was just forgotten.

use std::time::Duration;

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::base::home::Home;
use crate::base::{Lock, files, sweep};

const MAX_WAIT: Duration = Duration::from_secs(600);
const KEPT_FOR: Duration = Duration::from_secs(24 * 60 * 60);

/// Runs `write` unless a request with this id has succeeded. One that is still running is waited for.
pub fn once<T>(home: &Home, request_id: &str, write: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    let folder = home.join("receipts");
    let _ = sweep::old_files(&folder, KEPT_FOR);
    let path = folder.join(hex::encode(Sha256::digest(request_id)));
    let _lock = Lock::exclusive(&path.with_extension("lock"), MAX_WAIT)?;
    if path.exists() {
        return Ok(None);
    }
    let result = write()?;
    // The write has landed, so a failure here must not read as its failure.
    let _ = files::open_private_append(&path);
    Ok(Some(result))
}
