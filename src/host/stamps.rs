//! What a hook remembers from one process to the next: small files whose age is their meaning.
//!
//! They are a cache. Losing one repeats a note or a look-up, and nothing else.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};

use crate::home::{self, Home};

/// No stamp is of use for longer.
pub const LONGEST_LIFE: Duration = Duration::from_secs(30 * 86_400);

pub struct Stamp(PathBuf);

impl Stamp {
    /// The name is a hash, since a key can hold a command.
    pub fn new(home: &Home, key: &[&str]) -> Self {
        Self(folder(home).join(hex::encode(&Sha256::digest(key.join("\0"))[..16])))
    }

    /// What was written, if that was less than `life` ago.
    pub fn read(&self, life: Duration) -> Option<String> {
        let age = fs::metadata(&self.0).ok()?.modified().ok()?.elapsed().ok()?;
        (age < life).then(|| fs::read_to_string(&self.0).ok())?
    }

    pub fn write(&self, text: &str) -> io::Result<()> {
        let dir = self.0.parent().unwrap_or(&self.0);
        let mut file = home::in_private_dir(dir, || tempfile::NamedTempFile::new_in(dir))?;
        file.write_all(text.as_bytes())?;
        Ok(file.persist(&self.0).map(drop)?)
    }

    /// True once every `life`, also among parallel callers. Never true where it cannot be remembered.
    pub fn claim(&self, life: Duration) -> bool {
        let claim = || -> io::Result<bool> {
            let mut file = home::lock(&self.0)?;
            let metadata = file.metadata()?;
            if metadata.len() > 0 && metadata.modified()?.elapsed().unwrap_or_default() < life {
                return Ok(false);
            }
            file.write_all(b".").map(|()| true)
        };
        claim().unwrap_or(false)
    }
}

pub fn remove_stale(home: &Home) {
    let is_stale = |modified: SystemTime| modified.elapsed().is_ok_and(|age| age > LONGEST_LIFE);
    for entry in fs::read_dir(folder(home)).into_iter().flatten().flatten() {
        if entry.metadata().and_then(|metadata| metadata.modified()).is_ok_and(is_stale) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn folder(home: &Home) -> PathBuf {
    home.join("stamps")
}
