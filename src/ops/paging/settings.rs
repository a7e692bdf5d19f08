//! The `[paging]` table.

use serde::{Deserialize, Serialize};

use crate::config::Section;

const MIN_KEEP_RECENT: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub enabled: bool,
    /// The price of a cached byte, where an uncached one costs 1.
    pub cache_price_ratio: f64,
    /// Nothing goes until the live results reach this size.
    pub trigger_bytes: u64,
    pub keep_recent: usize,
    /// A file read or edited within this many results is in use. The longer allowances scale with it.
    pub active_steps: usize,
    /// Tools whose results are instructions or the user's own words.
    pub keep_tools: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            enabled: true,
            cache_price_ratio: 0.1,
            trigger_bytes: 24_000,
            keep_recent: MIN_KEEP_RECENT,
            active_steps: 10,
            keep_tools: ["skill", "ask_user_question"].map(String::from).into(),
        }
    }
}

impl Section for Settings {
    const NAME: &'static str = "paging";

    fn validate(&self) -> Result<(), String> {
        if !(0.0..=1.0).contains(&self.cache_price_ratio) {
            return Err("cache_price_ratio must be from 0 to 1".into());
        }
        if !(MIN_KEEP_RECENT..=200).contains(&self.keep_recent) {
            return Err(format!("keep_recent must be from {MIN_KEEP_RECENT} to 200"));
        }
        if self.active_steps > 200 {
            return Err("active_steps must be from 0 to 200".into());
        }
        Ok(())
    }
}
