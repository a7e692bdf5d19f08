//! Turns that wait for a model. Each is on disk before the call, so one that fails or is killed is tried again.

use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::base::{At, Error, Result, files};
use crate::memory::extract::{Candidate, MAX_NOTES};
use crate::memory::observation::unique_stem;
use crate::memory::provenance;
use crate::memory::store::activity::TurnId;
use crate::memory::store::{self, Store};

const VERSION: u32 = 1;
const PATIENCE: SignedDuration = SignedDuration::from_mins(10);
pub const MAX_DAYS: i64 = 14;

#[derive(Debug, Serialize, Deserialize)]
pub struct Queued {
    #[serde(skip)]
    pub name: String,
    version: u32,
    pub created: Timestamp,
    pub workspace: Option<String>,
    pub turn: Option<TurnId>,
    pub failures: u32,
    /// Version 0.1.0 noted neither.
    pub host: Option<String>,
    pub order: Option<u64>,
    #[serde(flatten)]
    pub candidate: Candidate,
}

impl Queued {
    pub fn new(store: &Store, candidate: Candidate, workspace: Option<&str>, host: &str, turn: Option<TurnId>) -> Self {
        Self {
            name: format!("{}.json", unique_stem()),
            version: VERSION,
            created: Timestamp::now(),
            workspace: workspace.map(Into::into),
            turn,
            failures: 0,
            host: Some(host.into()),
            order: Some(provenance::next_order(store, MAX_NOTES)),
            candidate,
        }
    }

    /// `None` if another process has dealt with it.
    pub fn load(store: &Store, name: &str) -> Result<Option<Self>> {
        let path = path(store, name);
        let Some(json) = std::fs::read(&path).if_present(&path)? else { return Ok(None) };
        match serde_json::from_slice::<Self>(&json) {
            Ok(queued) if queued.version == VERSION => Ok(Some(Self { name: name.into(), ..queued })),
            Ok(queued) => Err(Error::damaged(&path, format!("its version is {}", queued.version))),
            Err(err) => Err(Error::damaged(&path, err)),
        }
    }

    pub fn save(&self, store: &Store) -> Result<()> {
        let path = path(store, &self.name);
        serde_json::to_vec(self).map_err(Into::into).and_then(|json| files::replace_file(&path, &json)).at(&path)
    }

    pub fn remove(&self, store: &Store) -> Result<()> {
        let path = path(store, &self.name);
        std::fs::remove_file(&path).if_present(&path).map(drop)
    }

    /// Whether it failed, or whoever queued it must have gone.
    pub fn is_stalled(&self) -> bool {
        self.failures > 0 || Timestamp::now().duration_since(self.created).abs() > PATIENCE
    }

    /// Whether it has waited for a model too long to keep the text of a conversation on disk.
    pub fn is_expired(&self) -> bool {
        Timestamp::now().duration_since(self.created) > SignedDuration::from_hours(MAX_DAYS * 24)
    }
}

/// Oldest first.
pub fn names(store: &Store) -> Result<Vec<String>> {
    Ok(store::files(&path(store, ""), ".json")?.into_iter().map(|(name, _)| name).collect())
}

fn path(store: &Store, name: &str) -> PathBuf {
    store.root().join("queue").join(name)
}
