//! Naming `ctxkit hook` in a host's hooks, and taking it out. No permission is added or changed.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::hooks_file::{Entry, HooksFile};
use super::{CommandForm, Dialect, other_hooks};
use crate::base::home::{HOME_VARIABLE, Home};
use crate::base::{Error, config};
use crate::hosts::doctor::{Finding, Status};
use crate::hosts::installation::{Change, Locations, Options, is_same_folder, is_this_version};
use crate::hosts::json_file;
use crate::settings::hook::Settings;

const NEEDED_EVENTS: [&str; 4] = ["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"];
/// Without these, the end of a conversation is saved a little later, or not at all.
const SAVING_EVENTS: [&str; 2] = ["PreCompact", "SessionEnd"];
const REWRITE_EVENT: &str = "PreToolUse";

pub fn hooks_path(dialect: &dyn Dialect) -> Result<PathBuf> {
    Ok(dialect.host().folder()?.join(dialect.hooks_file()))
}

pub fn add_hooks(dialect: &dyn Dialect, options: &Options) -> Result<Option<Change>> {
    let executable = options.locations.executable_text()?;
    let timeout_seconds = config::load::<Settings>(&Home::at(&options.locations.home))?.timeout_ms.div_ceil(1000);
    let entry = |event| Entry {
        event,
        matcher: dialect.matcher(event),
        executable,
        form: if cfg!(windows) { dialect.form_on_windows() } else { CommandForm::PosixShell },
        timeout_seconds,
        max_timeout_seconds: dialect.max_timeout_seconds(event).unwrap_or(u64::MAX),
    };
    let mut entries: Vec<_> = NEEDED_EVENTS.into_iter().chain(SAVING_EVENTS).map(entry).collect();
    if will_rewrite(dialect, options)? {
        entries.push(entry(REWRITE_EVENT));
    }
    json_file::add(hooks_path(dialect)?, |root| HooksFile { host: dialect.host().name, root }.set(&entries))
}

pub fn remove_hooks(dialect: &dyn Dialect) -> Result<Option<Change>> {
    json_file::take_out(hooks_path(dialect)?, |root| HooksFile { host: dialect.host().name, root }.set(&[]))
}

/// Whether commands are edited before they run, once this install is done.
pub fn will_rewrite(dialect: &dyn Dialect, options: &Options) -> Result<bool> {
    match options.rewrite {
        Some(rewrite) => Ok(rewrite),
        None => Ok(rewrites(dialect, &wired(dialect)?)),
    }
}

pub fn next_steps(dialect: &dyn Dialect, locations: &Locations, own_steps: impl IntoIterator<Item = String>) -> String {
    let mut steps = vec![format!("Installed. Restart {}, and check with `ctxkit doctor`.", dialect.host().title)];
    steps.extend(own_steps);
    if !Home::platform_default().is_ok_and(|default| is_same_folder(default.path(), &locations.home)) {
        steps.push(format!("Start it with the same {HOME_VARIABLE} as now, or it will use another store."));
    }
    steps.join("\n")
}

/// Checks the hooks. If they are there, `examine_rest` adds the host's own findings; it gets the command that installs again.
pub fn examine(dialect: &dyn Dialect, examine_rest: impl FnOnce(&str) -> Result<Vec<Finding>>) -> Result<Vec<Finding>> {
    let path = hooks_path(dialect)?;
    let wired = wired(dialect)?;
    if wired.is_empty() {
        return Ok(vec![Finding::not_installed(dialect)?]);
    }
    let mut install = format!("ctxkit install {}", dialect.host().name);
    let mut summary = format!("wired in {}", path.display());
    if rewrites(dialect, &wired) {
        install.push_str(" --rewrite");
        summary.push_str(", with --rewrite");
    }
    let first_missing = |events: &[&str]| {
        let event = events.iter().find(|event| !has_event(&wired, event))?;
        Some(Error::not_found(format!("{} has no hook for {event}", path.display())).with_hint(&install))
    };
    if let Some(missing) = first_missing(&NEEDED_EVENTS) {
        bail!(missing);
    }
    for (_, executable) in &wired {
        ensure_runs(dialect, executable, &install)?;
    }
    let mut findings = vec![Finding::new(dialect.host().name, Status::Ok, summary)];
    findings.extend(first_missing(&SAVING_EVENTS).map(|missing| Finding::warning(dialect, missing)));
    findings.extend(examine_rest(&install)?);
    Ok(findings)
}

/// A warning, unless `command`, which the host's settings name for its MCP server, will run.
pub fn examine_server(dialect: &dyn Dialect, command: Option<&str>, install: &str) -> Option<Finding> {
    match command {
        Some(command) => {
            ensure_runs(dialect, command.as_ref(), install).err().map(|err| Finding::warning(dialect, err))
        }
        None => {
            Some(Finding::warning(dialect, "the model has no tools to save and search memory").with_remedy(install))
        }
    }
}

/// A note, if another hook keeps ctxkit from folding `what` in the current folder.
pub fn examine_other_hooks(dialect: &dyn Dialect, what: &str) -> Option<Finding> {
    let file = other_hooks::find(dialect, &std::env::current_dir().ok()?, "Bash")?;
    let text = format!("{what} is not folded, since a PostToolUse hook in {} may hide parts of it", file.display());
    let remedy = "if that hook only watches, set \"async\": true on it, or narrow its matcher";
    Some(Finding::new(dialect.host().name, Status::Note, text).with_remedy(remedy))
}

fn wired(dialect: &dyn Dialect) -> Result<Vec<(String, PathBuf)>> {
    Ok(json_file::with(&hooks_path(dialect)?, |root| Ok(HooksFile { host: dialect.host().name, root }.wired()))?.0)
}

fn has_event(wired: &[(String, PathBuf)], event: &str) -> bool {
    wired.iter().any(|(wired, _)| wired == event)
}

fn rewrites(dialect: &dyn Dialect, wired: &[(String, PathBuf)]) -> bool {
    dialect.edits_commands() && has_event(wired, REWRITE_EVENT)
}

fn ensure_runs(dialect: &dyn Dialect, executable: &Path, install: &str) -> Result<(), Error> {
    if is_this_version(executable) {
        return Ok(());
    }
    let cause = format!("{} runs {}, which is missing or another version", dialect.host().title, executable.display());
    Err(Error::not_found(cause).with_hint(install))
}
