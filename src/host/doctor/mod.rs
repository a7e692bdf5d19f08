//! Finding what keeps ctxkit from working, with the remedy. Nothing is changed.

mod storage;

use std::fmt::Display;

use serde::Serialize;

use super::agent::{self, Agent};
use super::dsh;
use crate::home::Home;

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
    findings.extend(dsh::doctor::examine(home.as_ref().ok()));
    findings.extend(Agent::ALL.into_iter().flat_map(agent::doctor::examine));
    findings
}
