//! Claude Code: its hooks, an MCP server for the tools, and a mod where the client has those.

mod install;
mod log;
mod mod_events;
mod rescue;
mod tools;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use super::About;
use super::Host;
use super::command_hooks::{self, Dialect, HookCall, Response};
use super::doctor::Finding;
use super::installation::{Locations, Options, Setup};
use super::plugin;
use super::version::Version;
use crate::agent::event::{Opening, Output};
use crate::agent::hook::Hook;
use crate::base::files;
use crate::base::home::Home;
use crate::transcript;

/// The first version that lets a hook replace the output of its own tools.
const REPLACES_OUTPUT: Version = Version(2, 1, 121);

pub struct Claude;

impl Host for Claude {
    fn about(&self) -> &'static About {
        static ABOUT: About = About {
            tools: &transcript::CLAUDE,
            title: "Claude Code",
            folder_variable: "CLAUDE_CONFIG_DIR",
            default_folder: ".claude",
            has_profiles: false,
            edits_commands: true,
            status_is_a_veto: true,
            oldest_version: (REPLACES_OUTPUT, "ignores a hook's output, so nothing is folded"),
            // It swaps a longer text for a preview and the path of a file.
            max_injected_bytes: 10_000,
            own_features: &[],
        };
        &ABOUT
    }

    fn respond(&'static self, home: Home, request: &[u8]) -> Result<Option<Value>> {
        match plugin::is_from_plugin(request) {
            true => mod_events::respond(home, request),
            false => command_hooks::respond(self, home, request),
        }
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

    fn matcher(&self, event: &str) -> Option<&'static str> {
        match event {
            "PreToolUse" => Some("Bash"),
            "PostToolUse" => Some("^(Bash|PowerShell|Grep|mcp__.*)$"),
            _ => None,
        }
    }

    /// They come after all that the shell finds already.
    fn reach_commands(&self, hook: &Hook) -> Result<()> {
        let Some(script) = std::env::var_os("CLAUDE_ENV_FILE") else { return Ok(()) };
        if which::which("vctx-page").is_ok() {
            return Ok(());
        }
        let commands = Locations::of_this_process(&hook.home)?.commands;
        let line = format!("export PATH=\"$PATH\":{}\n", shlex::try_quote(&commands.to_string_lossy())?);
        let written =
            files::open_private_append(Path::new(&script)).and_then(|mut file| file.write_all(line.as_bytes()));
        written.with_context(|| format!("cannot add {} to the model's PATH", commands.display()))
    }

    fn after_compaction(&self, hook: &Hook) -> Opening {
        if mod_events::last_compaction_was_paged(hook) { Opening::RESUMED } else { Opening::COMPACTED }
    }

    fn is_scripted(&self, log: &Path) -> bool {
        log::client(log).and_then(|client| client.entrypoint).is_some_and(|entrypoint| entrypoint.starts_with("sdk"))
    }

    fn edit_command(&self, hook: &Hook, call: &HookCall, response: &mut Response) -> Result<()> {
        rescue::edit_command(hook, call, response)
    }

    fn output(&self, _: &Hook, call: &HookCall, log: Option<&Path>, response: &mut Response) -> Result<Option<Output>> {
        let version = || Version::find(&log::client(log?)?.version);
        // Folding what the client will not show would only count savings that there are not.
        let is_replaceable = |_: &Output| version().is_none_or(|version| version >= REPLACES_OUTPUT);
        Ok(tools::output(call, log, response)?.filter(is_replaceable))
    }

    fn replace_output(&self, call: &HookCall, text: String, response: &mut Response) {
        tools::replace_output(call, text, response);
    }
}
