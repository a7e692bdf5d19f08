//! What `ctxkit doctor` says about memory. Nothing here writes.

use super::capture::queue::{self, Queued};
use super::fact::Trust;
use super::settings::MemorySettings;
use super::store::activity::Activity;
use super::store::journal::{self, Journal};
use super::store::{self, Store, TOPICS};
use crate::base::home::Home;
use crate::base::{Result, config};
use crate::project::Registry;

/// Something that needs the user.
#[derive(Debug)]
pub struct Finding {
    /// Otherwise it is a suggestion.
    pub is_fault: bool,
    pub message: String,
    pub hint: String,
}

/// How memory learns in hosts other than the Harness.
#[derive(Debug)]
pub struct LearningStatus {
    /// One line on what is in force.
    pub summary: String,
    /// Why the last call of a model failed. `None` once one has worked.
    pub last_failure: Option<String>,
}

pub fn learning_status(home: &Home) -> Result<LearningStatus> {
    let settings: MemorySettings = config::load(home)?;
    let store = Store::of(home);
    let waiting = queue::names(&store)?.len();
    let mut summary = String::from(if !settings.enabled {
        "off, as memory is"
    } else if !settings.llm_commands.is_empty() {
        "on, with the commands in memory.llm_commands"
    } else if settings.borrows_models() {
        "on, with each agent's own model"
    } else if settings.use_host_model {
        "off, except in DeepSeek Harness (to switch it on: ctxkit install --learn)"
    } else {
        "off, as memory.use_host_model is false"
    });
    if waiting > 0 {
        summary += &format!("; {waiting} turn(s) wait for a model");
    }
    // With no turn left to send, a failure is no longer the user's concern.
    let last_failure = if waiting > 0 { Activity::load(&store).model_failure } else { None };
    Ok(LearningStatus { summary, last_failure })
}

/// Reads every topic, observation, unfinished journal and queued turn. Returns the number of facts.
pub fn check(home: &Home) -> Result<usize> {
    let store = Store::of(home);
    let mut facts = 0;
    Registry::load(home)?;
    for name in queue::names(&store)? {
        Queued::load(&store, &name)?;
    }
    for folder in store.folders()? {
        Journal::load(&journal::unfinished_path(&folder))?;
        facts += folder.facts()?.len();
    }
    Ok(facts)
}

/// What needs the user although every file can be read. [`check`] reports those that cannot.
pub fn findings(home: &Home) -> Vec<Finding> {
    let store = Store::of(home);
    let mut findings = Vec::new();
    let registry = Registry::load(home).unwrap_or_default();
    let mut unreviewed = Vec::new();
    for folder in store.folders().unwrap_or_default() {
        // Links are among them, though the store's own listing passes over them.
        for file in std::fs::read_dir(folder.path.join(TOPICS)).into_iter().flatten().flatten() {
            let path = file.path();
            if path.extension().is_some_and(|it| it == "md")
                && let Err(err) = store::read_for_writing(&path)
            {
                let cause = err.to_string();
                let message = format!("a topic file stops dreams: {}", cause.lines().next().unwrap_or_default());
                findings.push(Finding {
                    is_fault: true,
                    message,
                    hint: "make it a plain UTF-8 file, or move it away".into(),
                });
            }
        }
        let count =
            folder.facts().unwrap_or_default().iter().filter(|(_, fact)| fact.trust() == Trust::OldRules).count();
        let place = folder.workspace().map_or("global memory".into(), |id| registry.project(id).unwrap_or(id.into()));
        if count > 0 {
            unreviewed.push(format!("{count} in {place}"));
        }
    }
    if !unreviewed.is_empty() {
        let message =
            format!("facts that older, less careful rules captured are still injected: {}", unreviewed.join(", "));
        findings.push(Finding { is_fault: false, message, hint: "run `jiyi-index review` in each project".into() });
    }
    let failed = queue::readable(&store).unwrap_or_default().iter().filter(|turn| turn.failures > 0).count();
    if failed > 0 {
        let message = format!("{failed} turn(s) could not be captured, and wait for another try");
        findings.push(Finding {
            is_fault: false,
            message,
            hint: "they go with the next call of a model; `jiyi-index dream` tries memory.llm_commands now".into(),
        });
    }
    findings
}
