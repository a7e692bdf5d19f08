//! `workspaces.json`: each workspace's origin, the clones that use it, and what the user has set for it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Workspace;
use crate::base::home::Home;
use crate::base::{At, Error, Lock, Result, files};

const VERSION: u32 = 1;

/// The workspaces that have memory or a setting, by id.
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
    pub fn load(home: &Home) -> Result<Self> {
        let path = path(home);
        let Some(bytes) = std::fs::read(&path).if_present(&path)? else { return Ok(Self::default()) };
        let (json, ..) = encoding_rs::UTF_8.decode(&bytes);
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

    /// Changes the file. The lock is memory's, whose folders it describes.
    pub fn edit(_: &Lock, home: &Home, change: impl FnOnce(&mut Self)) -> Result<()> {
        let mut registry = Self::load(home)?;
        change(&mut registry);
        let path = path(home);
        let json = serde_json::to_vec_pretty(&registry).map_err(Into::into).at(&path)?;
        files::replace_file(&path, &json).at(&path)
    }

    /// `workspace` as this machine knows it, after merges, a renamed remote or a repository that was made around it.
    pub fn identify(&self, workspace: Workspace) -> Workspace {
        let mut workspace = self.kept_apart(workspace);
        match self.last_of(&workspace) {
            Some(last) if workspace.is_uncertain => workspace.id = last.into(),
            Some(last) if !workspace.former_ids.iter().any(|id| id == last) => workspace.former_ids.push(last.into()),
            _ => {}
        }
        workspace.id = self.resolve(&workspace.id).into();
        workspace.parent_ids = workspace.parent_ids.iter().map(|id| self.resolve(id).into()).collect();
        workspace.former_ids.retain(|id| *id != workspace.id);
        workspace.origin = workspace.origin.or_else(|| self.workspaces.get(&workspace.id)?.origin.clone());
        workspace
    }

    /// A plain folder that had memory before a repository was made above it stays a project of its own.
    fn kept_apart(&self, workspace: Workspace) -> Workspace {
        let is_known = |folder: &Path| {
            let record = self.workspaces.get(&Workspace::id_of_plain_folder(folder));
            record.is_some_and(|record| record.checkouts.values().any(|known| known == folder))
        };
        if workspace.subfolders.iter().any(|folder| is_known(folder)) {
            workspace.into_plain_subfolder()
        } else {
            workspace
        }
    }

    /// Whether the user has switched `workspace` off, or a project that it is or was part of.
    pub fn is_switched_off(&self, workspace: &Workspace) -> bool {
        let mut ids = [&workspace.id].into_iter().chain(&workspace.parent_ids).chain(&workspace.former_ids);
        ids.any(|id| self.is_off(id))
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

/// Whether the user has switched the project at `cwd` off. If that cannot be read, it counts as off.
pub fn is_switched_off(home: &Home, cwd: &Path) -> bool {
    match Registry::load(home) {
        Ok(registry) if !registry.workspaces.values().any(|record| record.off) => false,
        Ok(registry) => Workspace::of(cwd).is_some_and(|it| registry.is_switched_off(&registry.identify(it))),
        Err(_) => true,
    }
}

fn path(home: &Home) -> PathBuf {
    home.join("memory").join("workspaces.json")
}
