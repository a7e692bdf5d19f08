//! Full-text search over English, Chinese and code. It knows neither pages nor memory.
//!
//! The index is a cache of a [`Source`]. [`Index::searcher`] brings it up to date, rebuilds it when it
//! is damaged, and keeps what it cannot write in memory, so a caller sees only its source's errors.
//! It commits as it goes, so a search whose time runs out answers from what is there, and the next one goes on.

mod analysis;
mod batch;
mod disk;
mod english;
mod excerpt;
mod filter;
mod inspect;
mod pace;
mod query;
mod ranking;
mod schema;
mod segment;
#[cfg_attr(not(feature = "semantic"), path = "lexical_only.rs")]
mod semantic;
mod settings;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};

pub use self::batch::{Batch, Document, Stamped, fingerprint};
use self::disk::{Failure, Snapshot, guarded};
pub use self::excerpt::MatchedLine;
pub use self::filter::Filter;
use self::pace::Pace;
pub use self::query::{Query, similarity};
use self::semantic::Meaning;
pub use self::settings::{Settings, model_folder};
use crate::base::home::Home;

/// The first batch of a catch-up, which measures the speed. By words, that is a few hundredths of a second.
const FIRST_BATCH_BYTES: usize = 256 << 10;
const FIRST_BATCH_BYTES_WITH_MODEL: usize = 8 << 10;

/// What an index mirrors.
pub trait Source {
    /// A short text that changes whenever the content does. Every search asks for it, so it must be cheap.
    fn state(&self) -> Result<String>;

    /// Whether an index that has reached `state` lacks nothing. A source that names its own states tells them apart here.
    fn is_at(&self, state: &str) -> Result<bool> {
        Ok(self.state()? == state)
    }

    /// Tells `batch` all that changed after the state `since`, or everything if there is none.
    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> Result<()>;
}

/// A searcher may borrow its source, or share it through an `Rc`.
impl<P: std::ops::Deref<Target: Source>> Source for P {
    fn state(&self) -> Result<String> {
        (**self).state()
    }

    fn is_at(&self, state: &str) -> Result<bool> {
        (**self).is_at(state)
    }

    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> Result<()> {
        (**self).changes(since, batch)
    }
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
    patience: Option<Duration>,
}

impl Index {
    /// The index called `name`. Nothing is opened yet.
    pub fn new(home: &Home, name: &str) -> Self {
        Self { dir: home.join("index").join(name), home: Some(home.clone()), patience: None }
    }

    /// For a source that is too large to embed.
    pub fn words_only(self) -> Self {
        Self { home: None, ..self }
    }

    /// Has a search stop indexing after about this long. It also stops in time for the process's deadline.
    pub fn within(self, patience: Option<Duration>) -> Self {
        Self { patience, ..self }
    }

