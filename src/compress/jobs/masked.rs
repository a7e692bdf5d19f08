//! Output on its way to being published. It is masked before anything is cut from it, whatever its size.

use std::io::{self, Cursor, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::Source;
use crate::secrets;

const CHUNK_BYTES: u64 = 1 << 16;

/// Gives UTF-8, with the same lines as its source.
pub struct Masked<'a> {
    source: &'a mut dyn Source,
    decoder: Decoder,
    /// `None` once the source has ended.
    stream: Option<secrets::Stream>,
    ready: Cursor<String>,
}

impl<'a> Masked<'a> {
    /// `encoding` is that of a source without a BOM.
    pub fn new(source: &'a mut dyn Source, encoding: Option<&'static Encoding>) -> Self {
        let variables =
            std::env::vars_os().map(|(name, value)| (name.display().to_string(), value.display().to_string()));
        let stream = Some(secrets::Stream::for_publishing(variables));
        Self { source, decoder: encoding.unwrap_or(UTF_8).new_decoder(), stream, ready: Cursor::default() }
    }
}

impl Read for Masked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.position() == self.ready.get_ref().len() as u64
            && let Some(stream) = &mut self.stream
        {
            let mut bytes = Vec::new();
            let has_ended = (&mut *self.source).take(CHUNK_BYTES).read_to_end(&mut bytes)? < CHUNK_BYTES as usize;
            let mut text = String::with_capacity(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            let _ = self.decoder.decode_to_string(&bytes, &mut text, has_ended);
            let mut masked = stream.push(&text);
            masked.extend(self.stream.take_if(|_| has_ended).map(secrets::Stream::finish));
            self.ready = Cursor::new(masked);
        }
        self.ready.read(buffer)
    }
}

impl Source for Masked<'_> {
    fn exit_code(&mut self) -> Option<i32> {
        self.source.exit_code()
    }
}
