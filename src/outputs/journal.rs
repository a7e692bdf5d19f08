//! The list of changes, by which an index learns what is new without a look at what it has seen.
//!
//! Each save and removal appends the output's id and the time, after the change itself. A position is an offset and
//! the bytes before it, so one from a journal that has since been replaced is recognised.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

use bstr::ByteSlice;
use jiff::Timestamp;

use super::{OutputId, Store};
use crate::base::files;

/// More than a line.
const LANDMARK_BYTES: u64 = 40;
/// Past this the journal starts afresh, which costs each index one listing of the folder.
const MAX_JOURNAL_BYTES: u64 = 8 << 20;

impl Store {
    /// A short text that changes with every save and removal.
    pub fn position(&self) -> String {
        self.recover_killed_runs();
        let end = File::open(self.journal_path()).and_then(|file| position_at(&file, file.metadata()?.len()));
        // A store of version 0.1 has no journal until its next save.
        end.unwrap_or_else(|_| format!("{:?}", self.last_changed()))
    }

    /// The outputs that were saved, given another origin or removed after `position` was taken.
    /// `None` if that cannot be told, and [`Store::list`] must be consulted.
    pub fn changed_since(&self, position: &str) -> Option<Vec<OutputId>> {
        let offset: u64 = position.split_once(':')?.0.parse().ok()?;
        let mut file = File::open(self.journal_path()).ok()?;
        if position_at(&file, offset).ok()? != position {
            return None;
        }
        // The position may have been taken in the middle of a line.
        let (start, mut lines) = (offset.saturating_sub(LANDMARK_BYTES), Vec::new());
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_to_end(&mut lines)).ok()?;
        let seen = lines.get(..(offset - start) as usize)?.rfind_byte(b'\n').map_or(0, |at| at + 1);
        let ids = lines[seen..].lines().filter_map(|line| line.split_once_str(" ")?.0.to_str().ok()?.parse().ok());
        Some(ids.collect::<BTreeSet<_>>().into_iter().collect())
    }

    pub(super) fn log_change(&self, id: OutputId) -> io::Result<()> {
        files::append_line(&self.journal_path(), &format!("{id} {}", Timestamp::now().as_microsecond()))
    }

    pub(super) fn trim_journal(&self) -> io::Result<()> {
        match fs::metadata(self.journal_path()) {
            Ok(metadata) if metadata.len() > MAX_JOURNAL_BYTES => {
                let first_line = format!("start {}\n", Timestamp::now().as_microsecond());
                files::replace_file(&self.journal_path(), first_line.as_bytes())
            }
            _ => Ok(()),
        }
    }

    fn journal_path(&self) -> PathBuf {
        self.dir.join("journal")
    }
}

fn position_at(mut journal: &File, offset: u64) -> io::Result<String> {
    let mut landmark = vec![0; offset.min(LANDMARK_BYTES) as usize];
    journal.seek(SeekFrom::Start(offset - landmark.len() as u64))?;
    journal.read_exact(&mut landmark)?;
    Ok(format!("{offset}:{}", hex::encode(landmark)))
}
