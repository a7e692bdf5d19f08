//! The end of a host's log, for what an event does not say.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// The last `max_bytes` of a file, or all of a shorter one.
pub fn read(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(max_bytes)))?;
    file.read_to_end(&mut tail)?;
    Ok(tail)
}
