//! Moving a user over from dsh-rtk-optimizer, dsh-vcontext and jiyi, and back.
//!
//! Their files are only read. Each is switched off by one added row, which says who added it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use walkdir::WalkDir;
use yaml_rust2::Yaml;

use super::install::DshHome;
use super::patch_file::{PatchFile, Patches};
use super::plugins::{self, OldPlugin, Plugin};
use super::vcontext_results;
use crate::base::home::Home;
use crate::hosts::installation::{Change, Locations};
use crate::memory::import as jiyi;
use crate::notes::import::{self as vcontext, ImportReport, VcontextSettings, list_counts};
use crate::project::Workspace;
use crate::transcript::log::LogFile;

/// The Harness ignores a key that it does not know.
const SIGNATURE: (&str, &str) = ("switchedOffBy", "ctxkit migrate");

const STUBS_STAY: &str = "sessions that ran with ctxkit still hold its markers and stubs, which only `vctx-page read` \
    can read back. Keep ctxkit's commands and its store for as long as you resume them";

/// Where jiyi 0.1.34 and later, and its first versions, keep memory in the Harness's home.
const JIYI_FOLDER: &str = "storages/jiyi-v2";
const FIRST_JIYI_FOLDER: &str = "jiyi";
/// That of the versions in between, which jiyi itself never carried over.
const OLDER_JIYI_FOLDER: &str = "storages/jiyi";

/// What a move has done, and what is left to do.
#[derive(Default)]
pub struct Migration {
    /// The plugins that are on, and have data that did not come along.
    pub incomplete: BTreeSet<&'static str>,
    /// What does not come along, or needs the user's hand.
    pub warnings: Vec<String>,
    /// A line for each thing that was imported or switched. None if there was nothing new.
    pub done: Vec<String>,
    /// Still to make to the Harness.
    pub changes: Vec<Change>,
}

/// Imports now, unless this is a dry run.
///
/// ctxkit cannot run beside any of the three plugins. So if data of one stays behind, all stay on, unless `force` is given.
pub fn migrate(dsh: &DshHome, locations: &Locations, dry_run: bool, force: bool) -> Result<Option<Migration>> {
    let plugins = plugins::loaded(dsh)?;
    let has_memory = jiyi_folders(dsh, &plugins).iter().any(|folder| jiyi::is_store(folder));
    let has_pages = vcontext_databases(dsh, &plugins).iter().any(|path| path.exists());
    let replaced: Vec<_> = plugins.iter().filter_map(|plugin| Some((plugin.old_plugin()?, plugin))).collect();
    if replaced.is_empty() && !has_memory && !has_pages {
        return Ok(None);
    }
    let mut patches = Patches::default();
    let mut switched = BTreeSet::new();
    for (kind, plugin) in replaced.iter().filter(|(_, plugin)| plugin.is_on) {
        switch_off(plugin, &mut patches)?;
        switched.insert(format!("{}: off in {}", kind.name(), plugin.patch.display()));
    }
    for path in places_for_ctxkit(dsh, &plugins)? {
        dsh.wire(&path, locations, &mut patches)?;
        if !plugins.iter().any(|plugin| plugin.is_ctxkit() && plugin.patch == path) {
            switched.insert(format!("ctxkit: on in {}", path.display()));
        }
    }
    let home = Home::at(&locations.home);
    let mut migration = Migration::default();
    migration.import_pages(dsh, &plugins, &home, dry_run)?;
    migration.import_memory(dsh, &plugins, &home, dry_run)?;
    let is_on = |name: &&str| replaced.iter().any(|(kind, plugin)| kind.name() == *name && plugin.is_on);
    migration.incomplete.retain(|name| is_on(name) && !force);
    if migration.incomplete.is_empty() {
        migration.done.extend(switched);
        migration.changes = dsh.script_changes().chain(patches.into_changes()).collect();
    }
    Ok(Some(migration))
}

