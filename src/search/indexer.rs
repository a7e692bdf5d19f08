//! Keeping the indexes up to date ahead of a search, and clean after a deletion.

use std::io;

use anyhow::Result;
use walkdir::WalkDir;

use crate::base::background;
use crate::base::home::{HOME_VARIABLE, Home};

/// Has a process of its own index what is new. A search from a model's sandbox cannot keep what it indexes.
pub fn start_indexer(home: &Home) {
    let start = || {
        let mut indexer = background::command(&["search", "--wait", "--kind", "conversation", "anything"])?;
        indexer.env(HOME_VARIABLE, std::path::absolute(home.path())?).spawn()
    };
    // The next search does the work instead.
    let _ = start();
}

/// Takes the words of deleted conversations, outputs and notes off the disk.
pub fn purge(home: &Home) -> Result<()> {
    super::discard_output_indexes(home)?;
    crate::index::Index::new(home, "pages").discard()
}

/// The size of all indexes on disk.
pub fn index_bytes(home: &Home) -> io::Result<u64> {
    // An indexer may remove a file at any time.
    let files = WalkDir::new(home.join("index")).into_iter().flatten().filter_map(|entry| entry.metadata().ok());
    Ok(files.filter(|metadata| metadata.is_file()).map(|metadata| metadata.len()).sum())
}
