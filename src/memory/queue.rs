//! Turns that wait for a model. Each is on disk before the call, so one that fails or is killed is tried again.

use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::activity::TurnId;
use super::error::{At, MemoryError, Result};
use super::extract::Candidate;
use super::observation::unique_stem;
use super::store::{self, Store};
use crate::home;

const VERSION: u32 = 1;
const MAX_FAILURES: u32 = 5;
const PATIENCE: SignedDuration = SignedDuration::from_mins(10);
const MAX_AGE: SignedDuration = SignedDuration::from_hours(14 * 24);

#[derive(Debug, Serialize, Deserialize)]
pub struct Queued {
    #[serde(skip)]
    pub name: String,
    version: u32,
    pub created: Timestamp,
    pub workspace: Option<String>,
    pub turn: Option<TurnId>,
    pub failures: u32,
    #[serde(flatten)]
    pub candidate: Candidate,
}

impl Queued {
    pub fn new(candidate: Candidate, workspace: Option<String>, turn: Option<TurnId>) -> Self {
        let name = format!("{}.json", unique_stem());
        Self { name, version: VERSION, created: Timestamp::now(), workspace, turn, failures: 0, candidate }
    }

    /// `None` if another process has dealt with it.
    pub fn load(store: &Store, name: &str) -> Result<Option<Self>> {
        let path = path(store, name);
        let Some(json) = std::fs::read(&path).if_present(&path)? else { return Ok(None) };
        match serde_json::from_slice::<Self>(&json) {
            Ok(queued) if queued.version == VERSION => Ok(Some(Self { name: name.into(), ..queued })),
            Ok(queued) => Err(MemoryError::damaged(&path, format!("its version is {}", queued.version))),
            Err(err) => Err(MemoryError::damaged(&path, err)),
        }
    }

    pub fn save(&self, store: &Store) -> Result<()> {
        let path = path(store, &self.name);
        serde_json::to_vec(self).map_err(Into::into).and_then(|json| home::replace_file(&path, &json)).at(&path)
    }

    pub fn remove(&self, store: &Store) -> Result<()> {
        let path = path(store, &self.name);
        std::fs::remove_file(&path).if_present(&path).map(drop)
    }

    /// Whether it failed, or whoever queued it must have gone.
    pub fn is_stalled(&self) -> bool {
        self.failures > 0 || Timestamp::now().duration_since(self.created) > PATIENCE
    }

    pub fn is_hopeless(&self) -> bool {
        self.failures > MAX_FAILURES || Timestamp::now().duration_since(self.created) > MAX_AGE
    }
}

/// Oldest first.
pub fn names(store: &Store) -> Result<Vec<String>> {
    Ok(store::files(&path(store, ""), ".json")?.into_iter().map(|(name, _)| name).collect())
}

fn path(store: &Store, name: &str) -> PathBuf {
    store.root().join("queue").join(name)
}
