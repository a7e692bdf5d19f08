//! The `[conversations]` table, and the other switches that stop a conversation from being kept.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::config::{self, Section};
use crate::base::home::Home;
use crate::memory::{self, llm_command};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Whether conversations are saved. Those saved already can be read either way.
    pub enabled: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { enabled: true }
    }
}

impl Section for Settings {
    const NAME: &'static str = "conversations";
}

/// How much of a session may be stored.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keeps {
    Nothing,
    /// Its host, project and time, for the list of sessions.
    NoWords,
    Everything,
}

impl Keeps {
    pub fn in_folder(home: &Home, cwd: &Path) -> Result<Self> {
        // A nested agent is one that memory runs as its model.
        if config::is_switched_off("") || llm_command::is_nested() || memory::is_off_in(home, cwd) {
            return Ok(Self::Nothing);
        }
        Ok(if config::load::<Settings>(home)?.enabled { Self::Everything } else { Self::NoWords })
    }
}
