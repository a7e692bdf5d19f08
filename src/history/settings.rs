//! The `[conversations]` table, and the other switches that stop a conversation from being kept.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::config::{self, Section};
use crate::base::home::Home;
use crate::project;
use crate::session::SessionRef;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Whether conversations are saved. Those saved already can be read either way.
    pub enabled: bool,
    /// For how many days a conversation stays after its last turn. 0 keeps it until it is deleted.
    pub keep_days: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { enabled: true, keep_days: 0 }
    }
}

impl Section for Settings {
    const NAME: &'static str = "conversations";
}

/// How much of a session may be stored.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keeps {
    /// Only the hashes that keep its turns from being saved later.
    Hashes,
    /// Also its host, project and time, for the list of sessions.
    NoWords,
    Everything,
}

impl Keeps {
    pub fn in_folder(home: &Home, cwd: &Path) -> Result<Self> {
        if config::is_switched_off() || project::is_switched_off(home, cwd) {
            return Ok(Self::Hashes);
        }
        Ok(if config::load::<Settings>(home)?.enabled { Self::Everything } else { Self::NoWords })
    }
}

pub(super) fn is_on(home: &Home, session: &SessionRef) -> bool {
    Keeps::in_folder(home, session.cwd).is_ok_and(|keeps| keeps == Keeps::Everything)
}
