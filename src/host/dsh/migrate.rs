//! Moving a user over from the three original plugins, and back.
//!
//! Their files are only read. Each is switched off by one added row, which says who added it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use yaml_rust2::Yaml;

use super::install::DshHome;
use super::patch_file::Patches;
use super::plugins::{self, Original, Plugin};
use crate::home::Home;
use crate::host::installation::{Change, Locations};
use crate::ops::memory::import as jiyi;
use crate::ops::pages::import::{self as vcontext, OriginalSettings};

/// The Harness ignores a key that it does not know.
const SIGNATURE: (&str, &str) = ("switchedOffBy", "ctxkit migrate");

/// A line for each thing done, and the changes to the Harness that are still to make.
pub struct Migration {
    pub report: Vec<String>,
    pub changes: Vec<Change>,
}

/// Imports now, unless this is a dry run. An import that fails leaves the originals on.
pub fn migrate(dsh: &DshHome, locations: &Locations, dry_run: bool) -> Result<Option<Migration>> {
    let plugins = plugins::loaded(dsh)?;
    let (databases, notes) = (vcontext_databases(dsh, &plugins), dsh.jiyi_store());
    let has_notes = jiyi::is_store(&notes);
    let originals: Vec<_> = plugins.iter().filter_map(|plugin| Some((plugin.original()?, plugin))).collect();
    if originals.is_empty() && !has_notes && !databases.iter().any(|path| path.exists()) {
        return Ok(None);
    }
    let (mut patches, mut switched_off) = (Patches::default(), BTreeSet::new());
    for (original, plugin) in originals.iter().filter(|(_, plugin)| plugin.is_on) {
        switch_off(plugin, &mut patches)?;
        switched_off.insert(format!("{}: off in {}", original.name(), plugin.patch.display()));
    }
    for path in places_for_ctxkit(dsh, &plugins)? {
        dsh.wire(&path, locations, &mut patches)?;
    }

    let (home, mut report) = (Home::at(&locations.home), Vec::new());
    let mut say = |original: Original, line: String| report.push(format!("{}: {line}", original.name()));
    for line in vcontext::import_settings(&home, &vcontext_settings(&plugins)?, dry_run)? {
        say(Original::Vcontext, line);
    }
    for path in databases {
        if path.exists() {
            say(Original::Vcontext, vcontext::import_database(&home, &path, dry_run)?.to_string());
        } else if path != vcontext::default_database(dsh.path()) {
            say(Original::Vcontext, format!("no database at {}\nhint: ctxkit import vcontext PATH", path.display()));
        }
    }
    if has_notes {
        jiyi::import(&home, &notes, &[], dry_run)?.iter().for_each(|scope| say(Original::Jiyi, scope.to_string()));
    }
    report.extend(switched_off);
    Ok(Some(Migration { report, changes: dsh.script_changes().chain(patches.into_changes()).collect() }))
}

/// Switches back on what [`migrate`] switched off, and unplugs ctxkit, whose tools have the same names.
pub fn undo(dsh: &DshHome) -> Result<Option<Migration>> {
    let is_signed = |row: &Yaml| row[SIGNATURE.0].as_str() == Some(SIGNATURE.1);
    let (mut patches, mut report) = (Patches::default(), Vec::new());
    for path in dsh.patch_paths() {
        let file = patches.open(&path)?;
        let ids = file.rows().iter().filter(|row| is_signed(row)).filter_map(|row| row["id"].as_str());
        report.extend(ids.map(|id| format!("{id}: on in {}", path.display())));
        file.remove(is_signed)?;
    }
    if report.is_empty() {
        return Ok(None);
    }
    let removals = dsh.unwire(None, &mut patches)?;
    Ok(Some(Migration { report, changes: patches.into_changes().chain(removals).collect() }))
}

/// Where dsh-vcontext keeps its pages. Of several places, the first that exists.
pub fn vcontext_database(dsh: &DshHome) -> Result<PathBuf> {
    let found = vcontext_databases(dsh, &plugins::loaded(dsh)?).into_iter().find(|path| path.exists());
    Ok(found.unwrap_or_else(|| vcontext::default_database(dsh.path())))
}

fn vcontext_databases(dsh: &DshHome, plugins: &[Plugin]) -> BTreeSet<PathBuf> {
    let default = || vcontext::default_database(dsh.path());
    let named = vcontext_configs(plugins).map(|config| config["dbPath"].as_str().map_or_else(default, PathBuf::from));
    Some(named.collect::<BTreeSet<_>>()).filter(|paths| !paths.is_empty()).unwrap_or_else(|| [default()].into())
}

/// Where profiles differ, the first that sets a key.
fn vcontext_settings(plugins: &[Plugin]) -> Result<OriginalSettings> {
    let budget = vcontext_configs(plugins).find_map(|config| config["budget"].as_i64());
    Ok(OriginalSettings {
        budget: budget.map(usize::try_from).transpose().context("dsh-vcontext's budget is negative")?,
        namespace: vcontext_configs(plugins).find_map(|config| config["namespace"].as_str().map(String::from)),
        panel: vcontext_configs(plugins).find_map(|config| config["ui"]["defaultEnabled"].as_bool()),
    })
}

fn vcontext_configs(plugins: &[Plugin]) -> impl Iterator<Item = &Yaml> {
    plugins.iter().filter(|plugin| plugin.original() == Some(Original::Vcontext)).map(|plugin| &plugin.config)
}

/// The row goes last, where it has the last word.
fn switch_off(plugin: &Plugin, patches: &mut Patches) -> Result<()> {
    ensure!(
        plugin.id.is_some(),
        "{}: {} has no id, so no row can switch it off\nhint: give it an `id`, or take it out",
        plugin.patch.display(),
        plugin.name
    );
    let (key, signature) = SIGNATURE;
    let row = format!(r#"{{"id": {}, "disabled": true, "{key}": "{signature}"}}"#, json!(plugin.id));
    let file = patches.open(&plugin.patch)?;
    file.remove(|old| old[key].as_str() == Some(signature) && old["id"].as_str() == plugin.id.as_deref())?;
    file.put(&row, |_| false)
}

/// Wherever ctxkit or an original is on. The home's patch covers every profile.
fn places_for_ctxkit(dsh: &DshHome, plugins: &[Plugin]) -> Result<BTreeSet<PathBuf>> {
    let is_replaced = |plugin: &&Plugin| plugin.is_ctxkit() || (plugin.is_on && plugin.original().is_some());
    let places: BTreeSet<PathBuf> = plugins.iter().filter(is_replaced).map(|plugin| plugin.patch.clone()).collect();
    let shared = dsh.patch_path(None)?;
    Ok(if places.is_empty() || places.contains(&shared) { [shared].into() } else { places })
}
