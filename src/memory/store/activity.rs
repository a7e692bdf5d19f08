//! What memory last did, for status displays. It holds no fact, and losing it costs nothing.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Store;
use crate::base::files;

const FILE: &str = "activity.json";
const KEPT_SESSIONS: usize = 200;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Activity {
    pub last_dream: Option<Value>,
    captures: BTreeMap<String, Event>,
    injections: BTreeMap<String, Event>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Event {
    pub status: String,
    pub session_id: String,
    pub turn: u64,
    /// Facts saved or injected.
    pub count: usize,
    pub at: Timestamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub workspace: Option<String>,
}

/// A turn of a host's session.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TurnId {
    pub session: String,
    pub turn: u64,
}

impl TurnId {
    pub fn event(&self, workspace: Option<&str>, status: &str, count: usize, error: Option<String>) -> Event {
        let (status, session_id) = (status.into(), self.session.clone());
        Event {
            status,
            session_id,
            turn: self.turn,
            count,
            at: Timestamp::now(),
            error,
            workspace: workspace.map(Into::into),
        }
    }
}

impl Activity {
    pub fn load(store: &Store) -> Self {
        let json = std::fs::read(store.root().join(FILE)).unwrap_or_default();
        serde_json::from_slice(&json).unwrap_or_default()
    }

    pub fn update(store: &Store, change: impl FnOnce(&mut Self)) {
        let Ok(_lock) = store.without_waiting().lock_file(".activity.lock") else { return };
        let mut activity = Self::load(store);
        change(&mut activity);
        if let Ok(json) = serde_json::to_vec(&activity) {
            let _ = files::replace_file(&store.root().join(FILE), &json);
        }
    }

    pub fn note_capture(&mut self, event: Event) {
        note(&mut self.captures, event);
    }

    pub fn note_injection(&mut self, event: Event) {
        note(&mut self.injections, event);
    }

    /// That of `session`, or the latest in `workspace`.
    pub fn last_capture(&self, session: Option<&str>, workspace: Option<&str>) -> Option<&Event> {
        last(&self.captures, session, workspace)
    }

    pub fn last_injection(&self, session: Option<&str>, workspace: Option<&str>) -> Option<&Event> {
        last(&self.injections, session, workspace)
    }
}

fn note(events: &mut BTreeMap<String, Event>, event: Event) {
    if events.get(&event.session_id).is_none_or(|known| known.turn <= event.turn) {
        events.insert(event.session_id.clone(), event);
    }
    if events.len() > KEPT_SESSIONS {
        let oldest = events.values().map(|event| event.at).min();
        events.retain(|_, event| Some(event.at) != oldest);
    }
}

fn last<'a>(events: &'a BTreeMap<String, Event>, session: Option<&str>, workspace: Option<&str>) -> Option<&'a Event> {
    let is_here =
        |event: &&Event| workspace.is_none() || event.workspace.is_none() || event.workspace.as_deref() == workspace;
    session.map_or_else(|| events.values().filter(is_here).max_by_key(|event| event.at), |session| events.get(session))
}
