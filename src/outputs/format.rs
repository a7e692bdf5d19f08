//! The file of a saved output: zstd frames, then a skippable frame that indexes them.
//!
//! `zstd -d` unpacks such a file to the original. The index is JSON followed by its length as a
//! little-endian `u32`, so a reader finds it from the end and unpacks only the frames it needs.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 1;
const SKIPPABLE_FRAME_MAGIC: u32 = 0x184D_2A5C;

#[derive(Debug, Serialize, Deserialize)]
pub struct Index {
    pub version: u32,
    pub sha256: String,
    pub encoding: String,
    pub bytes: u64,
    pub lines: u64,
    pub frames: Vec<Frame>,
    /// What was printed in its place, oldest first, at most once for each session.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sent: Vec<Sent>,
}

/// The folded result that stood for an output.
#[derive(Debug, Serialize, Deserialize)]
pub struct Sent {
    pub session: Option<String>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Frame {
    pub packed: u64,
    pub newlines: u64,
}

impl Index {
    pub fn write(&self, file: &mut impl Write) -> io::Result<()> {
        let json = serde_json::to_vec(self)?;
        let length = u32::try_from(json.len() + 4).map_err(io::Error::other)?;
        let parts =
            [&SKIPPABLE_FRAME_MAGIC.to_le_bytes()[..], &length.to_le_bytes(), &json, &(length - 4).to_le_bytes()];
        file.write_all(&parts.concat())
    }

    pub fn read(mut file: &File) -> io::Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let cut_short = |_| io::Error::new(io::ErrorKind::InvalidData, "it is cut short, or its end is damaged");
        let mut length = [0; 4];
        file.seek(SeekFrom::End(-4)).map_err(cut_short)?;
        file.read_exact(&mut length)?;
        let length = u32::from_le_bytes(length);
        file.seek(SeekFrom::End(-4 - i64::from(length))).map_err(cut_short)?;
        let mut json = Vec::new();
        file.take(length.into()).read_to_end(&mut json)?;
        if serde_json::from_slice::<Versioned>(&json)?.version > VERSION {
            return Err(io::ErrorKind::Unsupported.into());
        }
        Ok(serde_json::from_slice(&json)?)
    }

    pub fn encoding(&self) -> &'static Encoding {
        Encoding::for_label(self.encoding.as_bytes()).unwrap_or(UTF_8)
    }
}

/// A line feed as `encoding` writes it.
pub fn newline(encoding: &'static Encoding) -> &'static [u8] {
    match encoding {
        _ if encoding == UTF_16LE => b"\n\0",
        _ if encoding == UTF_16BE => b"\0\n",
        _ => b"\n",
    }
}

pub fn count_newlines(chunk: &[u8], encoding: &'static Encoding) -> u64 {
    match newline(encoding) {
        [byte] => memchr::memchr_iter(*byte, chunk).count() as u64,
        unit => chunk.chunks_exact(2).filter(|pair| *pair == unit).count() as u64,
    }
}
