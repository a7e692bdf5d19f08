//! The `[compress]` table.

use serde::{Deserialize, Serialize};

use crate::config::Section;

/// Below this, a marker and one line of evidence no longer fit.
pub const MIN_BUDGET: usize = 256;
pub const MAX_BUDGET: usize = 4_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub enabled: bool,
    pub budget: usize,
    pub ansi: bool,
    pub git: bool,
    pub tests: bool,
    pub build: bool,
    pub search: bool,
    pub generic: bool,
    pub read: bool,
    pub truncate: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            enabled: true,
            budget: 30_000,
            ansi: true,
            git: true,
            tests: true,
            build: true,
            search: true,
            generic: true,
            read: false,
            truncate: true,
        }
    }
}

impl Section for Settings {
    const NAME: &'static str = "compress";

    fn validate(&self) -> Result<(), String> {
        if !(MIN_BUDGET..=MAX_BUDGET).contains(&self.budget) {
            return Err(format!("budget must be from {MIN_BUDGET} to {MAX_BUDGET} bytes"));
        }
        Ok(())
    }
}
