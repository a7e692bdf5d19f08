//! Moving over from dsh-vcontext.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::config::{self, Section};
use crate::home::Home;
pub use crate::pages::ImportReport;
use crate::pages::{Original, Settings, Store};

/// Where the original keeps its database unless its `dbPath` says otherwise.
pub fn default_database(dsh_home: &Path) -> PathBuf {
    dsh_home.join("dsh-vcontext").join("context.db")
}

/// Adds the pages, checkpoints, policies, panel switches and logs in `database`, which stays as it is.
pub fn import_database(home: &Home, database: &Path, dry_run: bool) -> Result<ImportReport> {
    Ok(Store::new(home).import(&Original::open(database)?, &config::load(home)?, dry_run)?)
}

/// What the original's row in the Harness's configuration sets.
#[derive(Clone, Debug, Default)]
pub struct OriginalSettings {
    pub budget: Option<usize>,
    pub namespace: Option<String>,
    /// Its `ui.defaultEnabled`.
    pub panel: Option<bool>,
}

/// Writes those that differ to `[pages]`, unless the user has changed them here. Returns a line about each.
pub fn import_settings(home: &Home, original: &OriginalSettings, dry_run: bool) -> Result<Vec<String>> {
    let (current, defaults): (Settings, _) = (config::load(home)?, Settings::default());
    let wanted = Settings {
        budget: original.budget.unwrap_or(current.budget),
        namespace: original.namespace.clone().unwrap_or(current.namespace.clone()),
        panel: original.panel.unwrap_or(current.panel),
    };
    wanted.validate().map_err(|reason| anyhow::anyhow!("in dsh-vcontext's settings, {reason}"))?;
    let (current, defaults) = (toml::Table::try_from(current)?, toml::Table::try_from(defaults)?);
    let mut report = Vec::new();
    for (key, value) in toml::Table::try_from(wanted)?.into_iter().filter(|(key, value)| current[key] != *value) {
        if current[&key] != defaults[&key] {
            report.push(format!("skipped pages.{key} = {value}: it has been set to {} here", current[&key]));
            continue;
        }
        if !dry_run {
            let value: toml_edit::Value = value.to_string().parse()?;
            config::edit::<Settings>(home, |table| config::assign(table, &key, value))?;
        }
        report.push(format!("pages.{key} = {value}"));
    }
    Ok(report)
}
