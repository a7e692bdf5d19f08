//! Ranking single facts. One index holds every workspace, and mirrors the Markdown files by their stamps.

use std::cell::RefCell;
use std::fs::Metadata;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::browse::FactRow;
use super::fact::{Fact, Scope, Source, topic_slug};
use super::observation::Observation;
use super::review::Located;
use super::store::topic::Topic;
use super::store::{self, CONFLICTS, GUESSES, INBOX, Store, TOPICS, guesses};
use super::view::Memory;
use crate::index::{self, Batch, Document, Filter, Index, Query, Searcher, Stamped};
use crate::project::Registry;
use crate::secrets;

pub const DEFAULT_LIMIT: usize = 10;
const MIN_ID_DIGITS: usize = 5;

/// A fact that a search found.
#[derive(Debug, Serialize, Deserialize)]
pub struct Found {
    pub id: String,
    pub topic: String,
    pub text: String,
    pub score: f64,
    pub scope: Scope,
    pub workspace: Option<String>,
    pub date: Option<String>,
    pub source: Source,
    /// Its file, from the folder of its scope.
    pub relative: String,
    pub guess: bool,
    /// The host or command that stored it.
    pub host: Option<String>,
    /// Its project: the remote, or else the folder.
    pub origin: Option<String>,
}

/// What the index keeps of a fact: id, topic, text, date, source and host.
type Stored = (String, String, String, Option<String>, Source, Option<String>);
/// Part of each stamp, so that an index with another form of [`Stored`] is filled anew.
const STORED_VERSION: u8 = 3;

/// The files of the store as they were last listed.
pub struct Catalog {
    store: Store,
    index: Index,
    files: RefCell<Vec<Stamped>>,
}

/// Any number of searches, each over the store as it is then.
pub struct Search<'a> {
    catalog: &'a Catalog,
    folders: Option<Vec<String>>,
    registry: Registry,
    searcher: Option<Searcher<'a>>,
}

impl Memory {
    /// The project that a search is made from.
    pub fn project(&self) -> Option<crate::project::Workspace> {
        self.workspace.clone()
    }

    pub fn catalog(&self) -> Catalog {
        Catalog { store: self.store.clone(), index: Index::new(&self.home, "memory"), files: RefCell::default() }
    }

    pub fn searching<'a>(&self, catalog: &'a Catalog, all_workspaces: bool) -> Search<'a> {
        let folders = (!all_workspaces).then(|| self.visible().into_iter().map(|folder| folder.name).collect());
        Search { catalog, folders, registry: Registry::load(&self.home).unwrap_or_default(), searcher: None }
    }

    pub fn search(&self, query: &str, limit: usize, all_workspaces: bool) -> Result<Vec<Found>> {
        ensure!(!query.trim().is_empty(), "the query is empty");
        let by_id = self.find_by_id(query.trim(), all_workspaces)?;
        if by_id.is_empty() { self.searching(&self.catalog(), all_workspaces).find(query, limit) } else { Ok(by_id) }
    }

    /// The facts whose own id starts with `start`. The index holds only their text.
    pub fn find_by_id(&self, start: &str, all_workspaces: bool) -> Result<Vec<Found>> {
        let digits = start.strip_prefix('m').unwrap_or_default();
        if digits.len() < MIN_ID_DIGITS || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Ok(Vec::new());
        }
        let registry = Registry::load(&self.home).unwrap_or_default();
        let found = |it: &Located| {
            let FactRow { id, topic, text, scope, date, source, guess, host, .. } = it.row();
            let text = secrets::mask_prose(&text).into_owned();
            let relative = format!("{TOPICS}/{topic}.md");
            let workspace = it.folder.workspace().map(Into::into);
            let origin = it.folder.workspace().and_then(|id| registry.project(id));
            Found { id, topic, text, score: 1.0, scope, workspace, date, source, relative, guess, host, origin }
        };
        Ok(Located::all_in(&self.reach(all_workspaces)?)?
            .iter()
            .filter(|it| it.fact.id().starts_with(start))
            .map(found)
            .collect())
    }
}

