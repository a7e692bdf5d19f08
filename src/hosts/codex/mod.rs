//! Codex: its hooks, and an MCP server for the tools.

mod install;
mod log;
mod rules;
mod shell;

use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::About;
use super::Host;
use super::command_hooks::{self, Dialect, HookCall, Response};
use super::doctor::Finding;
use super::installation::{Options, Setup};
use super::version::Version;
use crate::agent::event::Output;
use crate::agent::hook::Hook;
use crate::base::home::Home;
use crate::transcript;

pub struct Codex;

impl Host for Codex {
    fn about(&self) -> &'static About {
        static ABOUT: About = About {
            tools: &transcript::CODEX,
            title: "Codex",
            folder_variable: "CODEX_HOME",
            default_folder: ".codex",
            has_profiles: false,
            edits_commands: true,
            status_is_a_veto: true,
            oldest_version: (Version(0, 177, 0), "may lack the hooks that ctxkit needs"),
            // It swaps a longer text for a preview and the path of a file.
            max_injected_bytes: 10_000,
            own_features: &[],
        };
        &ABOUT
    }

    fn respond(&'static self, home: Home, request: &[u8]) -> Result<Option<Value>> {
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

impl Dialect for Codex {
    fn hooks_file(&self) -> &'static str {
        "hooks.json"
    }

    fn matcher(&self, event: &str) -> Option<&'static str> {
        matches!(event, "PreToolUse" | "PostToolUse").then_some(shell::TOOL)
    }

    fn reach_commands(&self, _: &Hook) -> Result<()> {
        shell::ensure_commands_on_path()
    }

    fn is_scripted(&self, log: &Path) -> bool {
        log::is_of_exec(log)
    }

    fn edit_command(&self, hook: &Hook, call: &HookCall, response: &mut Response) -> Result<()> {
        shell::edit_command(hook, call, response)
    }

    fn output(&self, hook: &Hook, call: &HookCall, log: Option<&Path>, _: &mut Response) -> Result<Option<Output>> {
        shell::output(hook, call, log)
    }

    fn replace_output(&self, _: &HookCall, text: String, response: &mut Response) {
        // This does not end the turn. The other way, a `block` decision, marks the call as refused.
        response.set("continue", false);
        response.set("stopReason", "ctxkit folded this output");
        response.set("reason", text);
    }
}
