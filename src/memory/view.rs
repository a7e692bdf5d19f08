//! The store as one workspace sees it.

use super::error;
use super::fact::Scope;
use super::store::{Folder, Store, journal};
use crate::base::Result;
use crate::base::home::Home;
use crate::project::{Registry, Workspace};

/// Global memory, with that of one workspace if the caller is in any.
pub struct Memory {
    pub(super) home: Home,
    pub(super) store: Store,
    pub(super) workspace: Option<Workspace>,
}

impl Memory {
    /// Creates nothing in an empty store, and moves no fact. It rolls back a dream that was killed.
    pub fn open(home: &Home, workspace: Option<Workspace>) -> Self {
        let registry = Registry::load(home).unwrap_or_default();
        let workspace = workspace.map(|workspace| registry.identify(workspace));
        let memory = Self { home: home.clone(), store: Store::of(home), workspace };
        // On a read-only store these fail, and reading goes on. A writer meets the same error again, and reports it.
        let _ = memory.recover();
        let _ = memory.note_new_checkout(&registry);
        memory
    }

    pub fn workspace_id(&self) -> Option<&str> {
        self.workspace.as_ref().map(|workspace| &*workspace.id)
    }

    pub(super) fn origin(&self) -> Option<&str> {
        self.workspace.as_ref()?.origin.as_deref()
    }

    fn recover(&self) -> Result<()> {
        for folder in [self.store.folder(None), self.store.folder(self.workspace_id())] {
            if journal::unfinished_path(&folder).exists() {
                journal::recover(&self.store.without_waiting().lock()?, &folder)?;
            }
        }
        Ok(())
    }

    /// The folders that hold this workspace's memory under another id, until a write moves it.
    pub(super) fn former_folders(&self) -> impl Iterator<Item = Folder> {
        let ids = self.workspace.iter().flat_map(|workspace| &workspace.former_ids);
        ids.map(|id| self.store.folder(Some(id))).filter(|folder| folder.path.exists())
    }

    /// This workspace's folder, and its former ones.
    pub(super) fn own_folders(&self) -> impl Iterator<Item = Folder> {
        let own = self.workspace_id().map(|id| self.store.folder(Some(id)));
        own.into_iter().chain(self.former_folders())
    }

    /// The global folder, this workspace's, and those of the projects around it.
    pub(super) fn visible(&self) -> Vec<Folder> {
        let mut folders: Vec<_> = [self.store.folder(None)].into_iter().chain(self.own_folders()).collect();
        for id in self.workspace.iter().flat_map(|workspace| &workspace.parent_ids) {
            let parent = self.store.folder(Some(id));
            if parent.path.exists() && !folders.contains(&parent) {
                folders.push(parent);
            }
        }
        folders
    }

    /// The visible folders, or only those of one scope.
    pub(super) fn visible_in(&self, scope: Option<Scope>) -> Vec<Folder> {
        let mut folders = self.visible();
        folders.retain(|folder| scope.is_none_or(|scope| folder.scope() == scope));
        folders
    }

    pub(super) fn reach(&self, all_workspaces: bool) -> Result<Vec<Folder>> {
        if all_workspaces { self.store.folders() } else { Ok(self.visible()) }
    }
}

/// Where a fact of `scope` goes. With no scope, that is the workspace if there is one.
pub fn destination(store: &Store, workspace: Option<&str>, scope: Option<Scope>) -> Result<Folder> {
    match scope {
        Some(Scope::Global) => Ok(store.folder(None)),
        Some(Scope::Workspace) if workspace.is_none() => Err(error::no_workspace()),
        _ => Ok(store.folder(workspace)),
    }
}
