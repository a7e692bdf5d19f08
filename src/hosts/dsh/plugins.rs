//! The plugins that the Harness would load, worked out as it does: a profile's bundles, its patch, then the home's.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;
use yaml_rust2::Yaml;

use super::install::{DshHome, ROW_ID};
use super::patch_file::{PatchFile, inserted};

/// The plugins that ctxkit replaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OldPlugin {
    Optimizer,
    Vcontext,
    Jiyi,
}

impl OldPlugin {
    const ALL: [Self; 3] = [Self::Optimizer, Self::Vcontext, Self::Jiyi];

    pub fn name(self) -> &'static str {
        self.known_names()[0]
    }

    /// As a package, a row's id or a folder.
    fn known_names(self) -> &'static [&'static str] {
        match self {
            Self::Optimizer => &["dsh-rtk-optimizer"],
            Self::Vcontext => &["dsh-vcontext", "dsh-virtual-context"],
            Self::Jiyi => &["jiyi", "dsh-jiyi"],
        }
    }
}

/// A plugin as the Harness would load it.
#[derive(Clone, Debug, PartialEq)]
pub struct Plugin {
    pub id: Option<String>,
    /// A package or a path.
    pub name: String,
    pub config: Yaml,
    pub is_on: bool,
    /// The patch file that has the last word on it.
    pub patch: PathBuf,
}

impl Plugin {
    pub fn is_ctxkit(&self) -> bool {
        self.id.as_deref() == Some(ROW_ID)
    }

    pub fn old_plugin(&self) -> Option<OldPlugin> {
        if self.is_ctxkit() {
            return None;
        }
        // The package of `plugins/jiyi/lib/index.js`.
        let package = self
            .name
            .rsplit(['/', '\\'])
            .find(|part| !part.starts_with("index.") && !matches!(*part, "lib" | "dist" | "src" | ""));
        let names = [package, self.id.as_deref()];
        let is_named =
            |old_plugin: &OldPlugin| names.iter().flatten().any(|name| old_plugin.known_names().contains(name));
        OldPlugin::ALL.into_iter().find(is_named)
    }

    fn new(entry: &Yaml, patch: &Path) -> Self {
        let id = entry["id"].as_str().map(String::from);
        let name = entry["name"].as_str().unwrap_or_default().into();
        let mut plugin = Self { id, name, config: Yaml::Null, is_on: true, patch: patch.into() };
        plugin.change(entry, patch);
        plugin
    }

    fn change(&mut self, row: &Yaml, patch: &Path) {
        if !row["config"].is_badvalue() {
            self.config = row["config"].clone();
        }
        if !row["disabled"].is_badvalue() {
            // An expression may come out either way, and counts as on.
            self.is_on = row["disabled"].as_bool() != Some(true);
            self.patch = patch.into();
        }
    }
}

/// Over all profiles. What several profiles load alike is listed once.
pub fn loaded(home: &DshHome) -> Result<Vec<Plugin>> {
    let files: Vec<_> = home.patch_paths().into_iter().map(PatchFile::read).collect::<Result<_>>()?;
    let Some((shared, profiles)) = files.split_first() else { return Ok(Vec::new()) };
    let mut all = Vec::new();
    // A profile that the Harness has yet to create has the home's patch alone.
    for profile in profiles.iter().map(Some).chain([None]) {
        let mut plugins = profile.map(|file| bundles(file.path())).unwrap_or_default();
        for file in profile.into_iter().chain([shared]) {
            apply(file, &mut plugins);
        }
        for plugin in plugins {
            if !all.contains(&plugin) {
                all.push(plugin);
            }
        }
    }
    Ok(all)
}

fn apply(file: &PatchFile, plugins: &mut Vec<Plugin>) {
    for row in file.rows() {
        plugins.extend(inserted(row).iter().map(|entry| Plugin::new(entry, file.path())));
        if inserted(row).is_empty()
            && let Some(id) = row["id"].as_str()
            && let Some(target) = plugins.iter_mut().rfind(|plugin| plugin.id.as_deref() == Some(id))
        {
            target.change(row, file.path());
        }
    }
}

/// The bundle of each old plugin inserts one plugin, whose id is the package's name.
fn bundles(patch: &Path) -> Vec<Plugin> {
    let manifest = fs::read_to_string(patch.with_file_name("package.json")).unwrap_or_default();
    let manifest: Value = serde_json::from_str(manifest.trim_start_matches('\u{feff}')).unwrap_or_default();
    let names = manifest["dsh"]["profile"]["bundles"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let plugin = |name: &str| Plugin {
        id: Some(name.into()),
        name: name.into(),
        config: Yaml::Null,
        is_on: true,
        patch: patch.into(),
    };
    names.map(plugin).collect()
}
