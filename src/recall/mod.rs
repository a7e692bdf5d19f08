//! Full-text search over English, Chinese and code. It knows neither pages nor memory.
//!
//! The index is a cache of a [`Source`]. [`Index::searcher`] brings it up to date, rebuilds it when it
//! is damaged, and keeps what it cannot write in memory, so a caller sees only its source's errors.

mod analysis;
mod batch;
mod disk;
mod english;
mod excerpt;
mod inspect;
mod query;
mod ranking;
mod schema;
#[cfg_attr(not(feature = "semantic"), path = "lexical_only.rs")]
mod semantic;
mod settings;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

pub use self::batch::{Batch, Document, Stamped, fingerprint};
use self::disk::{Failure, Snapshot, guarded};
pub use self::excerpt::MatchedLine;
pub use self::query::{Query, similarity};
use self::semantic::Meaning;
pub use self::settings::{Settings, model_folder};
use crate::home::Home;

/// What an index mirrors.
pub trait Source {
    /// A short text that changes whenever the content does. Every search asks for it, so it must be cheap.
    fn state(&self) -> Result<String>;

    /// Tells `batch` all that changed after the state `since`, or everything if there is none.
    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> Result<()>;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    /// The key that the document's group was put under.
    pub key: String,
    /// [`Document::stored`].
    pub stored: String,
    /// Between 0 and 1. A document of average length that has each word of the query once gets about 0.8.
    pub score: f64,
}

#[derive(Clone, Debug)]
pub struct Index {
    dir: PathBuf,
    /// Whose settings may name a model. An index of words alone has none.
    home: Option<Home>,
}

impl Index {
    /// The index called `name`. Nothing is opened yet.
    pub fn new(home: &Home, name: &str) -> Self {
        Self { dir: home.join("index").join(name), home: Some(home.clone()) }
    }

    /// For a source that is too large to embed.
    pub fn words_only(self) -> Self {
        Self { home: None, ..self }
    }

    /// A view of `source` as it is now, good for any number of queries.
    pub fn searcher<'a>(&'a self, source: &'a dyn Source) -> Result<Searcher<'a>> {
        let source = self.with_meaning(source)?;
        let state = source.state()?;
        let snapshot = match guarded(|| Snapshot::open(&self.dir)) {
            Ok(snapshot) if snapshot.state.as_ref() == Some(&state) => snapshot,
            _ => self.refreshed(&source, true)?,
        };
        Ok(Searcher { index: self, source, snapshot })
    }

    /// Catches up and rewrites the files that still hold removed or replaced text. Call it after a deletion.
    pub fn purge(&self, source: &dyn Source) -> Result<()> {
        if !self.dir.exists() {
            return Ok(());
        }
        let failed = |cause| anyhow!("cannot clear the search index in {}: {cause}", self.dir.display());
        let _lock = disk::lock(&self.dir).map_err(failed)?;
        guarded(|| disk::catch_up(&self.dir, &self.with_meaning(source).map_err(Failure::Source)?, true))
            .map(drop)
            .or_else(|_| disk::discard(&self.dir))
            .map_err(failed)
    }

    /// Removes its files. The next search builds it again.
    pub fn discard(&self) -> Result<()> {
        let discarded = disk::lock(&self.dir).and_then(|_lock| disk::discard(&self.dir));
        discarded.map_err(|cause| anyhow!("cannot remove the search index in {}: {cause}", self.dir.display()))
    }

    pub fn path(&self) -> &Path {
        &self.dir
    }

    fn with_meaning<'a>(&self, source: &'a dyn Source) -> Result<WithMeaning<'a>> {
        let folder = self.home.as_ref().map(model_folder).transpose()?.flatten();
        Ok(WithMeaning { source, meaning: folder.as_deref().map(Meaning::load).transpose()? })
    }

    /// Tries the cheapest way first: catch up, rebuild, index the changes in memory, index all in memory.
    fn refreshed(&self, source: &dyn Source, trust_files: bool) -> Result<Snapshot> {
        type Way<'a> = &'a dyn Fn() -> Result<Snapshot, Failure>;
        let lock = disk::lock(&self.dir);
        let catch_up = || disk::catch_up(&self.dir, source, false);
        let rebuild = || disk::discard(&self.dir).map_err(Failure::from).and_then(|()| catch_up());
        let overlay = || Snapshot::open(&self.dir)?.overlaid(source);
        let in_memory = || Snapshot::default().overlaid(source);
        let ways: [(bool, Way); 3] =
            [(lock.is_ok() && trust_files, &catch_up), (lock.is_ok(), &rebuild), (trust_files, &overlay)];
        for (_, way) in ways.into_iter().filter(|(applies, _)| *applies) {
            match guarded(way) {
                Err(Failure::Index(_)) => {}
                result => return Ok(result?),
            }
        }
        Ok(guarded(in_memory)?)
    }
}

/// A source whose documents get vectors, if a model is set.
struct WithMeaning<'a> {
    source: &'a dyn Source,
    meaning: Option<Meaning>,
}

impl Source for WithMeaning<'_> {
    fn state(&self) -> Result<String> {
        self.meaning.as_ref().map_or_else(|| self.source.state(), |meaning| meaning.state(self.source))
    }

    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> Result<()> {
        match &self.meaning {
            Some(meaning) => meaning.changes(self.source, since, batch),
            None => self.source.changes(since, batch),
        }
    }
}

pub struct Searcher<'a> {
    index: &'a Index,
    source: WithMeaning<'a>,
    snapshot: Snapshot,
}

impl Searcher<'_> {
    /// The best `limit` documents that are in any of `scopes`, or in any scope at all for `None`.
    pub fn search(&mut self, query: &Query, scopes: Option<&[&str]>, limit: usize) -> Result<Vec<Hit>> {
        let compare = self.source.meaning.as_ref().map(|meaning| meaning.compare(query)).transpose()?;
        let rank = |Snapshot { segments, .. }: &Snapshot| {
            guarded(|| {
                let closeness = compare.as_ref().map(|compare| compare(segments)).transpose()?.unwrap_or_default();
                Ok(ranking::rank(segments, query, &closeness, scopes, limit)?)
            })
        };
        if let Ok(hits) = rank(&self.snapshot) {
            return Ok(hits);
        }
        self.snapshot = self.index.refreshed(&self.source, false)?;
        Ok(rank(&self.snapshot)?)
    }
}
