//! Which workspace's folder a project uses, and the user's say in that: list, merge, switch off.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Memory;
use crate::base::home::Home;
use crate::base::{Error, Result};
use crate::memory::registry::Registry;
use crate::memory::store::{Folder, Store};
use crate::memory::transfer::{self, Contents};
use crate::project::Workspace;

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

/// Whether the user has switched memory off for the project at `cwd`. If that cannot be read, it counts as off.
pub fn is_off_in(home: &Home, cwd: &Path) -> bool {
    match Registry::load(&Store::of(home)) {
        Ok(registry) if !registry.workspaces.values().any(|record| record.off) => false,
        Ok(registry) => Workspace::of(cwd).is_some_and(|workspace| is_off(&registry, &workspace)),
        Err(_) => true,
    }
}

fn is_off(registry: &Registry, workspace: &Workspace) -> bool {
    let ids = [&workspace.id].into_iter().chain(&workspace.parent_ids).chain(&workspace.former_ids).map(String::as_str);
    ids.chain(registry.last_of(workspace)).any(|id| registry.is_off(id))
}

/// `workspace` under the ids that the registry has for it.
pub(super) fn resolve(registry: &Registry, mut workspace: Workspace) -> Workspace {
    let last = registry.last_of(&workspace).filter(|_| workspace.is_uncertain);
    workspace.id = registry.resolve(last.unwrap_or(&workspace.id)).into();
    workspace.parent_ids = workspace.parent_ids.iter().map(|id| registry.resolve(id).into()).collect();
    workspace.former_ids.retain(|id| *id != workspace.id);
    workspace.origin = workspace.origin.or_else(|| registry.workspaces.get(&workspace.id)?.origin.clone());
    workspace
}

impl Memory {
    /// The open workspace first, then the others by id.
    pub fn workspaces(&self) -> Result<Vec<WorkspaceRow>> {
        let (registry, folders) = (Registry::load(&self.store)?, self.store.folders()?);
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
            let (record, current) =
                (registry.workspaces.get(id).cloned().unwrap_or_default(), Some(id) == self.workspace_id());
            Ok(WorkspaceRow {
                id: id.into(),
                origin: record.origin.or_else(|| self.origin().filter(|_| current).map(Into::into)),
                folders: record.checkouts.into_values().collect(),
                facts: self.store.folder(Some(id)).facts()?.len(),
                enabled: !record.off,
                current,
            })
        };
        ids.into_iter().map(row).collect()
    }

    pub fn is_off_here(&self) -> Result<bool> {
        let registry = Registry::load(&self.store)?;
        Ok(self.workspace.as_ref().is_some_and(|workspace| is_off(&registry, workspace)))
    }

    /// Switches memory on or off in hosts, for the open workspace.
    pub fn set_enabled_here(&self, enabled: bool) -> Result<()> {
        let workspace = self.workspace.as_ref().ok_or_else(crate::memory::error::no_workspace)?;
        Registry::edit(&self.store.lock()?, &self.store, |registry| {
            for id in &workspace.former_ids {
                registry.workspaces.get_mut(id).into_iter().for_each(|former| former.off = false);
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
        let lock = self.store.lock()?;
        transfer::merge(&lock, &self.store.folder(Some(&other.id)), &self.store.folder(Some(&own.id)))?;
        Registry::edit(&lock, &self.store, |registry| {
            registry.enter(own);
            registry.merge(&other.id, &own.id);
        })?;
        Ok(other)
    }

    /// Notes which workspace this checkout is in, once that has memory or `is_about_to`. If it was in another before,
    /// as when its remote is renamed, the memory comes along.
    pub(super) fn register(&self, is_about_to: bool) -> Result<()> {
        let Some(workspace) = self.workspace.as_ref().filter(|it| it.checkout.is_some()) else { return Ok(()) };
        let (store, own) = (self.store.impatient(), self.store.folder(Some(&workspace.id)));
        let registry = Registry::load(&store)?;
        let last = registry.last_of(workspace);
        if last == Some(&workspace.id) || (last.is_none() && !is_about_to && !own.path.exists()) {
            return Ok(());
        }
        let lock = store.lock()?;
        if let Some(id) = last {
            let is_own = |key| workspace.checkout.as_ref().is_some_and(|(own, _)| own == key);
            let mut checkouts = registry.workspaces.get(id).into_iter().flat_map(|record| &record.checkouts);
            let former = store.folder(Some(id));
            if checkouts.any(|(key, folder)| !is_own(key) && folder.exists()) {
                Contents::read(&former)?.copy_to(&lock, &own)?;
            } else {
                transfer::merge(&lock, &former, &own)?;
            }
        }
        Registry::edit(&lock, &store, |registry| _ = registry.enter(workspace))
    }
}
