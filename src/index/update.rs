//! Bringing an index up to date with its source.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::disk::{self, Failure, Snapshot, guarded};
use super::pace::Pace;
use super::semantic::Meaning;
use super::source::WithMeaning;
use super::{Searcher, Source, model_folder};
use crate::base::home::Home;
use crate::base::{Error, Lock};

/// Holds all indexes, in the home.
pub const FOLDER: &str = "index";
/// The first batch of a catch-up, which measures the speed. By words, that is a few hundredths of a second.
const FIRST_BATCH_BYTES: usize = 256 << 10;
const FIRST_BATCH_BYTES_WITH_MODEL: usize = 8 << 10;
/// The pause between batches, in which a process that waits for the lock gets it.
const HANDOVER: Duration = Duration::from_millis(15);
/// No batch takes this long, so the holder has stalled.
const LONGEST_LOCK_WAIT: Duration = Duration::from_secs(120);

/// Hears, before each batch, how many items are left to index if that is known yet.
pub type OnProgress = Rc<dyn Fn(Option<usize>)>;

#[derive(Clone)]
pub struct Index {
    home: Home,
    pub(super) dir: PathBuf,
    may_use_model: bool,
    max_wait: Option<Duration>,
    on_progress: Option<OnProgress>,
}

impl Index {
    /// The index called `name`. Nothing is opened yet.
    pub fn new(home: &Home, name: &str) -> Self {
        let dir = home.join(FOLDER).join(name);
        Self { home: home.clone(), dir, may_use_model: true, max_wait: None, on_progress: None }
    }

    /// For a source that is too large to embed.
    pub fn words_only(self) -> Self {
        Self { may_use_model: false, ..self }
    }

    /// Has a search stop indexing after about this long, and in time for the process's deadline. With zero, it only
    /// reads what is indexed already.
    pub fn within(self, max_wait: Option<Duration>) -> Self {
        Self { max_wait, ..self }
    }

    pub fn reporting(self, on_progress: Option<OnProgress>) -> Self {
        Self { on_progress, ..self }
    }

    /// A view of `source` as it is now.
    pub fn searcher<'a>(&self, source: impl Source + 'a) -> Result<Searcher<'a>> {
        let source = self.with_meaning(source)?;
        Ok(Searcher { index: self.clone(), snapshot: self.snapshot(&source)?, source })
    }

    /// Brings the files up to date. Returns whether they were behind.
    pub fn catch_up(&self, source: &dyn Source) -> Result<bool> {
        let source = self.with_meaning(source)?;
        if let Ok(snapshot) = guarded(|| Snapshot::open(&self.dir))
            && snapshot.mirrors(&source)?
        {
            return Ok(false);
        }
        self.commit_batches(&source, self.pace(&source), false)?;
        Ok(true)
    }

    /// Takes what has left `source` off the disk. It rewrites only the files that hold some, and leaves a backlog for
    /// later. The error is of the kind `Busy` if another process holds the index for too long.
    pub fn purge(&self, source: &dyn Source) -> Result<()> {
        if !self.dir.exists() {
            return Ok(());
        }
        let _lock = self.lock(self.max_wait)?;
        let purged = guarded(|| {
            let source = self.with_meaning(source).map_err(Failure::Source)?;
            disk::commit_batch(&self.dir, &source, self.pace(&source).room)?;
            disk::purge(&self.dir)
        });
        if purged.is_err() {
            disk::discard(&self.dir).with_context(|| format!("cannot clear the index in {}", self.dir.display()))?;
        }
        Ok(())
    }

    /// Tries the cheapest way first: read the files, add to them, add the changes in memory, index all in memory.
    pub(super) fn snapshot(&self, source: &WithMeaning) -> Result<Snapshot> {
        let stored = guarded(|| Snapshot::open(&self.dir)).unwrap_or_default();
        if stored.mirrors(source)? {
            return Ok(stored);
        }
        if self.max_wait == Some(Duration::ZERO) {
            return Ok(Snapshot { is_partial: true, ..stored });
        }
        drop(stored);
        // A source that cannot be read must fail before any file of the index is written.
        source.state()?;
        let pace = self.pace(source);
        let mut result = self.commit_batches(source, pace, false);
        if let Err(Failure::Index(_)) = result {
            result = guarded(|| Snapshot::open(&self.dir)?.overlaid(source, pace));
        }
        or_in_memory(result, source, pace)
    }

    /// For files that have turned out to be damaged.
    pub(super) fn rebuilt(&self, source: &WithMeaning) -> Result<Snapshot> {
        let pace = self.pace(source);
        or_in_memory(self.commit_batches(source, pace, true), source, pace)
    }

    /// Commits batch after batch until `pace` is over, and at least one. After a failure it starts afresh, once.
    fn commit_batches(&self, source: &WithMeaning, mut pace: Pace, mut is_damaged: bool) -> Result<Snapshot, Failure> {
        let mut was_discarded = false;
        let mut left = None;
        loop {
            if let Some(on_progress) = &self.on_progress {
                on_progress(left);
            }
            let lock = self.lock(pace.time_left()).map_err(std::io::Error::from)?;
            if is_damaged {
                disk::discard(&self.dir)?;
                was_discarded = true;
            }
            let start = Instant::now();
            let committed = guarded(|| disk::commit_batch(&self.dir, source, pace.room));
            drop(lock);
            is_damaged = matches!(committed, Err(Failure::Index(_))) && !was_discarded;
            if is_damaged {
                continue;
            }
            let (snapshot, outcome) = committed?;
            if !snapshot.is_partial || pace.is_over() {
                return Ok(snapshot);
            }
            left = Some(outcome.left);
            pace.learn(outcome.bytes, start);
            std::thread::sleep(HANDOVER);
        }
    }

    /// Waits for the right to change the files.
    fn lock(&self, max_wait: Option<Duration>) -> Result<Lock, Error> {
        // Taking it would make the folders above it.
        if !self.home.path().exists() {
            return Err(Error::not_found(format!("{} was deleted", self.home.path().display())));
        }
        Lock::exclusive(&self.dir.with_added_extension("lock"), max_wait.unwrap_or(LONGEST_LOCK_WAIT))
    }

    fn pace(&self, source: &WithMeaning) -> Pace {
        let first_room = if source.meaning.is_some() { FIRST_BATCH_BYTES_WITH_MODEL } else { FIRST_BATCH_BYTES };
        Pace::new(self.max_wait, first_room)
    }

    fn with_meaning<'a>(&self, source: impl Source + 'a) -> Result<WithMeaning<'a>> {
        let folder = if self.may_use_model { model_folder(&self.home)? } else { None };
        Ok(WithMeaning { source: Box::new(source), meaning: folder.as_deref().map(Meaning::load).transpose()? })
    }
}

fn or_in_memory(result: Result<Snapshot, Failure>, source: &WithMeaning, pace: Pace) -> Result<Snapshot> {
    match result {
        Err(Failure::Index(_)) => Ok(guarded(|| Snapshot::default().overlaid(source, pace))?),
        Err(Failure::Source(err)) => Err(err),
        Ok(snapshot) => Ok(snapshot),
    }
}
