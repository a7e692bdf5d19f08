//! The `[paging]` table.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::MIN_KEEP_RECENT;
use super::prices::Price;
use crate::base::config::Section;

const MAX_STEPS: usize = 200;
const MAX_PRICE: f64 = 1000.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub enabled: bool,
    pub at_compaction: AtCompaction,
    /// The price of reading a token from the cache, where writing it there costs 1. If set, it holds for every model.
    pub cache_price_ratio: Option<f64>,
    /// Nothing goes until the live results reach this size.
    pub trigger_bytes: u64,
    /// Past this size, stale results go even at a loss.
    pub ceiling_tokens: u64,
    pub keep_recent: usize,
    /// A file read or edited within this many results is in use. The longer allowances scale with it.
    pub active_steps: usize,
    /// More tools whose results stay, beside each host's own for questions, plans and skills.
    pub keep_tools: Vec<String>,
    pub models: BTreeMap<String, ModelSettings>,
}

/// What takes the place of the history when a host compacts by itself.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AtCompaction {
    /// The conversation's brief and the latest messages. No model is called.
    Brief,
    /// The host's own summary.
    Summary,
}

/// What a user knows of a model. Prices are relative to an uncached input token.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModelSettings {
    /// Its prices in money, from which the relative ones follow where they are not given.
    pub usd: Option<Price>,
    pub cache_read: Option<f64>,
    pub cache_write: Option<f64>,
    pub output: Option<f64>,
    pub cache_seconds: Option<u32>,
    pub binds_thinking: Option<bool>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            enabled: true,
            at_compaction: AtCompaction::Brief,
            cache_price_ratio: None,
            trigger_bytes: 24_000,
            ceiling_tokens: 160_000,
            keep_recent: MIN_KEEP_RECENT,
            active_steps: 10,
            keep_tools: ["skill", "ask_user_question"].map(String::from).into(),
            models: BTreeMap::new(),
        }
    }
}

impl Section for Settings {
    const NAME: &'static str = "paging";

    fn validate(&self) -> Result<(), String> {
        let is_outside = |value: Option<f64>, min, max| value.is_some_and(|value| !(min..=max).contains(&value));
        if is_outside(self.cache_price_ratio, 0.0, 1.0) {
            return Err("cache_price_ratio must be from 0 to 1".into());
        }
        if !(MIN_KEEP_RECENT..=MAX_STEPS).contains(&self.keep_recent) {
            return Err(format!("keep_recent must be from {MIN_KEEP_RECENT} to {MAX_STEPS}"));
        }
        if self.active_steps > MAX_STEPS {
            return Err(format!("active_steps must be from 0 to {MAX_STEPS}"));
        }
        for (name, model) in &self.models {
            if name.trim().is_empty() {
                return Err("each of models needs a name".into());
            }
            if model.usd.is_some_and(|price| !price.is_valid()) {
                return Err(format!("usd of {name} must have input and cache_write above 0, and no price below 0"));
            }
            for (key, value, min, max) in [
                ("cache_read", model.cache_read, 0.0, 1.0),
                ("cache_write", model.cache_write, 1.0, MAX_PRICE),
                ("output", model.output, 0.0, MAX_PRICE),
            ] {
                if is_outside(value, min, max) {
                    return Err(format!(
                        "{key} of {name} must be from {min} to {max}, where an uncached token costs 1"
                    ));
                }
            }
        }
        Ok(())
    }
}
