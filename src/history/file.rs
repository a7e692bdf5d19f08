//! The file of a conversation. It only grows, by one *part* at a time, and `zstd -dc` prints its text.
//!
//! A part is a skippable frame with its sizes and entries, a zstd frame with its text, and a skippable frame with the
//! state after it. It is appended in one write. Readers pass over a part that was cut short, and the next save cuts it off.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Entry;
use super::state::State;
use crate::base::home::Home;
use crate::base::{Lock, files};
use crate::session::{self, SessionId};

const VERSION: u32 = 2;
const HEAD_MAGIC: u32 = 0x184D_2A5D;
const TAIL_MAGIC: u32 = 0x184D_2A5E;
/// Six numbers of four bytes: the magic, the frame's size, the version, the lines, and the sizes of text and tail.
const HEAD_BYTES: u64 = 24;
/// The magic and the size that open every skippable frame.
const FRAME_START_BYTES: u64 = 8;
/// A tail ends in its own size, so that the last one is found from the end of the file.
const TAIL_END_BYTES: u64 = 4;
const COMPRESSION_LEVEL: i32 = 1;

/// What stands on a part's lines.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contents {
    /// Its own text, which holds these entries.
    Entries(Vec<Entry>),
    /// The lines of another conversation, from `first_line` on.
    Shared { from: SessionId, first_line: u64 },
    /// Nothing any more. The part keeps the later lines at their numbers.
    Gone,
}

/// The place of one part in its file.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub lines: u64,
    start: u64,
    text_start: u64,
    tail_start: u64,
    end: u64,
}

impl Part {
    pub fn has_text(&self) -> bool {
        self.text_start < self.tail_start
    }
}

/// A conversation's file, open for reading.
pub enum Stored {
    OnDisk(File),
    /// Converted from the old format in a home that cannot be written.
    InMemory(Vec<u8>),
}

pub fn path(home: &Home, id: SessionId) -> PathBuf {
    session::folder(home, id).join(session::CONVERSATION)
}

/// The bytes of a part of so many `lines`.
pub fn encode(contents: &Contents, text: &str, lines: u64, state: &State) -> io::Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(COMPRESSION_LEVEL)?;
    compressor.include_checksum(true)?;
    let contents = compressor.compress(&serde_json::to_vec(contents)?)?;
    let text = if text.is_empty() { Vec::new() } else { compressor.compress(text.as_bytes())? };
    let state = compressor.compress(&serde_json::to_vec(state)?)?;
    let head_bytes = HEAD_BYTES + contents.len() as u64;
    let tail_bytes = FRAME_START_BYTES + state.len() as u64 + TAIL_END_BYTES;
    let number = |number: u64| u32::try_from(number).map(u32::to_le_bytes).map_err(io::Error::other);
    let fields: [&[u8]; 12] = [
        &HEAD_MAGIC.to_le_bytes(),
        &number(head_bytes - FRAME_START_BYTES)?,
        &VERSION.to_le_bytes(),
        &number(lines)?,
        &number(text.len() as u64)?,
        &number(tail_bytes)?,
        &contents,
        &text,
        &TAIL_MAGIC.to_le_bytes(),
        &number(tail_bytes - FRAME_START_BYTES)?,
        &state,
        &number(tail_bytes)?,
    ];
    Ok(fields.concat())
}

/// The state after the last whole part. What a killed save has left behind that is cut off.
pub fn recover(_: &Lock, path: &Path) -> io::Result<State> {
    let stored = match File::open(path) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => return Ok(State::default()),
        file => Stored::OnDisk(file?),
    };
    // This also refuses the file of a newer version.
    stored.part_at(0, stored.len()?)?;
    if let Ok(state) = stored.state_before(stored.len()?) {
        return Ok(state);
    }
    let end = stored.parts()?.last().map_or(0, |part| part.end);
    let state = if end == 0 { State::default() } else { stored.state_before(end)? };
    File::options().write(true).open(path)?.set_len(end)?;
    Ok(state)
}

