//! The `[pages]` table.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::base::config::Section;

const BUDGETS: RangeInclusive<usize> = 128..=1_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The most that a session's render may take, in UTF-8 bytes.
    pub budget: usize,
    /// Sessions of one namespace share a replacement policy. The default is that of imported sessions.
    pub namespace: String,
    /// Whether a session shows its panel before anyone has switched it.
    pub panel: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { budget: 8192, namespace: "dsh-vcontext".into(), panel: false }
    }
}

impl Section for Settings {
    const NAME: &'static str = "pages";

    fn validate(&self) -> Result<(), String> {
        if !BUDGETS.contains(&self.budget) {
            return Err(format!("budget must be from {} to {}", BUDGETS.start(), BUDGETS.end()));
        }
        if !(1..=128).contains(&self.namespace.chars().count()) {
            return Err("namespace must have 1 to 128 characters".into());
        }
        Ok(())
    }
}
