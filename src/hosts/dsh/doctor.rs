//! Whether the Harness will load ctxkit, and only ctxkit.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Dsh;
use super::install::DshHome;
use super::plugins::{self, Plugin};
use crate::agent::external_rtk;
use crate::base::config;
use crate::base::home::Home;
use crate::hosts::doctor::{Finding, Status};
use crate::hosts::installation::Locations;
use crate::settings::hook::Settings;

const CHECK: &str = "dsh";
const INSTALL: &str = "ctxkit install dsh";

pub fn examine(home: Option<&Home>) -> Result<Vec<Finding>> {
    let dsh = DshHome::locate()?;
    let plugins = plugins::loaded(&dsh)?;
    let mut findings: Vec<_> =
        plugins.iter().filter(|plugin| plugin.is_ctxkit()).flat_map(|row| examine_row(&dsh, row, home)).collect();
    let is_installed = !findings.is_empty();
    if is_installed {
        findings.extend(home.and_then(examine_settings));
    } else {
        findings.push(Finding::not_installed(&Dsh)?);
    }
    for plugin in plugins.iter().filter(|plugin| plugin.is_on) {
        let Some(old_plugin) = plugin.old_plugin() else { continue };
        let profile = plugin.patch.parent().unwrap_or(dsh.path()).display();
        let text = format!("{} is still on in {profile}\nhint: ctxkit migrate", old_plugin.name());
        findings.push(Finding::new(CHECK, if is_installed { Status::Warning } else { Status::Note }, text));
    }
    Ok(findings)
}

fn examine_row(dsh: &DshHome, row: &Plugin, home: Option<&Home>) -> Vec<Finding> {
    let patch = row.patch.display();
    if !row.is_on {
        let text = format!("switched off in {patch}\nhint: take `disabled` out of that file");
        return vec![Finding::new(CHECK, Status::Warning, text)];
    }
    let locations = match working_locations(dsh, row) {
        Ok(locations) => locations,
        Err(err) => return vec![Finding::new(CHECK, Status::Problem, err)],
    };
    let mut warnings = locations.sandbox_problems();
    warnings.extend(home.and_then(|home| locations.other_store(&Dsh, home)));
    let wired = Finding::new(CHECK, Status::Ok, format!("wired in {patch}, and a marker's command runs"));
    [wired].into_iter().chain(warnings.iter().map(|text| Finding::new(CHECK, Status::Warning, text))).collect()
}

fn working_locations(dsh: &DshHome, row: &Plugin) -> Result<Locations> {
    let path = |key: &str| {
        let path = row.config[key].as_str().map(Into::into);
        path.with_context(|| format!("the row in {} has no {key}\nhint: {INSTALL}", row.patch.display()))
    };
    let locations = Locations { executable: path("executable")?, commands: path("commands")?, home: path("home")? };
    ensure!(
        Path::new(&row.name).is_file() && dsh.script_changes().next().is_none(),
        "the hook script is missing, changed or from another version\nhint: {INSTALL}"
    );
    ensure!(
        locations.executable_runs(),
        "the Harness runs {}, which is missing or another version\nhint: {INSTALL}",
        locations.executable.display()
    );
    locations.ensure_commands_run()?;
    Ok(locations)
}

fn examine_settings(home: &Home) -> Option<Finding> {
    let Settings { enabled, rtk, .. } = config::load(home).ok()?;
    if !enabled {
        return Some(Finding::new(CHECK, Status::Note, "compression is switched off\nhint: /rtk set enabled true"));
    }
    let text = format!("the rewriter {rtk} is not on PATH\nhint: install it, or /rtk set rtk built-in");
    (!rtk.is_empty() && external_rtk::find(&rtk).is_none()).then(|| Finding::new(CHECK, Status::Warning, text))
}
