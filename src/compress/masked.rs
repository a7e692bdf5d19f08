//! Output on its way to being published. It is masked before anything is cut from it, whatever its size.

use std::io::{self, Cursor, Read, Seek, Write};

use encoding_rs::{Decoder, Encoding, UTF_8};
use tempfile::SpooledTempFile;

use super::compressor::Source;
use crate::secrets;

const CHUNK_BYTES: usize = 1 << 16;
/// A larger log waits for its second pass in a file without a name.
const HELD_BYTES: usize = 8 << 20;

/// A source as UTF-8, with the same lines, in which a value that is masked anywhere is masked everywhere.
pub struct Masked {
    log: SpooledTempFile,
    exit_code: Option<i32>,
    decoder: Decoder,
    /// `None` once the log has ended.
    stream: Option<secrets::Stream>,
    ready: Cursor<String>,
}

impl Masked {
    /// Reads all of `source`, to learn its secrets. `encoding` is that of a source without a BOM.
    pub fn new(source: &mut dyn Source, encoding: Option<&'static Encoding>) -> io::Result<Self> {
        let encoding = encoding.unwrap_or(UTF_8);
        let variables =
            std::env::vars_os().map(|(name, value)| (name.display().to_string(), value.display().to_string()));
        let mut survey = secrets::Survey::new(variables);
        let mut log = tempfile::spooled_tempfile(HELD_BYTES);
        let mut decoder = encoding.new_decoder();
        loop {
            let chunk = Chunk::read(source, &mut decoder)?;
            log.write_all(&chunk.bytes)?;
            survey.push(&chunk.text);
            if chunk.is_last {
                break;
            }
        }
        log.rewind()?;
        Ok(Self {
            log,
            exit_code: source.exit_code(),
            decoder: encoding.new_decoder(),
            stream: Some(survey.finish()),
            ready: Cursor::default(),
        })
    }
}

impl Read for Masked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.position() == self.ready.get_ref().len() as u64
            && let Some(mut stream) = self.stream.take()
        {
            let chunk = Chunk::read(&mut self.log, &mut self.decoder)?;
            let mut masked = stream.push(&chunk.text);
            if chunk.is_last {
                masked += &stream.finish();
            } else {
                self.stream = Some(stream);
            }
            self.ready = Cursor::new(masked);
        }
        self.ready.read(buffer)
    }
}

impl Source for Masked {
    fn exit_code(&mut self) -> Option<i32> {
        self.exit_code
    }
}

struct Chunk {
    bytes: Vec<u8>,
    text: String,
    is_last: bool,
}

impl Chunk {
    fn read(input: &mut dyn Read, decoder: &mut Decoder) -> io::Result<Self> {
        let mut bytes = Vec::new();
        let is_last = input.take(CHUNK_BYTES as u64).read_to_end(&mut bytes)? < CHUNK_BYTES;
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let _ = decoder.decode_to_string(&bytes, &mut text, is_last);
        Ok(Self { bytes, text, is_last })
    }
}
