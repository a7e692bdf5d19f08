//! Which of a host's records have been dealt with, so that none is saved twice and none that was left out comes back.
//!
//! Each conversation has a file with a mark for each record. A register, shared by all, tells which conversation first
//! held a record, so that a fork finds the turns that it has copied. Both hold hashes, and no words.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;

use foldhash::HashSet;
use sha2::{Digest, Sha256};

use crate::base::files;
use crate::base::home::Home;
use crate::session::{self, SessionId};

/// Two hashes of eight bytes, and five numbers of four.
const MARK_BYTES: usize = 36;
/// A look-up reads one of the register's files.
const REGISTER_FILES: u64 = 16;
/// For the records of one turn, scanning the marks is quicker than making a table of them.
const FEW_LOOK_UPS: usize = 50;

/// What became of one record.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    /// The hash of its id, or 0.
    pub key: u64,
    /// What a fork's copy of it has too, or 0.
    pub fingerprint: u64,
    /// Its number in the host's log, where a fork can refer to it by that.
    pub ordinal: u64,
    pub turns_before: u64,
    pub calls_before: u64,
    /// Where its text starts, or 0 if it was left out.
    pub first_line: u64,
    pub lines: u64,
}

impl Mark {
    pub fn is_left_out(&self) -> bool {
        self.first_line == 0
    }

    fn write_to(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.key.to_be_bytes());
        bytes.extend(self.fingerprint.to_be_bytes());
        for number in [self.ordinal, self.turns_before, self.calls_before, self.first_line, self.lines] {
            bytes.extend(u32::try_from(number).unwrap_or(u32::MAX).to_be_bytes());
        }
    }

    fn read(bytes: &[u8; MARK_BYTES]) -> Self {
        let hash = |index: usize| u64::from_be_bytes(bytes.as_chunks().0[index]);
        let number = |index: usize| u64::from(u32::from_be_bytes(bytes[16..].as_chunks().0[index]));
        let [ordinal, turns_before, calls_before, first_line, lines] = std::array::from_fn(number);
        Self { key: hash(0), fingerprint: hash(1), ordinal, turns_before, calls_before, first_line, lines }
    }
}

/// A short hash that is stored, and so must never change.
pub fn hash(text: &str) -> u64 {
    let digest = Sha256::digest(text);
    u64::from_be_bytes(std::array::from_fn(|index| digest[index]))
}

/// The marks of one conversation.
pub struct Marks {
    path: PathBuf,
    bytes: Vec<u8>,
    /// How much of `bytes` the file holds.
    stored_bytes: usize,
    look_ups: usize,
    /// All keys and fingerprints, once there have been many look-ups.
    table: Option<HashSet<u64>>,
}

impl Marks {
    /// Reads the first `count` marks.
    pub fn load(home: &Home, id: SessionId, count: u64) -> io::Result<Self> {
        let path = session::folder(home, id).join(session::RECORDS);
        let mut bytes = Vec::new();
        match File::open(&path) {
            Err(err) if err.kind() == io::ErrorKind::NotFound => {}
            file => drop(file?.read_to_end(&mut bytes)?),
        }
        bytes.truncate((bytes.len() / MARK_BYTES).min(count as usize) * MARK_BYTES);
        Ok(Self { path, stored_bytes: bytes.len(), bytes, look_ups: 0, table: None })
    }

    pub fn count(&self) -> u64 {
        (self.bytes.len() / MARK_BYTES) as u64
    }

    pub fn iter(&self) -> impl Iterator<Item = Mark> {
        self.bytes.as_chunks().0.iter().map(Mark::read)
    }

    /// Whether a record with this key or fingerprint has been dealt with.
    pub fn has(&mut self, hash: u64) -> bool {
        self.look_ups += 1;
        if self.look_ups == FEW_LOOK_UPS {
            self.table = Some(self.iter().flat_map(|mark| [mark.key, mark.fingerprint]).collect());
        }
        match &self.table {
            _ if hash == 0 => false,
            Some(table) => table.contains(&hash),
            None => memchr::memmem::find(&self.bytes, &hash.to_be_bytes()).is_some(),
        }
    }

    pub fn add(&mut self, mark: Mark) {
        mark.write_to(&mut self.bytes);
        if let Some(table) = &mut self.table {
            table.extend([mark.key, mark.fingerprint]);
        }
    }

    /// Writes the new marks, in place of any that a killed save has left.
    pub fn store(&mut self) -> io::Result<()> {
        if self.stored_bytes == self.bytes.len() {
            return Ok(());
        }
        let mut file = files::open_private_append(&self.path)?;
        if file.metadata()?.len() != self.stored_bytes as u64 {
            File::options().write(true).open(&self.path)?.set_len(self.stored_bytes as u64)?;
        }
        file.write_all(&self.bytes[self.stored_bytes..])?;
        self.stored_bytes = self.bytes.len();
        Ok(())
    }
}

/// Notes that the conversation `id` holds the records with these fingerprints.
pub fn register(home: &Home, id: SessionId, mut fingerprints: Vec<u64>) -> io::Result<()> {
    fingerprints.sort_by_key(|fingerprint| fingerprint % REGISTER_FILES);
    for of_one_file in fingerprints.chunk_by(|a, b| a % REGISTER_FILES == b % REGISTER_FILES) {
        let rows = of_one_file.iter().flat_map(|fingerprint| fingerprint.to_be_bytes().into_iter().chain(id.0));
        files::open_private_append(&register_path(home, of_one_file[0]))?.write_all(&Vec::from_iter(rows))?;
    }
    Ok(())
}

/// The conversations that may hold a record, the earliest first.
pub fn holders(home: &Home, fingerprint: u64) -> Vec<SessionId> {
    let rows = fs::read(register_path(home, fingerprint)).unwrap_or_default();
    let fingerprint = fingerprint.to_be_bytes();
    // Searched at every offset, so that a row which a full disk cut short spoils no other.
    let places = memchr::memmem::find_iter(&rows, &fingerprint);
    places.filter_map(|at| rows[at + fingerprint.len()..].first_chunk().copied().map(SessionId)).collect()
}

fn register_path(home: &Home, fingerprint: u64) -> PathBuf {
    session::root(home).join("register").join(format!("{:x}", fingerprint % REGISTER_FILES))
}
