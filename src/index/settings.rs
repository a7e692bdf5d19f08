//! The `[recall]` table, and the model that it names.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::semantic::Meaning;
use crate::base::config::{self, Section};
use crate::base::home::Home;

const MODEL_VARIABLE: &str = "CTXKIT_MODEL";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The folder of a sentence-embedding model. Empty for words alone.
    pub model: PathBuf,
}

impl Section for Settings {
    const NAME: &'static str = "recall";

    fn validate(&self) -> Result<(), String> {
        if !self.model.is_absolute() && !self.model.as_os_str().is_empty() {
            return Err("model must be the absolute path of a folder, or empty".into());
        }
        Ok(())
    }
}

/// `$CTXKIT_MODEL`, else the setting. Either may be empty.
pub fn model_folder(home: &Home) -> Result<Option<PathBuf>> {
    let folder: PathBuf = match std::env::var_os(MODEL_VARIABLE) {
        Some(folder) => folder.into(),
        None => config::load::<Settings>(home)?.model,
    };
    Ok(if folder.as_os_str().is_empty() { None } else { Some(folder) })
}

/// The pairs of `texts`, by index and in order, that say the same to the model. Without a model there are none.
pub fn close_pairs(home: &Home, texts: &[&str]) -> Result<Vec<(usize, usize)>> {
    match model_folder(home)? {
        Some(folder) => Meaning::load(&folder)?.close_pairs(texts),
        None => Ok(Vec::new()),
    }
}