impl Search<'_> {
    /// The index as of the last [`Self::refresh`]. `None` if memory is empty.
    pub fn index(&self) -> Option<&Searcher<'_>> {
        self.searcher.as_ref()
    }

    /// Brings the index up to date with the files.
    pub fn refresh(&mut self) -> Result<()> {
        if self.catalog.relist()? {
            self.searcher = None;
        }
        if self.searcher.is_none() && !self.catalog.files.borrow().is_empty() {
            self.searcher = Some(self.catalog.searcher()?);
        }
        Ok(())
    }

    pub fn find(&mut self, query: &str, limit: usize) -> Result<Vec<Found>> {
        self.refresh()?;
        self.find_where(&Query::new(query), Filter::default(), false, limit)
    }

    /// The facts that pass `filter` in the folders that it covers, or in all others if it is to look `elsewhere`.
    pub fn find_where(
        &mut self,
        query: &Query,
        mut filter: Filter,
        elsewhere: bool,
        limit: usize,
    ) -> Result<Vec<Found>> {
        let Some(searcher) = &mut self.searcher else { return Ok(Vec::new()) };
        if elsewhere {
            filter.excluded.extend(self.folders.iter().flatten().cloned());
        } else {
            filter.required.extend(self.folders.clone());
        }
        let mut found = Vec::new();
        let mut seen = foldhash::HashSet::default();
        for hit in searcher.search(query, &filter, limit)? {
            let (id, topic, text, date, source, host): Stored = serde_json::from_str(&hit.stored)?;
            let (folder, relative) = split_key(&hit.key);
            let workspace = folder.strip_prefix("workspaces/").map(String::from);
            let scope = if workspace.is_some() { Scope::Workspace } else { Scope::Global };
            let guess = relative.starts_with(GUESSES);
            // A repeat may wait in the inbox.
            if seen.insert((workspace.clone(), id.clone())) {
                let score = (hit.score * 1e4).round() / 1e4;
                let relative = relative.into();
                let origin = workspace.as_deref().and_then(|id| self.registry.project(id));
                found.push(Found {
                    id,
                    topic,
                    text,
                    score,
                    scope,
                    workspace,
                    date,
                    source,
                    relative,
                    guess,
                    host,
                    origin,
                });
            }
        }
        Ok(found)
    }
}

impl Catalog {
    /// Stops indexing after `max_wait`, and searches what is there by then.
    pub fn within(self, max_wait: Option<Duration>) -> Self {
        Self { index: self.index.within(max_wait), ..self }
    }

    /// Rids the index's files of what has left the store.
    pub(super) fn purge(&self) -> Result<()> {
        self.relist()?;
        self.index.purge(self)
    }

    /// While this waits for the index, a dream may move listed facts from the inbox to a topic that is not listed.
    fn searcher(&self) -> Result<Searcher<'_>> {
        let was_filed =
            |file: &Stamped| !split_key(&file.key).1.starts_with(TOPICS) && !self.store.root().join(&file.key).exists();
        let searcher = self.index.searcher(self)?;
        if !self.files.borrow().iter().any(was_filed) {
            return Ok(searcher);
        }
        self.relist()?;
        self.searcher()
    }

    /// Returns whether anything changed.
    fn relist(&self) -> Result<bool> {
        let mut files = Vec::new();
        for folder in self.store.folders()? {
            // A dream fills the topics before it empties the inbox, so this order misses nothing.
            for dir in [GUESSES, CONFLICTS, INBOX, TOPICS] {
                for (name, file) in folder.files(dir, ".md")? {
                    if dir == GUESSES && guesses::is_expired(&name) {
                        continue;
                    }
                    let key = [&folder.name, "/", dir, "/", &name].concat();
                    files.extend(file.metadata().ok().map(|metadata| Stamped { key, stamp: stamp(&metadata) }));
                }
            }
        }
        let state = index::fingerprint(&files);
        Ok(index::fingerprint(&self.files.replace(files)) != state)
    }

    fn documents(&self, key: &str) -> Result<Vec<Document>> {
        let (folder, relative) = split_key(key);
        let text = store::read_text(&self.store.root().join(key))?.unwrap_or_default();
        let document = |topic: &str, fact: &Fact| {
            let text = secrets::mask_prose(&fact.text).into_owned();
            let stored =
                serde_json::to_string(&(fact.id(), topic, &text, &fact.date, fact.source, &fact.provenance.host))?;
            let time = fact.date.as_deref().and_then(start_of_day).unwrap_or_default();
            Ok(Document { scopes: vec![folder.into()], text, stored, time, ..Document::default() })
        };
        match relative.strip_prefix("topics/") {
            Some(name) => Topic::parse(&text).facts().map(|(_, fact)| document(store::stem(name), fact)).collect(),
            None => {
                let observation = Observation::parse(&text);
                Ok(vec![document(&topic_slug(&observation.topic), &observation.fact())?])
            }
        }
    }
}

impl index::Source for Catalog {
    fn state(&self) -> Result<String> {
        Ok(index::fingerprint(&self.files.borrow()))
    }

    fn changes(&self, _: Option<&str>, batch: &mut Batch) -> Result<()> {
        batch.mirror(&self.files.borrow(), |file| self.documents(&file.key))
    }
}

/// The Unix time at which a fact's date begins here.
fn start_of_day(date: &str) -> Option<i64> {
    let start = date.parse::<jiff::civil::Date>().ok()?.to_zoned_datetime(jiff::tz::TimeZone::system()).ok()?;
    Some(start.timestamp().as_second())
}

/// The name of the scope's folder, and the path in it.
fn split_key(key: &str) -> (&str, &str) {
    let slashes = usize::from(key.starts_with("workspaces/"));
    key.match_indices('/').nth(slashes).map_or((key, ""), |(at, _)| (&key[..at], &key[at + 1..]))
}

fn stamp(metadata: &Metadata) -> String {
    use std::hash::BuildHasher;
    // An edit can keep the size and put the modification time back, but not the change time.
    #[cfg(unix)]
    let identity = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let identity = metadata.created().ok();
    let hash = foldhash::quality::FixedState::default().hash_one((
        STORED_VERSION,
        metadata.len(),
        metadata.modified().ok(),
        identity,
    ));
    format!("{hash:x}")
}
