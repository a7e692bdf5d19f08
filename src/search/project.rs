//! Which project a folder is in, and what a person calls it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use sha2::{Digest, Sha256};

use crate::project::{Workspace, slug};

#[derive(Clone, Debug)]
pub struct Project {
    /// Its workspace's id, then those that the workspace had before.
    pub ids: Vec<String>,
}

impl Project {
    /// A scratch folder is in no workspace, and so stands for itself.
    fn of(folder: &Path) -> Self {
        if let Some(workspace) = Workspace::of(folder) {
            return Self { ids: [vec![workspace.id], workspace.former_ids].concat() };
        }
        let real = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let name = slug(&real.file_name().unwrap_or_default().to_string_lossy(), 32);
        let hash = hex::encode(&Sha256::digest(real.as_os_str().as_encoded_bytes())[..4]);
        Self { ids: vec![format!("{name}-{hash}")] }
    }

    pub fn id(&self) -> &str {
        &self.ids[0]
    }

    pub fn has_id(&self, id: &str) -> bool {
        self.ids.iter().any(|own| own == id)
    }
}

/// An id without its hash.
pub fn name_in(id: &str) -> &str {
    id.rsplit_once('-').map_or(id, |(name, _)| name)
}

/// Looks each folder up once, since that starts `git`.
#[derive(Default)]
pub struct Projects(RefCell<HashMap<PathBuf, Rc<Project>>>);

impl Projects {
    pub fn of(&self, folder: impl Into<PathBuf>) -> Rc<Project> {
        self.0.borrow_mut().entry(folder.into()).or_insert_with_key(|folder| Project::of(folder).into()).clone()
    }

    pub fn id_of(&self, folder: &str) -> String {
        self.of(folder).id().into()
    }
}
