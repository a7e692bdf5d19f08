//! What memory last did, for status displays. It holds no fact, and losing it costs nothing.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Store;
use crate::base::files;

const FILE: &str = "activity.json";
const KEPT_SESSIONS: usize = 200;

/// The last dream and model call, and each session's last capture and injection.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Activity {
    pub last_dream: Option<Value>,
    /// Why the last call of a model failed. `None` once one has worked.
    pub model_failure: Option<String>,
    captures: BTreeMap<String, Action>,
    injections: BTreeMap<String, Action>,
}

/// One capture or injection.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Action {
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
    pub fn action(&self, workspace: Option<&str>, status: &str, count: usize, error: Option<String>) -> Action {
        Action {
            status: status.into(),
            session_id: self.session.clone(),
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

    pub fn note_capture(&mut self, action: Action) {
        note(&mut self.captures, action);
    }

    pub fn note_injection(&mut self, action: Action) {
        note(&mut self.injections, action);
    }

    /// That of `session`, or the latest in `workspace`.
    pub fn last_capture(&self, session: Option<&str>, workspace: Option<&str>) -> Option<&Action> {
        last(&self.captures, session, workspace)
    }

    pub fn last_injection(&self, session: Option<&str>, workspace: Option<&str>) -> Option<&Action> {
        last(&self.injections, session, workspace)
    }
}

fn note(actions: &mut BTreeMap<String, Action>, action: Action) {
    if actions.get(&action.session_id).is_none_or(|known| known.turn <= action.turn) {
        actions.insert(action.session_id.clone(), action);
    }
    if actions.len() > KEPT_SESSIONS {
        let oldest = actions.values().map(|action| action.at).min();
        actions.retain(|_, action| Some(action.at) != oldest);
    }
}

fn last<'a>(
    actions: &'a BTreeMap<String, Action>,
    session: Option<&str>,
    workspace: Option<&str>,
) -> Option<&'a Action> {
    let is_here = |action: &&Action| {
        workspace.is_none() || action.workspace.is_none() || action.workspace.as_deref() == workspace
    };
    session
        .map_or_else(|| actions.values().filter(is_here).max_by_key(|action| action.at), |session| actions.get(session))
}
