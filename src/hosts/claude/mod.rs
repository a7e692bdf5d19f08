//! Claude Code: its hooks, an MCP server for the tools, and a mod where the client has those.

mod compaction;
mod cut_failure;
mod held_files;
mod install;
mod log;
mod mod_events;
mod other_mods;
mod restored;
mod results;
mod settings_files;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use self::held_files::Watch;
use super::command_hooks::{self, CommandForm, Dialect, HookCall, Response};
use super::doctor::Finding;
use super::installation::{Locations, Options, Setup};
use super::version::Version;
use super::{Adapter, plugin};
use crate::agent::event::{Opening, Output};
use crate::agent::hook::Hook;
use crate::base::files;
use crate::base::home::Home;
use crate::transcript::{self, Host};

/// The first version that lets a hook replace the output of its own tools.
const REPLACES_OUTPUT: Version = Version(2, 1, 121);
/// The first that runs a hook without a shell, which Windows needs.
const TAKES_ARGUMENTS: Version = Version(2, 1, 139);
/// The mod sets this to its session's id, so that the hooks leave folding and model calls to it.
const MOD_VARIABLE: &str = "CTXKIT_CLAUDE_MOD";

pub struct Claude;

/// Answers one request of the mod, and holds on to the output of the commands of `sessions` until it comes.
///
/// The mod starts the command once it has read the empty line that this prints first.
pub fn hold_and_respond(
    sessions: Vec<String>,
    read_request: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<Option<Value>> {
    let watch = Watch::start(sessions)?;
    writeln!(std::io::stdout())?;
    let request = read_request()?;
    let held_files = watch.finish();
    // The mod has nothing to ask about a command that succeeded.
    if request.is_empty() {
        return Ok(None);
    }
    mod_events::respond(Home::locate()?, &request, held_files)
}

impl Adapter for Claude {
    fn host(&self) -> &'static Host {
        &transcript::CLAUDE
    }

    fn oldest_version(&self) -> (Version, &'static str) {
        if cfg!(windows) {
            return (TAKES_ARGUMENTS, "cannot run ctxkit's hooks");
        }
        (REPLACES_OUTPUT, "ignores a hook's output, so nothing is folded")
    }

    fn status_is_a_veto(&self) -> bool {
        true
    }

    /// It swaps a longer text for a preview and the path of a file.
    fn max_injected_bytes(&self) -> usize {
        10_000
    }

    fn respond(&'static self, home: Home, request: &[u8]) -> Result<Option<Value>> {
        if plugin::is_from_plugin(request) {
            return mod_events::respond(home, request, Vec::new());
        }
        command_hooks::respond(self, home, request)
    }

    fn install(&self, options: &Options) -> Result<Setup> {
        install::install(options)
    }

    fn uninstall(&self, _: Option<&str>) -> Result<Setup> {
        install::uninstall()
    }

    fn examine(&self, _: Option<&Home>) -> Result<Vec<Finding>> {
        install::examine()
    }
}

impl Dialect for Claude {
    fn hooks_file(&self) -> &'static str {
        "settings.json"
    }

    fn files_with_hooks(&self, cwd: &Path) -> Vec<PathBuf> {
        settings_files::with_hooks(cwd)
    }

    /// Its shell there is Git Bash or PowerShell, which quote differently.
    fn form_on_windows(&self) -> CommandForm {
        CommandForm::Arguments
    }

    fn matcher(&self, event: &str) -> Option<&'static str> {
        (event == "PostToolUse").then_some("^(Bash|PowerShell|Grep|mcp__.*)$")
    }

    fn has_live_plugin(&self, session_id: &str) -> bool {
        std::env::var_os(MOD_VARIABLE).is_some_and(|value| value == session_id)
    }

    /// They come after all that the shell finds already.
    fn reach_commands(&self, hook: &Hook) -> Result<()> {
        let Some(script) = std::env::var_os("CLAUDE_ENV_FILE") else { return Ok(()) };
        if which::which("vctx-page").is_ok() {
            return Ok(());
        }
        let commands = Locations::of_this_process(&hook.home)?.commands;
        let mut folder = shlex::try_quote(&commands.to_string_lossy())?.into_owned();
        if cfg!(windows) {
            // The colon of a drive would split the entry in two.
            folder = format!("\"$(cygpath -u {folder})\"");
        }
        let line = format!("export PATH=\"$PATH\":{folder}\n");
        let written =
            files::open_private_append(Path::new(&script)).and_then(|mut file| file.write_all(line.as_bytes()));
        written.with_context(|| format!("cannot add {} to the model's PATH", commands.display()))
    }

    fn after_compaction(&self, hook: &Hook) -> Opening {
        compaction::opening(hook)
    }

    fn is_scripted(&self, log: &Path) -> bool {
        log::client(log).and_then(|client| client.entrypoint).is_some_and(|entrypoint| entrypoint.starts_with("sdk"))
    }

    fn output(&self, _: &Hook, call: &HookCall, log: Option<&Path>) -> Result<Option<Output>> {
        let version = log.and_then(log::client).and_then(|client| Version::find(&client.version));
        // Folding what the client will not show would only count savings that there are not.
        if version.is_some_and(|version| version < REPLACES_OUTPUT) {
            return Ok(None);
        }
        results::for_hook(call, log)
    }

    fn replace_output(&self, call: &HookCall, text: String, response: &mut Response) {
        results::replace(call, text, response);
    }
}
