//! Keeping the indexes up to date ahead of a search, and clean after a deletion.

use std::io;
use std::time::Duration;

use anyhow::Result;
use walkdir::WalkDir;

use super::conversations::{self, ConversationSource};
use super::notes::{self, NoteSource};
use super::outputs::{self, OutputSource};
use crate::base::home::{HOME_VARIABLE, Home};
use crate::base::{ErrorKind, Lock, background};
use crate::index::{self, Index, OnProgress, Source};
use crate::memory::Memory;

/// How long a deletion waits for an indexer to finish its batch.
const PURGE_WAIT: Duration = Duration::from_secs(3);
/// Where sessions keep saving, an indexer ends after this many rounds. The next search or session carries on.
const MAX_ROUNDS: usize = 5;

/// When the words of what was deleted leave the index's files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purged {
    Now,
    /// Another process holds the index, so the background indexer has been asked to do it.
    Soon,
}

impl Purged {
    /// What to tell the user, if anything.
    pub fn remark(self) -> Option<&'static str> {
        match self {
            Self::Now => None,
            Self::Soon => {
                Some("the search index is busy: it drops the deleted words in the background, once it is free")
            }
        }
    }
}

/// Has a process of its own index what is new, unless one is at work already. A search from a model's sandbox cannot
/// keep what it indexes.
pub fn start_indexer(home: &Home) {
    let start = || -> Result<()> {
        if claim_background(home)?.is_some() {
            let mut indexer = background::command(&["index", "--background"])?;
            indexer.env(HOME_VARIABLE, std::path::absolute(home.path())?).spawn()?;
        }
        Ok(())
    };
    // The next search does the work instead.
    let _ = start();
}

/// The work of the one background indexer. It returns at once if there is another.
pub fn index_in_background(home: &Home) -> Result<()> {
    let Some(_claim) = claim_background(home)? else { return Ok(()) };
    #[cfg(unix)]
    let _ = rustix::process::nice(10);
    // What changes during a round starts no other indexer, so this one looks again.
    for _ in 0..MAX_ROUNDS {
        if !index_all(home, None)? {
            break;
        }
    }
    Ok(())
}

/// Brings every index up to date. Returns whether any was behind.
pub fn index_all(home: &Home, on_progress: Option<OnProgress>) -> Result<bool> {
    let mut was_behind = false;
    for (index, source) in indexes(home) {
        was_behind |= index.reporting(on_progress.clone()).catch_up(&*source)?;
    }
    let memory = Memory::open(home, None);
    memory.searching(&memory.catalog(), true).refresh()?;
    Ok(was_behind)
}

/// Takes the words of deleted conversations, outputs and notes off the disk. It costs about what they held.
pub fn purge(home: &Home) -> Result<Purged> {
    let mut purged = Purged::Now;
    for (index, source) in indexes(home) {
        match index.within(Some(PURGE_WAIT)).purge(&*source) {
            Err(err) if ErrorKind::of(&err) == Some(ErrorKind::Busy) => purged = Purged::Soon,
            result => result?,
        }
    }
    if purged == Purged::Soon {
        start_indexer(home);
    }
    Ok(purged)
}

/// The size of all indexes on disk.
pub fn index_bytes(home: &Home) -> io::Result<u64> {
    // An indexer may remove a file at any time.
    let files = WalkDir::new(home.join(index::FOLDER)).into_iter().flatten().filter_map(|entry| entry.metadata().ok());
    Ok(files.filter(|metadata| metadata.is_file()).map(|metadata| metadata.len()).sum())
}

/// `None` if a background indexer is at work, or there is no home: taking the lock would make one.
fn claim_background(home: &Home) -> Result<Option<Lock>> {
    if !home.path().exists() {
        return Ok(None);
    }
    Ok(Lock::if_free(&home.join(index::FOLDER).join("background.lock"))?)
}

/// Each index that has files or something to hold, with its source. Memory looks after its own.
fn indexes(home: &Home) -> Vec<(Index, Box<dyn Source>)> {
    let conversations = ConversationSource::new(home);
    let notes = NoteSource::new(home);
    let outputs = OutputSource::new(home);
    let all: [(bool, Index, Box<dyn Source>); 3] = [
        (conversations.has_content(), conversations::index(home), Box::new(conversations)),
        (notes.has_content(), notes::index(home), Box::new(notes)),
        (outputs.has_content(), outputs::index(home), Box::new(outputs)),
    ];
    let wanted = all.into_iter().filter(|(has_content, index, _)| *has_content || index.exists());
    wanted.map(|(_, index, source)| (index, source)).collect()
}