/// Imports the notes and the tool results in a database of dsh-vcontext.
pub fn import_vcontext(home: &Home, database: &Path, dry_run: bool) -> Result<ImportReport> {
    let mut report = vcontext::import_database(home, database, dry_run)?;
    vcontext_results::import(home, database, dry_run, &mut report)?;
    Ok(report)
}

/// Switches back on what [`migrate`] switched off, and unplugs ctxkit, whose tools have the same names.
pub fn undo(dsh: &DshHome) -> Result<Option<Migration>> {
    let mut patches = Patches::default();
    let mut done = Vec::new();
    for path in dsh.patch_paths() {
        let file = patches.open(&path)?;
        done.extend(switched_off_in(file).map(|id| format!("{id}: on in {}", path.display())));
        file.remove(is_signed)?;
    }
    let removals = dsh.unwire(None, &mut patches)?;
    let changes: Vec<_> = patches.into_changes().chain(removals).collect();
    Ok((!changes.is_empty()).then(|| Migration {
        warnings: vec![STUBS_STAY.into()],
        done,
        changes,
        ..Migration::default()
    }))
}

/// For `install`: side by side, both would register the same tools and commands, and the Harness would run a mix.
pub fn ensure_no_replaced_plugin_is_on(dsh: &DshHome, profile: Option<&str>) -> Result<()> {
    let patches = [dsh.patch_path(profile)?, dsh.patch_path(None)?];
    // A patch file that cannot be read is reported by whoever has to change it.
    let plugins = plugins::loaded(dsh).unwrap_or_default();
    let is_in_the_way = |plugin: &&Plugin| plugin.is_on && (profile.is_none() || patches.contains(&plugin.patch));
    let names: BTreeSet<_> =
        plugins.iter().filter(is_in_the_way).filter_map(Plugin::old_plugin).map(|it| it.name()).collect();
    ensure!(
        names.is_empty(),
        "ctxkit cannot run beside the plugins that it replaces, and these are still on: {}\n\
         hint: `ctxkit migrate` imports their data, switches them off and installs ctxkit",
        Vec::from_iter(names).join(", ")
    );
    Ok(())
}

/// For `uninstall`: what the user should know once ctxkit is out of the Harness.
pub fn uninstall_warnings(dsh: &DshHome) -> Vec<String> {
    let files: Vec<_> = dsh.patch_paths().into_iter().flat_map(PatchFile::read).collect();
    let ids = Vec::from_iter(files.iter().flat_map(switched_off_in).collect::<BTreeSet<_>>()).join(", ");
    let still_off =
        format!("`ctxkit migrate` switched these off, and they stay off: {ids}\nhint: ctxkit migrate --undo");
    if ids.is_empty() { vec![STUBS_STAY.into()] } else { vec![still_off, STUBS_STAY.into()] }
}

impl Migration {
    fn import_pages(&mut self, dsh: &DshHome, plugins: &[Plugin], home: &Home, dry_run: bool) -> Result<()> {
        let settings = vcontext::import_settings(home, &vcontext_settings(plugins)?, dry_run)?;
        let mut done = settings.adopted;
        let mut warnings = settings.skipped;
        for path in vcontext_databases(dsh, plugins) {
            if path.exists() {
                let report = import_vcontext(home, &path, dry_run)?;
                if report.has_left_data {
                    self.incomplete.insert(OldPlugin::Vcontext.name());
                }
                done.extend(list_counts(report.counts()));
                warnings.extend(report.warnings());
            } else if path != vcontext::default_database(dsh.path()) {
                self.incomplete.insert(OldPlugin::Vcontext.name());
                warnings.push(format!("no database at {}\nhint: ctxkit import vcontext PATH", path.display()));
            }
        }
        let named = |line| format!("dsh-vcontext: {line}");
        self.done.extend(done.into_iter().map(named));
        self.warnings.extend(warnings.into_iter().map(named));
        Ok(())
    }

