//! Naming `ctxkit hook` in a host's hooks, and taking it out. No permission is added or changed.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Dialect;
use super::hooks_file::{Entry, HooksFile};
use crate::base::config;
use crate::base::home::{HOME_VARIABLE, Home};
use crate::hosts::doctor::{Finding, Status};
use crate::hosts::installation::{Change, Locations, Options, is_same_folder, is_this_version};
use crate::hosts::json_file;
use crate::settings::hook::Settings;

const NEEDED_EVENTS: [&str; 4] = ["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"];
/// Without these, the end of a conversation is saved a little later, or not at all.
const SAVING_EVENTS: [&str; 2] = ["PreCompact", "SessionEnd"];
const REWRITE_EVENT: &str = "PreToolUse";

pub fn hooks_path(host: &dyn Dialect) -> Result<PathBuf> {
    Ok(host.folder()?.join(host.hooks_file()))
}

pub fn add_hooks(host: &dyn Dialect, options: &Options) -> Result<Option<Change>> {
    let executable = options.locations.executable_text()?;
    let command = format!("{} hook {}", shlex::try_quote(executable)?, host.name());
    let timeout_seconds = config::load::<Settings>(&Home::at(&options.locations.home))?.timeout_ms.div_ceil(1000);
    let entry = |event| Entry {
        event,
        matcher: host.matcher(event),
        executable: executable.into(),
        command: command.clone(),
        timeout_seconds,
    };
    let events = NEEDED_EVENTS.into_iter().chain(SAVING_EVENTS).chain(options.rewrite.then_some(REWRITE_EVENT));
    let entries: Vec<_> = events.map(entry).collect();
    json_file::add(hooks_path(host)?, |root| HooksFile { host: host.name(), root }.set(&entries))
}

pub fn remove_hooks(host: &dyn Dialect) -> Result<Option<Change>> {
    json_file::take_out(hooks_path(host)?, |root| HooksFile { host: host.name(), root }.set(&[]))
}

pub fn next_steps(host: &dyn Dialect, locations: &Locations, own_steps: impl IntoIterator<Item = String>) -> String {
    let mut steps = vec![format!("Installed. Restart {}, and check with `ctxkit doctor`.", host.about().title)];
    steps.extend(own_steps);
    if !Home::platform_default().is_ok_and(|default| is_same_folder(default.path(), &locations.home)) {
        steps.push(format!("Start it with the same {HOME_VARIABLE} as now, or it will use another store."));
    }
    steps.join("\n")
}

/// `warnings` gives the host's own, if the hooks are there. It takes the command that installs them again.
pub fn examine(host: &dyn Dialect, warnings: impl FnOnce(&str) -> Result<Vec<String>>) -> Result<Vec<Finding>> {
    let path = hooks_path(host)?;
    let (wired, _) = json_file::with(&path, |root| Ok(HooksFile { host: host.name(), root }.wired()))?;
    if wired.is_empty() {
        return Ok(vec![Finding::not_installed(host)?]);
    }
    let has = |event: &str| wired.iter().any(|(wired, _)| wired == event);
    let rewrite = if has(REWRITE_EVENT) { " --rewrite" } else { "" };
    let install = format!("ctxkit install {}{rewrite}", host.name());
    let lacks = |event: &str| format!("{} has no hook for {event}\nhint: {install}", path.display());
    for event in NEEDED_EVENTS {
        ensure!(has(event), lacks(event));
    }
    for (_, executable) in &wired {
        ensure_runs(host, executable, &install)?;
    }
    let wired = Finding::new(
        host.name(),
        Status::Ok,
        format!("wired in {}{}", path.display(), rewrite.replace(' ', ", with ")),
    );
    let warnings =
        SAVING_EVENTS.into_iter().find(|event| !has(event)).map(lacks).into_iter().chain(warnings(&install)?);
    Ok([wired].into_iter().chain(warnings.map(|text| Finding::new(host.name(), Status::Warning, text))).collect())
}

/// A warning, unless `command`, which the host's settings name for its MCP server, will run.
pub fn examine_server(host: &dyn Dialect, command: Option<&str>, install: &str) -> Option<String> {
    match command {
        Some(command) => ensure_runs(host, command.as_ref(), install).err().map(|err| err.to_string()),
        None => Some(format!("the model has no tools to save and search memory\nhint: {install}")),
    }
}

fn ensure_runs(host: &dyn Dialect, executable: &std::path::Path, install: &str) -> Result<()> {
    let (title, shown) = (host.about().title, executable.display());
    ensure!(is_this_version(executable), "{title} runs {shown}, which is missing or another version\nhint: {install}");
    Ok(())
}
