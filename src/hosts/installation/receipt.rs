//! What an install found, so that an uninstall can give back the same bytes.
//!
//! Taking ctxkit's entries out of a file cannot tell whether the file was missing, empty or on one line before. Where
//! that would make a difference, the receipt keeps the original. It is used only if nothing else has changed since.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Change;
use crate::base::home::Home;
use crate::base::{At, files};
use crate::hosts::Adapter;

const FOLDER: &str = "installs";

/// The record of the installs in one host.
pub struct Receipt<'a> {
    home: &'a Home,
    adapter: &'a dyn Adapter,
    found: Found,
}

#[derive(Default, Serialize, Deserialize)]
struct Found {
    missing_folders: BTreeSet<PathBuf>,
    originals: BTreeMap<PathBuf, Original>,
}

#[derive(Serialize, Deserialize)]
struct Original {
    /// `None` if there was no such file.
    text: Option<String>,
    /// The hash of what is left when ctxkit's entries are taken out. `None` if that is nothing.
    hash_without_ctxkit: Option<String>,
}

impl<'a> Receipt<'a> {
    /// A missing or damaged receipt is an empty one: an uninstall works without it.
    pub fn open(home: &'a Home, adapter: &'a dyn Adapter) -> Self {
        let mut receipt = Self { home, adapter, found: Found::default() };
        if let Ok(json) = fs::read(receipt.path()) {
            receipt.found = serde_json::from_slice(&json).unwrap_or_default();
        }
        receipt
    }

    /// The same changes, except that one which takes ctxkit out of a file gives back the original.
    pub fn with_originals(&self, changes: Vec<Change>) -> Vec<Change> {
        let restore = |change: Change| match self.found.originals.get(change.path()) {
            Some(original) if original.hash_without_ctxkit == hash_after(&change) => match original.text.clone() {
                Some(text) => Change::Write { path: change.path().into(), text },
                None => Change::Remove(change.path().into()),
            },
            _ => change,
        };
        changes.into_iter().map(restore).collect()
    }

    /// Makes the changes of an install, and notes what they replace.
    pub fn install(&mut self, changes: &[Change]) -> Result<()> {
        // After an earlier install, the original is what an uninstall would leave.
        let removals = self.with_originals(self.removals());
        let mut before = BTreeMap::new();
        for path in changes.iter().map(Change::path) {
            let text = match removals.iter().find(|removal| removal.path() == path) {
                Some(removal) => removal.text().map(String::from),
                None => fs::read_to_string(path).ok(),
            };
            before.insert(path, text);
            let missing = path.ancestors().skip(1).take_while(|folder| !folder.exists());
            self.found.missing_folders.extend(missing.map(PathBuf::from));
        }
        changes.iter().try_for_each(Change::apply)?;
        for removal in self.removals() {
            let path = removal.path();
            let Some(text) = before.remove(path) else { continue };
            let was_dangling_link = text.is_none() && path.is_symlink();
            if text.as_deref() == removal.text() || was_dangling_link {
                self.found.originals.remove(path);
            } else {
                self.found.originals.insert(path.into(), Original { text, hash_without_ctxkit: hash_after(&removal) });
            }
        }
        Ok(())
    }

    pub fn save(&self) -> Result<()> {
        Ok(files::replace_file(&self.path(), &serde_json::to_vec(&self.found)?).at(&self.path())?)
    }

    /// Makes the changes of an uninstall. With the last of them go the receipt and the empty folders that installs made.
    pub fn uninstall(self, changes: &[Change]) -> Result<()> {
        changes.iter().try_for_each(Change::apply)?;
        if self.removals().is_empty() && fs::remove_file(self.path()).is_ok() {
            let own = [self.home.join(FOLDER), self.home.path().into()];
            for folder in self.found.missing_folders.iter().rev().chain(&own) {
                // This fails, rightly, while the folder holds anything.
                let _ = fs::remove_dir(folder);
            }
        }
        Ok(())
    }

    /// What a whole uninstall would change now.
    fn removals(&self) -> Vec<Change> {
        self.adapter.uninstall(None).map(|setup| setup.changes).unwrap_or_default()
    }

    fn path(&self) -> PathBuf {
        self.home.join(FOLDER).join(format!("{}.json", self.adapter.host().name))
    }
}

fn hash_after(change: &Change) -> Option<String> {
    change.text().map(|text| hex::encode(Sha256::digest(text)))
}