    fn import_memory(&mut self, dsh: &DshHome, plugins: &[Plugin], home: &Home, dry_run: bool) -> Result<()> {
        let older = dsh.path().join(OLDER_JIYI_FOLDER);
        for folder in jiyi_folders(dsh, plugins) {
            if jiyi::is_store(&folder) {
                self.import_jiyi_store(dsh, &folder, home, dry_run)?;
            } else if folder != default_jiyi_folder(dsh) {
                self.incomplete.insert(OldPlugin::Jiyi.name());
                self.warnings.push(format!("jiyi: no store at {}\nhint: ctxkit import jiyi PATH", folder.display()));
            } else if older.exists() {
                self.incomplete.insert(OldPlugin::Jiyi.name());
                let older = older.display();
                self.warnings
                    .push(format!("jiyi: {older} is of a version before 0.1.34\nhint: ctxkit import jiyi {older}"));
            }
        }
        Ok(())
    }

    fn import_jiyi_store(&mut self, dsh: &DshHome, store: &Path, home: &Home, dry_run: bool) -> Result<()> {
        let projects = projects_of(dsh);
        let report = jiyi::import(home, store, &[], dry_run)?;
        self.done.extend(report.settings.iter().map(|setting| format!("jiyi: {setting}")));
        for jiyi::Imported { folder, copied, has_project } in report.scopes {
            let counts = [
                (copied.facts, "fact(s)"),
                (copied.topics, "topic(s)"),
                (copied.inbox, "waiting observation(s)"),
                (copied.conflicts, "conflict(s)"),
                (copied.archived, "archived file(s)"),
                (copied.masked, "file(s) with secrets masked"),
            ];
            let Some(counts) = list_counts(counts.map(|(count, kind)| (count as u64, kind))) else { continue };
            let folder = folder.replace(char::is_control, " ");
            self.done.push(format!("jiyi: {folder}: {counts}"));
            if !has_project && let Some(id) = folder.strip_prefix("workspaces/") {
                self.warnings.extend(unattached(id, &projects));
            }
        }
        Ok(())
    }
}

/// The folders that the Harness has sessions in, and the current one. Only there can jiyi have had a workspace.
fn projects_of(dsh: &DshHome) -> Vec<(PathBuf, Workspace)> {
    let folder_of = |project: fs::DirEntry| {
        let files = WalkDir::new(project.path()).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        files.filter_map(|file| LogFile::open(file.path(), None).ok()?.next()?.header).map(|header| header.cwd).next()
    };
    let folders = fs::read_dir(dsh.path().join("sessions")).into_iter().flatten().flatten().filter_map(folder_of);
    folders
        .chain(std::env::current_dir())
        .filter_map(|folder| Some((folder.clone(), Workspace::of(&folder)?)))
        .collect()
}

/// A warning, unless one of the projects will find the memory that jiyi kept under `id`.
fn unattached(id: &str, projects: &[(PathBuf, Workspace)]) -> Option<String> {
    if projects
        .iter()
        .any(|(_, workspace)| workspace.id == id || workspace.former_ids.iter().any(|former| former == id))
    {
        return None;
    }
    let likely = projects.iter().find(|(_, workspace)| workspace.legacy_id().as_deref() == Some(id));
    let folder = likely.map_or("PROJECT_FOLDER".into(), |(folder, _)| folder.display().to_string());
    Some(format!(
        "jiyi: the workspace {id} matches no project that the Harness has sessions in, so it may stay unattached and unused\n\
         hint: ctxkit import jiyi --attach {}",
        shlex::try_quote(&format!("{id}={folder}")).unwrap_or_default()
    ))
}

fn is_signed(row: &Yaml) -> bool {
    row[SIGNATURE.0].as_str() == Some(SIGNATURE.1)
}

fn switched_off_in(file: &PatchFile) -> impl Iterator<Item = &str> {
    file.rows().iter().filter(|row| is_signed(row)).filter_map(|row| row["id"].as_str())
}

