//! What a hook remembers from one process to the next: small files whose age is their meaning.
//!
//! They are a cache. Losing one repeats a note or a look-up, and nothing else.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::base::files;
use crate::base::home::Home;
use crate::base::{Lock, sweep};

/// No stamp is of use for longer.
pub const LONGEST_LIFE: Duration = Duration::from_secs(30 * 86_400);

/// One such file. A session's own come from `Hook::stamp`, and lie in its folder.
pub struct Stamp(PathBuf);

impl Stamp {
    /// One that belongs to no session.
    pub fn new(home: &Home, key: &[&str]) -> Self {
        Self::in_folder(&folder(home), &key.join("\0"))
    }

    /// The file's name is a hash, since a key can hold a command.
    pub(super) fn in_folder(folder: &Path, key: &str) -> Self {
        Self(folder.join(format!("stamp-{}", hex::encode(&Sha256::digest(key)[..16]))))
    }

    /// What was written, if that was less than `life` ago.
    pub fn read(&self, life: Duration) -> Option<String> {
        if files::settled_age(&self.0)? < life { fs::read_to_string(&self.0).ok() } else { None }
    }

    pub fn write(&self, text: &str) -> io::Result<()> {
        files::replace_unsynced(&self.0, text.as_bytes())
    }

    /// True once every `life`, also among parallel callers. Never true where it cannot be remembered.
    pub fn claim(&self, life: Duration) -> bool {
        let claim = || -> io::Result<bool> {
            let lock = Lock::exclusive(&self.0, Duration::from_secs(1))?;
            let mut file = lock.file();
            let metadata = file.metadata()?;
            if metadata.len() > 0 && metadata.modified()?.elapsed().unwrap_or_default() < life {
                return Ok(false);
            }
            file.write_all(b".").map(|()| true)
        };
        claim().unwrap_or(false)
    }
}

/// Sweeps the stamps that belong to no session.
pub fn remove_stale(home: &Home) {
    let _ = sweep::old_files(&folder(home), LONGEST_LIFE);
}

fn folder(home: &Home) -> PathBuf {
    home.join("stamps")
}
