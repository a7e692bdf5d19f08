//! The record of a conversation's saves, a line for each. It expires with the parts that it names.

use std::fs::{self};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::ConversationId;
use super::text::Numbering;
use crate::base::Lock;
use crate::base::deadline;
use crate::base::files;
use crate::base::home::Home;
use crate::outputs::{OutputId, Store};
use crate::transcript::log::Position;

const VERSION: u32 = 1;
/// A hook must not wait long for a save that has stalled. What it leaves is saved the next time.
const HOOK_PATIENCE: Duration = Duration::from_secs(3);
const COMMAND_PATIENCE: Duration = Duration::from_secs(60);

/// A short hash of a record's id, in hex digits as the journal holds it.
pub type RecordKey = [u8; 16];

pub fn key_of(record_id: &str) -> RecordKey {
    let digits = hex::encode(&Sha256::digest(record_id)[..8]);
    std::array::from_fn(|index| digits.as_bytes()[index])
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Line {
    version: u32,
    /// `None` for a save that only moved on in the log.
    part: Option<String>,
    lines: u64,
    /// The keys of the records that it dealt with, one after the other.
    records: String,
    position: Option<Position>,
    numbering: Numbering,
}

pub struct Journal {
    path: PathBuf,
    saves: Vec<Line>,
}

impl Journal {
    /// Empty if there is none. A line that a full disk cut short is left out, so its save is made again.
    pub fn load(home: &Home, id: ConversationId) -> Result<Self> {
        let path = path(home, id);
        let bytes = match fs::read(&path) {
            Err(err) if err.kind() == io::ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        let saves: Vec<Line> = bytes.lines().flat_map(serde_json::from_slice).collect();
        ensure!(saves.iter().all(|save| save.version <= VERSION), "a newer ctxkit saved it\nhint: upgrade ctxkit");
        Ok(Self { path, saves })
    }

    /// Only writers take it. It ends with the returned file.
    pub fn lock(home: &Home, id: ConversationId) -> Result<Lock> {
        let max_wait = if deadline::time_left().is_some() { HOOK_PATIENCE } else { COMMAND_PATIENCE };
        Ok(Lock::exclusive(&path(home, id).with_extension("saving"), max_wait)?)
    }

    /// Each with its number of lines, in order.
    pub fn parts(&self) -> impl Iterator<Item = (OutputId, u64)> {
        self.saves.iter().filter_map(|save| Some((save.part.as_ref()?.parse().ok()?, save.lines)))
    }

    pub fn lines(&self) -> u64 {
        self.parts().map(|(_, lines)| lines).fold(0, u64::saturating_add)
    }

    pub fn position(&self) -> Option<&Position> {
        self.saves.iter().rev().find_map(|save| save.position.as_ref())
    }

    pub fn numbering(&self) -> Numbering {
        self.saves.last().map(|save| save.numbering.clone()).unwrap_or_default()
    }

    pub fn records(&self) -> impl Iterator<Item = &RecordKey> {
        self.saves.iter().flat_map(|save| save.records.as_bytes().as_chunks().0)
    }

    pub fn append(
        &mut self,
        part: Option<(OutputId, u64)>,
        records: &[RecordKey],
        position: Option<Position>,
        numbering: Numbering,
    ) -> io::Result<()> {
        let (part, lines) = part.map_or((None, 0), |(id, lines)| (Some(id.to_string()), lines));
        let records = String::from_utf8_lossy(records.as_flattened()).into_owned();
        let save = Line { version: VERSION, part, lines, records, position, numbering };
        files::append_line(&self.path, &serde_json::to_string(&save)?)?;
        self.saves.push(save);
        Ok(())
    }
}

pub fn path(home: &Home, id: ConversationId) -> PathBuf {
    Store::new(home).session_file(&id.to_string(), "parts")
}

pub fn remove(home: &Home, id: ConversationId) -> io::Result<()> {
    let path = path(home, id);
    if path.exists() { fs::remove_file(path) } else { Ok(()) }
}
