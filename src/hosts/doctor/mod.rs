//! Finding what keeps ctxkit from working, with the remedy. Nothing is changed.

mod storage;

use std::fmt::Display;

use serde::Serialize;

use super::HOSTS;
use super::Host;
use super::version::Version;
use crate::agent::debug_log;
use crate::agent::features::paging;
use crate::base::config;
use crate::base::home::Home;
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

#[derive(Debug, Serialize)]
pub struct Finding {
    pub check: &'static str,
    pub status: Status,
    pub message: String,
    pub remedy: Option<String>,
}

impl Finding {
    /// `text` can end in a line `hint: REMEDY`, as errors do.
    pub fn new(check: &'static str, status: Status, text: impl Display) -> Self {
        let text = format!("{text:#}");
        let (message, remedy) =
            text.split_once("\nhint: ").map_or((&*text, None), |(message, hint)| (message, Some(hint)));
        Self { check, status, message: message.into(), remedy: remedy.map(String::from) }
    }

    pub fn not_installed(host: &dyn Host) -> anyhow::Result<Self> {
        let text = format!("not installed in {}\nhint: ctxkit install {}", host.folder()?.display(), host.name());
        Ok(Self::new(host.name(), Status::Note, text))
    }

    pub fn of(check: &'static str, result: anyhow::Result<String>) -> Self {
        result.map_or_else(|err| Self::new(check, Status::Problem, err), |text| Self::new(check, Status::Ok, text))
    }
}

pub fn examine() -> Vec<Finding> {
    let home = Home::locate();
    let mut findings = match &home {
        Ok(home) => storage::examine(home),
        Err(err) => vec![Finding::new("home", Status::Problem, err)],
    };
    let home = home.as_ref().ok();
    findings.extend(home.map(crate::memory::findings).into_iter().flatten().map(|finding| {
        let status = if finding.is_fault { Status::Warning } else { Status::Note };
        Finding::new("memory", status, format!("{}\nhint: {}", finding.message, finding.hint))
    }));
    let of_hosts: Vec<_> = HOSTS.into_iter().flat_map(|host| examine_host(host, home)).collect();
    let is_wired = of_hosts.iter().any(|finding| finding.status == Status::Ok);
    findings.extend(of_hosts);
    findings.extend(home.filter(|_| is_wired).and_then(examine_hooks));
    findings
}

fn examine_host(host: &dyn Host, home: Option<&Home>) -> Vec<Finding> {
    let (name, about) = (host.name(), host.about());
    if !host.folder().is_ok_and(|folder| folder.exists()) {
        let text = format!("no {} found\nhint: if there is one, set {}", about.title, about.folder_variable);
        return vec![Finding::new(name, Status::Note, text)];
    }
    let mut findings = host.examine(home).unwrap_or_else(|err| vec![Finding::new(name, Status::Problem, err)]);
    if findings.iter().any(|finding| finding.status == Status::Ok) {
        findings.extend(outdated(host).map(|text| Finding::new(name, Status::Warning, text)));
        let left_alone = home.and_then(|home| paging::why_left_alone(home, host));
        findings.extend(left_alone.map(|text| Finding::new(name, Status::Note, text)));
    }
    findings
}

/// A warning, if the host on `PATH` is older than the oldest that is known to work.
pub fn outdated(host: &dyn Host) -> Option<String> {
    let (title, (oldest, consequence)) = (host.about().title, host.about().oldest_version);
    let version = Version::of(host).filter(|version| *version < oldest)?;
    Some(format!("{title} {version} {consequence}\nhint: update it to {oldest} or later"))
}

/// Hooks fail open, so a user needs the log to see why nothing happens.
fn examine_hooks(home: &Home) -> Option<Finding> {
    if config::is_switched_off("") {
        let text = "CTXKIT=off is set, so an agent started from here gets no folding, paging or capture";
        return Some(Finding::new("hooks", Status::Note, text));
    }
    let log = debug_log::path(home);
    let text = match config::load::<Settings>(home).ok()?.debug {
        true => {
            format!("each event and decision is logged in {}\nhint: ctxkit config set hook.debug false", log.display())
        }
        false => format!(
            "they can log each event and decision in {}\nhint: ctxkit config set hook.debug true",
            log.display()
        ),
    };
    Some(Finding::new("hooks", Status::Note, text))
}
