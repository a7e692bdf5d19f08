//! Changes to several files as one: the journal is written first, and one that is found later is rolled back.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::undo::{self, Settled};
use super::{ARCHIVE, CONFLICTS, Folder, INBOX, Lock, Pending, TOPICS, index_file};
use crate::base::{At, Error, Result, files};
use crate::memory::observation::unique_stem;
use crate::memory::store;

const UNFINISHED: &str = ".dream-transaction.json";
const VERSION: u32 = 1;
/// How many dreams of a scope can be undone.
const KEPT: usize = 20;

/// The files that one change touches, before and after it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Journal {
    version: u32,
    id: String,
    /// The topics that change, as they were.
    pub before: Vec<Named<Option<String>>>,
    /// The same, as they will be. The old plugin's journals lack this.
    #[serde(default)]
    pub after: Vec<Named<Option<String>>>,
    /// The observations that go to the archive.
    pub inbox: Vec<Named<String>>,
    #[serde(default)]
    pub conflicts: Vec<Named<String>>,
}

/// A file's name and text.
#[derive(Debug, Serialize, Deserialize)]
pub struct Named<T> {
    pub name: String,
    pub text: T,
}

impl Journal {
    pub fn archiving(filed: Vec<Pending>) -> Self {
        let of = |dir| {
            let files = filed.iter().filter(|pending| pending.dir == dir);
            files.map(|pending| Named { name: pending.name.clone(), text: pending.file.clone() }).collect()
        };
        Self {
            version: VERSION,
            id: unique_stem(),
            before: Vec::new(),
            after: Vec::new(),
            inbox: of(INBOX),
            conflicts: of(CONFLICTS),
        }
    }

    /// Starts with the time of the change, so it sorts with the names of observations.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// `None` is a topic that does not exist.
    pub fn change(&mut self, name: String, before: Option<String>, after: Option<String>) {
        self.before.push(Named { name: name.clone(), text: before });
        self.after.push(Named { name, text: after });
    }

    /// Makes the changes. One that filed observations is a dream, and its journal is kept so that it can be undone.
    pub fn commit(&self, lock: &Lock, folder: &Folder) -> Result<()> {
        let is_dream = self.observations().next().is_some();
        if self.after.is_empty() && !is_dream {
            return Ok(());
        }
        let path = folder.path.join(UNFINISHED);
        self.save(&path)?;
        if let Err(err) = self.apply(lock, folder) {
            // If this fails too, the journal stays for the next writer.
            let _ = recover(lock, folder);
            return Err(err);
        }
        if is_dream {
            let archived = folder.file(ARCHIVE, &format!("transaction-{}.json", self.id));
            fs::rename(&path, archived).at(&path)?;
            for old in undoable(folder)?.iter().rev().skip(KEPT) {
                store::remove_file(lock, old)?;
            }
        } else {
            store::remove_file(lock, &path)?;
        }
        // A journal that came back after a power cut would undo what was acknowledged.
        #[cfg(unix)]
        fs::File::open(&folder.path).and_then(|dir| dir.sync_all()).at(&folder.path)?;
        Ok(())
    }

    pub fn load(path: &Path) -> Result<Option<Self>> {
        let Some(bytes) = fs::read(path).if_present(path)? else { return Ok(None) };
        let journal: Self = serde_json::from_slice(&bytes).map_err(|err| Error::damaged(path, err))?;
        let is_plain =
            |name: &str| name.ends_with(".md") && !name.starts_with('.') && !name.contains(['/', '\\', '\0']);
        let topics = journal.before.iter().chain(&journal.after).map(|topic| &topic.name);
        if let Some(name) = topics.chain(journal.observations().map(|(_, it)| &it.name)).find(|name| !is_plain(name)) {
            return Err(Error::damaged(path, format!("{name:?} is no name of a Markdown file")));
        }
        if journal.version != VERSION {
            return Err(Error::damaged(path, format!("its version is {}, not {VERSION}", journal.version)));
        }
        Ok(Some(journal))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        serde_json::to_vec(self).map_err(Into::into).and_then(|json| files::replace_file(path, &json)).at(path)
    }

    pub fn observations(&self) -> impl Iterator<Item = (&'static str, &Named<String>)> {
        self.inbox.iter().map(|file| (INBOX, file)).chain(self.conflicts.iter().map(|file| (CONFLICTS, file)))
    }

    fn apply(&self, lock: &Lock, folder: &Folder) -> Result<()> {
        for (before, topic) in self.before.iter().zip(&self.after) {
            if before.text == topic.text {
                continue;
            }
            put(lock, &folder.file(TOPICS, &topic.name), topic.text.as_deref())?;
        }
        for (dir, file) in self.observations() {
            let from = folder.file(dir, &file.name);
            let archive = folder.path.join(ARCHIVE);
            let to = archive.join(archived_name(&file.name, &file.text));
            files::in_private_dir(&archive, || fs::rename(&from, &to)).at(&from)?;
        }
        index_file::write(lock, folder)
    }

    fn roll_back(&self, lock: &Lock, folder: &Folder) -> Result<()> {
        // The inbox first: if this is cut short too, a reader that cannot write still finds each fact somewhere.
        for (dir, file) in self.observations() {
            let path = folder.file(dir, &file.name);
            if !path.exists() {
                store::write_text(lock, &path, &file.text)?;
            }
            store::remove_file(lock, &folder.file(ARCHIVE, &archived_name(&file.name, &file.text)))?;
        }
        for before in &self.before {
            let path = folder.file(TOPICS, &before.name);
            let now = store::read_for_writing(&path)?;
            if now != before.text {
                let after = self.after.iter().find(|after| after.name == before.name).map_or(&now, |after| &after.text);
                let restored = undo::without_the_dream(
                    before.text.as_deref(),
                    after.as_deref(),
                    now.as_deref(),
                    &Settled::default(),
                );
                put(lock, &path, restored.as_deref())?;
            }
        }
        index_file::write(lock, folder)
    }
}

fn put(lock: &Lock, path: &Path, text: Option<&str>) -> Result<()> {
    match text {
        Some(text) => store::write_text(lock, path, text),
        None => store::remove_file(lock, path),
    }
}

pub fn archived_name(name: &str, text: &str) -> String {
    format!("{}-{name}", hex::encode(Sha256::digest(text)))
}

pub fn unfinished_path(folder: &Folder) -> PathBuf {
    folder.path.join(UNFINISHED)
}

/// Rolls back what a killed process left half done.
pub fn recover(lock: &Lock, folder: &Folder) -> Result<()> {
    let path = unfinished_path(folder);
    let Some(journal) = Journal::load(&path)? else { return Ok(()) };
    journal.roll_back(lock, folder)?;
    store::remove_file(lock, &path)
}

/// The journals of past dreams, oldest first. The old plugin's have random names, and no order.
pub fn undoable(folder: &Folder) -> Result<Vec<PathBuf>> {
    let is_dated = |name: &str| name.strip_prefix("transaction-").is_some_and(|id| id.find('-') == Some(4));
    Ok(folder.files(ARCHIVE, ".json")?.iter().filter(|(name, _)| is_dated(name)).map(|(_, file)| file.path()).collect())
}
