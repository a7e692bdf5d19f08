//! Turns that wait for a model. Each is on disk before the call, so one that fails or is killed is tried again.

use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::base::{At, Error, Result, files};
use crate::memory::extract::{Candidate, MAX_FOUND};
use crate::memory::in_host::notice::Listener;
use crate::memory::observation::unique_stem;
use crate::memory::provenance;
use crate::memory::store::activity::TurnId;
use crate::memory::store::{self, Store};
use crate::memory::view::Memory;

const VERSION: u32 = 1;
const ABANDONED_AFTER: SignedDuration = SignedDuration::from_mins(10);
const SHOWN_CHARS: usize = 200;
pub const MAX_DAYS: i64 = 14;

/// A turn in the queue.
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offered: Option<Offered>,
    #[serde(flatten)]
    pub candidate: Candidate,
}

/// Which session last sent a turn to its host's model, and when.
#[derive(Debug, Serialize, Deserialize)]
pub struct Offered {
    pub session: String,
    pub at: Timestamp,
}

/// A queued turn as its user is shown it.
#[derive(Debug, Serialize)]
pub struct WaitingTurn {
    pub id: String,
    pub created: Timestamp,
    pub host: Option<String>,
    /// The start of what the user said.
    pub text: String,
    pub failures: u32,
}

impl Memory {
    /// This workspace's turns that wait for a model, and those of no workspace, oldest first.
    pub fn waiting_turns(&self) -> Result<Vec<WaitingTurn>> {
        let mut turns = Vec::new();
        for Queued { name, created, workspace, host, failures, candidate, .. } in readable(&self.store)? {
            if workspace.is_none() || workspace.as_deref() == self.workspace_id() {
                let text = candidate.said.chars().take(SHOWN_CHARS).collect();
                turns.push(WaitingTurn { id: name, created, host, text, failures });
            }
        }
        Ok(turns)
    }

    pub fn drop_waiting_turn(&self, id: &str) -> Result<()> {
        let turn = readable(&self.store)?.into_iter().find(|turn| turn.name == id);
        turn.ok_or_else(|| Error::not_found("that turn no longer waits"))?.remove(&self.store)
    }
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
            order: Some(provenance::next_order(store, MAX_FOUND)),
            offered: None,
            candidate,
        }
    }

    /// The session in which it was said, if it came from a host.
    pub fn listener(&self) -> Option<Listener> {
        Some(Listener { host: self.host.clone().unwrap_or_default(), session: self.turn.as_ref()?.session.clone() })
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

    /// Saves a change, unless another process has dealt with the turn meanwhile.
    pub fn save_if_queued(&self, store: &Store) -> Result<()> {
        if path(store, &self.name).exists() { self.save(store) } else { Ok(()) }
    }

    pub fn remove(&self, store: &Store) -> Result<()> {
        let path = path(store, &self.name);
        std::fs::remove_file(&path).if_present(&path).map(drop)
    }

    /// Whether it failed, or whoever queued it must have gone.
    pub fn is_abandoned(&self) -> bool {
        self.failures > 0 || Timestamp::now().duration_since(self.created).abs() > ABANDONED_AFTER
    }

    /// Whether it has waited for a model too long to keep the text of a conversation on disk.
    pub fn is_expired(&self) -> bool {
        Timestamp::now().duration_since(self.created) > SignedDuration::from_hours(MAX_DAYS * 24)
    }
}

/// The queued turns, oldest first, without any damaged ones. A dream and `ctxkit doctor` report those.
pub fn readable(store: &Store) -> Result<Vec<Queued>> {
    Ok(names(store)?.iter().filter_map(|name| Queued::load(store, name).ok()?).collect())
}

/// The names of the queued turns, oldest first.
pub fn names(store: &Store) -> Result<Vec<String>> {
    Ok(store::files(&path(store, ""), ".json")?.into_iter().map(|(name, _)| name).collect())
}

fn path(store: &Store, name: &str) -> PathBuf {
    store.root().join("queue").join(name)
}
