//! How far each conversation has been read, so that a run can be stopped and the next reads only what is new.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::{At, Error, Result, files};
use crate::memory::store::{self, Folder, LEARNED_FILE};
use crate::session::SessionId;

/// The first unread line of each conversation.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    by_model: BTreeMap<SessionId, u64>,
    /// Kept apart, since a model finds much that the rules missed.
    by_rules: BTreeMap<SessionId, u64>,
    #[serde(skip)]
    has_model: bool,
}

impl Marks {
    pub fn load(folder: &Folder, has_model: bool) -> Result<Self> {
        let path = folder.path.join(LEARNED_FILE);
        let marks = match store::read_text(&path)? {
            Some(json) => serde_json::from_str(&json).map_err(|err| Error::damaged(&path, err))?,
            None => Self::default(),
        };
        Ok(Self { has_model, ..marks })
    }

    pub fn save(&self, folder: &Folder) -> Result<()> {
        let path = folder.path.join(LEARNED_FILE);
        serde_json::to_vec(self).map_err(Into::into).and_then(|json| files::replace_file(&path, &json)).at(&path)
    }

    pub fn next_line(&self, conversation: SessionId) -> u64 {
        let by_rules = if self.has_model { None } else { self.by_rules.get(&conversation) };
        self.by_model.get(&conversation).max(by_rules).copied().unwrap_or(1)
    }

    pub fn advance(&mut self, conversation: SessionId, next_line: u64) {
        let marks = if self.has_model { &mut self.by_model } else { &mut self.by_rules };
        marks.insert(conversation, next_line);
    }
}
