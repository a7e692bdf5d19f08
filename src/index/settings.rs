//! The `[recall]` table.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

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
    let folder = match std::env::var_os(MODEL_VARIABLE) {
        Some(folder) => folder.into(),
        None => config::load::<Settings>(home)?.model,
    };
    Ok(Some(folder).filter(|folder| !folder.as_os_str().is_empty()))
}
