//! Which project a folder is in, and what a person calls it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;

use crate::project::Workspace;

/// The scope of a project's documents, or of those that belong to none.
pub fn project_scope(workspace: Option<&str>) -> String {
    format!("project {}", workspace.unwrap_or_default())
}

/// A workspace's id without its hash.
pub fn name_in(id: &str) -> &str {
    id.rsplit_once('-').map_or(id, |(name, _)| name)
}

/// Looks each folder up once, since that starts `git`.
#[derive(Default)]
pub struct Projects(RefCell<HashMap<String, Option<String>>>);

impl Projects {
    /// The id of the folder's workspace. `None` for an empty name, which stands for a folder that is not known.
    pub fn id_of(&self, folder: &str) -> Option<String> {
        let look_up = || Workspace::of(Path::new(folder)).map(|workspace| workspace.id);
        self.0.borrow_mut().entry(folder.into()).or_insert_with(look_up).clone()
    }
}
