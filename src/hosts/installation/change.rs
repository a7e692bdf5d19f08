//! A change to one of a host's files.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::files;

/// What ctxkit's own folder is called, inside a host's.
const OWN_FOLDER: &str = "ctxkit";

/// A change that is planned, and can be shown before it is made.
#[derive(Debug)]
pub enum Change {
    Write { path: PathBuf, text: String },
    Remove(PathBuf),
}

impl Change {
    /// The change that puts `text` in the file. `None` if it is there already.
    pub fn write(path: PathBuf, text: String) -> Option<Self> {
        (fs::read(&path).ok().as_deref() != Some(text.as_bytes())).then_some(Self::Write { path, text })
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Write { path, .. } | Self::Remove(path) => path,
        }
    }

    /// The plugin's own folder, if the file is in there, and else the file.
    pub fn place(&self) -> &Path {
        own_folder(self.path()).unwrap_or(self.path())
    }

    /// What the file holds afterwards. `None` if it is gone.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Write { text, .. } => Some(text),
            Self::Remove(_) => None,
        }
    }

    pub fn apply(&self) -> Result<()> {
        match self {
            Self::Write { path, text } => {
                replace_keeping_link_and_mode(path, text).with_context(|| format!("cannot write {}", path.display()))
            }
            Self::Remove(path) => {
                fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
                remove_own_folders(path);
                Ok(())
            }
        }
    }
}

fn own_folder(script: &Path) -> Option<&Path> {
    script.ancestors().skip(1).take(2).find(|folder| folder.ends_with(OWN_FOLDER))
}

/// Removes the plugin's own folders above a script, once they are empty.
fn remove_own_folders(script: &Path) {
    let Some(own) = own_folder(script) else { return };
    for folder in script.ancestors().skip(1).take_while(|folder| folder.starts_with(own)) {
        let _ = fs::remove_dir(folder);
    }
}

fn replace_keeping_link_and_mode(path: &Path, text: &str) -> io::Result<()> {
    // A link whose file is yet to be made cannot be canonicalized.
    let linked = fs::read_link(path).map_or_else(|_| path.into(), |target| path.with_file_name(target));
    let target = path.canonicalize().unwrap_or(linked);
    let old = fs::metadata(&target);
    files::replace_with(&target, text.as_bytes(), |file| {
        if let Ok(old) = old {
            file.set_permissions(old.permissions())?;
        }
        file.sync_all()
    })
}
