//! Reading a saved output back, whole or from a line on.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::format::Index;

pub struct Output {
    file: File,
    pub(super) index: Index,
}

impl Output {
    pub(super) fn new(file: File) -> io::Result<Self> {
        let index = Index::read(&file)?;
        Ok(Self { file, index })
    }

    pub fn bytes(&self) -> u64 {
        self.index.bytes
    }

    pub fn lines(&self) -> u64 {
        self.index.lines
    }

    /// The folded result that `session` last got in place of this output, or else the newest that anyone got.
    pub fn sent(&self, session: Option<&str>) -> Option<&str> {
        let own = self.index.sent.iter().find(|sent| session.is_some() && sent.session.as_deref() == session);
        own.or(self.index.sent.last()).map(|sent| sent.text.as_str())
    }

    /// The original, byte for byte.
    pub fn original(self) -> io::Result<impl Read> {
        self.unpack_from(0)
    }

    /// The text from the start of line `first` (counted from 1), as UTF-8 if it was saved in another encoding.
    pub fn text_from(self, first: u64) -> io::Result<impl BufRead> {
        let mut offset = 0u64;
        let mut to_skip = first.saturating_sub(1);
        for frame in &self.index.frames {
            if frame.newlines >= to_skip {
                break;
            }
            offset = offset.saturating_add(frame.packed);
            to_skip -= frame.newlines;
        }
        let encoding = Some(self.index.encoding()).filter(|encoding| *encoding != UTF_8);
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_sniffing(encoding.is_some() && offset == 0)
            .strip_bom(encoding.is_some())
            .build(self.unpack_from(offset)?);
        let mut text = BufReader::with_capacity(1 << 16, decoded);
        for _ in 0..to_skip {
            if text.skip_until(b'\n')? == 0 {
                break;
            }
        }
        Ok(text)
    }

    fn unpack_from(mut self, offset: u64) -> io::Result<impl Read> {
        self.file.seek(SeekFrom::Start(offset))?;
        zstd::Decoder::new(self.file)
    }
}
