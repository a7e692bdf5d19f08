//! Finding what keeps ctxkit from working, with the remedy. Nothing is changed.

mod storage;

use std::fmt::Display;

use serde::Serialize;

use super::version::Version;
use super::{ADAPTERS, Adapter};
use crate::agent::debug_log;
use crate::base::home::Home;
use crate::base::{Error, config};
use crate::memory;
use crate::settings::hook::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Ok,
    /// Worth knowing, and nothing is wrong.
    Note,
    /// It works, but not as well as it should.
    Warning,
    Problem,
}

/// What one check found.
#[derive(Debug, Serialize)]
pub struct Finding {
    pub check: &'static str,
    pub status: Status,
    pub message: String,
    pub remedy: Option<String>,
}

impl Finding {
    /// If `text` is an error with a hint, that becomes the remedy.
    pub fn new(check: &'static str, status: Status, text: impl Display) -> Self {
        let text = format!("{text:#}");
        match text.split_once("\nhint: ") {
            Some((message, hint)) => Self { check, status, message: message.into(), remedy: Some(hint.into()) },
            None => Self { check, status, message: text, remedy: None },
        }
    }

    pub fn warning(adapter: &dyn Adapter, text: impl Display) -> Self {
        Self::new(adapter.host().name, Status::Warning, text)
    }

    pub fn not_installed(adapter: &dyn Adapter) -> anyhow::Result<Self> {
        let host = adapter.host();
        let text = format!("not installed in {}", host.folder()?.display());
        Ok(Self::new(host.name, Status::Note, text).with_remedy(format!("ctxkit install {}", host.name)))
    }

    /// What a check says, or the problem that it ran into.
    pub fn of(check: &'static str, result: anyhow::Result<String>) -> Self {
        match result {
            Ok(text) => Self::new(check, Status::Ok, text),
            Err(err) => Self::new(check, Status::Problem, err),
        }
    }

    pub fn with_remedy(self, remedy: impl Display) -> Self {
        Self { remedy: Some(remedy.to_string()), ..self }
    }
}

pub fn examine() -> Vec<Finding> {
    let home = Home::locate();
    let mut findings = match &home {
        Ok(home) => storage::examine(home),
        Err(err) => vec![Finding::new("home", Status::Problem, err)],
    };
    let home = home.as_ref().ok();
    findings.extend(home.map(examine_memory).unwrap_or_default());
    let of_hosts: Vec<_> = ADAPTERS.into_iter().flat_map(|adapter| examine_host(adapter, home)).collect();
    let is_wired = of_hosts.iter().any(|finding| finding.status == Status::Ok);
    findings.extend(of_hosts);
    if is_wired {
        findings.extend(home.and_then(examine_hooks));
    }
    findings
}

fn examine_memory(home: &Home) -> Vec<Finding> {
    let mut findings = Vec::new();
    for finding in memory::findings(home) {
        let status = if finding.is_fault { Status::Warning } else { Status::Note };
        findings.push(Finding::new("memory", status, finding.message).with_remedy(finding.hint));
    }
    // What keeps this from being read is reported as a problem of the settings or of memory.
    let Ok(learning) = memory::learning_status(home) else { return findings };
    findings.push(Finding::new("learning", Status::Note, learning.summary));
    if let Some(failure) = learning.last_failure {
        let warning = Finding::new("learning", Status::Warning, format!("the last call of a model failed: {failure}"));
        findings.push(warning.with_remedy("check that agent's log-in and quota; the turns are sent again"));
    }
    findings
}

fn examine_host(adapter: &dyn Adapter, home: Option<&Home>) -> Vec<Finding> {
    let host = adapter.host();
    if !host.folder().is_ok_and(|folder| folder.exists()) {
        if Version::of(adapter).is_some() {
            return Finding::not_installed(adapter).into_iter().collect();
        }
        let note = Finding::new(host.name, Status::Note, format!("no {} found", host.title));
        return vec![note.with_remedy(format!("if there is one, set {}", host.folder_variable))];
    }
    let mut findings = adapter.examine(home).unwrap_or_else(|err| vec![Finding::new(host.name, Status::Problem, err)]);
    if findings.iter().any(|finding| finding.status == Status::Ok) {
        findings.extend(outdated(adapter).map(|warning| Finding::warning(adapter, warning)));
    }
    findings
}

/// A warning, if the host on `PATH` is older than the oldest that is known to work.
pub fn outdated(adapter: &dyn Adapter) -> Option<Error> {
    let (oldest, consequence) = adapter.oldest_version();
    let version = Version::of(adapter).filter(|version| *version < oldest)?;
    let warning = Error::invalid(format!("{} {version} {consequence}", adapter.host().title));
    Some(warning.with_hint(format!("update it to {oldest} or later")))
}

/// A note on how to see what the hooks do. They fail open, so otherwise nothing shows why nothing happens.
fn examine_hooks(home: &Home) -> Option<Finding> {
    let note = |text: String| Finding::new("hooks", Status::Note, text);
    if config::is_switched_off() {
        return Some(note(
            "CTXKIT=off is set, so an agent started from here gets no folding, paging or capture".into(),
        ));
    }
    let is_logging = config::load::<Settings>(home).ok()?.debug;
    let what = if is_logging { "each event and decision is logged" } else { "they can log each event and decision" };
    let text = format!("{what} in {}", debug_log::path(home).display());
    Some(note(text).with_remedy(format!("ctxkit config set hook.debug {}", !is_logging)))
}