pub fn append(_: &Lock, path: &Path, part: &[u8]) -> io::Result<()> {
    files::open_private_append(path)?.write_all(part)
}

impl Stored {
    /// The whole parts, in order.
    pub fn parts(&self) -> io::Result<Vec<Part>> {
        let file_bytes = self.len()?;
        let mut parts: Vec<Part> = Vec::new();
        while let Some(part) = self.part_at(parts.last().map_or(0, |last| last.end), file_bytes)? {
            parts.push(part);
        }
        Ok(parts)
    }

    pub fn contents(&self, part: &Part) -> io::Result<Contents> {
        self.json(part.start + HEAD_BYTES, part.text_start)
    }

    pub fn text(&self, part: &Part) -> io::Result<String> {
        String::from_utf8(self.unpack(part.text_start, part.tail_start)?).map_err(|_| damaged())
    }

    pub fn last_state(&self) -> io::Result<State> {
        self.state_before(self.len()?).or_else(|_| self.state_before(self.parts()?.last().map_or(0, |last| last.end)))
    }

    pub fn state_after(&self, part: &Part) -> io::Result<State> {
        self.state_before(part.end)
    }

    /// `None` at the end of the file, and for a part that was cut short.
    fn part_at(&self, start: u64, file_bytes: u64) -> io::Result<Option<Part>> {
        if start + HEAD_BYTES > file_bytes {
            return Ok(None);
        }
        let head = self.bytes(start, start + HEAD_BYTES)?;
        let number = |index: usize| u64::from(u32::from_le_bytes(head.as_chunks().0[index]));
        let [magic, frame_bytes, version, lines, text_bytes, tail_bytes] = std::array::from_fn(number);
        // After a power cut, a file system may give zeros for what it had not written yet.
        if magic == 0 && self.bytes(start, file_bytes)?.iter().all(|byte| *byte == 0) {
            return Ok(None);
        }
        if magic != u64::from(HEAD_MAGIC) {
            return Err(damaged());
        }
        if version > u64::from(VERSION) {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let text_start = start + FRAME_START_BYTES + frame_bytes;
        let tail_start = text_start + text_bytes;
        let end = tail_start + tail_bytes;
        Ok((end <= file_bytes).then_some(Part { lines, start, text_start, tail_start, end }))
    }

    fn state_before(&self, end: u64) -> io::Result<State> {
        let state_end = end.checked_sub(TAIL_END_BYTES).ok_or_else(damaged)?;
        let tail_bytes = u32::from_le_bytes(self.bytes(state_end, end)?.as_chunks().0[0]);
        let start = end.checked_sub(tail_bytes.into()).ok_or_else(damaged)?;
        if !self.bytes(start, start + FRAME_START_BYTES)?.starts_with(&TAIL_MAGIC.to_le_bytes()) {
            return Err(damaged());
        }
        self.json(start + FRAME_START_BYTES, state_end)
    }

    fn json<T: DeserializeOwned>(&self, start: u64, end: u64) -> io::Result<T> {
        serde_json::from_slice(&self.unpack(start, end)?).map_err(|_| damaged())
    }

    fn unpack(&self, start: u64, end: u64) -> io::Result<Vec<u8>> {
        zstd::decode_all(&*self.bytes(start, end)?).map_err(|_| damaged())
    }

    fn bytes(&self, start: u64, end: u64) -> io::Result<Vec<u8>> {
        match self {
            Self::InMemory(bytes) => Ok(bytes.get(start as usize..end as usize).ok_or_else(damaged)?.to_vec()),
            Self::OnDisk(file) => {
                let mut file: &File = file;
                let mut bytes = vec![0; end.checked_sub(start).ok_or_else(damaged)? as usize];
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut bytes)?;
                Ok(bytes)
            }
        }
    }

    fn len(&self) -> io::Result<u64> {
        match self {
            Self::InMemory(bytes) => Ok(bytes.len() as u64),
            Self::OnDisk(file) => Ok(file.metadata()?.len()),
        }
    }
}

fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "it is damaged")
}
