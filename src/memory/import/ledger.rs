//! What earlier imports brought over, so that another does not bring back what was forgotten or deleted since.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::base::{At, Error, Result};
use crate::memory::store::{self, Lock, Store};

const VERSION: u32 = 1;

/// Hashes of the imported facts. It holds no word of a forgotten one.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ledger {
    version: u32,
    seen: BTreeSet<String>,
}

impl Ledger {
    pub fn load(store: &Store) -> Result<Self> {
        let path = path(store);
        let Some(json) = store::read_text(&path)? else { return Ok(Self { version: VERSION, seen: BTreeSet::new() }) };
        match serde_json::from_str::<Self>(&json) {
            Ok(ledger) if ledger.version == VERSION => Ok(ledger),
            Ok(ledger) => Err(Error::damaged(&path, format!("its version is {}", ledger.version))),
            Err(err) => Err(Error::damaged(&path, err)),
        }
    }

    pub fn save(&self, lock: &Lock, store: &Store) -> Result<()> {
        let path = path(store);
        store::write_text(lock, &path, &serde_json::to_string(self).map_err(Into::into).at(&path)?)
    }

    /// `source` names the scope in jiyi's store, and so holds when ctxkit's own folder is moved.
    pub fn has(&self, source: &str, text: &str) -> bool {
        self.seen.contains(&hash(source, text))
    }

    pub fn insert(&mut self, source: &str, text: &str) {
        self.seen.insert(hash(source, text));
    }
}

fn hash(source: &str, text: &str) -> String {
    hex::encode(&Sha256::digest([source, "\0", text].concat())[..8])
}

fn path(store: &Store) -> PathBuf {
    store.root().join("imported.json")
}
