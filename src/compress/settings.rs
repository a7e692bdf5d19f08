//! The `[compress]` table.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::tools::UserFilter;
use crate::base::config::Section;

/// Below the least, a marker and one line of evidence no longer fit.
pub const BUDGETS: RangeInclusive<usize> = 256..=64_000_000;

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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub filters: Vec<UserFilter>,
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
            filters: Vec::new(),
        }
    }
}

impl Settings {
    /// The budget of a call that names none.
    pub fn default_budget(&self) -> usize {
        if self.truncate { self.budget } else { *BUDGETS.end() }
    }
}

impl Section for Settings {
    const NAME: &'static str = "compress";

    fn validate(&self) -> Result<(), String> {
        if !BUDGETS.contains(&self.budget) {
            return Err(format!("budget must be from {} to {} bytes", BUDGETS.start(), BUDGETS.end()));
        }
        Ok(())
    }
}
