//! `workspaces.json`: each workspace's origin, the clones that use it, and what the user has set for it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::store::{self, Lock, Store};
use crate::base::{At, Error, Result};
use crate::project::Workspace;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Registry {
    version: u32,
    pub workspaces: BTreeMap<String, Record>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub origin: Option<String>,
    /// The folders that use it, by [`Workspace::checkout`].
    pub checkouts: BTreeMap<String, PathBuf>,
    pub off: bool,
    /// The workspace that has taken its place.
    pub merged_into: Option<String>,
}

impl Default for Registry {
    fn default() -> Self {
        Self { version: VERSION, workspaces: BTreeMap::new() }
    }
}

impl Registry {
    pub fn load(store: &Store) -> Result<Self> {
        let path = path(store);
        let Some(json) = store::read_text(&path)? else { return Ok(Self::default()) };
        let registry: Self = serde_json::from_str(&json).map_err(|err| Error::damaged(&path, err))?;
        let merged = registry.workspaces.values().filter_map(|record| record.merged_into.as_ref());
        if let Some(id) = registry.workspaces.keys().chain(merged).find(|id| id.contains(['/', '\\', '.'])) {
            return Err(Error::damaged(&path, format!("{id:?} is no id of a workspace")));
        }
        match registry.version {
            VERSION => Ok(registry),
            other => Err(Error::damaged(&path, format!("its version is {other}"))),
        }
    }

    pub fn edit(lock: &Lock, store: &Store, change: impl FnOnce(&mut Self)) -> Result<()> {
        let (mut registry, path) = (Self::load(store)?, path(store));
        change(&mut registry);
        store::write_text(lock, &path, &serde_json::to_string_pretty(&registry).map_err(Into::into).at(&path)?)
    }

    /// The id under which the memory of `id` is kept.
    pub fn resolve<'a>(&'a self, id: &'a str) -> &'a str {
        self.workspaces.get(id).and_then(|record| record.merged_into.as_deref()).unwrap_or(id)
    }

    pub fn is_off(&self, id: &str) -> bool {
        self.workspaces.get(self.resolve(id)).is_some_and(|record| record.off)
    }

    /// The remote, or else a folder: what a person knows the workspace by.
    pub fn project(&self, id: &str) -> Option<String> {
        let record = self.workspaces.get(id)?;
        record.origin.clone().or_else(|| Some(record.checkouts.values().next()?.display().to_string()))
    }

    /// The workspace that this checkout was last seen in.
    pub fn last_of(&self, workspace: &Workspace) -> Option<&str> {
        let (key, _) = workspace.checkout.as_ref()?;
        self.workspaces.iter().find(|(_, record)| record.checkouts.contains_key(key)).map(|(id, _)| &**id)
    }

    /// Notes that the checkout is in `workspace` now.
    pub fn enter(&mut self, workspace: &Workspace) -> &mut Record {
        let mut was_off = false;
        if let Some((key, _)) = &workspace.checkout {
            for record in self.workspaces.values_mut() {
                was_off |= record.checkouts.remove(key).is_some() && record.off;
            }
        }
        let record = self.workspaces.entry(workspace.id.clone()).or_default();
        record.off |= was_off;
        record.origin = record.origin.take().or_else(|| workspace.origin.clone());
        record.checkouts.retain(|_, folder| workspace.checkout.as_ref().is_none_or(|(_, own)| own != folder));
        record.checkouts.extend(workspace.checkout.clone());
        record
    }

    /// Sends every user of `from` to `into`.
    pub fn merge(&mut self, from: &str, into: &str) {
        let moved = std::mem::take(&mut self.workspaces.entry(from.into()).or_default().checkouts);
        self.workspaces.entry(into.into()).or_default().checkouts.extend(moved);
        for (id, record) in &mut self.workspaces {
            if id == from || record.merged_into.as_deref() == Some(from) {
                record.merged_into = Some(into.into());
            }
        }
    }
}

fn path(store: &Store) -> PathBuf {
    store.root().join("workspaces.json")
}
