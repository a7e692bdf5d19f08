//! Moving over from dsh-vcontext.

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use super::merge::ImportReport;
use super::settings::Settings;
use super::store::Store;
use super::vcontext::VcontextDatabase;
use crate::base::config::{self, Section};
use crate::base::home::Home;

/// Where dsh-vcontext keeps its database unless its `dbPath` says otherwise.
pub fn default_database(dsh_home: &Path) -> PathBuf {
    dsh_home.join("dsh-vcontext").join("context.db")
}

/// Adds the notes, checkpoints, policies, panel switches and logs in `database`, which stays as it is.
pub fn import_database(home: &Home, database: &Path, dry_run: bool) -> Result<ImportReport> {
    Ok(Store::new(home).import(&VcontextDatabase::open(database)?, &config::load(home)?, dry_run)?)
}

/// `3 note(s), 1 checkpoint(s)`, without the kinds that have none. `None` if all have none.
pub fn list_counts(counts: impl IntoIterator<Item = (u64, &'static str)>) -> Option<String> {
    let kinds = counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, kind)| format!("{count} {kind}"));
    Some(kinds.collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
}

/// What dsh-vcontext's row in the Harness's configuration sets.
#[derive(Clone, Debug, Default)]
pub struct VcontextSettings {
    pub budget: Option<usize>,
    pub namespace: Option<String>,
    /// Its `ui.defaultEnabled`.
    pub panel: Option<bool>,
}

/// A line for each setting that differs.
#[derive(Debug, Default)]
pub struct SettingsReport {
    pub adopted: Vec<String>,
    pub skipped: Vec<String>,
}

/// Writes those that differ to `[pages]`, unless the user has changed them here.
pub fn import_settings(home: &Home, theirs: &VcontextSettings, dry_run: bool) -> Result<SettingsReport> {
    let current: Settings = config::load(home)?;
    let defaults = Settings::default();
    let wanted = Settings {
        budget: theirs.budget.unwrap_or(current.budget),
        namespace: theirs.namespace.clone().unwrap_or(current.namespace.clone()),
        panel: theirs.panel.unwrap_or(current.panel),
    };
    wanted.validate().map_err(|reason| anyhow::anyhow!("in dsh-vcontext's settings, {reason}"))?;
    let current = toml::Table::try_from(current)?;
    let defaults = toml::Table::try_from(defaults)?;
    let mut report = SettingsReport::default();
    for (key, value) in toml::Table::try_from(wanted)?.into_iter().filter(|(key, value)| current[key] != *value) {
        if current[&key] != defaults[&key] {
            report.skipped.push(format!("skipped pages.{key} = {value}: it has been set to {} here", current[&key]));
            continue;
        }
        if !dry_run {
            let value: toml_edit::Value = value.to_string().parse()?;
            config::edit::<Settings>(home, |table| config::assign(table, &key, value))?;
        }
        report.adopted.push(format!("pages.{key} = {value}"));
    }
    Ok(report)
}
