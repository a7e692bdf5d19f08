//! Installing in Codex: the hooks, and the MCP server.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::Value;

use super::config_file::{self, SERVER, SERVERS};
use super::{Codex, shell};
use crate::hosts::Adapter;
use crate::hosts::command_hooks::{Dialect, install as hooks};
use crate::hosts::doctor::{Finding, Status};
use crate::hosts::installation::{Change, Options, Setup, read_or_empty, refusal};
use crate::transcript::log;

pub fn install(options: &Options) -> Result<Setup> {
    let executable = options.locations.executable_text()?;
    let changes = [hooks::add_hooks(&Codex, options)?, edit_config(|old| config_file::with_server(old, executable))?];
    let on_rewriting = if hooks::will_rewrite(&Codex, options)? {
        let outputs = options.locations.home.join("outputs");
        format!(
            "In the sandbox, output is folded only if {} exists and is one of your writable_roots.",
            outputs.display()
        )
    } else {
        "Models in code mode get compression only with `ctxkit install codex --rewrite`: see its help.".into()
    };
    let steps = ["Codex runs the hooks once you have trusted them in /hooks.".into(), on_rewriting];
    Ok(Setup {
        next_steps: hooks::next_steps(&Codex, options.locations, steps),
        warnings: shell::ensure_commands_on_path().err().iter().map(ToString::to_string).collect(),
        changes: changes.into_iter().flatten().collect(),
    })
}

pub fn uninstall() -> Result<Setup> {
    // A file that does not mention ctxkit need not even parse.
    let mentions_ctxkit = read_or_empty(&config_path()?)?.contains(SERVER);
    let server = if mentions_ctxkit { edit_config(config_file::without_server)? } else { None };
    Ok(Setup::of(server.into_iter().chain(hooks::remove_hooks(&Codex)?)))
}

pub fn examine() -> Result<Vec<Finding>> {
    hooks::examine(&Codex, |install| {
        let mut findings = Vec::new();
        if let Err(err) = shell::ensure_commands_on_path() {
            findings.push(Finding::warning(&Codex, err));
        }
        let path = config_path()?;
        match toml::from_str::<Value>(&read_or_empty(&path)?) {
            Ok(config) => {
                findings.extend(why_hooks_do_not_run(&config));
                findings.extend(hooks::examine_server(&Codex, config[SERVERS][SERVER]["command"].as_str(), install));
            }
            Err(_) => {
                let cause = format!("{} is not valid TOML", path.display());
                findings.push(Finding::warning(&Codex, cause).with_remedy("mend the file"));
            }
        }
        findings.extend(hooks::examine_other_hooks(&Codex, "output"));
        Ok(findings)
    })
}

/// A warning, if Codex will not run the hooks. Whether a recorded trust still fits them, only Codex can tell.
fn why_hooks_do_not_run(config: &Value) -> Option<Finding> {
    if config["features"]["hooks"] == false {
        return Some(Finding::warning(&Codex, "all hooks are switched off").with_remedy("codex features enable hooks"));
    }
    let file = format!("{}:", Codex.hooks_file());
    let mut states = config["hooks"]["state"].as_object().into_iter().flatten();
    if states.any(|(key, state)| key.contains(&file) && state["trusted_hash"].is_string()) {
        return None;
    }
    // Until Codex has run without them, this is only the last step of the install.
    let status = if has_run_since_install() { Status::Warning } else { Status::Note };
    let finding = Finding::new(Codex.host().name, status, "Codex has not been told to trust the hooks");
    Some(finding.with_remedy("start codex, and enter /hooks"))
}

fn has_run_since_install() -> bool {
    let modified = |path: PathBuf| path.metadata().and_then(|metadata| metadata.modified()).ok();
    let installed = hooks::hooks_path(&Codex).ok().and_then(modified);
    Codex.host().log_places().iter().flat_map(|place| log::find(place)).any(|log| modified(log) > installed)
}

fn config_path() -> Result<PathBuf> {
    Ok(Codex.host().folder()?.join("config.toml"))
}

/// The change that `edit` makes to the settings. The file goes if nothing is left in it.
fn edit_config(edit: impl FnOnce(&str) -> Result<String>) -> Result<Option<Change>> {
    let path = config_path()?;
    let new = edit(&read_or_empty(&path)?).map_err(|err| refusal(&path, err))?;
    Ok(if new.trim().is_empty() && !path.is_symlink() { Some(Change::Remove(path)) } else { Change::write(path, new) })
}
