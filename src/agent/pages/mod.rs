//! The operations of `vctx-page`, which the command, its JSON Lines, the model's tool and the dashboard all share.
//!
//! Most work on a session's notes. Those that read or search also reach saved outputs and conversations.

mod field;
mod find;
mod inputs;
mod json;
mod operation;
mod read;
mod run;
pub mod tool;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

pub use self::find::hit_as_json;
pub use self::json::envelope;
pub use self::operation::Operation;
use crate::base::home::Home;
use crate::notes::{Notes, Settings};
use crate::search::TOOL_INDEX_WAIT;

/// The pages that one session can reach. Making it opens nothing.
pub struct Pages {
    home: Home,
    notes: Notes,
    /// The folder whose project's saved outputs are searched.
    cwd: Option<PathBuf>,
    /// How long a search may index what is new. `None` sets no limit.
    index_wait: Option<Duration>,
}

impl Pages {
    /// `session` is an id, or a scope as [`crate::notes::sessions`] lists it.
    pub fn new(home: &Home, session: Option<&str>, settings: Settings) -> Result<Self> {
        Ok(Self {
            home: home.clone(),
            notes: Notes::new(home, session, settings)?,
            cwd: std::env::current_dir().ok(),
            index_wait: Some(TOOL_INDEX_WAIT),
        })
    }

    /// For a session that works somewhere other than this process.
    pub fn in_folder(self, cwd: Option<PathBuf>) -> Self {
        Self { cwd: cwd.or(self.cwd), ..self }
    }

    pub fn with_index_wait(self, index_wait: Option<Duration>) -> Self {
        Self { index_wait, ..self }
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    pub fn cwd(&self) -> Option<&Path> {
        self.cwd.as_deref()
    }

    pub fn index_wait(&self) -> Option<Duration> {
        self.index_wait
    }
}
