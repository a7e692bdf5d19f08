//! Installing in Codex: the hooks, and the MCP server.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde_json::Value;
use toml_edit::{Array, DocumentMut, Item, Table, value};

use super::{Codex, shell};
use crate::base::config;
use crate::base::home::HOME_VARIABLE;
use crate::hosts::Host;
use crate::hosts::command_hooks::{Dialect, install as hooks};
use crate::hosts::doctor::Finding;
use crate::hosts::installation::{Change, MCP_ARGUMENTS, Options, Setup, is_ctxkit, read_or_empty};

const SERVERS: &str = "mcp_servers";
const SERVER: &str = "ctxkit";
/// Codex passes a server only the variables that it is told to.
const PASSED_VARIABLES: [&str; 3] = [HOME_VARIABLE, "CTXKIT", "XDG_DATA_HOME"];

pub fn install(options: &Options) -> Result<Setup> {
    let executable = options.locations.executable_text()?;
    let changes = [hooks::add_hooks(&Codex, options)?, edit_config(|config| add_server(config, executable))?];
    let on_rewriting = match options.rewrite {
        false => "Models in code mode get compression only with --rewrite: see its help.".into(),
        true => format!(
            "In the sandbox, output is folded only if {} exists and is one of your writable_roots.",
            options.locations.home.join("outputs").display()
        ),
    };
    let steps = ["Codex runs the hooks once you have trusted them in /hooks.".into(), on_rewriting];
    Ok(Setup {
        next_steps: hooks::next_steps(&Codex, options.locations, steps),
        ..Setup::of(changes.into_iter().flatten())
    })
}

pub fn uninstall() -> Result<Setup> {
    // A file that does not mention ctxkit need not even parse.
    let server = if read_or_empty(&config_path()?)?.contains(SERVER) { edit_config(remove_server)? } else { None };
    Ok(Setup::of(server.into_iter().chain(hooks::remove_hooks(&Codex)?)))
}

pub fn examine() -> Result<Vec<Finding>> {
    hooks::examine(&Codex, |install| {
        let mut warnings: Vec<_> = shell::ensure_commands_on_path().err().iter().map(ToString::to_string).collect();
        let path = config_path()?;
        match toml::from_str::<Value>(&read_or_empty(&path)?) {
            Ok(config) => {
                warnings.extend(refusal(&config).map(String::from));
                warnings.extend(hooks::examine_server(&Codex, config[SERVERS][SERVER]["command"].as_str(), install));
            }
            Err(_) => warnings.push(format!("{} is not valid TOML\nhint: mend the file", path.display())),
        }
        Ok(warnings)
    })
}

/// Why Codex will not run the hooks. Whether a recorded trust still fits them, only Codex can tell.
fn refusal(config: &Value) -> Option<&'static str> {
    if config["features"]["hooks"] == false {
        return Some("all hooks are switched off\nhint: codex features enable hooks");
    }
    let file = format!("{}:", Codex.hooks_file());
    let mut states = config["hooks"]["state"].as_object().into_iter().flatten();
    let is_trusted = states.any(|(key, state)| key.contains(&file) && state["trusted_hash"].is_string());
    (!is_trusted).then_some("Codex has not been told to trust the hooks\nhint: start codex, and enter /hooks")
}

fn config_path() -> Result<PathBuf> {
    Ok(Codex.folder()?.join("config.toml"))
}

/// The file goes, if nothing is left in it.
fn edit_config(edit: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<Option<Change>> {
    let path = config_path()?;
    let old = read_or_empty(&path)?;
    let new = edited(&old, edit).map_err(|err| unmended(&path, &err))?;
    Ok(if new.trim().is_empty() && !path.is_symlink() { Some(Change::Remove(path)) } else { Change::write(path, new) })
}

/// The editor would drop a BOM and the carriage returns, which are the user's.
fn edited(old: &str, edit: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<String> {
    let mut config: DocumentMut = old.parse()?;
    let before = config.to_string();
    edit(&mut config)?;
    let after = config.to_string();
    if after == before {
        return Ok(old.into());
    }
    let bom = if old.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let after = if old.contains("\r\n") { after.replace("\r\n", "\n").replace('\n', "\r\n") } else { after };
    Ok(format!("{bom}{after}"))
}

fn unmended(path: &Path, err: &anyhow::Error) -> anyhow::Error {
    anyhow!("{}: {}\nhint: mend the file, which was left as it is", path.display(), err.to_string().trim_end())
}

/// One that the user has added keeps its arguments.
fn add_server(config: &mut DocumentMut, executable: &str) -> Result<()> {
    let is_own = has_own_server(config);
    let servers = config.entry(SERVERS).or_insert_with(|| {
        let mut servers = Table::new();
        servers.set_implicit(true);
        Item::Table(servers)
    });
    let servers = servers.as_table_like_mut().with_context(|| format!("{SERVERS} is not a table"))?;
    match servers.get_mut(SERVER).and_then(Item::as_table_like_mut) {
        Some(server) if is_own => config::assign(server, "command", executable),
        Some(_) => {}
        None => {
            let (arguments, variables) = (Array::from_iter(MCP_ARGUMENTS), Array::from_iter(PASSED_VARIABLES));
            let fields = [("command", value(executable)), ("args", value(arguments)), ("env_vars", value(variables))];
            servers.insert(SERVER, Item::Table(Table::from_iter(fields)));
        }
    }
    Ok(())
}

fn remove_server(config: &mut DocumentMut) -> Result<()> {
    if has_own_server(config) {
        config[SERVERS].as_table_like_mut().map(|servers| servers.remove(SERVER));
    }
    Ok(())
}

fn has_own_server(config: &DocumentMut) -> bool {
    config.get(SERVERS).and_then(|servers| servers.get(SERVER)?.get("command")?.as_str()).is_some_and(is_ctxkit)
}
