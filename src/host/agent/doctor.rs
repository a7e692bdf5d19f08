//! Whether Claude Code and Codex will run ctxkit.

use std::path::Path;

use anyhow::{Result, ensure};

use super::install::{EVENTS, REWRITE_EVENT, edit};
use super::{Agent, codex};
use crate::host::doctor::{Finding, Status};
use crate::host::installation::{is_this_version, read_or_empty};

pub fn examine(agent: Agent) -> Vec<Finding> {
    let findings = findings(agent).unwrap_or_else(|err| vec![(Status::Problem, format!("{err:#}"))]);
    findings.into_iter().map(|(status, text)| Finding::new(agent.name(), status, text)).collect()
}

fn findings(agent: Agent) -> Result<Vec<(Status, String)>> {
    let Some(folder) = agent.folder().ok().filter(|folder| folder.exists()) else {
        let text = format!("no {} found\nhint: if there is one, set {}", agent.title(), agent.folder_variable());
        return Ok(vec![(Status::Note, text)]);
    };
    let path = agent.hooks_path()?;
    let (wired, settings) = edit(agent, &path, |file| Ok((file.wired(), file.value())))?;
    let has = |event: &str| wired.iter().any(|(wired, _)| wired == event);
    let rewrite = if has(REWRITE_EVENT) { " --rewrite" } else { "" };
    let install = format!("ctxkit install {}{rewrite}", agent.name());
    if wired.is_empty() {
        return Ok(vec![(Status::Note, format!("not installed in {}\nhint: {install}", folder.display()))]);
    }
    for event in EVENTS {
        ensure!(has(event), "{} has no hook for {event}\nhint: {install}", path.display());
    }
    for (_, executable) in &wired {
        ensure!(
            is_this_version(executable),
            "{} runs {}, which is missing or another version\nhint: {install}",
            agent.title(),
            executable.display()
        );
    }
    let mut warnings = Vec::new();
    match agent {
        Agent::Claude if settings["disableAllHooks"] == true => {
            warnings.push(format!("all hooks are switched off\nhint: take disableAllHooks out of {}", path.display()));
        }
        Agent::Claude => {}
        Agent::Codex => {
            warnings.extend(codex::ensure_commands_on_path().err().map(|err| err.to_string()));
            warnings.extend(codex_refusal(&folder.join("config.toml"), &path)?);
        }
    }
    let mut findings = vec![(Status::Ok, format!("wired in {}{}", path.display(), rewrite.replace(' ', ", with ")))];
    findings.extend(warnings.into_iter().map(|text| (Status::Warning, text)));
    Ok(findings)
}

/// Why Codex will not run the hooks. Whether a recorded trust still fits them, only Codex can tell.
fn codex_refusal(config: &Path, hooks: &Path) -> Result<Option<String>> {
    let Ok(settings) = toml::from_str::<serde_json::Value>(&read_or_empty(config)?) else {
        return Ok(Some(format!("{} is not valid TOML\nhint: mend the file", config.display())));
    };
    if settings["features"]["hooks"] == false {
        return Ok(Some("all hooks are switched off\nhint: codex features enable hooks".into()));
    }
    let file = format!("{}:", hooks.file_name().unwrap_or_default().display());
    let mut states = settings["hooks"]["state"].as_object().into_iter().flatten();
    let is_trusted = states.any(|(key, state)| key.contains(&file) && state["trusted_hash"].is_string());
    Ok((!is_trusted).then(|| "Codex has not been told to trust the hooks\nhint: start codex, and enter /hooks".into()))
}
