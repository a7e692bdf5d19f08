//! The lines of a log file, plain or in zstd frames, which its host may still be writing.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytes;

const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
pub const MAX_LINE_BYTES: u64 = 64 << 20;

/// How a place in the text maps to one in the file.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Plain,
    /// Only the end of the file is known to be the end of a frame.
    Packed {
        size: u64,
    },
    /// An editor saved it, with a byte order mark. It is always read from its beginning.
    Encoded,
}

pub struct Lines {
    reader: Box<dyn BufRead>,
    layout: Layout,
    offset: u64,
    line: Vec<u8>,
}

impl Lines {
    /// `offset` is 0, or one that [`Self::offset`] gave for the same file.
    pub fn open(path: &Path, offset: u64) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let size = file.get_ref().metadata()?.len();
        let start = file.fill_buf()?;
        let layout = match Encoding::for_bom(start) {
            Some(_) => Layout::Encoded,
            None if start.starts_with(&ZSTD_MAGIC) => Layout::Packed { size },
            None => Layout::Plain,
        };
        if offset > 0 {
            file.seek(SeekFrom::Start(offset))?;
        }
        let reader: Box<dyn BufRead> = match layout {
            Layout::Plain => Box::new(file),
            Layout::Packed { size } if size <= offset => Box::new(io::empty()),
            Layout::Packed { size } => Box::new(BufReader::new(zstd::Decoder::with_buffer(file.take(size - offset))?)),
            Layout::Encoded => Box::new(BufReader::new(DecodeReaderBytes::new(file))),
        };
        Ok(Self { reader, layout, offset, line: Vec::new() })
    }

    /// A place from which a later reading misses no line. It stays behind while the file offers none that is further on.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The next line without the white space around it. A line past the limit is cut there, and so is no JSON.
    pub fn read(&mut self) -> io::Result<Option<&[u8]>> {
        self.line.clear();
        let mut length = self.reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut self.line)? as u64;
        let mut is_whole = self.line.ends_with(b"\n");
        if length == MAX_LINE_BYTES && !is_whole {
            length += self.reader.skip_until(b'\n')? as u64;
            is_whole = true;
        }
        match self.layout {
            Layout::Plain if is_whole => self.offset += length,
            // The host may be halfway through this line, so the next reading starts with it.
            Layout::Plain => self.reader = Box::new(io::empty()),
            Layout::Packed { size } if length == 0 => self.offset = size,
            Layout::Packed { .. } | Layout::Encoded => {}
        }
        Ok((length > 0).then(|| self.line.trim_ascii()))
    }
}
