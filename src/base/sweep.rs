//! Clearing out what has expired, at most once an hour. Each store says only what expires in it.

use std::io;
use std::path::Path;
use std::time::Duration;

use super::files;

const INTERVAL: Duration = Duration::from_secs(3600);

/// Whether `folder` is due for a sweep. If so, it counts as swept from now on.
pub fn claim(folder: &Path) -> io::Result<bool> {
    let stamp = folder.join("swept");
    if files::age(&stamp).is_some_and(|age| age < INTERVAL) {
        return Ok(false);
    }
    files::open_private_append(&stamp)?;
    files::mark_used(&stamp);
    Ok(true)
}

/// If `folder` is due for a sweep, removes the files in it that were last used more than `lifetime` ago.
pub fn old_files(folder: &Path, lifetime: Duration) -> io::Result<()> {
    if !folder.exists() || !claim(folder)? {
        return Ok(());
    }
    for entry in files::entries(folder)? {
        let path = entry.path();
        if files::settled_age(&path).is_some_and(|age| age > lifetime) {
            files::remove(&path)?;
        }
    }
    Ok(())
}
