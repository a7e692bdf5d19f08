//! The folder that holds all state.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::{Error, ErrorKind, Result};

pub const HOME_VARIABLE: &str = "CTXKIT_HOME";

/// Where state lives. The folder need not exist: writers create what they use.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `$CTXKIT_HOME`, else the platform's data folder.
    pub fn locate() -> Result<Self> {
        match std::env::var_os(HOME_VARIABLE).filter(|path| !path.is_empty()) {
            // A JSON file or a quoted assignment leaves the tilde for this program to expand.
            Some(path) => match Path::new(&path).strip_prefix("~") {
                Ok(rest) => Ok(Self::at(etcetera::home_dir().map_err(|_| no_home())?.join(rest))),
                Err(_) => Ok(Self::at(path)),
            },
            None => Self::platform_default(),
        }
    }

    /// The home of a process that has no `$CTXKIT_HOME`.
    pub fn platform_default() -> Result<Self> {
        let folders = etcetera::base_strategy::choose_native_strategy().map_err(|_| no_home())?;
        Ok(Self::at(folders.data_dir().join("ctxkit")))
    }

    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.join(name)
    }
}

/// The error of a process that has nowhere to store anything.
pub fn no_home() -> Error {
    Error::new(ErrorKind::Storage, "cannot find a folder for ctxkit's data")
        .with_hint(format!("set {HOME_VARIABLE} to a folder that you can write"))
}
