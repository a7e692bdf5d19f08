//! Bringing over a store of the old plugin, which is only read.

mod ledger;

use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use self::ledger::Ledger;
use super::settings::MemorySettings;
use super::store::transfer::{self, Contents, Copied};
use super::store::{self, Store};
use crate::base::Error;
use crate::base::config::{self, Config};
use crate::base::home::Home;
use crate::project::Workspace;

#[derive(Debug, Serialize)]
pub struct Imported {
    /// `global`, or `workspaces/<id>`, in ctxkit's store.
    pub folder: String,
    #[serde(flatten)]
    pub copied: Copied,
}

impl Imported {
    pub fn is_empty(&self) -> bool {
        let Copied { topics, inbox, conflicts, archived, .. } = self.copied;
        topics + inbox + conflicts + archived == 0
    }
}

impl fmt::Display for Imported {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Copied { topics, facts, inbox, conflicts, archived, masked } = self.copied;
        write!(out, "{}: ", self.folder.replace(char::is_control, " "))?;
        if self.is_empty() {
            return write!(out, "nothing new");
        }
        write!(out, "topics {topics}, facts {facts}, inbox {inbox}, ")?;
        write!(out, "conflicts {conflicts}, archived {archived}")?;
        if masked > 0 {
            write!(out, " (secrets masked in {masked} file(s))")?;
        }
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OriginalSettings {
    enabled: Option<bool>,
    extract_primary: Option<String>,
    #[serde(default)]
    extract_fallbacks: Vec<String>,
}

pub fn is_store(folder: &Path) -> bool {
    ["global", "workspaces", "settings.json"].iter().any(|name| folder.join(name).exists())
}

/// Copies every scope, and the settings that `config.toml` does not have yet. All is read before anything is written.
///
/// A workspace keeps its id, by which its repository finds it. `attach` names the workspace of a folder whose id leads
/// to none. A dry run writes nothing, and counts all that the source holds.
pub fn import(home: &Home, source: &Path, attach: &[(String, Workspace)], dry_run: bool) -> Result<Vec<Imported>> {
    let original = Store::at(source.into());
    let store = Store::of(home);
    ensure!(
        is_store(source),
        "{} is no jiyi store\nhint: name the folder that holds global/ and workspaces/",
        source.display()
    );
    ensure!(source.canonicalize().ok() != store.root().canonicalize().ok(), "that is ctxkit's own store");
    let folders = original.folders()?;
    for (id, _) in attach {
        let is_known = folders.iter().any(|folder| folder.workspace() == Some(id));
        ensure!(is_known, "{} has no workspace {id}", source.display());
    }
    let settings = read_settings(&source.join("settings.json"))?;
    let contents = folders.iter().map(Contents::read).collect::<Result<Vec<_>, _>>()?;
    Config::load(home)?;

    let scopes = folders.iter().zip(contents).filter(|(_, contents)| !contents.is_empty());
    if dry_run {
        return Ok(scopes.map(|(folder, it)| Imported { folder: folder.name.clone(), copied: it.count() }).collect());
    }
    let lock = store.lock()?;
    let mut imported = Vec::new();
    let earlier = Ledger::load(&store)?;
    let mut ledger = earlier.clone();
    for (folder, mut contents) in scopes {
        contents.retain(|text| {
            ledger.insert(folder, text);
            !earlier.has(folder, text)
        });
        let mut target = store.folder(folder.workspace());
        if let Some((id, workspace)) = attach.iter().find(|(id, it)| folder.workspace() == Some(id) && *id != it.id) {
            target = store.folder(Some(&workspace.id));
            // An earlier run may have brought it over unattached.
            transfer::merge(&lock, &store.folder(Some(id)), &target)?;
        }
        imported.push(Imported { copied: contents.copy_to(&lock, &target)?, folder: target.name });
    }
    // Last, so that a killed run marks nothing that it did not copy.
    ledger.save(&lock, &store)?;
    if let Some(settings) = settings {
        adopt_settings(home, settings)?;
    }
    Ok(imported)
}

fn read_settings(path: &Path) -> Result<Option<OriginalSettings>, Error> {
    let parse = |json: String| serde_json::from_str(&json).map_err(|err| Error::damaged(path, err));
    store::read_text(path)?.map(parse).transpose()
}

fn adopt_settings(home: &Home, original: OriginalSettings) -> Result<()> {
    let models: Vec<_> = original.extract_primary.into_iter().chain(original.extract_fallbacks).collect();
    let has_own_models = !models.is_empty() && models != MemorySettings::default().models;
    if has_own_models || original.enabled == Some(false) {
        config::edit::<MemorySettings>(home, |table| {
            if original.enabled == Some(false) && !table.contains_key("enabled") {
                config::assign(table, "enabled", false);
            }
            if has_own_models && !table.contains_key("models") {
                config::assign(table, "models", toml_edit::Array::from_iter(models));
            }
        })?;
    }
    Ok(())
}
