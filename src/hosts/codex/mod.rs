//! Codex: its hooks, and an MCP server for the tools.

mod config_file;
mod install;
mod log;
mod rules;
mod settings_files;
mod shell;

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;

use super::Adapter;
use super::command_hooks::{self, CommandForm, Dialect, HookCall, Response};
use super::doctor::Finding;
use super::installation::{Options, Setup};
use super::version::Version;
use crate::agent::event::Output;
use crate::agent::hook::Hook;
use crate::base::home::Home;
use crate::transcript::{self, Host};

pub struct Codex;

impl Adapter for Codex {
    fn host(&self) -> &'static Host {
        &transcript::CODEX
    }

    fn oldest_version(&self) -> (Version, &'static str) {
        (Version(0, 177, 0), "may lack the hooks that ctxkit needs")
    }

    fn edits_commands(&self) -> bool {
        true
    }

    fn status_is_a_veto(&self) -> bool {
        true
    }

    /// It swaps a longer text for a preview and the path of a file.
    fn max_injected_bytes(&self) -> usize {
        10_000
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

    fn files_with_hooks(&self, cwd: &Path) -> Vec<PathBuf> {
        settings_files::with_hooks(cwd)
    }

    fn form_on_windows(&self) -> CommandForm {
        CommandForm::PowerShell
    }

    fn max_timeout_seconds(&self, event: &str) -> Option<u64> {
        (event == "SessionEnd").then_some(3)
    }

    fn matcher(&self, event: &str) -> Option<&'static str> {
        matches!(event, "PreToolUse" | "PostToolUse").then_some(shell::TOOL)
    }

    fn reach_commands(&self, _: &Hook) -> Result<()> {
        Ok(shell::ensure_commands_on_path()?)
    }

    fn is_scripted(&self, log: &Path) -> bool {
        log::is_of_exec(log)
    }

    fn edit_command(&self, hook: &Hook, call: &HookCall, response: &mut Response) -> Result<()> {
        shell::edit_command(hook, call, response)
    }

    fn output(&self, hook: &Hook, call: &HookCall, log: Option<&Path>) -> Result<Option<Output>> {
        shell::output(hook, call, log)
    }

    fn replace_output(&self, _: &HookCall, text: String, response: &mut Response) {
        // This does not end the turn. The other way, a `block` decision, marks the call as refused.
        response.set("continue", false);
        response.set("stopReason", "ctxkit folded this output");
        response.set("reason", text);
    }
}
