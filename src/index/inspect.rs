//! Checking the indexes without changing them.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Index;
use super::disk::{Failure, guarded};

impl Index {
    pub fn exists(&self) -> bool {
        self.dir.exists()
    }

    /// The folders at or below this one that hold an index which cannot be opened or fails its checksums.
    pub fn damaged_folders(&self) -> Vec<PathBuf> {
        let files =
            WalkDir::new(&self.dir).min_depth(1).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        // Beside each index lies its lock.
        let files = files.filter(|file| file.path().extension().is_none_or(|extension| extension != "lock"));
        let mut folders: Vec<PathBuf> = files.filter_map(|file| Some(file.path().parent()?.into())).collect();
        folders.sort();
        folders.dedup();
        folders.retain(|dir| !guarded(|| is_sound(dir)).unwrap_or(false));
        folders
    }
}

fn is_sound(dir: &Path) -> Result<bool, Failure> {
    let index = tantivy::Index::open_in_dir(dir)?;
    index.searchable_segments()?.iter().try_for_each(|segment| tantivy::SegmentReader::open(segment).map(drop))?;
    Ok(index.validate_checksum()?.is_empty())
}