    /// A view of `source` as it is now, good for any number of queries.
    pub fn searcher<'a>(&self, source: impl Source + 'a) -> Result<Searcher<'a>> {
        let source = self.with_meaning(source)?;
        let snapshot = match guarded(|| Snapshot::open(&self.dir)) {
            Ok(snapshot) if snapshot.mirrors(&source)? => snapshot,
            // A source that cannot be read must fail before any file of the index is written.
            _ => source.state().and_then(|_| self.refreshed(&source, true))?,
        };
        Ok(Searcher { index: self.clone(), source, snapshot })
    }

    /// Catches up and rewrites the files that still hold removed or replaced text. Call it after a deletion.
    pub fn purge(&self, source: &dyn Source) -> Result<()> {
        if !self.dir.exists() {
            return Ok(());
        }
        let failed = |cause| anyhow!("cannot clear the search index in {}: {cause}", self.dir.display());
        let _lock = disk::lock(&self.dir, &Pace::at_once()).map_err(failed)?;
        let source = || self.with_meaning(source).map_err(Failure::Source);
        guarded(|| disk::catch_up(&self.dir, &source()?, Pace::at_once(), true))
            .map(drop)
            .or_else(|_| disk::discard(&self.dir))
            .map_err(failed)
    }

    /// Removes its files. The next search builds it again.
    pub fn discard(&self) -> Result<()> {
        let discarded = disk::lock(&self.dir, &Pace::at_once()).and_then(|_lock| disk::discard(&self.dir));
        discarded.map_err(|cause| anyhow!("cannot remove the search index in {}: {cause}", self.dir.display()))
    }

    fn with_meaning<'a>(&self, source: impl Source + 'a) -> Result<WithMeaning<'a>> {
        let folder = self.home.as_ref().map(model_folder).transpose()?.flatten();
        Ok(WithMeaning { source: Box::new(source), meaning: folder.as_deref().map(Meaning::load).transpose()? })
    }

    /// Tries the cheapest way first: catch up, rebuild, index the changes in memory, index all in memory.
    fn refreshed(&self, source: &WithMeaning, trust_files: bool) -> Result<Snapshot> {
        type Way<'a> = &'a dyn Fn() -> Result<Snapshot, Failure>;
        let first_room = if source.meaning.is_some() { FIRST_BATCH_BYTES_WITH_MODEL } else { FIRST_BATCH_BYTES };
        let pace = Pace::new(self.patience, first_room);
        // If another process holds it all that time, this one adds a batch in memory to what that one has committed.
        let lock = disk::lock(&self.dir, &pace);
        let catch_up = || disk::catch_up(&self.dir, source, pace, false);
        let rebuild = || disk::discard(&self.dir).map_err(Failure::from).and_then(|()| catch_up());
        let overlay = || Snapshot::open(&self.dir)?.overlaid(source, pace);
        let in_memory = || Snapshot::default().overlaid(source, pace);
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
    source: Box<dyn Source + 'a>,
    meaning: Option<Meaning>,
}

impl WithMeaning<'_> {
    /// What each state starts with, so that an index without this model's vectors is not taken for current.
    fn mark(&self) -> String {
        format!("[{}]", self.meaning.as_ref().map_or("", Meaning::model_id))
    }
}

impl Source for WithMeaning<'_> {
    fn state(&self) -> Result<String> {
        Ok(self.mark() + &self.source.state()?)
    }

    fn is_at(&self, state: &str) -> Result<bool> {
        state.strip_prefix(&self.mark()).map_or(Ok(false), |state| self.source.is_at(state))
    }

    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> Result<()> {
        let since = since.and_then(|state| state.strip_prefix(&self.mark()));
        if since.is_none() {
            batch.clear();
        }
        match &self.meaning {
            Some(meaning) => meaning.changes(&*self.source, since, batch)?,
            None => self.source.changes(since, batch)?,
        }
        batch.outcome.state = batch.outcome.state.take().map(|state| self.mark() + &state);
        Ok(())
    }
}

/// The pairs of `texts`, by index and in order, that say the same to the model. Without a model there are none.
pub fn close_pairs(home: &Home, texts: &[&str]) -> Result<Vec<(usize, usize)>> {
    model_folder(home)?.map_or(Ok(Vec::new()), |folder| Meaning::load(&folder)?.close_pairs(texts))
}

pub struct Searcher<'a> {
    index: Index,
    source: WithMeaning<'a>,
    snapshot: Snapshot,
}

impl Searcher<'_> {
    /// The best `limit` documents that are in any of `scopes`, or in any scope at all for `None`.
    pub fn search(&mut self, query: &Query, scopes: Option<&[&str]>, limit: usize) -> Result<Vec<Hit>> {
        self.search_where(query, &Filter { scopes, ..Filter::default() }, limit)
    }

    /// Whether time ran out before all of the source was indexed.
    pub fn is_partial(&self) -> bool {
        self.snapshot.is_partial
    }

    pub fn search_where(&mut self, query: &Query, filter: &Filter, limit: usize) -> Result<Vec<Hit>> {
        let compare = self.source.meaning.as_ref().map(|meaning| meaning.compare(query)).transpose()?;
        let rank = |Snapshot { segments, .. }: &Snapshot| {
            guarded(|| {
                let closeness = compare.as_ref().map(|compare| compare(segments)).transpose()?.unwrap_or_default();
                Ok(ranking::rank(segments, query, &closeness, filter, limit)?)
            })
        };
        if let Ok(hits) = rank(&self.snapshot) {
            return Ok(hits);
        }
        self.snapshot = self.index.refreshed(&self.source, false)?;
        Ok(rank(&self.snapshot)?)
    }
}
