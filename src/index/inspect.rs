//! Checking the indexes without changing them.

use std::path::{Path, PathBuf};

use super::Index;
use super::disk::{Failure, guarded};

impl Index {
    pub fn exists(&self) -> bool {
        self.dir.exists()
    }

    /// Its folder, if that cannot be opened or fails its checksums.
    pub fn damaged_folders(&self) -> Vec<PathBuf> {
        let is_damaged = self.exists() && !guarded(|| is_sound(&self.dir)).unwrap_or(false);
        if is_damaged { vec![self.dir.clone()] } else { Vec::new() }
    }
}

fn is_sound(dir: &Path) -> Result<bool, Failure> {
    let index = tantivy::Index::open_in_dir(dir)?;
    for segment in index.searchable_segments()? {
        tantivy::SegmentReader::open(&segment)?;
    }
    Ok(index.validate_checksum()?.is_empty())
}
