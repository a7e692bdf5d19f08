//! Bringing over a store of the old plugin, which is only read.

mod database;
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
use crate::project::{Registry, Workspace};

/// What an import brought over.
#[derive(Debug, Default)]
pub struct Report {
    pub scopes: Vec<Imported>,
    /// A line for each setting that it wrote.
    pub settings: Vec<String>,
}

/// What came over of one scope.
#[derive(Debug, Serialize)]
pub struct Imported {
    /// `global`, or `workspaces/<id>`, in ctxkit's store.
    pub folder: String,
    #[serde(flatten)]
    pub copied: Copied,
    /// Whether jiyi named the folder of its project, and that is still there.
    #[serde(skip)]
    pub has_project: bool,
}

/// One scope of jiyi's store.
struct OriginalScope {
    /// Its name in the ledger.
    name: String,
    /// The id of its workspace here. `None` for global memory.
    workspace: Option<String>,
    has_project: bool,
    contents: Contents,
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

/// Its `settings.json`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OriginalSettings {
    enabled: Option<bool>,
    extract_primary: Option<String>,
    #[serde(default)]
    extract_fallbacks: Vec<String>,
    /// In later versions, in place of the two above.
    #[serde(default)]
    extraction: serde_json::Value,
}

pub fn is_store(folder: &Path) -> bool {
    ["global", "workspaces", "settings.json", database::FILE].iter().any(|name| folder.join(name).exists())
}

/// Copies every scope, and the settings that `config.toml` does not have yet. All is read before anything is written.
///
/// A workspace keeps its id, by which its repository finds it. `attach` names the workspace of a folder whose id leads
/// to none. A dry run writes nothing, and counts all that the source holds.
pub fn import(home: &Home, source: &Path, attach: &[(String, Workspace)], dry_run: bool) -> Result<Report> {
    let store = Store::of(home);
    let hint = "name the folder that holds memory.sqlite, or global/ and workspaces/";
    ensure!(is_store(source), "{} is no jiyi store\nhint: {hint}", source.display());
    ensure!(source.canonicalize().ok() != store.root().canonicalize().ok(), "that is ctxkit's own store");
    let settings = read_settings(&source.join("settings.json"))?;
    let mut scopes = read_scopes(home, source)?;
    for (id, _) in attach {
        let is_known = scopes.iter().any(|scope| scope.workspace.as_ref() == Some(id));
        ensure!(is_known, "{} has no workspace {id}", source.display());
    }
    Config::load(home)?;
    scopes.retain(|scope| !scope.contents.is_empty());

    let mut report = Report::default();
    if dry_run {
        for OriginalScope { workspace, has_project, contents, .. } in scopes {
            let folder = store.folder(workspace.as_deref()).name;
            report.scopes.push(Imported { folder, copied: contents.count(), has_project });
        }
        return Ok(report);
    }
    let lock = store.lock()?;
    let earlier = Ledger::load(&store)?;
    let mut ledger = earlier.clone();
    for OriginalScope { name, workspace, has_project, mut contents } in scopes {
        contents.retain(|text| {
            ledger.insert(&name, text);
            !earlier.has(&name, text)
        });
        let mut target = store.folder(workspace.as_deref());
        if let Some((_, attached)) = attach.iter().find(|(id, it)| workspace.as_ref() == Some(id) && *id != it.id) {
            let unattached = std::mem::replace(&mut target, store.folder(Some(&attached.id)));
            // An earlier run may have brought it over there.
            transfer::merge(&lock, &unattached, &target)?;
        }
        report.scopes.push(Imported { copied: contents.copy_to(&lock, &target)?, folder: target.name, has_project });
    }
    // Last, so that a killed run marks nothing that it did not copy.
    ledger.save(&lock, &store)?;
    if let Some(settings) = settings {
        report.settings = adopt_settings(home, settings)?;
    }
    Ok(report)
}

fn read_scopes(home: &Home, source: &Path) -> Result<Vec<OriginalScope>> {
    let mut scopes = Vec::new();
    for folder in Store::at(source.into()).folders()? {
        let contents = Contents::read(&folder)?;
        let workspace = folder.workspace().map(Into::into);
        scopes.push(OriginalScope { name: folder.name, workspace, has_project: false, contents });
    }
    let path = source.join(database::FILE);
    if path.exists() {
        let registry = Registry::load(home)?;
        for (project, contents) in database::read(&path)? {
            scopes.push(OriginalScope {
                name: project.as_ref().map_or("global".into(), |folder| folder.to_string_lossy().into()),
                workspace: project.as_ref().map(|folder| {
                    registry.identify(Workspace::of(folder).unwrap_or_else(|| Workspace::named("unknown"))).id
                }),
                has_project: project.is_some_and(|folder| folder.is_dir()),
                contents,
            });
        }
    }
    Ok(scopes)
}

fn read_settings(path: &Path) -> Result<Option<OriginalSettings>, Error> {
    let parse = |json: String| serde_json::from_str(&json).map_err(|err| Error::damaged(path, err));
    store::read_text(path)?.map(parse).transpose()
}

/// Returns a line for each setting that it wrote.
fn adopt_settings(home: &Home, original: OriginalSettings) -> Result<Vec<String>> {
    let mut models: Vec<_> = original.extract_primary.into_iter().chain(original.extract_fallbacks).collect();
    models.extend(original.extraction["model"].as_str().filter(|model| !model.is_empty()).map(String::from));
    let has_own_models = !models.is_empty() && models != MemorySettings::default().models;
    let is_off = original.enabled == Some(false);
    let mut written = Vec::new();
    if has_own_models || is_off {
        config::edit::<MemorySettings>(home, |table| {
            if is_off && !table.contains_key("enabled") {
                config::assign(table, "enabled", false);
                written.push("memory.enabled = false, since jiyi is switched off".into());
            }
            if has_own_models && !table.contains_key("models") {
                written.push(format!("memory.models = {models:?}"));
                config::assign(table, "models", toml_edit::Array::from_iter(models));
            }
        })?;
    }
    Ok(written)
}
