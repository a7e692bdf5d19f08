//! A plugin's files, as they are put in a host's folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::Adapter;
use super::doctor::{Finding, Status};
use super::installation::{Change, Locations, Setup, read_or_empty};
use crate::base::Error;
use crate::base::home::Home;

/// A file's path below the plugin's folder, and its text.
pub type Script = (&'static str, &'static str);

pub const CLIENT: &str = include_str!("../../scripts/hosts/shared/client.mjs");
pub const NODE: &str = include_str!("../../scripts/hosts/shared/node.mjs");
/// In the source tree the shared files have a folder of their own. Installed, they lie beside the plugin.
const SHARED_IMPORT: &str = "from '../shared/";
const LOCATIONS_START: &str = "export default ";

/// The scripts that are missing from `folder`, or differ from this version's.
pub fn changes(folder: PathBuf, scripts: &'static [Script]) -> impl Iterator<Item = Change> {
    scripts
        .iter()
        .filter_map(move |(name, text)| Change::write(folder.join(name), text.replace(SHARED_IMPORT, "from './")))
}

/// A plugin that its host finds by itself.
pub struct Plugin {
    /// The file that the host loads comes last, so that it never names one that is not there yet.
    pub scripts: &'static [Script],
    /// The module that tells the plugin where ctxkit is.
    pub locations_file: &'static str,
}

impl Plugin {
    pub fn install(&self, folder: &Path, locations: &Locations) -> Result<Vec<Change>> {
        let json = serde_json::to_string(locations).context("a plugin needs paths that are valid Unicode")?;
        let module = Change::write(folder.join(self.locations_file), format!("{LOCATIONS_START}{json}\n"));
        Ok(module.into_iter().chain(changes(folder.into(), self.scripts)).collect())
    }

    pub fn uninstall(&self, folder: &Path) -> Vec<Change> {
        let names = self.scripts.iter().rev().map(|(name, _)| *name).chain([self.locations_file]);
        names.map(|name| folder.join(name)).filter(|path| path.exists()).map(Change::Remove).collect()
    }

    /// Where the installed plugin finds ctxkit. `None` if it is not installed, and an error if it would not run.
    pub fn working_locations(&self, adapter: &dyn Adapter) -> Result<Option<Locations>> {
        let folder = adapter.host().folder()?;
        if self.uninstall(&folder).is_empty() {
            return Ok(None);
        }
        let broken = |cause: String| Error::invalid(cause).with_hint(format!("ctxkit install {}", adapter.host().name));
        let module = read_or_empty(&folder.join(self.locations_file))?;
        let json = module.strip_prefix(LOCATIONS_START).unwrap_or_default();
        let locations = match serde_json::from_str::<Locations>(json) {
            Ok(locations) if changes(folder, self.scripts).next().is_none() => locations,
            _ => bail!(broken("the plugin is changed or from another version".into())),
        };
        if !locations.executable_runs() {
            let executable = locations.executable.display();
            bail!(broken(format!("the plugin runs {executable}, which is missing or another version")));
        }
        locations.ensure_commands_run()?;
        Ok(Some(locations))
    }

    /// What installing takes in a host that needs nothing but the plugin.
    pub fn setup(&self, adapter: &dyn Adapter, locations: &Locations) -> Result<Setup> {
        let next_steps = format!("Installed. Restart {}, and check with `ctxkit doctor`.", adapter.host().title);
        Ok(Setup { changes: self.install(&adapter.host().folder()?, locations)?, next_steps, warnings: Vec::new() })
    }

    pub fn examine(&self, adapter: &dyn Adapter, home: Option<&Home>) -> Result<Vec<Finding>> {
        let Some(locations) = self.working_locations(adapter)? else {
            return Ok(vec![Finding::not_installed(adapter)?]);
        };
        let wired =
            Finding::new(adapter.host().name, Status::Ok, format!("wired in {}", adapter.host().folder()?.display()));
        let other_store = home.and_then(|home| locations.other_store(adapter, home));
        Ok([wired]
            .into_iter()
            .chain(other_store.map(|text| Finding::new(adapter.host().name, Status::Warning, text)))
            .collect())
    }
}
