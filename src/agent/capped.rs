//! A buffer for a compressed result.

use std::io::{self, Write};

/// Keeps the first `limit` bytes. An output that cannot be saved passes whole, and a spilled one can be huge.
pub struct Capped {
    bytes: Vec<u8>,
    limit: usize,
}

impl Capped {
    pub fn new(limit: usize) -> Self {
        Self { bytes: Vec::new(), limit }
    }

    /// All that was written. `None` if the limit was reached.
    pub fn into_text(self) -> Option<String> {
        (self.bytes.len() < self.limit).then(|| String::from_utf8_lossy(&self.bytes).into())
    }
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend_from_slice(&bytes[..bytes.len().min(self.limit - self.bytes.len())]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