/// Where jiyi keeps its memory. Of several places, the first that holds any.
pub fn jiyi_folder(dsh: &DshHome) -> Result<PathBuf> {
    let found = jiyi_folders(dsh, &plugins::loaded(dsh)?).into_iter().find(|folder| jiyi::is_store(folder));
    Ok(found.unwrap_or_else(|| default_jiyi_folder(dsh)))
}

fn jiyi_folders(dsh: &DshHome, plugins: &[Plugin]) -> BTreeSet<PathBuf> {
    let mut folders = BTreeSet::new();
    for plugin in plugins.iter().filter(|plugin| plugin.old_plugin() == Some(OldPlugin::Jiyi)) {
        folders.insert(
            plugin.config["dataDir"].as_str().map_or_else(|| default_jiyi_folder(dsh), |dir| dsh.path().join(dir)),
        );
    }
    if folders.is_empty() { [default_jiyi_folder(dsh)].into() } else { folders }
}

/// The folder of the newest version that has run here. An older one holds what the user has left behind.
fn default_jiyi_folder(dsh: &DshHome) -> PathBuf {
    let is_first_version = !dsh.path().join(JIYI_FOLDER).exists() && !dsh.path().join(OLDER_JIYI_FOLDER).exists();
    dsh.path().join(if is_first_version { FIRST_JIYI_FOLDER } else { JIYI_FOLDER })
}

/// Where dsh-vcontext keeps its pages. Of several places, the first that exists.
pub fn vcontext_database(dsh: &DshHome) -> Result<PathBuf> {
    let found = vcontext_databases(dsh, &plugins::loaded(dsh)?).into_iter().find(|path| path.exists());
    Ok(found.unwrap_or_else(|| vcontext::default_database(dsh.path())))
}

fn vcontext_databases(dsh: &DshHome, plugins: &[Plugin]) -> BTreeSet<PathBuf> {
    let default = || vcontext::default_database(dsh.path());
    let named = vcontext_configs(plugins).map(|config| config["dbPath"].as_str().map_or_else(default, PathBuf::from));
    let paths: BTreeSet<_> = named.collect();
    if paths.is_empty() { [default()].into() } else { paths }
}

/// Where profiles differ, the first that sets a key.
fn vcontext_settings(plugins: &[Plugin]) -> Result<VcontextSettings> {
    let budget = vcontext_configs(plugins).find_map(|config| config["budget"].as_i64());
    Ok(VcontextSettings {
        budget: budget.map(usize::try_from).transpose().context("dsh-vcontext's budget is negative")?,
        namespace: vcontext_configs(plugins).find_map(|config| config["namespace"].as_str().map(String::from)),
        panel: vcontext_configs(plugins).find_map(|config| config["ui"]["defaultEnabled"].as_bool()),
    })
}

fn vcontext_configs(plugins: &[Plugin]) -> impl Iterator<Item = &Yaml> {
    plugins.iter().filter(|plugin| plugin.old_plugin() == Some(OldPlugin::Vcontext)).map(|plugin| &plugin.config)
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
    file.remove(|old| is_signed(old) && old["id"].as_str() == plugin.id.as_deref())?;
    file.put(&row, |_| false)
}

/// Wherever ctxkit or a plugin that it replaces is on. The home's patch covers every profile.
fn places_for_ctxkit(dsh: &DshHome, plugins: &[Plugin]) -> Result<BTreeSet<PathBuf>> {
    let is_replaced = |plugin: &&Plugin| plugin.is_ctxkit() || (plugin.is_on && plugin.old_plugin().is_some());
    let places: BTreeSet<PathBuf> = plugins.iter().filter(is_replaced).map(|plugin| plugin.patch.clone()).collect();
    let shared = dsh.patch_path(None)?;
    Ok(if places.is_empty() || places.contains(&shared) { [shared].into() } else { places })
}
