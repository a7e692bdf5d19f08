//! Saving: frames go to a temporary file, which is renamed once the content's hash is known.

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use encoding_rs::Encoding;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::format::{self, Frame, Index};
use super::{OutputId, PARTIAL_PREFIX};
use crate::home;

/// The most that one frame holds, and so about what a ranged read unpacks.
pub const FRAME_BYTES: usize = 1 << 20;

pub struct Writer {
    file: NamedTempFile,
    compressor: zstd::bulk::Compressor<'static>,
    packed: Vec<u8>,
    hasher: Sha256,
    index: Index,
    encoding: &'static Encoding,
    ends_in_newline: bool,
}

impl Writer {
    pub(super) fn create(dir: &Path, encoding: &'static Encoding) -> io::Result<Self> {
        let file = home::in_private_dir(dir, || NamedTempFile::with_prefix_in(PARTIAL_PREFIX, dir))?;
        let mut compressor = zstd::bulk::Compressor::new(1)?;
        compressor.include_checksum(true)?;
        let index = Index {
            version: format::VERSION,
            sha256: String::new(),
            encoding: encoding.name().into(),
            bytes: 0,
            lines: 0,
            frames: Vec::new(),
        };
        Ok(Self { file, compressor, packed: Vec::new(), hasher: Sha256::new(), index, encoding, ends_in_newline: true })
    }

    /// Adds one frame, or on an error none. In UTF-16, only the last may have an odd length.
    pub fn append(&mut self, chunk: &[u8]) -> io::Result<()> {
        self.packed.clear();
        self.packed.reserve(zstd::zstd_safe::compress_bound(chunk.len()));
        self.compressor.compress_to_buffer(chunk, &mut self.packed)?;
        self.file.as_file().write_all(&self.packed)?;
        self.hasher.update(chunk);
        let newlines = format::count_newlines(chunk, self.encoding);
        self.index.frames.push(Frame { packed: self.packed.len() as u64, newlines });
        self.index.bytes += chunk.len() as u64;
        self.index.lines += newlines;
        self.ends_in_newline = chunk.ends_with(format::newline(self.encoding));
        Ok(())
    }

    /// All that was appended, for a caller whose save failed halfway and who must pass it on.
    pub fn appended(&self) -> io::Result<impl Read + use<>> {
        let mut file = self.file.as_file().try_clone()?;
        file.rewind()?;
        let packed = self.index.frames.iter().map(|frame| frame.packed).sum();
        Ok(zstd::Decoder::new(file.take(packed))?.take(self.index.bytes))
    }

    /// Writes the index. Nothing may be appended afterwards.
    pub(super) fn seal(&mut self) -> io::Result<(OutputId, &Index)> {
        let hash: [u8; 32] = self.hasher.clone().finalize().into();
        self.index.sha256 = hex::encode(hash);
        self.index.lines += u64::from(!self.ends_in_newline);
        self.index.write(&mut self.file.as_file())?;
        Ok((OutputId::from_hash(&hash), &self.index))
    }

    pub(super) fn rename(&mut self, path: &Path) -> io::Result<()> {
        std::fs::rename(self.file.path(), path)?;
        self.file.disable_cleanup(true);
        Ok(())
    }
}
