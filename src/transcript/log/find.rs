//! Finding logs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::transcript::{HOSTS, opencode};

const LOG_NAME_ENDS: [&str; 3] = [".jsonl", ".jsonl.zst", ".jsonl.zstd"];

/// The folders and databases in which any host keeps this user's logs.
pub fn usual_places() -> Vec<PathBuf> {
    let mut places: Vec<_> = HOSTS.iter().flat_map(|host| host.log_places()).collect();
    let mut seen = HashSet::new();
    places.retain(|place| seen.insert(place.canonicalize().unwrap_or_else(|_| place.clone())));
    places
}

/// The logs in a folder and below it, each once, in the order of their names.
///
/// A `root` that is no folder counts as a log, whatever its name. So does a folder that cannot be listed, so that the
/// attempt to read it tells why.
pub fn find(root: &Path) -> Vec<PathBuf> {
    let mut logs = Vec::new();
    let mut seen = HashSet::new();
    let is_new = |entry: &DirEntry| seen.insert(entry.path().canonicalize().unwrap_or_else(|_| entry.path().into()));
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_new) {
        match entry {
            Ok(entry) if is_log(&entry) => logs.push(entry.into_path()),
            Ok(_) => {}
            Err(err) if err.loop_ancestor().is_some() => {}
            Err(err) => {
                let matters = |path: &&Path| err.depth() == 0 || path.is_dir() || is_named_like_a_log(path);
                logs.extend(err.path().filter(matters).map(PathBuf::from));
            }
        }
    }
    logs
}

fn is_log(entry: &DirEntry) -> bool {
    if entry.depth() == 0 {
        return !entry.file_type().is_dir();
    }
    let path = entry.path();
    entry.file_type().is_file()
        && is_named_like_a_log(path)
        && !HOSTS.iter().any(|host| (host.log.is_passed_over)(path))
}

fn is_named_like_a_log(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    LOG_NAME_ENDS.iter().any(|end| name.ends_with(end)) || opencode::is_database_name(&name)
}
