//! A list of changes, by which an index learns what is new without a look at what it has seen.
//!
//! Each change appends the id of what changed and the time. A position is an offset and the bytes before it, so one
//! from a journal that has since been replaced is recognised.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::str::FromStr;

use bstr::ByteSlice;
use jiff::Timestamp;

use super::{OutputId, Store};
use crate::base::files;

/// More than a line.
const LANDMARK_BYTES: u64 = 40;
/// Past this the journal starts afresh, which costs each index one listing of the folder.
const MAX_JOURNAL_BYTES: u64 = 8 << 20;

/// The file that lists the changes of one store.
pub struct Journal(pub PathBuf);

impl Journal {
    /// A short text that differs after every change. `None` before the first.
    pub fn position(&self) -> Option<String> {
        File::open(&self.0).and_then(|file| position_at(&file, file.metadata()?.len())).ok()
    }

    /// The ids of what changed after `position` was taken. `None` if that cannot be told.
    pub fn changed_since<Id: FromStr + Ord>(&self, position: &str) -> Option<Vec<Id>> {
        let offset: u64 = position.split_once(':')?.0.parse().ok()?;
        let mut file = File::open(&self.0).ok()?;
        if position_at(&file, offset).ok()? != position {
            return None;
        }
        // The position may have been taken in the middle of a line.
        let start = offset.saturating_sub(LANDMARK_BYTES);
        let mut lines = Vec::new();
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_to_end(&mut lines)).ok()?;
        let seen = lines.get(..(offset - start) as usize)?.rfind_byte(b'\n').map_or(0, |at| at + 1);
        let ids = lines[seen..].lines().filter_map(|line| line.split_once_str(" ")?.0.to_str().ok()?.parse().ok());
        Some(ids.collect::<BTreeSet<_>>().into_iter().collect())
    }

    pub fn add(&self, id: impl Display) -> io::Result<()> {
        files::append_line(&self.0, &format!("{id} {}", Timestamp::now().as_microsecond()))
    }

    /// Starts afresh if the journal has grown long.
    pub fn trim(&self) -> io::Result<()> {
        if !fs::metadata(&self.0).is_ok_and(|metadata| metadata.len() > MAX_JOURNAL_BYTES) {
            return Ok(());
        }
        let first_line = format!("start {}\n", Timestamp::now().as_microsecond());
        files::replace_file(&self.0, first_line.as_bytes())
    }
}

impl Store {
    /// A short text that changes with every save and removal.
    pub fn position(&self) -> String {
        self.recover_killed_runs();
        // The oldest stores have no journal until their next save.
        self.journal().position().unwrap_or_else(|| format!("{:?}", self.last_changed()))
    }

    /// The outputs that were saved, given another origin or removed after `position` was taken.
    /// `None` if that cannot be told, and [`Store::list`] must be consulted.
    pub fn changed_since(&self, position: &str) -> Option<Vec<OutputId>> {
        self.journal().changed_since(position)
    }

    pub(super) fn log_change(&self, id: OutputId) -> io::Result<()> {
        self.journal().add(id)
    }

    pub(super) fn journal(&self) -> Journal {
        Journal(self.dir.join("journal"))
    }
}

fn position_at(mut journal: &File, offset: u64) -> io::Result<String> {
    let mut landmark = vec![0; offset.min(LANDMARK_BYTES) as usize];
    journal.seek(SeekFrom::Start(offset - landmark.len() as u64))?;
    journal.read_exact(&mut landmark)?;
    Ok(format!("{offset}:{}", hex::encode(landmark)))
}
