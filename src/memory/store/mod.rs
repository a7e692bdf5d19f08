//! The folders of the store, and reading them. A reader creates nothing.

pub mod activity;
pub mod draft;
pub mod erase;
pub mod guesses;
pub mod index_file;
pub mod journal;
pub mod set_aside;
pub mod topic;
pub mod transfer;
pub mod undo;

use std::fs::{self, DirEntry, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::topic::Topic;
use super::fact::{Fact, Scope, topic_slug};
use super::observation::{Observation, unique_stem};
pub use crate::base::Lock;
use crate::base::home::Home;
use crate::base::{At, Error, Result, files};

pub const TOPICS: &str = "topics";
pub const INBOX: &str = "observations/_inbox";
pub const CONFLICTS: &str = "observations/_conflicts";
pub const GUESSES: &str = "observations/_guesses";
pub const SET_ASIDE: &str = "observations/_set-aside";
pub const ARCHIVE: &str = "archive";
pub const INDEX_FILE: &str = "MEMORY.md";
pub const SIMILAR_FILE: &str = "twins.json";
pub const LEARNED_FILE: &str = "learned.json";
const MAX_FILE_MIB: u64 = 64;
/// How long a command waits for the lock. A large batch can hold it for a while.
const MAX_COMMAND_WAIT: Duration = Duration::from_secs(120);
/// How long a host's hook or a reader waits for it.
const MAX_HOOK_WAIT: Duration = Duration::from_millis(300);

/// The root folder of memory.
#[derive(Clone, Debug)]
pub struct Store {
    root: PathBuf,
    max_wait: Duration,
}

impl Store {
    pub fn of(home: &Home) -> Self {
        Self::at(home.join("memory"))
    }

    pub fn at(root: PathBuf) -> Self {
        Self { root, max_wait: MAX_COMMAND_WAIT }
    }

    /// The same store, for a caller that would rather leave its work for later than wait for the lock.
    pub fn without_waiting(&self) -> Self {
        Self { root: self.root.clone(), max_wait: MAX_HOOK_WAIT }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn lock(&self) -> Result<Lock> {
        self.lock_file(".lock")
    }

    pub fn lock_file(&self, name: &str) -> Result<Lock> {
        Lock::exclusive(&self.root.join(name), self.max_wait)
    }

    /// The folder of a workspace, or the global one. It need not exist.
    pub fn folder(&self, workspace: Option<&str>) -> Folder {
        let name = workspace.map_or_else(|| "global".into(), |id| format!("workspaces/{id}"));
        Folder { path: self.root.join(&name), name }
    }

    /// The folder of `workspace`, if there is one, then the global folder.
    pub fn own_and_global(&self, workspace: Option<&str>) -> Vec<Folder> {
        workspace.map(Some).into_iter().chain([None]).map(|id| self.folder(id)).collect()
    }

    /// The global folder, then each workspace's.
    pub fn folders(&self) -> Result<Vec<Folder>> {
        let mut ids: Vec<_> = entries(&self.root.join("workspaces"), fs::FileType::is_dir)?.map(|(id, _)| id).collect();
        ids.sort();
        Ok([self.folder(None)].into_iter().chain(ids.iter().map(|id| self.folder(Some(id)))).collect())
    }
}

/// The memory of one scope.
#[derive(Clone, Debug, PartialEq)]
pub struct Folder {
    /// `global` or `workspaces/<id>`.
    pub name: String,
    pub path: PathBuf,
}

/// An observation that is not yet in a topic.
#[derive(Clone, Debug)]
pub struct Pending {
    /// [`INBOX`], or a folder beside it.
    pub dir: &'static str,
    pub name: String,
    pub file: String,
    pub observation: Observation,
}

impl Folder {
    pub fn workspace(&self) -> Option<&str> {
        self.name.strip_prefix("workspaces/")
    }

    pub fn scope(&self) -> Scope {
        self.workspace().map_or(Scope::Global, |_| Scope::Workspace)
    }

    pub fn file(&self, dir: &str, name: &str) -> PathBuf {
        self.path.join(dir).join(name)
    }

    /// The regular files of `dir` that end in `extension`, by name.
    pub fn files(&self, dir: &str, extension: &str) -> Result<Vec<(String, DirEntry)>> {
        files(&self.path.join(dir), extension)
    }

    /// The Markdown files of `dir`, by name, with their text.
    pub fn texts(&self, dir: &str) -> Result<Vec<(String, String)>> {
        let mut texts = Vec::new();
        for (name, entry) in self.files(dir, ".md")? {
            texts.extend(read_text(&entry.path())?.map(|text| (name, text)));
        }
        Ok(texts)
    }

    /// The topics, by file stem.
    pub fn topics(&self) -> Result<Vec<(String, Topic)>> {
        Ok(self.texts(TOPICS)?.into_iter().map(|(name, text)| (stem(&name).into(), Topic::parse(&text))).collect())
    }

    /// What waits in the inbox, or was parked as a conflict by the old plugin, oldest first.
    pub fn pending(&self) -> Result<Vec<Pending>> {
        self.observations(&[CONFLICTS, INBOX])
    }

    /// Writes a new file in `dir`, and returns its name. That is unique, so no lock is needed.
    pub fn put(&self, dir: &str, observation: &Observation) -> Result<String> {
        let name = format!("{}.md", unique_stem());
        let path = self.file(dir, &name);
        files::replace_file(&path, observation.render().as_bytes()).at(&path).map(|()| name)
    }

    /// Those in `dirs`, oldest first.
    pub fn observations(&self, dirs: &[&'static str]) -> Result<Vec<Pending>> {
        let mut pending = Vec::new();
        for &dir in dirs {
            for (name, file) in self.texts(dir)? {
                pending.push(Pending { dir, name, observation: Observation::parse(&file), file });
            }
        }
        pending.sort_by_key(|pending| pending.observation.recency());
        Ok(pending)
    }

    /// Every live fact with its topic: those in topics, then the pending ones that add something.
    pub fn facts(&self) -> Result<Vec<(String, Fact)>> {
        // A dream fills the topics before it empties the inbox, so this order misses nothing.
        let mut pending = self.pending()?;
        let mut facts = Vec::new();
        for (stem, topic) in self.topics()? {
            facts.extend(topic.facts().map(|(_, fact)| (stem.clone(), fact.clone())));
        }
        if !pending.is_empty() {
            let mut known: foldhash::HashSet<String> = facts.iter().map(|(_, fact)| fact.text.clone()).collect();
            pending.retain(|Pending { observation, .. }| {
                let is_filed = observation.texts_when_filed().iter().any(|text| known.contains(text));
                !observation.text.is_empty() && !is_filed && known.insert(observation.text.clone())
            });
        }
        facts.extend(pending.iter().map(|it| (topic_slug(&it.observation.topic), it.observation.fact())));
        Ok(facts)
    }
}

pub fn stem(name: &str) -> &str {
    name.strip_suffix(".md").unwrap_or(name)
}

/// The regular files of `dir` that end in `extension`, by name. Links and dot files are passed over.
pub fn files(dir: &Path, extension: &str) -> Result<Vec<(String, DirEntry)>> {
    let mut files: Vec<_> =
        entries(dir, fs::FileType::is_file)?.filter(|(name, _)| name.ends_with(extension)).collect();
    files.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    Ok(files)
}

fn entries(dir: &Path, wanted: fn(&fs::FileType) -> bool) -> Result<impl Iterator<Item = (String, DirEntry)> + use<>> {
    let entries = fs::read_dir(dir).and_then(Iterator::collect::<std::io::Result<Vec<_>>>).if_present(dir)?;
    let entries = entries.into_iter().flatten().filter(move |entry| entry.file_type().is_ok_and(|kind| wanted(&kind)));
    let named = entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry)));
    Ok(named.filter(|(name, _)| !name.starts_with('.')))
}

