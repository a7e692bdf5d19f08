//! The end of a host's log, for what an event does not say.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

pub fn read(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let (mut file, mut tail) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(max_bytes)))?;
    file.read_to_end(&mut tail)?;
    Ok(tail)
}
