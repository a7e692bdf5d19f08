//! Installing in Claude Code: the hooks, the MCP server and the mod.

use std::path::PathBuf;

use anyhow::{Context, Result};
use jsonc_parser::cst::{CstInputValue, CstRootNode};

use super::Claude;
use crate::hosts::command_hooks::install as hooks;
use crate::hosts::doctor::{Finding, Status};
use crate::hosts::installation::{MCP_ARGUMENTS, Options, Setup, is_ctxkit};
use crate::hosts::scripts::{self, Plugin};
use crate::hosts::version::Version;
use crate::hosts::{Host, json_file};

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
const SERVERS: &str = "mcpServers";
const SERVER: &str = "ctxkit";

pub fn install(options: &Options) -> Result<Setup> {
    let (executable, folder, too_old) =
        (options.locations.executable_text()?, Claude.folder()?, version_without_mods());
    let mut changes: Vec<_> = hooks::add_hooks(&Claude, options)?.into_iter().collect();
    changes.extend(json_file::add(servers_path()?, |root| add_server(root, executable))?);
    changes.extend(if too_old.is_some() { MOD.uninstall(&folder) } else { MOD.install(&folder, options.locations)? });
    let allow = "To let the model read folded lines and use memory unasked, \
        allow `Bash(vctx-page read:*)` and `mcp__ctxkit` in /permissions.";
    let steps =
        [allow.into()].into_iter().chain(too_old.map(|version| without_mods(version).replace("\nhint: ", "; ")));
    Ok(Setup { changes, next_steps: hooks::next_steps(&Claude, options.locations, steps), warnings: Vec::new() })
}

pub fn uninstall() -> Result<Setup> {
    let settings = [hooks::remove_hooks(&Claude)?, json_file::take_out(servers_path()?, remove_server)?];
    Ok(Setup::of(MOD.uninstall(&Claude.folder()?).into_iter().chain(settings.into_iter().flatten())))
}

pub fn examine() -> Result<Vec<Finding>> {
    let mut note = None;
    let mut findings = hooks::examine(&Claude, |install| {
        let (path, mut warnings) = (hooks::hooks_path(&Claude)?, Vec::new());
        if json_file::read(&path)?["disableAllHooks"] == true {
            warnings.push(format!("all hooks are switched off\nhint: take disableAllHooks out of {}", path.display()));
        }
        let servers = json_file::read(&servers_path()?)?;
        warnings.extend(hooks::examine_server(&Claude, servers[SERVERS][SERVER]["command"].as_str(), install));
        match (MOD.working_locations(&Claude)?, version_without_mods()) {
            (_, Some(version)) => note = Some(without_mods(version)),
            (None, None) => {
                warnings.push(format!("without the mod, no failure is folded and nothing is paged\nhint: {install}"))
            }
            (Some(_), None) => {}
        }
        Ok(warnings)
    })?;
    findings.extend(note.map(|text| Finding::new(Claude.name(), Status::Note, text)));
    Ok(findings)
}

/// A client that is not on `PATH`, such as an editor's, counts as a new one. An old one passes over the mod's folder.
fn version_without_mods() -> Option<Version> {
    Version::of(&Claude).filter(|version| *version < HAS_MODS)
}

fn without_mods(version: Version) -> String {
    format!(
        "Claude Code {version} has no mods, so nothing is paged, and failures are folded only with --rewrite\n\
         hint: update it to {HAS_MODS} or later, and install again"
    )
}

/// In the folder of the settings only if a variable names that.
fn servers_path() -> Result<PathBuf> {
    let is_named = std::env::var_os(Claude.about().folder_variable).is_some_and(|folder| !folder.is_empty());
    let folder = Claude.folder()?;
    Ok(if is_named { folder.join(".claude.json") } else { folder.with_extension("json") })
}

/// One that the user has added keeps its arguments.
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
    let command = server.object_value().and_then(|server| server.get("command")).filter(|_| has_own_server(root));
    command.into_iter().for_each(|command| command.set_value(executable.into()));
    Ok(())
}

fn remove_server(root: &CstRootNode) -> Result<()> {
    let top = root.object_value_or_set();
    let Some(servers) = top.object_value(SERVERS).filter(|_| has_own_server(root)) else { return Ok(()) };
    let entry = if servers.properties().len() == 1 { top.get(SERVERS) } else { servers.get(SERVER) };
    entry.into_iter().for_each(|entry| entry.remove());
    Ok(())
}

fn has_own_server(root: &CstRootNode) -> bool {
    let server = root.object_value().and_then(|top| top.object_value(SERVERS)?.object_value(SERVER)?.to_serde_value());
    server.is_some_and(|server| server["command"].as_str().is_some_and(is_ctxkit))
}
