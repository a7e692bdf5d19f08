//! Which workspace's folder a project uses, and the user's say in that: list, merge, switch off.

use std::path::PathBuf;

use serde::Serialize;

use super::store::Folder;
use super::store::transfer::{self, Contents};
use super::view::Memory;
use crate::base::{Error, Result};
use crate::project::Registry;

/// One workspace, for a list.
#[derive(Debug, Serialize)]
pub struct WorkspaceRow {
    pub id: String,
    /// `host/path` of its remote.
    pub origin: Option<String>,
    /// Where it has been used on this machine.
    pub folders: Vec<PathBuf>,
    pub facts: usize,
    pub enabled: bool,
    pub current: bool,
}

impl Memory {
    /// The open workspace first, then the others by id.
    pub fn workspaces(&self) -> Result<Vec<WorkspaceRow>> {
        let registry = Registry::load(&self.home)?;
        let mut folders = self.store.folders()?;
        let former: Vec<_> = self.former_folders().collect();
        folders.retain(|folder| !former.contains(folder) || self.is_shared(&registry, folder));
        let switched_off = registry
            .workspaces
            .keys()
            .map(String::as_str)
            .filter(|id| registry.is_off(id) && registry.resolve(id) == *id);
        let mut ids: Vec<_> =
            folders.iter().filter_map(Folder::workspace).chain(switched_off).chain(self.workspace_id()).collect();
        ids.sort_by_key(|id| (Some(*id) != self.workspace_id(), *id));
        ids.dedup();
        let row = |id: &str| {
            let record = registry.workspaces.get(id).cloned().unwrap_or_default();
            let current = Some(id) == self.workspace_id();
            let mut facts = self.store.folder(Some(id)).facts()?.len();
            let mut origin = record.origin;
            if current {
                origin = origin.or_else(|| self.origin().map(Into::into));
                for folder in &former {
                    facts += folder.facts()?.len();
                }
            }
            Ok(WorkspaceRow {
                id: id.into(),
                origin,
                folders: record.checkouts.into_values().collect(),
                facts,
                enabled: !record.off,
                current,
            })
        };
        ids.into_iter().map(row).collect()
    }

    pub fn is_off_here(&self) -> Result<bool> {
        let registry = Registry::load(&self.home)?;
        Ok(self.workspace.as_ref().is_some_and(|workspace| registry.is_switched_off(workspace)))
    }

    /// Switches memory on or off in hosts, for the open workspace.
    pub fn set_enabled_here(&self, enabled: bool) -> Result<()> {
        let workspace = self.workspace.as_ref().ok_or_else(crate::memory::error::no_workspace)?;
        // Other clones may still be in the workspace that this one has left, so its switch stays.
        let left = Registry::load(&self.home)?.last_of(workspace).map(String::from);
        self.settle()?;
        Registry::edit(&self.store.lock()?, &self.home, |registry| {
            for id in workspace.former_ids.iter().filter(|id| Some(*id) != left.as_ref()) {
                if let Some(former) = registry.workspaces.get_mut(id) {
                    former.off = false;
                }
            }
            registry.enter(workspace).off = !enabled;
        })
    }

    /// Moves the memory of the workspace with this id or origin into the open one, which its folders use from then on.
    pub fn merge_workspace(&self, name: &str) -> Result<WorkspaceRow> {
        let own = self.workspace.as_ref().ok_or_else(crate::memory::error::no_workspace)?;
        let other = self.workspaces()?.into_iter().find(|row| row.id == name || row.origin.as_deref() == Some(name));
        let absent = || Error::not_found(format!("there is no workspace {name:?}\nhint: jiyi-index workspace list"));
        let other = other.ok_or_else(absent)?;
        if other.current {
            return Err(Error::invalid("that is this folder's own workspace"));
        }
        self.settle()?;
        let lock = self.store.lock()?;
        transfer::merge(&lock, &self.store.folder(Some(&other.id)), &self.store.folder(Some(&own.id)))?;
        Registry::edit(&lock, &self.home, |registry| {
            registry.enter(own);
            registry.merge(&other.id, &own.id);
        })?;
        Ok(other)
    }

    /// Notes a checkout that reads a workspace's memory for the first time, so that no other takes that memory away.
    pub(super) fn note_new_checkout(&self, registry: &Registry) -> Result<()> {
        let Some(workspace) = self.workspace.as_ref().filter(|it| it.checkout.is_some()) else { return Ok(()) };
        if registry.last_of(workspace).is_some() || !self.store.folder(Some(&workspace.id)).path.exists() {
            return Ok(());
        }
        Registry::edit(&self.store.without_waiting().lock()?, &self.home, |registry| _ = registry.enter(workspace))
    }

    /// Prepares for a write: brings along the memory that is under a former id, as after the remote was renamed, and
    /// notes which workspace this checkout is in.
    pub(super) fn settle(&self) -> Result<()> {
        let Some(workspace) = self.workspace.as_ref().filter(|it| it.checkout.is_some()) else { return Ok(()) };
        let registry = Registry::load(&self.home)?;
        let is_registered = registry.last_of(workspace) == Some(&workspace.id);
        if is_registered && self.former_folders().next().is_none() {
            return Ok(());
        }
        let lock = self.store.without_waiting().lock()?;
        let own = self.store.folder(Some(&workspace.id));
        for former in self.former_folders() {
            if self.is_shared(&registry, &former) {
                Contents::read(&former)?.copy_to(&lock, &own)?;
            } else {
                transfer::merge(&lock, &former, &own)?;
            }
        }
        Registry::edit(&lock, &self.home, |registry| _ = registry.enter(workspace))
    }

    /// Whether this checkout was last in the workspace of `folder`, and another one still is.
    fn is_shared(&self, registry: &Registry, folder: &Folder) -> bool {
        let last = self.workspace.as_ref().and_then(|workspace| registry.last_of(workspace));
        let Some(record) = last.filter(|id| folder.workspace() == Some(id)).and_then(|id| registry.workspaces.get(id))
        else {
            return false;
        };
        let own_key = self.workspace.as_ref().and_then(|it| it.checkout.as_ref()).map(|(key, _)| key);
        record.checkouts.iter().any(|(key, path)| Some(key) != own_key && path.exists())
    }
}