/// A file's text, in whichever Unicode form an editor saved it.
pub fn read_text(path: &Path) -> Result<Option<String>> {
    Ok(decode(path)?.map(|(text, _)| text))
}

/// The text of a file that is about to be replaced. It must have lost nothing in the reading.
pub fn read_for_writing(path: &Path) -> Result<Option<String>> {
    if path.is_symlink() {
        return Err(Error::damaged(path, "it is a link"));
    }
    match decode(path)? {
        Some((_, true)) => Err(Error::damaged(path, "it is not UTF-8")),
        read => Ok(read.map(|(text, _)| text)),
    }
}

fn decode(path: &Path) -> Result<Option<(String, bool)>> {
    let Some(mut file) = File::open(path).if_present(path)? else { return Ok(None) };
    if file.metadata().at(path)?.len() > MAX_FILE_MIB << 20 {
        return Err(Error::damaged(path, format!("it is over the limit of {MAX_FILE_MIB} MiB")));
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).at(path)?;
    let (text, _, lossy) = encoding_rs::UTF_8.decode(&bytes);
    Ok(Some((text.into_owned(), lossy)))
}

pub fn write_text(_: &Lock, path: &Path, text: &str) -> Result<()> {
    if text.len() as u64 > MAX_FILE_MIB << 20 {
        let path = path.display();
        return Err(Error::invalid(format!("{path} would pass {MAX_FILE_MIB} MiB\nhint: use more topics")));
    }
    files::replace_file(path, text.as_bytes()).at(path)
}

pub fn remove_file(_: &Lock, path: &Path) -> Result<()> {
    fs::remove_file(path).if_present(path).map(drop)
}
