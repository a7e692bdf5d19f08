//! Saving: frames go to a temporary file, which is renamed once the content's hash is known.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use encoding_rs::Encoding;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::OutputId;
use super::format::{self, Frame, Index, Sent};
use super::unfinished::{PARTIAL_PREFIX, create_locked};

/// The most that one frame holds, and so about what a ranged read unpacks.
pub const FRAME_BYTES: usize = 1 << 20;
/// A longer result is not kept: every reader of the output would have to parse it.
const MAX_SENT_BYTES: usize = 1 << 17;
/// For how many sessions an output keeps the result that they got.
const MAX_SENT_RESULTS: usize = 4;

pub struct Writer {
    file: NamedTempFile,
    compressor: zstd::bulk::Compressor<'static>,
    packed: Vec<u8>,
    packed_bytes: u64,
    hasher: Sha256,
    index: Index,
    encoding: &'static Encoding,
    ends_in_newline: bool,
}

impl Writer {
    pub(super) fn create(dir: &Path, encoding: &'static Encoding) -> io::Result<Self> {
        let file = create_locked(dir, PARTIAL_PREFIX)?;
        let mut compressor = zstd::bulk::Compressor::new(1)?;
        compressor.include_checksum(true)?;
        let index = Index {
            version: format::VERSION,
            sha256: String::new(),
            encoding: encoding.name().into(),
            bytes: 0,
            lines: 0,
            frames: Vec::new(),
            sent: Vec::new(),
        };
        Ok(Self {
            file,
            compressor,
            packed: Vec::new(),
            packed_bytes: 0,
            hasher: Sha256::new(),
            index,
            encoding,
            ends_in_newline: true,
        })
    }

    /// Adds one frame, or on an error none. In UTF-16, only the last may have an odd length.
    pub fn append(&mut self, chunk: &[u8]) -> io::Result<()> {
        self.packed.clear();
        self.packed.reserve(zstd::zstd_safe::compress_bound(chunk.len()));
        self.compressor.compress_to_buffer(chunk, &mut self.packed)?;
        self.end_of_frames()?.write_all(&self.packed)?;
        self.packed_bytes += self.packed.len() as u64;
        self.hasher.update(chunk);
        let newlines = format::count_newlines(chunk, self.encoding);
        self.index.frames.push(Frame { packed: self.packed.len() as u64, newlines });
        self.index.bytes += chunk.len() as u64;
        self.ends_in_newline = chunk.ends_with(format::newline(self.encoding));
        Ok(())
    }

    pub fn packed_bytes(&self) -> u64 {
        self.packed_bytes
    }

    pub fn frames(&self) -> u64 {
        self.index.frames.len() as u64
    }

    /// The line feeds appended so far.
    pub fn whole_lines(&self) -> u64 {
        self.index.frames.iter().map(|frame| frame.newlines).sum()
    }

    /// All that was appended, for a caller whose save failed halfway and who must pass it on.
    pub fn appended(&self) -> io::Result<impl Read + use<>> {
        let mut file = self.file.as_file().try_clone()?;
        file.rewind()?;
        Ok(zstd::Decoder::new(file.take(self.packed_bytes))?.take(self.index.bytes))
    }

    /// The id of what has been appended.
    pub fn id(&self) -> OutputId {
        OutputId::from_hash(&self.hasher.clone().finalize().into())
    }

    /// Keeps the result that `session` gets in place of this output.
    pub fn keep_sent(&mut self, session: Option<&str>, text: &str) {
        if text.len() <= MAX_SENT_BYTES {
            self.index.sent = vec![Sent { session: session.map(String::from), text: text.into() }];
        }
    }

    /// Takes over the results of an earlier save under the same id, whose file this one replaces.
    pub(super) fn inherit(&mut self, mut earlier: Index) -> io::Result<()> {
        if earlier.sha256 != hex::encode(self.hasher.clone().finalize()) {
            return Err(io::Error::other(format!("another output already has the id {}", self.id())));
        }
        earlier.sent.retain(|old| self.index.sent.iter().all(|new| new.session != old.session));
        earlier.sent.append(&mut self.index.sent);
        self.index.sent = earlier.sent.split_off(earlier.sent.len().saturating_sub(MAX_SENT_RESULTS));
        Ok(())
    }

    /// Ends the file. Nothing may be appended afterwards.
    pub(super) fn write_index(&mut self) -> io::Result<()> {
        self.index.sha256 = hex::encode(self.hasher.clone().finalize());
        self.index.lines = self.whole_lines() + u64::from(!self.ends_in_newline);
        self.index.write(&mut self.end_of_frames()?)
    }

    pub(super) fn rename(&mut self, path: &Path) -> io::Result<()> {
        std::fs::rename(self.file.path(), path)?;
        self.file.disable_cleanup(true);
        // On Windows the lock would keep readers out.
        let _ = self.file.as_file().unlock();
        Ok(())
    }

    /// A write that is tried again goes over what the failed one left.
    fn end_of_frames(&self) -> io::Result<&std::fs::File> {
        let mut file = self.file.as_file();
        file.seek(SeekFrom::Start(self.packed_bytes)).map(|_| file)
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::UTF_8;

    use crate::base::home::Home;
    use crate::outputs::{Origin, Store};

    #[test]
    fn each_session_keeps_the_result_that_it_last_got() {
        let dir = tempfile::tempdir().unwrap();
        let store = Store::new(&Home::at(dir.path()));
        for (session, text) in [("a", "first"), ("b", "other"), ("a", "second")] {
            let mut writer = store.write(b"log\n", UTF_8).unwrap();
            writer.keep_sent(Some(session), text);
            store.commit(&mut writer, &Origin::default()).unwrap();
        }
        let output = store.open(store.save(b"log\n", UTF_8, &Origin::default()).unwrap()).unwrap();
        let sent = [Some("a"), Some("b"), None].map(|session| output.sent(session));
        assert_eq!(sent, [Some("second"), Some("other"), Some("second")]);
    }
}
