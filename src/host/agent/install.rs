//! Naming `ctxkit hook` in an agent's hooks, and taking it out. No permission is added or changed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde_json::json;

use super::Agent;
use super::hooks_file::{Entry, HooksFile};
use crate::config;
use crate::home::{HOME_VARIABLE, Home};
use crate::host::installation::{Change, Locations, host_folder, is_same_folder, read_or_empty};
use crate::host::settings::Settings;

/// The events that every install has.
pub(super) const EVENTS: [&str; 4] = ["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"];
pub(super) const REWRITE_EVENT: &str = "PreToolUse";

impl Agent {
    /// Where the agent keeps the user's settings.
    pub(super) fn folder(self) -> Result<PathBuf> {
        host_folder(self.title(), self.folder_variable(), &format!(".{}", self.name()))
    }

    pub(super) fn folder_variable(self) -> &'static str {
        match self {
            Self::Claude => "CLAUDE_CONFIG_DIR",
            Self::Codex => "CODEX_HOME",
        }
    }

    pub(super) fn hooks_path(self) -> Result<PathBuf> {
        Ok(self.folder()?.join(if self == Self::Claude { "settings.json" } else { "hooks.json" }))
    }

    fn matcher(self, event: &str) -> Option<&'static str> {
        match (self, event) {
            (Self::Claude, "PostToolUse") => Some("Bash|PowerShell|Grep"),
            (_, "PreToolUse" | "PostToolUse") => Some("Bash"),
            _ => None,
        }
    }
}

pub fn install(agent: Agent, locations: &Locations, rewrite: bool) -> Result<Vec<Change>> {
    let executable = locations.executable.to_str().context("a hook needs a path that is valid Unicode")?;
    let command = format!("{} hook {}", shlex::try_quote(executable)?, agent.name());
    let timeout_seconds = config::load::<Settings>(&Home::at(&locations.home))?.timeout_ms.div_ceil(1000);
    let entry = |event| Entry { event, matcher: agent.matcher(event), command: command.clone(), timeout_seconds };
    let entries: Vec<_> = EVENTS.into_iter().chain(rewrite.then_some(REWRITE_EVENT)).map(entry).collect();
    let path = agent.hooks_path()?;
    let text = edit(agent, &path, |file| file.set(&entries).map(|()| file.text()))?;
    Ok(Change::write(path, text).into_iter().collect())
}

pub fn uninstall(agent: Agent) -> Result<Vec<Change>> {
    let path = agent.hooks_path()?;
    // A file that does not mention ctxkit need not even parse.
    if !read_or_empty(&path)?.contains("ctxkit") {
        return Ok(Vec::new());
    }
    let (text, is_empty) = edit(agent, &path, |file| file.set(&[]).map(|()| (file.text(), file.value() == json!({}))))?;
    let change = if is_empty && !path.is_symlink() { Some(Change::Remove(path)) } else { Change::write(path, text) };
    Ok(change.into_iter().collect())
}

/// What is left for the user, since ctxkit grants itself nothing.
pub fn next_steps(agent: Agent, locations: &Locations, rewrite: bool) -> String {
    let mut steps = vec![format!("Installed. Restart {}, and check with `ctxkit doctor`.", agent.title())];
    steps.push(match agent {
        Agent::Claude => {
            "To let the model read folded lines unasked, allow `Bash(vctx-page read:*)` in /permissions.".into()
        }
        Agent::Codex => "Codex runs the hooks once you have trusted them in /hooks.".into(),
    });
    steps.extend(match (agent, rewrite) {
        (Agent::Claude, true) => None,
        (Agent::Claude, false) => Some("Failed commands are compressed only with --rewrite: see its help.".into()),
        (Agent::Codex, false) => Some("Models in code mode get compression only with --rewrite: see its help.".into()),
        (Agent::Codex, true) => Some(format!(
            "In the sandbox, output is folded only if {} exists and is one of your writable_roots.",
            locations.home.join("outputs").display()
        )),
    });
    if !Home::platform_default().is_ok_and(|default| is_same_folder(default.path(), &locations.home)) {
        steps.push(format!("Start it with the same {HOME_VARIABLE} as now, or it will use another store."));
    }
    steps.join("\n")
}

/// Parses the file at `path` for `work`.
pub(super) fn edit<T>(agent: Agent, path: &Path, work: impl FnOnce(&HooksFile) -> Result<T>) -> Result<T> {
    HooksFile::parse(agent, &read_or_empty(path)?)
        .and_then(|file| work(&file))
        .map_err(|err| anyhow!("{}: {err}\nhint: mend the file, which was left as it is", path.display()))
}
