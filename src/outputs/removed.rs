//! The list of removed outputs, which tells an expired id from an unknown one.

use std::fs;
use std::io;
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::{OutputId, Store};
use crate::base::files;
use crate::session::SessionId;

/// Past this, the older half of the list goes.
const MAX_LIST_BYTES: u64 = 8 << 20;
/// Of a command, every store keeps at least this much.
const HASHED_COMMAND_CHARS: usize = 100;

/// What is known of an output that has gone. It holds none of its words.
pub struct Removed {
    /// The session that saved it last, and the hash of its command.
    pub saved_by: Option<(SessionId, String)>,
}

impl Removed {
    pub fn hash_of_command(command: &str) -> String {
        let start: String = command.chars().take(HASHED_COMMAND_CHARS).collect();
        hex::encode(&Sha256::digest(start)[..4])
    }
}

impl Store {
    /// `None` unless the output was there and has gone.
    pub fn removed(&self, id: OutputId) -> Option<Removed> {
        if self.listing(id).is_some() {
            return None;
        }
        let list = fs::read_to_string(self.removed_path()).ok()?;
        let id = id.to_string();
        let rest = list.lines().rev().find_map(|line| line.strip_prefix(&id))?;
        let saved_by =
            rest.trim().split_once(' ').and_then(|(session, hash)| Some((session.parse().ok()?, hash.into())));
        Some(Removed { saved_by })
    }

    pub fn remove(&self, id: OutputId) -> io::Result<()> {
        let mut line = id.to_string();
        if let Some(origin) = self.origins(id).into_iter().rfind(|origin| origin.session.is_some()) {
            let session = SessionId::named(&self.home, &origin.session.unwrap_or_default());
            line += &format!(" {session} {}", Removed::hash_of_command(&origin.command));
        }
        files::remove(&self.path(id))?;
        files::remove(&self.origins_path(id))?;
        // On a full disk these may fail, and the next removal must still happen.
        let _ = files::append_line(&self.removed_path(), &line);
        let _ = self.log_change(id);
        Ok(())
    }

    pub(super) fn trim_removed(&self) -> io::Result<()> {
        if !fs::metadata(self.removed_path()).is_ok_and(|metadata| metadata.len() > MAX_LIST_BYTES) {
            return Ok(());
        }
        let list = fs::read(self.removed_path())?;
        let newer_half = list[list.len() / 2..].splitn(2, |byte| *byte == b'\n').nth(1).unwrap_or_default();
        files::replace_file(&self.removed_path(), newer_half)
    }

    fn removed_path(&self) -> PathBuf {
        self.dir.join("removed")
    }
}
