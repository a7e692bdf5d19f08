//! Installing in Claude Code: the hooks, the MCP server and the mod.

use std::path::PathBuf;

use anyhow::{Context, Result};
use jsonc_parser::cst::{CstInputValue, CstRootNode};

use super::{Claude, other_mods};
use crate::hosts::command_hooks::install as hooks;
use crate::hosts::doctor::{Finding, Status};
use crate::hosts::installation::{MCP_ARGUMENTS, Options, Setup, is_ctxkit};
use crate::hosts::scripts::{self, Plugin};
use crate::hosts::version::Version;
use crate::hosts::{Adapter, json_file};

const HAS_MODS: Version = Version(2, 1, 287);
const MOD: Plugin = Plugin {
    scripts: &[
        ("skills/ctxkit/hooks/client.mjs", scripts::CLIENT),
        ("skills/ctxkit/hooks/register.mjs", include_str!("../../../scripts/hosts/claude/register.mjs")),
        ("skills/ctxkit/hooks/hooks.json", "{ \"modules\": [\"./register.mjs\"] }\n"),
        ("skills/ctxkit/.claude-plugin/plugin.json", include_str!("../../../scripts/hosts/claude/plugin.json")),
    ],
    locations_file: "skills/ctxkit/hooks/installed.mjs",
};
const LOST_WITHOUT_MOD: &str = "no failure is folded and every compaction is a summary";
const SERVERS: &str = "mcpServers";
const SERVER: &str = "ctxkit";

pub fn install(options: &Options) -> Result<Setup> {
    let executable = options.locations.executable_text()?;
    let folder = Claude.host().folder()?;
    let mut changes: Vec<_> = hooks::add_hooks(&Claude, options)?.into_iter().collect();
    changes.extend(json_file::add(servers_path()?, |root| add_server(root, executable))?);
    let mut steps = Vec::new();
    match version_without_mods() {
        None => {
            changes.extend(MOD.install(&folder, options.locations)?);
            steps.push("To let the model save to memory unasked, allow `mcp__ctxkit` in /permissions.".into());
        }
        Some(version) => {
            changes.extend(MOD.uninstall(&folder));
            steps.push(format!("{}; {}.", without_mods(version), update_for_mods()));
            steps.push(
                "To let the model read folded lines and use memory unasked, \
                 allow `Bash(vctx-page read:*)` and `mcp__ctxkit` in /permissions."
                    .into(),
            );
        }
    }
    Ok(Setup { changes, next_steps: hooks::next_steps(&Claude, options.locations, steps), warnings: Vec::new() })
}

pub fn uninstall() -> Result<Setup> {
    let settings = [hooks::remove_hooks(&Claude)?, json_file::take_out(servers_path()?, remove_server)?];
    Ok(Setup::of(MOD.uninstall(&Claude.host().folder()?).into_iter().chain(settings.into_iter().flatten())))
}

pub fn examine() -> Result<Vec<Finding>> {
    hooks::examine(&Claude, |install| {
        let path = hooks::hooks_path(&Claude)?;
        let mut findings = Vec::new();
        if json_file::read(&path)?["disableAllHooks"] == true {
            let remedy = format!("take disableAllHooks out of {}", path.display());
            findings.push(Finding::warning(&Claude, "all hooks are switched off").with_remedy(remedy));
        }
        let servers = json_file::read(&servers_path()?)?;
        findings.extend(hooks::examine_server(&Claude, servers[SERVERS][SERVER]["command"].as_str(), install));
        let mut unfolded = "output";
        match (MOD.working_locations(&Claude)?, version_without_mods()) {
            (_, Some(version)) => {
                let note = Finding::new(Claude.host().name, Status::Note, without_mods(version));
                findings.push(note.with_remedy(update_for_mods()));
            }
            (None, None) => {
                findings.push(
                    Finding::warning(&Claude, format!("without the mod, {LOST_WITHOUT_MOD}")).with_remedy(install),
                );
            }
            (Some(_), None) => unfolded = "a success of over 30,000 characters",
        }
        findings.extend(hooks::examine_other_hooks(&Claude, unfolded));
        findings.extend(examine_other_mods());
        Ok(findings)
    })
}

fn examine_other_mods() -> Option<Finding> {
    let name = other_mods::on_results(&[], &std::env::current_dir().ok()?)?;
    let text =
        format!("what the client cuts from a long output stays cut, since the mod in {name} may hide parts of it");
    Some(Finding::new(Claude.host().name, Status::Note, text))
}

/// The client's version, if it is too old for mods. One that is not on `PATH`, such as an editor's, counts as new.
fn version_without_mods() -> Option<Version> {
    Version::of(&Claude).filter(|version| *version < HAS_MODS)
}

fn without_mods(version: Version) -> String {
    format!("Claude Code {version} has no mods, so {LOST_WITHOUT_MOD}")
}

fn update_for_mods() -> String {
    format!("update it to {HAS_MODS} or later, and install again")
}

/// The file that names the MCP servers. It is in the folder of the settings only if a variable names that.
fn servers_path() -> Result<PathBuf> {
    let is_named = std::env::var_os(Claude.host().folder_variable).is_some_and(|folder| !folder.is_empty());
    let folder = Claude.host().folder()?;
    Ok(if is_named { folder.join(".claude.json") } else { folder.with_extension("json") })
}

/// Adds ctxkit's server. If the user has added it already, it keeps its arguments.
fn add_server(root: &CstRootNode, executable: &str) -> Result<()> {
    let servers = root
        .object_value_or_set()
        .object_value_or_create(SERVERS)
        .with_context(|| format!("{SERVERS:?} is not an object"))?;
    let Some(server) = servers.get(SERVER) else {
        let arguments = CstInputValue::Array(MCP_ARGUMENTS.map(Into::into).into());
        // Otherwise the model would have to search for the tools before it could call one.
        let fields = [
            ("type", "stdio".into()),
            ("command", executable.into()),
            ("args", arguments),
            ("alwaysLoad", true.into()),
        ];
        servers.append(SERVER, CstInputValue::Object(fields.map(|(name, value)| (name.into(), value)).into()));
        return Ok(());
    };
    if has_own_server(root)
        && let Some(command) = server.object_value().and_then(|server| server.get("command"))
    {
        command.set_value(executable.into());
    }
    Ok(())
}

fn remove_server(root: &CstRootNode) -> Result<()> {
    if !has_own_server(root) {
        return Ok(());
    }
    let top = root.object_value_or_set();
    let Some(servers) = top.object_value(SERVERS) else { return Ok(()) };
    let entry = if servers.properties().len() == 1 { top.get(SERVERS) } else { servers.get(SERVER) };
    if let Some(entry) = entry {
        entry.remove();
    }
    Ok(())
}

fn has_own_server(root: &CstRootNode) -> bool {
    let server = root.object_value().and_then(|top| top.object_value(SERVERS)?.object_value(SERVER)?.to_serde_value());
    server.is_some_and(|server| server["command"].as_str().is_some_and(is_ctxkit))
}
